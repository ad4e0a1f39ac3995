// What `plan -o json` prints: the result of `diff`, and more. Programs read it: add fields, but never change or remove one.
import type { Rollout } from "../../engine/plan/rollout";
import type { Caveat } from "../../model/diagnostics/findings";
import type { StoredDiagnostic } from "../../model/report";
import type { Difference, DiffResult, PoolDiff } from "../diff/result";

export interface PoolPlan extends PoolDiff, Rollout {
  /** Its rendered name after the controller's next start, where that is yet another. */
  readonly afterRestart?: string;
  /** Why it cannot render: it waits for a failed object, or it reports RenderDegraded. */
  readonly blocked?: "frozen" | "degraded";
}

/** Nodes that go to another pool, and what each of them does about it. */
export interface NodeMove extends Pick<PoolDiff, "before" | "after" | "action" | "steps" | "changes"> {
  readonly nodes: readonly string[];
  /** The two pools. Absent where the operator does not manage the nodes. */
  readonly from?: string;
  readonly to?: string;
}

/** Something of the release that one of the user's MachineConfigs hides, and that the new release changes. */
export interface Override extends Pick<Difference, "change" | "details" | "diff"> {
  /** A path, or `osImageURL`. `change`, `details` and `diff` are the release's own, which nodes do not get. */
  readonly name: string;
  /** A drop-in can replace only a unit's command. One that `loses` is itself overridden after the upgrade. */
  readonly effect: "replaces" | "replaces-command" | "loses";
  readonly machineConfig: string;
  readonly file?: string;
  readonly line?: number;
  readonly pools: readonly string[];
}

/** One of the pools' `changes`, once for all that have it. */
export interface ReleaseChange extends Pick<Difference, "kind" | "name" | "change"> {
  /** Its text differs only in the images that it names. */
  readonly onlyImages: boolean;
  readonly pools: readonly string[];
}

export interface UpgradeSummary {
  /** The two versions. */
  readonly from: string;
  readonly to: string;
  /** Those of the plan's diagnostics that keep the upgrade from starting or finishing. */
  readonly blockers: readonly StoredDiagnostic[];
  readonly overrides: readonly Override[];
  readonly changes: readonly ReleaseChange[];
  /** Defaults that an older release wrote, and that stay. */
  readonly leftBehind: readonly { readonly machineConfig: string; readonly paths: readonly string[] }[];
}

export interface PlanResult extends DiffResult {
  readonly formatVersion: 1;
  /** `release` if we reproduced the dump and know all that the new names depend on. */
  readonly fidelity: "release" | "approximate";
  readonly fidelityReasons: readonly Caveat[];
  /** Every pool, by name. */
  readonly pools: readonly PoolPlan[];
  readonly moves: readonly NodeMove[];
  /** `file` is the path as it was given. */
  readonly diagnostics: readonly StoredDiagnostic[];
  /** Only with `--to-release`. */
  readonly upgrade?: UpgradeSummary;
}

/** Nothing changes on any node, and there is no error and no warning. */
export function isQuiet({ differs, diagnostics }: PlanResult): boolean {
  return !differs && diagnostics.every(({ severity }) => severity === "note");
}
