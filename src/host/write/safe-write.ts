// The one way in which we change a user's folder. All that is new is first written to a work folder inside it, where a
// full disk or a kill has changed nothing. One burst of moves then swaps it in, and is taken back if a move fails.
import { dirname, join, posix, resolve } from "node:path";
import fs, { type Stats } from "fs-extra";
import type { Code } from "../../model/diagnostics/codes";
import { refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { systemCause } from "../../model/diagnostics/wording";
import { withWorkFolder } from "./work-folder";

export interface Destination {
  readonly folder: string;
  /** The flag that named it. */
  readonly flag?: string;
  /** The one file in it that the user has in mind. */
  readonly file?: string;
  /** For the folders that have to be made. */
  readonly mode?: number;
  /** Default: `write-failed`. */
  readonly failureCode?: Code;
}

export type Move = readonly [from: string, to: string];

export function modeOf({ secret }: { readonly secret?: boolean }): number {
  return secret ? 0o600 : 0o644;
}

/** An unset variable must not mean the current folder, nor `-` put secrets into a folder of that name. */
export function checkDestination(path: string, flag: string, what: "folder" | "file" = "folder"): void {
  if (path === "") refuse("flag-missing", undefined, `${flag} is empty.`, `Name the ${what} to write to.`);
  if (path === "-") refuse("flag-invalid", undefined, `${flag} cannot be standard output.`, `Name a ${what}.`);
}

/** Puts a failed system call in words. Any other error is thrown on. */
export function refuseWrite({ folder, file, flag, failureCode = "write-failed" }: Destination, error: unknown): never {
  const message = `Cannot write ${file ? "this file" : "the output"}: ${systemCause(error)}.`;
  const fix = flag ? `Fix that, or use another ${flag}, and run again.` : "Fix that, and run again.";
  refuse(failureCode, named(file ? join(folder, file) : folder), message, fix);
}

/** The highest folder on the way to `path` that does not exist, if any. */
export function firstMissing(path: string): string | undefined {
  return fs.pathExistsSync(path) ? undefined : (firstMissing(dirname(path)) ?? path);
}

/** Removes a folder and then its parents, up to but not including `root`, for as long as they are empty. */
export function removeEmptyFolders(folder: string, root: string): void {
  for (let at = resolve(folder); at !== resolve(root); at = dirname(at)) {
    try {
      fs.rmdirSync(at);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT" || at === dirname(at)) return;
    }
  }
}

/** Runs `change` with a work folder, while no other run writes there. A failure leaves no folder that we made. */
export function changeFolder<T>(destination: Destination, change: (work: string) => T): T {
  const { folder, mode } = destination;
  let missing: string | undefined;
  try {
    missing = firstMissing(resolve(folder));
    if (missing !== undefined) makeFolder(folder, missing, mode);
    return withWorkFolder(folder, change);
  } catch (error) {
    if (missing !== undefined) removeEmptyFolders(folder, dirname(missing));
    return refuseWrite(destination, error);
  }
}

function makeFolder(folder: string, firstStep: string, mode: number | undefined): void {
  try {
    // Made alone, since Node's recursion never ends in a folder that takes no new one, such as /proc.
    fs.mkdirSync(firstStep, { mode });
  } catch (error) {
    // Another run may have been quicker.
    if (!fs.pathExistsSync(firstStep)) throw error;
  }
  fs.ensureDirSync(folder, mode);
}

/** No move lands on a file: that could not be taken back, and ext4 would stop to flush it. */
export function moveAllOrNone(moves: readonly Move[]): void {
  let done = 0;
  try {
    for (const [from, to] of moves) {
      fs.moveSync(from, to);
      done++;
    }
  } catch (error) {
    for (const [from, to] of moves.slice(0, done).reverse()) fs.moveSync(to, from);
    // All of fs-extra's own refusals are about something in the way, which came after we looked.
    throw Object.assign(error as Error, { syscall: "rename", code: (error as NodeJS.ErrnoException).code ?? "EEXIST" });
  }
}

/** The moves that take `leaving` out of `folder`, and then bring `coming` in from `staged`. */
export function swapMoves(
  folder: string,
  staged: string,
  leaving: readonly string[],
  coming: readonly string[],
): Move[] {
  return [
    ...leaving.map((path, index): Move => [join(folder, path), join(staged, `.old-${index}`)]),
    ...coming.map((path): Move => [join(staged, path), join(folder, path)]),
  ];
}

/**
 * Replaces one file whole or not at all. `update` gets its present text, if it exists.
 * `obsolete` names files beside it that the new one supersedes.
 */
export function replaceFile(
  destination: Destination & { readonly file: string; readonly secret?: boolean },
  update: (earlier: string | undefined) => string,
  obsolete: readonly string[] = [],
): void {
  const { folder, file } = destination;
  const target = join(folder, file);
  changeFolder(destination, (work) => {
    const found = fs.lstatSync(target, { throwIfNoEntry: false });
    if (found && !found.isFile()) {
      const message = "An output file belongs here, but this is a link, a folder or a device.";
      refuse("output-conflict", named(target), message, "Move it, or name a plain file.");
    }
    const content = update(found && fs.readFileSync(target, "utf8"));
    fs.writeFileSync(join(work, "new"), content, { mode: modeOf(destination) });
    // Unlike a move, which removes the old file first, this leaves no moment without one.
    fs.renameSync(join(work, "new"), target);
    for (const name of obsolete) fs.rmSync(join(folder, name), { force: true });
  });
}

/** Looks into a folder without ever following a link. */
export class Survey {
  readonly #stats = new Map<string, Stats | undefined>();

  constructor(readonly root: string) {}

  /** What stands at a path; undefined if nothing does, or if the way there is not all real folders. */
  stat(path: string): Stats | undefined {
    if (!this.#stats.has(path)) {
      const parent = posix.dirname(path);
      const isReachable = parent === "." || this.stat(parent)?.isDirectory();
      this.#stats.set(path, isReachable ? fs.lstatSync(join(this.root, path), { throwIfNoEntry: false }) : undefined);
    }
    return this.#stats.get(path);
  }

  /** The link or file that stands where a folder on the way to `path` belongs. */
  obstacleTo(path: string): string | undefined {
    const parent = posix.dirname(path);
    if (parent === ".") return undefined;
    return this.stat(parent)?.isDirectory() === false ? parent : this.obstacleTo(parent);
  }

  /** What to move in for these entries: a folder that does not exist yet comes as a whole. */
  firstNewSteps(entries: readonly { readonly path: string }[]): string[] {
    return [...new Set(entries.map(({ path }) => this.#firstNewStep(path)))];
  }

  #firstNewStep(path: string): string {
    const parent = posix.dirname(path);
    return parent === "." || this.stat(parent) ? path : this.#firstNewStep(parent);
  }

  read(path: string): Buffer | undefined {
    return this.stat(path)?.isFile() ? fs.readFileSync(join(this.root, path)) : undefined;
  }

  holds(path: string, content: Buffer): boolean {
    if (this.stat(path)?.size !== content.length) return false;
    return this.read(path)?.equals(content) === true;
  }
}
