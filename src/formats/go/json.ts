// JSON as Go's encoding/json reads and writes it.
import {
  checkNesting,
  type Document,
  documentOf,
  type Entry,
  listNode,
  mappingNode,
  MAX_NESTING,
  MAX_VALUES,
  type Node,
  type ReadOptions,
  SyntaxProblem,
  Tally,
} from "./document";
import { closingQuote, compareStrings, replaceEach, replaceLoneSurrogates } from "./strings";
import { isList, type Mapping, narrowInteger, type Value } from "./value";
import { fitsIn64Bits } from "./numbers";

/** Throws a SyntaxProblem. */
export function parseJson(text: string): Document {
  return parseNatively(text) ?? documentOf(readJsonTrees(text)[0]);
}

/** One or more objects in a row, as Go's json.Decoder takes them. Throws a SyntaxProblem. */
export function parseJsonStream(text: string, options?: ReadOptions): Document[] {
  const only = parseNatively(text);
  return only ? [only] : readJsonTrees(text, true, options).map((root) => documentOf(root));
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

// The careful JSON reader, for what JSON.parse cannot tell: positions, repeated keys, big integers and plain errors.

const SPACE = /[ \t\r\n]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/** The values of a text: one, or with `asStream` any number in a row, as `jq` prints them. */
function readJsonTrees(text: string, asStream = false, options?: ReadOptions): [Node, ...Node[]] {
  const tally = new Tally(options);
  let at = 0;

  function peek(): string | undefined {
    SPACE.lastIndex = at;
    SPACE.test(text);
    at = SPACE.lastIndex;
    return text[at];
  }

  function take(character: string): boolean {
    const found = peek() === character;
    if (found) at++;
    return found;
  }

  function expected(what: string): never {
    throw new SyntaxProblem(at < text.length ? `expected ${what}` : `the text ends where ${what} should be`, at);
  }

  function readNode(depth: number): Node {
    const first = peek();
    const offset = at;
    tally.addValue(offset);
    if (first === "[") return listNode(readMembers("]", depth + 1, readNode), offset);
    if (first === "{") return mappingNode(readMembers("}", depth + 1, readEntry), offset);
    if (first !== '"') return readLiteral();
    const value = readString();
    return { value, offset, text: value };
  }

  function readMembers<T>(close: string, depth: number, readMember: (depth: number) => T): T[] {
    checkNesting(depth, at++);
    const members: T[] = [];
    if (take(close)) return members;
    do members.push(readMember(depth));
    while (take(","));
    return take(close) ? members : expected(`a comma or ${close}`);
  }

  function readEntry(depth: number): Entry {
    if (peek() !== '"') expected("a key in double quotes");
    const offset = at;
    const key = readString();
    return take(":") ? { key, offset, node: readNode(depth) } : expected("a colon");
  }

  function readString(): string {
    const offset = at;
    at = closingQuote(text, offset + 1) + 1;
    if (at === 0) throw new SyntaxProblem("a string has no closing quote", offset);
    try {
      return replaceLoneSurrogates(JSON.parse(text.slice(offset, at)));
    } catch {
      throw new SyntaxProblem("a string holds a line break, a control character or an unknown escape", offset);
    }
  }

  function readLiteral(): Node {
    const offset = (LITERAL.lastIndex = at);
    const literal = LITERAL.exec(text)?.[0] ?? expected("a value");
    at += literal.length;
    const value: number | boolean | null = JSON.parse(literal);
    if (value === Infinity || value === -Infinity) throw new SyntaxProblem("a number is too large", offset);
    const integer = /^-?\d{16,20}$/.test(literal) ? BigInt(literal) : undefined;
    return { value: integer && fitsIn64Bits(integer) ? narrowInteger(integer) : value, offset, text: literal };
  }

  const roots: [Node, ...Node[]] = [readNode(0)];
  while (asStream && peek() === "{") {
    tally.addDocument(at);
    roots.push(readNode(0));
  }
  if (peek() !== undefined) throw new SyntaxProblem("more text follows the JSON value", at);
  return roots;
}
