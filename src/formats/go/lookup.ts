// Reads parts of values that no schema has checked.
import { isList, isMapping, type Path, type Value } from "./value";

export function valueAt(root: unknown, ...path: Path): Value | undefined {
  let value = root as Value | undefined;
  for (const step of path) {
    if (typeof step === "number") value = isList(value) ? value[step] : undefined;
    else value = isMapping(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}

export function textAt(root: unknown, ...path: Path): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === "string" ? value : undefined;
}

export function listAt(root: unknown, ...path: Path): readonly Value[] {
  const value = valueAt(root, ...path);
  return isList(value) ? value : [];
}
