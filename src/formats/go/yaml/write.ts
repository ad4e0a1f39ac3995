// YAML as sigs.k8s.io/yaml and ghodss/yaml write it: they write JSON, read that as YAML, and give it to go-yaml v2.
import { toJson } from "../json";
import { fitsIn64Bits, formatFloat } from "../numbers";
import { replaceLoneSurrogates } from "../strings";
import { isList, isMapping, type Mapping, type Path, type Value } from "../value";
import { isLongWord, isSimpleKey, writeKey, writeString } from "./write-string";

/** A value that Go cannot write (see `findUnwritable`) is written all the same, with escapes. */
export function toYaml(root: Value): string {
  let yaml = "";

  /** Writes a value whose first line has been begun, up to `margin`. */
  function writeNode(value: Value, margin: string): void {
    if (isList(value) && value.length > 0) return writeList(value, margin);
    if (hasMembers(value)) return writeMapping(value, margin);
    yaml += writeLeaf(value, margin.length, margin || "  ");
  }

  function writeList(list: readonly Value[], margin: string): void {
    const inner = `${margin}  `;
    list.forEach((item, index) => {
      yaml += index ? `${margin}- ` : "- ";
      writeNode(item ?? null, inner);
    });
  }

  function writeMapping(mapping: Mapping, margin: string): void {
    const inner = `${margin}  `;
    let start = "";
    keysOf(mapping).forEach(({ key, written }) => {
      const member = mapping[key];
      if (member === undefined) return;
      yaml += start;
      start = margin;
      if (!written) {
        yaml += `? ${writeLeaf(key, inner.length, inner)}${margin}: `;
        writeNode(member, inner);
      } else if (isList(member) && member.length > 0) {
        yaml += `${written}:\n${margin}`;
        writeList(member, margin);
      } else if (hasMembers(member)) {
        yaml += `${written}:\n${inner}`;
        writeMapping(member, inner);
      } else {
        yaml += `${written}: ${writeLeaf(member, inner.length + written.length, inner)}`;
      }
    });
  }

  writeNode(root, "");
  return yaml;
}

interface Key {
  readonly key: string;
  /** Empty for a key that must follow a `?`. */
  readonly written: string;
}

/** Most mappings have the same keys as many others. Each key leads one step further into this tree. */
interface KnownKeys {
  readonly next: Map<string, KnownKeys>;
  keys?: readonly Key[];
}

const knownKeys: KnownKeys = { next: new Map() };
const MOST_STEPS = 20_000;
let steps = 0;

/** In the order in which they are written. */
function keysOf(mapping: Mapping): readonly Key[] {
  if (steps > MOST_STEPS) {
    knownKeys.next.clear();
    steps = 0;
  }
  let known = knownKeys;
  for (const key in mapping) {
    let next = known.next.get(key);
    if (!next) {
      known.next.set(key, (next = { next: new Map() }));
      steps++;
    }
    known = next;
  }
  return (known.keys ??= Object.keys(mapping)
    .sort(compareKeys)
    .map((key) => ({ key, written: writtenKey(key) })));
}

function writtenKey(key: string): string {
  return isSimpleKey(key) ? writeKey(replaceLoneSurrogates(key)) : "";
}

function hasMembers(value: Value): value is Mapping {
  if (isMapping(value)) for (const key in value) if (value[key] !== undefined) return true;
  return false;
}

function writeLeaf(value: Value, column: number, margin: string): string {
  if (typeof value === "string") return isLongWord(value) ? `${value}\n` : writeString(reread(value), column, margin);
  if (typeof value === "number" || typeof value === "bigint") return `${writeNumber(value)}\n`;
  if (isMapping(value)) return "{}\n";
  return isList(value) ? "[]\n" : `${value}\n`;
}

function writeNumber(value: number | bigint): string {
  const json = String(value);
  const isInteger = Number.isSafeInteger(value) || (/^-?\d+$/.test(json) && fitsIn64Bits(BigInt(json)));
  return isInteger ? json : formatFloat(Number(value));
}

