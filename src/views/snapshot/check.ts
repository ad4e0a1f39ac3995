// `render --snapshot --check`: what nodes would do, from the stored text and the new one alone.
import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../formats/go/value";
import { type Source, sourceOf } from "../../load/source";
import { Findings } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { veilOf } from "../../model/secrets/redact";
import { pickRelease } from "../../releases/identify";
import type { TreeDifference } from "../diff/check-tree";
import { changeOf, fieldChanges, without } from "../diff/compare/fields";
import { poolsWith, settingDifferences, writtenDifferences } from "../diff/compare/manifests";
import { pairPools } from "../diff/pair-pools";
import { diffPool } from "../diff/pool";
import { type Change, type Difference, type DiffResult, worstOf } from "../diff/result";
import type { ConfigSource, NodeConfig } from "../source/types";
import { inFormat1, isFormat1, plainText } from "./format";
import { readSnapshot, type StoredCluster, type StoredPool } from "./read";

/** The pools' changes, from the stored snapshot to the new one. */
export interface SnapshotDifference extends DiffResult {
  /** What differs, though it is no change of a pool. */
  readonly notes: readonly string[];
}

type Both<T> = readonly [before: T, after: T];

function tuningDifferences(pools: Both<StoredPool | undefined>): Difference[] {
  const [old, fresh] = pools.map((pool) => [
    ...Object.entries(pool?.settings.tuningWithReboot ?? {}).map(([name, value]) => ({ name, value, reboots: true })),
    ...Object.entries(pool?.settings.tuningWithoutReboot ?? {}).map(([name, value]) => ({
      name,
      value,
      reboots: false,
    })),
  ]);
  return settingDifferences(old, fresh);
}

function objectDifferences(kind: Difference["kind"], name: string, before: unknown, after: unknown): Difference[] {
  if (isDeepStrictEqual(before, after)) return [];
  return [{ kind, name, change: changeOf({ before, after }), details: fieldChanges(before, after) }];
}

/** What a snapshot holds of a pool beside its config. */
function besideConfig(name: string, before: StoredPool | undefined, after: StoredPool | undefined): Difference[] {
  const always = [
    ...tuningDifferences([before, after]),
    ...objectDifferences("manifest", `MachineOSConfig/${name}`, before?.build, after?.build),
  ];
  if (!before || !after) return always;
  const [old = {}, fresh = {}] = [before.settings.pool, after.settings.pool];
  // Another selector moves nodes between pools, and we cannot know which.
  const poolKind = isDeepStrictEqual(old.nodeSelector, fresh.nodeSelector) ? "pool" : "manifest";
  const unitsOf = ({ config }: StoredPool): unknown => config.ignition.systemd?.units?.map((unit) => unit.name);
  const orders = [before.settings.unitOrder, after.settings.unitOrder];
  const isReordered =
    orders.every(Boolean) && orders[0] !== orders[1] && isDeepStrictEqual(unitsOf(before), unitsOf(after));
  const running =
    before.config.name === after.config.name ? [before, after].map((pool) => pool.inCluster ?? pool.config.name) : [];
  return [
    ...always,
    ...objectDifferences(poolKind, poolKind === "pool" ? name : `MachineConfigPool/${name}`, old, fresh),
    ...(isReordered ? [{ kind: "order", name: "systemd.units", change: "changed", details: [] } as const] : []),
    ...objectDifferences("manifest", "what the running cluster renders", running[0], running[1]),
  ];
}

/** Takes out what only comes of how a snapshot stores a config. */
function inOwnWords(change: Change, pools: readonly (StoredPool | undefined)[]): Change {
  const { kind, name, details, diff } = change;
  if (kind === "name") return { ...change, details: ["the files or units are in another order"] };
  if (kind !== "file" && kind !== "unit") return change;
  if (pools.some((pool) => pool?.ofRelease.has(name))) {
    return { ...change, details: [`the snapshot has only a digest of the release's ${kind}`] };
  }
  const hasOtherContents =
    diff !== undefined || change.change !== "changed" || details.some((line) => line.startsWith("binary"));
  const isNoise = (line: string): boolean => hasOtherContents && /^(append\[\d+\]\.)?encoding: /.test(line);
  const shown = details.filter((line) => !isNoise(line));
  return { ...change, details: shown.map((line) => line.replace("; --show-secrets reveals them", "")) };
}

