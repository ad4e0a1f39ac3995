// What an upgrade means for the user's own MachineConfigs, and what else the new release changes.
import { isUsers } from "../../engine/checks/context";
import { ignitionOf, locateInIgnition } from "../../engine/controller/pools/ignition-of";
import { imageSetter } from "../../engine/controller/pools/merge";
import type { PoolPrediction } from "../../engine/plan/rollout";
import type { Upgrade } from "../../engine/upgrade";
import type { Location } from "../../model/diagnostics/location";
import { outcomeOf } from "../../model/diagnostics/outcome";
import { IMAGE_BY_DIGEST } from "../../model/image-reference";
import type { Component } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import { secretMarksOf } from "../../model/secrets/marks";
import type { Secrecy } from "../../model/secrets/redact";
import type { Release } from "../../releases/release";
import { compareConfigs } from "../diff/compare/configs";
import type { Difference } from "../diff/result";
import { unitAt } from "../file-contents";
import { entriesOf, type DiskEntry } from "../show/entries";
import { fromMachineConfig, mergedPart } from "../source/node-config";
import type { NodeConfig } from "../source/types";
import type { Override, PlanResult, ReleaseChange, UpgradeSummary } from "./result";

type Found = Omit<Override, "pools">;

/** A drop-in that empties a unit's command, to give its own. */
const REPLACES_COMMAND = /^\s*Exec\w+\s*=\s*$/m;

function entriesIn(component: Component, release: Release): DiskEntry[] {
  const config = ignitionOf(component, release);
  return config ? entriesOf(config) : [];
}

function locate(component: Component, { path, unit }: DiskEntry, release: Release): Location {
  const { storage, systemd } = ignitionOf(component, release) ?? {};
  const ofUnit = systemd?.units?.findIndex(({ name }) => name === unit) ?? -1;
  const ofFile = storage?.files?.findIndex((file) => file.path === path) ?? -1;
  if (ofUnit >= 0) return locateInIgnition(component, release, "systemd", "units", ofUnit);
  return ofFile >= 0 ? locateInIgnition(component, release, "storage", "files", ofFile) : component.at();
}

function placed({ value }: Component, { file, line }: Location): Pick<Override, "machineConfig" | "file" | "line"> {
  return { machineConfig: nameOf(value), file, line };
}

/** One pool's. `before` and `after` are its MachineConfigs in merge order. */
function overridesIn(
  [before, after]: readonly [readonly Component[], readonly Component[]],
  [old, fresh]: readonly [Release, Release],
  secrecy: Secrecy,
): Found[] {
  const ownPart = (components: readonly Component[], release: Release): NodeConfig =>
    mergedPart(
      components.filter((one) => !isUsers(one) && ignitionOf(one, release)),
      release,
    );
  const sides = [ownPart(before, old), ownPart(after, fresh)] as const;
  const [was, is] = sides.map(({ ignition }) => new Map(entriesOf(ignition).map((entry) => [entry.path, entry])));
  const isChanged = (path: string): boolean => {
    const [a, b] = [was?.get(path), is?.get(path)];
    return a?.bytes && b?.bytes
      ? !a.bytes.equals(b.bytes) || a.mode !== b.mode
      : a?.kind !== b?.kind || a?.target !== b?.target;
  };
  const differences = compareConfigs(...sides, secrecy);
  const lastWriters = (components: readonly Component[], release: Release): Map<string, Component> =>
    new Map(components.flatMap((one) => entriesIn(one, release).map(({ path }) => [path, one] as const)));
  const [winners, earlierWinners] = [lastWriters(after, fresh), lastWriters(before, old)];

  return after.filter(isUsers).flatMap((component) =>
    entriesIn(component, fresh).flatMap((entry): Found[] => {
      const { path } = entry;
      const wins = winners.get(path) === component;
      if (!wins && earlierWinners.get(path)?.value !== component.value) return [];
      const { unit, dropIn } = unitAt(path) ?? {};
      const unitPath = path.replace(/\.d\/[^/]+$/, "");
      const hidesCommand = dropIn && REPLACES_COMMAND.test(entry.bytes?.toString() ?? "") && isChanged(unitPath);
      if (!isChanged(path) && !hidesCommand) return [];
      const subject = isChanged(path) ? path : unitPath;
      const { details = [], diff } = differences.find(({ name }) => name === subject || name === unit) ?? {};
      const change = !was?.has(subject) ? "added" : is?.has(subject) ? "changed" : "removed";
      const effect = !wins ? "loses" : isChanged(path) ? "replaces" : "replaces-command";
      return [{ name: subject, change, effect, ...placed(component, locate(component, entry, fresh)), details, diff }];
    }),
  );
}

