import {
  type ByteString,
  codeOf,
  ESCAPE_LETTERS,
  ESCAPED_CHARACTERS,
  isValidCode,
  runeOf,
  runesOf,
  toByteString,
  toText,
} from "./byte-string";
import { syntaxError, TemplateError } from "./error";
import { type Datum, intDatum } from "./datum";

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

const PATTERNS: readonly { readonly kind: TokenKind | "punctuation"; readonly pattern: RegExp }[] = [
  { kind: "field", pattern: /\.(?!\d)[\w\x80-\xff]*/y },
  { kind: "variable", pattern: /\$[\w\x80-\xff]*/y },
  { kind: "word", pattern: /[A-Za-z_\x80-\xff][\w\x80-\xff]*/y },
  { kind: "punctuation", pattern: /:=|[=|,()]/y },
  { kind: "string", pattern: /`[^`]*`/y },
  // Takes all that could belong to a number. What it means is decided later.
  { kind: "number", pattern: /[-+.\d][-+.\w\x80-\xff]*/y },
];

function matchAt(pattern: RegExp, source: ByteString, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.test(source) ? source.slice(offset, pattern.lastIndex) : undefined;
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
  for (const { kind, pattern } of PATTERNS) {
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

// Numbers, strings and characters, as Go spells them.

const INTEGER = /^[-+]?(?:0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i;
const DECIMAL = /^[-+]?(?:\d+\.?|\d*\.\d+)(?:e[-+]?\d+)?$/i;
const HEXADECIMAL = /^([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i;
const LONGEST_NUMBER = 1000;

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|[^])/g;

function integerOf(text: string): bigint {
  const magnitude = BigInt(text.replace(/[-+_]/g, "").replace(/^0(?=\d)/, "0o"));
  return text.startsWith("-") ? -magnitude : magnitude;
}

function floatOf(text: string): number {
  const plain = text.replace(/x/i.test(text) ? /(?<=[\da-fx])_(?=[\da-f])/gi : /(?<=\d)_(?=\d)/g, "");
  if (DECIMAL.test(plain)) return /[.e]/i.test(plain) ? Number(plain) : NaN;
  const [, sign, whole = "", fraction = "", exponent] = HEXADECIMAL.exec(plain) ?? [];
  if (exponent === undefined) return NaN;
  return (sign === "-" ? -1 : 1) * Number(`0x${whole}${fraction}`) * 2 ** (Number(exponent) - 4 * fraction.length);
}

/** Undefined for an integer that only a uint64 holds, which Go parses but does not evaluate. */
export function numberLiteral({ text, offset }: Token): Datum | undefined {
  if (text.length > LONGEST_NUMBER) syntaxError("a number is too long", offset);
  if (INTEGER.test(text)) {
    const value = integerOf(text);
    if (/^\d/.test(text) && value >> 63n === 1n) return undefined;
    if (BigInt.asIntN(64, value) !== value) syntaxError(`${text} does not fit an integer`, offset);
    // Go looks for an exponent's letter, and excuses only hexadecimal numbers that have no sign.
    return /^[-+].*e/i.test(text) ? { kind: "float", value: Number(value) } : intDatum(value);
  }
  if (/\di$/.test(text)) throw new TemplateError("unsupported", "a complex number is not supported", offset);
  const value = floatOf(text);
  if (!Number.isFinite(value)) syntaxError(`${toText(text)} is not a number`, offset);
  return { kind: "float", value };
}

function unescape(escape: string, { text, offset }: Token): ByteString {
  const letter = escape.charAt(1);
  if (letter === text[0]) return letter;
  if (ESCAPE_LETTERS.includes(letter)) return ESCAPED_CHARACTERS.charAt(ESCAPE_LETTERS.indexOf(letter));
  const isOctal = /\d/.test(letter);
  const code = escape.length === 2 ? NaN : isOctal ? parseInt(escape.slice(1), 8) : parseInt(escape.slice(2), 16);
  if ((isOctal || letter === "x") && code <= 0xff) return String.fromCharCode(code);
  if (!isOctal && isValidCode(code)) return runeOf(code);
  return syntaxError(`${toText(escape)} is not an escape`, offset);
}

export function stringLiteral(token: Token): ByteString {
  const body = token.text.slice(1, -1);
  if (token.text.startsWith("`")) return body.replaceAll("\r", "");
  return toByteString(toText(body)).replace(ESCAPE, (escape) => unescape(escape, token));
}

export function characterLiteral(token: Token): Datum {
  const [rune, extra] = runesOf(stringLiteral(token));
  const body = token.text.slice(1, -1);
  const isOneEscape = body.match(ESCAPE)?.[0] === body;
  if (rune === undefined || extra !== undefined || (body.includes("\\") && !isOneEscape)) {
    syntaxError("single quotes must hold one character", token.offset);
  }
  return intDatum(rune.length === 1 ? rune.charCodeAt(0) : codeOf(rune));
}
