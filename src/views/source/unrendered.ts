// The manifests that reach nodes only through the generators or the templates, and the pools that each may reach.
import { isMapping, textAt, valueAt } from "../../formats/go/value";
import type { InputDocument } from "../../load/documents";
import { MCO_GROUP, type MachineConfigPool, ROLE_LABEL } from "../../model/machine-config";
import { nameOf, selects, type StringMap } from "../../model/object";
import type { Unrendered } from "./types";

const KINDS = [
  "APIServer",
  "ClusterImagePolicy",
  "ContainerRuntimeConfig",
  "FeatureGate",
  "Image",
  "ImageContentSourcePolicy",
  "ImageDigestMirrorSet",
  "ImagePolicy",
  "ImageTagMirrorSet",
  "KubeletConfig",
  "Node",
  "OSImageStream",
  "PerformanceProfile",
  "Proxy",
];

/** The core API has a Node too. */
export function isUnrendered({ value }: InputDocument): boolean {
  return KINDS.includes(textAt(value, "kind") ?? "") && textAt(value, "apiVersion") !== "v1";
}

/** Only the usual form of selector narrows the pools down: no schema has checked these manifests. */
function poolsReached({ value }: InputDocument, pools: ReadonlyMap<string, MachineConfigPool | undefined>): string[] {
  const matchLabels = valueAt(value, "spec", "machineConfigPoolSelector", "matchLabels");
  const isSelected = ([name, pool]: readonly [string, MachineConfigPool | undefined]): boolean => {
    const labels = pool?.metadata?.labels ?? { [`pools.operator.${MCO_GROUP}/${name}`]: "" };
    return isMapping(matchLabels) && selects({ matchLabels: matchLabels as StringMap }, labels);
  };
  const roles = [...pools].filter(isSelected).map(([name]) => name);
  const inherits = (pool: MachineConfigPool | undefined): boolean =>
    roles.some((role) => selects(pool?.spec?.machineConfigSelector, { [ROLE_LABEL]: role }));
  return [...pools].filter(([name, pool]) => !roles.length || roles.includes(name) || inherits(pool)).map(([n]) => n);
}

export function unrenderedIn(objects: readonly InputDocument[], known: readonly MachineConfigPool[]): Unrendered[] {
  const pools = new Map<string, MachineConfigPool | undefined>([
    ["master", undefined],
    ["worker", undefined],
    ...known.map((pool) => [nameOf(pool), pool] as const),
  ]);
  return objects.filter(isUnrendered).map((manifest) => ({ manifest, pools: poolsReached(manifest, pools) }));
}
