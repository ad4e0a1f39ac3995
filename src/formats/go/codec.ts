// What encoding/json does between JSON and a Go type: json.Unmarshal is `decode`, json.Marshal is `marshalJson`.
import { toJsonOrderedBy } from "./json";
import { shortestFloat32 } from "./numbers";
import { compareStrings, decodeBase64 } from "./strings";
import type { Field, GoType, StructType } from "./types";
import { isList, isMapping, setMember, type Mapping, type Path, type Value } from "./value";

export interface Decoded {
  /** Holds only the fields that were given, known and valid. */
  readonly value: Value;
  readonly problems: { readonly path: Path; readonly expected: string }[];
  readonly unknown: Path[];
}

/** encoding/json matches keys in any case (`ignoreCase`); Kubernetes' decoder does not. */
export function decode(rootType: GoType, root: Value, { ignoreCase = false } = {}): Decoded {
  const problems: Decoded["problems"] = [];
  const unknown: Path[] = [];
  const path: (string | number)[] = [];

  /** Undefined for null and for a value that is refused: both leave Go's zero value in place. */
  function convert(type: GoType, value: Value | undefined): Value | undefined {
    if (value === null || value === undefined) return undefined;
    if (type.kind === "pointer") return convert(type.to, value);
    if (type.kind === "struct" && isMapping(value)) return convertStruct(type, value);
    if (type.kind === "slice" && isList(value)) {
      return value.map((item, index) => convertAt(index, type.of, item) ?? zeroOf(type.of));
    }
    if (type.kind === "map" && isMapping(value)) {
      return mapMembers(value, (member, key) => convertAt(key, type.of, member) ?? zeroOf(type.of));
    }
    const scalar = convertScalar(type, value);
    if (scalar === undefined) problems.push({ path: [...path], expected: describe(type) });
    return scalar;
  }

  function convertAt(step: string | number, type: GoType, value: Value | undefined): Value | undefined {
    path.push(step);
    const converted = convert(type, value);
    path.pop();
    return converted;
  }

  function convertStruct({ fields }: StructType, mapping: Mapping): Mapping {
    const result: Record<string, Value> = {};
    const keys = Object.keys(mapping);
    // Of two spellings the later wins, and YAML reaches the decoder as JSON with sorted keys.
    for (const key of ignoreCase ? keys.sort(compareStrings) : keys) {
      const field = fields.find((each) => each.key === key) ?? (ignoreCase ? fieldInAnyCase(fields, key) : undefined);
      if (!field && mapping[key] !== undefined) unknown.push([...path, key]);
      const member = field && convertAt(key, field.type, mapping[key]);
      if (field && member !== undefined) result[field.key] = member;
    }
    return result;
  }

  return { value: convert(rootType, root) ?? zeroOf(rootType), problems, unknown };
}

function fieldInAnyCase(fields: readonly Field[], key: string): Field | undefined {
  const lower = key.toLowerCase();
  return fields.find((field) => field.key.toLowerCase() === lower);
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
    case "int": {
      const [min, max] = integerRange(type);
      const whole = typeof value === "bigint" || Number.isInteger(value);
      return isNumber && whole && value >= min && value <= max ? value || 0 : undefined;
    }
    case "float": {
      if (!isNumber) return undefined;
      const float = type.bits === 32 ? shortestFloat32(Number(value)) : Number(value);
      return Number.isFinite(float) ? float : undefined;
    }
    default:
      return undefined;
  }
}

/** Go takes base64 or a list of byte values. */
function convertBytes(value: Value): string | undefined {
  if (isList(value)) {
    const isByte = (item: Value): item is number => typeof item === "number" && item === (item & 0xff);
    return value.every(isByte) ? Buffer.from(value).toString("base64") : undefined;
  }
  return typeof value === "string" ? decodeBase64(value)?.toString("base64") : undefined;
}

function integerRange({ bits, unsigned }: { bits: number; unsigned: boolean }): [bigint, bigint] {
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
