// What the commands' definitions share.
import { type Command, Option } from "commander";
import type { Terminal } from "./terminal";

/** Adds a command. Its action imports the work with `await import()`, so that start-up loads only what runs. */
export type AddCommand = (program: Command, terminal: Terminal) => void;

/** `-o`, with text as the default. */
export function outputOption(...formats: string[]): Option {
  return new Option("-o, --output <format>", "how to print the result").choices(["text", ...formats]).default("text");
}

/** The parser for a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}

export function printJson(terminal: Terminal, result: unknown): void {
  terminal.out.write(`${JSON.stringify(result, undefined, 2)}\n`);
}
