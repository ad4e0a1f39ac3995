// How a function is offered to templates, and how its arguments are checked.
import type { StructType } from "../types";
import type { ByteString } from "./byte-string";
import { type Datum, describe, indirect, NO_VALUE } from "./datum";
import { type Budget, fail } from "./error";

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
export function variadic(call: (first: Datum, rest: readonly Datum[], budget: Budget) => Datum): TemplateFunction {
  return { arity: [1, Infinity], call: (args, budget) => call(args[0] as Datum, args.slice(1), budget) };
}
