import type { StructType } from "../types";
import { type ByteString, escapeHtml, escapeJs, escapeQuery } from "./byte-string";
import {
  boolDatum,
  byteAt,
  type Datum,
  datumOf,
  describe,
  fieldOf,
  indirect,
  intDatum,
  isNil,
  isTrue,
  lengthOf,
  NO_VALUE,
  stringDatum,
} from "./datum";
import { type Budget, fail, unsupported } from "./error";
import { printable } from "./format";
import { sprint, sprintf, sprintln } from "./printf";

// How a function is offered to templates, and how its arguments are checked.

export interface TemplateFunction {
  /** The least and the most arguments. */
  readonly arity: readonly [number, number];
  readonly call: (args: readonly Datum[], budget: Budget) => Datum;
}

/** A parameter's type. It turns an argument into what the function wants, or fails as Go's check would. */
export type Parameter<T> = (arg: Datum) => T;

function wrongType(expected: string, arg: Datum): never {
  return fail(`an argument must be ${expected}, but is ${describe(indirect(arg))}`);
}

export const anyParameter: Parameter<Datum> = (arg) => arg;

export const stringParameter: Parameter<ByteString> = (arg) => {
  const datum = indirect(arg);
  return datum.kind === "string" && !datum.name ? datum.value : wrongType("a string", arg);
};

export const intParameter: Parameter<number> = (arg) => {
  if (arg.kind === "int" && arg.typeName === "int") return Number(arg.value);
  // Go takes a constant such as 2.0 for an int.
  return arg.kind === "float" && Number.isInteger(arg.value) ? arg.value : wrongType("an int", arg);
};

export const stringsParameter: Parameter<ByteString[]> = (arg) => {
  if (arg === NO_VALUE) return [];
  const datum = indirect(arg);
  if (datum.kind !== "slice" || datum.of.kind !== "string" || datum.of.name)
    return wrongType("a slice of strings", arg);
  return datum.items.map(stringParameter);
};

export function structParameter(type: StructType, description: string): Parameter<void> {
  return (arg) => {
    const datum = indirect(arg);
    if (datum.kind !== "struct" || datum.type !== type) wrongType(description, arg);
  };
}

type Parameters<Args> = { readonly [Index in keyof Args]: Parameter<Args[Index]> };

/** A function with these parameters and no others. */
export function fixed<Args extends unknown[]>(
  parameters: Parameters<Args>,
  call: (...args: Args) => Datum,
): TemplateFunction {
  return {
    arity: [parameters.length, parameters.length],
    call: (args) => call(...(args.map((arg, index) => parameters[index]?.(arg)) as Args)),
  };
}

/** A function of one argument and any number more. */
function variadic(call: (first: Datum, rest: readonly Datum[], budget: Budget) => Datum): TemplateFunction {
  return { arity: [1, Infinity], call: (args, budget) => call(args[0] as Datum, args.slice(1), budget) };
}

// The functions that every Go template has. `and` and `or` evaluate lazily, so they are the evaluator's.

function position(index: Datum, last: number): number {
  if (index.kind !== "int") fail(`an index must be an integer, but is ${describe(index)}`);
  if (index.value < 0 || index.value > last) fail(`the index ${index.value} is out of range`);
  return Number(index.value);
}

function indexOnce(container: Datum, index: Datum): Datum {
  const datum = indirect(container);
  switch (datum.kind) {
    case "string":
    case "bytes":
      return byteAt(datum.value, position(index, datum.value.length - 1));
    case "slice":
      return datum.items[position(index, datum.items.length - 1)] as Datum;
    case "map":
      if (index.kind !== "string" || index.name) fail(`a map's key must be a string, but is ${describe(index)}`);
      return datum.entries.get(index.value) ?? datumOf(datum.of);
    default:
      return fail(`${describe(datum)} cannot be indexed`);
  }
}

function index(container: Datum, indexes: readonly Datum[]): Datum {
  return container.kind === "nil" ? fail("no value cannot be indexed") : indexes.reduce(indexOnce, container);
}

