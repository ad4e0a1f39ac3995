// Steps that every writer takes.
import { mkdirSync, renameSync } from "node:fs";
import { dirname } from "node:path";
import { isFolder } from "../disk";

export type Move = readonly [from: string, to: string];

/** Makes a folder, and gives the highest one that is new. Node's own recursion never ends where a folder takes none. */
export function makeFolders(folder: string, mode?: number): string | undefined {
  if (isFolder(folder)) return undefined;
  const parent = dirname(folder);
  const highest = parent === folder ? undefined : makeFolders(parent, mode);
  try {
    mkdirSync(folder, { mode });
  } catch (error) {
    // Another run may have been quicker.
    if (!isFolder(folder)) throw error;
  }
  return highest ?? folder;
}

export function moveAllOrNone(moves: readonly Move[]): void {
  let done = 0;
  try {
    for (const [from, to] of moves) {
      renameSync(from, to);
      done++;
    }
  } catch (error) {
    for (const [from, to] of moves.slice(0, done).reverse()) renameSync(to, from);
    throw error;
  }
}
