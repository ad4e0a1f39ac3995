import {
  checkNesting,
  type Document,
  documentOf,
  type Entry,
  listNode,
  mappingNode,
  MAX_NESTING,
  type Node,
  type ReadOptions,
  SyntaxProblem,
} from "../document";
import { readOrdinaryYaml } from "./read-ordinary";
import type * as Yaml from "yaml";
import { decodeBase64 } from "../strings";
import {
  Anchors,
  isTimestamp,
  keyText,
  mergedEntries,
  parseInteger,
  resolvePlain,
  type Scalar,
  scalarNode,
} from "./resolve";
import { NotOrdinary, Scanner } from "./scanner";
import { LONG_KEY, MAX_KEY_LENGTH, syntaxProblemOf, UNKNOWN_ESCAPE } from "./syntax-problems";

// eslint-disable-next-line no-control-regex -- these are what go-yaml refuses anywhere in a file
const CONTROL_CHARACTER = /[\0-\b\v\f\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]/;
/** The first half of a CRLF, and a byte-order mark: at the start, or after a marker, where files were joined. */
const IGNORED = /\r(?=\n)|\ufeff(?<=^.|(?:^|\n)---\r?\n.)/g;

/** Most texts have none of those, which one pass finds out. */
const PLAIN_ASCII = /^[\t\n -~]*$/;

/** The documents of a text, with the values that sigs.k8s.io/yaml gives them. Throws a SyntaxProblem. */
export function parseYaml(original: string, options?: ReadOptions): Document[] {
  const isPlain = PLAIN_ASCII.test(original);
  const control = isPlain ? -1 : original.search(CONTROL_CHARACTER);
  if (control >= 0) throw new SyntaxProblem("the text holds a control character, which YAML does not allow", control);
  const text = isPlain ? original : original.replace(IGNORED, "").replace(/[\r\x85]/g, "\n");
  const originalOffset = text.length === original.length ? undefined : offsetRestorer(original);
  try {
    const ordinary = readOrdinaryYaml(text, options);
    const roots = typeof ordinary === "number" ? readGeneralYaml(text, ordinary) : ordinary;
    return roots.map((root) => documentOf(root, originalOffset));
  } catch (problem) {
    if (!(problem instanceof SyntaxProblem) || !originalOffset) throw problem;
    throw new SyntaxProblem(problem.message, originalOffset(problem.offset), problem.kind);
  }
}

/** Turns an offset in the text without its ignored characters into one in the original. */
function offsetRestorer(original: string): (offset: number) => number {
  const gaps = Array.from(original.matchAll(IGNORED), ({ index }, earlier) => index - earlier);
  return (offset) => {
    let [low, high] = [0, gaps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((gaps[middle] ?? 0) <= offset) low = middle + 1;
      else high = middle;
    }
    return offset + low;
  };
}

// Any YAML, through the `yaml` package, with go-yaml v2's meaning for scalars, tags, aliases and merge keys.

/** The package is slow, and it goes on past errors: a large file that is not YAML would take it gigabytes. */
const MAX_LENGTH = 4_000_000;
const MAX_TOKENS = 100_000;

/** `unusualAt` is the first place that is not ordinary YAML. */
export function readGeneralYaml(text: string, unusualAt = 0): Node[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few runs need it, and loading it takes time
  const yaml = require("yaml") as typeof Yaml;
  if (text.length > MAX_LENGTH) refuseSize(unusualAt);
  const composer = new yaml.Composer({
    schema: "failsafe",
    uniqueKeys: false,
    resolveKnownTags: false,
    keepSourceTokens: true,
  });
  const anchors = new Anchors();
  return Array.from(composer.compose(tokensOf(yaml, text, unusualAt)), (document) => {
    const problem = syntaxProblemOf(document.errors, text);
    if (problem) throw problem;
    anchors.startDocument();
    return convertDocument(yaml, document, text, anchors);
  });
}

function refuseSize(unusualAt: number): never {
  const limit = `the limit of ${MAX_TOKENS} tokens or ${MAX_LENGTH} characters for a file with tags, directives or ? keys`;
  throw new SyntaxProblem(`the YAML here is wrong or unusual, and the file is past ${limit}`, unusualAt, "limit");
}

/** Stops at deep nesting before the package's recursion meets it. */
function* tokensOf(yaml: typeof Yaml, text: string, unusualAt: number): Generator<Yaml.CST.Token> {
  const parser = new yaml.Parser();
  let count = 0;
  for (const lexeme of new yaml.Lexer().lex(text)) {
    if (++count > MAX_TOKENS) refuseSize(unusualAt);
    refuseUnquotedSeparator(lexeme, parser.offset);
    yield* parser.next(lexeme);
    // Besides collections, the stack holds the document and a scalar.
    if (parser.stack.length > MAX_NESTING) checkNesting(parser.stack.length - 2, parser.offset - lexeme.length);
  }
  yield* parser.end();
}

