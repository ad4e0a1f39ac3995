/** Control characters other than tabs and line feeds, and the marks that reorder text. */
const DRIVES_A_TERMINAL = /(?![\t\n])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from an input, with an escape such as `\u001b` in place of whatever could drive a terminal. */
export function printable(text: string): string {
  return text.replace(DRIVES_A_TERMINAL, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
