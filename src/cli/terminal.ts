import { styleText } from "node:util";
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

/** Progress quotes registries and other programs. */
export function progressOn({ err }: Terminal): (line: string) => void {
  return (line) => err.write(`${printable(line)}\n`);
}

/** The work is synchronous, so a signal that has a listener waits until it is done. */
export function withoutInterruption(work: () => void): void {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGXFSZ"]) process.on(signal, () => undefined);
  work();
}
