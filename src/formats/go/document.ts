import type { Path, Value } from "./value";

/** How deeply lists and mappings may nest in JSON and YAML. */
export const MAX_NESTING = 200;

/** How many documents one file may hold, and how many values in all. */
const MAX_DOCUMENTS = 20_000;
export const MAX_VALUES = 500_000;

/** One parsed JSON or YAML document. Offsets count UTF-16 units from the start of the whole text. */
export interface Document {
  readonly value: Value;
  /** Where the value at a path (the default) or its key starts; for a missing path, the nearest that exists. */
  offsetOf(path: Path, part?: "key" | "value"): number;
  /** A scalar before it was given a type: `0644` or `yes`, or a string's text. */
  scalarText(path: Path): string | undefined;
  /** Each key that repeats an earlier one. The last wins. */
  readonly duplicates: readonly Duplicate[];
}

export interface Duplicate {
  readonly path: Path;
  readonly offset: number;
}

/** Text that cannot be read. The message never quotes the text, which may be secret. */
export class SyntaxProblem extends Error {
  constructor(
    message: string,
    readonly offset: number,
    readonly kind: "syntax" | "tab" | "limit" = "syntax",
  ) {
    super(message);
  }
}

/** Counts what a file's reader has made. */
export class Tally {
  #documents = 0;
  #values = 0;

  addDocument(offset: number): void {
    if (++this.#documents <= MAX_DOCUMENTS) return;
    throw new SyntaxProblem(`the file is past the limit of ${MAX_DOCUMENTS} documents`, offset, "limit");
  }

  addValue(offset: number): void {
    if (++this.#values <= MAX_VALUES) return;
    throw new SyntaxProblem(`the file is past the limit of ${MAX_VALUES} values`, offset, "limit");
  }
}

export function checkNesting(depth: number, offset: number): void {
  if (depth > MAX_NESTING) {
    throw new SyntaxProblem(`lists and mappings nest deeper than the limit of ${MAX_NESTING} levels`, offset, "limit");
  }
}
