// Runs other programs. No shell is involved, so an argument is only ever an argument.
import { spawn } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { Refusal, refuse } from "../../model/diagnostics/findings";
import { systemCause, systemCode } from "../../model/diagnostics/wording";

const LOG_CHARACTERS_KEPT = 64 * 1024;
const LOG_LINES_SHOWN = 15;
const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

export interface Program {
  /** Looked up on the PATH. */
  readonly name: string;
  /** How to get it, for the error when it is missing. */
  readonly install: string;
}

/** Tells the user what is being done, a line at a time. */
export type Progress = (line: string) => void;

export interface RunOptions {
  readonly cwd?: string;
  /** From `untilInterrupted`. Ends the program, and the run with a refusal. */
  readonly signal?: AbortSignal;
  /** Gets all that the program prints, as it comes. */
  readonly onOutput?: (text: string) => void;
}

export interface ProgramResult {
  readonly succeeded: boolean;
  readonly stdout: string;
  /** The last lines that it printed, on either stream. */
  readonly logEnd: string;
}

/** Refuses if the program cannot be started or is interrupted. Its own failure is for the caller to explain. */
export async function runProgram(
  program: Program,
  args: readonly string[],
  options: RunOptions = {},
): Promise<ProgramResult> {
  const { cwd, signal, onOutput } = options;
  refuseIfInterrupted(signal);
  const child = spawn(program.name, args, { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const stdout: string[] = [];
  let log = "";
  const record = (text: string): void => {
    log = (log + text).slice(-LOG_CHARACTERS_KEPT);
    onOutput?.(text);
  };
  child.stderr.setEncoding("utf8").on("data", record);
  child.stdout
    .setEncoding("utf8")
    .on("data", record)
    .on("data", (text: string) => stdout.push(text));

  // Closing the pipes too means that we wait for the program, but not for any children that it leaves behind.
  const stop = (): void => {
    child.kill();
    child.stdout.destroy();
    child.stderr.destroy();
  };
  signal?.addEventListener("abort", stop);
  const status = await new Promise<number | null>((resolve, reject) => child.on("close", resolve).on("error", reject))
    .catch((error: unknown) => refuseToStart(program, error))
    .finally(() => signal?.removeEventListener("abort", stop));
  refuseIfInterrupted(signal);

  const lines = stripVTControlCharacters(log).trimEnd().split(/\r?\n/);
  return { succeeded: status === 0, stdout: stdout.join(""), logEnd: lines.slice(-LOG_LINES_SHOWN).join("\n") };
}

function refuseToStart({ name, install }: Program, error: unknown): never {
  const cause = systemCode(error) === "ENOENT" ? "is not on the PATH" : `cannot be started: ${systemCause(error)}`;
  refuse("program-missing", undefined, `This command runs ${name}, which ${cause}.`, install);
}

/** Refuses with what could not be done, and the program's own words under it. */
export function refuseFailure(what: string, logEnd: string, fix: string): never {
  const quote = logEnd || "(it printed nothing)";
  throw new Refusal([{ severity: "error", code: "program-failed", message: `${what}:`, quote, fix }]);
}

export function refuseIfInterrupted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) refuse("interrupted", undefined, `Stopped by ${signal.reason}.`, "Run the command again.");
}

/** Turns Ctrl-C and its like into an abort while `work` runs, so that its `finally` blocks can clean up. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, abort);
  }
}
