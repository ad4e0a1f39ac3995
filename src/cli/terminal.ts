// What a command prints to, and how it prints diagnostics, JSON and progress.
import { styleText } from "node:util";
import { type Diagnostic, quotedLines } from "../model/diagnostics/findings";
import { formatLocation, type Location, MOST_EXCERPTS } from "../model/diagnostics/location";
import { type Paint, printable, systemCause } from "../model/diagnostics/wording";

export type ColorChoice = "auto" | "always" | "never";

/** Where a command talks: results to `out`, diagnostics and progress to `err`. */
export interface Terminal {
  readonly out: Channel;
  readonly err: Channel;
  /** Makes the exit status 1: the command worked, and the answer is no. */
  readonly answerNo: () => void;
}

export interface Channel {
  readonly write: (data: string | Uint8Array) => void;
  readonly paint: Paint;
}

export function openChannel(stream: () => NodeJS.WriteStream, choice: () => ColorChoice): Channel {
  const wantsColor = (): boolean =>
    choice() === "auto"
      ? stream().isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb"
      : choice() === "always";
  let watched = false;
  return {
    write(data) {
      if (!watched) stream().on("error", reportFailedWrite);
      watched = true;
      stream().write(data);
    },
    paint: (style, text) => (wantsColor() ? styleText(style, text, { validateStream: false }) : text),
  };
}

/** A reader that has gone away, as `head` does, is no failure. A full disk is. */
function reportFailedWrite(this: NodeJS.WriteStream, error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE" || process.exitCode === 2) return;
  process.exitCode = 2;
  if (this === process.stderr) return;
  const fix = "Send standard output somewhere else.";
  process.stderr.write(`error: Cannot print the result: ${systemCause(error)}. [write-failed]\n  fix: ${fix}\n`);
}

function excerptLines({ line, column = 1, excerpt }: Location, paint: Paint): string[] {
  if (excerpt === undefined || line === undefined) return [];
  const gutter = (text: string): string => paint("dim", `  ${text.padStart(String(line).length)} |`);
  const caret = column <= excerpt.length + 1 ? [`${gutter("")} ${" ".repeat(column - 1)}${paint("bold", "^")}`] : [];
  return [`${gutter(String(line))} ${excerpt}`, ...caret];
}

export function printDiagnostics({ write, paint }: Channel, diagnostics: readonly Diagnostic[]): void {
  for (const [index, { severity, code, message, fix, location, quote }] of diagnostics.entries()) {
    const place = location ? `${paint("bold", printable(formatLocation(location)))}: ` : "";
    const lines = [
      `${place}${paint(severity === "error" ? "red" : "yellow", severity)}: ${printable(message)} ${paint("dim", `[${code}]`)}`,
      ...(location && index < MOST_EXCERPTS ? excerptLines(location, paint) : []),
      ...quotedLines(quote),
      `  ${paint("cyan", "fix:")} ${printable(fix)}`,
    ];
    write(`${lines.join("\n")}\n`);
  }
}

export function printJson(terminal: Terminal, result: unknown): void {
  terminal.out.write(`${JSON.stringify(result, undefined, 2)}\n`);
}

/** Progress quotes registries and other programs. */
export function progressOn({ err }: Terminal): (line: string) => void {
  return (line) => err.write(`${printable(line)}\n`);
}

/** The work is synchronous, so a signal that has a listener waits until it is done. */
export function withoutInterruption(work: () => void): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGXFSZ"]) process.on(signal, () => undefined);
  work();
}