function notesOn([before, after]: Both<StoredCluster>): string[] {
  const [old, fresh] = [before, after].map(({ settings }) => without(settings, "rendered"));
  const policies = [before, after].map(({ policy }) => ({ policy: valueAt(policy?.value, "spec") }));
  return [...fieldChanges(old, fresh), ...fieldChanges(policies[0], policies[1])].map((line) => `Changed ${line}`);
}

export function compareSnapshots(stored: Source, fresh: Source): SnapshotDifference {
  const both = [readSnapshot(stored), readSnapshot(fresh)] as const;
  const [before, after] = both;
  const { release } = pickRelease({ stated: [after.settings.release] });
  const findings = new Findings();
  const context = {
    release,
    policy: after.policy,
    singleNode: both.some(({ settings }) => settings.singleNode),
    secrets: both.flatMap(({ settings }) => settings.secrets ?? []),
    showSecrets: false,
    findings,
  };
  // What only one side marks as secret must be hidden on both before they can be compared.
  const redacted = !isDeepStrictEqual(before.settings.secrets, after.settings.secrets);
  const configOf = (name: string, { config }: StoredPool): NodeConfig => {
    const newer = after.pools.get(name)?.config;
    // One name is one config, however the two were written down.
    return { ...(newer && newer.name === config.name ? newer : config), redacted };
  };
  const configsOf = ({ pools }: StoredCluster): ConfigSource => ({
    kind: "rendered-folder",
    location: named(stored.file),
    pools: new Map([...pools].map(([name, pool]) => [name, () => configOf(name, pool)])),
    layering: new Map([...pools].flatMap(([name, { layering }]) => (layering ? [[name, layering] as const] : []))),
  });
  const sidesOf = (name: string): Both<StoredPool | undefined> => [before.pools.get(name), after.pools.get(name)];
  const names = [...new Set([...before.pools.keys(), ...after.pools.keys()])];
  const written = writtenDifferences(before.manifests, after.manifests, names, veilOf(context));
  const { pools } = poolsWith(written, (byPool) => {
    const others = names.map(
      (name) => [name, [...(byPool.get(name) ?? []), ...besideConfig(name, ...sidesOf(name))]] as const,
    );
    return pairPools(configsOf(before), configsOf(after), undefined, new Map(others)).map((pair) => {
      const pool = diffPool(pair, context);
      const isExplained = pool.changes.some(({ kind }) => kind === "order");
      const changes = pool.changes.filter(({ kind }) => kind !== "name" || !isExplained);
      return { ...pool, changes: changes.map((change) => inOwnWords(change, sidesOf(pair.name))) };
    });
  });

  const notes = notesOn(both);
  const differs = plainText(stored) !== plainText(fresh);
  if (differs && notes.length === 0 && pools.every(({ changes }) => changes.length === 0)) {
    notes.push("The nodes get the same. The snapshot was edited, or another release of mco-render wrote it.");
  }
  return { differs, action: worstOf(pools), release: release.minor, pools, notes };
}

/** Undefined if the stored snapshot is up to date. `release` is the minor one of the new snapshot. */
export function checkSnapshot(
  path: string,
  stored: Source | undefined,
  text: string,
  release: string,
): TreeDifference | undefined {
  const fresh = stored && isFormat1(stored) ? inFormat1(text) : text;
  if (stored && plainText(stored) === fresh) return undefined;
  if (stored) return { ...compareSnapshots(stored, sourceOf(path, fresh)), files: [{ path, status: "changed" }] };
  const notes = ["There is no snapshot yet, so what nodes would do is not known."];
  return { differs: true, action: "none", release, pools: [], files: [{ path, status: "missing" }], notes };
}
