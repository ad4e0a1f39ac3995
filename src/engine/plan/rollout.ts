// Which pool each node is in, and how the node controller takes a pool's nodes through an update.
import { listAt, textAt, valueAt } from "../../formats/go/value";
import type { Findings } from "../../model/diagnostics/findings";
import type { Sourced } from "../../model/diagnostics/location";
import { counted } from "../../model/diagnostics/wording";
import { type Component, type MachineConfig, type MachineConfigPool, MCO_GROUP } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { isEmptySelector, type KubeObject, nameOf, selects } from "../../model/object";
import { DUMP_FIX, renderedNameOf } from "../controller/running/cluster";
import { ClusterObjects } from "../controller/running/objects";
import type { PoolOutcome } from "../controller/running/renderer";

interface Placement {
  readonly node: Manifest;
  /** Absent if the operator does not manage the node. */
  readonly pool?: string;
  /** Set if several custom pools select it, so that it is in none. */
  readonly rivals?: readonly string[];
}

export interface Rollout {
  readonly nodes: number;
  readonly paused: boolean;
  /** As a number of nodes. It is 0 only where the pool has a value that the controller cannot use. */
  readonly maxUnavailable: number;
  /** Nodes that are out already, and so count against `maxUnavailable`. */
  readonly unavailable: number;
  /** The nodes that take another config because of the change. None do while the pool is paused. */
  readonly updating: number;
  /** How many rounds that takes. */
  readonly waves: number;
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
  readonly from?: Sourced<MachineConfig>;
  readonly to?: Sourced<MachineConfig>;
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
  readonly from?: Sourced<MachineConfig>;
  readonly to?: Sourced<MachineConfig>;
}

/** GetPoolsForNode: master before a custom pool, and a custom pool before worker. */
function placements(objects: ClusterObjects): Map<string, Placement> {
  const pools = objects.all("MachineConfigPool").filter(({ value }) => !isEmptySelector(value.spec?.nodeSelector));
  const place = (node: Manifest): Placement => {
    const labels = node.value.metadata?.labels ?? {};
    if (labels["kubernetes.io/os"] === "windows") return { node };
    const names = pools
      .filter(({ value }) => selects(value.spec?.nodeSelector, labels))
      .map(({ value }) => nameOf(value));
    const custom = names.filter((name) => name !== "master" && name !== "worker");
    return custom.length > 1
      ? { node, rivals: custom }
      : { node, pool: names.includes("master") ? "master" : (custom[0] ?? names[0]) };
  };
  return new Map(objects.all("Machine").map((node) => [nameOf(node.value), place(node)]));
}

/** The rendered config that a node has, or is on its way to. */
function configOfNode({ metadata }: KubeObject): string | undefined {
  return metadata?.annotations?.[`${MCO_GROUP}/desiredConfig`] ?? metadata?.annotations?.[`${MCO_GROUP}/currentConfig`];
}

/** CheckNodeReady: what each of these conditions must be, where a node has it. */
const HEALTHY = new Map([
  ["Ready", "True"],
  ["DiskPressure", "False"],
  ["NetworkUnavailable", "False"],
]);

/** A node in the middle of an update is out too, but it comes back by itself. */
function isOut(node: KubeObject, target: string | undefined): boolean {
  const state = node.metadata?.annotations?.[`${MCO_GROUP}/state`];
  if (state === "Working") return false;
  const isNotReady = listAt(node, "status", "conditions").some((condition) => {
    const healthy = HEALTHY.get(textAt(condition, "type") ?? "");
    return healthy !== undefined && textAt(condition, "status") !== healthy;
  });
  if (isNotReady || valueAt(node, "spec", "unschedulable") === true) return true;
  // IsUnavailableForUpdate: a node that failed on its way to some other config is simply given the new one.
  const others = [target, node.metadata?.annotations?.[`${MCO_GROUP}/currentConfig`]];
  return (state === "Degraded" || state === "Unreconcilable") && others.includes(configOfNode(node));
}

