// A parsed template. Offsets are in bytes.
import type { ByteString } from "./byte-string";
import type { Datum } from "./datum";

export interface Template {
  readonly body: Body;
  /** What `define` and `block` made, by name. */
  readonly definitions: ReadonlyMap<ByteString, Body>;
  /** Each function that is named anywhere, and where it first is. */
  readonly functions: ReadonlyMap<string, number>;
}

export type Body = readonly Statement[];

export type Statement = { readonly offset: number } & (
  | { readonly kind: "text"; readonly text: ByteString }
  | { readonly kind: "action"; readonly pipeline: Pipeline }
  | { readonly kind: "template"; readonly name: ByteString; readonly pipeline?: Pipeline }
  | { readonly kind: "break" | "continue" }
  | Control
);

export interface Control {
  readonly kind: "if" | "with" | "range";
  readonly pipeline: Pipeline;
  readonly body: Body;
  readonly otherwise: Body;
}

export interface Pipeline {
  /** The variables before `:=` or `=`. */
  readonly variables: readonly string[];
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

export interface Command {
  readonly head: Operand;
  readonly args: readonly Operand[];
}

export type Term =
  | { readonly kind: "dot" | "nil" }
  | { readonly kind: "constant"; readonly value: Datum | undefined }
  | { readonly kind: "variable" | "function"; readonly name: string }
  | { readonly kind: "group"; readonly pipeline: Pipeline };

/** A term and the fields that follow it. `.a.b` is the dot with two fields. */
export interface Operand {
  readonly term: Term;
  readonly fields: readonly string[];
  readonly offset: number;
}
