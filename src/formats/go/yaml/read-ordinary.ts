// A quick reader for the YAML that nearly all files are: without tags, directives or `?` keys.
// A package in its place makes a usual render more than a fifth slower: docs/performance.md has the figures. The packages
// also refuse what go-yaml takes, such as lines inside quotes or brackets that are not indented.
import { checkNesting, type Entry, listNode, mappingNode, type Node, type ReadOptions, Tally } from "../document";
import { Anchors, keyText, mergedEntries, resolvePlain, scalarNode } from "./resolve";
import { NotOrdinary, Scanner } from "./scanner";
import { MAX_KEY_LENGTH } from "./syntax-problems";

interface Key {
  readonly key: string;
  readonly offset: number;
  readonly merges: boolean;
}

/** Where a value belongs. */
interface Slot {
  /** The column of the key or dash before it. */
  readonly indent: number;
  readonly depth: number;
  readonly afterKey: boolean;
  /** The place to give the value if it was left out. */
  readonly offset: number;
}

/** The documents or, if the text needs the general reader, which explains most syntax errors, the offset that does. */
export function readOrdinaryYaml(text: string, options?: ReadOptions): Node[] | number {
  const scanner = new Scanner(text);
  try {
    return new Reader(scanner, new Tally(options)).documents();
  } catch (problem) {
    if (problem instanceof NotOrdinary) return scanner.at;
    throw problem;
  }
}

function giveUp(): never {
  throw new NotOrdinary();
}

class Reader {
  private readonly anchors = new Anchors();

  constructor(
    private readonly scanner: Scanner,
    private readonly tally: Tally,
  ) {}

  documents(): Node[] {
    const { scanner } = this;
    const documents: Node[] = [];
    scanner.skipSpace();
    while (scanner.next !== undefined) {
      const offset = scanner.at;
      if (scanner.endsDocument() ? !this.takeMarker("---") : documents.length > 0) giveUp();
      this.tally.addDocument(offset);
      this.anchors.startDocument();
      documents.push(this.blockValue({ indent: -1, depth: 0, afterKey: false, offset }));
      if (!scanner.endsDocument()) giveUp();
      this.takeMarker("...");
    }
    return documents;
  }

  /** Takes a document marker that has its line to itself. */
  private takeMarker(marker: string): boolean {
    if (!this.scanner.sees(marker)) return false;
    this.scanner.at += marker.length;
    this.finishLine();
    return true;
  }

  private finishLine(): void {
    const { scanner } = this;
    if (!scanner.startsLine) scanner.skipBlanks();
    scanner.skipSpace();
    if (!scanner.startsLine && scanner.next !== undefined) giveUp();
  }

  /** Reads what follows a colon, a dash or a marker, and stops at the first token of a later line. */
  private blockValue(slot: Slot, anchored = false): Node {
    const { scanner } = this;
    const { indent, depth, afterKey } = slot;
    scanner.skipSpace();
    const { column, startsLine, next, at: offset } = scanner;
    const isList = scanner.sees("-");
    const isBlockText = next === "|" || next === ">";
    // A key's list may stand at the key's own indentation, and go-yaml lets a | do so too.
    const minimum = isBlockText || (afterKey && isList) ? indent : indent + 1;
    if ((startsLine && column < minimum) || scanner.endsDocument()) return scalarNode(null, "", slot.offset);
    if (anchored && (next === "&" || next === "*")) giveUp();
    if (next === "&") {
      const name = scanner.name();
      return this.anchors.define(name, () => this.blockValue(afterKey ? slot : { ...slot, offset: scanner.at }, true));
    }
    if (startsLine || !(afterKey || anchored)) {
      if (isList) return this.blockList(depth + 1);
      const key = this.key(false);
      if (key) return this.blockMapping(key, column, depth + 1);
    }
    const text = isBlockText ? scanner.block(indent) : undefined;
    const node = text === undefined ? this.inline(indent, depth, false) : scalarNode(text, text, offset);
    this.finishLine();
    return node;
  }

