import type { Findings } from "../../model/diagnostics/findings";
import type { Component, MachineConfigPool } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import type { Release } from "../../releases/release";

/** What a render has by the time its pools are merged. */
export interface LintContext {
  readonly manifests: readonly Manifest[];
  readonly pools: readonly Manifest<MachineConfigPool>[];
  readonly components: readonly Component[];
  /** A pool with errors is not among these. */
  readonly rendered: readonly RenderedPool[];
  readonly release: Release;
  readonly findings: Findings;
  /** False past an unpacked size limit. */
  readonly canUnpack: boolean;
}

/** A pool and what it selects, in merge order. Unlike a rendered pool, it may hold invalid MachineConfigs. */
export type Selection = Pick<RenderedPool, "name" | "pool" | "components">;

/** Rules report only on what the user can edit. */
export function isUsers({ producer }: Component): boolean {
  return producer.kind === "manifest";
}
