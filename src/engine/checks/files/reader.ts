// What the rules for the files that a node parses share: a program's view of a file, and how its faults are worded.
import { type Document, SyntaxProblem } from "../../../formats/go/document";
import { compareStrings } from "../../../formats/go/strings";
import { parseYaml } from "../../../formats/go/yaml/read";
import { parseJson } from "../../../formats/go/json";
import type { NodeFile, NodeView, Problem } from "../node";

/** What is wrong with a file. The contents may be secret, so no fault quotes a value or a line. */
export interface FileFault {
  /** Completes "in FILE, …". */
  readonly cause: string;
  readonly fix: string;
  readonly line?: number;
  /** Set where the program goes on, and only a part of the file is lost. It takes the place of the reader's effect. */
  readonly loss?: string;
  /** Whether it fails depends on the node. */
  readonly isNote?: boolean;
}

/** One program's reading of some files. */
export interface Reader {
  readonly paths: RegExp;
  /** What happens when it refuses one, as the start of a sentence. */
  readonly effect: string;
  readonly read: (text: string, file: NodeFile, node: NodeView) => Iterable<FileFault>;
}

export function problemOf(
  { cause, fix, line, loss, isNote }: FileFault,
  effect: string,
  { contents }: NodeFile,
): Problem {
  return {
    severity: isNote ? "note" : "warning",
    code: loss ? "file-setting-ignored" : "file-refused",
    location: line === undefined ? contents.at() : contents.atLine(line),
    message: `${loss ?? effect}: in ${line === undefined ? "" : `line ${line} of `}${JSON.stringify(contents.path)}, ${cause}.`,
    fix,
  };
}

export function words(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function oneOf(choices: readonly string[]): string {
  return `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

/** Everyone's files at some paths, in the order that a program reads a folder. */
export function filesAt(paths: RegExp, { files }: NodeView): NodeFile[] {
  const found = [...files.values()].filter(({ value }) => paths.test(value.path));
  return found.sort((a, b) => compareStrings(a.value.path, b.value.path));
}

/** The lines that are neither empty nor comments, without the space before them. */
export function* linesOf(text: string, comments = "#"): Iterable<{ line: number; text: string }> {
  for (const [index, raw] of text.split(/\r?\n/).entries()) {
    const rest = raw.replace(/^[ \t\r\f\v]+/, "");
    if (rest && !comments.includes(rest.charAt(0))) yield { line: index + 1, text: rest };
  }
}

export const NO_EFFECT = "A setting has no effect";

export const BYTE_ORDER_MARK = "\ufeff";
export const MARK_FAULT: FileFault = {
  line: 1,
  cause: "a byte-order mark comes before the text",
  fix: "Save the file as UTF-8 without a byte-order mark.",
};

export function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}

/** The first document, unless the text is faulty, empty or past our own limits. */
export function* parsed(text: string, format: "JSON" | "YAML"): Generator<FileFault, Document | undefined> {
  if (format === "JSON" && text.startsWith(BYTE_ORDER_MARK)) return void (yield MARK_FAULT);
  try {
    return format === "JSON" ? parseJson(text) : parseYaml(text)[0];
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    if (error.kind === "limit") return undefined;
    const cause = `the text is not ${format} (${error.message})`;
    return void (yield { line: lineAt(text, error.offset), cause, fix: "Correct the file, and encode it again." });
  }
}

/** A reading's result, without its faults. */
export function quietly<T>(reading: Generator<FileFault, T>): T {
  for (;;) {
    const step = reading.next();
    if (step.done) return step.value;
  }
}
