// A unified diff as rows of a table, with the old line beside the new.
import { diffWordsWithSpace, parsePatch, type StructuredPatchHunk } from "diff";

/** Past these, marking words takes long and helps nobody. */
const LONGEST_MARKED_LINE = 2000;
const MOST_WORD_EDITS = 24;

interface Phrase {
  readonly text: string;
  /** The other side's line lacks it. */
  readonly isMarked?: boolean;
}

interface Cell {
  readonly kind: "same" | "removed" | "added" | "absent";
  readonly number: number | "";
  parts: readonly Phrase[];
  /** "No newline at end of file". */
  remark?: string;
}

export interface FileTable {
  readonly path: string;
  /** The columns' headings. A file that only one side has takes one column. */
  readonly sides: readonly string[];
  /** Hunks of rows of cells. */
  readonly hunks: readonly (readonly (readonly Cell[])[])[];
}

const ABSENT: Cell = { kind: "absent", number: "", parts: [] };

/** Two lines that have little in common are left unmarked. */
function markWords(old: Cell, fresh: Cell): void {
  const [before = "", after = ""] = [old, fresh].map(({ parts }) => parts[0]?.text);
  const longest = Math.max(before.length, after.length);
  if (longest > LONGEST_MARKED_LINE) return;
  const words = diffWordsWithSpace(before, after, { maxEditLength: MOST_WORD_EDITS }) ?? [];
  const common = words.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
  if (common * 3 < longest) return;
  old.parts = words.filter(({ added }) => !added).map(({ value, removed }) => ({ text: value, isMarked: removed }));
  fresh.parts = words.filter(({ removed }) => !removed).map(({ value, added }) => ({ text: value, isMarked: added }));
}

function rowsOf({ lines, oldStart, newStart }: StructuredPatchHunk): Cell[][] {
  const [left, right]: [Cell[], Cell[]] = [[], []];
  const level = (): void => {
    while (left.length < right.length) left.push(ABSENT);
    while (right.length < left.length) right.push(ABSENT);
  };
  let latest: Cell[] = [];
  for (const line of lines) {
    const [sign, text] = [line.charAt(0), line.slice(1)];
    if (sign === "\\") {
      for (const cell of latest) cell.remark = text.trim();
      continue;
    }
    if (sign === " ") level();
    const add = (column: Cell[], kind: Cell["kind"], number: number): Cell => {
      const cell = { kind: sign === " " ? "same" : kind, number, parts: [{ text }] } as const;
      column.push(cell);
      return cell;
    };
    latest = [
      ...(sign === "+" ? [] : [add(left, "removed", oldStart++)]),
      ...(sign === "-" ? [] : [add(right, "added", newStart++)]),
    ];
  }
  level();
  return left.map((old, index) => {
    const fresh = right[index] ?? ABSENT;
    if (old.kind === "removed" && fresh.kind === "added") markWords(old, fresh);
    return [old, fresh];
  });
}

/** A table for each file: a unit has its drop-ins. Undefined if the diff only names a file, for its size. */
export function sideBySide(diff: string): FileTable[] | undefined {
  if (diff.includes("\n\\ Not shown")) return undefined;
  return parsePatch(diff).map(({ oldFileName = "", newFileName = "", hunks }) => {
    const exists = [oldFileName, newFileName].map((name) => name !== "/dev/null");
    const present = <T>(pair: readonly T[]): T[] => pair.filter((_, side) => exists[side]);
    return {
      path: (exists[1] ? newFileName : oldFileName).slice(1),
      sides: present(["Before", "After"]),
      hunks: hunks.map((hunk) => rowsOf(hunk).map(present)),
    };
  });
}
