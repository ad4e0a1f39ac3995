// What the shells need to know, read from the commands' definitions.
import type { Argument, Command, Option } from "commander";
import { CODES } from "../model/diagnostics/codes";

/** What to offer for a value: files and folders, folders, nothing, or these words. */
export type Values = "files" | "folders" | "free" | readonly string[];

export interface Flag {
  /** With their dashes, the short one first. */
  readonly names: readonly string[];
  readonly description: string;
  /** Absent for a switch. */
  readonly values?: Values;
  readonly repeats: boolean;
}

export interface Operand {
  readonly name: string;
  readonly values: Values;
  readonly repeats: boolean;
}

export interface Subcommand {
  /** Its name, then its aliases. */
  readonly names: readonly string[];
  readonly summary: string;
  /** The program's own are among them. */
  readonly flags: readonly Flag[];
  readonly operands: readonly Operand[];
}

export interface Program {
  readonly name: string;
  readonly flags: readonly Flag[];
  readonly commands: readonly Subcommand[];
}

/** A value's placeholder, as in `--dest-dir <dir>`, says what it is. */
function valuesNamed(placeholder: string, otherwise: Values): Values {
  if (placeholder === "code") return Object.keys(CODES).sort();
  if (/^(dir|folder)$/.test(placeholder)) return "folders";
  if (/^(file|path|source)$/.test(placeholder)) return "files";
  return /pool|image|unit/.test(placeholder) ? "free" : otherwise;
}

function flagOf({ short, long, flags, description, required, argChoices }: Option): Flag {
  const placeholder = /<(.*)>/.exec(flags)?.[1] ?? "";
  return {
    names: [short, long].filter((name) => name !== undefined),
    description,
    values: required ? (argChoices ?? valuesNamed(placeholder, "free")) : undefined,
    repeats: description.includes("repeatable"),
  };
}

function operandOf(argument: Argument): Operand {
  const name = argument.name();
  return { name, values: argument.argChoices ?? valuesNamed(name, "files"), repeats: argument.variadic };
}

export function describeProgram(program: Command): Program {
  const help = program.createHelp();
  const visible = help.visibleCommands(program);
  const inherited = program.options.filter(({ long }) => long !== "--version").map(flagOf);
  const topic: Operand = { name: "command", values: program.commands.map((one) => one.name()), repeats: false };
  const commands = visible.map((command): Subcommand => {
    const isHelp = !program.commands.includes(command);
    return {
      names: [command.name(), ...command.aliases()],
      summary: help.subcommandDescription(command),
      flags: isHelp ? [] : [...help.visibleOptions(command).map(flagOf), ...inherited],
      operands: isHelp ? [topic] : command.registeredArguments.map(operandOf),
    };
  });
  return { name: program.name(), flags: help.visibleOptions(program).map(flagOf), commands };
}

/** The name of the shell function that completes a program. */
export function functionName({ name }: Program): string {
  return `_${name.replaceAll("-", "_")}`;
}
