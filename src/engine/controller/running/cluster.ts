// What a dump says of its cluster: the release, the gates, and the files that the templates made.
import { isDeepStrictEqual } from "node:util";
import { SyntaxProblem } from "../../../formats/go/document";
import { isMapping, listAt, type Mapping, textAt } from "../../../formats/go/value";
import { parseYaml } from "../../../formats/go/yaml/read";
import { contentsOf } from "../../../formats/ignition/contents";
import type { FeatureGates } from "../../../model/cluster-config";
import { type Findings, refuse } from "../../../model/diagnostics/findings";
import { type Location, named } from "../../../model/diagnostics/location";
import type { OsImages } from "../../../model/images";
import {
  type Component,
  controllerVersionOf,
  type MachineConfig,
  type MachineConfigPool,
  RELEASE_VERSION_ANNOTATION,
  ROLE_LABEL,
  STANDARD_POOLS,
} from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { nameOf } from "../../../model/object";
import { findRelease, type Release } from "../../../releases/release";
import { KUBELET_CONF } from "../generators/kubelet/settings";
import { roleFolderOf } from "../generators/release-templates/layout";
import { ignitionOf } from "../pools/ignition-of";
import { OVERRIDDEN_ANNOTATION } from "../pools/rendered-pool";
import type { ClusterObjects } from "./objects";

export const DUMP_FIX = "Make the dump with the line that `mco-render plan --help` gives.";

/** What the controllers work with, besides the objects. */
export interface ClusterFacts {
  readonly release: Release;
  readonly gates: FeatureGates;
  /** The `00-` and `01-` MachineConfigs, as the controller's templates give them. */
  readonly templateConfigs: readonly Component[];
  /** Empty if it is not known. */
  readonly releaseImage: string;
  /** What a pool boots unless a MachineConfig overrides it. */
  readonly osImagesOf: (pool: MachineConfigPool, objects: ClusterObjects) => OsImages;
}

function annotationOf(manifest: Manifest | undefined, key: string): string | undefined {
  return manifest?.value.metadata?.annotations?.[key];
}

/** The rendered config that a pool names. */
export function renderedConfigOf(
  pool: MachineConfigPool | undefined,
  objects: ClusterObjects,
): Manifest<MachineConfig> | undefined {
  return objects.get("RenderedConfig", pool?.spec?.configuration?.name ?? "");
}

/** The name of that config, for the pool of this name. */
export function renderedNameOf(pool: string, objects: ClusterObjects): string | undefined {
  return objects.get("MachineConfigPool", pool)?.value.spec?.configuration?.name || undefined;
}

function templateConfigsIn(objects: ClusterObjects): Component[] {
  return objects.components().filter(({ producer }) => producer.kind === "template");
}

/** The controller that runs is the one that wrote the templates' MachineConfigs. During an upgrade, pools lag behind it. */
function releaseOf(objects: ClusterObjects, findings: Findings): Release {
  const [template] = templateConfigsIn(objects);
  const commit = (template && controllerVersionOf(template.value)) ?? "";
  const rendered = objects.all("RenderedConfig").filter(({ value }) => controllerVersionOf(value) === commit);
  const version =
    annotationOf(objects.controllerConfig(), RELEASE_VERSION_ANNOTATION) ||
    rendered.map((config) => annotationOf(config, RELEASE_VERSION_ANNOTATION)).findLast(Boolean) ||
    textAt(objects.get("ClusterVersion", "version")?.value, "status", "desired", "version");
  const release = findRelease(version ?? "", commit);
  if (release.matchedBy !== "commit") {
    const reason = `The operator's commit ${commit || "is not in the dump, or"} is not known to mco-render, so the rules are those of the newest known ${release.minor}.`;
    findings.approximate(reason, "Use a newer mco-render.");
  }
  return release;
}

export function fileIn(component: Component | undefined, path: string, release: Release): Buffer | undefined {
  const file = component && ignitionOf(component, release)?.storage?.files?.find((file) => file.path === path);
  return file && contentsOf(file.contents);
}

/** Of `components` in merge order, the one whose file at a path wins. */
export function writerOf(path: string, components: readonly Component[], release: Release): Component | undefined {
  return components.findLast((component) => fileIn(component, path, release));
}

/** Whether two MachineConfigs bring the same to a merge, however they spell it. */
export function haveSameContents(a: Component, b: Component, release: Release): boolean {
  const contents = (component: Component): unknown[] => {
    const { kernelArguments, extensions, osImageURL, kernelType, fips } = component.value.spec ?? {};
    return [
      ignitionOf(component, release),
      kernelArguments ?? [],
      extensions ?? [],
      osImageURL || "",
      kernelType || "",
      !!fips,
    ];
  };
  return isDeepStrictEqual(a.value.spec, b.value.spec) || isDeepStrictEqual(contents(a), contents(b));
}