/** A percentage is rounded down, and 0 counts as 1. With other text, even "3", the controller updates no node. */
function maxUnavailableOf(pool: MachineConfigPool, nodes: number): number {
  const given = valueAt(pool, "spec", "maxUnavailable") ?? 1;
  if (typeof given === "string" && !/^[+-]?\d+%$/.test(given)) return 0;
  const count = typeof given === "string" ? Math.floor((Number.parseInt(given) * nodes) / 100) : Number(given);
  return Math.max(count || 1, 0);
}

export function isPaused(pool: MachineConfigPool | undefined): boolean {
  return valueAt(pool, "spec", "paused") === true;
}

interface PoolUpdate {
  /** Whether the change gives the pool's nodes something to do: it renders again, or it is unpaused. */
  readonly starts: "rendered" | "unpaused" | undefined;
  /** The config that it ends at. */
  readonly target: string | undefined;
  /** The names of the nodes that join it. */
  readonly joiners: ReadonlySet<string>;
}

/** `members` is undefined if the dump has no nodes. The pool's own counts then stand in. */
function rolloutOf(
  pool: MachineConfigPool,
  members: readonly KubeObject[] | undefined,
  { starts, target, joiners }: PoolUpdate,
): Rollout {
  const countOf = (key: string): number => Number(valueAt(pool, "status", key) ?? 0);
  const nodes = members?.length ?? countOf("machineCount");
  const behind = members
    ? members.filter((node) => (starts || joiners.has(nameOf(node))) && configOfNode(node) !== target).length
    : starts === "rendered"
      ? nodes
      : starts && nodes - countOf("updatedMachineCount");
  const paused = isPaused(pool);
  const maxUnavailable = maxUnavailableOf(pool, nodes);
  const unavailable = members?.filter((node) => isOut(node, target)).length ?? countOf("degradedMachineCount");
  const updating = paused || !target ? 0 : (behind ?? 0);
  return {
    nodes,
    paused,
    maxUnavailable,
    unavailable,
    updating,
    waves: Math.ceil(updating / Math.max(maxUnavailable - unavailable, 1)),
  };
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
    const [from, to] = [configOfNode(node.value), toPool && renderedNameOf(toPool, objects)].map((config) =>
      objects.get("RenderedConfig", config ?? ""),
    );
    const key = [fromPool, toPool, configOfNode(node.value)].join(" ");
    const move = moves.get(key) ?? { nodes: [], fromPool, toPool, from, to };
    move.nodes.push(name);
    moves.set(key, move);
  }
  return [...moves.values()];
}

function warnOfStall(
  pool: Manifest<MachineConfigPool>,
  old: MachineConfigPool | undefined,
  rollout: Rollout,
  findings: Findings,
): void {
  const name = nameOf(pool.value);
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
}

/** Each pool's nodes and their way to its config, in `objects`, from those of the dump. */
export function predictRollout(
  dump: ClusterObjects,
  objects: ClusterObjects,
  outcomes: ReadonlyMap<string, PoolOutcome>,
  afterRestart: ReadonlyMap<string, string>,
  findings: Findings,
): { pools: PoolPrediction[]; moves: Move[] } {
  const placed = placements(objects);
  const moves = movesBetween(placements(dump), placed, objects, findings);
  const hasNodes = dump.all("Machine").length > 0;
  const membersOf = (pool: string): KubeObject[] =>
    [...placed.values()].filter((place) => place.pool === pool).map(({ node }) => node.value);
  const configNamed = (name: string | undefined): Sourced<MachineConfig> | undefined =>
    objects.get("RenderedConfig", name ?? "") ?? dump.get("RenderedConfig", name ?? "");
  const all = new Map(
    [...dump.all("MachineConfigPool"), ...objects.all("MachineConfigPool")].map((pool) => [nameOf(pool.value), pool]),
  );

  const pools = [...all.keys()].sort().map((name): PoolPrediction => {
    const pool = all.get(name) as Manifest<MachineConfigPool>;
    const [old, outcome] = [dump.get("MachineConfigPool", name)?.value, outcomes.get(name)];
    const [before, after] = [renderedNameOf(name, dump), renderedNameOf(name, objects)];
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
    warnOfStall(pool, old, rollout, findings);
    return {
      name,
      before,
      after,
      afterRestart: afterRestart.get(name),
      from: configNamed(isUnpaused ? running : (before ?? renderedNameOf("worker", dump))),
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
