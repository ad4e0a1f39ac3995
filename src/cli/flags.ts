// What the commands' definitions share.
import { type Command, Option } from "commander";
import type { Terminal } from "./terminal";

/** Adds a command. Its action imports the work with `await import()`, so that start-up loads only what runs. */
export type AddCommand = (program: Command, terminal: Terminal) => void;

/** `-o`, with text as the default. */
export function outputOption(...formats: string[]): Option {
  return new Option("-o, --output <format>", "how to print the result").choices(["text", ...formats]).default("text");
}

export function tuningAssetsOption(): Option {
  const description =
    "the Node Tuning Operator's scripts and templates, for PerformanceProfiles (default: --release's)";
  return new Option("--tuning-assets <dir>", description);
}

/** For a command that takes manifests, a dump or a rendered folder alike. */
export function withReleaseFlags(command: Command): Command {
  return command
    .option("--payload-version <version>", "the release whose rules apply (default: the inputs', or the newest)")
    .option("--release <dir>", "a folder written by `extract`, for that release's own templates and gates")
    .addOption(tuningAssetsOption());
}

export function showSecretsOption(): Option {
  return new Option("--show-secrets", "show secrets in place of their digests");
}

/** `what` is that which the command can leave out. */
export function disableOption(what: string): Option {
  const description = `leave out the ${what} with this code; repeatable, or with commas`;
  return new Option("--disable <code>", description).argParser(collect);
}

/** The parser for a flag that may be repeated. */
export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The end of a command's help. */
export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join("\n")}`;
}
