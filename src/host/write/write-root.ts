// Writes a tree under a folder. It replaces nothing, and follows no link that it finds there.
import {
  chmodSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  type Stats,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { systemCause } from "../../model/diagnostics/wording";
import { makeFolders } from "./file-system";
import { foldersAbove, type Placed } from "../../views/show/root-layout";

function statOf(path: string): Stats | undefined {
  return lstatSync(path, { throwIfNoEntry: false });
}

function refuseConflict(path: string, message: string): never {
  refuse("output-conflict", named(path), message, "Move it, or give --root an empty folder.");
}

/** The folders that are yet to be made, on the way to `path`. */
function missingFolders(root: string, path: string): string[] {
  return foldersAbove(path)
    .map((folder) => join(root, folder))
    .filter((folder) => {
      const found = statOf(folder);
      if (found && !found.isDirectory()) refuseConflict(folder, "A folder belongs here, and links are not followed.");
      return !found;
    });
}

/** Refuses if something else is in the entry's place. */
function isThere(root: string, placed: Placed): boolean {
  const path = join(root, placed.path);
  const found = missingFolders(root, placed.path).length === 0 ? statOf(path) : undefined;
  if (!found) return false;
  if (placed.kind === "directory" && found.isDirectory()) return true;
  if (placed.kind === "link" && found.isSymbolicLink() && readlinkSync(path) === placed.target) return true;
  if (placed.kind === "file" && found.isFile() && readFileSync(path).equals(placed.bytes)) return true;
  return refuseConflict(path, "Something else is here already, and nothing is overwritten.");
}

function create(root: string, placed: Placed): void {
  // Asked again for each entry: where letter case is ignored, one of our own links may be in the way by now.
  for (const folder of missingFolders(root, placed.path)) mkdirSync(folder);
  const path = join(root, placed.path);
  if (placed.kind === "link") return symlinkSync(placed.target, path);
  if (placed.kind === "file") writeFileSync(path, placed.bytes, { flag: "wx", mode: placed.mode });
  else if (!statOf(path)?.isDirectory()) mkdirSync(path);
  chmodSync(path, placed.mode);
}

export function writeRoot(root: string, layout: readonly Placed[]): void {
  if (root === "") refuse("flag-missing", undefined, "--root is empty.", "Name the folder to write to.");
  try {
    const missing = layout.filter((placed) => !isThere(root, placed));
    // The config's own modes may be wide open, so a new root is its owner's alone.
    makeFolders(root, 0o700);
    for (const placed of missing) create(root, placed);
  } catch (error) {
    const message = `Cannot write the tree: ${systemCause(error)}.`;
    refuse("write-failed", named(root), message, "Mend that, or use another --root, and run again.");
  }
}
