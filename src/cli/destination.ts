import { refuse } from "../model/diagnostics/findings";

/** An unset variable must not mean the current folder, nor `-` put secrets into a folder of that name. */
export function checkDestination(path: string, flag: string): void {
  if (path === "") refuse("flag-missing", undefined, `${flag} is empty.`, "Name the folder to write to.");
  if (path === "-") refuse("flag-invalid", undefined, `${flag} cannot be standard output.`, "Name a folder.");
}
