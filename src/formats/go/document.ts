import { type Path, setMember, type Value } from "./value";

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

export interface ReadOptions {
  /** Lifts the limits on documents and values, for a file that we wrote ourselves. */
  readonly unlimited?: boolean;
}

/** Counts what a file's reader has made. */
export class Tally {
  #documents = 0;
  #values = 0;

  constructor(readonly options: ReadOptions = {}) {}

  addDocument(offset: number): void {
    if (++this.#documents <= MAX_DOCUMENTS || this.options.unlimited) return;
    throw new SyntaxProblem(`the file is past the limit of ${MAX_DOCUMENTS} documents`, offset, "limit");
  }

  addValue(offset: number): void {
    if (++this.#values <= MAX_VALUES || this.options.unlimited) return;
    throw new SyntaxProblem(`the file is past the limit of ${MAX_VALUES} values`, offset, "limit");
  }
}

export function checkNesting(depth: number, offset: number): void {
  if (depth > MAX_NESTING) {
    throw new SyntaxProblem(`lists and mappings nest deeper than the limit of ${MAX_NESTING} levels`, offset, "limit");
  }
}

// What the JSON and YAML readers build: values that remember where they were written.

export interface Node {
  readonly value: Value;
  readonly offset: number;
  /** A scalar's text. */
  readonly text?: string;
  readonly items?: readonly Node[];
  readonly entries?: readonly Entry[];
  /** The entries whose key was already written in this mapping. */
  readonly repeats?: readonly Entry[];
}

export interface Entry {
  readonly key: string;
  readonly offset: number;
  readonly node: Node;
  /** Brought in by YAML's `<<`, so overriding it is no mistake. */
  readonly merged?: boolean;
}

export function listNode(items: readonly Node[], offset: number): Node {
  return { value: items.map((item) => item.value), offset, items };
}

export function mappingNode(entries: readonly Entry[], offset: number): Node {
  const value: Record<string, Value> = {};
  entries.forEach(({ key, node }) => setMember(value, key, node.value));
  const overlaps = Object.keys(value).length < entries.length;
  return { value, offset, entries, repeats: overlaps ? repeatedEntries(entries) : undefined };
}

function repeatedEntries(entries: readonly Entry[]): Entry[] {
  const seen = new Set<string>();
  return entries.filter(({ key, merged }) => !merged && seen.size === seen.add(key).size);
}

/** `originalOffset` undoes any change that was made to the text before it was read. */
export function documentOf(root: Node, originalOffset = (offset: number): number => offset): Document {
  const follow = pathFollower(root);
  return {
    value: root.value,
    offsetOf(path, part = "value") {
      const { node, keyOffset } = follow(path);
      return originalOffset(part === "key" ? keyOffset : node.offset);
    },
    scalarText(path) {
      const { node, exists } = follow(path);
      return exists ? node.text : undefined;
    },
    duplicates: findDuplicates(root).map(({ path, offset }) => ({ path, offset: originalOffset(offset) })),
  };
}

function pathFollower(root: Node): (path: Path) => { node: Node; keyOffset: number; exists: boolean } {
  const indexes = new Map<Node, Map<string, Entry>>();
  const entryOf = (node: Node, key: string): Entry | undefined => {
    const index = indexes.get(node) ?? new Map(node.entries?.map((entry) => [entry.key, entry]));
    indexes.set(node, index);
    return index.get(key);
  };
  return (path) => {
    let node = root;
    let keyOffset = root.offset;
    for (const step of path) {
      const entry = node.entries && entryOf(node, String(step));
      const child = entry?.node ?? node.items?.[Number(step)];
      if (!child) return { node, keyOffset, exists: false };
      node = child;
      keyOffset = (entry ?? child).offset;
    }
    return { node, keyOffset, exists: true };
  };
}

function findDuplicates(root: Node): Duplicate[] {
  // Keyed by offset, since aliases lead to one mapping by several paths.
  const found = new Map<number, Duplicate>();
  const path: (string | number)[] = [];
  const descend = (node: Node, step: string | number): void => {
    if (node.text !== undefined) return;
    path.push(step);
    visit(node);
    path.pop();
  };
  const visit = (node: Node): void => {
    node.repeats?.forEach(
      ({ key, offset }) => found.has(offset) || found.set(offset, { path: [...path, key], offset }),
    );
    node.items?.forEach(descend);
    node.entries?.forEach((entry) => descend(entry.node, entry.key));
  };
  visit(root);
  return [...found.values()].sort((a, b) => a.offset - b.offset);
}
