// Which MachineConfig a KubeletConfig or a ContainerRuntimeConfig gets (getManagedKubeletConfigKey, getManagedKeyCtrCfg).
import { type MachineConfigPool, MCO_GROUP } from "../../../model/machine-config";
import { isEmptySelector, nameOf, selectorProblem, selects } from "../../../model/object";
import type { ClusterObjects, PoolSettings } from "./objects";

export const SUFFIX_ANNOTATION = `${MCO_GROUP}/mc-name-suffix`;
export const HIGHEST_SUFFIX = 9;

/** For the generators, an empty selector selects no pool. */
export function selectsPool({ value }: PoolSettings, pool: MachineConfigPool): boolean {
  const selector = value.spec?.machineConfigPoolSelector;
  return !selectorProblem(selector) && !isEmptySelector(selector) && selects(selector, pool.metadata?.labels);
}

export function configName(kind: string, pool: string, suffix: string): string {
  return `99-${pool}-generated-${kind === "KubeletConfig" ? "kubelet" : "containerruntime"}${suffix && `-${suffix}`}`;
}

export function givenSuffix({ value }: PoolSettings): string | undefined {
  return value.metadata?.annotations?.[SUFFIX_ANNOTATION];
}

/** The objects of a kind that select a pool. */
export function rivalsIn(pool: MachineConfigPool, kind: string, objects: ClusterObjects): PoolSettings[] {
  const all = objects.all(kind === "KubeletConfig" ? kind : "ContainerRuntimeConfig");
  return all.filter((other) => selectsPool(other, pool));
}

/** The suffix that an object gets if this pool is the first that its sync comes to. Undefined if none is left. */
export function suffixIn(pool: MachineConfigPool, config: PoolSettings, objects: ClusterObjects): string | undefined {
  const { kind, metadata } = config.value;
  const rivals = rivalsIn(pool, kind, objects);
  const given = givenSuffix(config);
  if (given !== undefined || rivals.length === 1) return given ?? "";

  // An object that lost its annotation is known by its finalizers, unless it is the newest.
  const created = metadata?.creationTimestamp;
  const hasNewer = rivals.some(({ value }) => created && (value.metadata?.creationTimestamp ?? "~") > created);
  const owns = (suffix: string): boolean => {
    const name = configName(kind, nameOf(pool), suffix);
    return !!metadata?.finalizers?.includes(name) && !!objects.component(name);
  };
  const suffixes = ["", ...Array.from({ length: HIGHEST_SUFFIX }, (_, index) => String(index + 1))];
  const kept = hasNewer ? suffixes.findLast(owns) : undefined;
  return kept ?? suffixes[Math.max(...rivals.map((rival) => Number(givenSuffix(rival) || 0))) + 1];
}
