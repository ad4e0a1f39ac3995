// What encoding/json does between JSON and a Go type: json.Unmarshal is `decode`, json.Marshal is `marshalJson`.
// Manifests, Ignition configs and the kubelet's settings are all decoded here.
import { perObject } from "../memo";
import { toJsonOrderedBy } from "./json";
import { formatFloat, shortestFloat32 } from "./numbers";
import { compareStrings, decodeBase64 } from "./strings";
import type { Field, GoType, IntType, StructType } from "./types";
import { isList, isMapping, narrowInteger, setMember, type Mapping, type Path, type Value } from "./value";

export interface DecodeOptions {
  /** encoding/json matches keys in any letter case; Kubernetes' decoder does not. */
  readonly ignoreCase?: boolean;
  /** Whether a number or a boolean at a path passes for text, as sigs.k8s.io/yaml lets it for a typed target. */
  readonly passesForText?: (path: Path) => boolean;
  /** Whether the number at a path reaches Go with a point or an exponent. See `isWrittenAsFloat`. */
  readonly isFloat?: (path: Path) => boolean;
  /** Leaves a refused value in its place, and no nil map, for a caller that goes on to check the result. */
  readonly keepRefused?: boolean;
}

export interface DecodeProblem {
  readonly path: Path;
  readonly type: GoType;
  /** What Go would have taken, in words. */
  readonly expected: string;
  /** The number is whole, but is not written so. */
  readonly isFloat?: boolean;
}

/** Paths have their keys as they were written. */
export interface Decoded {
  /** Holds only the fields that were given, known and valid. */
  readonly value: Value;
  readonly problems: DecodeProblem[];
  readonly unknown: Path[];
  /** Keys that name a field which another spelling has set. */
  readonly repeated: Path[];
}

/** YAML's 420.0 reaches Go as 420, but JSON's reaches it as typed, and Go takes no such number for an integer. */
export function isWrittenAsFloat(
  { isJson, scalarText }: { readonly isJson?: boolean; readonly scalarText?: (path: Path) => string | undefined },
  path: Path,
): boolean {
  return isJson === true && /[.eE]/.test(scalarText?.(path) ?? "");
}

/** Go folds keys by Unicode's rules, in which the long s is an s. */
function foldCase(key: string): string {
  return key.toLowerCase().replaceAll("\u017f", "s");
}

/** The key of a mapping that encoding/json reads last for a field, and so the one that counts. */
export function spellingOf(value: unknown, key: string): string | undefined {
  if (!isMapping(value)) return undefined;
  const folded = foldCase(key);
  const spellings = Object.keys(value).filter((given) => foldCase(given) === folded && value[given] !== null);
  return spellings.sort(compareStrings).at(-1);
}

const fieldsByKey = perObject(
  (type: StructType): ReadonlyMap<string, Field> => new Map(type.fields.map((field) => [field.key, field])),
);

/** The field that a key names, in any letter case. */
export function fieldOf(type: StructType, key: string): Field | undefined {
  const folded = foldCase(key);
  return fieldsByKey(type).get(key) ?? type.fields.find((field) => field.key.toLowerCase() === folded);
}

/** The type of what stands at `path`, past any pointer. Keys may be in any letter case. */
export function typeAt(type: GoType | undefined, path: Path): GoType | undefined {
  if (type?.kind === "pointer") return typeAt(type.to, path);
  const [step, ...rest] = path;
  if (step === undefined) return type;
  if (type?.kind === "map" || type?.kind === "slice") return typeAt(type.of, rest);
  return type?.kind === "struct" ? typeAt(fieldOf(type, String(step))?.type, rest) : undefined;
}

/** Null sets these to nil, and leaves any other as it was. */
const NILLABLE: readonly GoType["kind"][] = ["pointer", "slice", "map", "bytes", "any"];

