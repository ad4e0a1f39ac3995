// `99-<pool>-generated-kubelet`: a KubeletConfig applied to each pool that it selects.
import { formatPath } from "../../../../formats/go/value";
import type { KubeletConfig } from "../../../../model/node-settings";
import type { Component } from "../../../../model/machine-config";
import { type Manifest, ofKind } from "../../../../model/manifests";
import { isEmptySelector, nameOf, selectorProblem, selects } from "../../../../model/object";
import { kubeletConfigurationType } from "../../../../releases/kubelet-type";
import type { GeneratorContext } from "../context";
import type { GeneratedFile } from "../generated-config";
import { checkKeyOrder } from "../key-order";
import { profileSettings } from "../tls-profile";
import type { Baseline } from "./baseline";
import { noteCaveats } from "./caveats";
import { generatedKubeletConfig } from "./component";
import { turnsOffKernelProtection } from "./kernel-protection";
import { mergeSettings } from "./merge";
import { isSized, NODE_SIZING_PATH, nodeSizingFile, reconcileReservedCgroup, withoutSizedResources } from "./reserved";
import { KUBELET_CONF, kubeletConf, type Settings } from "./settings";
import { checkReservedCgroup, checkWritable, SELECT_A_POOL, validateKubeletConfig } from "./validate";

const LOG_LEVEL_DROP_IN = "/etc/systemd/system/kubelet.service.d/20-logging.conf";

type Source = Manifest<KubeletConfig>;

function selectedPools({ value, at }: Source, pools: readonly Baseline[], context: GeneratorContext): Baseline[] {
  const selector = value.spec?.machineConfigPoolSelector;
  if (!selector || isEmptySelector(selector) || selectorProblem(selector)) return [];
  if (!context.pools.some((pool) => selects(selector, pool.value.metadata?.labels))) {
    context.findings.warning(
      "kubelet-config-no-pool",
      at("spec", "machineConfigPoolSelector"),
      `No pool has the labels that KubeletConfig ${nameOf(value)} selects, so it has no effect.`,
      SELECT_A_POOL,
    );
  }
  return pools.filter(({ pool }) => selects(selector, pool.value.metadata?.labels));
}

function settingsFor(source: Source, overrides: Settings, baseline: Baseline, context: GeneratorContext): Settings {
  const { release, findings } = context;
  const profile = source.value.spec?.tlsSecurityProfile;
  const tls = profile && profileSettings(profile, release);
  const defaults = {
    ...baseline.settings,
    ...(tls && { tlsMinVersion: tls.minVersion, tlsCipherSuites: tls.cipherSuites }),
    ...(turnsOffKernelProtection(source, findings) && { protectKernelDefaults: false }),
  };

  const merged = mergeSettings(kubeletConfigurationType(release), defaults, withoutSizedResources(overrides));
  for (const path of merged.ignored) {
    findings.warning(
      "kubelet-field-ignored",
      source.at("spec", "kubeletConfig", ...path),
      `${formatPath(path)} keeps its default: the operator's merge passes over false, zero and empty values, and quantities.`,
      "Remove the setting: a KubeletConfig cannot give it this value.",
    );
  }
  if (!release.kubelet.reconcilesReservedCgroup) return merged.settings;
  const settings = reconcileReservedCgroup(merged.settings, overrides);
  checkReservedCgroup(settings, overrides, source, findings);
  return settings;
}

function sizingFiles({ value, at }: Source, { systemReserved }: Settings): GeneratedFile[] {
  if (Object.keys(systemReserved ?? {}).some(isSized)) {
    const location = at("spec", "kubeletConfig", "systemReserved");
    return [{ path: NODE_SIZING_PATH, bytes: nodeSizingFile(false, systemReserved), location }];
  }
  const automatic = value.spec?.autoSizingReserved;
  if (automatic === undefined) return [];
  return [{ path: NODE_SIZING_PATH, bytes: nodeSizingFile(automatic), location: at("spec", "autoSizingReserved") }];
}

function logLevelFiles({ value, at }: Source): GeneratedFile[] {
  const level = value.spec?.logLevel;
  if (level === undefined) return [];
  const bytes = Buffer.from(`[Service]\nEnvironment="KUBELET_LOG_LEVEL=${level}"\n`);
  return [{ path: LOG_LEVEL_DROP_IN, bytes, location: at("spec", "logLevel") }];
}

function componentFor(source: Source, overrides: Settings, baseline: Baseline, context: GeneratorContext): Component {
  const { release, findings } = context;
  noteCaveats(source, overrides, release, findings);
  const settings = settingsFor(source, overrides, baseline, context);
  const location = source.at("spec", source.value.spec?.kubeletConfig ? "kubeletConfig" : "tlsSecurityProfile");
  if (release.kubelet.format === "yaml") {
    checkWritable(settings, source, findings);
    checkKeyOrder({ ...settings, featureGates: undefined }, KUBELET_CONF, location, findings);
  }
  return generatedKubeletConfig("99", {
    role: baseline.role,
    release,
    producer: { kind: "generator", detail: `KubeletConfig ${nameOf(source.value)}` },
    location: source.at(),
    files: [
      ...sizingFiles(source, overrides),
      ...logLevelFiles(source),
      { path: KUBELET_CONF, bytes: kubeletConf(settings, release), location },
    ],
  });
}

export function kubeletConfigComponents(pools: readonly Baseline[], context: GeneratorContext): Component[] {
  const { manifests, release, findings } = context;
  const components: Component[] = [];
  const owners = new Map<string, Source>();
  for (const source of ofKind(manifests, "KubeletConfig")) {
    const overrides = validateKubeletConfig(source, release, findings);
    for (const baseline of selectedPools(source, pools, context)) {
      const owner = owners.get(baseline.role);
      if (owner) {
        findings.error(
          "kubelet-config-duplicate",
          source.at("spec", "machineConfigPoolSelector"),
          `The pool ${baseline.role} already has KubeletConfig ${nameOf(owner.value)}, from ${owner.fileName}. An install allows one for each pool.`,
          "Put the settings of both into one KubeletConfig.",
        );
        continue;
      }
      owners.set(baseline.role, source);
      if (overrides) components.push(componentFor(source, overrides, baseline, context));
    }
  }
  return components;
}
