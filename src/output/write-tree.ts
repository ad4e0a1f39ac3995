// Writes a rendered tree so that a failure never damages the earlier one:
// 1. Every changed file is written in a work folder. A full disk or a kill here has changed nothing.
// 2. A journal takes the report's place, the files are renamed in, and the new report comes last.
// A tree with a report is therefore whole, and after a kill the journal tells the next run which files are ours.
import { mkdirSync, renameSync, rmdirSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { refuse } from "../diagnostics/findings";
import { named } from "../diagnostics/location";
import { systemCause } from "../diagnostics/system-error";
import type { OutputFile } from "../model/output-file";
import { JOURNAL_FILE, REPORT_FILE } from "../model/report";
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

function replaceFiles(destination: string, work: string, { write, remove, owned }: Plan, report: OutputFile): void {
  const files = [...write.filter((file) => file !== report), report];
  const staged = (index: number): string => join(work, String(index));
  files.forEach((file, index) => writeFileSync(staged(index), file.content, { mode: modeOf(file) }));
  writeFileSync(join(work, JOURNAL_FILE), owned.join("\0"));
  const folders = [...new Set(files.map(({ path }) => posix.dirname(path)))].map((path) => join(destination, path));
  try {
    for (const folder of folders) mkdirSync(folder, { recursive: true });
  } catch (error) {
    for (const folder of folders) removeEmptyFolders(folder, destination);
    throw error;
  }

  renameSync(join(work, JOURNAL_FILE), join(destination, JOURNAL_FILE));
  rmSync(join(destination, REPORT_FILE), { force: true });
  for (const path of remove) unlinkSync(join(destination, path));
  files.forEach(({ path }, index) => renameSync(staged(index), join(destination, path)));
  // bootkube.sh copies a platform's folder if it exists, and fails if it is empty.
  for (const path of remove) removeEmptyFolders(dirname(join(destination, path)), destination);
}

/** Makes `destination` hold `files`, the report among them, beside whatever else the user keeps there. */
export function writeTree(destination: string, files: readonly OutputFile[]): void {
  const report = files.find(({ path }) => path === REPORT_FILE);
  if (!report) throw new Error("a rendered tree has a report");
  let created: string | undefined;
  try {
    created = mkdirSync(destination, { recursive: true });
    withWorkFolder(destination, (work) => {
      const plan = planWrite(destination, files);
      if (plan.write.length + plan.remove.length > 0) replaceFiles(destination, work, plan, report);
      rmSync(join(destination, JOURNAL_FILE), { force: true });
    });
  } catch (error) {
    if (created !== undefined) removeEmptyFolders(destination, dirname(created));
    const message = `Cannot write the output: ${systemCause(error)}.`;
    refuse("write-failed", named(destination), message, "Mend that, or use another --dest-dir, and run again.");
  }
}
