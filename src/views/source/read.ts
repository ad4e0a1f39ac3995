// The one reader of a SOURCE, whatever its kind.
import { basename } from "node:path";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { type Location, named } from "../../model/diagnostics/location";
import { valueAt } from "../../formats/go/value";
import type { InputDocument } from "../../load/documents";
import { isRenderedFolder, readRenderedFolder } from "../../load/rendered-folder";
import { renderedConfigs } from "./cluster";
import { manifestFilesIn, objectsIn, objectsInFiles, SOURCE_ARGUMENT } from "./documents";
import { factsOf, withKind } from "./facts";
import { mergedManifests } from "./manifests";
import { gatheredFolders, readMustGather } from "./must-gather";
import { fromIgnition, fromMachineConfig, poolOfConfig, releaseOfConfig, renderedPoolOf } from "./node-config";
import { renderedSource, requirePools } from "./rendered";
import { type ConfigSource, UNKNOWN_POOL } from "./types";
import { isUnrendered } from "./unrendered";
import { isFolder, takeSnapshot } from "../../host/disk";

/** Those of the installer's folder, and of /etc/mcs/bootstrap on the bootstrap host. */
const KNOWN_SUBFOLDERS = ["manifests", "openshift", "machine-configs", "machine-pools", "controller-config"];
const ARCHIVE = /\.(tar|tgz|tar\.\w+|zip)$/;

export function readConfigSource(path: string, findings: Findings): ConfigSource {
  if (path === "-" || !isFolder(path)) return readFile(path, findings);
  if (isRenderedFolder(path, takeSnapshot())) {
    const folder = readRenderedFolder(path, takeSnapshot());
    requirePools(folder);
    return renderedSource(folder, findings);
  }
  const gathered = gatheredFolders(path);
  return gathered.length > 0 ? readMustGather(path, gathered, findings) : readManifestFolder(path, findings);
}

function readManifestFolder(path: string, findings: Findings): ConfigSource {
  const folders = [path];
  for (const folder of takeSnapshot().list(path, SOURCE_ARGUMENT).folders) {
    if (KNOWN_SUBFOLDERS.includes(basename(folder))) folders.push(folder);
    else findings.warning("manifest-skipped", named(folder), "Subfolders are not read.", "Name it as the source.");
  }
  const objects = objectsInFiles(folders.flatMap(manifestFilesIn), findings);
  findings.stopOnErrors();
  return fromObjects(named(path), withoutInjected(objects), findings);
}

/** What `render --inject` leaves among manifests has no owner, and must not make them pass for a cluster's dump. */
function withoutInjected(objects: readonly InputDocument[]): readonly InputDocument[] {
  const configs = withKind(objects, "MachineConfig");
  const rendered = new Set(configs.filter(({ value }) => renderedPoolOf(value) !== undefined));
  const isDump =
    rendered.size === configs.length ||
    [...rendered].some(({ value }) => valueAt(value, "metadata", "ownerReferences")) ||
    withKind(objects, "MachineConfigPool").some(({ value }) => valueAt(value, "spec", "configuration", "name"));
  return isDump ? objects : objects.filter((object) => !rendered.has(object));
}

function readFile(path: string, findings: Findings): ConfigSource {
  if (ARCHIVE.test(path)) refuse("no-config", named(path), "This is an archive.", "Unpack it, and name its folder.");
  const source = takeSnapshot().read(path, SOURCE_ARGUMENT);
  const location = named(source.file);
  const objects = objectsIn(source, findings);
  const [first] = objects;
  const [config, ...others] = withKind(objects, "MachineConfig");
  if (first && objects.length === 1 && valueAt(first.value, "ignition") && !valueAt(first.value, "variant")) {
    return { kind: "one-config", location, pools: new Map([[UNKNOWN_POOL, () => fromIgnition(first, findings)]]) };
  }
  const isRendered = renderedPoolOf(config?.value) !== undefined;
  const hasUnrendered = !isRendered && objects.some(isUnrendered);
  if (config && others.length === 0 && !hasUnrendered && withKind(objects, "MachineConfigPool").length === 0) {
    const pools = new Map([[poolOfConfig(config.value), () => fromMachineConfig(config, findings)]]);
    const [release, unrendered] = [releaseOfConfig(config.value), isRendered ? undefined : []];
    return { kind: "one-config", location, pools, release, unrendered, ...factsOf(objects) };
  }
  if (!config) {
    const fix = valueAt(first?.value, "variant")
      ? "This looks like a Butane config: run butane on it, and pass the result."
      : "Check that it is the right file. Other kinds, such as a KubeletConfig, need `mco-render render` first.";
    refuse("no-config", first?.at() ?? location, "This file holds no MachineConfig and no Ignition config.", fix);
  }
  return fromObjects(location, objects, findings);
}

function fromObjects(location: Location, objects: readonly InputDocument[], findings: Findings): ConfigSource {
  const isRendered = withKind(objects, "MachineConfig").some(({ value }) => renderedPoolOf(value) !== undefined);
  return isRendered
    ? { kind: "cluster", location, ...renderedConfigs(objects, findings), ...factsOf(objects) }
    : { kind: "manifests", location, ...mergedManifests(objects, findings), ...factsOf(objects) };
}
