// Whether go-systemd's unit.Deserialize would read a unit file. Ignition validates with it, and it differs from
// systemd's own reader, which is unit-file.ts.

export interface UnitSyntaxProblem {
  readonly line: number;
  readonly cause: string;
  readonly fix: string;
}

const LINE_LIMIT = 2048;
const BUFFER_SIZE = 4096;
/** Go's white space, in UTF-8 that was read as Latin-1. */
const SPACE = String.raw`(?:[\t-\r ]|\xc2[\x85\xa0]|\xe1\x9a\x80|\xe2\x80[\x80-\x8a\xa8\xa9\xaf]|\xe2\x81\x9f|\xe3\x80\x80)`;
const ONLY_SPACE = new RegExp(`^${SPACE}*$`);

const LETTERS = /[A-Za-z]*/y;

const PROBLEMS = {
  tooLong: { cause: "is 2 KiB or longer", fix: "Break it up with a backslash at the end of each part." },
  openSection: { cause: "opens a section name that is never closed", fix: "Add the ']'." },
  afterSection: { cause: "has text after the section name", fix: "Move that text to a line of its own." },
  noValue: { cause: "is not KEY=VALUE", fix: "Add the '=', or end the line before it with a backslash." },
};

/**
 * Go's buffered reader, over one character per byte. Deserialize sees a long line only when enough of it happens to
 * be in the buffer, so we must fill ours at the same moments.
 */
class Reader {
  position = 0;
  #buffered = 0;
  #nextBreak = -1;

  constructor(readonly text: string) {}

  get atLongLine(): boolean {
    if (this.#buffered - this.position < LINE_LIMIT) return false;
    if (this.#nextBreak < this.position) {
      const found = this.text.slice(this.position, this.position + LINE_LIMIT).search(/[\r\n]/);
      this.#nextBreak = found < 0 ? -1 : this.position + found;
    }
    return this.#nextBreak < 0;
  }

  /** The bytes of the next character; empty at the end. */
  character(): string {
    const lead = this.text.charCodeAt(this.position);
    const width = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : lead >= 0xc0 ? 2 : 1;
    if (this.position + width > this.#buffered) this.#fillFrom(this.position);
    return this.#take(this.position + width);
  }

  /** Passes over the ASCII letters that are in the buffer, as `character` would one by one. */
  skipLetters(): void {
    LETTERS.lastIndex = this.position;
    LETTERS.test(this.text);
    this.position = Math.max(this.position, Math.min(LETTERS.lastIndex, this.#buffered));
  }

  /** Up to and including the delimiter, or to the end. */
  through(delimiter: string): string {
    const end = this.text.indexOf(delimiter, this.position) + 1 || this.text.length;
    for (let start = this.position; this.#buffered < end; this.#fillFrom(start)) {
      if (this.#buffered - start >= BUFFER_SIZE) start = this.#buffered;
    }
    return this.#take(end);
  }

  #fillFrom(start: number): void {
    this.#buffered = Math.min(start + BUFFER_SIZE, this.text.length);
  }

  #take(end: number): string {
    const taken = this.text.slice(this.position, end);
    this.position += taken.length;
    return taken;
  }
}

type State = "preamble" | "section" | "afterSection" | "body" | "key" | "value" | "comment" | "preambleComment";
type Outcome = State | "end" | (typeof PROBLEMS)[keyof typeof PROBLEMS];

export function unitSyntaxProblem(contents: string): UnitSyntaxProblem | undefined {
  const reader = new Reader(Buffer.from(contents).toString("latin1"));
  for (let state: State = "preamble"; ;) {
    const start = reader.position;
    const outcome: Outcome = reader.atLongLine ? PROBLEMS.tooLong : step(state, reader);
    if (outcome === "end") return undefined;
    if (typeof outcome === "object") return { line: reader.text.slice(0, start).split("\n").length, ...outcome };
    state = outcome;
  }
}

function step(state: State, reader: Reader): Outcome {
  switch (state) {
    case "preamble":
    case "body": {
      const character = reader.character();
      if (character === "") return "end";
      if (character === "[") return "section";
      if (character === "#" || character === ";") return state === "body" ? "comment" : "preambleComment";
      if (state === "preamble" || ONLY_SPACE.test(character)) return state;
      reader.position -= character.length;
      return "key";
    }
    case "section":
      return reader.through("]").endsWith("]") ? "afterSection" : PROBLEMS.openSection;
    case "afterSection":
      return ONLY_SPACE.test(reader.through("\n")) ? "body" : PROBLEMS.afterSection;
    case "key":
      reader.skipLetters();
      for (let character = reader.character(); character !== "="; character = reader.character()) {
        if (character === "" || character === "\n" || character === "\r") return PROBLEMS.noValue;
      }
      return "value";
    case "value":
      return reader.through("\n").endsWith("\\\n") ? "value" : "body";
    case "comment":
    case "preambleComment":
      while (/\\ ?\n$/.test(reader.through("\n").slice(-3)));
      return state === "comment" ? "body" : "preamble";
  }
}
