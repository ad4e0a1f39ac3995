// Unified diffs whose cost is bounded, however large the files.
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch, type StructuredPatchHunk } from "diff";

const CONTEXT = 3;
/** Myers' algorithm is quadratic in the number of edits. Past this, the whole file is shown as replaced. */
const MOST_EDITS = 4000;
const MOST_LINES = 1_000_000;

function hunksOf(before: string, after: string, maxEditLength = Infinity): StructuredPatchHunk[] | undefined {
  return structuredPatch("", "", before, after, undefined, undefined, { context: CONTEXT, maxEditLength })?.hunks;
}

/** Against an empty text, the cost is linear. */
function replacement(before: string, after: string): StructuredPatchHunk {
  const [removed, added] = [hunksOf(before, "")?.[0], hunksOf("", after)?.[0]];
  const lines = [...(removed?.lines ?? []), ...(added?.lines ?? [])];
  return { oldStart: 1, oldLines: removed?.oldLines ?? 0, newStart: 1, newLines: added?.newLines ?? 0, lines };
}

/** Empty if the texts are equal. An undefined text is a file that does not exist. */
export function unifiedDiff(path: string, before: string | undefined, after: string | undefined): string {
  const [old, fresh] = [before ?? "", after ?? ""];
  if (old === fresh) return "";
  const name = (side: string, text: string | undefined): string =>
    text === undefined ? "/dev/null" : `${side}/${path.replace(/^\//, "")}`;
  const names = { oldFileName: name("a", before), newFileName: name("b", after), oldHeader: "", newHeader: "" };
  const format = (hunks: StructuredPatchHunk[]): string => formatPatch({ ...names, hunks }, FILE_HEADERS_ONLY);
  if ([old, fresh].some((text) => text.split("\n", MOST_LINES + 2).length > MOST_LINES + 1)) {
    return `${format([])}\\ Not shown: the file has more than ${MOST_LINES} lines\n`;
  }
  return format(hunksOf(old, fresh, MOST_EDITS) ?? [replacement(old, fresh)]);
}
