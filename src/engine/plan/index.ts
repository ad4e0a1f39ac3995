// The stages of a plan, in order: what a running cluster does with a change. Nothing here reads or writes a file.
import type { Diagnostic, Findings } from "../../model/diagnostics/findings";
import { type Outcome, outcomeOf } from "../../model/diagnostics/outcome";
import { nameOf } from "../../model/object";
import { renderedNameOf } from "../controller/running/cluster";
import { reportEffects } from "../controller/running/effects";
import type { ClusterObjects } from "../controller/running/objects";
import type { PoolOutcome } from "../controller/running/renderer";
import { noteCensorship } from "../controller/running/replay";
import { type ChangeStep, Session } from "../controller/running/session";
import { predictRestart } from "./restart";
import { type Move, type PoolPrediction, predictRollout } from "./rollout";
import { checkPools, newConfigOf, resultOf, type RunningCluster, settle } from "./running-cluster";

export interface Prediction {
  /** The cluster's objects once it has settled. */
  readonly objects: ClusterObjects;
  readonly pools: readonly PoolPrediction[];
  readonly moves: readonly Move[];
}

export function planChange(cluster: RunningCluster, steps: readonly ChangeStep[], findings: Findings): Prediction {
  const session = sessionOn(cluster, findings);
  for (const step of steps) session.take(step);
  findings.drop((diagnostic) => cluster.replay.warnings.some((known) => isSame(known, diagnostic)));

  const { objects, controllers, edits } = session;
  const outcomes = settle(cluster, objects);
  reportEffects({ replay: cluster.replay, edits, controllers, pools: outcomes, findings });
  noteDoubts(cluster, steps, outcomes, objects, findings);
  if (edits.length > 0) checkNodes(cluster, objects, outcomes, findings);
  const afterRestart = predictRestart(cluster, controllers, edits, findings);
  return { objects, ...predictRollout(cluster.objects, objects, outcomes, afterRestart, findings) };
}

function sessionOn({ facts, objects, replay, files }: RunningCluster, findings: Findings): Session {
  return new Session(facts, objects.copy(), { ...files, substitutes: replay.substitutes }, findings);
}

function isSame(a: Diagnostic, b: Diagnostic): boolean {
  return a.code === b.code && a.message === b.message;
}

/** Why a new name may not be the cluster's. */
function noteDoubts(
  cluster: RunningCluster,
  steps: readonly ChangeStep[],
  outcomes: ReadonlyMap<string, PoolOutcome>,
  objects: ClusterObjects,
  findings: Findings,
): void {
  const isRenamed = (name: string): boolean => renderedNameOf(name, objects) !== renderedNameOf(name, cluster.objects);
  for (const [name, { merge, rendered, frozenBy }] of outcomes) {
    if (!isRenamed(name)) continue;
    for (const { reason, fix } of merge.caveats) findings.approximate(reason, fix);
    noteCensorship(cluster.replay, findings);
    if (rendered && frozenBy.length > 0)
      findings.approximate(
        `The pool ${name} renders once before it freezes, with whatever is there by then.`,
        "Correct the error.",
      );
  }

  // A pool renders five seconds after an event, so it may get in before the manifest that stops it.
  const stopped = [...outcomes].filter(([, { rendered }]) => !rendered).map(([name]) => name);
  for (const name of stopped.length > 0 ? resultOf(renderedMidway(cluster, steps, stopped), findings) : []) {
    findings.approximate(
      `If the manifests are applied slowly, the pool ${name} renders the first of them before a later one stops it.`,
      "Correct the error.",
    );
  }
}

/** Those of the pools that would render after some of the steps. */
function renderedMidway(
  cluster: RunningCluster,
  steps: readonly ChangeStep[],
  pools: readonly string[],
): Outcome<Set<string>> {
  return outcomeOf((found) => {
    const session = sessionOn(cluster, found);
    const rendered = new Set<string>();
    for (const step of steps.slice(0, -1)) {
      for (const name of session.take(step) ? pools.filter((one) => !rendered.has(one)) : []) {
        const pool = session.objects.get("MachineConfigPool", name);
        const config = pool && newConfigOf(cluster.renderer.one(pool, session.objects), cluster);
        if (config && nameOf(config) !== renderedNameOf(name, cluster.objects)) rendered.add(name);
      }
    }
    return rendered;
  });
}

/** The checks of a render, but only for what they did not find before the change. */
function checkNodes(
  cluster: RunningCluster,
  objects: ClusterObjects,
  outcomes: ReadonlyMap<string, PoolOutcome>,
  findings: Findings,
): void {
  const check = (state: ClusterObjects, pools: ReadonlyMap<string, PoolOutcome>): readonly Diagnostic[] =>
    outcomeOf((found) => {
      for (const diagnostic of [...pools.values()].flatMap(({ merge }) => merge.diagnostics))
        if (diagnostic.severity !== "error") found.add(diagnostic);
      checkPools(state, pools, cluster.facts, found);
    }).diagnostics;
  const now = check(objects, outcomes);
  const earlier = now.length > 0 ? check(cluster.objects, cluster.replay.pools) : [];
  for (const diagnostic of now) if (!earlier.some((known) => isSame(known, diagnostic))) findings.add(diagnostic);
}
