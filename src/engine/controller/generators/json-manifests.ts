// YAML reaches upstream's decoders as compact JSON, but a JSON manifest reaches them as it was typed.
import { toJson } from "../../../formats/go/json";
import { isList, type Path, type Value } from "../../../formats/go/value";
import type { Manifest } from "../../../model/manifests";

/** The numbers in `value`, the part at `path`, that a JSON manifest spells as Go would not: 100.0 or 1e3. */
export function oddlySpeltNumbers(manifest: Manifest, path: Path, value: Value | undefined): Path[] {
  if (typeof value === "number") {
    const typed = manifest.isJson ? manifest.scalarText?.(path) : undefined;
    return typed === undefined || typed === toJson(value) ? [] : [path];
  }
  if (typeof value !== "object" || value === null) return [];
  const members = isList(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([step, member]) => oddlySpeltNumbers(manifest, [...path, step], member));
}
