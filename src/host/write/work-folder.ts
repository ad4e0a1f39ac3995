// A run's private folder inside its destination. Files wait there until all are written, and it is the lock, too.
import { randomBytes, randomInt } from "node:crypto";
import { hostname } from "node:os";
import { join } from "node:path";
import fs from "fs-extra";
import { refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { systemCode } from "../../model/diagnostics/wording";
import { sha256 } from "../../model/report";

const WORK_FOLDER = /^\.mco-render-([0-9a-f]{8})-(\d+)-[0-9a-f]{8}$/;
/** Far longer than a write takes. It settles what a process ID cannot: a reused one, or one of another machine. */
const ABANDONED_AFTER_MS = 30_000;
const PATIENCE_MS = 2 * ABANDONED_AFTER_MS;

/** A killed process keeps its ID until its parent collects it. */
function isZombie(pid: number): boolean {
  try {
    return /\) Z [^)]*$/.test(fs.readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return !isZombie(pid);
  } catch (error) {
    return systemCode(error) === "EPERM";
  }
}

export function isWorkFolder(name: string): boolean {
  return WORK_FOLDER.test(name);
}

/** Whether another run is at work in `destination`. What dead runs left behind is cleared away. */
function hasRival(destination: string, own: string, machine: string): boolean {
  let found = false;
  for (const name of fs.readdirSync(destination)) {
    const [, itsMachine, pid] = WORK_FOLDER.exec(name) ?? [];
    if (pid === undefined || name === own) continue;
    const changed = fs.lstatSync(join(destination, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const isDead = itsMachine === machine && !isRunning(Number(pid));
    if (isDead || Math.abs(Date.now() - changed) > ABANDONED_AFTER_MS) fs.removeSync(join(destination, name));
    else found = true;
  }
  return found;
}

/**
 * Runs `work` while no other run writes to `destination`. Each run shows its folder first and looks for others
 * second, so two can never both go ahead; when they meet, both step back for a random moment.
 */
export function withWorkFolder<T>(destination: string, work: (folder: string) => T): T {
  const machine = sha256(hostname()).slice(0, 8);
  const name = `.mco-render-${machine}-${process.pid}-${randomBytes(4).toString("hex")}`;
  const folder = join(destination, name);
  for (const giveUpAt = Date.now() + PATIENCE_MS; Date.now() < giveUpAt;) {
    fs.mkdirSync(folder, { mode: 0o700 });
    try {
      if (!hasRival(destination, name, machine)) return work(folder);
    } finally {
      // After most runs it is empty, and the code that removes a tree takes long to load.
      if (fs.pathExistsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
      else fs.removeSync(folder);
    }
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, randomInt(10, 100));
  }
  refuse("output-busy", named(destination), "Other runs keep writing here.", "Give each run a folder of its own.");
}