function slice(container: Datum, indexes: readonly Datum[]): Datum {
  const datum = indirect(container);
  if (datum.kind !== "string" && datum.kind !== "bytes" && datum.kind !== "slice") {
    fail(`${describe(datum)} cannot be sliced`);
  }
  if (indexes.length > (datum.kind === "string" ? 2 : 3)) fail(`too many indexes for ${describe(datum)}`);
  const length = lengthOf(datum) ?? 0;
  const [start = 0, end = length, capacity = length] = indexes.map((index) => position(index, length));
  if (start > end || end > capacity) fail("the indexes must not decrease");
  if (datum.kind === "slice") return { ...datum, items: datum.items.slice(start, end) };
  return { ...datum, value: datum.value.slice(start, end) };
}

function length(datum: Datum): Datum {
  return intDatum(lengthOf(indirect(datum)) ?? fail(`${describe(indirect(datum))} has no length`));
}

function comparison(test: (a: Datum, b: Datum) => boolean): TemplateFunction {
  return fixed([anyParameter, anyParameter], (a, b) => boolDatum(test(a, b)));
}

function printer(print: (args: readonly Datum[]) => ByteString): TemplateFunction {
  return { arity: [0, Infinity], call: (args) => stringDatum(print(args)) };
}

function escaper(escape: (text: ByteString) => ByteString): TemplateFunction {
  return printer((args) => escape(sprint(args.map(printable))));
}

export const BUILTINS: ReadonlyMap<string, TemplateFunction> = new Map([
  ["not", fixed([anyParameter], (datum) => boolDatum(!isTrue(datum)))],
  ["len", fixed([anyParameter], length)],
  ["index", variadic(index)],
  ["slice", variadic(slice)],
  // Data that comes from JSON holds no functions.
  ["call", variadic((callee) => fail(`${describe(callee)} cannot be called`))],
  ["eq", { ...variadic((a, others) => boolDatum(others.some((b) => isEqual(a, b)))), arity: [2, Infinity] }],
  ["ne", comparison((a, b) => !isEqual(a, b))],
  ["lt", comparison(isLess)],
  ["le", comparison((a, b) => !isLess(b, a))],
  ["gt", comparison((a, b) => isLess(b, a))],
  ["ge", comparison((a, b) => !isLess(a, b))],
  ["print", printer(sprint)],
  ["println", printer(sprintln)],
  ["printf", variadic((pattern, args, budget) => stringDatum(sprintf(stringParameter(pattern), args, budget)))],
  ["html", escaper(escapeHtml)],
  ["js", escaper(escapeJs)],
  ["urlquery", escaper(escapeQuery)],
]);

function incomparable(a: Datum, b: Datum): never {
  return fail(`${describe(a)} cannot be compared with ${describe(b)}`);
}

function isCollection({ kind }: Datum): boolean {
  return kind === "slice" || kind === "map" || kind === "bytes";
}

/** Go's `eq`. No value differs from all that has one, and other kinds do not mix. */
function isEqual(a: Datum, b: Datum): boolean {
  if (a.kind === "nil" || b.kind === "nil") return isNil(a) && isNil(b);
  const areSlices = [a, b].every(({ kind }) => kind === "slice" || kind === "bytes");
  if (a.kind !== b.kind && !areSlices) incomparable(a, b);
  if (isNil(a) || isNil(b)) return isNil(a) && isNil(b);
  if (isCollection(a)) incomparable(a, b);
  if (a.kind === "opaque") unsupported("comparing a value that has its own JSON form");
  if (a.kind === "struct" && b.kind === "struct") {
    if (b.type.fields.some((field) => isCollection(fieldOf(b, field)))) incomparable(a, b);
    return a.type === b.type && a.type.fields.every((field) => isEqual(fieldOf(a, field), fieldOf(b, field)));
  }
  return "value" in a && "value" in b ? a.value === b.value : a === b;
}

/** Go's `lt`, which takes two integers, two floats or two strings. */
function isLess(a: Datum, b: Datum): boolean {
  const isOrdered = a.kind === "int" || a.kind === "float" || a.kind === "string";
  return isOrdered && b.kind === a.kind ? a.value < b.value : incomparable(a, b);
}
