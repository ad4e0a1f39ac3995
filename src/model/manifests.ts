// Manifests of every kind, and the one folder in which an install gathers them.
import type { Sourced } from "./diagnostics/location";
import { toJson } from "../formats/go/json";
import { compareStrings } from "../formats/go/strings";
import { isList, type Path, type Value } from "../formats/go/value";
import type { DNS, FeatureGate, Infrastructure, Network, Proxy } from "./cluster-config";
import type { MachineOSConfig } from "./layering";
import type { LaterSetting, MachineConfig, MachineConfigPool, Producer } from "./machine-config";
import { type ConfigMap, type KubeObject, nameOf, type Secret } from "./object";
import type { OSImageStream } from "./images";
import type * as settings from "./node-settings";
import type { PerformanceProfile } from "./tuning";

/** The kinds that are checked against a schema when read. */
export interface Kinds {
  APIServer: settings.APIServer;
  ClusterImagePolicy: settings.ClusterImagePolicy;
  ConfigMap: ConfigMap;
  ContainerRuntimeConfig: settings.ContainerRuntimeConfig;
  DNS: DNS;
  FeatureGate: FeatureGate;
  Image: settings.Image;
  ImageContentSourcePolicy: settings.ImageContentSourcePolicy;
  ImageDigestMirrorSet: settings.ImageDigestMirrorSet;
  ImagePolicy: settings.ImagePolicy;
  ImageTagMirrorSet: settings.ImageTagMirrorSet;
  Infrastructure: Infrastructure;
  KubeletConfig: settings.KubeletConfig;
  MachineConfig: MachineConfig;
  MachineConfigPool: MachineConfigPool;
  MachineOSConfig: MachineOSConfig;
  Network: Network;
  Node: settings.Node;
  OSImageStream: OSImageStream;
  PerformanceProfile: PerformanceProfile;
  Proxy: Proxy;
  Scheduler: KubeObject;
  Secret: Secret;
}

export interface Manifest<T = KubeObject> extends Sourced<T> {
  /** The name of its file in the one folder that upstream's controller reads, which decides the order. */
  readonly fileName: string;
  /** Who made it, if the user did not. */
  readonly producer?: Producer;
  /** As in a `Component`. */
  readonly later?: readonly LaterSetting[];
  /** A scalar as the user typed it, such as `0644`. */
  readonly scalarText?: (path: Path) => string | undefined;
  /** Upstream reads it as JSON, and so sees its numbers and spaces as they were typed. */
  readonly isJson?: boolean;
  /** Where `isJson`, its whole file as it was typed. */
  readonly jsonText?: string;
  /** Not a kind that we know, or a known name in another API group or version; it has not been checked. */
  readonly foreign?: boolean;
}

/** Copies sets of manifests into one folder, as bootkube.sh does: a later file replaces one of the same name. */
export function copyTogether(...sets: (readonly Manifest[])[]): Manifest[] {
  let folder: readonly Manifest[] = [];
  for (const set of sets) {
    const names = new Set(set.map(({ fileName }) => fileName));
    folder = [...folder.filter(({ fileName }) => !names.has(fileName)), ...set];
  }
  return folder.toSorted((a, b) => compareStrings(a.fileName, b.fileName));
}

export function ofKind<K extends keyof Kinds>(manifests: readonly Manifest[], kind: K): Manifest<Kinds[K]>[] {
  return manifests.filter(({ value, foreign }) => value.kind === kind && !foreign) as Manifest<Kinds[K]>[];
}

/** The cluster-wide object of a kind: the last one named `cluster`. */
export function singleton<K extends keyof Kinds>(
  manifests: readonly Manifest[],
  kind: K,
): Manifest<Kinds[K]> | undefined {
  return ofKind(manifests, kind).findLast(({ value }) => nameOf(value) === "cluster");
}

/**
 * The numbers in `value`, the part at `path`, that a JSON manifest spells as Go would not: 100.0 or 1e3. YAML reaches
 * upstream's decoders as compact JSON, which has none.
 */
export function oddlySpeltNumbers(manifest: Manifest, path: Path, value: Value | undefined): Path[] {
  if (typeof value === "number") {
    const typed = manifest.isJson ? manifest.scalarText?.(path) : undefined;
    return typed === undefined || typed === toJson(value) ? [] : [path];
  }
  if (typeof value !== "object" || value === null) return [];
  const members = isList(value) ? [...value.entries()] : Object.entries(value);
  return members.flatMap(([step, member]) => oddlySpeltNumbers(manifest, [...path, step], member));
}