/** What the templates put at a path. A custom pool gets the worker's. */
export function templateFile(
  { templateConfigs, release }: ClusterFacts,
  pool: string,
  path: string,
): Buffer | undefined {
  const role = roleFolderOf(pool, release);
  return templateConfigs
    .filter(({ value }) => value.metadata?.labels?.[ROLE_LABEL] === role)
    .map((component) => fileIn(component, path, release))
    .find(Boolean);
}

/** The settings in a MachineConfig's kubelet.conf, as they are written. */
export function kubeletSettingsIn(component: Component | undefined, release: Release): Mapping | undefined {
  try {
    const value = parseYaml(fileIn(component, KUBELET_CONF, release)?.toString() ?? "")[0]?.value;
    return isMapping(value) ? value : undefined;
  } catch (error) {
    if (error instanceof SyntaxProblem) return undefined;
    throw error;
  }
}

/** As the FeatureGate lists them. Without it: all of them also stand in a generated kubelet.conf. */
function gatesOf(objects: ClusterObjects, release: Release): FeatureGates {
  const manifest = objects.get("FeatureGate");
  const entry = manifest?.value.status?.featureGates?.find(({ version }) => version === release.version);
  if (manifest && entry) {
    const listed = (gates: typeof entry.enabled, state: boolean): [string, boolean][] =>
      (gates ?? []).map(({ name }) => [name, state]);
    return {
      states: new Map([...listed(entry.disabled, false), ...listed(entry.enabled, true)]),
      location: manifest.at(),
    };
  }
  const written = kubeletSettingsIn(objects.component("98-master-generated-kubelet"), release)?.featureGates;
  const states = Object.entries(isMapping(written) ? written : {}).map(
    ([name, state]) => [name, state === true] as const,
  );
  return { states: new Map(states), location: named("feature gates") };
}

function streamImages(pool: MachineConfigPool, objects: ClusterObjects, release: Release): OsImages | undefined {
  const streams = objects.get("OSImageStream")?.value;
  const inherits = release.images.customPoolsInheritStream && !STANDARD_POOLS.includes(nameOf(pool));
  const name =
    pool.spec?.osImageStream?.name ||
    (inherits && objects.get("MachineConfigPool", "worker")?.value.spec?.osImageStream?.name) ||
    streams?.status?.defaultStream;
  const stream = listAt(streams, "status", "availableStreams").find((stream) => textAt(stream, "name") === name);
  const [os, osExtensions = ""] = [textAt(stream, "osImage"), textAt(stream, "osExtensionsImage")];
  return os ? { os, osExtensions, stream: name } : undefined;
}

/** Where the dump lacks the objects that name the images, a rendered config or the templates' MachineConfigs show them. */
function shownImages(pool: MachineConfigPool, objects: ClusterObjects): OsImages {
  const candidates = [pool, ...["worker", "master"].map((name) => objects.get("MachineConfigPool", name)?.value)];
  const configs = candidates.flatMap((candidate) => renderedConfigOf(candidate, objects) ?? []);
  const plain = configs.find((config) => annotationOf(config, OVERRIDDEN_ANNOTATION) === undefined);
  const [template] = templateConfigsIn(objects);
  return {
    os: plain?.value.spec?.osImageURL ?? template?.value.spec?.osImageURL ?? "",
    osExtensions: (plain ?? configs[0])?.value.spec?.baseOSExtensionsContainerImage ?? "",
  };
}

export function hasOsStreams(gates: FeatureGates): boolean {
  return gates.states.get("OSStreams") === true;
}

export function clusterFactsOf(objects: ClusterObjects, location: Location, findings: Findings): ClusterFacts {
  const lacks = objects.all("MachineConfigPool").length === 0 ? "MachineConfigPool" : undefined;
  const templateConfigs = templateConfigsIn(objects);
  if (lacks || templateConfigs.length === 0) {
    const message = `This is not the dump of a cluster: it has no ${lacks ?? "MachineConfig that the operator made, such as 00-worker"}.`;
    refuse("dump-incomplete", location, message, DUMP_FIX);
  }
  const release = releaseOf(objects, findings);
  const gates = gatesOf(objects, release);
  const spec = objects.controllerConfig()?.value.spec;
  const clusterVersion = objects.get("ClusterVersion", "version")?.value;
  return {
    release,
    gates,
    templateConfigs,
    releaseImage: textAt(clusterVersion, "status", "desired", "image") ?? spec?.releaseImage ?? "",
    osImagesOf(pool, now) {
      if (hasOsStreams(gates)) return streamImages(pool, now, release) ?? shownImages(pool, now);
      if (!spec) return shownImages(pool, now);
      return { os: spec.baseOSContainerImage, osExtensions: spec.baseOSExtensionsContainerImage ?? "" };
    },
  };
}
