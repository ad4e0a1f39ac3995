// `diff`: what changed between two sources, and what a node would do about it.
import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { TargetOptions } from "../../engine/stand-ins";
import { valueAt } from "../../formats/go/value";
import { loadCollection, withKind } from "../../load/collection";
import type { InputDocument } from "../../load/documents";
import { NODE_FILE, releaseStatedIn } from "../../load/dump";
import type { RenderedFolder } from "../../load/rendered-folder";
import { checkStandardInput, type FileCache } from "../../load/file-cache";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { veilOf } from "../../model/secrets/redact";
import type { Release } from "../../releases/release";
import { factsOf } from "../source/node-config";
import { type LoadedSource, loadSource, openPair, openSource, targetFor } from "../source/open";
import type { Beside, ConfigSource, Drift } from "../source/types";
import { comparable, poolsWith, type WrittenDifference, writtenDifferences } from "./compare/manifests";
import { pairPools } from "./pair-pools";
import { diffPool } from "./pool";
import { type Change, type DiffResult, worstOf } from "./result";

export type { Action, Change, DiffResult, PoolDiff } from "./result";

export interface DiffOptions extends TargetOptions {
  /** Compare only this pool. */
  readonly pool?: string;
  /** A file with the MachineConfiguration that holds a node disruption policy. Default: that of the sources. */
  readonly policy?: string;
  /** The cluster has one node, which is never drained. Default: as the sources say. */
  readonly singleNode?: boolean;
  /** Show secrets in place of their digests. */
  readonly showSecrets?: boolean;
}

export interface Comparison extends Pick<DiffOptions, "pool" | "singleNode" | "showSecrets"> {
  readonly release: Release;
  /** In place of the sources' own. */
  readonly policy?: InputDocument;
}

function readPolicy(path: string, fileCache: FileCache, findings: Findings): InputDocument {
  const { objects } = loadCollection([path], { flag: "--policy" }, fileCache, findings);
  const fix = "Save it with: oc get machineconfiguration cluster -o yaml.";
  return (
    factsOf(objects).policy ??
    withKind(objects, "MachineConfiguration")[0]?.document ??
    refuse(
      "wrong-kind",
      objects[0]?.document.at("kind") ?? named(path),
      "This file holds no MachineConfiguration.",
      fix,
    )
  );
}

/** A folder of manifests as an install reads it, which is without its Lists. The same source if it has none. */
function withoutLists(source: LoadedSource): LoadedSource {
  if (!("collection" in source) || source.isFile || source.collection.isDump) return source;
  const objects = source.collection.objects.filter(({ isListed }) => !isListed);
  return objects.length < source.collection.objects.length
    ? { ...source, collection: { ...source.collection, objects } }
    : source;
}

/** A rendered folder is an install, which has none of what a cluster keeps from its earlier releases. */
function acrossReleases(result: DiffResult, ...sides: readonly LoadedSource[]): DiffResult {
  const [before, after] = sides.map((side) =>
    "folder" in side
      ? side.folder.report.release.version
      : "collection" in side && releaseStatedIn(side.collection.objects)[0]?.version,
  );
  const installs = sides.filter((side) => "folder" in side).length;
  if (!before || !after || before === after || installs === 0) return result;
  const what = installs > 1 ? "two fresh installs" : "a cluster's config and a fresh install";
  const note = `This compares ${what}, of ${before} and ${after}. For an upgrade, run \`mco-render plan CLUSTER --to-release DIR\`.`;
  const last = result.pools.findLast(({ changes }) => changes.length > 0);
  const pools = result.pools.map((pool) => (pool === last ? { ...pool, notes: [...pool.notes, note] } : pool));
  return { ...result, pools };
}

/** Without `after`, `before` is a cluster, whose nodes' configs are compared with their pools'. */
export function diffSources(
  before: string | RenderedFolder,
  after: string | RenderedFolder | undefined,
  options: DiffOptions,
  fileCache: FileCache,
  findings: Findings,
): DiffResult {
  const result = findings.guard(() => {
    checkStandardInput([before, after, options.policy]);
    const old = findings.attempt(() => loadSource(before, fileCache, findings));
    const isGathered = old && "collection" in old && old.collection.nodeConfigs;
    const isTwice = typeof before === "string" && typeof after === "string" && resolve(before) === resolve(after);
    const fresh = after === undefined || (isGathered && isTwice) ? undefined : loadSource(after, fileCache, findings);
    if (!old) return findings.stop();

    const target = targetFor(fresh ? [fresh, old] : [old], options, fileCache, findings);
    const policy = options.policy === undefined ? undefined : readPolicy(options.policy, fileCache, findings);
    const compare = (sides: readonly [ConfigSource, ConfigSource]): DiffResult =>
      compareSources(...sides, { ...options, release: target.payload.release, policy }, findings);
    if (!fresh) {
      const cluster = openSource(old, { target, extent: "added" }, findings);
      return withDrift(compare(sidesOf(cluster)), cluster.drift ?? []);
    }

    const whole = acrossReleases(compare(openPair(old, fresh, target, findings)), old, fresh);
    // Moving a manifest into a List or out of one changes what an install renders.
    const installed = [withoutLists(old), withoutLists(fresh)] as const;
    const isFinal = whole.differs || (installed[0] === old && installed[1] === fresh);
    const hasObjects = installed.some((side) => "collection" in side && side.collection.objects.length > 0);
    const areFolders = installed.every((side) => "collection" in side && !side.isFile && !side.collection.isDump);
    return isFinal || !hasObjects || !areFolders ? whole : compare(openPair(...installed, target, findings));
  });
  // A comment or a program gets the result without the warnings.
  const unreadFolders = findings.diagnostics.flatMap(({ code, location }) =>
    code === "manifest-skipped" && location && !location.line && fileCache.isFolder(location.file) ? location.file : [],
  );
  return unreadFolders.length > 0 ? { ...result, unreadFolders } : result;
}

