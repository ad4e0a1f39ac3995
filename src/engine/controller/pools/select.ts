import type { Findings } from "../../../model/diagnostics/findings";
import { compareStrings } from "../../../formats/go/strings";
import {
  type Component,
  type MachineConfig,
  type MachineConfigPool,
  ROLE_LABEL,
  STANDARD_POOLS,
} from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { isEmptySelector, mention, nameOf, selectorProblem, selects } from "../../../model/object";

/** getMachineConfigsForPool takes an empty selector to select nothing, where Kubernetes takes it for everything. */
export function poolSelects({ spec }: MachineConfigPool, { metadata }: MachineConfig): boolean {
  return !isEmptySelector(spec?.machineConfigSelector) && selects(spec?.machineConfigSelector, metadata?.labels);
}

export function hasWorkerRole({ metadata }: MachineConfig): boolean {
  return metadata?.labels?.[ROLE_LABEL] === "worker";
}

/** What a pool selects, in merge order. */
export function componentsOf(pool: MachineConfigPool, components: readonly Component[]): Component[] {
  return components.filter(({ value }) => poolSelects(pool, value)).sort(byMergeOrder);
}

/** `componentsOf` the pool; undefined if the controller would refuse the selection. */
export function selectComponents(
  pool: Manifest<MachineConfigPool>,
  components: readonly Component[],
  findings: Findings,
): Component[] | undefined {
  const name = nameOf(pool.value);
  const selector = pool.value.spec?.machineConfigSelector;
  const problem = selectorProblem(selector);
  if (problem) {
    const location = pool.at("spec", "machineConfigSelector", ...problem.path);
    findings.error("pool-selector", location, `In the pool ${name}, ${problem.message}.`, problem.fix);
    return undefined;
  }
  const selected = componentsOf(pool.value, components);
  if (selected.length === 0) {
    const message = `The pool ${name} selects no MachineConfig.`;
    // Only a custom pool inherits from the workers.
    const fix = STANDARD_POOLS.includes(name)
      ? `Give machineConfigSelector the matchLabels "${ROLE_LABEL}: ${name}".`
      : `Give machineConfigSelector the expression: ${ROLE_LABEL} In [worker, ${name}].`;
    findings.error("pool-selector", pool.at("spec", "machineConfigSelector"), message, fix);
    return undefined;
  }
  const unlabelled = selected.filter(({ value }) => !value.metadata?.labels);
  for (const { value, at } of unlabelled) {
    const message = `The pool ${name} selects ${mention(value)}, which has no labels.`;
    findings.error("machine-config-unlabelled", at("metadata"), message, `Add the label ${ROLE_LABEL}.`);
  }
  return unlabelled.length > 0 ? undefined : selected;
}

/** By name, but with the worker role first, so that a custom pool's own configs override the ones it inherits. */
function byMergeOrder({ value: a }: Component, { value: b }: Component): number {
  const [aIsWorker, bIsWorker] = [a, b].map(hasWorkerRole);
  return aIsWorker === bIsWorker ? compareStrings(nameOf(a), nameOf(b)) : aIsWorker ? -1 : 1;
}
