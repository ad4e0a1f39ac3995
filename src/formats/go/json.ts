// JSON as Go's encoding/json reads and writes it.
import { MAX_NESTING, MAX_VALUES, type Document } from "./document";
import { readJsonTrees } from "./json-tree";
import { compareStrings, replaceEach } from "./strings";
import { documentOf } from "./tree";
import { isList, type Mapping, type Value } from "./value";

/** Throws a SyntaxProblem. */
export function parseJson(text: string): Document {
  return parseNatively(text) ?? documentOf(readJsonTrees(text)[0]);
}

/** One or more objects in a row, as Go's json.Decoder takes them. Throws a SyntaxProblem. */
export function parseJsonStream(text: string): Document[] {
  const only = parseNatively(text);
  return only ? [only] : readJsonTrees(text, true).map((root) => documentOf(root));
}

/** JSON.parse's result, if it is sure to be Go's and no key is repeated. Positions are found when asked for. */
function parseNatively(text: string): Document | undefined {
  // JSON.parse knows no limits, so it gets only texts that are too short to hold many values.
  if (text.length > 2 * MAX_VALUES || /\\u[dD][89a-fA-F]/.test(text)) return undefined;
  let value: Value;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (countKeys(value, 1) !== (text.match(/"\s*:/g)?.length ?? 0)) return undefined;
  let located: Document | undefined;
  const locate = (): Document => (located ??= documentOf(readJsonTrees(text)[0]));
  return {
    value,
    duplicates: [],
    offsetOf: (path, part) => locate().offsetOf(path, part),
    scalarText: (path) => locate().scalarText(path),
  };
}

/** NaN if the value nests too deeply or holds a number that may have been rounded. */
function countKeys(value: Value | undefined, depth: number): number {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER ? NaN : 0;
  if (typeof value !== "object" || value === null) return 0;
  if (depth > MAX_NESTING) return NaN;
  const members = Object.values(value);
  let count = isList(value) ? 0 : members.length;
  for (const member of members) count += countKeys(member, depth + 1);
  return count;
}

/** As Go writes maps: keys sorted. With an indent, as `json.MarshalIndent`. */
export function toJson(value: Value, indent = ""): string {
  return toJsonOrderedBy((mapping) => Object.keys(mapping).sort(compareStrings), value, indent);
}

/** As Go writes structs: keys in the order given. */
export function toJsonInOrder(value: Value, indent = ""): string {
  return toJsonOrderedBy(Object.keys, value, indent);
}

export function toJsonOrderedBy(keysOf: (mapping: Mapping) => readonly string[], root: Value, indent: string): string {
  const colon = indent ? ": " : ":";
  const write = (value: Value, newline: string): string => {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value !== "object" || value === null) return Object.is(value, -0) ? "-0" : String(value);
    const inner = newline + indent;
    let body = "";
    if (isList(value)) {
      for (const item of value) body += (body && ",") + inner + write(item ?? null, inner);
      return body ? `[${body}${newline}]` : "[]";
    }
    for (const key of keysOf(value)) {
      const member = value[key];
      if (member !== undefined) body += (body && ",") + inner + JSON.stringify(key) + colon + write(member, inner);
    }
    return body ? `{${body}${newline}}` : "{}";
  };
  return escapeAsGo(write(root, indent && "\n"));
}

/** Go escapes what is unsafe in HTML, and has no lone surrogates. */
function escapeAsGo(json: string): string {
  const escaped = replaceEach(
    json,
    /[<>&\u2028\u2029]/g,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  if (!escaped.includes("\\ud")) return escaped;
  return replaceEach(escaped, /\\(?:\\|ud[89a-f]..)/g, (escape) => (escape === "\\\\" ? escape : "\ufffd"));
}

/** As Go's json.Compact: only the space between tokens goes. Order, escapes and repeated keys stay. */
export function compactJson(text: string): string {
  return text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|[ \t\r\n]+/g, "$1");
}

/** Undefined for what is not JSON. The parser's own complaint is dropped, because it quotes the text. */
export function jsonOrUndefined(text: string): Value | undefined {
  try {
    return JSON.parse(text) as Value;
  } catch {
    return undefined;
  }
}
