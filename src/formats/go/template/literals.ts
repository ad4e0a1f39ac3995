// Numbers, strings and characters, as Go spells them.
import { type ByteString, codeOf, isValidCode, runeOf, runesOf, toByteString, toText } from "./byte-string";
import { type Datum, intDatum } from "./datum";
import { syntaxError, TemplateError } from "./error";
import type { Token } from "./lexer";

const INTEGER = /^[-+]?(?:0x(?:_?[\da-f])+|0b(?:_?[01])+|0o(?:_?[0-7])+|0(?:_?[0-7])*|[1-9](?:_?\d)*)$/i;
const DECIMAL = /^[-+]?(?:\d+\.?|\d*\.\d+)(?:e[-+]?\d+)?$/i;
const HEXADECIMAL = /^([-+]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?p([-+]?\d+)$/i;
const LONGEST_NUMBER = 1000;

const ESCAPE = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{3}|[^])/g;

/** The letters that follow a backslash, and the characters that they stand for. */
export const ESCAPE_LETTERS = "abfnrtv\\";
export const ESCAPED_CHARACTERS = "\x07\b\f\n\r\t\v\\";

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
    return /^[-+].*e/i.test(text) ? { kind: "float", value: Number(value), bits: 64 } : intDatum(value);
  }
  if (/\di$/.test(text)) throw new TemplateError("unsupported", "a complex number is not supported", offset);
  const value = floatOf(text);
  if (!Number.isFinite(value)) syntaxError(`${toText(text)} is not a number`, offset);
  return { kind: "float", value, bits: 64 };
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
