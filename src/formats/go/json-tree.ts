// The careful JSON reader, for what JSON.parse cannot tell: positions, repeated keys, big integers and plain errors.
import { checkNesting, SyntaxProblem, Tally } from "./document";
import { fitsIn64Bits } from "./numbers";
import { closingQuote, replaceLoneSurrogates } from "./strings";
import { listNode, mappingNode, type Entry, type Node } from "./tree";
import { narrowInteger } from "./value";

const SPACE = /[ \t\r\n]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/** The values of a text: one, or with `asStream` any number in a row, as `jq` prints them. */
export function readJsonTrees(text: string, asStream = false): [Node, ...Node[]] {
  const tally = new Tally();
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
