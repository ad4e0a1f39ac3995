// Go's strings, and its ways to quote and escape them.

/** A Go string: one character for each byte, so that lengths, indexes and order are Go's, and any bytes fit. */
export type ByteString = string;

const NOT_ASCII = /[\x80-\uffff]/;

/** One well-formed UTF-8 sequence, or else one byte. */
const RUNE =
  /[\xc2-\xdf][\x80-\xbf]|(?:\xe0[\xa0-\xbf]|\xed[\x80-\x9f]|[\xe1-\xec\xee\xef][\x80-\xbf])[\x80-\xbf]|(?:\xf0[\x90-\xbf]|\xf4[\x80-\x8f]|[\xf1-\xf3][\x80-\xbf])[\x80-\xbf]{2}|[^]/g;

export function toByteString(text: string): ByteString {
  return NOT_ASCII.test(text) ? Buffer.from(text).toString("latin1") : text;
}

export function toText(bytes: ByteString): string {
  return NOT_ASCII.test(bytes) ? Buffer.from(bytes, "latin1").toString() : bytes;
}

/** Splits a string as Go's `range` does. */
export function runesOf(bytes: ByteString): ByteString[] {
  return bytes.match(RUNE) ?? [];
}

export function codeOf(rune: ByteString): number {
  return toText(rune).codePointAt(0) ?? 0;
}

export function isValidCode(code: number): boolean {
  return code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
}

export function runeOf(code: number): ByteString {
  return toByteString(String.fromCodePoint(isValidCode(code) ? code : 0xfffd));
}

/** The letters that follow a backslash, and the characters that they stand for. */
export const ESCAPE_LETTERS = "abfnrtv\\";
export const ESCAPED_CHARACTERS = "\x07\b\f\n\r\t\v\\";

const HTML_ENTITIES: Readonly<Record<string, ByteString>> = {
  '"': "&#34;",
  "'": "&#39;",
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  "\0": "\xef\xbf\xbd",
};

function hex(code: number, digits: number): string {
  return code.toString(16).padStart(digits, "0");
}

export function isPrintable(rune: ByteString): boolean {
  return /^[\p{L}\p{M}\p{N}\p{P}\p{S} ]$/u.test(toText(rune));
}

function isStrayByte(rune: ByteString): boolean {
  return rune.length === 1 && rune >= "\x80";
}

/** Rewrites the runes of each stretch that `pattern` finds, working out each different rune once. */
function replaceRunes(text: ByteString, pattern: RegExp, rewrite: (rune: ByteString) => ByteString): ByteString {
  const known = new Map<ByteString, ByteString>();
  const once = (rune: ByteString): ByteString => known.get(rune) ?? known.set(rune, rewrite(rune)).get(rune) ?? "";
  return text.replace(pattern, (stretch) =>
    stretch.length === 1 ? once(stretch) : runesOf(stretch).map(once).join(""),
  );
}

/** As `strconv.Quote`, `QuoteRune` and their `ToASCII` forms. */
export function quote(text: ByteString, mark: '"' | "'", onlyAscii: boolean): ByteString {
  const escaped = replaceRunes(text, /[^ !#-&(-[\]-~]+/g, (rune) => {
    if (rune === mark) return `\\${mark}`;
    if (ESCAPED_CHARACTERS.includes(rune)) return `\\${ESCAPE_LETTERS.charAt(ESCAPED_CHARACTERS.indexOf(rune))}`;
    if (rune.length === 1) return rune >= " " && rune <= "~" ? rune : `\\x${hex(rune.charCodeAt(0), 2)}`;
    if (!onlyAscii && isPrintable(rune)) return rune;
    const code = codeOf(rune);
    return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
  });
  return mark + escaped + mark;
}

export function canBackquote(text: ByteString): boolean {
  return !/[^\t -_a-~\x80-\xff]|\xef\xbb\xbf/.test(text) && !runesOf(text).some(isStrayByte);
}

export function escapeHtml(text: ByteString): ByteString {
  return replaceRunes(text, /["'&<>\0]+/g, (rune) => HTML_ENTITIES[rune] ?? rune);
}

export function escapeJs(text: ByteString): ByteString {
  return replaceRunes(text, /(?:[^ -\x7f]|[\\'"<>&=]){1,4096}[\x80-\xbf]{0,3}/g, (rune) => {
    if ("\\'\"".includes(rune)) return `\\${rune}`;
    return rune >= "\x80" && isPrintable(rune) ? rune : `\\u${hex(codeOf(rune), 4).toUpperCase()}`;
  });
}

export function escapeQuery(text: ByteString): ByteString {
  const escapeByte = (byte: string): string => (byte === " " ? "+" : `%${hex(byte.charCodeAt(0), 2).toUpperCase()}`);
  return replaceRunes(text, /[^\w.~-]+/g, (rune) => Array.from(rune, escapeByte).join(""));
}
