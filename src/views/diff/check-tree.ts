// `render --check`: how a folder differs from what a render would write. It only reads.
import { isDeepStrictEqual } from "node:util";
import { Refusal } from "../../model/diagnostics/findings";
import { outcomeOf, unlessRefused } from "../../model/diagnostics/outcome";
import { pickRelease } from "../../releases/identify";
import { counted, type Paint } from "../../model/diagnostics/wording";
import { compareStrings } from "../../formats/go/strings";
import { type RenderedFolder, renderedFolderOf, reportIn } from "../../load/rendered-folder";
import { sourceOf } from "../../load/source";
import { JOURNAL_FILE, type OutputFile, type RenderReport, REPORT_FILE } from "../../model/report";
import { redactFile } from "../../model/secrets/redact";
import type { SecretMarks } from "../../model/secrets/marks";
import { contentChanges } from "./compare/files";
import { compareSources } from "./index";
import type { DiffResult, PoolDiff } from "./result";
import { textOf } from "../file-contents";
import { diffText } from "./text";
import { inertLine, NO_PAINT, paintDiff } from "../text";
import { renderedSource } from "../source/rendered";

export interface FileDifference {
  readonly path: string;
  /** A stale file is one that an earlier render wrote, and this one would remove. */
  readonly status: "changed" | "missing" | "stale";
  /** Without secrets. Absent where the pools' changes already tell it. */
  readonly diff?: string;
}

/** The pools' changes, from the folder to the new render, and every file that differs. */
export interface TreeDifference extends DiffResult {
  readonly files: readonly FileDifference[];
  readonly notes: readonly string[];
}

/** A file of the folder, by its path in it. */
type Read = (path: string) => Buffer | undefined;

/** The files that follow from the pools' configs, beside those configs themselves. */
const OF_POOLS = /^(components|machine-pools|builds)\//;

/** git may change the line ends of text, in either direction. */
function withPlainLineEnds(content: string | Buffer): Buffer {
  const bytes = Buffer.from(content);
  const text = bytes.includes("\r\n") ? textOf(bytes) : undefined;
  return text === undefined ? bytes : Buffer.from(text.replace(/\r+\n/g, "\n"));
}

function isSame(found: Buffer | undefined, { content }: OutputFile): boolean {
  return found !== undefined && withPlainLineEnds(found).equals(withPlainLineEnds(content));
}

function safeDiff(file: OutputFile, found: Buffer, marks: SecretMarks): string | undefined {
  const [before, after] = [found, file.content].map((content) =>
    Buffer.from(redactFile({ ...file, content: withPlainLineEnds(content) }, marks).content),
  );
  return contentChanges(file.path, before, after).diff;
}

/** What `--check -o json` prints for a folder that is up to date. */
export function noDifference({ release, pools }: RenderReport): TreeDifference {
  const same = pools.map(({ name, renderedConfig }): PoolDiff => {
    return { name, action: "none", steps: [], before: renderedConfig, after: renderedConfig, changes: [], notes: [] };
  });
  return { differs: false, action: "none", release: release.behaviour, pools: same, files: [], notes: [] };
}

function comparePools(earlier: RenderedFolder | undefined, now: RenderedFolder): DiffResult {
  const { release } = pickRelease({ stated: [now.report.release] });
  // The render has had its say on these inputs, and a broken golden file shows as a changed one.
  const { value, diagnostics } = outcomeOf(
    (findings) =>
      earlier &&
      compareSources(renderedSource(earlier, findings), renderedSource(now, findings), { release }, findings),
  );
  if (diagnostics.some(({ code }) => code === "limit-exceeded")) throw new Refusal(diagnostics);
  return value ?? { ...noDifference(now.report), pools: [] };
}

function notesOn(earlier: RenderReport | undefined, now: RenderReport): string[] {
  if (!earlier) return [`The folder has no readable ${REPORT_FILE}: nothing was rendered into it, or not to the end.`];
  if (earlier.redacted === now.redacted) return [];
  return [`The folder was rendered ${earlier.redacted ? "with" : "without"} --redact, unlike this run.`];
}

