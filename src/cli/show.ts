import { Findings, refuse } from "../model/diagnostics/findings";
import { counted } from "../model/diagnostics/wording";
import type { ShowOptions } from "../views/show";
import { type AddCommand, examples, outputOption, showSecretsOption, withReleaseFlags } from "./flags";
import { printDiagnostics, printJson, type Terminal, withoutInterruption } from "./terminal";

interface Flags extends ShowOptions {
  readonly root?: string;
  readonly output: "text" | "json";
}

interface Answer {
  readonly json: object;
  readonly text: string | Buffer;
}

export const addShow: AddCommand = (program, terminal) => {
  withReleaseFlags(program.command("show"))
    .summary("list what a config puts on a node, print one file, or unpack it all")
    .description("List what a source puts on a node, print one file or unit decoded, or write the whole tree.")
    .argument("<source>", "anything that `diff` takes")
    .argument("[subject]", "a path or a unit")
    .option("--pool <name>", "show only this pool")
    .option("--root <dir>", "write the files, units and links under this folder, and never outside it")
    .addOption(showSecretsOption())
    .addOption(outputOption("json"))
    .addHelpText(
      "after",
      examples(
        "mco-render show out --pool worker",
        "mco-render show out /etc/containers/registries.conf",
        "oc get mc 00-worker -o yaml | mco-render show - --root worker-files",
      ),
    )
    .action((source: string, subject: string | undefined, flags: Flags) => show(source, subject, flags, terminal));
};

async function show(source: string, subject: string | undefined, flags: Flags, terminal: Terminal): Promise<void> {
  const { entriesNamed, listings, readShown, treeOf } = await import("../views/show");
  const { entriesBytes, entryJson, listingText } = await import("../views/show/text");
  const { openFileCache } = await import("../host/disk");
  const { writeRoot } = await import("../host/write/write-root");
  const { root } = flags;
  if (root !== undefined && subject !== undefined) {
    refuse(
      "flag-invalid",
      undefined,
      "--root writes the whole tree, so it takes no path or unit.",
      "Drop one of the two.",
    );
  }
  const findings = new Findings();
  const { json, text } = findings.guard((): Answer => {
    const shown = readShown(source, flags, openFileCache(), findings);
    if (root !== undefined) {
      const tree = treeOf(shown, findings);
      withoutInterruption(() => writeRoot(root, tree));
      const written = tree.length;
      return { json: { root, written }, text: `Wrote ${counted(written, "path")} under ${root}\n` };
    }
    if (subject !== undefined) {
      const entries = entriesNamed(subject, shown, findings);
      return { json: { files: entries.map(entryJson) }, text: entriesBytes(entries, process.stdout.isTTY) };
    }
    const pools = listings(shown);
    return { json: { pools }, text: pools.map((pool) => listingText(pool, terminal.out.paint)).join("\n") };
  });
  printDiagnostics(terminal.err, findings.diagnostics);
  if (flags.output === "json") printJson(terminal, json);
  else terminal.out.write(text);
}
