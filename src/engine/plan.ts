// The stages of a plan, in order: what a running cluster does with a change. Nothing here reads or writes a file.
import { valueAt } from "../formats/go/value";
import type { Diagnostic, Findings } from "../model/diagnostics/findings";
import type { Location, Sourced } from "../model/diagnostics/location";
import { accept, type Outcome, outcomeOf } from "../model/diagnostics/outcome";
import { counted } from "../model/diagnostics/wording";
import type { Component, MachineConfig, MachineConfigPool } from "../model/machine-config";
import type { Manifest } from "../model/manifests";
import { type KubeObject, nameOf } from "../model/object";
import { lintRender } from "./checks";
import { type ClusterFacts, DUMP_FIX, factsOf, renderedConfigOf } from "./controller/running/cluster";
import { Controllers } from "./controller/running/controllers";
import { reportEffects } from "./controller/running/effects";
import {
  configOfNode,
  isPaused,
  type Placement,
  placements,
  type Rollout,
  rolloutOf,
} from "./controller/running/nodes";
import { ClusterObjects } from "./controller/running/objects";
import { type PoolOutcome, Renderer } from "./controller/running/renderer";
import { haveSameSpec, type Replay, replay } from "./controller/running/replay";
import { type Edit, type ReleaseFiles, Session, type Step } from "./controller/running/session";

type Config = Sourced<MachineConfig>;

/** A cluster as its dump shows it, and how far we reproduce that. */
export interface RunningCluster {
  readonly objects: ClusterObjects;
  readonly facts: ClusterFacts;
  readonly renderer: Renderer;
  readonly replay: Replay;
  readonly files: ReleaseFiles;
}

export interface PoolPrediction extends Rollout {
  readonly name: string;
  /** Its rendered name. Absent for a new pool, and for one that has never rendered. */
  readonly before?: string;
  /** The same as `before` if it does not render again. Absent if it is deleted. */
  readonly after?: string;
  /** Set if the controller's next start gives yet another. */
  readonly afterRestart?: string;
  /** What its nodes go from and to. For a new pool, they come from the workers'. */
  readonly from?: Config;
  readonly to?: Config;
  /** The MachineConfigs that it selects afterwards. */
  readonly components: readonly Component[];
  readonly existence?: "added" | "removed";
  /** Why it cannot render. */
  readonly blocked?: "frozen" | "degraded";
  /** An update was under way, or waiting, before the change. */
  readonly wasBehind: boolean;
}

/** Nodes that go from one config to that of another pool. */
export interface Move {
  readonly nodes: readonly string[];
  readonly fromPool?: string;
  readonly toPool?: string;
  readonly from?: Config;
  readonly to?: Config;
}

export interface Prediction {
  /** The cluster's objects once it has settled. */
  readonly objects: ClusterObjects;
  readonly pools: readonly PoolPrediction[];
  readonly moves: readonly Move[];
}

/** `location` names the dump as a whole. */
export function readCluster(
  dump: readonly Manifest[],
  location: Location,
  files: ReleaseFiles,
  findings: Findings,
): RunningCluster {
  const objects = new ClusterObjects(dump);
  const facts = factsOf(objects, location, findings);
  const renderer = new Renderer(facts);
  if (!objects.controllerConfig() && !objects.get("FeatureGate")) {
    const message =
      "The dump has none of the cluster's settings, so a failed KubeletConfig that holds up a pool would go unseen.";
    findings.note("dump-incomplete", location, message, DUMP_FIX);
  }
  return { objects, facts, renderer, files, replay: replay(objects, renderer, files.templates, findings) };
}

export function planChange(cluster: RunningCluster, steps: readonly Step[], findings: Findings): Prediction {
  const session = sessionOn(cluster, findings);
  for (const step of steps) session.take(step);
  findings.drop((diagnostic) => cluster.replay.warnings.some((known) => isSame(known, diagnostic)));

  const { objects, controllers, edits } = session;
  const outcomes = settle(cluster, objects);
  reportEffects({ replay: cluster.replay, edits, controllers, pools: outcomes, findings });
  noteDoubts(cluster, steps, outcomes, objects, findings);
  if (edits.length > 0) checkNodes(cluster, objects, outcomes, findings);
  const afterRestart = predictRestart(cluster, controllers, edits, findings);
  return { objects, ...predictRollout(cluster, objects, outcomes, afterRestart, findings) };
}

