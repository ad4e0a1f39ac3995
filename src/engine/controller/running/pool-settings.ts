// A KubeletConfig or a ContainerRuntimeConfig in a running cluster: its pools, its MachineConfigs, and the suffix of
// their names (getManagedKubeletConfigKey, getManagedKeyCtrCfg).
import type { Findings } from "../../../model/diagnostics/findings";
import { type Component, type MachineConfigPool, MCO_GROUP } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import type { ContainerRuntimeConfig, KubeletConfig, Node } from "../../../model/node-settings";
import { isEmptySelector, kindAndName, nameOf, selectorProblem, selects } from "../../../model/object";
import { type GeneratorContext, POOL_SELECTOR, SELECT_A_POOL, whyNoPool } from "../generators/context";
import { baselines } from "../generators/kubelet/baseline";
import { kubeletConfigComponent } from "../generators/kubelet/kubelet-configs";
import { validateKubeletConfig } from "../generators/kubelet/validate";
import { runtimeConfigComponent } from "../generators/runtime/runtime-configs";
import { checkRuntimeConfig } from "../generators/runtime/runtime-settings";
import { profileSettings } from "../generators/tls-profile";
import type { ClusterObjects, PoolSettings } from "./objects";

export const SUFFIX_ANNOTATION = `${MCO_GROUP}/mc-name-suffix`;
const HIGHEST_SUFFIX = 9;

/** For the generators, an empty selector selects no pool. */
export function selectsPool({ value }: PoolSettings, pool: MachineConfigPool): boolean {
  const selector = value.spec?.machineConfigPoolSelector;
  return !selectorProblem(selector) && !isEmptySelector(selector) && selects(selector, pool.metadata?.labels);
}

export function poolsSelectedBy(config: PoolSettings, objects: ClusterObjects): Manifest<MachineConfigPool>[] {
  return objects.all("MachineConfigPool").filter(({ value }) => selectsPool(config, value));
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
function suffixIn(pool: MachineConfigPool, config: PoolSettings, objects: ClusterObjects): string | undefined {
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

/** The first pool decides for all, and pools come in no fixed order. We take the outcome that overwrites nothing. */
export function chooseSuffix(
  config: PoolSettings,
  pools: readonly Manifest<MachineConfigPool>[],
  objects: ClusterObjects,
  findings: Findings,
): string | undefined {
  const suffixes = new Set(pools.map(({ value }) => suffixIn(value, config, objects)));
  if (suffixes.size > 1) {
    findings.approximate(
      `${kindAndName(config.value)} selects pools that have different numbers of its kind. The controller numbers it by whichever pool comes first, and may overwrite another's MachineConfig.`,
      `Write one ${config.value.kind} for each pool.`,
    );
  }
  return [...suffixes].sort().at(-1);
}

/** One for each of the context's pools, under the name that bootstrap would give it. */
export function settingsComponents(
  config: PoolSettings,
  node: Manifest<Node> | undefined,
  context: GeneratorContext,
): Component[] {
  const { release, pools, findings } = context;
  if (config.value.kind !== "KubeletConfig") {
    const runtime = config as Manifest<ContainerRuntimeConfig>;
    checkRuntimeConfig(runtime, release, findings);
    return findings.hasErrors ? [] : pools.map(({ value }) => runtimeConfigComponent(runtime, nameOf(value), context));
  }
  const kubelet = config as Manifest<KubeletConfig>;
  const overrides = validateKubeletConfig(kubelet, release, findings);
  // Where the templates do not follow the APIServer, this sync looks for it under a name that none has, and so
  // writes the default profile. Bootstrap leaves the template's.
  const tls = release.kubelet.followsApiServerTls ? undefined : profileSettings(undefined, release);
  const ofProfile = tls && { tlsMinVersion: tls.minVersion, tlsCipherSuites: tls.cipherSuites };
  return baselines(context, node).flatMap((baseline) => {
    const settings = { ...baseline.settings, ...ofProfile };
    return overrides ? [kubeletConfigComponent(kubelet, overrides, { ...baseline, settings }, context)] : [];
  });
}

/** `suffix` is undefined if none was left. */
export function checkSelection(
  { value, at }: PoolSettings,
  poolCount: number,
  suffix: string | undefined,
  findings: Findings,
): void {
  const problem = selectorProblem(value.spec?.machineConfigPoolSelector);
  if (problem) {
    findings.error(
      "generator-failed",
      at(...POOL_SELECTOR, ...problem.path),
      `In the pool selector, ${problem.message}.`,
      problem.fix,
    );
  } else if (poolCount === 0) {
    findings.error("generator-failed", at(...POOL_SELECTOR), `${whyNoPool(value)}.`, SELECT_A_POOL);
  } else if (suffix === undefined) {
    const message = `${kindAndName(value)} gets no MachineConfig: its pool already has one with the last suffix, -${HIGHEST_SUFFIX}.`;
    findings.error(
      "generator-failed",
      at("metadata", "name"),
      message,
      `Edit a ${value.kind} that is there, or delete the newest.`,
    );
  }
}
