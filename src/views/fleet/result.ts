// What `fleet -o json` prints. Programs read it: add fields, but never change or remove one within a format version.
import type { Fidelity, FidelityReason, StoredDiagnostic } from "../../model/report";
import type { Action, PoolDiff } from "../diff/result";

export type FleetCommand = "render" | "check" | "lint";

/** From the best to the worst. Each one's index is its exit status. */
export const STATUSES = ["ok", "differs", "failed"] as const;

/** `differs`: the golden files are out of date or, for `lint`, there are findings. `failed`: it could not be done. */
export type ClusterStatus = (typeof STATUSES)[number];

export interface ClusterSummary {
  readonly name: string;
  readonly status: ClusterStatus;
  /** The minor release whose rules were used. Absent if the cluster failed. */
  readonly release?: string;
  readonly fidelity?: Fidelity;
  /** For `check`, the worst of the pools' actions. Absent if nothing was stored to compare with. */
  readonly action?: Action;
  /** Every pool. Its changes are in the groups that name the cluster. */
  readonly pools: readonly Pick<PoolDiff, "name" | "action" | "before" | "after">[];
}

/** The changes that just these clusters have. A cluster may be in several groups. */
export interface ChangeGroup {
  readonly clusters: readonly string[];
  readonly action: Action;
  /** Only the pools that change. Rendered names differ between clusters, so these have no `before` and `after`. */
  readonly pools: readonly PoolDiff[];
  /** What is out of date, though it is no change of a pool: a missing snapshot, say. */
  readonly notes: readonly string[];
}

export interface Finding extends StoredDiagnostic {
  /** Another program's own words. */
  readonly quote?: string;
}

/** Clusters with the same finding. Where it is in a file of each cluster's own, the place is that of the first. */
export interface FindingGroup extends Finding {
  readonly clusters: readonly string[];
}

/** One reason for the fidelity `approximate`, with the clusters that have it. */
export interface ReasonGroup extends FidelityReason {
  readonly clusters: readonly string[];
}

export interface FleetResult {
  readonly formatVersion: 1;
  readonly command: FleetCommand;
  /** The worst of the clusters'. */
  readonly status: ClusterStatus;
  readonly action: Action;
  /** In the fleet file's order. */
  readonly clusters: readonly ClusterSummary[];
  /** The worst action first, then the most clusters. Empty but for `check`. */
  readonly changes: readonly ChangeGroup[];
  /** Errors first. A cluster that failed has at least one. */
  readonly findings: readonly FindingGroup[];
  /** The most clusters first. */
  readonly fidelityReasons: readonly ReasonGroup[];
}
