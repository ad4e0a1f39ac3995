// 99-<pool>-generated-containerruntime, from each ContainerRuntimeConfig.
import { Findings } from "../../../../model/diagnostics/findings";
import type { Sourced } from "../../../../model/diagnostics/location";
import { type Component, CONTROLLER_VERSION_ANNOTATION } from "../../../../model/machine-config";
import { type Manifest, ofKind } from "../../../../model/manifests";
import { nameOf, selects } from "../../../../model/object";
import type { ContainerRuntimeConfig, RuntimeSettings } from "../../../../model/node-settings";
import type { GeneratorContext } from "../context";
import { type GeneratedFile, overwritingConfig } from "../generated-config";
import { crioDropIn, type DropInValue } from "./drop-ins";
import { checkRuntimeConfig, SELECT_A_POOL, SELECTOR, settingsOf, sizeOf, STORE_KEYS } from "./runtime-settings";
import { storageConf } from "./storage-conf";
import { STORAGE_CONF } from "./template-files";

type Config = Manifest<ContainerRuntimeConfig>;

const STORES_GATE = "AdditionalStorageConfig";

export function runtimeConfigs(context: GeneratorContext): Component[] {
  const { manifests, release, findings } = context;
  const owners = new Map<string, Config>();
  for (const config of ofKind(manifests, "ContainerRuntimeConfig")) {
    if (!checkRuntimeConfig(config, release, findings)) continue;
    for (const pool of selectedPools(config, context)) {
      const owner = owners.get(pool);
      if (!owner) owners.set(pool, config);
      else reportDuplicate(config, owner, pool, findings);
    }
  }
  return [...owners].map(([pool, config]) => {
    const settings = appliedSettings(config, context);
    return overwritingConfig({
      name: `99-${pool}-generated-containerruntime`,
      role: pool,
      release,
      producer: { kind: "generator", detail: `ContainerRuntimeConfig ${nameOf(config.value)}` },
      location: settings.at(),
      files: [...storageFile(settings, pool, context), ...dropIns(settings)],
      annotations: { [CONTROLLER_VERSION_ANNOTATION]: release.commit },
    });
  });
}

function selectedPools({ value: { spec }, at }: Config, { pools, findings }: GeneratorContext): string[] {
  const selected = pools.filter(({ value }) => selects(spec?.machineConfigPoolSelector, value.metadata?.labels));
  if (selected.length === 0) {
    const message = "No pool has the labels that this ContainerRuntimeConfig selects, so it has no effect.";
    findings.warning("runtime-config-no-pool", at(...SELECTOR), message, SELECT_A_POOL);
  } else if (!spec?.containerRuntimeConfig) {
    const message = "A ContainerRuntimeConfig without spec.containerRuntimeConfig crashes the controller.";
    findings.error("runtime-config-invalid", at("spec"), message, "Add the settings, or remove the manifest.");
  }
  return selected.map(({ value }) => nameOf(value));
}

function reportDuplicate(config: Config, owner: Config, pool: string, findings: Findings): void {
  findings.error(
    "runtime-config-duplicate",
    config.at(...SELECTOR),
    `The pool ${pool} already has the ContainerRuntimeConfig ${nameOf(owner.value)}, in ${owner.fileName}.`,
    "Merge the two: an install allows one for each pool.",
  );
}

/** Without the additional stores, unless their gate is on. */
function appliedSettings(config: Config, { release, gates, findings }: GeneratorContext): Sourced<RuntimeSettings> {
  const { value, at } = settingsOf(config);
  if (release.runtime.additionalStores && gates.states.get(STORES_GATE)) return { value, at };
  for (const key of STORE_KEYS.filter((key) => release.runtime.additionalStores && value[key]?.length)) {
    const message = `${key} has no effect while the gate ${STORES_GATE} is off.`;
    findings.warning("runtime-setting-ignored", at(key), message, "Choose a feature set that enables it.");
  }
  const { additionalLayerStores, additionalImageStores, additionalArtifactStores, ...rest } = value;
  return { value: rest, at };
}

function pathsOf(stores: RuntimeSettings["additionalLayerStores"], suffix = ""): string[] | undefined {
  return stores?.length ? stores.map(({ path = "" }) => path + suffix) : undefined;
}

function storageFile(
  { value, at }: Sourced<RuntimeSettings>,
  pool: string,
  { release, templates, findings }: GeneratorContext,
): GeneratedFile[] {
  const changes = [
    ["overlaySize", "size", sizeOf(value.overlaySize)?.text],
    [
      "additionalLayerStores",
      "additionallayerstores",
      pathsOf(value.additionalLayerStores, release.runtime.layerStoreSuffix),
    ],
    ["additionalImageStores", "additionalimagestores", pathsOf(value.additionalImageStores)],
  ] as const;
  const made = changes.filter(([, , change]) => change !== undefined);
  const template = made[0] && templates.file(pool, STORAGE_CONF);
  if (!made[0] || !template) return [];
  const location = at(made[0][0]);
  const options = Object.fromEntries(made.map(([, option, change]) => [option, change]));

  // RunContainerRuntimeBootstrap only logs a storage.conf that it cannot read.
  const trial = new Findings();
  const bytes = trial.attempt(() => storageConf(template, options, release));
  for (const { message, fix } of trial.diagnostics) findings.warning("runtime-setting-ignored", location, message, fix);
  return bytes ? [{ path: STORAGE_CONF, bytes, location }] : [];
}

function dropIns({ value, at }: Sourced<RuntimeSettings>): GeneratedFile[] {
  const dropIn = (setting: keyof RuntimeSettings, key: string, written: DropInValue | undefined): GeneratedFile[] =>
    written === undefined || written === "" ? [] : [crioDropIn(`01-ctrcfg-${setting}`, key, written, at(setting))];
  return [
    ...dropIn("logLevel", "log_level", value.logLevel),
    ...dropIn("pidsLimit", "pids_limit", value.pidsLimit === undefined ? undefined : BigInt(value.pidsLimit)),
    ...dropIn("logSizeMax", "log_size_max", sizeOf(value.logSizeMax)?.value),
    ...dropIn("defaultRuntime", "default_runtime", value.defaultRuntime),
    ...dropIn("additionalArtifactStores", "additional_artifact_stores", pathsOf(value.additionalArtifactStores)),
  ];
}
