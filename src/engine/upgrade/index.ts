// An upgrade: the new release's controller starts among the objects that the old one left.
import { PINNED_NAME } from "../../load/dump";
import { type Diagnostic, Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { accept, errorsOf, type Outcome, outcomeOf } from "../../model/diagnostics/outcome";
import { type Component, controllerVersionOf } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import { findRelease, type Release } from "../../releases/release";
import { autoSizingComponents } from "../controller/generators/kubelet/pool-configs";
import { KUBELET_CONF } from "../controller/generators/kubelet/settings";
import { pinnedDefaults } from "../controller/generators/runtime/runtime-configs";
import { type ClusterFacts, writerOf } from "../controller/running/cluster";
import { Controllers } from "../controller/running/controllers";
import { asStored, type ClusterObjects } from "../controller/running/objects";
import { profileChanges } from "../controller/running/profiles";
import { type PoolOutcome, Renderer } from "../controller/running/renderer";
import { noteCensorship } from "../controller/running/replay";
import type { Prediction } from "../plan";
import { predictRollout } from "../plan/rollout";
import { checkPools, type RunningCluster, settle } from "../plan/running-cluster";
import { outputNames } from "../tuning/profile";
import { arrive, type Destination, requireInputs } from "./arrival";
import { checkDeparture, reportStalls } from "./blockers";

type Pools = ReadonlyMap<string, PoolOutcome>;

export interface Upgrade {
  /** The cluster, with the new release's facts. */
  readonly cluster: RunningCluster;
  readonly prediction: Prediction;
  /** The pools under the old release. */
  readonly earlier: Pools;
  /** Defaults that an older release wrote, and that a fresh install of the new one would not have. */
  readonly leftBehind: readonly Component[];
}

/** The MachineConfigs by which a release keeps its clusters' settings when the next one changes a default. */
function pinsOf(release: Release, objects: ClusterObjects, { gates }: ClusterFacts): Component[] {
  const pools = objects.all("MachineConfigPool");
  const templates = { file: (): undefined => undefined };
  const outcome = outcomeOf((findings) => {
    const context = { release, gates, pools, manifests: [], templates, findings };
    return [...pinnedDefaults(context), ...autoSizingComponents(context)];
  });
  return outcome.value ?? [];
}

function pinNames(release: Release, objects: ClusterObjects, facts: ClusterFacts): string[] {
  return pinsOf(release, objects, facts).map(({ value }) => nameOf(value));
}

/**
 * createDefaultContainerRuntimeMC and createDefaultUlimitsMC write theirs once, so one that was deleted stays away.
 * The first means to spare a pool that has chosen a runtime, but compares a data URL with the runtime's name.
 */
function addPins(objects: ClusterObjects, old: ClusterFacts, { payload, route }: Destination): void {
  const written = pinNames(old.release, objects, old);
  const releases = [...route.skipped, payload.release];
  for (const pin of releases.flatMap((release) => pinsOf(release, objects, old))) {
    const name = nameOf(pin.value);
    if (!written.includes(name) && !objects.component(name)) objects.put(asStored(pin));
  }
  if (payload.osTags.distribution !== "scos") return;
  for (const name of releases.flatMap(({ upgrade }) => upgrade.okdDeletes)) {
    const pin = objects.component(name);
    if (pin) objects.remove(pin.value);
  }
}

function noteRoute(
  objects: ClusterObjects,
  old: ClusterFacts,
  { payload, route }: Destination,
  findings: Findings,
): void {
  const { minor } = old.release;
  if (route.kind === "downgrade") {
    const reason = "The release is older than the cluster's, and its API server may not hold the cluster's objects.";
    findings.approximate(reason, "Give --to-release a newer release.");
  }
  if (route.skipped.length > 0) {
    const minors = new Intl.ListFormat("en").format(route.skipped.map((release) => release.minor));
    findings.approximate(
      `The cluster has to go through ${minors} first. Of that, only the defaults that stay behind are worked out.`,
      "Plan one minor at a time, with a new dump after each. Nodes update at every step, unless their pool is paused.",
    );
  }
  const has = (release: Release): string[] => pinNames(release, objects, old);
  const known = [old.release, payload.release].flatMap(has);
  const later = route.kind === "minor" ? has(findRelease(minor)).filter((name) => !known.includes(name)) : [];
  if (later.length > 0) {
    findings.approximate(
      `A later patch of ${minor} adds ${later.join(", ")}, to keep defaults that the next minor changes. The cluster may have to take that patch first.`,
      `Upgrade to the newest ${minor}, and plan again from a new dump.`,
    );
  }
}

/** The Node Tuning Operator is upgraded too, and writes each profile's objects again. */
function retune(objects: ClusterObjects, facts: ClusterFacts, { payload }: Destination, obstacles: Findings): void {
  const assets = payload.tuningAssets;
  for (const profile of assets ? objects.all("PerformanceProfile") : []) {
    // Without its old MachineConfig, none of that one's files is carried over.
    const bare = objects.copy();
    const config = bare.component(outputNames(nameOf(profile.value)).MachineConfig);
    if (config) bare.remove(config.value);
    const outcome = outcomeOf((findings) =>
      profileChanges(undefined, profile, profile, { facts, objects: bare, assets, findings }),
    );
    for (const error of errorsOf(outcome)) obstacles.add(error);
    for (const { after } of outcome.value ?? []) if (after) objects.put(after);
  }
}

/** MachineConfigs that an operator other than ours keeps. */
function noteOtherOperators(objects: ClusterObjects, { payload }: Destination, findings: Findings): void {
  const profiles = objects.all("PerformanceProfile").map(({ value }) => outputNames(nameOf(value)).MachineConfig);
  const redone = payload.tuningAssets ? profiles : [];
  const names = objects
    .components()
    .filter(({ value }) => controllerVersionOf(value) === undefined)
    .filter(({ value }) => value.metadata?.ownerReferences?.length || /^50-nto-|-cpu-partitioning$/.test(nameOf(value)))
    .map(({ value }) => nameOf(value))
    .filter((name) => !redone.includes(name));
  if (names.length > 0 || profiles.length > 0) {
    findings.approximate(
      `Other operators write ${names.join(", ") || "TuneD's kernel arguments"}, and may do so differently after the upgrade. What the cluster has now is kept.`,
      "Allow for a second reboot of those pools, or pause them until every operator has been upgraded.",
    );
  }
  for (const { value, at } of objects.all("MachineOSConfig")) {
    const message = `The MachineOSConfig ${nameOf(value)} is built again on the new OS image before its pool updates. That build is not checked.`;
    findings.warning("change-unchecked", at("metadata", "name"), message, "Try its Containerfile on the new OS image.");
  }
}

/** Settings that the nodes have now, and that go away though nobody asked for it. */
function reportLosses(
  earlier: Pools,
  pools: Pools,
  objects: ClusterObjects,
  release: Release,
  findings: Findings,
): void {
  const kubeletWriter = (pool: PoolOutcome | undefined): Component | undefined =>
    pool && writerOf(KUBELET_CONF, pool.components, release);
  for (const [name, before] of earlier) {
    if (!pools.get(name)?.rendered) continue;
    for (const { value, at, producer } of before.components) {
      if (objects.find(value) || !/generated-(kubelet|containerruntime)/.test(nameOf(value))) continue;
      const [why, fix] =
        producer.kind === "manifest"
          ? ["its name looks like one of the operator's own", "Give it another name first."]
          : [
              `${producer.detail ?? "what made it"} no longer selects its pool`,
              "To keep its settings, write them for that pool.",
            ];
      findings.warning("upgrade-deletes", at("metadata", "name"), `The upgrade deletes ${nameOf(value)}: ${why}.`, fix);
    }
    const [old, fresh] = [kubeletWriter(before), kubeletWriter(pools.get(name))];
    const isDisplaced = old && fresh && nameOf(old.value) !== nameOf(fresh.value) && objects.find(old.value);
    if (!isDisplaced || !old.producer.detail?.startsWith("KubeletConfig ")) continue;
    const message = `The pool ${name} loses the settings of ${old.producer.detail}: the new controller writes ${nameOf(fresh.value)}, which wins.`;
    findings.warning(
      "settings-displaced",
      before.pool.at("metadata", "name"),
      message,
      `Give ${name} a KubeletConfig of its own.`,
    );
  }
}

function isNoStall({ severity, code }: Diagnostic): boolean {
  return severity !== "error" && code !== "merged-config-invalid";
}

function checksOf(objects: ClusterObjects, pools: Pools, facts: ClusterFacts): Outcome<void> {
  return outcomeOf((findings) => {
    for (const { merge } of pools.values())
      accept({ ...merge, diagnostics: merge.diagnostics.filter(isNoStall) }, findings);
    checkPools(objects, pools, facts, findings);
  });
}

/** Messages name their release, so a finding is known by its code and its place. */
function placeOf({ code, severity, location }: Diagnostic): string {
  return JSON.stringify([code, severity, location]);
}

/** `start` is the dump's objects, or what a change has made of them. `location` names the dump. */
export function planUpgrade(
  cluster: RunningCluster,
  start: ClusterObjects,
  to: Destination,
  location: Location,
  findings: Findings,
): Upgrade {
  const old = cluster.facts;
  requireInputs(start, location);
  const [objects, obstacles] = [start.copy(), new Findings()];
  const facts =
    accept(
      outcomeOf((found) => {
        const arrived = arrive(objects, old, to, found, obstacles);
        found.stopOnErrors();
        return arrived;
      }),
      findings,
    ) ?? findings.stop();

  const earlier = cluster.renderer.all(start);
  checkDeparture({ objects: start, facts: old, pools: earlier, to }, findings);
  noteRoute(start, old, to, findings);
  noteOtherOperators(start, to, findings);
  addPins(objects, old, to);
  retune(objects, facts, to, obstacles);
  const controllers = new Controllers(facts, objects);
  controllers.start();
  const upgraded = { ...cluster, facts, renderer: new Renderer(facts) };
  const pools = settle(upgraded, objects);
  reportStalls(controllers, pools, findings);
  reportLosses(earlier, pools, objects, facts.release, findings);

  const known = new Set([...cluster.replay.warnings, ...checksOf(start, earlier, old).diagnostics].map(placeOf));
  for (const { diagnostics, caveats } of [obstacles, controllers.findings, checksOf(objects, pools, facts)]) {
    const fresh = diagnostics
      .filter((found) => !known.has(placeOf(found)))
      .map((found) => (found.severity === "error" ? { ...found, code: "upgrade-blocked" as const } : found));
    accept({ diagnostics: fresh, caveats }, findings);
  }
  noteCensorship(cluster.replay, findings);

  const own = pinNames(facts.release, objects, facts);
  const leftBehind = objects
    .components()
    .filter(({ value }) => PINNED_NAME.test(nameOf(value)) && !own.includes(nameOf(value)));
  const prediction = { objects, ...predictRollout(cluster.objects, objects, pools, new Map(), findings) };
  return { cluster: upgraded, prediction, earlier, leftBehind };
}
