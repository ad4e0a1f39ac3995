// A repository serves many clusters. What is not known to be for the same one is checked apart.
import { dirname } from "node:path";
import { poolSelects } from "../../engine/controller/pools/select";
import { isMapping, listAt, textAt, type Value, valueAt } from "../../formats/go/value";
import { type Collection, type InputObject, objectAt } from "../../load/collection";
import { idOf } from "../../load/dump";
import { findText, isNodeConfig, PASS_THE_RESULT, type Unchecked } from "../../load/sources/unchecked";
import type { Code } from "../../model/diagnostics/codes";
import type { Diagnostic, Findings } from "../../model/diagnostics/findings";
import { ROLE_LABEL, STANDARD_POOLS } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";

export interface ObjectGroup {
  readonly own: readonly InputObject[];
  /** The custom pools of other groups, since a role's pool is often kept apart from its configs. */
  readonly otherPools: readonly InputObject[];
  readonly uncheckedPools: readonly Unchecked[];
  readonly hasInstallConfig: boolean;
  /** A policy or a sync set hands them to a cluster that already runs. */
  readonly isForRunning: boolean;
}

const TOP = ".";
const NO_POOL: readonly Code[] = ["machine-config-no-pool", "kubelet-config-no-pool", "runtime-config-no-pool"];

const folderOf = ({ fileName }: InputObject): string => dirname(fileName);
const isPool = ({ kind }: { readonly kind: string }): boolean => kind === "MachineConfigPool";

/** An object in a subfolder that has a namesake in another one. */
function firstAlternative(objects: readonly InputObject[]): InputObject | undefined {
  const folders = new Map<string, string>();
  return objects.find((object) => {
    if (!isNodeConfig(object.document.value) || folderOf(object) === TOP) return false;
    const first = folders.get(idOf(object)) ?? folderOf(object);
    folders.set(idOf(object), first);
    return first !== folderOf(object);
  });
}

export function groupsOf(
  objects: readonly InputObject[],
  { unchecked = [] }: Collection,
  findings: Findings,
): ObjectGroup[] {
  const alternative = firstAlternative(objects.filter(({ apartAs }) => !apartAs));
  if (alternative) {
    const message = `Another subfolder has a ${alternative.kind} of this name too, so each folder is checked as a cluster of its own.`;
    const fix = "To check folders together, name each of them.";
    findings.note("checked-apart", alternative.document.at("metadata", "name"), message, fix);
  }
  const byKey = new Map<unknown, InputObject[]>([[TOP, []]]);
  for (const object of objects) {
    const key = object.apartAs ?? (alternative ? folderOf(object) : TOP);
    if (!byKey.has(key)) byKey.set(key, []);
    byKey.get(key)?.push(object);
  }
  const custom = objects.filter((object) => isPool(object) && !STANDARD_POOLS.includes(object.name));
  const pools = [...new Map(custom.map((pool) => [pool.name, pool])).values()];
  const isDelivered = ({ within = [] }: InputObject): boolean =>
    within.some((one) => !/^(ConfigMap|Template)\//.test(one));
  return [...byKey]
    .filter(([key, own]) => key === TOP || own.some(({ document }) => isNodeConfig(document.value)))
    .map(([key, own]) => ({
      own,
      otherPools: pools.filter((pool) => !own.some((object) => idOf(object) === idOf(pool))),
      uncheckedPools: unchecked.filter(isPool),
      hasInstallConfig: key === TOP || !alternative,
      isForRunning: own.length > 0 && own.every(isDelivered),
    }));
}

/** Whether the manifests mention a pool or a label of it, or have a config for it alone. Each pool costs a render. */
export function isAskedFor(pool: Manifest, manifests: readonly Manifest[]): boolean {
  const name = nameOf(pool.value);
  const words = [name, ...Object.entries(pool.value.metadata?.labels ?? {}).map(([key, text]) => text || key)];
  const mentions = (text: string): boolean => words.includes(text) || text.endsWith(`/${name}`);
  const [typed] = ofKind([pool], "MachineConfigPool");
  return (
    manifests.some(({ value }) => findText(value as unknown as Value, mentions)) ||
    ofKind(manifests, "MachineConfig").some(
      ({ value }) =>
        !STANDARD_POOLS.includes(value.metadata?.labels?.[ROLE_LABEL] ?? "") &&
        typed &&
        poolSelects(typed.value, value),
    )
  );
}

/** The role or the labels by which an object finds its pool. */
function poolWordsOf({ document: { value } }: InputObject): string[] {
  const selector = valueAt(value, "spec", "machineConfigPoolSelector");
  if (!selector) return [textAt(value, "metadata", "labels", ROLE_LABEL) ?? []].flat();
  const labels = valueAt(selector, "matchLabels");
  const keys = listAt(selector, "matchExpressions").flatMap((expression) => textAt(expression, "key") ?? []);
  return [...keys, ...Object.keys(isMapping(labels) ? labels : {})];
}

/** "No pool has these labels" is not known where a patch or a partial pool gives a pool those very labels. */
export function unlessPoolIsUnchecked(found: Diagnostic, { own, uncheckedPools }: ObjectGroup): Diagnostic {
  if (!NO_POOL.includes(found.code)) return found;
  const object = objectAt(own, found.location);
  const words = object ? poolWordsOf(object) : [];
  const has = (word: string, { document }: Unchecked): boolean =>
    findText(document.value, (text) => text === word || text.includes(`"${word}"`)) !== undefined;
  if (!object || words.length === 0 || !uncheckedPools.some((pool) => words.every((word) => has(word, pool))))
    return found;
  const message = `${object.kind} ${object.name} is not checked against its pool, because that pool is given only in part.`;
  return { ...found, severity: "note", code: "unchecked", message, fix: PASS_THE_RESULT };
}
