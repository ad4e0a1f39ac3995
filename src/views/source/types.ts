import type { Location } from "../../model/diagnostics/location";
import type { IgnitionConfig } from "../../formats/ignition/types";
import type { InputDocument } from "../../load/documents";
import type { MachineConfigSpec } from "../../model/machine-config";
import type { Release } from "../../releases/release";

/** What the nodes of one pool are given, from any kind of source. */
export interface NodeConfig {
  /** `merged` is our own merge of manifests, which holds nothing that the release would add. */
  readonly form: "rendered" | "component" | "ignition" | "merged";
  readonly name?: string;
  /** As it was written. */
  readonly spec: MachineConfigSpec;
  /** `spec.config` at the newest version. */
  readonly ignition: IgnitionConfig;
  readonly ignitionVersion?: string;
  readonly redacted?: boolean;
  readonly preview?: boolean;
}

/** How a pool's OS image is layered. */
export interface Layer {
  /** The user's stages by architecture; absent where only the built image is known. */
  readonly containerfiles?: ReadonlyMap<string, string>;
  readonly preBuiltImage?: string;
}

export interface Unrendered {
  readonly manifest: InputDocument;
  /** Those that it may reach. */
  readonly pools: readonly string[];
}

/** The name of the only pool of a config that does not say whose it is. */
export const UNKNOWN_POOL = "";

export interface ConfigSource {
  readonly kind: "rendered-folder" | "manifests" | "cluster" | "one-config";
  readonly location: Location;
  /** Each is read when it is needed. How manifests merge depends on the release. */
  readonly pools: ReadonlyMap<string, (release: Release) => NodeConfig>;
  readonly release?: { readonly version: string; readonly commit?: string };
  /** The MachineConfiguration, which holds the node disruption policy. */
  readonly policy?: InputDocument;
  readonly singleNode?: boolean;
  readonly layers?: ReadonlyMap<string, Layer>;
  /** Manifests from which only a render makes MachineConfigs. */
  readonly unrendered?: readonly Unrendered[];
  /** In a must-gather: the configs that nodes were first given. */
  readonly bootstrap?: ConfigSource;
}