/** To go-yaml U+2028 and U+2029 end a line. To the package they are text, which is the same only inside quotes. */
function refuseUnquotedSeparator(lexeme: string, offset: number): void {
  const index = /^["']/.test(lexeme) ? -1 : lexeme.search(/[\u2028\u2029]/);
  if (index < 0) return;
  const cause = "an invisible line separator (U+2028 or U+2029) ends the line here; remove it, or quote the value";
  throw new SyntaxProblem(cause, offset + index);
}

/** The package lets a key inside brackets be of any length and span lines; go-yaml does so only after a `?`. */
function refuseDistantColon({ key, srcToken }: Yaml.Pair<Yaml.ParsedNode | null, unknown>, text: string): void {
  const colon = srcToken?.sep?.find(({ type }) => type === "map-value-ind");
  if (!key || !colon || srcToken?.start.some(({ type }) => type === "explicit-key-ind")) return;
  const [offset] = key.range;
  const span = text.slice(offset, colon.offset);
  if (span.includes("\n")) throw new SyntaxProblem("a key and its colon are on different lines", offset);
  if (Array.from(span).length > MAX_KEY_LENGTH) throw new SyntaxProblem(LONG_KEY, offset);
}

function convertDocument(yaml: typeof Yaml, document: Yaml.Document.Parsed, text: string, anchors: Anchors): Node {
  /** `emptyOffset` is the place to give a value that was left out. */
  function convert(source: Yaml.ParsedNode | null, depth: number, emptyOffset: number): Node {
    if (!source) return scalarNode(null, "", emptyOffset);
    if (yaml.isAlias(source)) return anchors.expand(source.source, depth, source.range[0]);
    const read = (): Node => convertContent(source, depth, emptyOffset);
    return source.anchor ? anchors.define(source.anchor, read) : read();
  }

  function convertContent(source: Exclude<Yaml.ParsedNode, Yaml.Alias>, depth: number, emptyOffset: number): Node {
    const [offset, end] = source.range;
    if (yaml.isScalar(source)) {
      const content = contentOf(source, text);
      return scalarNode(resolveScalar(source, content), content, offset === end ? emptyOffset : offset);
    }
    checkNesting(depth + 1, offset);
    if (source.flow) source.items.forEach((item) => refuseQuestionMark(yaml.isPair(item) ? item.value : item));
    if (yaml.isMap(source)) {
      const entries = source.items.flatMap((pair) => convertPair(pair, depth + 1, offset));
      return mappingNode(entries, offset);
    }
    const items = source.items.map((item) => convert(item, depth + 1, item.range[0]));
    return listNode(items, offset);
  }

  /** go-yaml ends unquoted text inside brackets at a question mark, as in a URL. */
  function refuseQuestionMark(item: Yaml.ParsedNode | null): void {
    if (yaml.isScalar(item) && item.type === "PLAIN" && item.source.includes("?")) {
      throw new SyntaxProblem("a value inside [ ] or { } holds a question mark; quote it", item.range[0]);
    }
  }

  function convertPair(
    pair: Yaml.Pair<Yaml.ParsedNode | null, Yaml.ParsedNode | null>,
    depth: number,
    mappingOffset: number,
  ): Entry[] {
    refuseDistantColon(pair, text);
    const { key, value } = pair;
    const offset = key?.range[0] ?? mappingOffset;
    if (yaml.isScalar(key) && key.source === "<<" && (key.tag ? key.tag.endsWith(":merge") : key.type === "PLAIN")) {
      return mergedEntries(convert(value, depth, offset));
    }
    const name = convert(key, depth, offset);
    if (name.text === undefined)
      throw new SyntaxProblem("a key is a list or a mapping; quote text that starts with { or [", offset);
    return [{ key: keyText(name.value as Scalar, name.text, offset), offset, node: convert(value, depth, offset) }];
  }

  return convert(document.contents, 0, document.range[0]);
}

function contentOf({ source, type, range }: Yaml.Scalar.Parsed, text: string): string {
  if (type?.startsWith("QUOTE")) return unquote(text.slice(range[0], range[1]), range[0]);
  // The package ends a block with a line break even where the file has none; go-yaml does not.
  if (!type?.startsWith("BLOCK") || range[1] < text.length || text.endsWith("\n")) return source;
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const lastLineIsContent = lastLine.trim() !== "" || /[ \t]\n$/.test(source);
  return lastLineIsContent && source.endsWith("\n") ? source.slice(0, -1) : source;
}

/** go-yaml knows fewer escapes than the package: not `\/`, and no surrogate pairs. */
function unquote(quoted: string, offset: number): string {
  try {
    return new Scanner(quoted).quoted();
  } catch (problem) {
    throw problem instanceof NotOrdinary ? new SyntaxProblem(UNKNOWN_ESCAPE, offset) : problem;
  }
}

function resolveScalar({ tag, type, range }: Yaml.Scalar.Parsed, content: string): Scalar {
  if (!tag) return type === "PLAIN" ? resolvePlain(content) : content;
  const name = /^tag:yaml\.org,2002:(bool|int|float|null|timestamp|binary)$/.exec(tag)?.[1];
  if (!name) return content;
  const value = resolveTagged(name, content);
  if (value === undefined) throw new SyntaxProblem(`the value does not fit its tag !!${name}`, range[0]);
  return value;
}

function resolveTagged(tag: string, content: string): Scalar | undefined {
  if (tag === "binary") return decodeBase64(content)?.toString();
  if (tag === "timestamp") return isTimestamp(content) ? content : undefined;
  const value = resolvePlain(content);
  if (tag === "null") return value === null ? value : undefined;
  if (tag === "bool") return typeof value === "boolean" ? value : undefined;
  if (typeof value !== "number" && typeof value !== "bigint") return undefined;
  if (tag === "float") return Number(value);
  return parseInteger(content.replaceAll("_", ""));
}
