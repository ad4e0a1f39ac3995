const SURROGATE = /[\ud800-\udfff]/;
const FROM_SURROGATES_UP = /[\ud800-\uffff]/;

/** Go orders strings by their UTF-8 bytes. JavaScript's order differs only where surrogates meet U+E000 and up. */
export function compareStrings(a: string, b: string): number {
  if (!FROM_SURROGATES_UP.test(a)) return a < b ? -1 : Number(a > b);
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}

/** Go's JSON decoder turns half a surrogate pair into U+FFFD. */
export function replaceLoneSurrogates(text: string): string {
  return SURROGATE.test(text) ? text.replace(/\p{Cs}/gu, "\ufffd") : text;
}

/** The index of the next double quote that no backslash escapes, or -1. */
export function closingQuote(text: string, from: number): number {
  for (let quote = text.indexOf('"', from); quote >= 0; quote = text.indexOf('"', quote + 1)) {
    let backslashes = 0;
    while (text[quote - backslashes - 1] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote;
  }
  return -1;
}

/** With its padding. V8 looks `\w` up in a table, which takes less than half the time of the three ranges. */
export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[\w+/]*={0,2}$/.test(text) && !text.includes("_");
}

/** As Go's base64.StdEncoding: padding is required, line breaks are skipped, and anything else is refused. */
export function decodeBase64(text: string): Buffer | undefined {
  const joined = text.replace(/[\r\n]/g, "");
  return isBase64(joined) ? Buffer.from(joined, "base64") : undefined;
}

/** As `text.replace` with a global pattern, which holds all matches at once: gigabytes for millions of them. */
export function replaceEach(text: string, pattern: RegExp, replacement: (match: string) => string): string {
  const BATCH_LENGTH = 16_384;
  let [done, batchStart, end] = ["", 0, 0];
  let pieces: string[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    pieces.push(text.slice(end, match.index), replacement(match[0]));
    end = pattern.lastIndex;
    if (end - batchStart < BATCH_LENGTH) continue;
    done += pieces.join("");
    [pieces, batchStart] = [[], end];
  }
  return done + pieces.join("") + text.slice(end);
}
