import { type Findings, refuse } from "../model/diagnostics/findings";
import type { Location, Sourced } from "../model/diagnostics/location";
import { type Document, SyntaxProblem } from "../formats/go/document";
import { parseJsonStream } from "../formats/go/json";
import { formatPath, isList, isMapping, type Path, type Value } from "../formats/go/value";
import { parseYaml } from "../formats/go/yaml/read";
import { keyOnly } from "./excerpt";
import { firstFew } from "../model/diagnostics/wording";
import { isSavedAsUtf8, locate, type Source } from "./source";

export interface InputDocument extends Sourced<Value> {
  /** Where the key that ends `path` stands. Its excerpt hides the value, of which nothing is known. */
  readonly keyAt: (path: Path) => Location;
  /** A scalar as it was typed, such as `0644`. */
  readonly scalarText: (path: Path) => string | undefined;
  /** Go's decoders read it as JSON, not as YAML. */
  readonly isJson?: boolean;
  readonly source: Source;
}

const OPENS_AS_JSON = /^\s*\{/;
/** How many bytes upstream's parseManifests looks at for that brace. */
const JSON_LOOK_AHEAD = 1024;
const DUPLICATE_FIX = "Remove one, or merge the two.";
const LIMIT_FIX = "Split the file or flatten it, and write out any aliases and tags.";

function parse({ text, isRendered: unlimited }: Source): { documents: Document[]; isJson: boolean } {
  if (!OPENS_AS_JSON.test(text)) return { documents: parseYaml(text, { unlimited }), isJson: false };
  // A file that opens with a brace is most likely JSON, so JSON's complaint is the one to show.
  let firstProblem: unknown;
  for (const read of [parseJsonStream, parseYaml]) {
    try {
      return { documents: read(text, { unlimited }), isJson: read === parseJsonStream };
    } catch (problem) {
      if (!(problem instanceof SyntaxProblem)) throw problem;
      firstProblem ??= problem;
      if (problem.kind === "limit") break;
    }
  }
  throw firstProblem;
}

// What a web page, a chat, a merge or a template leaves in a file. A parser's complaint about it would mislead.

interface Mistake {
  readonly offset: number;
  readonly message: string;
  readonly fix: string;
}

/** How far around the parser's complaint the cause is looked for. */
const REACH = 300;

const MISTAKES: readonly (readonly [sign: RegExp, message: string, fix: string])[] = [
  [/^(?:<{7} |={7}$|>{7} )/m, "This line is a marker of a merge conflict.", "Resolve the conflict."],
  [/^```/m, "This line is a Markdown code fence.", "Remove the lines that start with ```."],
  [/^ *\/\//m, "Neither JSON nor YAML has comments that start with //.", "Remove the line."],
  [
    /[\u00a0\u2000-\u200b\u202f\u3000\ufeff](?<=^[ -]*.|:.)/m,
    "This is a no-break space or an invisible character, where an ordinary space belongs.",
    "Delete it, and type spaces. Such characters come with text copied from a web page.",
  ],
  [
    /\{[{%](?<=(?:^|: |- ) *..)/m,
    "This looks like a template's placeholder that was not filled in.",
    "Pass the template's result, or put the value in quotes.",
  ],
];

/** A likely cause of a syntax error at `offset`, on its line or on one next to it. */
function pastingMistake(text: string, offset: number): Mistake | undefined {
  const before = text
    .slice(Math.max(offset - REACH, 0), offset)
    .split("\n")
    .slice(-2)
    .join("\n");
  const after = text
    .slice(offset, offset + REACH)
    .split("\n", 2)
    .join("\n");
  for (const [sign, message, fix] of MISTAKES) {
    const found = (before + after).search(sign);
    if (found >= 0) return { offset: offset - before.length + found, message, fix };
  }
  return undefined;
}

function refuseSyntax(source: Source, { kind, offset, message }: SyntaxProblem): never {
  const location = locate(source, offset);
  const cause = message.replace(/^./, (first) => first.toUpperCase()).replace(/\.?$/, ".");
  if (kind === "tab") refuse("tab-indentation", location, cause, "Indent with spaces: YAML allows no tab there.");
  if (kind === "limit") refuse("limit-exceeded", location, cause, LIMIT_FIX);
  if (source.text.includes("\0")) refuse("not-text", location, "This file is not text.", "Save the file as UTF-8.");
  const mistake = pastingMistake(source.text, offset);
  if (mistake) refuse("syntax", locate(source, mistake.offset), mistake.message, mistake.fix);
  refuse("syntax", location, cause, "Check the indentation, quotes and brackets on this line and the one before.");
}

function refuseOtherEncodings(source: Source): void {
  const undecoded = isSavedAsUtf8(source) ? -1 : source.text.indexOf("\ufffd");
  if (undecoded === 1 && source.text.startsWith("\x1f"))
    refuse("not-text", { file: source.file, name: source.name }, "This file is compressed.", "Unpack it with gunzip.");
  const fix = "Save the file as UTF-8.";
  if (undecoded >= 0) refuse("not-text", locate(source, undecoded), "This line is not valid UTF-8.", fix);
}

/** Escapes and aliases make more lines than the file has, and each is indented anew in all that we write. */
const MAX_LINES_IN_VALUES = 2_000_000;

function refuseTooManyLines(source: Source, documents: readonly Document[]): void {
  if (source.isRendered || (source.text.length < MAX_LINES_IN_VALUES && !source.text.includes("*"))) return;
  let left = MAX_LINES_IN_VALUES;
  const count = (value: Value | undefined): void => {
    if (typeof value === "object" && value !== null) Object.values(value).forEach(count);
    if (typeof value !== "string") return;
    for (let at = value.indexOf("\n"); at >= 0 && left >= 0; at = value.indexOf("\n", at + 1)) left--;
  };
  for (const document of documents) {
    count(document.value);
    if (left >= 0) continue;
    const message = `The texts in this file are past the limit of ${MAX_LINES_IN_VALUES} lines.`;
    const fix = "Put contents of that size into an OS image or a container.";
    refuse("limit-exceeded", locate(source, document.offsetOf([])), message, fix);
  }
}

function positioned(source: Source, document: Document, isJson: boolean): InputDocument {
  return {
    source,
    isJson,
    value: document.value,
    at: (...path) => locate(source, document.offsetOf(path)),
    keyAt(path) {
      const location = locate(source, document.offsetOf(path, "key"));
      return { ...location, excerpt: keyOnly(location.excerpt ?? "") };
    },
    scalarText: (path) => document.scalarText(path),
  };
}

/** The documents of a YAML or JSON file, without the empty ones. */
export function readDocuments(source: Source, findings: Findings): InputDocument[] {
  refuseOtherEncodings(source);
  let documents: Document[];
  let isJson: boolean;
  try {
    ({ documents, isJson } = parse(source));
  } catch (problem) {
    if (!(problem instanceof SyntaxProblem)) throw problem;
    refuseSyntax(source, problem);
  }
  refuseTooManyLines(source, documents);
  // A byte-order mark hides the opening brace from Go.
  isJson &&= OPENS_AS_JSON.test(source.bytes.toString("latin1", 0, JSON_LOOK_AHEAD));
  const duplicates = documents.flatMap((document) => document.duplicates);
  for (const [{ path, offset }, andMore] of firstFew(duplicates)) {
    const message = `Duplicate key ${formatPath(path)}: this one replaces the earlier one.${andMore}`;
    findings.warning("duplicate-key", locate(source, offset), message, DUPLICATE_FIX);
  }
  if (duplicates.length > 0 && isJson) {
    findings.approximate(
      "A JSON file has a duplicate key. The Machine Config Operator merges two objects under one key.",
      DUPLICATE_FIX,
    );
  }
  return documents.filter(({ value }) => value !== null).map((document) => positioned(source, document, isJson));
}

/** The first document of a file that should hold one. Go's decoders ignore the rest too. */
export function readDocument(source: Source, findings: Findings): InputDocument {
  const [first, second] = readDocuments(source, findings);
  if (!first) refuse("document-count", locate(source, 0), "The file is empty.", "Check that it is the right file.");
  if (second) {
    const message = "Only the first document of this file is read.";
    findings.warning("document-count", second.at(), message, "Move the others to files of their own.");
  }
  return first;
}

/** The items of what `oc get -o yaml` prints, or undefined for any other document. */
export function listItems(document: InputDocument): InputDocument[] | undefined {
  const { value } = document;
  if (!isMapping(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return undefined;
  return isList(value.items) ? value.items.map((item, index) => partOf(document, ["items", index], item)) : undefined;
}

/** A value that was not parsed from `source`, so that all its parts have one place. */
export function documentAt(value: Value, source: Source, location: Location): InputDocument {
  return { value, source, at: () => location, keyAt: () => location, scalarText: () => undefined };
}

/** The `value` at `prefix`, as a document of its own. */
export function partOf(document: InputDocument, prefix: Path, value: Value): InputDocument {
  return {
    value,
    at: (...path) => document.at(...prefix, ...path),
    keyAt: (path) => document.keyAt([...prefix, ...path]),
    scalarText: (path) => document.scalarText([...prefix, ...path]),
    isJson: document.isJson,
    source: document.source,
  };
}
