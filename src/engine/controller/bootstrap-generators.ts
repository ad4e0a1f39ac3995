// Bootstrap's rules for the generators: each runs once for every pool, and a pool takes one object of each kind.
import { compareStrings } from "../../formats/go/strings";
import { versionsRead } from "../../load/kinds";
import type { Code } from "../../model/diagnostics/codes";
import { type Component, MCO_API_VERSION } from "../../model/machine-config";
import { type Manifest, ofKind, singleton } from "../../model/manifests";
import type { ContainerRuntimeConfig, KubeletConfig } from "../../model/node-settings";
import { isEmptySelector, kindAndName, nameOf, selectorProblem, selects } from "../../model/object";
import { type GeneratorContext, POOL_SELECTOR, SELECT_A_POOL, whyNoPool } from "./generators/context";
import { type Baseline, baselines } from "./generators/kubelet/baseline";
import { kubeletConfigComponent } from "./generators/kubelet/kubelet-configs";
import {
  autoSizingComponents,
  cgroupArguments,
  featureGateComponent,
  nodeConfigComponent,
} from "./generators/kubelet/pool-configs";
import { validateKubeletConfig } from "./generators/kubelet/validate";
import { registryComponents } from "./generators/runtime/registry-files";
import { pinnedDefaults, runtimeConfigComponent } from "./generators/runtime/runtime-configs";
import { checkRuntimeConfig } from "./generators/runtime/runtime-settings";

/** The MachineConfigs that the operator makes besides the templates'. One generator's refusal does not hide another's. */
export function generateAtBootstrap(releaseImage: string, context: GeneratorContext): Component[] {
  return [
    ...runtimeComponents(releaseImage, context),
    ...(context.findings.attempt(() => kubeletComponents(context)) ?? []),
  ];
}

export function runtimeComponents(releaseImage: string, context: GeneratorContext): Component[] {
  const { pools, findings } = context;
  const roles = pools.map(({ value }) => nameOf(value));
  const components = [
    ...(findings.attempt(() => registryComponents(roles, releaseImage, context)) ?? []),
    ...pinnedDefaults(context),
    ...runtimeConfigComponents(context),
  ];
  reportUnmodelled(context);
  return components;
}

export function kubeletComponents(context: GeneratorContext): Component[] {
  const { manifests, release, findings } = context;
  const node = singleton(manifests, "Node");
  const pools = baselines(context, node);
  const kernelArguments = cgroupArguments(node, release, findings);
  return [
    ...pools.map((pool) => featureGateComponent(pool, context)),
    ...autoSizingComponents(context),
    ...pools.map((pool) => nodeConfigComponent(pool, node, kernelArguments, release)),
    ...kubeletConfigComponents(pools, context),
  ];
}

/** The names of the pools that an object selects. Bootstrap passes over one that selects none. */
function selectedPools(
  { value, at }: Manifest<KubeletConfig | ContainerRuntimeConfig>,
  codes: { readonly invalid: Code; readonly noPool: Code },
  { pools, findings }: GeneratorContext,
): string[] {
  const selector = value.spec?.machineConfigPoolSelector;
  const problem = selectorProblem(selector);
  if (problem) {
    const message = `In the pool selector, ${problem.message}.`;
    findings.error(codes.invalid, at(...POOL_SELECTOR, ...problem.path), message, problem.fix);
    return [];
  }
  const isUsable = selector && !isEmptySelector(selector);
  const selected = pools.filter((pool) => isUsable && selects(selector, pool.value.metadata?.labels));
  if (selected.length === 0) {
    findings.warning(codes.noPool, at(...POOL_SELECTOR), `${whyNoPool(value)}, so it has no effect.`, SELECT_A_POOL);
  }
  return selected.map((pool) => nameOf(pool.value));
}

