import { type Findings, refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { type InputDocument, readDocument } from "../../load/documents";
import type { RenderedFolder } from "../../load/rendered-folder";
import { buildFolder, OS_CONFIG_FILE } from "../../model/layering";
import { CONTROLLER_CONFIG_FILE, DISRUPTION_POLICY_FILE, renderedConfigPath } from "../../model/report";
import { objectsIn } from "./documents";
import { factsOf } from "./facts";
import { fromMachineConfig } from "./node-config";
import type { ConfigSource, NodeConfig } from "./types";

const FACT_FILES = [DISRUPTION_POLICY_FILE, CONTROLLER_CONFIG_FILE];

export function renderedSource(folder: RenderedFolder, findings: Findings): ConfigSource {
  const { pools, origins, files, release } = folder.report;
  const written = new Set(files.map(({ path }) => path));
  const read = (path: string): InputDocument => readDocument(folder.read(path), findings);

  const imageSetters = origins.filter(({ osImageURL, producer }) => osImageURL && producer.kind !== "template");
  const osConfigs = pools.map(({ name }) => `${buildFolder(name)}/${OS_CONFIG_FILE}`);
  const factFiles = [...FACT_FILES, ...imageSetters.flatMap(({ path }) => path ?? []), ...osConfigs];
  const config = (name: string): NodeConfig => fromMachineConfig(read(renderedConfigPath(name)), findings);
  return {
    kind: "rendered-folder",
    location: named(folder.path),
    pools: new Map(pools.map(({ name, renderedConfig }) => [name, () => config(renderedConfig)])),
    release,
    ...factsOf(factFiles.filter((path) => written.has(path)).flatMap((path) => objectsIn(folder.read(path), findings))),
  };
}

export function requirePools({ path, report }: RenderedFolder): void {
  const [pool] = report.pools;
  if (pool && report.files.some((file) => file.path === renderedConfigPath(pool.renderedConfig))) return;
  const fix = `Render again without ${pool ? "--build-only" : "--operator-only"}.`;
  refuse("no-config", named(path), "This folder holds no MachineConfigs.", fix);
}
