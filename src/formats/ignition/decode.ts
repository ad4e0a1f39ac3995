// Reads a value as Go's encoding/json reads it into Ignition's types.
import { compareStrings } from "../go/strings";
import { formatPath, isList, isMapping, type Mapping, type Path } from "../go/value";
import { fatal, type IgnitionProblem, inexact } from "./types";
import { existsAt, type Field, type Level, type Members, type Shape, type Struct, versionOf } from "./table";

/** Whether the JSON text has a point or an exponent in the number at a path. */
export type FloatTest = (path: Path) => boolean;

interface Decoder {
  readonly isFloat?: FloatTest;
  readonly level: Level;
  readonly path: (string | number)[];
  readonly problems: IgnitionProblem[];
}

const INT64_LIMIT = 2n ** 63n;
const EXPECTED = { string: "a string", int: "a whole number", bool: "true or false", list: "a list", struct: "a map" };

/** The result holds only known fields of the right type, and nothing that Go could not tell from an absent field. */
export function decode(
  table: Struct,
  value: Mapping,
  level: Level,
  isFloat?: FloatTest,
): { value: Members; problems: IgnitionProblem[] } {
  const decoder: Decoder = { level, isFloat, path: [], problems: [] };
  return { value: decodeStruct(table, value, decoder, {}), problems: decoder.problems };
}

/** Go matches keys in any letter case, by Unicode's rules. */
export function foldCase(key: string): string {
  return key.toLowerCase().replaceAll("\u017f", "s");
}

function decodeStruct(table: Struct, given: Mapping, decoder: Decoder, earlier: Members): Members {
  const result: Record<string, unknown> = { ...earlier };
  const keys = Object.keys(given);
  // Of two spellings of one key the later wins, and YAML reaches Go as JSON with its keys sorted.
  const seen = keys.every((key) => table.fields.has(key)) ? undefined : new Set<string>();
  if (seen) keys.sort(compareStrings);
  for (const givenKey of keys) {
    const key = table.fields.has(givenKey) ? givenKey : findKey(table, givenKey);
    const field = table.fields.get(key);
    decoder.path.push(givenKey);
    if (field && existsAt(field, decoder.level)) {
      if (seen && seen.size === seen.add(key).size) decoder.problems.push(spelledTwice(decoder));
      const value = decodeField(field, given[givenKey], decoder, result[key]);
      if (value === undefined) delete result[key];
      else result[key] = value;
    } else if (given[givenKey] !== undefined) {
      decoder.problems.push(unknownKey(table, field, decoder));
    }
    decoder.path.pop();
  }
  for (const [key, { zero }] of table.fields) if (zero === "written") result[key] ??= "";
  return result;
}

function findKey({ fields }: Struct, given: string): string {
  const folded = foldCase(given);
  return [...fields.keys()].find((key) => key.toLowerCase() === folded) ?? "";
}

function decodeField(field: Field, given: unknown, decoder: Decoder, earlier: unknown): unknown {
  const { shape, zero, pointerUntil = 0 } = field;
  const isPlainStruct = typeof shape === "object" && shape.kind === "struct" && decoder.level > pointerUntil;
  if (given === null || given === undefined) return zero || isPlainStruct ? earlier : undefined;
  const value = decodeValue(shape, given, decoder, earlier);
  if (isList(value)) return value.length > 0 ? value : undefined;
  if (isPlainStruct) return Object.keys(value ?? {}).length > 0 ? value : undefined;
  return zero && !value ? undefined : value;
}

function decodeValue(shape: Shape, given: unknown, decoder: Decoder, earlier?: unknown): unknown {
  if (typeof shape === "string") {
    const value = decodeScalar(shape, given);
    if (value !== undefined && shape === "int" && decoder.isFloat?.(decoder.path))
      decoder.problems.push(float(decoder));
    if (value !== undefined) return value;
  } else if (shape.kind === "struct") {
    if (isMapping(given)) return decodeStruct(shape, given, decoder, (earlier ?? {}) as Members);
  } else if (isList(given)) {
    return given.map((entry, index) => {
      decoder.path.push(index);
      const value = decodeValue(shape.of, entry ?? (shape.of === "string" ? "" : {}), decoder);
      decoder.path.pop();
      return value;
    });
  }
  decoder.problems.push(wrongType(shape, decoder));
  return undefined;
}

function decodeScalar(shape: Shape, given: unknown): unknown {
  if (shape === "string") return typeof given === "string" ? given : undefined;
  if (shape === "bool") return typeof given === "boolean" ? given : undefined;
  if (Number.isSafeInteger(given)) return given;
  // Go writes a large float with its shortest digits, which are not the ones that BigInt(given) would give.
  const digits = typeof given === "number" || typeof given === "bigint" ? String(given) : "";
  if (!/^-?\d+$/.test(digits)) return undefined;
  const integer = BigInt(digits);
  return integer >= -INT64_LIMIT && integer < INT64_LIMIT ? integer : undefined;
}

function wrongType(shape: Shape, { path }: Decoder): IgnitionProblem {
  const expected = EXPECTED[typeof shape === "string" ? shape : shape.kind];
  const hint = shape === "string" ? ", in quotes" : typeof shape === "string" ? ", without quotes" : "";
  return fatal("type", [...path], `${formatPath(path)} must be ${expected}`, `Write ${expected} here${hint}.`);
}

function float({ path }: Decoder): IgnitionProblem {
  const message = `${formatPath(path)} must be a whole number, which in JSON has no point and no exponent`;
  return fatal("type", [...path], message, "Write it in digits alone.");
}

/** In a JSON file the order is the file's, and Go reads the second of two lists over the entries of the first. */
function spelledTwice({ path }: Decoder): IgnitionProblem {
  const message = `${formatPath(path)} is also given in another letter case, and Ignition reads both`;
  return inexact("duplicate", [...path], message, "Keep only one of the two keys.");
}

function unknownKey(table: Struct, newer: Field | undefined, { level, path }: Decoder): IgnitionProblem {
  const known = [...table.fields].filter(([, field]) => existsAt(field, level)).map(([key]) => key);
  return {
    severity: "warning",
    kind: "unknown-key",
    path: [...path],
    message: `Ignition ${versionOf(level)} has no ${formatPath(path)}, so it is ignored`,
    fix: newer?.since
      ? `Set ignition.version to ${versionOf(newer.since)} or later, or remove the key.`
      : `Remove the key, or use one of: ${known.join(", ")}.`,
  };
}
