// `plan`: what a running cluster does with a change.
import type { ClusterObjects } from "../../engine/controller/running/objects";
import type { ReleaseFiles, ChangeStep } from "../../engine/controller/running/session";
import { planChange, type Prediction } from "../../engine/plan";
import type { Move, PoolPrediction } from "../../engine/plan/rollout";
import { readCluster, type RunningCluster } from "../../engine/plan/running-cluster";
import { planUpgrade } from "../../engine/upgrade";
import type { Destination } from "../../engine/upgrade/arrival";
import { textAt, type Value } from "../../formats/go/value";
import { findDeleted, readChange } from "../../load/change";
import { type InputObject, inputObject, loadCollection } from "../../load/collection";
import { isRendered, producerOf } from "../../load/dump";
import { manifestOf } from "../../load/manifests";
import type { RenderOptions } from "../../load/options";
import { readPayload, releasePlace } from "../../load/payload";
import {
  readReleaseFolder,
  readReleaseTemplates,
  readReleaseTuningAssets,
  readTuningAssets,
} from "../../load/release-folder";
import { checkStandardInput, type FileCache } from "../../load/file-cache";
import { sourceOf } from "../../load/source";
import { readTemplateFolder } from "../../load/template-folder";
import { type Findings, flattened } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { accept, errorsOf, outcomeOf } from "../../model/diagnostics/outcome";
import { MCO_GROUP } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { secretMarksOf } from "../../model/secrets/marks";
import { routeBetween } from "../../releases/release";
import { diffPool } from "../diff/pool";
import { type PoolDiff, worstOf } from "../diff/result";
import { factsOf, fromMachineConfig } from "../source/node-config";
import type { NodeMove, PlanResult, PoolPlan } from "./result";
import { upgradeSummary } from "./upgrade";

/** Each member is the `plan` flag of the same name. */
export interface PlanOptions extends Pick<RenderOptions, "release" | "templates" | "tuningAssets" | "disable"> {
  /** Files or folders to apply, in this order. */
  readonly manifests?: readonly string[];
  /** Objects to delete first, each as KIND/NAME. */
  readonly delete?: readonly string[];
  /** A release folder to upgrade to, after the change if there is one. */
  readonly toRelease?: RenderOptions["release"];
  /** Show secrets in place of their digests. */
  readonly showSecrets?: boolean;
}

/** Where a pool or a node names a rendered config. */
const CONFIG_NAMES = [
  ["spec", "configuration", "name"],
  ["status", "configuration", "name"],
  ["metadata", "annotations", `${MCO_GROUP}/currentConfig`],
  ["metadata", "annotations", `${MCO_GROUP}/desiredConfig`],
];

/** Without the old rendered configs, which are most of a dump. A cluster may have fields that we do not know. */
function readDump(paths: readonly string[], fileCache: FileCache, findings: Findings): Manifest[] {
  const read = outcomeOf((found) =>
    loadCollection(paths, { flag: "the cluster", readsSubfolders: true }, fileCache, found),
  );
  const objects = read.value?.objects ?? [];
  const inUse = new Set(objects.flatMap(({ document }) => CONFIG_NAMES.map((path) => textAt(document.value, ...path))));
  for (const error of errorsOf(read)) findings.add(error);
  return objects.flatMap((object) => {
    const { document, apiVersion, kind, name, fileName } = object;
    if (isRendered(object) && !inUse.has(name))
      return { value: { apiVersion, kind, metadata: { name } }, at: document.at, fileName };
    const outcome = manifestOf(document);
    for (const error of errorsOf(outcome)) findings.add(error);
    return outcome.value ? { ...outcome.value, isJson: false, producer: producerOf(object) } : [];
  });
}

function readReleaseFiles(options: PlanOptions, fileCache: FileCache, findings: Findings): ReleaseFiles {
  const { templates, tuningAssets } = options;
  const place = releasePlace(options, fileCache);
  if (place) readReleaseFolder(place, findings);
  return {
    templates: templates ? readTemplateFolder(templates, fileCache) : place && readReleaseTemplates(place),
    tuningAssets: tuningAssets
      ? readTuningAssets(tuningAssets, "--tuning-assets", fileCache)
      : place && readReleaseTuningAssets(place),
  };
}

function readNextRelease(
  { toRelease: release }: PlanOptions,
  fileCache: FileCache,
  findings: Findings,
): Omit<Destination, "route"> | undefined {
  const place = releasePlace({ release }, fileCache);
  return place && { payload: readPayload({ release }, fileCache, findings), templates: readReleaseTemplates(place) };
}

