import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { systemCause, systemCode } from "../diagnostics/system-error";
import { compareStrings } from "../go/strings";
import { refuseUnreadable } from "./source";

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return false;
  }
}

/** What a shell's `folder/*` gives, in Go's order: no hidden files. */
export function listFolder(folder: string, flag: string): { files: string[]; folders: string[] } {
  try {
    const listing = { files: [] as string[], folders: [] as string[] };
    for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => compareStrings(a.name, b.name))) {
      if (entry.name.startsWith(".")) continue;
      const path = join(folder, entry.name);
      if (entry.isDirectory() || (entry.isSymbolicLink() && isFolder(path))) listing.folders.push(path);
      else if (entry.isFile() || entry.isSymbolicLink()) listing.files.push(path);
    }
    return listing;
  } catch (error) {
    return refuseUnreadable(folder, flag, systemCause(error));
  }
}
