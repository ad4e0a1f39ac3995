import { type Datum, describe, fieldOf, isNil } from "./datum";
import { fail, unsupported } from "./error";

function incomparable(a: Datum, b: Datum): never {
  return fail(`${describe(a)} cannot be compared with ${describe(b)}`);
}

function isCollection({ kind }: Datum): boolean {
  return kind === "slice" || kind === "map" || kind === "bytes";
}

/** Go's `eq`. No value differs from all that has one, and other kinds do not mix. */
export function isEqual(a: Datum, b: Datum): boolean {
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
export function isLess(a: Datum, b: Datum): boolean {
  const isOrdered = a.kind === "int" || a.kind === "float" || a.kind === "string";
  return isOrdered && b.kind === a.kind ? a.value < b.value : incomparable(a, b);
}
