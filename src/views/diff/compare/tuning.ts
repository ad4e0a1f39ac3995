// A PerformanceProfile's settings that are in neither config, because they reach nodes only once those run.
import type { LaterSetting } from "../../../model/machine-config";
import type { ConfigSource } from "../../source/types";
import type { Difference } from "../result";
import { changeOf, differingPairs } from "./fields";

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

type Setting = Omit<LaterSetting, "location">;

export function settingDifferences(old: readonly Setting[] = [], fresh: readonly Setting[] = []): Difference[] {
  return differingPairs(({ name }) => name, old, fresh).map((pair) => ({
    kind: "tuning",
    name: pair.name,
    change: changeOf(pair),
    details: [[pair.before?.value, pair.after?.value].filter(Boolean).join(" -> ")],
    reboots: (pair.after ?? pair.before)?.reboots,
  }));
}
