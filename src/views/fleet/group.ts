// From each cluster's outcome to the fleet's result, which tells each change and each finding once.
import { basename } from "node:path";
import { type FidelityReason, sha256 } from "../../model/report";
import { verdictOf } from "../diff/disruption/judge";
import { ACTIONS, type Change, type PoolDiff, worstOf } from "../diff/result";
import {
  type ChangeGroup,
  type ClusterSummary,
  type Finding,
  type FindingGroup,
  type FleetCommand,
  type FleetResult,
  STATUSES,
} from "./result";

export interface ClusterOutcome {
  readonly summary: ClusterSummary;
  readonly findings: readonly Finding[];
  readonly pools?: readonly PoolDiff[];
  readonly notes?: readonly string[];
  /** Why it is approximate. */
  readonly reasons?: readonly FidelityReason[];
}

/** The smallest thing that clusters can share: one change of one pool, or a note. */
type Outdated =
  | { readonly note: string }
  | { readonly pool: Omit<PoolDiff, "action" | "steps" | "changes">; readonly change: Change };

const SEVERITIES = ["error", "warning", "note"];

/** Each item once, with the clusters that have it, in the order in which they first appear. */
function shared<T>(
  outcomes: readonly ClusterOutcome[],
  itemsOf: (outcome: ClusterOutcome) => readonly T[],
  keyOf: (item: T) => unknown = (item) => item,
): { readonly item: T; readonly clusters: string[] }[] {
  const groups = new Map<string, { item: T; clusters: string[] }>();
  for (const outcome of outcomes) {
    // What one cluster has twice stays two.
    const repeats = new Map<string, number>();
    for (const item of itemsOf(outcome)) {
      const digest = sha256(JSON.stringify(keyOf(item)));
      const count = (repeats.get(digest) ?? 0) + 1;
      repeats.set(digest, count);
      const group = groups.get(digest + count) ?? { item, clusters: [] };
      groups.set(digest + count, group);
      group.clusters.push(outcome.summary.name);
    }
  }
  return [...groups.values()];
}

function outdatedIn({ pools = [], notes = [] }: ClusterOutcome): Outdated[] {
  return [
    ...pools.flatMap(({ name, needsNewImage, notes, changes }) =>
      changes.map((change) => ({ pool: { name, needsNewImage, notes }, change })),
    ),
    ...notes.map((note) => ({ note })),
  ];
}

function changeGroup(clusters: readonly string[], parts: readonly Outdated[]): ChangeGroup {
  const ofPools = parts.filter((part) => "pool" in part);
  const pools = [...new Map(ofPools.map(({ pool }) => [pool.name, pool])).values()].map((pool) => {
    const changes = ofPools.filter((part) => part.pool.name === pool.name).map(({ change }) => change);
    return { ...pool, ...verdictOf(changes), changes };
  });
  return { clusters, action: worstOf(pools), pools, notes: parts.flatMap((part) => ("note" in part ? part.note : [])) };
}

function changeGroups(outcomes: readonly ClusterOutcome[]): ChangeGroup[] {
  const byClusters = new Map<string, { clusters: string[]; parts: Outdated[] }>();
  for (const { item, clusters } of shared(outcomes, outdatedIn)) {
    const key = sha256(clusters.join());
    byClusters.set(key, { clusters, parts: [...(byClusters.get(key)?.parts ?? []), item] });
  }
  return [...byClusters.values()]
    .map(({ clusters, parts }) => changeGroup(clusters, parts))
    .sort((a, b) => ACTIONS.indexOf(b.action) - ACTIONS.indexOf(a.action) || b.clusters.length - a.clusters.length);
}

function findingGroups(outcomes: readonly ClusterOutcome[]): FindingGroup[] {
  const keyOf = ({ file = "", line, column, ...rest }: Finding): unknown => [rest, basename(file)];
  return shared(outcomes, ({ findings }) => findings, keyOf)
    .map(({ item, clusters }) => ({ ...item, clusters }))
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.clusters.length - a.clusters.length,
    );
}

export function fleetResult(command: FleetCommand, outcomes: readonly ClusterOutcome[]): FleetResult {
  const clusters = outcomes.map(({ summary }) => summary);
  const changes = changeGroups(outcomes);
  return {
    formatVersion: 1,
    command,
    status: STATUSES.findLast((status) => clusters.some((cluster) => cluster.status === status)) ?? "ok",
    action: worstOf(changes),
    clusters,
    changes,
    findings: findingGroups(outcomes),
    fidelityReasons: shared(outcomes, ({ reasons = [] }) => reasons)
      .map(({ item, clusters }) => ({ ...item, clusters }))
      .sort((a, b) => b.clusters.length - a.clusters.length),
  };
}
