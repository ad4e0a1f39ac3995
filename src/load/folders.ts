import { readdirSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { systemCause, systemCode } from "../model/diagnostics/system-error";
import { compareStrings } from "../formats/go/strings";
import { refuseUnreadable } from "./source";

/** What a path leads to, if anything. */
function targetOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

export function isFolder(path: string): boolean {
  return targetOf(path)?.isDirectory() === true;
}

/** For what was found in a folder. A pipe that a flag names has a writer, but this one would be waited on for ever. */
export function refuseSpecialFile(path: string, flag: string): void {
  const target = targetOf(path);
  if (target && !target.isFile() && !target.isDirectory()) refuseUnreadable(path, flag, "it is not a regular file");
}

/** What a shell's `folder/*` gives, in Go's order: no hidden files. */
export function listFolder(folder: string, flag: string): { files: string[]; folders: string[] } {
  try {
    const listing = { files: [] as string[], folders: [] as string[] };
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareStrings(a.name, b.name))) {
      if (entry.name.startsWith(".")) continue;
      const path = join(folder, entry.name);
      if (!entry.isFile() && !entry.isDirectory()) refuseSpecialFile(path, flag);
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path))) listing.folders.push(path);
      else listing.files.push(path);
    }
    return listing;
  } catch (error) {
    return refuseUnreadable(folder, flag, systemCause(error));
  }
}
