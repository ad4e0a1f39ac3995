// The values that a template works on: JSON seen through a Go type.
import { perObject } from "../../memo";
import { any, bool, float64, type Field, type GoType, map, slice, string, type StructType } from "../types";
import { isList, isMapping, type Mapping, type Value } from "../value";
import { type ByteString, toByteString, toText } from "./byte-string";
import { fail, unsupported } from "./error";

export type Datum =
  | { readonly kind: "nil" }
  | { readonly kind: "bool"; readonly value: boolean }
  | { readonly kind: "int"; readonly value: bigint; readonly typeName: string }
  | { readonly kind: "float"; readonly value: number }
  /** It has a `name` if its type is one that is defined as a string. */
  | { readonly kind: "string"; readonly value: ByteString; readonly name?: string }
  | { readonly kind: "bytes"; readonly value: ByteString; readonly isNil: boolean }
  | { readonly kind: "slice"; readonly items: readonly Datum[]; readonly of: GoType; readonly isNil: boolean }
  | { readonly kind: "map"; readonly entries: Entries; readonly of: GoType; readonly isNil: boolean }
  | { readonly kind: "pointer"; readonly target?: Datum; readonly to: GoType }
  /** A value with a JSON form of its own, whose inside is not known. */
  | { readonly kind: "opaque" }
  | Struct;

/** In the order of their keys. */
type Entries = ReadonlyMap<ByteString, Datum>;

export interface Struct {
  readonly kind: "struct";
  readonly type: StructType;
  readonly json: Mapping;
  /** The fields read so far. Keeping them also lets a pointer equal itself. */
  readonly read: Map<Field, Datum>;
}

/** An `interface{}` that holds nothing. It has no fields. */
export const NIL: Datum = { kind: "nil" };
/** What a missing map key gives. Its fields are missing too. */
export const NO_VALUE: Datum = { kind: "nil" };

export const boolDatum = (value: boolean): Datum => ({ kind: "bool", value });
export const stringDatum = (value: ByteString): Datum => ({ kind: "string", value });

export function intDatum(value: number | bigint, typeName = "int"): Datum {
  return { kind: "int", value: BigInt(value), typeName };
}

/** The type that `encoding/json` picks for an `interface{}`. */
function dynamicType(json: Value): GoType {
  if (isList(json)) return slice(any);
  if (isMapping(json)) return map(any);
  return typeof json === "string" ? string : typeof json === "boolean" ? bool : float64;
}

