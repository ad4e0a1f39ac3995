// Manifests that differ where no config shows it: those that no render could judge, and a PerformanceProfile's
// settings that reach nodes only once those run.
import { digested, numbered } from "../../../engine/rendering/unrendered";
import { toYaml } from "../../../formats/go/yaml/write";
import type { Location } from "../../../model/diagnostics/location";
import { type LaterSetting, STANDARD_POOLS } from "../../../model/machine-config";
import type { Veil } from "../../../model/secrets/redact";
import type { Beside, ConfigSource } from "../../source/types";
import type { Difference, PoolDiff } from "../result";
import { changeOf, differingPairs } from "./fields";
import { unifiedDiff } from "./unified";

/** A difference between two objects as they are written. */
export interface WrittenDifference extends Pick<Beside, "isSecondary"> {
  readonly difference: Difference;
  readonly location: Location;
  readonly pools: readonly string[];
}

/** What one source has beside its configs that the other can be held against, and what it cannot. */
export function comparable(own: ConfigSource, other: ConfigSource): { compared: Beside[]; uncompared: Beside[] } {
  if ([own, other].some(({ kind }) => kind === "one-config") && own.kind !== other.kind)
    return { compared: [], uncompared: [] };
  // A cluster's certificates are not those of its install, and its objects are not written as their manifests are.
  const areAlike = own.kind === other.kind;
  const shared = new Set(other.settings?.().map(({ name }) => name));
  const dumped = new Set(other.unrendered?.map(({ dumpedKind }) => dumpedKind));
  const canCompare = (one: Beside): boolean =>
    areAlike && other.unrendered !== undefined && (own.kind !== "cluster" || dumped.has(one.dumpedKind));
  const { unrendered = [] } = own;
  const settings = own.settings?.() ?? [];
  return {
    compared: numbered([
      ...unrendered.filter(canCompare),
      ...settings.filter(({ name }) => areAlike && shared.has(name)),
    ]),
    uncompared: unrendered.filter((one) => !canCompare(one) && !one.isSecondary),
  };
}

export function writtenDifferences(
  before: readonly Beside[],
  after: readonly Beside[],
  poolNames: readonly string[],
  veil: Veil,
): WrittenDifference[] {
  const all = poolNames.length > 0 ? poolNames : STANDARD_POOLS.filter((name) => name !== "arbiter");
  const [olds, news] = [before, after].map((list) => new Map(list.map((one) => [one.name, one])));
  const [oldDigests, newDigests] = [before, after].map((list) =>
    list.map(({ name, value }) => ({ name, ...digested(value) })),
  );
  return differingPairs(({ name }) => name, oldDigests, newDigests).map((pair) => {
    const { name } = pair;
    const sides = [olds?.get(name), news?.get(name)];
    const present = sides.filter((side) => side !== undefined);
    const [oldText, newText] = present.some(({ value }) => value.digest)
      ? []
      : sides.map((side) => side && toYaml(veil(side.value)));
    const diff = unifiedDiff(name, oldText, newText) || undefined;
    const isHarmless = present.every(({ reboots }) => reboots === false);
    return {
      difference: {
        kind: "manifest",
        name,
        change: changeOf(pair),
        details: [],
        diff,
        ...(isHarmless && { reboots: false }),
      },
      location: (present.at(-1) as Beside).location,
      pools: [...new Set(present.flatMap(({ pools = all }) => pools))],
      isSecondary: present.every(({ isSecondary }) => isSecondary),
    };
  });
}

/** Compares the pools, with the secondary differences only if there is no other. `counted` are those that it used. */
export function poolsWith(
  written: readonly WrittenDifference[],
  compare: (byPool: ReadonlyMap<string, readonly Difference[]>) => PoolDiff[],
): { pools: PoolDiff[]; counted: readonly WrittenDifference[] } {
  const compareWith = (counted: readonly WrittenDifference[]): ReturnType<typeof poolsWith> => {
    const byPool = new Map<string, Difference[]>();
    for (const { difference, pools } of counted)
      for (const pool of pools) byPool.set(pool, [...(byPool.get(pool) ?? []), difference]);
    return { pools: compare(byPool), counted };
  };
  const first = compareWith(written.filter(({ isSecondary }) => !isSecondary));
  const uncounted = written.filter(({ isSecondary }) => isSecondary);
  if (uncounted.length === 0) return first;
  if (first.pools.every(({ changes }) => changes.length === 0)) return compareWith(written);
  if (first.pools.some(({ action }) => action === "reboot")) return first;
  return { ...first, pools: first.pools.map((pool) => withDoubt(pool, uncounted)) };
}

/** The changes that were found may have another cause, and then a mild verdict is not the whole of it. */
function withDoubt(pool: PoolDiff, uncounted: readonly WrittenDifference[]): PoolDiff {
  const notes = uncounted
    .filter(({ pools, difference }) => pools.includes(pool.name) && difference.reboots !== false)
    .map(
      ({ difference }) =>
        `Also changed: ${difference.name}. Unless the changes shown come from that, nodes may reboot.`,
    );
  return pool.changes.length > 0 ? { ...pool, notes: [...pool.notes, ...notes] } : pool;
}

/** A cluster's configs already have what TuneD added, and one config does not say which profile it came from. */
const KNOWING: readonly ConfigSource["kind"][] = ["rendered-folder", "rendering", "manifests"];

export function tuningDifferences(before: ConfigSource, after: ConfigSource, pool: string): Difference[] {
  if (![before, after].every(({ kind }) => KNOWING.includes(kind))) return [];
  const [old, fresh] = [before, after].map(({ merges }) => {
    const { origins = [], pools } = merges?.() ?? {};
    const members = origins.some(({ later }) => later) ? pools?.get(pool)?.() : undefined;
    return members?.flatMap(({ origin }) => origin.later ?? []).map(({ source, ...setting }) => setting);
  });
  return settingDifferences(old, fresh);
}

type TuningSetting = Omit<LaterSetting, "location">;

export function settingDifferences(
  old: readonly TuningSetting[] = [],
  fresh: readonly TuningSetting[] = [],
): Difference[] {
  return differingPairs(({ name }) => name, old, fresh).map((pair) => ({
    kind: "tuning",
    name: pair.name,
    change: changeOf(pair),
    details: [[pair.before?.value, pair.after?.value].filter(Boolean).join(" -> ")],
    reboots: (pair.after ?? pair.before)?.reboots,
  }));
}
