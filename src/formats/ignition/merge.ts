// Ignition's merge. Of two configs, the later one is the child:
//   - A scalar that the child sets wins. Maps merge member by member.
//   - In a list without keys, the child's entries are appended.
//   - In a list with keys, a child's entry merges into the parent's of the same key, which keeps its place.
//     Other entries are appended.
//   - Where lists share their keys, a child's entry in one list removes the parent's from the others.
//   - An HTTP header without a value removes the parent's.
// Ignition merges in pairs. We first gather all that is said about each entry, which gives the same in linear time.
import { CONFIG } from "./spec";
import type { List, Members, Shape, Struct } from "./table";
import type { IgnitionConfig } from "./types";

/** Merges one or more configs of one version, each over those before it. */
export function mergeIgnition(configs: readonly IgnitionConfig[]): IgnitionConfig {
  return mergeValues(CONFIG, configs) as IgnitionConfig;
}

function mergeValues(shape: Shape, layers: readonly unknown[]): unknown {
  if (typeof shape === "string" || layers.length === 1) return layers.at(-1);
  return shape.kind === "struct" ? mergeStructs(shape, layers as Members[]) : layers.flat();
}

function mergeStructs(table: Struct, layers: readonly Members[]): Members {
  const merged: Record<string, unknown> = {};
  for (const [key, { shape }] of table.fields) {
    const given = layers.map((layer) => layer[key]).filter((member) => member !== undefined);
    if (given.length === 0) continue;
    if (isKeyed(shape)) {
      const entries = gather(shape, key, rivalsOf(table, key, shape), layers);
      if (entries.length > 0) merged[key] = entries.map((versions) => mergeValues(shape.of, versions));
    } else {
      merged[key] = mergeValues(shape, given);
    }
  }
  return merged;
}

type KeyedList = List & Required<Pick<List, "keyOf">>;

function isKeyed(shape: Shape): shape is KeyedList {
  return typeof shape === "object" && shape.kind === "list" && shape.keyOf !== undefined;
}

/** The other lists that share a list's keys. */
function rivalsOf({ fields }: Struct, key: string, { keySpace }: List): string[] {
  if (!keySpace) return [];
  const rivals = [...fields].filter(
    ([other, { shape }]) => other !== key && isKeyed(shape) && shape.keySpace === keySpace,
  );
  return rivals.map(([other]) => other);
}

/** For each entry that survives, in its final place, the versions of it to merge. */
function gather(list: KeyedList, key: string, rivals: readonly string[], layers: readonly Members[]): unknown[][] {
  const entriesOf = (layer: Members, name: string): never[] => (layer[name] ?? []) as never[];
  const versionsByKey = new Map<string, unknown[]>();
  for (const layer of layers) {
    for (const rival of rivals) for (const entry of entriesOf(layer, rival)) versionsByKey.delete(list.keyOf(entry));
    for (const entry of entriesOf(layer, key)) {
      const entryKey = list.keyOf(entry);
      const versions = versionsByKey.get(entryKey);
      if (!versions) versionsByKey.set(entryKey, [entry]);
      else if (list.deletes?.(entry)) versionsByKey.delete(entryKey);
      else versions.push(entry);
    }
  }
  return [...versionsByKey.values()];
}
