// The further lines of a value that does not end with its first one. Each search starts at the end of that line.

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** From the first to the last of the lines that match one after another. */
function linesLike(pattern: string, text: string, from: number): Span | undefined {
  const line = new RegExp(pattern, "y");
  line.lastIndex = from;
  let span: Span | undefined;
  for (let found = line.exec(text); found; found = line.exec(text)) {
    span = { start: span?.start ?? found.index + found[0].search(/\S/), end: line.lastIndex };
  }
  return span;
}

/** YAML's: the lines that are indented beyond a column. A list's dashes may stand in that column. */
export function indentedLines(text: string, from: number, column: number, isList = false): Span | undefined {
  const [comment, dash] = isList ? ["(?:#.*)?", String.raw`|(?=-\s)`] : ["", ""];
  return linesLike(String.raw`(?:[ \t]*${comment}\r?\n){1,99} {${column}}(?: +${dash})\S.*`, text, from);
}

/** Unlike the sign of an empty setting, it follows a long word on this line or the one before. */
const PADDING = String.raw`(?<=\S{16}|\S{16}\r?\n[ \t]+\S+)={1,2}`;
const LONE_WORD = String.raw`(?![#;[<!}]|//)[^\s=]+(?<!:)(?:(?==)${PADDING})?(?=[ \t]*(?:[\r\n]|$))`;

/** An INI file's. People indent settings too, so each must be one word. */
export function indentedWords(text: string, from: number, column: number): Span | undefined {
  return linesLike(String.raw`(?:[ \t]*(?:[#;].*)?\r?\n){1,99}[ \t]{${column + 1},}${LONE_WORD}`, text, from);
}

/** A properties file's: the indented lines that each follow a backslash. */
export function backslashedLines(text: string, from: number): Span | undefined {
  return linesLike(String.raw`(?:[ \t]+\\)?(?<=\\)\r?\n[ \t]+\S.*`, text, from);
}
