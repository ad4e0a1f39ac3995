import { Argument, InvalidArgumentError } from "commander";
import type { FleetOptions } from "../host/fleet";
import { Refusal, refuse } from "../model/diagnostics/findings";
import type { FleetCommand, FleetResult } from "../views/fleet/result";
import { type AddCommand, collect, examples, outputOption } from "./flags";
import { printJson, type Terminal } from "./terminal";

interface Flags extends FleetOptions {
  readonly output: "text" | "json" | "markdown" | "html";
}

function parseShard(text: string): FleetOptions["shard"] {
  const [number = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (number < 1 || number > count) throw new InvalidArgumentError("Write it as 2/4, counting from 1.");
  return { number, count };
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Write a whole number, from 1.");
  return Number(text);
}

/** One line that rewrites itself, and is gone at the end. A log would keep every state of it. */
function progressLine({ err }: Terminal): FleetOptions["onProgress"] {
  if (!process.stderr.isTTY || process.env.TERM === "dumb") return undefined;
  return (done, all) => err.write(`\r\x1b[K${done < all ? `${done} of ${all} clusters` : ""}`);
}

async function print(result: FleetResult, file: string, { output }: Flags, terminal: Terminal): Promise<void> {
  if (output === "json") return printJson(terminal, result);
  if (output === "html") {
    const { fleetHtml } = await import("../views/html/fleet");
    return terminal.out.write(fleetHtml(result, { inputs: file }));
  }
  const { fleetMarkdown, fleetText } = await import("../views/fleet/text");
  terminal.out.write(output === "markdown" ? fleetMarkdown(result) : fleetText(result, terminal.out.paint));
}

export const addFleet: AddCommand = (program, terminal) => {
  program
    .command("fleet")
    .summary("render, check or lint every cluster of a fleet file")
    .description(
      "Do the same for each cluster of a fleet file: write its snapshot or folder (render), compare with them " +
        "(check), or find mistakes in its manifests (lint). Each change and finding is reported once, with the clusters " +
        "that have it. One cluster's failure does not stop the others, and the exit status is the worst.",
    )
    .addArgument(new Argument("<command>", "what to do").choices(["render", "check", "lint"]))
    .argument("<file>", "the fleet file")
    .option("--cluster <name>", "only this cluster; repeatable", collect)
    .option("--shard <i/n>", "only the i-th of n equal parts, for a CI matrix", parseShard)
    .option("--threads <count>", "how many clusters to work on at once (default: up to one for each core)", parseCount)
    .addOption(outputOption("json", "markdown", "html"))
    .addHelpText(
      "after",
      examples(
        "mco-render fleet render fleet.yaml",
        "mco-render fleet check fleet.yaml -o markdown",
        "mco-render fleet lint fleet.yaml --shard 1/4",
      ),
    )
    .action(async (command: FleetCommand, file: string, flags: Flags) => {
      if (flags.output === "html" && command !== "check") {
        refuse("flag-invalid", undefined, "Only `fleet check` has a page to show.", "Use -o markdown.");
      }
      const { runFleet } = await import("../host/fleet");
      const result = await runFleet(command, file, { ...flags, onProgress: progressLine(terminal) });
      await print(result, file, flags, terminal);
      if (result.changes.length > 0) terminal.err.write("To accept these changes, run `mco-render fleet render`.\n");
      // The result has the errors already.
      if (result.status === "failed") throw new Refusal([]);
      if (result.status === "differs") terminal.answerNo();
    });
};
