// For each file of a pool, all that its MachineConfigs say about it.
import type { Location } from "../../model/diagnostics/location";
import type { Path } from "../../formats/go/value";
import { contentsOf } from "../../formats/ignition/contents";
import type { File, Resource } from "../../formats/ignition/types";
import type { Component } from "../../model/machine-config";
import { ignitionOf, locateInIgnition } from "../controller/pools/ignition-of";
import type { Release } from "../../releases/release";

/** One MachineConfig's entry for a file. */
export interface Layer {
  readonly config: Component;
  readonly file: File;
  readonly at: (...path: Path) => Location;
}

/** Only the paths that have several entries, each in merge order. */
export type Layers = readonly (readonly Layer[])[];

export function filesOf(config: Component, release: Release): Layer[] {
  return (ignitionOf(config, release)?.storage?.files ?? []).map((file, index) => ({
    config,
    file,
    at: (...path) => locateInIgnition(config, release, "storage", "files", index, ...path),
  }));
}

export function layersOf(configs: readonly Component[], release: Release): Layers {
  const byPath = new Map<string, Layer[]>();
  for (const layer of configs.flatMap((config) => filesOf(config, release))) {
    const earlier = byPath.get(layer.file.path);
    if (earlier) earlier.push(layer);
    else byPath.set(layer.file.path, [layer]);
  }
  return [...byPath.values()].filter((layers) => layers.length > 1);
}

export function hasSource({ file }: Layer): boolean {
  return file.contents?.source !== undefined;
}

/** What a node would write, if that can be known. Past a limit, no rule unpacks anything. */
export function bytesOf(resource: Resource | undefined, canUnpack: boolean): Buffer | "broken" | "too large" {
  return resource?.compression && !canUnpack ? "too large" : (contentsOf(resource) ?? "broken");
}

/** Tells of an entry whether it gives other bytes than `layer` does. */
export function differsFrom(layer: Layer, canUnpack: boolean): (other: Layer) => boolean {
  let ours: ReturnType<typeof bytesOf> | undefined;
  return (other) => {
    if (other.file.contents?.source === layer.file.contents?.source) return false;
    ours ??= bytesOf(layer.file.contents, canUnpack);
    const theirs = bytesOf(other.file.contents, canUnpack);
    return typeof ours === "string" || typeof theirs === "string" || !ours.equals(theirs);
  };
}
