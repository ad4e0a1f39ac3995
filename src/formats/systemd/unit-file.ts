// How systemd reads a unit file into lines (config_parse) and words (extract_first_word), and what it takes as a
// unit's name (unit-name.c).

/** RHEL 9 has 252, with some later settings added, and RHEL 10 has 257. */
export type SystemdVersion = 252 | 257;

export type UnitLine = { readonly line: number } & (
  | { readonly kind: "section"; readonly name: string }
  | { readonly kind: "setting"; readonly key: string; readonly value: string }
  | { readonly kind: "broken section" | "no setting" }
);

const COMMENT = /^[ \t]*[#;]/;

function strip(text: string): string {
  // Most texts have nothing to strip, and the built-in finds that out quickest.
  if (text.trim() === text) return text;
  let [start, end] = [0, text.length];
  while (start < end && " \t".includes(text.charAt(start))) start++;
  while (end > start && " \t".includes(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

function isContinued(text: string): boolean {
  let count = 0;
  while (text[text.length - 1 - count] === "\\") count++;
  return count % 2 === 1;
}

function lineOf(text: string, line: number): UnitLine {
  if (text.startsWith("[")) {
    const name = /^\[([^"'\\]*)\]$/.exec(text)?.[1];
    return name === undefined ? { line, kind: "broken section" } : { line, kind: "section", name };
  }
  const equals = text.indexOf("=");
  if (equals <= 0) return { line, kind: "no setting" };
  return { line, kind: "setting", key: strip(text.slice(0, equals)), value: strip(text.slice(equals + 1)) };
}

/** Without comments and empty lines. A continued line has the number of its first part. */
export function unitLines(text: string): UnitLine[] {
  const lines: UnitLine[] = [];
  let [joined, first] = ["", 0];
  [...text.replace(/^\ufeff/, "").split(/\r\n|[\r\n]/), ""].forEach((part, index) => {
    if (COMMENT.test(part)) return;
    first ||= index + 1;
    if (isContinued(part)) return void (joined += `${part.slice(0, -1)} `);
    const whole = strip(joined + part);
    if (whole) lines.push(lineOf(whole, first));
    joined = "";
    first = 0;
  });
  return lines;
}

export interface Word {
  /** Without its quotes. Backslashes stay. */
  readonly text: string;
  readonly isQuoted: boolean;
}

/** Undefined if a quote is never closed. */
export function wordsOf(value: string): Word[] | undefined {
  const words: Word[] = [];
  let [text, quote, isQuoted] = ["", "", false];
  for (const piece of `${value} `.match(/\\.?|["' \t]|[^\\"' \t]+/g) ?? []) {
    if (piece === quote) quote = "";
    else if (quote) text += piece;
    else if (piece === '"' || piece === "'") [quote, isQuoted] = [piece, true];
    else if (piece !== " " && piece !== "\t") text += piece;
    else if (text || isQuoted) {
      words.push({ text, isQuoted });
      text = "";
      isQuoted = false;
    }
  }
  return quote ? undefined : words;
}

export interface Command {
  /** Such as `-`, which lets it fail, and `+`, which runs it as root. */
  readonly prefix: string;
  readonly program: string;
  readonly args: readonly Word[];
}

/** The commands of an `Exec` line, which a lone `;` separates (config_parse_exec). */
export function commandsOf(value: string): Command[] | undefined {
  const words = wordsOf(value);
  if (!words) return undefined;
  const groups: Word[][] = [[]];
  for (const word of words) {
    if (word.text === ";" && !word.isQuoted) groups.push([]);
    else groups.at(-1)?.push(word);
  }
  return groups.flatMap(([first, ...args]) => {
    const prefix = /^[-@:+!]*/.exec(first?.text ?? "")?.[0] ?? "";
    return first ? [{ prefix, program: first.text.slice(prefix.length), args }] : [];
  });
}

export function isTrue(value: string | undefined): boolean {
  return /^(?:1|yes|y|true|t|on)$/i.test(value ?? "");
}

const UNIT_NAME =
  /^[\w:.\\-]+(?:@[\w:.\\@-]*)?\.(?:service|socket|target|device|mount|automount|swap|timer|path|slice|scope)$/;

export function isUnitName(name: string): boolean {
  return name.length <= 255 && UNIT_NAME.test(name);
}

export function typeOf(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function stemOf(name: string): string {
  return name.slice(0, name.lastIndexOf("."));
}

/** What `systemd-escape --path` prints. */
export function escapePath(path: string): string {
  const parts = path.split("/").filter((part) => part !== "" && part !== ".");
  const escaped = Buffer.from(parts.join("/"))
    .toString("latin1")
    .replace(/^\.|[^\w:./]/g, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return escaped.replaceAll("/", "-") || "-";
}

export function unescapePath(stem: string): string {
  const path = stem
    .replaceAll("-", "/")
    .replace(/\\x([0-9a-f]{2})/g, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return stem === "-" ? "/" : `/${Buffer.from(path, "latin1").toString()}`;
}