export function planPaths(
  paths: readonly string[],
  options: PlanOptions,
  fileCache: FileCache,
  findings: Findings,
): PlanResult {
  return findings.guard(() => {
    const { manifests = [], delete: deleted = [] } = options;
    checkStandardInput([...paths, ...manifests]);
    const dump = readDump(paths, fileCache, findings);
    const applied = readChange(manifests, fileCache, findings);
    const files = findings.attempt(() => readReleaseFiles(options, fileCache, findings));
    const next = findings.attempt(() => readNextRelease(options, fileCache, findings));
    if (!files || findings.hasErrors) return findings.stop();

    const location = named(paths.join(", "));
    const cluster = readCluster(dump, location, files, findings);
    const removed = deleted.flatMap(
      (target) => findings.attempt(() => findDeleted(target, cluster.objects.everything())) ?? [],
    );
    findings.stopOnErrors();
    const steps: ChangeStep[] = [...removed.map((remove) => ({ remove })), ...applied.map((apply) => ({ apply }))];
    const showSecrets = options.showSecrets === true;
    if (!next) return planResult(cluster, planChange(cluster, steps, findings), showSecrets, findings);

    const { release } = cluster.facts;
    const start = steps.length > 0 ? planChange(cluster, steps, findings).objects : cluster.objects;
    // The upgrade is that next start.
    findings.drop(({ code }) => code === "renders-at-restart");
    const to = { ...next, route: routeBetween(release, next.payload.release) };
    const upgrade = planUpgrade(cluster, start, to, location, findings);
    const result = planResult(upgrade.cluster, upgrade.prediction, showSecrets, findings);
    const stays = `Its new config is your change alone, made by ${release.version} before the upgrade.`;
    const pools = result.pools.map((pool) =>
      pool.blocked && pool.before !== pool.after ? { ...pool, notes: [stays, ...pool.notes] } : pool,
    );
    return { ...result, pools, upgrade: upgradeSummary(upgrade, release, result, showSecrets) };
  });
}

/** Those that say how a node takes a change, in the form in which `diff` reads them. */
function besideConfigs(objects: ClusterObjects): InputObject[] {
  const kinds = [
    "MachineConfig",
    "MachineOSConfig",
    "MachineConfiguration",
    "ControllerConfig",
    "Infrastructure",
  ] as const;
  const source = sourceOf("cluster", "");
  return kinds
    .flatMap((kind): Manifest[] => objects.all(kind))
    .map(({ value, at, fileName }) =>
      inputObject(
        { value: value as unknown as Value, at, keyAt: (path) => at(...path), scalarText: () => undefined, source },
        fileName,
      ),
    );
}

function notesOn(pool: PoolPrediction): string[] {
  const { before, after, afterRestart, existence, paused, wasBehind, updating, from, to } = pool;
  const renders = before !== after;
  return [
    existence === "added" && to && "The pool is new. Its config is compared with the worker pool's.",
    existence === "removed" && "The pool is deleted.",
    paused && renders && "Its nodes wait until it is unpaused.",
    wasBehind && paused && "It already has a config that its nodes have not taken.",
    wasBehind &&
      !paused &&
      (updating > 0 && from !== to && !renders
        ? "Its nodes take the config that waited while it was paused."
        : "An update is already under way."),
    afterRestart && `At the controller's next start it renders again, as ${afterRestart}.`,
  ].filter((note) => typeof note === "string");
}

/** A prediction with its configs decoded and compared. */
function planResult(
  cluster: RunningCluster,
  { objects, pools, moves }: Prediction,
  showSecrets: boolean,
  findings: Findings,
): PlanResult {
  const { release } = cluster.facts;
  const { policy, singleNode = false, layering } = factsOf(besideConfigs(objects));
  // A config that the change deletes still marks what its nodes have now.
  const secrets = secretMarksOf(
    [cluster.objects, objects].flatMap((side) => side.all("MachineConfig").map(({ value }) => value)),
  );
  const compare = (name: string, { from, to }: Pick<Move, "from" | "to">): PoolDiff => {
    if (!from || !to || from.value === to.value) return { name, action: "none", steps: [], changes: [], notes: [] };
    // The plan's own errors are part of its answer, and must not stop the comparison.
    const outcome = outcomeOf((found) => {
      const [before, after] = [fromMachineConfig(from, found), fromMachineConfig(to, found)];
      const pair = {
        name,
        before,
        after,
        manifests: [],
        layering: [undefined, layering?.get(name)] as const,
        knowsLayering: false,
      };
      return diffPool(pair, { release, policy, singleNode, showSecrets, secrets, findings: found });
    });
    const compared = accept(outcome, findings) ?? findings.stop();
    // What led to a change is no guess here.
    return { ...compared, changes: compared.changes.map(({ likelyInput, ...change }) => change) };
  };
  const planned = pools.map((pool): PoolPlan => {
    const { name, before, after, afterRestart, blocked, nodes, paused, maxUnavailable, unavailable, updating, waves } =
      pool;
    const compared = compare(name, pool);
    const notes = [...notesOn(pool), ...compared.notes];
    return {
      ...compared,
      before,
      after,
      afterRestart,
      blocked,
      nodes,
      paused,
      maxUnavailable,
      unavailable,
      updating,
      waves,
      notes,
    };
  });
  const moved = moves.map((move): NodeMove => {
    const { before, after, action, steps, changes } = compare(move.toPool ?? "", move);
    return { nodes: move.nodes, from: move.fromPool, to: move.toPool, before, after, action, steps, changes };
  });
  const { caveats, diagnostics } = findings;
  return {
    formatVersion: 1,
    differs: moves.length > 0 || planned.some(({ before, after, changes }) => before !== after || changes.length > 0),
    action: worstOf([...planned, ...moved]),
    release: release.minor,
    fidelity: caveats.length > 0 ? "approximate" : "release",
    fidelityReasons: caveats,
    pools: planned,
    moves: moved,
    diagnostics: diagnostics.map(flattened),
  };
}
