// What every check is given, and each MachineConfig's own entries for files.
import type { Path } from "../../formats/go/value";
import { contentsOf } from "../../formats/ignition/contents";
import type { File, Resource } from "../../formats/ignition/types";
import type { ControllerConfig } from "../../model/cluster-config";
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import type { Component, MachineConfigPool } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import type { Release } from "../../releases/release";
import { ignitionOf, locateInIgnition } from "../controller/pools/ignition-of";
import type { RenderedPool } from "../controller/pools/rendered-pool";

/** What a render has by the time its pools are merged. */
export interface CheckContext {
  readonly manifests: readonly Manifest[];
  readonly pools: readonly Manifest<MachineConfigPool>[];
  readonly components: readonly Component[];
  /** A pool with errors is not among these. */
  readonly rendered: readonly RenderedPool[];
  readonly release: Release;
  readonly findings: Findings;
  /** The platform, network type and topology. */
  readonly controllerConfig?: ControllerConfig;
  /** As `Cluster` has it, where there is one. */
  readonly installConfig?: unknown;
  /** False past an unpacked size limit. */
  readonly canUnpack: boolean;
}

/** A pool and what it selects, in merge order. Unlike a rendered pool, it may hold invalid MachineConfigs. */
export type Selection = Pick<RenderedPool, "name" | "pool" | "components">;

/** Rules report only on what the user can edit. */
export function isUsers({ producer }: Component): boolean {
  return producer.kind === "manifest";
}

/** One MachineConfig's entry for a file. */
export interface GivenFile {
  readonly config: Component;
  readonly file: File;
  readonly at: (...path: Path) => Location;
}

/** Only the paths that have several entries, each in merge order. */
export type ContestedFiles = readonly (readonly GivenFile[])[];

export function filesOf(config: Component, release: Release): GivenFile[] {
  return (ignitionOf(config, release)?.storage?.files ?? []).map((file, index) => ({
    config,
    file,
    at: (...path) => locateInIgnition(config, release, "storage", "files", index, ...path),
  }));
}

export function contestedFiles(configs: readonly Component[], release: Release): ContestedFiles {
  const byPath = new Map<string, GivenFile[]>();
  for (const given of configs.flatMap((config) => filesOf(config, release))) {
    const earlier = byPath.get(given.file.path);
    if (earlier) earlier.push(given);
    else byPath.set(given.file.path, [given]);
  }
  return [...byPath.values()].filter((versions) => versions.length > 1);
}

export function hasSource({ file }: GivenFile): boolean {
  return file.contents?.source !== undefined;
}

/** What a node would write, if that can be known. Past a limit, no rule unpacks anything. */
export function bytesOf(resource: Resource | undefined, canUnpack: boolean): Buffer | "broken" | "too large" {
  return resource?.compression && !canUnpack ? "too large" : (contentsOf(resource) ?? "broken");
}

/** Tells of an entry whether it gives other bytes than `given` does. */
export function differsFrom(given: GivenFile, canUnpack: boolean): (other: GivenFile) => boolean {
  let ours: ReturnType<typeof bytesOf> | undefined;
  return (other) => {
    if (other.file.contents?.source === given.file.contents?.source) return false;
    ours ??= bytesOf(given.file.contents, canUnpack);
    const theirs = bytesOf(other.file.contents, canUnpack);
    return typeof ours === "string" || typeof theirs === "string" || !ours.equals(theirs);
  };
}
