// What the text forms share.

export type Paint = (style: "bold" | "dim" | "red" | "green" | "yellow" | "cyan", text: string) => string;

export const NO_PAINT: Paint = (_style, text) => text;

/** Control characters but for tab and newline, and those that reorder text. */
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Text from a config, with an escape in place of each character that could drive a terminal. */
export function inert(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character === "\r" ? "\\r" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

export function inertLine(text: string): string {
  return inert(text).replaceAll("\n", "\\n");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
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
