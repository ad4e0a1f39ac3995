// Writes a rendered folder. It first decides what will change. The moves then put a journal in the report's place, swap
// the files, and end with the new report. A folder with a report is therefore whole, and after a kill the journal
// tells the next run which files are ours.
import { join, posix } from "node:path";
import fs from "fs-extra";
import { type Diagnostic, Findings } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { isUnchanged, readReport } from "../../load/rendered-folder";
import { sourceOf } from "../../load/source";
import { isContainedPath, JOURNAL_FILE, listed, type OutputFile, REPORT_FILE } from "../../model/report";
import { openFileCache } from "../disk";
import { changeFolder, modeOf, type Move, moveAllOrNone, removeEmptyFolders, Survey, swapMoves } from "./safe-write";

interface Plan {
  /** The files that are new or differ, and with them the report. Empty if nothing changes. */
  readonly write: readonly OutputFile[];
  /** The files that give way or no longer apply, the report first. */
  readonly moveOut: readonly string[];
  /** What takes their place, the report last. A new folder comes as a whole. */
  readonly moveIn: readonly string[];
  /** The folders that files of an earlier run have left. */
  readonly vacated: readonly string[];
  /** Lists every file that is ours at some moment of the change. */
  readonly journal: string;
  readonly warnings: readonly Diagnostic[];
}

/** A file that one of our runs wrote, or was about to. */
interface OwnFile {
  readonly path: string;
  readonly sha256: string;
}

function journalOf(earlier: readonly OwnFile[]): string {
  return [...new Set(earlier.map(({ path, sha256 }) => `${sha256} ${path}`))].join("\0");
}

/** The files of the last whole run, and of those after it that were cut short. */
function earlierFiles(survey: Survey): OwnFile[] {
  const report = survey.stat(REPORT_FILE)?.isFile() ? readReport(survey.root, openFileCache()) : undefined;
  const journalled = (survey.read(JOURNAL_FILE)?.toString().split("\0") ?? []).flatMap((entry) => {
    const [, digest = "", path = ""] = /^(\S*) (.*)$/s.exec(entry) ?? [];
    return isContainedPath(path) ? [{ path, sha256: digest }] : [];
  });
  return [...(report?.files ?? []), ...journalled];
}

function filesToWrite(survey: Survey, files: readonly OutputFile[], earlier: readonly OwnFile[]): OutputFile[] {
  const ours = new Set(earlier.map(({ path }) => path));
  if (survey.stat(REPORT_FILE)?.isFile()) ours.add(REPORT_FILE);
  const findings = new Findings();
  const conflict = (path: string, message: string): void =>
    findings.error("output-conflict", named(join(survey.root, path)), message, "Move it, or use another --dest-dir.");

  const write = files.filter((file) => {
    if (!isContainedPath(file.path)) throw new Error(`${JSON.stringify(file.path)} is no path inside the output`);
    const obstacle = survey.obstacleTo(file.path);
    if (obstacle !== undefined) conflict(obstacle, "A folder of the output belongs here, and links are not followed.");
    const existing = survey.stat(file.path);
    if (!existing) return true;
    if (survey.holds(file.path, Buffer.from(file.content)))
      return file.secret === true && (existing.mode & 0o077) !== 0;
    if (existing.isDirectory() || !ours.has(file.path)) {
      conflict(file.path, "An output file belongs here, but mco-render did not write what is here now.");
    }
    return true;
  });
  findings.stopOnErrors();
  return write;
}

/** A list alone, which anyone may have edited, proves nothing: a file goes only if it still has its digest. */
function filesToRemove(survey: Survey, stale: readonly OwnFile[], findings: Findings): string[] {
  const isAsWritten = ({ path, sha256: digest }: OwnFile): boolean => {
    const bytes = survey.read(path);
    return bytes !== undefined && isUnchanged(sourceOf(path, bytes), digest);
  };
  const remove = new Set(stale.filter(isAsWritten).map(({ path }) => path));
  for (const { path } of stale) {
    if (remove.has(path) || !survey.stat(path)) continue;
    const message = "This is no longer part of the output. It stays, because it is not as mco-render wrote it.";
    findings.warning("output-kept", named(join(survey.root, path)), message, "Remove it, unless you need it.");
  }
  return [...remove];
}

function planWrite(destination: string, files: readonly OutputFile[]): Plan {
  const survey = new Survey(destination);
  const findings = new Findings();
  const earlier = earlierFiles(survey);
  const paths = new Set(files.map(({ path }) => path));
  const stale = earlier.filter(({ path }) => !paths.has(path));
  const changed = filesToWrite(survey, files, earlier);
  const remove = filesToRemove(survey, stale, findings);

  const isReport = ({ path }: OutputFile): boolean => path === REPORT_FILE;
  const contents = changed.filter((file) => !isReport(file));
  const write = changed.length + remove.length > 0 ? [...contents, ...files.filter(isReport)] : [];
  const replaced = write.map(({ path }) => path).filter((path) => survey.stat(path));
  const folders = new Set(stale.map(({ path }) => posix.dirname(path)));
  return {
    write,
    moveOut: [...replaced.reverse(), ...remove],
    moveIn: survey.firstNewSteps(write),
    vacated: [...folders].filter((folder) => survey.stat(folder)?.isDirectory()),
    journal: journalOf([...earlier, ...contents.map(listed)]),
    warnings: findings.diagnostics,
  };
}

function carryOut({ write, journal, moveOut, moveIn }: Plan, folder: string, work: string): void {
  for (const parent of new Set(write.map(({ path }) => posix.dirname(path)))) fs.ensureDirSync(join(work, parent));
  for (const file of write) fs.writeFileSync(`${work}/${file.path}`, file.content, { mode: modeOf(file) });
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
    const journal = join(folder, JOURNAL_FILE);
    if (fs.lstatSync(journal, { throwIfNoEntry: false })) fs.unlinkSync(journal);
    return plan.warnings;
  });
}