  private blockList(depth: number): Node {
    const { scanner } = this;
    const { column, at: offset } = scanner;
    checkNesting(depth, offset);
    const items: Node[] = [];
    while (scanner.column === column && scanner.sees("-")) {
      do scanner.at++;
      while (scanner.next === " ");
      this.tally.addValue(scanner.at);
      items.push(this.blockValue({ indent: column, depth, afterKey: false, offset: scanner.at }));
    }
    return listNode(items, offset);
  }

  private blockMapping(first: Key, column: number, depth: number): Node {
    const { scanner } = this;
    checkNesting(depth, first.offset);
    const entries: Entry[] = [];
    for (let name = first; ; name = this.key(false) ?? giveUp()) {
      const { key, offset, merges } = name;
      this.tally.addValue(offset);
      scanner.skipBlanks();
      const node = this.blockValue({ indent: column, depth, afterKey: true, offset });
      if (merges) mergedEntries(node).forEach((entry) => entries.push(entry));
      else entries.push({ key, offset, node });
      if (scanner.column < column || scanner.endsDocument()) return mappingNode(entries, first.offset);
      if (scanner.column > column) giveUp();
    }
  }

  /** Takes a key and its colon, or nothing. */
  private key(inFlow: boolean): Key | undefined {
    const { scanner } = this;
    const offset = scanner.at;
    const word = scanner.wordKey();
    if (word !== undefined) return { key: word, offset, merges: false };
    const isQuoted = scanner.next === '"' || scanner.next === "'";
    const text = isQuoted ? scanner.quoted() : scanner.plainLine(inFlow);
    scanner.skipBlanks();
    if (text === undefined || !(inFlow ? scanner.next === ":" : scanner.sees(":"))) {
      scanner.at = offset;
      return undefined;
    }
    const spansLines = isQuoted && scanner.text.slice(offset, scanner.at).includes("\n");
    if (spansLines || scanner.at - offset > MAX_KEY_LENGTH) giveUp();
    scanner.at++;
    const key = isQuoted ? text : keyText(resolvePlain(text), text, offset);
    return { key, offset, merges: !isQuoted && text === "<<" };
  }

  /** A value that may stand inside brackets: anything but an indented block. */
  private inline(indent: number, depth: number, inFlow: boolean): Node {
    const { scanner } = this;
    const { next, at: offset } = scanner;
    if (next === "[" || next === "{") return this.flow(indent, depth + 1);
    if (next === "*") return this.anchors.expand(scanner.name(), depth, offset);
    const isQuoted = next === '"' || next === "'";
    const text = isQuoted ? scanner.quoted() : scanner.plain(indent, inFlow);
    return scalarNode(isQuoted ? text : resolvePlain(text), text, offset);
  }

  /** As in go-yaml, lines inside brackets need not be indented. */
  private flow(indent: number, depth: number): Node {
    const offset = this.scanner.at;
    checkNesting(depth, offset);
    const item = (): Node => this.inline(indent, depth, true);
    const entries = (): Entry[] => {
      const { merges, ...key } = this.key(true) ?? giveUp();
      this.skipFlowSpace();
      return merges ? mergedEntries(item()) : [{ ...key, node: item() }];
    };
    if (this.scanner.next === "[") return listNode(this.flowMembers("]", item), offset);
    return mappingNode(this.flowMembers("}", entries).flat(), offset);
  }

  private flowMembers<T>(close: string, readMember: () => T): T[] {
    const { scanner } = this;
    const members: T[] = [];
    do {
      scanner.at++;
      this.skipFlowSpace();
      if (scanner.next === close) break;
      this.tally.addValue(scanner.at);
      members.push(readMember());
      this.skipFlowSpace();
    } while (scanner.next === ",");
    if (scanner.next !== close) giveUp();
    scanner.at++;
    return members;
  }

  private skipFlowSpace(): void {
    this.scanner.skipSpace(true);
    if (this.scanner.endsDocument()) giveUp();
  }
}