export function decode(rootType: GoType, root: Value, options: DecodeOptions = {}): Decoded {
  const { ignoreCase, passesForText, isFloat, keepRefused } = options;
  const problems: DecodeProblem[] = [];
  const unknown: Path[] = [];
  const repeated: Path[] = [];
  const path: (string | number)[] = [];

  /** Undefined leaves Go's zero value in place. `earlier` is what another spelling of the key has set. */
  function convert(type: GoType, value: Value | undefined, earlier?: Value): Value | undefined {
    if (value === undefined) return earlier;
    if (value === null && !(type.kind === "custom" && type.refusesNull)) {
      return NILLABLE.includes(type.kind) ? undefined : earlier;
    }
    if (type.kind === "pointer") return convert(type.to, value, earlier);
    if (type.kind === "struct" && isMapping(value)) return convertStruct(type, value, earlier);
    if (type.kind === "slice" && isList(value)) return value.map((item, index) => convertMember(type.of, item, index));
    if (type.kind === "map" && isMapping(value)) {
      const members = mapMembers(value, (member, key) => convertMember(type.of, member, key));
      return isMapping(earlier) ? { ...earlier, ...members } : members;
    }
    const mayBeText = type.kind === "string" && typeof value !== "string" && typeof value !== "object";
    const scalar = mayBeText && passesForText?.(path) ? asText(value) : convertScalar(type, value);
    if (scalar === undefined) problems.push({ path: [...path], type, expected: describe(type) });
    else if (type.kind === "int" && isFloat?.(path)) {
      problems.push({ path: [...path], type, expected: describe(type), isFloat: true });
    }
    return scalar === undefined && keepRefused ? value : scalar;
  }

  function convertMember(type: GoType, value: Value, step: string | number): Value {
    path.push(step);
    const converted = convert(type, value);
    path.pop();
    return converted ?? (type.kind === "struct" || (keepRefused && type.kind === "map") ? {} : zeroOf(type));
  }

  function convertStruct(type: StructType, mapping: Mapping, earlier: Value | undefined): Mapping {
    const result: Record<string, Value | undefined> = isMapping(earlier) ? { ...earlier } : {};
    const fields = fieldsByKey(type);
    const keys = Object.keys(mapping);
    const seen = ignoreCase && keys.some((key) => !fields.has(key)) ? new Set<Field>() : undefined;
    // Of two spellings the later wins, and YAML reaches the decoder as JSON with sorted keys.
    for (const key of seen ? keys.sort(compareStrings) : keys) {
      const field = seen ? fieldOf(type, key) : fields.get(key);
      const given = mapping[key];
      path.push(key);
      if (field) {
        if (seen && seen.size === seen.add(field).size) repeated.push([...path]);
        const member = convert(field.type, given, result[field.key]);
        if (member !== undefined) result[field.key] = member;
        else if (field.key in result) delete result[field.key];
      } else if (given !== undefined) {
        if (type.open) setMember(result, key, given);
        else unknown.push([...path]);
      }
      path.pop();
    }
    return result;
  }

  return { value: convert(rootType, root) ?? zeroOf(rootType), problems, unknown, repeated };
}

/** How sigs.k8s.io/yaml spells a number or a boolean that stands where text belongs. */
function asText(value: boolean | number | bigint): string {
  if (typeof value !== "number" || Number.isSafeInteger(value)) return String(value);
  const single = shortestFloat32(value);
  return Number.isFinite(single) ? formatFloat(single) : single < 0 ? "-Inf" : "+Inf";
}

function convertScalar(type: GoType, value: Value): Value | undefined {
  const isNumber = typeof value === "number" || typeof value === "bigint";
  switch (type.kind) {
    case "any":
      return value;
    case "custom":
      return type.normalize(value);
    case "string":
      return typeof value === "string" ? value : undefined;
    case "bool":
      return typeof value === "boolean" ? value : undefined;
    case "bytes":
      return convertBytes(value);
    case "int":
      return isNumber ? convertInteger(type, value) : undefined;
    case "float":
      return isNumber && Number.isFinite(Number(value)) ? Number(value) : undefined;
    default:
      return undefined;
  }
}

function convertInteger(type: IntType, value: number | bigint): Value | undefined {
  if (typeof value === "number" && value > 0 && value === (value & 0x7fffffff)) return value;
  // A large float reaches Go in its shortest digits, which are not the ones that BigInt(value) would give.
  const digits = String(value);
  if (!/^-?\d+$/.test(digits)) return undefined;
  const [integer, [min, max]] = [BigInt(digits), integerRange(type)];
  return integer >= min && integer <= max ? narrowInteger(integer) : undefined;
}

