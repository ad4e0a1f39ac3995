/** Parsed JSON or YAML. An integer is a `bigint` only when a `number` cannot hold it exactly. */
export type Value = null | boolean | number | bigint | string | readonly Value[] | Mapping;

export interface Mapping {
  readonly [key: string]: Value | undefined;
}

/** The way to a value inside a document: keys and list indexes. */
export type Path = readonly (string | number)[];

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function isList(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

const LONGEST_KEY_SHOWN = 120;

function spellKey(key: string): string {
  const shown = key.length > LONGEST_KEY_SHOWN ? `${key.slice(0, LONGEST_KEY_SHOWN)}…` : key;
  return /\p{Cc}/u.test(shown) ? JSON.stringify(shown) : shown;
}

/** Spells a path as people write it: `spec.files[2].mode`. */
export function formatPath(path: Path): string {
  return path
    .map((step, index) => (typeof step === "number" ? `[${step}]` : (index ? "." : "") + spellKey(step)))
    .join("");
}

/** Stores a member under any key: plain assignment to `__proto__` would change the prototype instead. */
export function setMember<T>(target: Record<string, T>, key: string, value: T): void {
  if (key !== "__proto__") target[key] = value;
  else Object.defineProperty(target, key, { value, enumerable: true, writable: true, configurable: true });
}

/** An integer as a `number` where that is exact. */
export function narrowInteger(integer: bigint): number | bigint {
  const number = Number(integer);
  return Number.isSafeInteger(number) ? number : integer;
}

// Reads parts of values that no schema has checked.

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