/** A node that runs its pool's config still differs from it if it says so. */
function withDrift(result: DiffResult, drift: readonly Drift[]): DiffResult {
  const reason = "the node stays Degraded until it matches";
  const pools = result.pools.map((pool) => {
    const reported = drift
      .filter((found) => found.pool === pool.name)
      .map(({ kind, name, message }): Change => ({
        kind,
        name,
        change: "changed",
        details: [message],
        action: "none",
        steps: [],
        reason,
      }));
    return { ...pool, changes: [...reported, ...pool.changes] };
  });
  return { ...result, pools, differs: pools.some(({ changes }) => changes.length > 0) };
}

function sidesOf(source: ConfigSource): [ConfigSource, ConfigSource] {
  const { onNodes, location } = source;
  if (!onNodes) {
    refuse(
      "flag-missing",
      location,
      "Only a must-gather, a log bundle or a dump with nodes can be compared with itself.",
      "Name a second source.",
    );
  }
  if (onNodes.pools.size === 0) {
    const message = `No node here names its config, and there is no ${NODE_FILE}, which a must-gather takes only from Degraded nodes.`;
    refuse("no-config", location, message, `Copy /etc/${NODE_FILE} from a node, and name it as the first source.`);
  }
  const pools = new Map([...source.pools].filter(([name]) => onNodes.pools.has(name)));
  if (pools.size === 0) {
    const fix = "Save the pool's rendered MachineConfig with `oc get -o yaml`, and compare the node's file with it.";
    refuse("no-config", location, "This source has no rendered MachineConfig for its nodes' pools.", fix);
  }
  // Its nodes and its pools have the same objects around them.
  return [
    { ...onNodes, policy: source.policy },
    { ...source, pools, unrendered: undefined },
  ];
}

export function compareSources(
  before: ConfigSource,
  after: ConfigSource,
  options: Comparison,
  findings: Findings,
): DiffResult {
  const { release } = options;
  // Between two sources of one kind, a policy that only the first has was removed.
  const ownPolicy = after.policy ?? (before.kind === after.kind ? undefined : before.policy);
  const context = {
    release,
    policy: options.policy ?? ownPolicy,
    singleNode: Boolean(options.singleNode || before.singleNode || after.singleNode),
    showSecrets: options.showSecrets === true,
    secrets: [...(before.secrets ?? []), ...(after.secrets ?? [])],
    findings,
  };
  const [old, fresh] = [comparable(before, after), comparable(after, before)];
  const names = [...new Set([...before.pools.keys(), ...after.pools.keys()])];
  const written = writtenDifferences(old.compared, fresh.compared, names, veilOf(context));
  const { pools, counted } = poolsWith(written, (byPool) =>
    pairPools(before, after, options.pool, byPool).map((pair) => diffPool(pair, context)),
  );
  const uncompared = [...old.uncompared, ...fresh.uncompared];
  reportUncompared(counted, uncompared, findings);
  notePolicy(before, after, findings);
  const differs = pools.some(({ changes }) => changes.length > 0);
  const result = { differs, action: worstOf(pools), release: release.minor, pools };
  return uncompared.length > 0 ? { ...result, uncompared: [...new Set(uncompared.map(({ name }) => name))] } : result;
}

function reportUncompared(
  written: readonly WrittenDifference[],
  uncompared: readonly Beside[],
  findings: Findings,
): void {
  for (const { difference, location } of written) {
    const effect =
      difference.reboots === false
        ? "Nodes get it outside their configs, and do not reboot for it"
        : "What it does to nodes is not compared, so a reboot is assumed";
    const fix = "To see its effect, use `mco-render plan`, or compare dumps of a test cluster from before and after.";
    findings.warning("not-compared", location, `${JSON.stringify(difference.name)} differs. ${effect}.`, fix);
  }
  for (const { name, location } of uncompared) {
    const message = `${JSON.stringify(name)} may reach nodes, but the other source does not say whether it has one.`;
    findings.note("not-compared", location, message, "Compare two sources of one kind, saved in the same way.");
  }
}

/** It changes nothing on a node by itself, so it is no difference. */
function notePolicy(before: ConfigSource, after: ConfigSource, findings: Findings): void {
  const [old, fresh] = [before, after].map(({ policy }) => valueAt(policy?.value, "spec"));
  const location = (after.policy ?? before.policy)?.at("spec");
  if (before.kind !== after.kind || isDeepStrictEqual(old, fresh)) return;
  const message =
    "The MachineConfiguration differs. It decides how nodes take changes, and what new machines boot from.";
  findings.note("not-compared", location, message, "Review it by hand.");
}
