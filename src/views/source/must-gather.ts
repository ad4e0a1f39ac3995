import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Findings } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import type { InputDocument } from "../../load/documents";
import { MCO_GROUP } from "../../model/machine-config";
import { nameIn, renderedConfigs } from "./cluster";
import { manifestFilesIn, objectsInFiles, SOURCE_ARGUMENT } from "./documents";
import { factsOf, withKind } from "./facts";
import { fromMachineConfig, poolOfConfig, releaseOfConfig } from "./node-config";
import type { ConfigSource } from "./types";
import { isFolder, takeSnapshot } from "../../host/disk";

const CLUSTER_SIDE = "cluster-scoped-resources";
export const NODE_SIDE = "machine_config_ondisk";
export const NODE_FILE = "mcs-machine-config-content.json";

/** `oc adm must-gather` writes must-gather.local.N/IMAGE/, and an archive may add a folder of its own. */
const DEEPEST = 3;

const RESOURCES = [
  ...["machineconfigs", "machineconfigpools", "controllerconfigs", "machineosconfigs"].map((r) => `${MCO_GROUP}/${r}`),
  "operator.openshift.io/machineconfigurations",
  "config.openshift.io/infrastructures",
];

function subfolders(folder: string): string[] {
  return isFolder(folder) ? takeSnapshot().list(folder, SOURCE_ARGUMENT).folders : [];
}

/** The folders at or under `folder` that one gathering image each has filled. */
export function gatheredFolders(folder: string, depth = DEEPEST): string[] {
  const inside = subfolders(folder);
  if (inside.some((path) => [CLUSTER_SIDE, NODE_SIDE].includes(basename(path)))) return [folder];
  return depth === 0 ? [] : inside.flatMap((path) => gatheredFolders(path, depth - 1));
}

/** A resource is gathered as a folder of objects, or as one list. */
function resourceFiles(path: string): string[] {
  return [...[`${path}.yaml`].filter(existsSync), ...(isFolder(path) ? manifestFilesIn(path) : [])];
}

/** One node's config for each pool. A config that the cluster does not have is the one that needs explaining. */
function nodeConfigs(nodes: readonly InputDocument[], cluster: readonly InputDocument[]): Map<string, InputDocument> {
  const known = new Set(cluster.map(nameIn));
  const strangers = nodes.filter((config) => !known.has(nameIn(config)));
  return new Map([...nodes, ...strangers].map((config) => [poolOfConfig(config.value), config]));
}

export function readMustGather(path: string, folders: readonly string[], findings: Findings): ConfigSource {
  const files = folders.flatMap((folder) => RESOURCES.flatMap((r) => resourceFiles(join(folder, CLUSTER_SIDE, r))));
  const objects = objectsInFiles(files, findings);
  const nodeFiles = folders.flatMap((folder) => subfolders(join(folder, NODE_SIDE))).map((n) => join(n, NODE_FILE));
  const nodes = withKind(objectsInFiles(nodeFiles.filter(existsSync), findings), "MachineConfig");
  findings.stopOnErrors();

  const location = named(path);
  const configs = [...nodeConfigs(nodes, withKind(objects, "MachineConfig"))];
  const bootstrap: ConfigSource = {
    kind: "cluster",
    location,
    pools: new Map(configs.map(([pool, config]) => [pool, () => fromMachineConfig(config, findings)])),
    release: releaseOfConfig(nodes[0]?.value),
  };
  return { kind: "cluster", location, ...renderedConfigs(objects, findings), ...factsOf(objects), bootstrap };
}