/** Makes `config` the pool's one object of its kind, unless it has one already. */
function takePool<T extends Manifest>(
  owners: Map<string, T>,
  pool: string,
  config: T,
  code: Code,
  { findings }: GeneratorContext,
): boolean {
  const owner = owners.get(pool);
  if (!owner) {
    owners.set(pool, config);
    return true;
  }
  // Of one that a PerformanceProfile made and one that the user wrote, only the second can be changed.
  const [first, second] = config.producer && !owner.producer ? [config, owner] : [owner, config];
  const maker = first.producer?.detail;
  findings.error(
    code,
    second.at(...POOL_SELECTOR),
    `The pool ${pool} already has ${kindAndName(first.value)}, from ${maker ?? first.fileName}. An install allows one for each pool.`,
    maker && !second.producer
      ? "Move the kubelet's settings into the profile's annotation kubeletconfig.experimental, as JSON."
      : `Put the settings of both into one ${config.value.kind}.`,
  );
  return false;
}

function kubeletConfigComponents(pools: readonly Baseline[], context: GeneratorContext): Component[] {
  const { manifests, release, findings } = context;
  const owners = new Map<string, Manifest<KubeletConfig>>();
  return ofKind(manifests, "KubeletConfig").flatMap((config) => {
    const roles = selectedPools(
      config,
      { invalid: "kubelet-config-selector", noPool: "kubelet-config-no-pool" },
      context,
    );
    const overrides = validateKubeletConfig(config, release, findings);
    // Of two pools with one name, the selector may take only one.
    return pools
      .filter(
        ({ pool, role }) =>
          roles.includes(role) && selects(config.value.spec?.machineConfigPoolSelector, pool.value.metadata?.labels),
      )
      .filter(({ role }) => takePool(owners, role, config, "kubelet-config-duplicate", context))
      .flatMap((baseline) => (overrides ? [kubeletConfigComponent(config, overrides, baseline, context)] : []));
  });
}

function runtimeConfigComponents(context: GeneratorContext): Component[] {
  const { manifests, release, findings } = context;
  const owners = new Map<string, Manifest<ContainerRuntimeConfig>>();
  for (const config of ofKind(manifests, "ContainerRuntimeConfig")) {
    checkRuntimeConfig(config, release, findings);
    const roles = selectedPools(
      config,
      { invalid: "runtime-config-invalid", noPool: "runtime-config-no-pool" },
      context,
    );
    if (roles.length > 0 && !config.value.spec?.containerRuntimeConfig) {
      const message = "A ContainerRuntimeConfig without spec.containerRuntimeConfig crashes the controller.";
      findings.error("runtime-config-invalid", config.at("spec"), message, "Add the settings, or remove the manifest.");
    }
    for (const role of roles) takePool(owners, role, config, "runtime-config-duplicate", context);
  }
  return [...owners].map(([pool, config]) => runtimeConfigComponent(config, pool, context));
}

/** Of several ControllerConfigs, the controller keeps the one whose file comes last. */
const OWN_CONTROLLER_CONFIG = "machineconfigcontroller-controllerconfig.yaml";

/** Manifests that the operator's controller acts on and this tool does not. */
function reportUnmodelled(context: GeneratorContext): void {
  for (const manifest of context.manifests) {
    const effect = manifest.foreign && !manifest.producer ? effectOf(manifest, context) : undefined;
    if (!effect) continue;
    const reason = `The ${manifest.value.kind} in ${manifest.fileName} ${effect}, which is not reproduced.`;
    const fix = "Remove the manifest, or take the rendered names from the operator itself.";
    context.findings.warnAndApproximate("manifest-not-modelled", manifest.at("kind"), reason, fix);
  }
}

function effectOf({ value, fileName }: Manifest, { release, gates }: GeneratorContext): string | undefined {
  const { apiVersion, kind } = value;
  if (kind === "ControllerConfig" && apiVersion === MCO_API_VERSION) {
    return compareStrings(fileName, OWN_CONTROLLER_CONFIG) >= 0 ? "replaces the operator's own" : undefined;
  }
  if (kind === "InternalReleaseImage" && gates.states.get("NoRegistryClusterInstall") && nameOf(value) === "cluster") {
    const isRead = versionsRead(kind, release).includes(apiVersion);
    return isRead ? "makes the operator add a registry on the nodes" : undefined;
  }
  return undefined;
}
