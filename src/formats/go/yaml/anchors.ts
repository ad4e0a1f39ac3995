// Anchors, aliases and merge keys. An alias shares its anchor's value, but is charged as if it were written out.
import { checkNesting, SyntaxProblem } from "../document";
import type { Entry, Node } from "../tree";

/** How much the aliases of one file may add to it. */
const MAX_ALIASED_VALUES = 500_000;
const MAX_ALIASED_CHARACTERS = 32_000_000;

/** What a value amounts to with its aliases expanded. */
interface Extent {
  values: number;
  characters: number;
  depth: number;
}

export class Anchors {
  private readonly named = new Map<string, { node?: Node }>();
  private readonly extents = new Map<unknown, Extent>();
  private values = 0;
  private characters = 0;

  /** Names do not reach from one document into the next; the limits do. */
  startDocument(): void {
    this.named.clear();
  }

  define(name: string, read: () => Node): Node {
    const anchor: { node?: Node } = {};
    this.named.set(name, anchor);
    return (anchor.node = read());
  }

  expand(name: string, depth: number, offset: number): Node {
    const anchor = this.named.get(name);
    if (!anchor) throw new SyntaxProblem("an alias names no earlier anchor; quote a value that starts with *", offset);
    if (!anchor.node) throw new SyntaxProblem("an alias is inside the value that it names", offset);
    const extent = this.extentOf(anchor.node);
    checkNesting(depth + extent.depth, offset);
    this.values += extent.values;
    this.characters += extent.characters;
    if (this.values > MAX_ALIASED_VALUES || this.characters > MAX_ALIASED_CHARACTERS) {
      const limit = `${MAX_ALIASED_VALUES} values or ${MAX_ALIASED_CHARACTERS} characters`;
      throw new SyntaxProblem(`aliases expand past the limit of ${limit}`, offset, "limit");
    }
    return { ...anchor.node, offset };
  }

  private extentOf({ value, text, items = [], entries = [] }: Node): Extent {
    if (text !== undefined) return { values: 1, characters: text.length, depth: 0 };
    const known = this.extents.get(value);
    if (known) return known;
    const extent = { values: 1, characters: entries.reduce((sum, { key }) => sum + key.length, 0), depth: 1 };
    for (const child of [...items, ...entries.map(({ node }) => node)]) {
      const { values, characters, depth } = this.extentOf(child);
      extent.values += values;
      extent.characters += characters;
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    this.extents.set(value, extent);
    return extent;
  }
}

/** go-yaml v2 merges where `<<` stands, so it overrides the keys above it. In a list, the first mapping wins. */
export function mergedEntries(source: Node): Entry[] {
  return (source.items?.toReversed() ?? [source]).flatMap(({ entries, offset }) => {
    if (!entries) throw new SyntaxProblem("the value of << must be a mapping or a list of mappings", offset);
    return entries.map((entry) => ({ ...entry, merged: true }));
  });
}
