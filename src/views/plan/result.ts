// What `plan -o json` prints: the result of `diff`, and more. Programs read it: add fields, but never change or remove one.
import type { Rollout } from "../../engine/controller/running/nodes";
import type { Caveat } from "../../model/diagnostics/findings";
import type { StoredDiagnostic } from "../../model/report";
import type { DiffResult, PoolDiff } from "../diff/result";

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
}

/** Nothing changes on any node, and there is no error and no warning. */
export function isQuiet({ differs, diagnostics }: PlanResult): boolean {
  return !differs && diagnostics.every(({ severity }) => severity === "note");
}
