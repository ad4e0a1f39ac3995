// A repository serves many clusters. What is not known to be for the same one is checked apart.
import { dirname } from "node:path";
import type { InputObject } from "../../load/collection";
import { idOf } from "../../load/dump";
import { isNodeConfig } from "../../load/sources/unchecked";
import type { Findings } from "../../model/diagnostics/findings";

export interface Group {
  readonly own: readonly InputObject[];
  /** The pools that other groups define, since a role's pool is often kept apart from its configs. */
  readonly borrowed: readonly InputObject[];
  /** A policy or a sync set hands them to a cluster that already runs. */
  readonly isForRunning: boolean;
}

const folderOf = ({ fileName }: InputObject): string => dirname(fileName);

/** An object that has a namesake in a folder that is neither above nor below its own. */
function firstAlternative(objects: readonly InputObject[]): InputObject | undefined {
  const folders = new Map<string, string>();
  return objects.find((object) => {
    if (!isNodeConfig(object.document.value) || folderOf(object) === ".") return false;
    const first = folders.get(idOf(object)) ?? folderOf(object);
    folders.set(idOf(object), first);
    return first !== folderOf(object);
  });
}

export function groupsOf(objects: readonly InputObject[], findings: Findings): Group[] {
  const alternative = firstAlternative(objects.filter(({ apartAs }) => !apartAs));
  if (alternative) {
    const message = `Another subfolder has a ${alternative.kind} of this name too, so each folder is checked as a cluster of its own.`;
    const fix = "To check folders together, name each of them.";
    findings.note("checked-apart", alternative.document.at("metadata", "name"), message, fix);
  }
  const byKey = new Map<unknown, InputObject[]>([[".", []]]);
  for (const object of objects) {
    const key = object.apartAs ?? (alternative ? folderOf(object) : ".");
    byKey
      .set(key, byKey.get(key) ?? [])
      .get(key)
      ?.push(object);
  }
  const pools = objects.filter(
    ({ kind, name }) => kind === "MachineConfigPool" && !["master", "worker"].includes(name),
  );
  const byName = [...new Map(pools.map((pool) => [pool.name, pool])).values()];
  return [...byKey]
    .filter(([key, own]) => key === "." || own.some(({ document }) => isNodeConfig(document.value)))
    .map(([, own]) => ({
      own,
      borrowed: byName.filter((pool) => !own.some((object) => idOf(object) === idOf(pool))),
      isForRunning:
        own.length > 0 && own.every(({ within }) => within?.some((one) => !/^(ConfigMap|Template)\//.test(one))),
    }));
}
