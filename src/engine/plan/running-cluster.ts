// A running cluster, read from its dump, and the steps that the plans of a change and of an upgrade share.
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { accept, type Outcome } from "../../model/diagnostics/outcome";
import type { MachineConfig, MachineConfigPool } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { lintRender } from "../checks";
import {
  type ClusterFacts,
  clusterFactsOf,
  DUMP_FIX,
  renderedConfigOf,
  renderedNameOf,
} from "../controller/running/cluster";
import { ClusterObjects } from "../controller/running/objects";
import { type PoolOutcome, Renderer } from "../controller/running/renderer";
import { haveSameSpec, type Replay, replay } from "../controller/running/replay";
import type { ReleaseFiles } from "../controller/running/session";

/** A cluster as its dump shows it, and how far we reproduce that. */
export interface RunningCluster {
  readonly objects: ClusterObjects;
  readonly facts: ClusterFacts;
  readonly renderer: Renderer;
  readonly replay: Replay;
  readonly files: ReleaseFiles;
}

/** `location` names the dump as a whole. */
export function readCluster(
  dump: readonly Manifest[],
  location: Location,
  files: ReleaseFiles,
  findings: Findings,
): RunningCluster {
  const objects = new ClusterObjects(dump);
  const facts = clusterFactsOf(objects, location, findings);
  const renderer = new Renderer(facts);
  if (!objects.controllerConfig() && !objects.get("FeatureGate")) {
    const message =
      "The dump has none of the cluster's settings, so a failed KubeletConfig that holds up a pool would go unseen.";
    findings.note("dump-incomplete", location, message, DUMP_FIX);
  }
  return { objects, facts, renderer, files, replay: replay(objects, renderer, files.templates, findings) };
}

/** The new config of a pool. One that comes out as it did from the dump is none, so that a censored dump works. */
export function newConfigOf(
  { pool, rendered }: PoolOutcome,
  { objects, replay }: RunningCluster,
): MachineConfig | undefined {
  const name = nameOf(pool.value);
  const current = renderedConfigOf(objects.get("MachineConfigPool", name)?.value, objects);
  if (!rendered) return undefined;
  const replayed = replay.pools.get(name)?.rendered;
  const isCurrent = replayed
    ? nameOf(replayed.config) === nameOf(rendered.config)
    : current && haveSameSpec(rendered.config, current.value);
  return isCurrent && renderedNameOf(name, objects) ? current?.value : rendered.config;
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

/** A rerun finds again what the plan has found, so that counts only if it could not finish. */
export function resultOf<T>(rerun: Outcome<T>, findings: Findings): T {
  return rerun.value ?? accept(rerun, findings) ?? findings.stop();
}
