// What `diff`, `show` and `explain` see of a source, whatever its kind.
import type { Unrendered } from "../../engine/rendering/unrendered";
import { compareStrings } from "../../formats/go/strings";
import type { IgnitionConfig } from "../../formats/ignition/types";
import type { InputDocument } from "../../load/documents";
import { refuse } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import type { Component, MachineConfigSpec } from "../../model/machine-config";
import type { ComponentOrigin } from "../../model/report";
import type { SecretMarks } from "../../model/secrets/marks";

/** What the nodes of one pool are given, from any kind of source. */
export interface NodeConfig {
  /** `merged` is what some manifests add to a pool, without all that the release gives every cluster. */
  readonly form: "rendered" | "component" | "ignition" | "merged";
  readonly name?: string;
  /** As it was written. */
  readonly spec: MachineConfigSpec;
  /** `spec.config` at the newest version. */
  readonly ignition: IgnitionConfig;
  readonly ignitionVersion?: string;
  readonly redacted?: boolean;
  readonly preview?: boolean;
  /** It was rendered around stand-ins, so no cluster has its name. */
  readonly hasStandIns?: boolean;
}

/** How a pool's OS image is layered. */
export interface Layering {
  /** The user's stages by architecture; absent where only the built image is known. */
  readonly containerfiles?: ReadonlyMap<string, string>;
  readonly preBuiltImage?: string;
}

/** What a source has beside its configs. It is compared as it is written. */
export interface Beside extends Unrendered {
  /** Those that it may reach. Default: all. */
  readonly pools?: readonly string[];
  /** Where the source is a dump, its kind. One dump may have been asked for more kinds than another. */
  readonly dumpedKind?: string;
}

/** A MachineConfig in a merge. Its own file is read only when it is asked for. */
export interface Member {
  readonly origin: ComponentOrigin;
  readonly component: () => Component;
}

/** How a source's configs came about. */
export interface Merges {
  /** Each pool's MachineConfigs, in merge order. */
  readonly pools: ReadonlyMap<string, () => readonly Member[]>;
  /** Of all MachineConfigs, whether a pool selects them or not. */
  readonly origins: readonly ComponentOrigin[];
  /** The built-in templates stood in for the release's. */
  readonly isPreview: boolean;
}

/** A node, as its daemon's annotations describe it. */
export interface NodeState {
  readonly name: string;
  readonly pool: string;
  readonly current: string;
  readonly desired: string;
  readonly state: string;
  /** Only for one that is stuck. It may quote a secret. */
  readonly reason?: string;
  readonly at: (annotation: string) => Location;
}

/** Something that a node says is not as its config has it. No dump holds the node's own version. */
export interface Drift {
  readonly pool: string;
  readonly kind: "file" | "unit" | "kernel-arguments" | "os-image";
  readonly name: string;
  /** Who says so, and which MachineConfig owns it. */
  readonly message: string;
}

/** The name of the only pool of a config that does not say whose it is. */
export const UNKNOWN_POOL = "";

export interface ConfigSource {
  /** Of manifests, a `rendering` has each pool's whole config, and `manifests` only what they add to it. */
  readonly kind: "rendered-folder" | "rendering" | "manifests" | "cluster" | "one-config";
  readonly location: Location;
  /** Each is read when it is needed. */
  readonly pools: ReadonlyMap<string, () => NodeConfig>;
  /** Absent where the source has only the result of a merge. */
  readonly merges?: () => Merges;
  /** The MachineConfiguration, which holds the node disruption policy. */
  readonly policy?: InputDocument;
  readonly singleNode?: boolean;
  /** What its MachineConfigs mark as secret. Whoever shows a part of it must pass these on to `redact`. */
  readonly secrets?: SecretMarks;
  readonly layering?: ReadonlyMap<string, Layering>;
  /** Absent where the source cannot say. */
  readonly unrendered?: readonly Beside[];
  /** Of its pools and its cluster, those that no config holds. Each counts only where both sources have it. */
  readonly settings?: () => readonly Beside[];
  /** Where a dump has its nodes, or their files: for each pool, the config that one of them runs. */
  readonly onNodes?: ConfigSource;
  readonly nodes?: readonly NodeState[];
  readonly drift?: readonly Drift[];
}

/** The pools in name order, or only the one that was asked for. */
export function choosePools(names: Iterable<string>, asked: string | undefined, location?: Location): string[] {
  const pools = [...new Set(names)].sort(compareStrings);
  if (pools.length === 0) refuse("no-config", location, "There is no MachineConfig here.", "Check the path.");
  if (asked === undefined) return pools;
  if (pools.includes(asked)) return [asked];
  refuse("pool-not-found", location, `There is no pool ${JSON.stringify(asked)}.`, `Use one of ${pools.join(", ")}.`);
}

export function refuseSeveralPools(pools: readonly string[], location: Location, cause: string): never {
  refuse("pool-ambiguous", location, cause, `Add --pool with one of ${pools.join(", ")}.`);
}
