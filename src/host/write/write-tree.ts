// Writes a rendered tree so that a failure never damages the earlier one:
// 1. Every changed file is written in a work folder. A full disk or a kill here has changed nothing.
// 2. One burst of renames puts a journal in the report's place, swaps the files, and ends with the new report.
//    If one of them fails, those before it are taken back.
// A tree with a report is therefore whole, and after a kill the journal tells the next run which files are ours.
import { existsSync, mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { type Diagnostic, refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { systemCause } from "../../model/diagnostics/wording";
import { JOURNAL_FILE, type OutputFile, REPORT_FILE } from "../../model/report";
import { makeFolders, type Move, moveAllOrNone } from "./file-system";
import { modeOf, type Plan, planWrite } from "./plan";
import { withWorkFolder } from "./work-folder";

/** Removes a folder and then its parents, up to but not including `root`, for as long as they are empty. */
function removeEmptyFolders(folder: string, root: string): void {
  try {
    for (let at = resolve(folder); at !== resolve(root); at = dirname(at)) rmdirSync(at);
  } catch {
    // It holds something still, so it stays.
  }
}

function stage(work: string, { write, journal }: Plan): void {
  for (const folder of new Set(write.map(({ path }) => dirname(path)))) {
    mkdirSync(join(work, folder), { recursive: true });
  }
  for (const file of write) writeFileSync(join(work, file.path), file.content, { mode: modeOf(file) });
  writeFileSync(join(work, JOURNAL_FILE), journal);
}

/** No rename lands on a file: that could not be taken back, and ext4 would stop to flush it. */
function swap(destination: string, work: string, { moveOut, moveIn }: Plan): void {
  const inward = (path: string): Move => [join(work, path), join(destination, path)];
  const outward = (path: string, index: number): Move => [join(destination, path), join(work, `.old-${index}`)];
  const moves = [...moveOut.map(outward), ...moveIn.map(inward)];
  // The journal of a run that was cut short must outlast a failure of this one. Ours lists all that it did.
  if (existsSync(join(destination, JOURNAL_FILE))) renameSync(...inward(JOURNAL_FILE));
  else moves.unshift(inward(JOURNAL_FILE));
  moveAllOrNone(moves);
}

function update(destination: string, work: string, files: readonly OutputFile[]): readonly Diagnostic[] {
  const plan = planWrite(destination, files);
  if (plan.write.length > 0) {
    stage(work, plan);
    swap(destination, work, plan);
  }
  // bootkube.sh copies a platform's folder if it exists, and fails if it is empty.
  for (const folder of plan.vacated) removeEmptyFolders(join(destination, folder), destination);
  rmSync(join(destination, JOURNAL_FILE), { force: true });
  return plan.warnings;
}

/** Makes `destination` hold `files`, the report among them, beside whatever else the user keeps there. */
export function writeTree(destination: string, files: readonly OutputFile[]): readonly Diagnostic[] {
  if (!files.some(({ path }) => path === REPORT_FILE)) throw new Error("a rendered tree has a report");
  let created: string | undefined;
  try {
    created = makeFolders(destination);
    return withWorkFolder(destination, (work) => update(destination, work, files));
  } catch (error) {
    if (created !== undefined) removeEmptyFolders(destination, dirname(created));
    const message = `Cannot write the output: ${systemCause(error)}.`;
    refuse("write-failed", named(destination), message, "Mend that, or use another --dest-dir, and run again.");
  }
}