/** Go takes base64 or a list of byte values. */
function convertBytes(value: Value): string | undefined {
  if (isList(value)) {
    const isByte = (item: Value): item is number => typeof item === "number" && item === (item & 0xff);
    return value.every(isByte) ? Buffer.from(value).toString("base64") : undefined;
  }
  return typeof value === "string" ? decodeBase64(value)?.toString("base64") : undefined;
}

function integerRange({ bits, unsigned }: IntType): [bigint, bigint] {
  const limit = 1n << BigInt(unsigned ? bits : bits - 1);
  return [unsigned ? 0n : -limit, limit - 1n];
}

function describe(type: GoType): string {
  switch (type.kind) {
    case "custom":
      return type.expected;
    case "string":
      return "a string";
    case "bool":
      return "true or false";
    case "bytes":
      return "base64 text";
    case "int":
      return type.bits === 64 && !type.unsigned ? "an integer" : `an integer from ${integerRange(type).join(" to ")}`;
    case "float":
      return "a number";
    case "slice":
      return "a list";
    default:
      return "a mapping";
  }
}

/** Go's zero value; nil is null, and a struct has all its fields. */
function zeroOf(type: GoType): Value {
  switch (type.kind) {
    case "string":
      return "";
    case "bool":
      return false;
    case "int":
    case "float":
      return 0;
    case "custom":
      return type.zero;
    case "struct":
      return Object.fromEntries(type.fields.map((field) => [field.key, zeroOf(field.type)]));
    default:
      return null;
  }
}

/** The JSON that Go would write for a value: fields in the struct's order, zero values filled in or omitted. */
export function encode(type: GoType, value: Value): Value {
  return encodeValue(type, value);
}

export function marshalJson(type: GoType, value: Value, options: { indent?: string } = {}): string {
  const structs = new Set<Mapping>();
  const keysOf = (mapping: Mapping): string[] =>
    structs.has(mapping) ? Object.keys(mapping) : Object.keys(mapping).sort(compareStrings);
  return toJsonOrderedBy(keysOf, encodeValue(type, value, structs), options.indent ?? "");
}

/** `structs` collects the mappings that are structs, whose keys must not be sorted. */
function encodeValue(type: GoType, value: Value | undefined, structs?: Set<Mapping>): Value {
  if (type.kind === "struct") {
    const result: Record<string, Value> = {};
    for (const field of type.fields) {
      const member = isMapping(value) ? value[field.key] : undefined;
      if (!isOmitted(field, member)) result[field.key] = encodeValue(field.type, member, structs);
    }
    structs?.add(result);
    return result;
  }
  if (value === null || value === undefined) return zeroOf(type);
  if (type.kind === "pointer") return encodeValue(type.to, value, structs);
  if (type.kind === "slice" && isList(value)) return value.map((item) => encodeValue(type.of, item, structs));
  if (type.kind === "map" && isMapping(value)) return mapMembers(value, (item) => encodeValue(type.of, item, structs));
  if (type.kind === "float" || type.kind === "custom") return convertScalar(type, value) ?? value;
  return value;
}

function isOmitted({ type, omit }: Field, value: Value | undefined): boolean {
  if (omit !== "empty") return omit === "zero" && isZero(type, value);
  return type.kind !== "struct" && type.kind !== "custom" && isEmpty(type, value);
}

function isEmpty(type: GoType, value: Value | undefined): boolean {
  if (type.kind === "slice" && isList(value)) return value.length === 0;
  if (type.kind === "map" && isMapping(value)) return Object.values(value).every((member) => member === undefined);
  return isZero(type, value) || (type.kind === "bytes" && value === "");
}

/** An empty list or map is not zero: only nil is. */
function isZero(type: GoType, value: Value | undefined): boolean {
  if (value === null || value === undefined) return true;
  if (type.kind !== "struct") return value === zeroOf(type);
  return isMapping(value) && type.fields.every((field) => isZero(field.type, value[field.key]));
}

function mapMembers(mapping: Mapping, convert: (member: Value, key: string) => Value): Mapping {
  const result: Record<string, Value> = {};
  for (const [key, member] of Object.entries(mapping)) {
    if (member !== undefined) setMember(result, key, convert(member, key));
  }
  return result;
}
