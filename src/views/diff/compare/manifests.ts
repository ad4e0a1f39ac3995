// Manifests that differ where no config shows it: those that no render could judge, and a PerformanceProfile's
// settings that reach nodes only once those run.
import { isDeepStrictEqual } from "node:util";
import { textAt, type Value, valueAt } from "../../../formats/go/value";
import { toYaml } from "../../../formats/go/yaml/write";
import type { InputDocument } from "../../../load/documents";
import type { Wrapped } from "../../../load/sources/wrappers";
import type { Findings } from "../../../model/diagnostics/findings";
import type { Location } from "../../../model/diagnostics/location";
import { type LaterSetting, ROLE_LABEL } from "../../../model/machine-config";
import type { Veil } from "../../../model/secrets/redact";
import type { ConfigSource } from "../../source/types";
import type { Difference } from "../result";
import { changeOf, differingPairs } from "./fields";
import { unifiedDiff } from "./unified";

/** A manifest that is compared as it is written. */
interface Written {
  readonly id: string;
  readonly value: Value;
  readonly location: Location;
  readonly pools: readonly string[];
  /** It is not shown, since no secret in it could be hidden. */
  readonly isOpaque?: boolean;
}

function idOf(value: Value): string {
  const parts = [["kind"], ["metadata", "namespace"], ["metadata", "name"]].map((path) => textAt(value, ...path));
  return parts.filter(Boolean).join("/");
}

/** A wrapper's settings count only where `other` has it too: otherwise its contents tell the change. */
function writtenIn({ unrendered = [], contents = {}, pools: own }: ConfigSource, other: ConfigSource): Written[] {
  const all = own.size > 0 ? [...own.keys()] : ["master", "worker"];
  const specOf = ({ value }: InputDocument): Value => ({ spec: valueAt(value, "spec") ?? {} });
  const wrapperId = ({ document, within }: Wrapped): string => [...within, idOf(document.value)].join("/");
  const shared = new Set(other.contents?.wrappers?.map(wrapperId));
  const written = [
    ...unrendered.map(({ object: { document }, pools }) => ({
      id: idOf(document.value),
      value: specOf(document),
      location: document.at(),
      pools,
    })),
    ...(contents.wrappers ?? [])
      .filter((wrapper) => shared.has(wrapperId(wrapper)))
      .map((wrapper) => ({
        id: wrapperId(wrapper),
        value: specOf(wrapper.document),
        location: wrapper.document.at(),
        pools: all,
      })),
    ...(contents.unchecked ?? []).map(({ document: { value }, within, kind, name, location, isOpaque }) => {
      const role = textAt(value, "metadata", "labels", ROLE_LABEL);
      const pools = role === "master" ? [role] : all.filter((pool) => role !== "worker" || pool !== "master");
      return { id: [...within, kind, name].filter(Boolean).join("/"), value, location, pools, isOpaque };
    }),
  ];
  // Of several with one name, none may hide another.
  const counts = new Map<string, number>();
  return written.map((one) => {
    const count = (counts.get(one.id) ?? 0) + 1;
    counts.set(one.id, count);
    return count > 1 ? { ...one, id: `${one.id} (${count})` } : one;
  });
}

/** By the pools that they may reach. Empty unless both sources are manifests. */
export function manifestDifferences(
  before: ConfigSource,
  after: ConfigSource,
  veil: Veil,
  findings: Findings,
): Map<string, Difference[]> {
  const byPool = new Map<string, Difference[]>();
  if (!before.unrendered || !after.unrendered) return byPool;
  const lists = [writtenIn(before, after), writtenIn(after, before)] as const;
  const places = new Map(lists.flat().map(({ id, location }) => [id, location]));
  const [olds, news] = lists.map((list) => list.map(({ location, ...rest }) => rest));
  for (const pair of differingPairs(({ id }) => id, olds, news)) {
    const sides = [pair.before, pair.after];
    if (isDeepStrictEqual(pair.before?.value, pair.after?.value)) continue;
    const isOpaque = sides.some((side) => side?.isOpaque);
    const [oldText, newText] = sides.map((side) => side && (isOpaque ? "" : toYaml(veil(side.value))));
    const { name } = pair;
    const diff = (!isOpaque && unifiedDiff(name, oldText, newText)) || undefined;
    for (const pool of new Set(sides.flatMap((side) => side?.pools ?? []))) {
      byPool.set(pool, [
        ...(byPool.get(pool) ?? []),
        { kind: "manifest", name, change: changeOf(pair), details: [], diff },
      ]);
    }
    const message = `${JSON.stringify(name)} differs. What it does to nodes is not compared, so a reboot is assumed.`;
    const location = places.get(name);
    findings.warning(
      "not-compared",
      location,
      message,
      "Compare two rendered folders, or dumps of the cluster, to see its effect.",
    );
  }
  return byPool;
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
