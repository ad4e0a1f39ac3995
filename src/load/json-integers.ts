// YAML's 420.0 reaches Go as 420, but JSON's reaches it as typed, and Go takes no such number for an integer.
import { isList, type Path, type Value } from "../formats/go/value";
import type { Manifest } from "../model/manifests";

type Written = Pick<Manifest, "isJson" | "scalarText">;

export const FRACTION = 0.5;

/** Whether the number at `path` has a point or an exponent that Go will see. */
export function isWrittenAsFloat({ isJson, scalarText }: Written, path: Path): boolean {
  return isJson === true && /[.eE]/.test(scalarText?.(path) ?? "");
}

/** A copy of `value` with a fraction for each such number, to show a schema what Go will make of it. */
export function withFractions(written: Written, value: Value, path: Path = []): Value {
  if (typeof value === "number") return isWrittenAsFloat(written, path) ? FRACTION : value;
  if (typeof value !== "object" || value === null) return value;
  const copy = (member: Value | undefined, step: string | number): Value =>
    withFractions(written, member ?? null, [...path, step]);
  return isList(value)
    ? value.map(copy)
    : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, copy(member, key)]));
}
