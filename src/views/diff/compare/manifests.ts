// Manifests that differ, though no render could say what they put on a node.
import { isDeepStrictEqual } from "node:util";
import type { Findings } from "../../../model/diagnostics/findings";
import { textAt, valueAt } from "../../../formats/go/value";
import { toYaml } from "../../../formats/go/yaml/write";
import type { Veil } from "../../../model/secrets/redact";
import type { Difference } from "../result";
import type { ConfigSource, Unrendered } from "../../source/types";
import { changeOf, differingPairs } from "./fields";
import { unifiedDiff } from "./unified";

function idOf({
  object: {
    document: { value },
  },
}: Unrendered): string {
  const parts = [["kind"], ["metadata", "namespace"], ["metadata", "name"]].map((path) => textAt(value, ...path));
  return parts.filter(Boolean).join("/");
}

/** By the pools that they may reach. Empty unless both sources are manifests. */
export function manifestDifferences(
  { unrendered: before }: ConfigSource,
  { unrendered: after }: ConfigSource,
  veil: Veil,
  findings: Findings,
): Map<string, Difference[]> {
  const byPool = new Map<string, Difference[]>();
  for (const pair of before && after ? differingPairs(idOf, before, after) : []) {
    const sides = [pair.before, pair.after];
    const [old, fresh] = sides.map((side) => side && { spec: valueAt(side.object.document.value, "spec") ?? {} });
    if (isDeepStrictEqual(old, fresh)) continue;
    const [oldText, newText] = [old, fresh].map((side) => side && toYaml(veil(side)));
    const { name } = pair;
    const diff = unifiedDiff(name, oldText, newText) || undefined;
    for (const pool of new Set(sides.flatMap((side) => side?.pools ?? []))) {
      byPool.set(pool, [
        ...(byPool.get(pool) ?? []),
        { kind: "manifest", name, change: changeOf(pair), details: [], diff },
      ]);
    }
    const message = `${JSON.stringify(name)} differs. What it does to nodes is not compared, so a reboot is assumed.`;
    const location = (pair.after ?? pair.before)?.object.document.at();
    findings.warning(
      "not-compared",
      location,
      message,
      "Compare two rendered folders, or dumps of the cluster, to see its effect.",
    );
  }
  return byPool;
}
