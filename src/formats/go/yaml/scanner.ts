// The characters of ordinary YAML: blank space, comments, and the three kinds of scalar, by go-yaml v2's rules.
import { perKey } from "../../memo";
import { SyntaxProblem } from "../document";
import { closingQuote, replaceEach } from "../strings";
import { tabProblem, UNCLOSED_QUOTE } from "./syntax-problems";

/** Thrown at YAML that is unusual or wrong, which is left to the general reader. */
export class NotOrdinary extends Error {}

const SPACES = / */y;
const BLANKS_AND_BREAKS = /[ \t\n]*/y;
const REST_OF_LINE = /[^\n]*/y;
const END_OF_LINE = /\n|$/g;
const PLAIN_START = /[^ \t\n\-?:,[\]{}#&*!|>'"%@`]|[-?:][^ \t\n]/y;
const PLAIN_RUN = /[^\n:#]*/y;
const PLAIN_RUN_IN_FLOW = /[^\n:#,?[\]{}]*/y;
/** As nearly all keys are: one word and its colon. It spells no number, boolean or null. */
const WORD_KEY = /(?!(?:[yn]|yes|no|on|off|true|false|null):)[a-z][\w./-]{0,200}:(?=[ \n])/iy;
const ANCHOR_OR_ALIAS = /[&*][\w-]+(?=[ \t\n,\]}]|$)/y;
const BLOCK_HEADER = /([|>])(?:([1-9])([-+])?|([-+])([1-9])?)?[ \t]*(?:#[^\n]*)?(?:\n|$)/y;
const SPACE_RUN = /[ \t\n\u2028\u2029]+/g;
const ESCAPE_OR_SPACE_RUN = /\\(?:x..|u.{4}|U.{8}|[\n\u2028\u2029][ \t\n\u2028\u2029]*|.)|[ \t\n\u2028\u2029]+/g;
// eslint-disable-next-line no-control-regex -- JSON takes none of them unescaped
const NOT_AS_IN_JSON = /[\0-\x1f]|\\[^nrt"\\]/;
const ESCAPE_LETTERS = "0abt\tnvfre \"'\\N_LP";
const ESCAPE_MEANINGS = "\0\x07\b\t\t\n\v\f\r\x1b \"'\\\x85\xa0\u2028\u2029";

/** Where a run of lines that are indented so far ends. */
const endOfLinesAt = perKey((indent: number) => new RegExp(`\\n(?!\\n{0,4} {${indent}}.)|$`, "g"));

export class Scanner {
  at = 0;
  /** The source with every line break as "\n". U+2028 and U+2029 end a line too, but stay in a value. */
  readonly text: string;
  private lineStart = 0;
  private firstOnLine = 0;

  constructor(private readonly source: string) {
    this.text = source.replace(/[\u2028\u2029]/g, "\n");
    this.startLine(0);
  }

  get next(): string | undefined {
    return this.text[this.at];
  }

  get column(): number {
    return this.at - this.lineStart;
  }

  get startsLine(): boolean {
    return this.at === this.firstOnLine;
  }

  /** Whether an indicator such as "-" or ":" comes next, with blank space after it. */
  sees(indicator: string): boolean {
    return this.text.startsWith(indicator, this.at) && isBlank(this.text[this.at + indicator.length]);
  }

  endsDocument(): boolean {
    return this.at >= this.text.length || (this.at === this.lineStart && (this.sees("---") || this.sees("...")));
  }

  skipBlanks(): void {
    const { text } = this;
    while (text[this.at] === " " || text[this.at] === "\t") this.at++;
  }

  /** Moves to the next token. Outside brackets, a tab may follow a key or a value but never leads a line. */
  skipSpace(inFlow = false): void {
    const { text } = this;
    for (;;) {
      if (inFlow) this.skipBlanks();
      else if (text[this.at] === " ") this.at = this.past(SPACES, this.at);
      const next = text[this.at];
      if (next === "\t") throw tabProblem(this.at);
      if (next === "#") this.at = this.past(REST_OF_LINE, this.at);
      if (text[this.at] !== "\n") return;
      this.startLine(this.at + 1);
    }
  }

  /** The name after `&` or `*`. */
  name(): string {
    const [start, end] = [this.at + 1, this.past(ANCHOR_OR_ALIAS, this.at)];
    if (end === 0) throw new NotOrdinary();
    this.at = end;
    this.skipBlanks();
    return this.text.slice(start, end);
  }

  /** Takes a key that can only be text, and its colon, or nothing. */
  wordKey(): string | undefined {
    const start = this.at;
    const end = this.past(WORD_KEY, start);
    if (end === 0) return undefined;
    this.at = end;
    return this.text.slice(start, end - 1);
  }

  /** Unquoted text up to the end of the line, or undefined if something else comes next. */
  plainLine(inFlow: boolean): string | undefined {
    const isIndicator = inFlow && (this.next === "?" || this.next === ":");
    return isIndicator || this.past(PLAIN_START, this.at) === 0 ? undefined : this.plainRun(inFlow);
  }

  /** Unquoted text, with any following lines that are indented by more than `indent`. */
  plain(indent: number, inFlow: boolean): string {
    let value = this.plainLine(inFlow);
    if (value === undefined) throw new NotOrdinary();
    for (let end = this.at; this.continuesPlain(indent, inFlow); end = this.at) {
      const gap = this.source.slice(end, this.at);
      const line = this.plainRun(inFlow);
      if (!line) break;
      value += foldSpace(gap) + line;
    }
    return value;
  }

  /** Quoted text. As in go-yaml, its further lines need not be indented. */
  quoted(): string {
    const isDouble = this.next === '"';
    const start = this.at + 1;
    let end = isDouble ? closingQuote(this.text, start) : this.text.indexOf("'", start);
    while (!isDouble && end >= 0 && this.text[end + 1] === "'") end = this.text.indexOf("'", end + 2);
    if (end < 0) throw new SyntaxProblem(UNCLOSED_QUOTE, this.at);
    this.at = end + 1;

    const body = this.source.slice(start, end);
    const spansLines = this.text.slice(start, end).includes("\n");
    if (spansLines && /\n(?:---|\.\.\.)[ \t\n]/.test(this.text.slice(start, end))) throw new NotOrdinary();
    if (!isDouble) return replaceEach(spansLines ? replaceEach(body, SPACE_RUN, foldSpace) : body, /''/g, () => "'");
    if (!spansLines && !body.includes("\\")) return body;
    if (!spansLines && !NOT_AS_IN_JSON.test(body)) return JSON.parse(`"${body}"`) as string;
    return replaceEach(body, ESCAPE_OR_SPACE_RUN, (part) => (part.startsWith("\\") ? unescape(part) : foldSpace(part)));
  }

  /** A `|` or `>` block that belongs to a collection at `parentIndent`. */
  block(parentIndent: number): string {
    BLOCK_HEADER.lastIndex = this.at;
    const header = BLOCK_HEADER.exec(this.text);
    if (!header) throw new NotOrdinary();
    const [step, chomping] = [header[2] ?? header[5], header[3] ?? header[4]];
    let start = BLOCK_HEADER.lastIndex;
    const indent = step ? Math.max(parentIndent, 0) + Number(step) : this.detectIndent(start, parentIndent);

    // A literal block is taken many lines at a time, which is most of the work of reading a template.
    const inBulk = header[1] === "|" && this.text === this.source;
    const endOfLines = inBulk ? endOfLinesAt(indent) : END_OF_LINE;
    const margin = `\n${" ".repeat(indent)}`;

    let value = "";
    /** The breaks since the last line of text. */
    let breaks = "";
    let lastLineFolds = false;
    for (;;) {
      const content = Math.min(this.past(SPACES, start), start + indent);
      const first = this.text[content];
      if (first === "\t" && content < start + indent) throw tabProblem(content);
      if (first === undefined || (first !== "\n" && content < start + indent)) break;
      endOfLines.lastIndex = content;
      const end = first === "\n" ? content : (endOfLines.exec(this.text)?.index ?? content);
      if (first !== "\n") {
        const folds = header[1] === ">" && !isBlank(first);
        value +=
          (folds && lastLineFolds ? foldSpace(breaks) : breaks) +
          this.source.slice(content, end).replaceAll(margin, "\n");
        breaks = "";
        lastLineFolds = folds;
      }
      breaks += this.source.charAt(end);
      start = Math.min(end + 1, this.text.length);
    }
    this.startLine(start);
    return chomping === "+" ? value + breaks : chomping === "-" || !value ? value : value + breaks.charAt(0);
  }

  private detectIndent(firstLine: number, parentIndent: number): number {
    let indent = Math.max(parentIndent + 1, 1);
    for (let start = firstLine; ;) {
      const end = this.past(SPACES, start);
      indent = Math.max(indent, end - start);
      if (this.text[end] === "\t") throw tabProblem(end);
      if (this.text[end] !== "\n") return indent;
      start = end + 1;
    }
  }

  private plainRun(inFlow: boolean): string {
    const { text, at: start } = this;
    const run = inFlow ? PLAIN_RUN_IN_FLOW : PLAIN_RUN;
    let end = this.past(run, start);
    while (text[end] === ":" ? !isBlank(text[end + 1]) : text[end] === "#" && !isBlank(text[end - 1])) {
      end = this.past(run, end + 1);
    }
    while (end > start && isBlank(text[end - 1])) end--;
    this.at = end;
    return text.slice(start, end);
  }

  /** Moves over the blank space after a line of unquoted text, and says whether the text may go on there. */
  private continuesPlain(indent: number, inFlow: boolean): boolean {
    this.skipBlanks();
    if (this.next !== "\n") return false;
    const end = this.past(BLANKS_AND_BREAKS, this.at);
    while (this.at < end) {
      this.startLine(this.at + 1);
      if (this.text[this.at] === "\t" && this.column <= indent) throw tabProblem(this.at);
      this.skipBlanks();
    }
    this.firstOnLine = end;
    return (inFlow || this.column > indent) && !this.endsDocument();
  }

  private startLine(start: number): void {
    this.lineStart = start;
    this.at = this.firstOnLine = this.past(SPACES, start);
  }

  /** Where a sticky pattern's match ends; 0 if it does not match. */
  private past(pattern: RegExp, from: number): number {
    pattern.lastIndex = from;
    pattern.test(this.text);
    return pattern.lastIndex;
  }
}

function isBlank(character: string | undefined): boolean {
  return character === " " || character === "\n" || character === "\t" || character === undefined;
}

/** One line break reads as a space, and each further one as itself. Blanks around them are dropped. */
function foldSpace(run: string): string {
  const breaks = run === " " ? "" : run.replace(/[ \t]/g, "");
  return breaks.startsWith("\n") ? breaks.slice(1) || " " : breaks || run;
}

function unescape(escape: string): string {
  const meaning = escape.length === 2 && ESCAPE_MEANINGS[ESCAPE_LETTERS.indexOf(escape.charAt(1))];
  if (meaning) return meaning;
  if (/^\\[\n\u2028\u2029]/.test(escape)) return escape.slice(2).replace(/[ \t]/g, "");
  const code = /^\\.[\da-f]+$/i.test(escape) ? parseInt(escape.slice(2), 16) : NaN;
  if (code < 0xd800 || (code > 0xdfff && code <= 0x10ffff)) return String.fromCodePoint(code);
  throw new NotOrdinary();
}
