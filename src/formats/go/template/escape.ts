// Go's ways to quote and escape a string.
import { type ByteString, codeOf, runesOf, toText } from "./byte-string";
import { ESCAPE_LETTERS, ESCAPED_CHARACTERS } from "./lexer";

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
