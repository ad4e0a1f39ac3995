// The MachineConfigs of each pool, in merge order. A config's own file is read only when it is asked for.
import type { Findings } from "../../model/diagnostics/findings";
import { readDocument } from "../../load/documents";
import type { RenderedFolder } from "../../load/rendered-folder";
import type { Component, MachineConfigPool } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { type ComponentOrigin, poolPath, type PoolReport } from "../../model/report";
import { hasWorkerRole, selectComponents } from "../../engine/controller/pools/select";
import { checkMachineConfig } from "../source/node-config";

export interface Member {
  readonly origin: ComponentOrigin;
  readonly component: () => Component;
}

export interface Stack {
  readonly pool: PoolReport;
  readonly members: readonly Member[];
}

function membersByName(folder: RenderedFolder, findings: Findings): Map<string, Member[]> {
  const members = new Map<string, Member[]>();
  for (const origin of folder.report.origins) {
    const { name, path, producer } = origin;
    if (path === undefined) continue;
    let read: Component | undefined;
    const component = (): Component =>
      (read ??= { ...checkMachineConfig(readDocument(folder.read(path), findings), findings), producer });
    members.set(name, [...(members.get(name) ?? []), { origin, component }]);
  }
  return members;
}

/** The report lists a pool's configs by name. Where two have one name, only the pool's selector tells them apart. */
function selectAgain(folder: RenderedFolder, pool: string, all: readonly Member[], findings: Findings): Member[] {
  const path = poolPath(pool);
  const manifest = { ...readDocument(folder.read(path), findings), fileName: path };
  const owners = new Map(all.map((member) => [member.component(), member]));
  const selected = selectComponents(manifest as unknown as Manifest<MachineConfigPool>, [...owners.keys()], findings);
  return selected?.flatMap((component) => owners.get(component) ?? []) ?? [];
}

export function stacksOf(folder: RenderedFolder, pools: readonly string[], findings: Findings): Stack[] {
  const byName = membersByName(folder, findings);
  return pools
    .flatMap((name) => folder.report.pools.find((pool) => pool.name === name) ?? [])
    .map((pool) => {
      const members = [...new Set(pool.components)].flatMap((name) => byName.get(name) ?? []);
      const hasNamesakes = pool.components.some((name) => (byName.get(name)?.length ?? 0) > 1);
      return { pool, members: hasNamesakes ? selectAgain(folder, pool.name, members, findings) : members };
    });
}

export function whyAfter(later: Member, earlier: Member): string {
  const [name, other] = [later.origin.name, earlier.origin.name];
  if (hasWorkerRole(earlier.component().value) && !hasWorkerRole(later.component().value)) {
    return `${other} has the worker role, and that role's configs are merged first, whatever their names`;
  }
  if (name === other) return "the two have one name, and this one was read later";
  return `configs are merged in name order, and ${name} sorts after ${other}`;
}
