// Differences between plain values, in words.
import { isDeepStrictEqual } from "node:util";
import { toJson } from "../../../formats/go/json";
import { formatPath, isList, isMapping, type Path, type Value, valueAt } from "../../../formats/go/value";
import type { Difference } from "../result";

const LONGEST_VALUE = 200;

export interface Pair<T> {
  readonly name: string;
  readonly before?: T;
  readonly after?: T;
}

/** The entries that differ between two lists, matched by key. */
export function differingPairs<T>(
  keyOf: (entry: T) => string,
  before: readonly T[] = [],
  after: readonly T[] = [],
): Pair<T>[] {
  const byKey = (list: readonly T[]): Map<string, T> => new Map(list.map((entry) => [keyOf(entry), entry]));
  const [old, fresh] = [byKey(before), byKey(after)];
  return [...new Set([...old.keys(), ...fresh.keys()])]
    .map((name) => ({ name, before: old.get(name), after: fresh.get(name) }))
    .filter((pair) => !isDeepStrictEqual(pair.before, pair.after))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function changeOf({ before, after }: Omit<Pair<unknown>, "name">): Difference["change"] {
  return before === undefined ? "added" : after === undefined ? "removed" : "changed";
}

export function octal(mode: number): string {
  return `0${mode.toString(8).padStart(3, "0")}`;
}

function spell(value: Value | undefined, path: Path): string {
  if (value === undefined) return "(not set)";
  if (path.at(-1) === "mode" && typeof value === "number") return octal(value);
  const text = typeof value === "string" && /^\S+$/.test(value) ? value : toJson(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function stepsInto(before: Value | undefined, after: Value | undefined): (string | number)[] {
  const given = [before, after].filter((value) => value !== undefined);
  if (given.every(isMapping)) return [...new Set(given.flatMap((value) => Object.keys(value)))];
  if (!given.every(isList) || !given.flat().some(isMapping)) return [];
  return Array.from({ length: Math.max(...given.map(({ length }) => length)) }, (_, index) => index);
}

/** A line for each scalar that differs: `mode: 0644 -> 0600`. If one side is absent as a whole, just `mode: 0644`. */
export function fieldChanges(before: unknown, after: unknown, root: Path = []): string[] {
  const isOneSided = before === undefined || after === undefined;
  const walk = (old: Value | undefined, fresh: Value | undefined, path: Path): string[] => {
    if (isDeepStrictEqual(old, fresh)) return [];
    const steps = stepsInto(old, fresh);
    if (steps.length > 0)
      return steps.flatMap((step) => walk(valueAt(old, step), valueAt(fresh, step), [...path, step]));
    const values = isOneSided ? spell(old ?? fresh, path) : `${spell(old, path)} -> ${spell(fresh, path)}`;
    return path.length > 0 ? [`${formatPath(path)}: ${values}`] : isOneSided ? [] : [values];
  };
  return walk(before as Value, after as Value, root);
}

/** What a list of words gained and lost, counting repeats; or that only its order differs. */
export function listChanges(before: readonly string[], after: readonly string[], noun = ""): string[] {
  const surplus = (list: readonly string[], other: readonly string[]): string[] => {
    const left = new Map<string, number>();
    for (const item of other) left.set(item, (left.get(item) ?? 0) + 1);
    return list.filter((item) => (left.set(item, (left.get(item) ?? 0) - 1).get(item) ?? 0) < 0);
  };
  const lines = [
    ...surplus(before, after).map((item) => `removed${noun}: ${item}`),
    ...surplus(after, before).map((item) => `added${noun}: ${item}`),
  ];
  return lines.length > 0 ? lines : orderChange(before, after);
}

/** Names the first place at which the entries that both lists have stand in another order. */
export function orderChange(before: readonly string[], after: readonly string[]): string[] {
  const [old, fresh] = [new Set(before), new Set(after)];
  const [left, right] = [before.filter((key) => fresh.has(key)), after.filter((key) => old.has(key))];
  const index = left.findIndex((key, at) => key !== right[at]);
  return index < 0 ? [] : [`the order differs: ${right[index]} now comes before ${left[index]}`];
}

export function without<T extends object>(entry: T | undefined, ...keys: readonly (keyof T)[]): object | undefined {
  return entry && Object.fromEntries(Object.entries(entry).filter(([key]) => !keys.includes(key as keyof T)));
}
