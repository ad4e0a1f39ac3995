// Unified diffs whose cost stays near linear, however large the files.
import { diffArrays } from "diff";

const CONTEXT = 3;
/** Myers' algorithm is quadratic in the number of edits. Past this, the whole differing stretch is replaced. */
const MOST_EDITS = 1000;
const MOST_LINES = 1_000_000;

/** Each with its newline. It stops just past the limit. */
function linesOf(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0; start < text.length && lines.length <= MOST_LINES;) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    lines.push(text.slice(start, end));
    start = end;
  }
  return lines;
}

/** The indexes, within `[start, end)`, of the lines that the other side has somewhere too. */
function sharedLines(lines: readonly string[], start: number, end: number, other: ReadonlySet<string>): number[] {
  const indexes: number[] = [];
  for (let index = start; index < end; index++) if (other.has(lines[index] ?? "")) indexes.push(index);
  return indexes;
}

/** Calls `match` with the two indexes of each line that stays, in order. */
function matchLines(old: readonly string[], fresh: readonly string[], match: (a: number, b: number) => void): void {
  let [start, oldEnd, freshEnd] = [0, old.length, fresh.length];
  for (; start < oldEnd && start < freshEnd && old[start] === fresh[start]; start++) match(start, start);
  for (; oldEnd > start && freshEnd > start && old[oldEnd - 1] === fresh[freshEnd - 1]; oldEnd--) freshEnd--;

  const left = sharedLines(old, start, oldEnd, new Set(fresh.slice(start, freshEnd)));
  const right = sharedLines(fresh, start, freshEnd, new Set(old.slice(start, oldEnd)));
  const runs = diffArrays(left, right, { comparator: (a, b) => old[a] === fresh[b], maxEditLength: MOST_EDITS });
  let [a, b] = [0, 0];
  for (const { added, removed, count } of runs ?? []) {
    if (added) b += count;
    else if (removed) a += count;
    else for (let step = 0; step < count; step++) match(left[a++] ?? 0, right[b++] ?? 0);
  }
  while (oldEnd < old.length) match(oldEnd++, freshEnd++);
}

/** Old lines `[from, to)` become new lines `[newFrom, newTo)`. */
type Edit = readonly [from: number, to: number, newFrom: number, newTo: number];

/** The edits, grouped where their contexts would meet. */
function hunksOf(old: readonly string[], fresh: readonly string[]): Edit[][] {
  const hunks: Edit[][] = [];
  let [from, newFrom] = [0, 0];
  const match = (to: number, newTo: number): void => {
    if (to > from || newTo > newFrom) {
      const last = hunks.at(-1);
      if (last && from - (last.at(-1)?.[1] ?? 0) <= 2 * CONTEXT) last.push([from, to, newFrom, newTo]);
      else hunks.push([[from, to, newFrom, newTo]]);
    }
    [from, newFrom] = [to + 1, newTo + 1];
  };
  matchLines(old, fresh, match);
  match(old.length, fresh.length);
  return hunks;
}

function marked(mark: string, lines: readonly string[], from: number, to: number): string {
  const end = (line: string): string => (line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
  return lines
    .slice(from, to)
    .map((line) => mark + line + end(line))
    .join("");
}

function formatHunk(edits: readonly Edit[], old: readonly string[], fresh: readonly string[]): string {
  const [first = 0, , newFirst = 0] = edits[0] ?? [];
  const [, last = 0, , newLast = 0] = edits.at(-1) ?? [];
  const [lead, trail] = [Math.min(first, CONTEXT), Math.min(old.length - last, CONTEXT)];
  const range = (from: number, to: number): string => `${to > from ? from + 1 : from},${to - from}`;
  let text = `@@ -${range(first - lead, last + trail)} +${range(newFirst - lead, newLast + trail)} @@\n`;
  let at = first - lead;
  for (const [from, to, newFrom, newTo] of edits) {
    text += marked(" ", old, at, from) + marked("-", old, from, to) + marked("+", fresh, newFrom, newTo);
    at = to;
  }
  return text + marked(" ", old, at, last + trail);
}

/** Empty if the texts are equal. An undefined text is a file that does not exist. */
export function unifiedDiff(path: string, before: string | undefined, after: string | undefined): string {
  if ((before ?? "") === (after ?? "")) return "";
  const [old, fresh] = [linesOf(before ?? ""), linesOf(after ?? "")];
  const name = (side: string, text: string | undefined): string =>
    text === undefined ? "/dev/null" : `${side}/${path.replace(/^\//, "").replaceAll("\n", "\\n")}`;
  const hunks =
    Math.max(old.length, fresh.length) > MOST_LINES
      ? [`\\ Not shown: the file has more than ${MOST_LINES} lines\n`]
      : hunksOf(old, fresh).map((edits) => formatHunk(edits, old, fresh));
  return `--- ${name("a", before)}\n+++ ${name("b", after)}\n${hunks.join("")}`;
}