function sessionOn({ facts, objects, replay, files }: RunningCluster, findings: Findings): Session {
  return new Session(facts, objects.copy(), { ...files, substitutes: replay.substitutes }, findings);
}

function isSame(a: Diagnostic, b: Diagnostic): boolean {
  return a.code === b.code && a.message === b.message;
}

function targetOf(pool: string, objects: ClusterObjects): string | undefined {
  return objects.get("MachineConfigPool", pool)?.value.spec?.configuration?.name || undefined;
}

/** The new config of a pool. One that comes out as it did from the dump is none, so that a censored dump works. */
function newConfigOf({ pool, rendered }: PoolOutcome, { objects, replay }: RunningCluster): MachineConfig | undefined {
  const name = nameOf(pool.value);
  const current = renderedConfigOf(objects.get("MachineConfigPool", name)?.value, objects);
  if (!rendered) return undefined;
  const replayed = replay.pools.get(name)?.rendered;
  const isCurrent = replayed
    ? nameOf(replayed.config) === nameOf(rendered.config)
    : current && haveSameSpec(rendered.config, current.value);
  return isCurrent && targetOf(name, objects) ? current?.value : rendered.config;
}

/** Renders every pool, and points it at the result. */
export function settle(cluster: RunningCluster, objects: ClusterObjects): Map<string, PoolOutcome> {
  const outcomes = cluster.renderer.all(objects);
  for (const outcome of outcomes.values()) {
    const config = newConfigOf(outcome, cluster);
    if (!config) continue;
    const { pool } = outcome;
    if (!objects.find(config)) objects.put({ value: config, at: () => pool.at(), fileName: pool.fileName });
    const value: MachineConfigPool = {
      ...pool.value,
      spec: { ...pool.value.spec, configuration: { name: nameOf(config) } },
    };
    objects.put({ ...pool, value });
  }
  return outcomes;
}

