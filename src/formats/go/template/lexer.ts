import { type ByteString, toText } from "./byte-string";
import { syntaxError } from "./error";

type WordKind = "field" | "variable" | "word";
type LiteralKind = "number" | "string" | "character";
type Punctuation = "{{" | "}}" | "(" | ")" | "|" | "," | ":=" | "=";

export type TokenKind = "text" | "end of file" | WordKind | LiteralKind | Punctuation;

export interface Token {
  readonly kind: TokenKind;
  readonly text: ByteString;
  readonly offset: number;
  /** Whether white space comes before it: `.a.b` is one operand and `.a .b` two. */
  readonly spaced: boolean;
}

const SPACE = /[ \t\r\n]*/y;
const OPEN = /\{\{(?:-[ \t\r\n])?/y;
const CLOSE = /(?:[ \t\r\n]-)?\}\}/y;
const WORD_END = /[ \t\r\n.,|:()]|\}\}|$/y;

const PATTERNS: readonly (readonly [TokenKind | "punctuation", RegExp])[] = [
  ["field", /\.(?!\d)[\w\x80-\xff]*/y],
  ["variable", /\$[\w\x80-\xff]*/y],
  ["word", /[A-Za-z_\x80-\xff][\w\x80-\xff]*/y],
  ["punctuation", /:=|[=|,()]/y],
  ["string", /`[^`]*`/y],
  // Takes all that could belong to a number. What it means is decided in literals.ts.
  ["number", /[-+.\d][-+.\w\x80-\xff]*/y],
];

function matchAt(pattern: RegExp, source: ByteString, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(source)?.[0];
}

function trimEnd(text: ByteString): ByteString {
  let end = text.length;
  while (end > 0 && " \t\r\n".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function quotedAt(source: ByteString, start: number): ByteString {
  for (let end = start + 1; end < source.length && source[end] !== "\n"; end++) {
    if (source[end] === source[start]) return source.slice(start, end + 1);
    if (source[end] === "\\" && source[end + 1] !== "\n") end++;
  }
  return syntaxError("a quote is not closed on its line", start);
}

function checkWord(source: ByteString, word: ByteString, offset: number): void {
  const hasOddLetter = /[\x80-\xff]/.test(word) && !/^[.$]?[\p{L}\p{Nd}_]*$/u.test(toText(word));
  if (hasOddLetter || matchAt(WORD_END, source, offset + word.length) === undefined) {
    syntaxError(`a name cannot hold the character in or after "${toText(word)}"`, offset);
  }
}

function tokenAt(source: ByteString, offset: number, spaced: boolean): Token {
  const first = source[offset];
  if (first === '"' || first === "'") {
    return { kind: first === '"' ? "string" : "character", text: quotedAt(source, offset), offset, spaced };
  }
  for (const [kind, pattern] of PATTERNS) {
    const text = matchAt(pattern, source, offset);
    if (text === undefined) continue;
    if (kind === "field" || kind === "variable" || kind === "word") checkWord(source, text, offset);
    return { kind: kind === "punctuation" ? (text as Punctuation) : kind, text, offset, spaced };
  }
  return syntaxError(first === "`" ? "a raw string is not closed" : "this character cannot stand in an action", offset);
}

/** Adds the tokens of one action, and gives the offset of its closing mark. */
function lexAction(source: ByteString, open: number, start: number, tokens: Token[]): number {
  tokens.push({ kind: "{{", text: "{{", offset: open, spaced: false });
  for (let position = start; ;) {
    const offset = position + (matchAt(SPACE, source, position)?.length ?? 0);
    const spaced = offset > position;
    const close = spaced && source[offset] === "-" ? offset - 1 : offset;
    if (matchAt(CLOSE, source, close)) {
      tokens.push({ kind: "}}", text: "}}", offset, spaced });
      return close;
    }
    if (offset >= source.length) syntaxError('an action is not closed with "}}"', open);
    const token = tokenAt(source, offset, spaced);
    tokens.push(token);
    position = offset + token.text.length;
  }
}

/** Gives the offset of the mark that closes a comment's action. */
function skipComment(source: ByteString, start: number): number {
  const end = source.indexOf("*/", start + 2);
  if (end < 0) syntaxError("a comment is not closed", start);
  if (!matchAt(CLOSE, source, end + 2)) syntaxError('a comment must end right before "}}"', end);
  return end + 2;
}

/** Splits a template into text and the tokens of its actions. Comments and trimmed space are gone afterwards. */
export function lex(source: ByteString): Token[] {
  const tokens: Token[] = [];
  for (let position = 0; position < source.length;) {
    const found = source.indexOf("{{", position);
    const open = found < 0 ? source.length : found;
    const opening = matchAt(OPEN, source, open) ?? "";
    const untrimmed = source.slice(position, open);
    const text = opening.includes("-") ? trimEnd(untrimmed) : untrimmed;
    if (text) tokens.push({ kind: "text", text, offset: position, spaced: false });
    if (found < 0) break;

    const start = open + opening.length;
    const close = source.startsWith("/*", start) ? skipComment(source, start) : lexAction(source, open, start, tokens);
    const closing = matchAt(CLOSE, source, close) ?? "";
    position = close + closing.length;
    if (closing.includes("-")) position += matchAt(SPACE, source, position)?.length ?? 0;
  }
  return tokens;
}