/** A pool with an OS image of its own does not get the new release's. */
function imageOverride(components: readonly Component[], release: Release): Found[] {
  const setter = imageSetter(components, "osImageURL", release);
  if (!setter || !isUsers(setter)) return [];
  const place = placed(setter, setter.at("spec", "osImageURL"));
  return [{ name: "osImageURL", change: "changed", effect: "replaces", ...place, details: [] }];
}

/** What several pools have in common is said once. */
function byPools<T extends object>(found: readonly (readonly [pool: string, item: T])[]): (T & { pools: string[] })[] {
  const groups = new Map<string, T & { pools: string[] }>();
  for (const [pool, item] of found) {
    const key = JSON.stringify(item);
    groups.set(key, { ...item, pools: [...(groups.get(key)?.pools ?? []), pool] });
  }
  return [...groups.values()];
}

/** Whether its lines differ in nothing but the images that they name. */
function hasOnlyNewImages({ diff = "", details, change }: Difference): boolean {
  const side = (mark: string): string =>
    diff
      .split("\n")
      .filter((line) => line.startsWith(mark) && !/^(--- a|\+\+\+ b)\//.test(line))
      .map((line) => line.slice(1).replace(IMAGE_BY_DIGEST, ""))
      .join("\n");
  return change === "changed" && details.length === 0 && diff.search(IMAGE_BY_DIGEST) >= 0 && side("-") === side("+");
}

export function upgradeSummary(
  { cluster, prediction, earlier, leftBehind }: Upgrade,
  from: Release,
  { pools, diagnostics }: PlanResult,
  showSecrets: boolean,
): UpgradeSummary {
  const to = cluster.facts.release;
  const configs = [cluster.objects, prediction.objects].flatMap((side) => side.components());
  const secrecy = { showSecrets, secrets: secretMarksOf(configs.map(({ value }) => value)) };
  const overrides = prediction.pools.flatMap(({ name, components }) => {
    const before = earlier.get(name)?.components ?? [];
    const found = [...imageOverride(components, to), ...overridesIn([before, components], [from, to], secrecy)];
    return found.map((override) => [name, override] as const);
  });
  // A pool's changes include those of a change that comes before the upgrade, and those that its nodes still await.
  const ownChanges = ({ name, from, to }: PoolPrediction): readonly Difference[] => {
    const start = earlier.get(name)?.rendered;
    const all = pools.find((pool) => pool.name === name)?.changes ?? [];
    if (!start || !from || !to || from.value === to.value || nameOf(start.config) === nameOf(from.value)) return all;
    const [old, fresh] = [{ value: start.config, at: from.at }, to].map(
      (side) => outcomeOf((findings) => fromMachineConfig(side, findings)).value,
    );
    return old && fresh ? compareConfigs(old, fresh, secrecy) : all;
  };
  const changes = prediction.pools.flatMap((pool) =>
    ownChanges(pool).map((found): [string, Omit<ReleaseChange, "pools">] => {
      const { kind, name, change } = found;
      return [pool.name, { kind, name, change, onlyImages: hasOnlyNewImages(found) }];
    }),
  );
  return {
    from: from.version,
    to: to.version,
    blockers: diagnostics.filter(({ code }) => code === "upgrade-blocked"),
    overrides: byPools(overrides),
    leftBehind: leftBehind.map((component) => ({
      machineConfig: nameOf(component.value),
      paths: entriesIn(component, to).map(({ path }) => path),
    })),
    changes: byPools(changes),
  };
}
