import type { Component, MachineConfig, MachineConfigPool } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";

export interface RenderedPool {
  readonly name: string;
  readonly pool: Manifest<MachineConfigPool>;
  /** What the pool selects, in merge order. */
  readonly components: readonly Component[];
  /** `rendered-<pool>-<hash>`, exactly as it is written. */
  readonly config: MachineConfig;
  /** What earlier pools of the same name rendered. Upstream writes these too, and nothing refers to them. */
  readonly superseded?: readonly MachineConfig[];
}
