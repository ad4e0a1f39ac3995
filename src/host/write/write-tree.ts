// Writes a rendered folder. The moves put a journal in the report's place, swap the files, and end with the new report.
// A folder with a report is therefore whole, and after a kill the journal tells the next run which files are ours.
import { join } from "node:path";
import fs from "fs-extra";
import type { Diagnostic } from "../../model/diagnostics/findings";
import { JOURNAL_FILE, type OutputFile, REPORT_FILE } from "../../model/report";
import { type Plan, planWrite } from "./plan";
import { changeFolder, modeOf, type Move, moveAllOrNone, removeEmptyFolders, swapMoves } from "./safe-write";

function carryOut({ write, journal, moveOut, moveIn }: Plan, folder: string, work: string): void {
  for (const file of write) fs.outputFileSync(join(work, file.path), file.content, { mode: modeOf(file) });
  const journalMove: Move = [join(work, JOURNAL_FILE), join(folder, JOURNAL_FILE)];
  fs.writeFileSync(journalMove[0], journal);
  const moves = swapMoves(folder, work, moveOut, moveIn);
  // The journal of a run that was cut short must outlast a failure of this one. Ours lists all that it did.
  if (fs.lstatSync(journalMove[1], { throwIfNoEntry: false })) fs.renameSync(...journalMove);
  else moves.unshift(journalMove);
  moveAllOrNone(moves);
}

/** Makes `folder` hold `files`, the report among them, beside whatever else the user keeps there. */
export function writeTree(folder: string, files: readonly OutputFile[]): readonly Diagnostic[] {
  if (!files.some(({ path }) => path === REPORT_FILE)) throw new Error("a rendered tree has a report");
  return changeFolder({ folder, flag: "--dest-dir" }, (work) => {
    const plan = planWrite(folder, files);
    if (plan.write.length > 0) carryOut(plan, folder, work);
    // bootkube.sh copies a platform's folder if it exists, and fails if it is empty.
    for (const vacated of plan.vacated) removeEmptyFolders(join(folder, vacated), folder);
    fs.rmSync(join(folder, JOURNAL_FILE), { force: true });
    return plan.warnings;
  });
}