/**
 * Warnings and the reasons for the fidelity do not count: a later mco-render rewords them and finds more, and each run prints
 * its own. Nor is an older report out of date for the lack of `inCluster`, `unrendered` or a kernel type's origin.
 */
function isSameReport(stored: RenderReport, now: RenderReport): boolean {
  const knowsInCluster = stored.pools.some(({ inCluster }) => inCluster !== undefined);
  const knowsKernels = stored.origins.some(({ kernelType }) => kernelType !== undefined);
  const factsOf = (report: RenderReport): object => ({
    ...report,
    diagnostics: [],
    fidelityReasons: [],
    // Moving the lines of such an object changes nothing.
    unrendered: stored.unrendered && report.unrendered?.map(({ source, ...rest }) => rest),
    origins: report.origins.map((origin) => ({ ...origin, kernelType: knowsKernels && origin.kernelType })),
    pools: report.pools.map((pool) => ({ ...pool, inCluster: knowsInCluster && pool.inCluster })),
  });
  return isDeepStrictEqual(factsOf(stored), factsOf(now));
}

/** Undefined if the folder holds just what `writeTree` would leave there. File modes do not count: git drops them. */
export function checkTree(destination: string, files: readonly OutputFile[], read: Read): TreeDifference | undefined {
  const wanted = new Map(files.map(({ path, content }) => [path, content]));
  const stored = read(REPORT_FILE);
  const report = stored && unlessRefused(() => reportIn(sourceOf(REPORT_FILE, stored)));
  const newReport = JSON.parse(String(wanted.get(REPORT_FILE))) as RenderReport;
  const unequal = files
    .map((file) => ({ file, found: read(file.path) }))
    .filter(
      ({ file, found }) =>
        !(file.path === REPORT_FILE && report ? isSameReport(report, newReport) : isSame(found, file)),
    );
  const ours = [JOURNAL_FILE, ...(report?.files.map(({ path }) => path) ?? [])];
  const stale = ours.filter((path) => !wanted.has(path) && read(path));
  if (unequal.length + stale.length === 0) return undefined;

  const readWanted: Read = (path) => Buffer.from(wanted.get(path) ?? "");
  const now = renderedFolderOf(destination, newReport, readWanted);
  const pools = comparePools(report && renderedFolderOf(destination, report, read), now);
  const marks = [...(report?.secrets ?? []), ...(now.report.secrets ?? [])];
  const poolsDiffer = pools.pools.some(({ changes }) => changes.length > 0);
  const isTold = (path: string): boolean =>
    path === REPORT_FILE
      ? unequal.length > 1
      : path.startsWith("machine-configs/") || (poolsDiffer && OF_POOLS.test(path));
  const differences = [
    ...unequal.map(({ file, found }): FileDifference => {
      const { path } = file;
      return found
        ? { path, status: "changed", diff: isTold(path) ? undefined : safeDiff(file, found, marks) }
        : { path, status: "missing" };
    }),
    ...stale.map((path): FileDifference => ({ path, status: "stale" })),
  ].sort((a, b) => compareStrings(a.path, b.path));
  return { ...pools, differs: true, files: differences, notes: notesOn(report, now.report) };
}

export function formatTreeDifference(difference: TreeDifference, paint: Paint = NO_PAINT): string {
  const { pools, files, notes } = difference;
  const list = files.map(({ path, status }) => `  ${status.padEnd(7)}  ${inertLine(path)}\n`).join("");
  return [
    ...(pools.some(({ changes }) => changes.length > 0) ? [diffText(difference, paint)] : []),
    ...files.flatMap(({ diff }) => (diff ? [paintDiff(diff, paint)] : [])),
    `${paint("bold", `Out of date: ${counted(files.length, "file")}`)}\n${list}${notes.map((note) => `${note}\n`).join("")}`,
  ].join("\n");
}