function entriesOf(of: GoType, json: Mapping): Entries {
  const entries = Object.entries(json).map(([key, value]) => [toByteString(key), datumOf(of, value)] as const);
  return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** What is absent from the JSON has its type's zero value. */
export function datumOf(type: GoType, json: Value = null): Datum {
  const isNil = json === null;
  const text = typeof json === "string" ? json : "";
  const number = typeof json === "number" || typeof json === "bigint" ? json : 0;
  switch (type.kind) {
    case "string":
      return { kind: "string", value: toByteString(text), name: type.name };
    case "bool":
      return boolDatum(json === true);
    case "int":
      return intDatum(number, typeNameOf(type));
    case "float":
      return { kind: "float", value: Number(number) };
    case "bytes":
      return { kind: "bytes", value: Buffer.from(text, "base64").toString("latin1"), isNil };
    case "slice":
      return {
        kind: "slice",
        items: isList(json) ? json.map((item) => datumOf(type.of, item)) : [],
        of: type.of,
        isNil,
      };
    case "map":
      return { kind: "map", entries: entriesOf(type.of, isMapping(json) ? json : {}), of: type.of, isNil };
    case "pointer":
      return { kind: "pointer", target: isNil ? undefined : datumOf(type.to, json), to: type.to };
    case "struct":
      return { kind: "struct", type, json: isMapping(json) ? json : {}, read: new Map() };
    case "any":
      return isNil ? NIL : datumOf(dynamicType(json), json);
    case "custom":
      return { kind: "opaque" };
  }
}

export function goNameOf({ key, name }: Field): string {
  return name ?? key.charAt(0).toUpperCase() + key.slice(1);
}

export function fieldOf({ json, read }: Struct, field: Field): Datum {
  const datum = read.get(field) ?? datumOf(field.type, json[field.key]);
  read.set(field, datum);
  return datum;
}

/** Follows pointers, as far as a nil one. */
export function indirect(datum: Datum): Datum {
  return datum.kind === "pointer" && datum.target ? indirect(datum.target) : datum;
}

export function byteAt(bytes: ByteString, index: number): Datum {
  return intDatum(bytes.charCodeAt(index), "uint8");
}

export function lengthOf(datum: Datum): number | undefined {
  if (datum.kind === "string" || datum.kind === "bytes") return datum.value.length;
  if (datum.kind === "slice") return datum.items.length;
  return datum.kind === "map" ? datum.entries.size : undefined;
}

export function isNil(datum: Datum): boolean {
  return datum.kind === "nil" || (datum.kind === "pointer" ? !datum.target : "isNil" in datum && datum.isNil);
}

export function isTrue(datum: Datum): boolean {
  if (datum.kind === "bool") return datum.value;
  if (datum.kind === "int" || datum.kind === "float") return Number(datum.value) !== 0;
  return !isNil(datum) && lengthOf(datum) !== 0;
}

/** Names a datum's kind in a message. */
export function describe(datum: Datum): string {
  if (datum.kind === "nil") return "no value";
  if (datum.kind === "bytes") return "a byte slice";
  if (datum.kind === "string" && datum.name) return `a ${datum.name}`;
  if (datum.kind === "slice" && datum.of.kind === "string" && datum.of.name) return `a slice of ${datum.of.name}`;
  if (datum.kind === "pointer" && !datum.target) return "a nil pointer";
  return datum.kind === "int" ? "an integer" : datum.kind === "opaque" ? "a struct" : `a ${datum.kind}`;
}

function typeNameOf(type: GoType): string {
  switch (type.kind) {
    case "string":
      return type.name ?? "string";
    case "bool":
      return "bool";
    case "int":
      return `${type.unsigned ? "u" : ""}int${type.bits}`;
    case "float":
      return "float64";
    case "bytes":
      return "[]uint8";
    case "any":
      return "interface {}";
    case "slice":
      return `[]${typeNameOf(type.of)}`;
    case "map":
      return `map[string]${typeNameOf(type.of)}`;
    case "pointer":
      return `*${typeNameOf(type.to)}`;
    default:
      return unsupported("printing the name of a struct's type");
  }
}

/** What `%T` prints. */
export function typeName(datum: Datum): string {
  if (datum.kind === "nil") return "<nil>";
  if (datum.kind === "int") return datum.typeName;
  if (datum.kind === "opaque") return unsupported("printing the name of a struct's type");
  return typeNameOf(datum.kind === "struct" ? datum.type : datum);
}

const fieldsByGoName = perObject(
  (type: StructType): ReadonlyMap<string, Field> => new Map(type.fields.map((field) => [goNameOf(field), field])),
);

function findField(struct: Struct, name: ByteString, embedded: readonly string[]): Datum | undefined {
  const fields = fieldsByGoName(struct.type);
  const own = fields.get(name);
  if (own) return fieldOf(struct, own);
  for (const outer of embedded) {
    const field = fields.get(outer);
    const inner = field && indirect(fieldOf(struct, field));
    const promoted = inner?.kind === "struct" && findField(inner, name, embedded);
    if (promoted) return promoted;
  }
  return undefined;
}

/** `.name` of a value: a struct's field, which must exist, or a map's entry, which need not. */
export function selectField(receiver: Datum, name: ByteString, embedded: readonly string[]): Datum {
  if (receiver === NO_VALUE) return NO_VALUE;
  const datum = indirect(receiver);
  if (datum.kind === "map") return datum.entries.get(name) ?? NO_VALUE;
  if (datum.kind === "opaque") unsupported("looking into a value that has its own JSON form");
  if (datum.kind !== "struct") fail(`.${toText(name)} is asked of ${describe(datum)}`);
  return findField(datum, name, embedded) ?? fail(`there is no field .${toText(name)}`);
}
