// Descriptions of Go types. They stand in for reflection: decoding, encoding and templates are driven by them.
import type { Value } from "./value";

export type GoType =
  /** `name` is that of a type defined as a string, such as `v1.PlatformType`. */
  | { readonly kind: "string"; readonly name?: string }
  | { readonly kind: "bool" }
  /** `float64`. */
  | { readonly kind: "float" }
  | IntType
  /** `[]byte`, held as base64 text. */
  | { readonly kind: "bytes" }
  /** `interface{}` or a raw message: any value passes through. */
  | { readonly kind: "any" }
  | { readonly kind: "pointer"; readonly to: GoType }
  | { readonly kind: "slice" | "map"; readonly of: GoType }
  | StructType
  | CustomType;

export interface IntType {
  readonly kind: "int";
  readonly bits: 32 | 64;
  readonly unsigned: boolean;
}

export interface StructType {
  readonly kind: "struct";
  readonly fields: readonly Field[];
  /** Only some of its fields are described. Any other key passes through the decoder. */
  readonly open?: boolean;
}

/** A struct with its own JSON form, such as a duration or a quantity. */
export interface CustomType {
  readonly kind: "custom";
  /** What a valid value looks like, for messages: "a duration such as 30s". */
  readonly expected: string;
  readonly zero: Value;
  /** Null is a mistake, not the zero value. */
  readonly refusesNull?: boolean;
  /** The value as Go would write it back, or undefined if Go would refuse it. */
  readonly normalize: (value: Value) => Value | undefined;
}

export interface Field {
  /** The key in JSON. */
  readonly key: string;
  readonly type: GoType;
  /** The name in Go, where it is not the key with a capital first letter. */
  readonly name?: string;
  /** The field's `omitempty` or `omitzero` tag. */
  readonly omit?: "empty" | "zero";
}

export const string: GoType = { kind: "string" };
export const bool: GoType = { kind: "bool" };
export const float64: GoType = { kind: "float" };
export const int32: GoType = { kind: "int", bits: 32, unsigned: false };
export const int64: GoType = { kind: "int", bits: 64, unsigned: false };
export const uint32: GoType = { kind: "int", bits: 32, unsigned: true };
export const bytes: GoType = { kind: "bytes" };
export const any: GoType = { kind: "any" };
export const pointer = (to: GoType): GoType => ({ kind: "pointer", to });
export const slice = (of: GoType): GoType => ({ kind: "slice", of });
export const map = (of: GoType): GoType => ({ kind: "map", of });
export const struct = (...fields: Field[]): StructType => ({ kind: "struct", fields });

/** A field that is always written. */
export const field = (key: string, type: GoType, name?: string): Field => ({ key, type, name });

/** A field tagged `omitempty`. */
export const optional = (key: string, type: GoType, name?: string): Field => ({ key, type, name, omit: "empty" });
