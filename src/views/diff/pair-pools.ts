// Decides which config of one source is compared with which of the other.
import { tuningDifferences } from "./compare/manifests";
import type { Difference } from "./result";
import { EMPTY_CONFIG } from "../source/node-config";
import {
  choosePools,
  type ConfigSource,
  type Layering,
  type NodeConfig,
  refuseSeveralPools,
  UNKNOWN_POOL,
} from "../source/types";

export interface PoolPair {
  readonly name: string;
  readonly before: NodeConfig;
  readonly after: NodeConfig;
  /** Set if only one side has the pool. */
  readonly existence?: Difference;
  /** The manifests and profile settings that differ and may reach the pool, but are in neither config. */
  readonly manifests: readonly Difference[];
  readonly layering: readonly [before?: Layering, after?: Layering];
  /** Both sides would hold the pool's MachineOSConfig, if it had one. */
  readonly knowsLayering: boolean;
}

/** Stands for the pool of two configs that name none. */
const NO_POOL = "config";

const onlyPool = ({ pools }: ConfigSource): string => [...pools.keys()][0] ?? UNKNOWN_POOL;

function poolsToCompare(
  sources: readonly ConfigSource[],
  asked: string | undefined,
  reached: Iterable<string>,
): string[] {
  const wholes = sources.filter(({ kind }) => kind !== "one-config");
  const own = sources.filter(({ kind }) => kind === "one-config").map(onlyPool);
  const named = asked ?? own.findLast((pool) => pool !== UNKNOWN_POOL);
  const [whole] = wholes;
  if (!whole) return [named ?? NO_POOL];
  const pools = choosePools([...wholes.flatMap(({ pools }) => [...pools.keys()]), ...reached], named, whole.location);
  if (own.length === 0 || pools.length === 1) return pools;
  return refuseSeveralPools(pools, whole.location, "This source has several pools, and the other names none.");
}

/** Nodes join a custom pool from the workers, and go back to them. Manifests are only ever a part of a pool. */
function standIn({ kind, pools }: ConfigSource, name: string): NodeConfig {
  const isCustom = kind !== "manifests" && !["master", "arbiter"].includes(name);
  return (isCustom ? pools.get("worker")?.() : undefined) ?? EMPTY_CONFIG;
}

function existenceOf(name: string, change: Difference["change"], comparedWith: NodeConfig): Difference {
  const details = comparedWith === EMPTY_CONFIG ? [] : ["its config is compared with the worker pool's"];
  return { kind: "pool", name, change, details };
}

/**
 * A rendered folder's files are those that its report lists, so one name is one config. Its digests may still differ,
 * where another release of mco-render hid the secrets.
 */
function isRedactedTwin(sources: readonly ConfigSource[], one: NodeConfig, other: NodeConfig): boolean {
  const areFolders = sources.every(({ kind }) => kind === "rendered-folder");
  return areFolders && Boolean(one.redacted || other.redacted) && one.name !== undefined && one.name === other.name;
}

export function pairPools(
  before: ConfigSource,
  after: ConfigSource,
  asked: string | undefined,
  manifests: ReadonlyMap<string, readonly Difference[]>,
): PoolPair[] {
  const configOf = (source: ConfigSource, name: string): NodeConfig | undefined =>
    source.pools.get(source.kind === "one-config" ? onlyPool(source) : name)?.();
  const areAlike = before.kind === after.kind && ["rendered-folder", "rendering", "manifests"].includes(before.kind);

  return poolsToCompare([before, after], asked, manifests.keys()).map((name) => {
    const [old, fresh] = [configOf(before, name), configOf(after, name)];
    const pair = { before: old ?? standIn(before, name), after: fresh ?? standIn(after, name) };
    const [lacking, change, compared] = old
      ? [after, "removed" as const, pair.after]
      : [before, "added" as const, pair.before];
    const isOneSided = !(old && fresh) && lacking.kind !== "manifests";
    const layering = [before.layering?.get(name), after.layering?.get(name)] as const;
    return {
      name,
      ...pair,
      ...(isRedactedTwin([before, after], pair.before, pair.after) && { before: pair.after }),
      existence: isOneSided ? existenceOf(name, change, compared) : undefined,
      manifests: [...(manifests.get(name) ?? []), ...tuningDifferences(before, after, name)],
      layering,
      knowsLayering: areAlike || layering.every((side) => side?.containerfiles),
    };
  });
}
