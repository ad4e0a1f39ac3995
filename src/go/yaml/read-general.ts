// Any YAML, through the `yaml` package, with go-yaml v2's meaning for scalars, tags, aliases and merge keys.
import type * as Yaml from "yaml";
import { checkNesting, MAX_NESTING, SyntaxProblem } from "../document";
import { decodeBase64 } from "../strings";
import { listNode, mappingNode, type Entry, type Node } from "../tree";
import { isTimestamp, keyText, parseInteger, resolvePlain, scalarNode, type Scalar } from "./resolve";
import { syntaxProblemOf } from "./syntax-problems";

/** How much the aliases of one file may add to it. */
export const MAX_ALIASED_VALUES = 500_000;
export const MAX_ALIASED_CHARACTERS = 32_000_000;

/** What a value amounts to with its aliases expanded. */
interface Extent {
  values: number;
  characters: number;
  depth: number;
}

export function readGeneralYaml(text: string): Node[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few runs need it, and loading it takes time
  const yaml = require("yaml") as typeof Yaml;
  const composer = new yaml.Composer({ schema: "failsafe", uniqueKeys: false, resolveKnownTags: false });
  const aliased = { values: 0, characters: 0 };
  return Array.from(composer.compose(tokensOf(yaml, text)), (document) => {
    const problem = syntaxProblemOf(document.errors, text);
    if (problem) throw problem;
    return convertDocument(yaml, document, text, aliased);
  });
}

/** Stops at deep nesting before the package's recursion meets it. */
function* tokensOf(yaml: typeof Yaml, text: string): Generator<Yaml.CST.Token> {
  const parser = new yaml.Parser();
  for (const lexeme of new yaml.Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // Besides collections, the stack holds the document and a scalar.
    if (parser.stack.length > MAX_NESTING) checkNesting(parser.stack.length - 2, parser.offset - lexeme.length);
  }
  yield* parser.end();
}

function convertDocument(
  yaml: typeof Yaml,
  document: Yaml.Document.Parsed,
  text: string,
  aliased: Omit<Extent, "depth">,
): Node {
  const anchors = new Map<string, { node: Node; extent: Extent } | "unfinished">();
  const total: Extent = { values: 0, characters: 0, depth: 0 };

  function convert(source: Yaml.ParsedNode | null, depth: number, fallbackOffset: number): Node {
    if (!source) return scalarNode(null, "", fallbackOffset);
    if (yaml.isAlias(source)) return expandAlias(source, depth);
    if (!source.anchor) return convertContent(source, depth, fallbackOffset);
    anchors.set(source.anchor, "unfinished");
    const before = { ...total };
    total.depth = depth;
    const node = convertContent(source, depth, fallbackOffset);
    const extent = {
      values: total.values - before.values,
      characters: total.characters - before.characters,
      depth: total.depth - depth,
    };
    total.depth = Math.max(total.depth, before.depth);
    if (anchors.get(source.anchor) === "unfinished") anchors.set(source.anchor, { node, extent });
    return node;
  }

  function expandAlias({ source: name, range: [offset] }: Yaml.Alias.Parsed, depth: number): Node {
    const anchor = anchors.get(name);
    if (!anchor) throw new SyntaxProblem("an alias names no earlier anchor; quote a value that starts with *", offset);
    if (anchor === "unfinished") throw new SyntaxProblem("an alias is inside the value that it names", offset);
    for (const count of [total, aliased]) {
      count.values += anchor.extent.values;
      count.characters += anchor.extent.characters;
    }
    if (aliased.values > MAX_ALIASED_VALUES || aliased.characters > MAX_ALIASED_CHARACTERS) {
      const limit = `${MAX_ALIASED_VALUES} values or ${MAX_ALIASED_CHARACTERS} characters`;
      throw new SyntaxProblem(`aliases expand past the limit of ${limit}`, offset, "limit");
    }
    reach(depth + anchor.extent.depth, offset);
    return { ...anchor.node, offset };
  }

  function reach(depth: number, offset: number): void {
    checkNesting(depth, offset);
    total.depth = Math.max(total.depth, depth);
  }

  function convertContent(source: Exclude<Yaml.ParsedNode, Yaml.Alias>, depth: number, fallbackOffset: number): Node {
    const [offset, end] = source.range;
    total.values++;
    if (yaml.isScalar(source)) {
      const content = contentOf(source, text);
      total.characters += content.length;
      return scalarNode(resolveScalar(source, content), content, offset === end ? fallbackOffset : offset);
    }
    reach(depth + 1, offset);
    if (yaml.isMap(source)) {
      const entries = source.items.flatMap((pair) => convertPair(pair, depth + 1, offset));
      return mappingNode(entries, offset);
    }
    const items = source.items.map((item) => convert(item, depth + 1, item.range[0]));
    return listNode(items, offset);
  }

  function convertPair(
    { key, value }: Yaml.Pair<Yaml.ParsedNode | null, Yaml.ParsedNode | null>,
    depth: number,
    mappingOffset: number,
  ): Entry[] {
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

/** go-yaml v2 merges where `<<` stands, so it overrides the keys above it. In a list, the first mapping wins. */
function mergedEntries(source: Node): Entry[] {
  return (source.items?.toReversed() ?? [source]).flatMap(({ entries, offset }) => {
    if (!entries) throw new SyntaxProblem("the value of << must be a mapping or a list of mappings", offset);
    return entries.map((entry) => ({ ...entry, merged: true }));
  });
}

/** The package ends a block with a line break even where the file has none; go-yaml does not. */
function contentOf({ source, type, range }: Yaml.Scalar.Parsed, text: string): string {
  if (!type?.startsWith("BLOCK") || range[1] < text.length || text.endsWith("\n")) return source;
  const lastLine = text.slice(text.lastIndexOf("\n") + 1);
  const lastLineIsContent = lastLine.trim() !== "" || source.endsWith(" \n");
  return lastLineIsContent && source.endsWith("\n") ? source.slice(0, -1) : source;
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
