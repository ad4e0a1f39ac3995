// What a page holds, whichever command it is from, and how it becomes HTML. The templates are in templates/html/.
import { createHash } from "node:crypto";
import Handlebars from "handlebars/runtime";
import embedded from "virtual:page";
import { inertLine } from "../text";
import type { FileTable } from "./side-by-side";

/** From the mildest to the worst. Each has a colour and a sign. */
export const TONES = ["plain", "mild", "notable", "severe", "fatal"] as const;

export interface Badge {
  readonly text: string;
  readonly tone: (typeof TONES)[number];
}

/** The rest are folded. */
export interface Names {
  readonly first: readonly string[];
  readonly rest: readonly string[];
}

/** In the table that the page opens on: a pool, or clusters that are alike. */
export interface Row {
  readonly names: Names;
  readonly badge: Badge;
  /** One for each of the page's `columns`, of badges or of lines. */
  readonly cells: readonly (readonly (Badge | { readonly text: string; readonly isCode?: boolean })[])[];
  readonly links: readonly { readonly id: string; readonly text: string }[];
  readonly notes: readonly string[];
}

export interface ShownDiff {
  readonly files?: readonly (FileTable & { readonly caption?: string })[];
  /** In place of `files`, the lines of a diff that is too long for a table. */
  readonly unified?: readonly string[];
}

export interface NoticeItem extends ShownDiff {
  readonly text: string;
  readonly fix?: string;
  readonly place?: string;
  readonly code?: string;
  /** The line at that place, or another program's words. */
  readonly quoted?: readonly string[];
  readonly clusters?: Names;
}

/** A list under the table: the warnings, say. Its badge stands at the top of the page, unless it has no text. */
export interface Notice {
  readonly title: string;
  readonly badge: Badge;
  readonly isOpen: boolean;
  readonly items: readonly NoticeItem[];
}

export interface ShownChange extends ShownDiff {
  readonly id: string;
  readonly lead: string;
  readonly name: string;
  /** What the filter looks in: the name, and the paths of a unit's files. */
  readonly paths: string;
  /** The lines gained and lost. */
  readonly size: string;
  readonly pools: readonly string[];
  readonly badge: Badge;
  readonly reason: string;
  readonly details: readonly string[];
  readonly likelyInput?: string;
  readonly isOpen: boolean;
}

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly badge?: Badge;
  readonly clusters?: Names;
  readonly notes: readonly string[];
  readonly isOpen: boolean;
  readonly changes: readonly ShownChange[];
}

export interface Page {
  readonly command: string;
  readonly headline: string;
  readonly hint?: string;
  readonly tally: readonly Badge[];
  /** The headings of the table: of the names, of the verdicts, and of any further columns. */
  readonly subject: "Pool" | "Cluster";
  readonly caption: string;
  readonly columns: readonly string[];
  readonly rows: readonly Row[];
  readonly notices: readonly Notice[];
  readonly sections: readonly Section[];
}

/** What a page says besides the command's result. */
export interface Run {
  /** The paths that the command was given. */
  readonly inputs?: string;
  readonly showSecrets?: boolean;
}

/** Handlebars escapes markup, but not the characters that a browser drops or that reorder a line. */
function withInertText(value: unknown): unknown {
  if (typeof value === "string") return inertLine(value);
  if (Array.isArray(value)) return value.map(withInertText);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, withInertText(member)]));
}

/** The page's policy allows only the style sheet and the script with these hashes, and no request at all. */
function withHash(text: string): { text: string; hash: string } {
  return { text, hash: `sha256-${createHash("sha256").update(text).digest("base64")}` };
}

function withoutEmptyColumns(page: Page): Page {
  const used = page.columns.map((_, index) => page.rows.some(({ cells }) => cells[index]?.some(({ text }) => text)));
  const kept = <T>(cells: readonly T[]): T[] => cells.filter((_, index) => used[index]);
  return { ...page, columns: kept(page.columns), rows: page.rows.map((row) => ({ ...row, cells: kept(row.cells) })) };
}

export function pageHtml(whole: Page, { inputs, showSecrets }: Run): string {
  const secrets: Badge[] = showSecrets ? [{ text: "secrets are shown", tone: "severe" }] : [];
  const page = { ...withoutEmptyColumns(whole), inputs, tally: [...whole.tally, ...secrets] };
  const { templates, style, script } = embedded();
  const partials = Object.fromEntries(
    Object.entries(templates).map(([name, compiled]) => [name, Handlebars.template(compiled)]),
  );
  const data = {
    ...(withInertText(page) as Page),
    noteSpan: page.columns.length + 2,
    style: withHash(style),
    script: withHash(script),
  };
  return partials.page?.(data, { partials }) ?? "";
}
