// Times whole processes, and finds their peak memory.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";

/** A program and its arguments. */
export type Command = readonly [program: string, ...args: string[]];

/** Commands that run in a row. Each call gets a new folder to write to, so that no run profits from an earlier one. */
export type Job = (out: string) => Iterable<Command>;

export interface Figures {
  readonly milliseconds: number;
  /** Undefined on a system without /proc. */
  readonly megabytes?: number;
}

/** A row ends at whichever comes first, but has at least one timed run. */
export interface Effort {
  readonly runs: number;
  readonly seconds: number;
}

/** Only the processes count, not what the job does between them. */
function time(commands: Iterable<Command>): number {
  let total = 0;
  for (const [program, ...args] of commands) {
    const start = performance.now();
    const { status, stderr, error } = spawnSync(program, args, { stdio: ["ignore", "ignore", "pipe"] });
    total += performance.now() - start;
    const answeredNo = status === 1 && ["diff", "lint", "plan"].includes(args[1] ?? "");
    if (status !== 0 && !answeredNo) {
      throw new Error(`${program} ${args.join(" ")} failed: ${error?.message ?? stderr.toString()}`);
    }
  }
  return total;
}

/** Undefined once the process has ended. */
function highWaterMark(pid: number | undefined): number | undefined {
  try {
    const kibibytes = /^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
    return kibibytes === undefined ? undefined : (Number(kibibytes) * 1024) / 1e6;
  } catch {
    return undefined;
  }
}

/** Watching takes a core, so this is a run of its own. */
async function peakMemory(commands: Iterable<Command>): Promise<number | undefined> {
  let peak = 0;
  for (const [program, ...args] of commands) {
    const child = spawn(program, args, { stdio: "ignore" });
    for (let mark = highWaterMark(child.pid); mark; mark = highWaterMark(child.pid)) peak = Math.max(peak, mark);
    await once(child, "exit");
  }
  return peak || undefined;
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/** The jobs take turns, so that a change in the machine's load reaches them alike. The memory run warms the caches. */
export async function measure(jobs: readonly Job[], effort: Effort, newFolder: () => string): Promise<Figures[]> {
  const memory: (number | undefined)[] = [];
  for (const job of jobs) memory.push(await peakMemory(job(newFolder())));
  const rounds: number[][] = [];
  const end = performance.now() + effort.seconds * 1000;
  do rounds.push(jobs.map((job) => time(job(newFolder()))));
  while (rounds.length < effort.runs && performance.now() < end);
  return memory.map((megabytes, index) => ({
    milliseconds: median(rounds.map((round) => round[index] ?? NaN)),
    megabytes,
  }));
}