/** JSON leaves U+0085 unescaped, and JSONToYAML then takes it for a line break inside quotes, and folds it. */
function reread(text: string): string {
  const whole = replaceLoneSurrogates(text);
  if (!whole.includes("\x85")) return whole;
  return whole.replace(/[ \x85]+/g, (run) => {
    const breaks = run.replaceAll(" ", "").length;
    return breaks === 0 ? run : "\n".repeat(breaks - 1) || " ";
  });
}

/** The first place at which JSONToYAML fails, because the JSON that Go writes there is not valid YAML. */
export function findUnwritable(value: Value | undefined): { path: Path; cause: string } | undefined {
  if (typeof value === "string") {
    const cause = unwritableCharacter(value);
    return cause ? { path: [], cause } : undefined;
  }
  if (typeof value !== "object" || value === null) return undefined;
  const hasKeys = !isList(value);
  for (const key in value) {
    const cause = hasKeys && unwritableKey(key);
    const found = cause ? { path: [], cause } : findUnwritable((value as Mapping)[key]);
    if (found) return { path: [hasKeys ? key : Number(key), ...found.path], cause: found.cause };
  }
  return undefined;
}

function unwritableCharacter(text: string): string | undefined {
  // One class of characters is much the quicker search.
  if (!/[\x7f-\x9f\ufffe\uffff]/.test(text)) return undefined;
  const code = /[\x7f-\x84\x86-\x9f\ufffe\uffff]|\x85(?:---|\.\.\.)[ \x85]/.exec(text)?.[0].charCodeAt(0);
  return code ? `the control character U+${code.toString(16).toUpperCase().padStart(4, "0")}` : undefined;
}

function unwritableKey(key: string): string | undefined {
  if (key.includes("\x85")) return "the control character U+0085";
  if (key.length > 128 && [...toJson(key)].length > 1024) return "a key longer than 1,022 characters";
  return unwritableCharacter(key);
}

const isLetter = (character: string): boolean => (character < "\x80" ? /[a-z]/i : /\p{L}/u).test(character);
const isDigit = (character = ""): boolean => (character < "\x80" ? /\d/ : /\p{Nd}/u).test(character);
const codeOf = (character = ""): number => character.codePointAt(0) ?? 0;

/** go-yaml's "natural" order (keyList.Less): runs of digits compare as numbers, and letters follow all else. */
export function compareKeys(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  let index = 0;
  while (index < shared && a.charCodeAt(index) === b.charCodeAt(index)) index++;
  if (index === shared) return a.length - b.length;
  const left = a.charCodeAt(index);
  const right = b.charCodeAt(index);
  return isAsciiLetter(left) && isAsciiLetter(right) ? left - right : compareCharacters([...a], [...b]);
}

function isAsciiLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

function compareCharacters(a: readonly string[], b: readonly string[]): number {
  const index = a.findIndex((character, at) => character !== b[at]);
  const [left = "", right = ""] = [a[index], b[index]];
  const byCode = codeOf(left) - codeOf(right);
  if (isLetter(left) || isLetter(right)) return Number(isLetter(left)) - Number(isLetter(right)) || byCode;

  // A zero counts when the digits before it have already begun a number.
  let before = index - 1;
  while (a[before] === "0") before--;
  const start = (left === "0" || right === "0") && isDigit(a[before]) ? 1n : 0n;
  const [first, second] = [digitRun(a, index, start), digitRun(b, index, start)];
  return Number(first.number - second.number) || first.end - second.end || byCode;
}

function digitRun(characters: readonly string[], from: number, start: bigint): { number: bigint; end: number } {
  let number = start;
  let end = from;
  while (isDigit(characters[end])) number = BigInt.asIntN(64, number * 10n + BigInt(codeOf(characters[end++]) - 0x30));
  return { number, end };
}
