import { type Diagnostic, quotedLines } from "../model/diagnostics/findings";
import { formatLocation, type Location } from "../model/diagnostics/location";
import { type Paint, printable } from "../model/diagnostics/wording";
import type { Channel } from "./terminal";

/** Nobody reads more, and masking an excerpt far down a large file takes time. */
const MOST_EXCERPTS = 300;

function excerptLines({ line, column = 1, excerpt }: Location, paint: Paint): string[] {
  if (excerpt === undefined || line === undefined) return [];
  const gutter = (text: string): string => paint("dim", `  ${text.padStart(String(line).length)} |`);
  const caret = column <= excerpt.length + 1 ? [`${gutter("")} ${" ".repeat(column - 1)}${paint("bold", "^")}`] : [];
  return [`${gutter(String(line))} ${excerpt}`, ...caret];
}

export function printDiagnostics({ write, paint }: Channel, diagnostics: readonly Diagnostic[]): void {
  for (const [index, { severity, code, message, fix, location, quote }] of diagnostics.entries()) {
    const place = location ? `${paint("bold", printable(formatLocation(location)))}: ` : "";
    const lines = [
      `${place}${paint(severity === "error" ? "red" : "yellow", severity)}: ${printable(message)} ${paint("dim", `[${code}]`)}`,
      ...(location && index < MOST_EXCERPTS ? excerptLines(location, paint) : []),
      ...quotedLines(quote),
      `  ${paint("cyan", "fix:")} ${printable(fix)}`,
    ];
    write(`${lines.join("\n")}\n`);
  }
}
