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
