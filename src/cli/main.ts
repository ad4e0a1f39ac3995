import { Command, CommanderError, Option } from "commander";
import { version } from "../../package.json";
import { internalError, Refusal } from "../model/diagnostics/findings";
import { printableText } from "../model/diagnostics/wording";
import { addRender } from "./render";
import { addDiff } from "./diff";
import { addPlan } from "./plan";
import { addExplain } from "./explain";
import { addShow } from "./show";
import { addLint } from "./lint";
import { addFleet } from "./fleet";
import { addIgnition } from "./ignition";
import { addImages } from "./images";
import { addExtract } from "./extract";
import { addBuild } from "./build";
import { addCompletion } from "./completion";
import { examples } from "./flags";
import { type ColorChoice, openChannel, printDiagnostics, type Terminal } from "./terminal";

const COMMANDS = [
  addRender,
  addDiff,
  addPlan,
  addExplain,
  addShow,
  addLint,
  addFleet,
  addIgnition,
  addImages,
  addExtract,
  addBuild,
  addCompletion,
];

const COLOR_CHOICES = ["auto", "always", "never"];

const YES = 0;
const NO = 1;
const COULD_NOT = 2;

export function defineCommands(program: Command, terminal: Terminal): void {
  program
    .description(
      "Work out what OpenShift's Machine Config Operator puts on each node, offline: render, compare and check it.",
    )
    .version(version)
    .addOption(new Option("--color <when>", "colour the output").choices(COLOR_CHOICES).default("auto"))
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ writeOut: terminal.out.write, writeErr: terminal.err.write })
    .showHelpAfterError("Add --help to see the flags and an example.")
    .addHelpText(
      "after",
      examples(
        "mco-render render --install-config install-config.yaml --payload-version 4.20 --dest-dir out",
        "mco-render lint manifests",
        "mco-render plan cluster.yaml --manifests manifests",
      ),
    )
    .exitOverride();
  for (const add of COMMANDS) add(program, terminal);
}

/** Runs one command line and gives its exit status. */
export async function main(args: readonly string[]): Promise<number> {
  const program = new Command("mco-render");
  const color = (): ColorChoice => program.opts<{ color: ColorChoice }>().color;
  let status = YES;
  const terminal: Terminal = {
    out: openChannel(() => process.stdout, color),
    err: openChannel(() => process.stderr, color),
    answerNo: () => (status = NO),
  };
  defineCommands(program, terminal);

  try {
    await program.parseAsync(args.map(spellOutColor), { from: "user" });
    return status;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? YES : COULD_NOT;
    if (error instanceof Refusal) printDiagnostics(terminal.err, error.diagnostics);
    else terminal.err.write(printableText(describeBug(error)));
    return COULD_NOT;
  }
}

/** A bare `--color` means "always", and must not take a file name after it for its value. */
function spellOutColor(arg: string, index: number, args: readonly string[]): string {
  return arg === "--color" && !COLOR_CHOICES.includes(args[index + 1] ?? "") ? "--color=always" : arg;
}

function describeBug(error: unknown): string {
  const { code, message, fix } = internalError(error);
  return `error: ${message} [${code}]\n  fix: ${fix}\n`;
}
