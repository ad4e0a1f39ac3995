// A rendered folder as a source.
import { once } from "../../formats/memo";
import { componentsOf } from "../../engine/controller/pools/select";
import { type InputObject, inputObject } from "../../load/collection";
import { type InputDocument, readDocument, readDocuments } from "../../load/documents";
import type { RenderedFolder } from "../../load/rendered-folder";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { buildFolder, OS_CONFIG_FILE } from "../../model/layering";
import type { Component, MachineConfigPool } from "../../model/machine-config";
import {
  CONTROLLER_CONFIG_FILE,
  DISRUPTION_POLICY_FILE,
  poolPath,
  type PoolReport,
  renderedConfigPath,
} from "../../model/report";
import { checkMachineConfig, factsOf, readMachineConfig, settingsIn } from "./node-config";
import type { ConfigSource, Member, Merges, NodeConfig } from "./types";

const FACT_FILES = [DISRUPTION_POLICY_FILE, CONTROLLER_CONFIG_FILE];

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

function mergesIn(folder: RenderedFolder, findings: Findings): Merges {
  const { pools, origins, fidelity } = folder.report;
  const byName = membersByName(folder, findings);
  const membersOf = ({ name, components }: PoolReport): Member[] => {
    const members = [...new Set(components)].flatMap((component) => byName.get(component) ?? []);
    if (components.every((component) => (byName.get(component)?.length ?? 0) < 2)) return members;
    // The report lists a pool's configs by name. Where two have one name, only the pool's selector tells them apart.
    const pool = readDocument(folder.read(poolPath(name)), findings).value as unknown as MachineConfigPool;
    const owners = new Map(members.map((member) => [member.component(), member]));
    return componentsOf(pool, [...owners.keys()]).flatMap((component) => owners.get(component) ?? []);
  };
  return {
    pools: new Map(pools.map((pool) => [pool.name, () => membersOf(pool)])),
    origins,
    isPreview: fidelity === "preview",
  };
}

export function renderedSource(folder: RenderedFolder, findings: Findings): ConfigSource {
  const { pools, origins, files, secrets, unrendered } = folder.report;
  const written = new Set(files.map(({ path }) => path));
  const read = (path: string): InputDocument => readDocument(folder.read(path), findings);

  const imageSetters = origins.filter(({ osImageURL, producer }) => osImageURL && producer.kind !== "template");
  const osConfigs = pools.map(({ name }) => `${buildFolder(name)}/${OS_CONFIG_FILE}`);
  const factFiles = [...FACT_FILES, ...imageSetters.flatMap(({ path }) => path ?? []), ...osConfigs];
  const config = (name: string): NodeConfig => readMachineConfig(read(renderedConfigPath(name)), findings);
  const objectsIn = (paths: readonly string[]): InputObject[] =>
    paths
      .filter((path) => written.has(path))
      .flatMap((path) => readDocuments(folder.read(path), findings).map((document) => inputObject(document, path)));
  const objects = objectsIn(factFiles);
  return {
    kind: "rendered-folder",
    location: named(folder.path),
    pools: new Map(pools.map(({ name, renderedConfig }) => [name, () => config(renderedConfig)])),
    secrets,
    merges: () => mergesIn(folder, findings),
    ...factsOf(objects),
    settings: once(() => settingsIn([...objects, ...objectsIn(pools.map(({ name }) => poolPath(name)))])),
    unrendered: unrendered?.map(({ name, digest, source, reboots, secondary }) => ({
      name,
      value: { digest },
      location: { ...source, name: source.file },
      reboots,
      isSecondary: secondary,
    })),
  };
}

export function requirePools({ path, report }: RenderedFolder): void {
  const [pool] = report.pools;
  if (pool && report.files.some((file) => file.path === renderedConfigPath(pool.renderedConfig))) return;
  const fix = `Render again without ${pool ? "--build-only" : "--operator-only"}.`;
  refuse("no-config", named(path), "This folder holds no MachineConfigs.", fix);
}
