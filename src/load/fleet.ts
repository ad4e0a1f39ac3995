// The fleet file: many clusters' options, with what they share written once.
import { dirname, isAbsolute, join, resolve } from "node:path";
import { valueAt } from "../formats/go/value";
import { Findings, refuse, splitCodes, unknownCodes } from "../model/diagnostics/findings";
import { type Location, named, type Sourced } from "../model/diagnostics/location";
import { outcomeOf } from "../model/diagnostics/outcome";
import { nearest } from "../model/diagnostics/wording";
import { readDocument } from "./documents";
import { copyOf } from "./manifests";
import type { RenderOptions } from "./options";
import { checkSchema } from "./schema";
import type { FileCache } from "./file-cache";

const FORMAT_VERSION = 1;

/** The options whose text is no path. */
const PLAIN_TEXTS = ["releaseImage", "payloadVersion", "operatorVersion", "infraId", "disable"];
const OUTPUTS = ["snapshot", "destDir"] as const;

export interface ClusterOptions extends Omit<RenderOptions, "release" | "imageFlags"> {
  readonly release?: string;
  readonly snapshot?: string;
  readonly destDir?: string;
}

/** Plain data, so that another thread can be given it. */
export interface FleetCluster {
  readonly name: string;
  /** With the defaults, and with paths as seen from the working folder. */
  readonly options: ClusterOptions;
  readonly location: Location;
}

interface FleetFile {
  readonly defaults?: ClusterOptions & { readonly name?: string };
  readonly clusters: readonly (ClusterOptions & { readonly name: string })[];
}

export interface Selection {
  /** Only the clusters of these names. */
  readonly cluster?: readonly string[];
  /** Only every `count`th of them, starting with the one at `number`, which counts from 1. */
  readonly shard?: { readonly number: number; readonly count: number };
}

function seenFrom(folder: string, options: ClusterOptions): ClusterOptions {
  const moved = (value: unknown): unknown => {
    if (typeof value === "string") return isAbsolute(value) ? value : join(folder, value);
    if (Array.isArray(value)) return value.map(moved);
    return typeof value === "object" && value
      ? Object.fromEntries(Object.entries(value).map(([key, member]) => [key, moved(member)]))
      : value;
  };
  return Object.fromEntries(
    Object.entries(options).map(([key, value]) => [key, PLAIN_TEXTS.includes(key) ? value : moved(value)]),
  );
}

function withDefaults(defaults: ClusterOptions, own: ClusterOptions): ClusterOptions {
  return {
    ...defaults,
    ...own,
    manifests: [...(defaults.manifests ?? []), ...(own.manifests ?? [])],
    disable: [...(defaults.disable ?? []), ...(own.disable ?? [])],
    pointerIgnition: { ...defaults.pointerIgnition, ...own.pointerIgnition },
  };
}

/** What the schema cannot say. */
function checkFleet(
  { value: { defaults = {}, clusters }, at }: Sourced<FleetFile>,
  folder: string,
  findings: Findings,
): void {
  for (const key of ["name", ...OUTPUTS] as const) {
    if (defaults[key] === undefined) continue;
    findings.error("fleet-invalid", at("defaults", key), `Clusters cannot share one ${key}.`, "Give each its own.");
  }
  for (const { message, fix } of unknownCodes(splitCodes(defaults.disable ?? []))) {
    findings.error("fleet-invalid", at("defaults", "disable"), message, fix);
  }
  const owners = new Map<string, string>();
  clusters.forEach((cluster, index) => {
    for (const { message, fix } of unknownCodes(splitCodes(cluster.disable ?? []))) {
      findings.error("fleet-invalid", at("clusters", index, "disable"), message, fix);
    }
    for (const key of ["name", ...OUTPUTS] as const) {
      const value = cluster[key];
      if (value === undefined) continue;
      const id = key === "name" ? `name ${value}` : resolve(folder, value);
      const owner = owners.get(id);
      if (owner === undefined) owners.set(id, cluster.name);
      else
        findings.error(
          "fleet-invalid",
          at("clusters", index, key),
          `The cluster ${owner} has this ${key} already.`,
          "Give each cluster its own.",
        );
    }
  });
}

function selected(clusters: readonly FleetCluster[], { cluster: asked, shard }: Selection): FleetCluster[] {
  const names = clusters.map(({ name }) => name);
  for (const name of asked?.filter((name) => !names.includes(name)) ?? []) {
    const meant = nearest(name, names);
    const fix = meant ? `Did you mean ${meant}?` : "Use a name from the fleet file.";
    refuse("flag-invalid", named("--cluster"), `The fleet has no cluster ${JSON.stringify(name)}.`, fix);
  }
  return clusters
    .filter(({ name }) => asked?.includes(name) ?? true)
    .filter((_, index) => !shard || index % shard.count === shard.number - 1);
}

export function readFleet(path: string, selection: Selection, fileCache: FileCache): FleetCluster[] {
  const { value: file, diagnostics } = outcomeOf((findings) => {
    const document = readDocument(fileCache.read(path, "the fleet file"), findings);
    const format = valueAt(document.value, "formatVersion");
    if (typeof format === "number" && format > FORMAT_VERSION) {
      const message = `This fleet file has format ${format}; this release reads up to ${FORMAT_VERSION}.`;
      refuse("format-too-new", document.at("formatVersion"), message, "Upgrade mco-render.");
    }
    const checked = checkSchema<FleetFile>("fleet", copyOf(document), findings);
    if (checked) checkFleet(checked, dirname(path), findings);
    return checked;
  });
  // A misspelt key or a second document would leave manifests or clusters unchecked, so no warning passes.
  const findings = new Findings();
  for (const found of diagnostics) findings.add({ ...found, severity: "error" });
  if (!file || findings.hasErrors) return findings.stop();

  const clusters = file.value.clusters.map(({ name, ...own }, index) => {
    const { file: fileName, line, column } = file.at("clusters", index);
    const options = seenFrom(dirname(path), withDefaults(file.value.defaults ?? {}, own));
    return { name, options, location: { ...named(fileName), line, column } };
  });
  return selected(clusters, selection);
}

/** The files and folders that several clusters read. */
export function sharedPaths(clusters: readonly FleetCluster[]): string[] {
  const uses = new Map<string, number>();
  for (const [key, value] of clusters.flatMap(({ options }) => Object.entries(options))) {
    for (const path of PLAIN_TEXTS.includes(key) ? [] : [value].flat()) {
      if (typeof path === "string") uses.set(path, (uses.get(path) ?? 0) + 1);
    }
  }
  return [...uses].flatMap(([path, count]) => (count > 1 ? path : []));
}
