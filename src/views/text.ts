// What the text forms share.
import { nearest, type Paint, printableText } from "../model/diagnostics/wording";

export const NO_PAINT: Paint = (_style, text) => text;

/** Text from a config, safe for a terminal. A carriage return is common enough to get its short escape. */
export function inert(text: string): string {
  return printableText(text.replaceAll("\r", "\\r"));
}

export function inertLine(text: string): string {
  return inert(text).replaceAll("\n", "\\n");
}

/** Rows as lines, with all columns but the last padded to one width. */
export function columns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, index) => (widths[index] = Math.max(widths[index] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, index) => cell.padEnd(widths[index] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

export function paintDiff(diff: string, paint: Paint): string {
  const styles = { "+": "green", "-": "red", "@": "cyan" } as const;
  return inert(diff).replace(/^[-+@].*/gm, (line) =>
    paint(/^(---|\+\+\+) /.test(line) ? "dim" : styles[line.charAt(0) as keyof typeof styles], line),
  );
}

const MOST_SUGGESTIONS = 3;

/** The fix for a name that is not there: the known names that hold it, or else the nearest. */
export function suggestionFor(name: string, known: readonly string[]): string {
  const holding = [...new Set(known.filter((other) => other !== name && other.includes(name)))];
  holding.sort((a, b) => a.length - b.length);
  const meant = holding.length > 0 ? holding.slice(0, MOST_SUGGESTIONS) : [nearest(name, known) ?? []].flat();
  if (meant.length === 0) return "List the files and units with `mco-render show`.";
  return `Did you mean ${meant.map((other) => JSON.stringify(other)).join(" or ")}?`;
}
