// What the text forms share.
import { type Paint, printableText } from "../model/diagnostics/wording";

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
