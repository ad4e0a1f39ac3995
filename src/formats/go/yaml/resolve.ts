// The type that go-yaml v2 gives to unquoted text. It is neither YAML 1.1's nor 1.2's.
import { checkNesting, type Entry, type Node, SyntaxProblem } from "../document";
import { fitsIn64Bits, formatFloat, shortestFloat32 } from "../numbers";
import { narrowInteger } from "../value";

export type Scalar = null | boolean | number | bigint | string;

const MAY_NOT_BE_TEXT = /^(?:[-+.\d~]|[yYnNtTfFoO][a-zA-Z]{0,4}$|$)/;
const TRUE = /^(?:[yY]|[yY]es|YES|[tT]rue|TRUE|[oO]n|ON)$/;
const FALSE = /^(?:[nN]|[nN]o|NO|[fF]alse|FALSE|[oO]ff|OFF)$/;
const NULL = /^(?:|~|[nN]ull|NULL)$/;
const INTEGER = /^([-+]?)(0x[\da-f]+|0o?[0-7]+|0b[01]+|[1-9]\d*|0)$/i;
const FLOAT = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?$/i;

/** Timestamps stay text, as they do on the way to JSON. */
export function resolvePlain(text: string): Scalar {
  if (!MAY_NOT_BE_TEXT.test(text)) return text;
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  if (/^0[0-7]{1,15}$/.test(text)) return parseInt(text, 8);
  if (TRUE.test(text)) return true;
  if (FALSE.test(text)) return false;
  if (NULL.test(text)) return null;
  if (!/^[-+.\d]/.test(text)) return text;
  if (/^[-+]?\.(?:inf|Inf|INF)$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) return NaN;
  // After a leading point Go's own rule holds: underscores only between digits.
  const digits = text.replace(text.startsWith(".") ? /(?<=\d)_(?=\d)/g : /_/g, "");
  return parseInteger(digits) ?? parseDecimal(digits) ?? text;
}

export function parseInteger(digits: string): number | bigint | undefined {
  const [, sign, body] = INTEGER.exec(digits.replace(/^0b([-+])(?=[01]+$)/, "$10b")) ?? [];
  if (body === undefined || body.replace(/^0[xob]?0*/i, "").length > 64) return undefined;
  const magnitude = BigInt(body.replace(/^0(?=\d)/, "0o"));
  const integer = sign === "-" ? -magnitude : magnitude;
  return fitsIn64Bits(integer) && !(sign === "+" && integer >= 2n ** 63n) ? narrowInteger(integer) : undefined;
}

function parseDecimal(digits: string): number | undefined {
  return FLOAT.test(digits) && Number.isFinite(Number(digits)) ? Number(digits) : undefined;
}

export function scalarNode(value: Scalar, text: string, offset: number): Node {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new SyntaxProblem("infinity and not-a-number have no JSON form; quote the value if it is text", offset);
  }
  return { value, offset, text };
}

/** JSON has only text keys, so `on: 1` becomes `"true": 1` (sigs.k8s.io/yaml's convertToJSONableObject). */
export function keyText(key: Scalar, text: string, offset: number): string {
  if (key === null) throw new SyntaxProblem("a key is empty or null; quote it if it is text", offset);
  if (typeof key === "bigint" && key >= 2n ** 63n)
    throw new SyntaxProblem("a key is too large a number; quote it", offset);
  if (typeof key !== "number" || parseInteger(text.replaceAll("_", "")) !== undefined) return String(key);
  const single = shortestFloat32(key);
  if (Number.isFinite(single)) return formatFloat(Object.is(key, -0) ? key : single);
  return Number.isNaN(single) ? ".nan" : single < 0 ? "-.inf" : ".inf";
}

const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[-+](\d\d):(\d\d))?)?$/;

export function isTimestamp(text: string): boolean {
  const match = TIMESTAMP.exec(text);
  if (!match) return false;
  const within = (group: number, min: number, max: number): boolean =>
    match[group] === undefined || (Number(match[group]) >= min && Number(match[group]) <= max);
  // The calendar repeats every 400 years, and Date.UTC misreads years below 100.
  const daysInMonth = new Date(Date.UTC(Number(match[1]) + 400, Number(match[2]), 0)).getUTCDate();
  const needsZone = match[4]?.toUpperCase() === "T";
  const validDate = within(2, 1, 12) && within(3, 1, daysInMonth);
  const validTime = within(5, 0, 23) && within(6, 0, 59) && within(7, 0, 59);
  return validDate && validTime && needsZone === (match[8] !== undefined) && within(9, 0, 24) && within(10, 0, 60);
}

// Anchors, aliases and merge keys. An alias shares its anchor's value, but is charged as if it were written out.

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
