// Which pool each node is in, and how the node controller takes a pool's nodes through an update.
import { listAt, textAt, valueAt } from "../../../formats/go/value";
import { type MachineConfigPool, MCO_GROUP } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { isEmptySelector, type KubeObject, nameOf, selects } from "../../../model/object";
import type { ClusterObjects } from "./objects";

export interface Placement {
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

/** GetPoolsForNode: master before a custom pool, and a custom pool before worker. */
export function placements(objects: ClusterObjects): Map<string, Placement> {
  const pools = objects.all("MachineConfigPool").filter(({ value }) => !isEmptySelector(value.spec?.nodeSelector));
  const place = (node: Manifest): Placement => {
    const labels = node.value.metadata?.labels ?? {};
    if (labels?.["kubernetes.io/os"] === "windows") return { node };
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
export function configOfNode({ metadata }: KubeObject): string | undefined {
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

export interface Update {
  /** Whether the change gives the pool's nodes something to do: it renders again, or it is unpaused. */
  readonly starts: "rendered" | "unpaused" | undefined;
  /** The config that it ends at. */
  readonly target: string | undefined;
  /** The names of the nodes that join it. */
  readonly joiners: ReadonlySet<string>;
}

/** `members` is undefined if the dump has no nodes. The pool's own counts then stand in. */
export function rolloutOf(
  pool: MachineConfigPool,
  members: readonly KubeObject[] | undefined,
  { starts, target, joiners }: Update,
): Rollout {
  const counted = (key: string): number => Number(valueAt(pool, "status", key) ?? 0);
  const nodes = members?.length ?? counted("machineCount");
  const behind = members
    ? members.filter((node) => (starts || joiners.has(nameOf(node))) && configOfNode(node) !== target).length
    : starts === "rendered"
      ? nodes
      : starts && nodes - counted("updatedMachineCount");
  const paused = isPaused(pool);
  const maxUnavailable = maxUnavailableOf(pool, nodes);
  const unavailable = members?.filter((node) => isOut(node, target)).length ?? counted("degradedMachineCount");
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