/** Why a new name may not be the cluster's. */
function noteDoubts(
  cluster: RunningCluster,
  steps: readonly Step[],
  outcomes: ReadonlyMap<string, PoolOutcome>,
  objects: ClusterObjects,
  findings: Findings,
): void {
  const isRenamed = (name: string): boolean => targetOf(name, objects) !== targetOf(name, cluster.objects);
  for (const [name, { merge, rendered, frozenBy }] of outcomes) {
    if (!isRenamed(name)) continue;
    for (const { reason, fix } of merge.caveats) findings.approximate(reason, fix);
    if (cluster.replay.censored.length > 0) {
      findings.approximate(
        "The dump was censored or edited, so new rendered names are not the cluster's. The differences are.",
        "Use the dump as `oc get` printed it.",
      );
    }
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

/** A rerun finds again what the plan has found, so that counts only if it could not finish. */
function resultOf<T>(rerun: Outcome<T>, findings: Findings): T {
  return rerun.value ?? accept(rerun, findings) ?? findings.stop();
}

/** Those of the pools that would render after some of the steps. */
function renderedMidway(
  cluster: RunningCluster,
  steps: readonly Step[],
  pools: readonly string[],
): Outcome<Set<string>> {
  return outcomeOf((found) => {
    const session = sessionOn(cluster, found);
    const rendered = new Set<string>();
    for (const step of steps.slice(0, -1)) {
      for (const name of session.take(step) ? pools.filter((one) => !rendered.has(one)) : []) {
        const pool = session.objects.get("MachineConfigPool", name);
        const config = pool && newConfigOf(cluster.renderer.one(pool, session.objects), cluster);
        if (config && nameOf(config) !== targetOf(name, cluster.objects)) rendered.add(name);
      }
    }
    return rendered;
  });
}

/** The checks of a render, on a running cluster's pools. */
export function checkPools(
  objects: ClusterObjects,
  pools: ReadonlyMap<string, PoolOutcome>,
  { release }: ClusterFacts,
  findings: Findings,
): void {
  const all = [...pools.values()];
  lintRender({
    manifests: objects.everything(),
    pools: all.map(({ pool }) => pool),
    components: objects.components(),
    rendered: all.flatMap(({ pool, components, merge }) => (merge.value ? [{ ...merge.value, pool, components }] : [])),
    release,
    controllerConfig: objects.controllerConfig()?.value,
    findings,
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

function restarted(cluster: RunningCluster, facts: ClusterFacts, objects: ClusterObjects): Outcome<Controllers> {
  return outcomeOf((found) => {
    const controllers = new Controllers(facts, objects.copy(), found, cluster.replay);
    controllers.start();
    settle(cluster, controllers.objects);
    return controllers;
  });
}

/** The pools that render again when the controller next starts, with the names that they then get. */
function predictRestart(
  cluster: RunningCluster,
  { facts, objects }: Controllers,
  edits: readonly Edit[],
  findings: Findings,
): Map<string, string> {
  const names = new Map<string, string>();
  const restart = restarted(cluster, facts, objects);
  const later = resultOf(restart, findings);
  for (const { reason, fix } of restart.caveats) findings.approximate(reason, fix);
  let anyway: Controllers | undefined;
  for (const pool of objects.all("MachineConfigPool")) {
    const name = nameOf(pool.value);
    const isNew = !cluster.objects.find(pool.value);
    if (isNew && !objects.get("Node"))
      findings.approximate(
        `The dump lacks the Node config, so what the pool ${name} gets at the controller's next start is not known.`,
        DUMP_FIX,
      );
    const target = targetOf(name, later.objects);
    if (!target || target === targetOf(name, objects)) continue;
    names.set(name, target);

    anyway ??= edits.length > 0 ? resultOf(restarted(cluster, cluster.facts, cluster.objects), findings) : later;
    const selected = cluster.renderer.one(pool, later.objects).components.map(({ value }) => nameOf(value));
    const written = selected.filter((config) => later.writes.has(config));
    const isOld =
      !isNew &&
      targetOf(name, anyway.objects) !== targetOf(name, cluster.objects) &&
      written.every((config) => anyway?.writes.has(config));
    const cause = isNew
      ? pool
      : edits.findLast(({ cause: { value } }) => value.kind === "Node" || written.includes(nameOf(value)))?.cause;
    const loses =
      isNew &&
      selected.some((config) => config.startsWith("99-worker-generated-kubelet")) &&
      !selected.some((config) => config.startsWith(`99-${name}-generated-kubelet`));
    findings.add({
      severity: isOld ? "note" : "warning",
      code: "renders-at-restart",
      location: (cause ?? pool).at("metadata", "name"),
      message:
        `The pool ${name} renders again, and its nodes update, when the controller next starts, which can be at any time.` +
        (written.length > 0 ? ` It then writes ${written.join(", ")}.` : "") +
        (loses ? " These win over the workers' KubeletConfig, whose settings the pool loses." : ""),
      fix: loses
        ? `Give ${name} a KubeletConfig of its own.`
        : "To choose the time, run: oc -n openshift-machine-config-operator delete pod -l k8s-app=machine-config-controller",
    });
  }
  return names;
}

function movesBetween(
  before: ReadonlyMap<string, Placement>,
  after: ReadonlyMap<string, Placement>,
  objects: ClusterObjects,
  findings: Findings,
): Move[] {
  const moves = new Map<string, Move & { nodes: string[] }>();
  for (const [name, { node, pool: toPool, rivals }] of after) {
    const fromPool = before.get(name)?.pool;
    if (fromPool === toPool || !before.has(name)) continue;
    if (rivals) {
      const message = `The node ${name} would be in the custom pools ${rivals.join(" and ")}, so the operator stops updating it.`;
      findings.error("rollout-stalled", node.at("metadata", "labels"), message, "Let one custom pool select it.");
    }
    const [from, to] = [configOfNode(node.value), toPool && targetOf(toPool, objects)].map((config) =>
      objects.get("RenderedConfig", config ?? ""),
    );
    const key = [fromPool, toPool, configOfNode(node.value)].join(" ");
    const move = moves.get(key) ?? { nodes: [], fromPool, toPool, from, to };
    move.nodes.push(name);
    moves.set(key, move);
  }
  return [...moves.values()];
}

/** Each pool's nodes and their way to its config, in `objects`, from those of the dump. */
export function predictRollout(
  { objects: dump }: RunningCluster,
  objects: ClusterObjects,
  outcomes: ReadonlyMap<string, PoolOutcome>,
  afterRestart: ReadonlyMap<string, string>,
  findings: Findings,
): Pick<Prediction, "pools" | "moves"> {
  const placed = placements(objects);
  const moves = movesBetween(placements(dump), placed, objects, findings);
  const hasNodes = dump.all("Machine").length > 0;
  const membersOf = (pool: string): KubeObject[] =>
    [...placed.values()].filter((place) => place.pool === pool).map(({ node }) => node.value);
  const configNamed = (name: string | undefined): Config | undefined =>
    objects.get("RenderedConfig", name ?? "") ?? dump.get("RenderedConfig", name ?? "");
  const all = new Map(
    [...dump.all("MachineConfigPool"), ...objects.all("MachineConfigPool")].map((pool) => [nameOf(pool.value), pool]),
  );

  const pools = [...all.keys()].sort().map((name): PoolPrediction => {
    const pool = all.get(name) as Manifest<MachineConfigPool>;
    const [old, outcome] = [dump.get("MachineConfigPool", name)?.value, outcomes.get(name)];
    const [before, after] = [targetOf(name, dump), targetOf(name, objects)];
    const running = old?.status?.configuration?.name || before;
    const isUnpaused = isPaused(old) && !isPaused(pool.value) && running !== after;
    const joiners = new Set(moves.flatMap(({ nodes, toPool }) => (toPool === name ? nodes : [])));
    const starts = before !== after ? "rendered" : isUnpaused ? "unpaused" : undefined;
    const rollout = rolloutOf(pool.value, hasNodes ? membersOf(name) : undefined, { starts, target: after, joiners });
    if (
      !hasNodes &&
      JSON.stringify(old?.spec?.nodeSelector) !== JSON.stringify(outcome?.pool.value.spec?.nodeSelector)
    ) {
      findings.approximate(
        `The dump lacks the nodes, so it is not known which of them join or leave the pool ${name}.`,
        DUMP_FIX,
      );
    }
    const isLimitNew = valueAt(old, "spec", "maxUnavailable") !== valueAt(pool.value, "spec", "maxUnavailable");
    if (rollout.maxUnavailable === 0 && (rollout.updating > 0 || isLimitNew)) {
      const message = `The pool ${name} will update no node: its maxUnavailable is neither a number of nodes nor a percentage.`;
      findings.warning(
        "rollout-stalled",
        pool.at("spec", "maxUnavailable"),
        message,
        'Write it as 3, without quotes, or as "10%".',
      );
    } else if (rollout.updating > 0 && rollout.unavailable >= rollout.maxUnavailable) {
      const message = `The pool ${name} will not start to update: it has ${counted(rollout.unavailable, "node")} cordoned, not ready or Degraded, and maxUnavailable is ${rollout.maxUnavailable}.`;
      findings.warning("rollout-stalled", pool.at("metadata", "name"), message, "Bring those nodes back first.");
    }
    return {
      name,
      before,
      after,
      afterRestart: afterRestart.get(name),
      from: configNamed(isUnpaused ? running : (before ?? targetOf("worker", dump))),
      to: configNamed(after),
      components: outcome?.components ?? [],
      existence: !old ? "added" : !outcome ? "removed" : undefined,
      blocked: !outcome || outcome.rendered ? undefined : outcome.frozenBy.length > 0 ? "frozen" : "degraded",
      wasBehind: running !== before,
      ...rollout,
    };
  });
  return { pools, moves };
}
