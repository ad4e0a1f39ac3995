/* eslint-disable no-control-regex -- control characters are this file's subject */
// A string in the style that go-yaml v2 picks for it: plain, single-quoted, double-quoted or a literal block.
import { replaceEach } from "../strings";
import { isTimestamp, resolvePlain } from "./resolve";

/** A line is folded at the first space past this column. */
const WIDTH = 80;

const LONGEST_SIMPLE_KEY = 128;

const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;
/** To go-yaml this includes tabs and all characters beyond U+FFFF. */
const UNPRINTABLE = /[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]/;
const ESCAPED = /[\0-\x1f"\\\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\u{10000}-\u{10ffff}]/gu;
const STARTS_AS_SYNTAX = /^(?:[ #,[\]{}&*!|>'"%@`]|[-?:](?: |$)|---|\.\.\.)/;
/** Paths, data URLs and names such as 99-ssh, which are most of a config: one word, and no boolean, number or date. */
const LONG_WORD = /^(?:[A-Za-z/][!-~]{5}|\d+-[a-z])[!-~]*$/;
const BEFORE_TEXT = /[\n\u2028\u2029](?=.)/g;
/** A text shorter than this can afford the memory of the quicker way to indent it. */
const MANY_LINES = 1 << 16;
const SEXAGESIMAL = /^[-+]?\d[\d_]*(?::[0-5]?\d){1,1000}(?:\.[\d_]*)?$/;
const SHORT_ESCAPES: Readonly<Record<string, string>> = {
  "\0": "0",
  "\x07": "a",
  "\b": "b",
  "\t": "t",
  "\n": "n",
  "\v": "v",
  "\f": "f",
  "\r": "r",
  "\x1b": "e",
  '"': '"',
  "\\": "\\",
  "\x85": "N",
  "\xa0": "_",
  "\u2028": "L",
  "\u2029": "P",
};

/** Such a text is written as it is, which spares the many tests of `writeString`. */
export function isLongWord(text: string): boolean {
  return LONG_WORD.test(text) && !text.endsWith(":");
}

/** Whether a key can stand before its colon, rather than after a `?`. */
export function isSimpleKey(key: string): boolean {
  return Buffer.byteLength(key) <= LONGEST_SIMPLE_KEY && !LINE_BREAK.test(key);
}

/** A simple key is never folded. */
export function writeKey(key: string): string {
  return writeString(key, -Infinity, "").slice(0, -1);
}

/** The text to put at `column`, with the break that ends its last line. Further lines start with `margin`. */
export function writeString(text: string, column: number, margin: string): string {
  const unusual = /[^\n -~]/.test(text);
  const needsEscapes = unusual && (UNPRINTABLE.test(text) || / [\u2028\u2029]/.test(text));
  if (needsEscapes) return doubleQuoted(text, column, margin);
  if (text.includes("\n")) {
    return text.endsWith(" ") || text.includes(" \n") ? doubleQuoted(text, column, margin) : literal(text, margin);
  }
  if (unusual && LINE_BREAK.test(text)) {
    return (/[\u2028\u2029] /.test(text) ? doubleQuoted : singleQuoted)(text, column, margin);
  }
  if (resolvePlain(text) !== text || isTimestamp(text) || SEXAGESIMAL.test(text)) {
    return doubleQuoted(text, column, margin);
  }
  const holdsSyntax = text.endsWith(":") || (text.includes(" ") && /: | #| $/.test(text));
  if (holdsSyntax || STARTS_AS_SYNTAX.test(text)) return singleQuoted(text, column, margin);
  return `${fold(text, column, margin, false)}\n`;
}

function literal(text: string, margin: string): string {
  const indentHint = /^[ \n\u2028\u2029]/.test(text) ? "2" : "";
  const endsLine = LINE_BREAK.test(text.slice(-1));
  const keepsBlankLines = endsLine && LINE_BREAK.test(text.at(-2) ?? "\n");
  const chomping = keepsBlankLines ? "+" : endsLine ? "" : "-";
  const indented =
    text.length < MANY_LINES
      ? text.replace(BEFORE_TEXT, `$&${margin}`)
      : replaceEach(text, BEFORE_TEXT, (lineBreak) => lineBreak + margin);
  return `|${indentHint}${chomping}\n${/^./.test(text) ? margin : ""}${indented}${endsLine ? "" : "\n"}`;
}

function singleQuoted(text: string, column: number, margin: string): string {
  const lines = replaceEach(text, /'/g, () => "''").split(/(?<=[\u2028\u2029])(?=.)/);
  const folded = lines.map((line, index) => fold(line, index ? margin.length : column + 1, margin, false));
  return `'${folded.join(margin)}'\n`;
}

function doubleQuoted(text: string, column: number, margin: string): string {
  // go-yaml's is_bom looks at the start of the string, not at the character, so a leading mark escapes them all.
  const escaped = replaceEach(text, text.startsWith("\ufeff") ? /./gsu : ESCAPED, escape);
  return `"${fold(escaped, column + 1, margin, true)}"\n`;
}

function escape(character: string): string {
  const short = SHORT_ESCAPES[character];
  if (short) return `\\${short}`;
  const hex = (character.codePointAt(0) ?? 0).toString(16).toUpperCase();
  if (hex.length <= 2) return `\\x${hex.padStart(2, "0")}`;
  return hex.length <= 4 ? `\\u${hex.padStart(4, "0")}` : `\\U${hex.padStart(8, "0")}`;
}

/** Breaks lines at lone spaces; in double quotes also at the first of several, escaping the next. */
function fold(text: string, column: number, margin: string, escapesSpaces: boolean): string {
  let folded = "";
  let lineStart = 0;
  let space = text.indexOf(" ", Math.max(1, WIDTH + 1 - column));
  while (space >= 0 && space < text.length - 1) {
    const beforeSpace = text[space + 1] === " ";
    let next = space + 1;
    if (text[space - 1] !== " " && (escapesSpaces || !beforeSpace)) {
      const prefix = beforeSpace ? `${margin}\\` : margin;
      folded += `${text.slice(lineStart, space)}\n${prefix}`;
      lineStart = next;
      next += Math.max(0, WIDTH + 1 - prefix.length);
    }
    space = text.indexOf(" ", next);
  }
  return folded + text.slice(lineStart);
}
