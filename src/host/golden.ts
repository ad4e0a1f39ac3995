// What a user commits of a render: a snapshot, a folder, or both.
import { basename, dirname } from "node:path";
import type { Render } from "../engine/render";
import { type Unrendered, unrenderedIn } from "../engine/rendering/unrendered";
import { readReport } from "../load/rendered-folder";
import type { Source } from "../load/source";
import type { Diagnostic, Findings } from "../model/diagnostics/findings";
import { unlessRefused } from "../model/diagnostics/outcome";
import { checkTree, type TreeDifference } from "../views/diff/check-tree";
import { ACTIONS } from "../views/diff/result";
import { snapshotOf } from "../views/snapshot";
import { checkSnapshot } from "../views/snapshot/check";
import { isFormat1, isInFormat1, plainText, requireSnapshot } from "../views/snapshot/format";
import { plainFilesOf, openFileCache } from "./disk";
import { checkDestination, replaceFile } from "./write/safe-write";

const FLAG = "--snapshot";

export interface GoldenFiles {
  readonly snapshot?: string;
  readonly destDir?: string;
}

/** As it is now. Undefined if there is none, or an empty file as `mktemp` leaves. Refuses any other kind of file. */
export function storedSnapshot(path: string): Source | undefined {
  checkDestination(path, FLAG, "file");
  const source = openFileCache().readRendered(path, FLAG);
  if (!source?.text) return undefined;
  requireSnapshot(source);
  return source;
}

/** Whether the file has to be written. One that is up to date stays as it is, line ends and all. */
export function isOutOfDate(path: string, text: string): boolean {
  const stored = storedSnapshot(path);
  if (!stored) return true;
  // One of format 1 stays until there is something to add to it.
  return (isFormat1(stored) ? plainText(stored).replace("format 1", "format 2") : plainText(stored)) !== text;
}

export function writeSnapshot(path: string, text: string): void {
  if (isOutOfDate(path, text)) replaceFile({ folder: dirname(path), file: basename(path), flag: FLAG }, () => text);
}

/** Refuses at once what it can foresee, so that no folder is written without its snapshot. */
export function snapshotWriter(path: string, render: Render): () => void {
  storedSnapshot(path);
  const text = snapshotOf(render);
  return () => writeSnapshot(path, text);
}

/** What an earlier mco-render stored passes as it is, so each object that it has no record of is named. */
export function unrecorded(
  stored: Source | undefined,
  destDir: string | undefined,
  unrendered: () => readonly Pick<Unrendered, "name" | "location" | "isSecondary">[],
): Diagnostic[] {
  const report = destDir === undefined ? undefined : unlessRefused(() => readReport(destDir, openFileCache()));
  if ((stored ? !isFormat1(stored) : !report) || report?.unrendered) return [];
  const lacking = unrendered().filter(({ name }) => !stored || !isInFormat1(name));
  const secondary = lacking.filter(({ isSecondary }) => isSecondary);
  const what = `An earlier mco-render wrote the ${stored ? "snapshot" : "golden folder"}`;
  return [...lacking.filter(({ isSecondary }) => !isSecondary), ...secondary.slice(0, 1)].map((one) => ({
    severity: one.isSecondary ? "note" : "warning",
    code: "not-compared",
    location: one.location,
    message: `${what}, without ${one.isSecondary ? "some of the cluster's settings" : one.name}. A change there may reach nodes unseen.`,
    fix: "Render it again, and commit the result.",
  }));
}

/** Undefined if all is up to date. Where both are not, the pools' changes are those with the worse action. */
export function checkGolden(
  { snapshot, destDir }: GoldenFiles,
  render: Render,
  findings: Findings,
): TreeDifference | undefined {
  const { minor } = render.inputs.payload.release;
  const stored = snapshot === undefined ? undefined : storedSnapshot(snapshot);
  const unrendered = (): Unrendered[] =>
    render.configs ? unrenderedIn(render.configs, render.inputs.cluster.wrapped) : [];
  for (const found of unrecorded(stored, destDir, unrendered)) findings.add(found);
  const found = [
    snapshot === undefined ? undefined : checkSnapshot(snapshot, stored, snapshotOf(render), minor),
    destDir === undefined ? undefined : checkTree(destDir, render.tree().files, plainFilesOf(destDir)),
  ].filter((difference) => difference !== undefined);
  const weight = ({ action, pools }: TreeDifference): number =>
    pools.some(({ changes }) => changes.length > 0) ? ACTIONS.indexOf(action) : -1;
  const [worse] = found.toSorted((a, b) => weight(b) - weight(a));
  return worse && { ...worse, files: found.flatMap(({ files }) => files), notes: found.flatMap(({ notes }) => notes) };
}
