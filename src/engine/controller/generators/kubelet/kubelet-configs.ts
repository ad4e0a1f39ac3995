// `99-<pool>-generated-kubelet`: a KubeletConfig applied to one pool.
import { toJson } from "../../../../formats/go/json";
import { formatPath } from "../../../../formats/go/value";
import type { Findings } from "../../../../model/diagnostics/findings";
import type { Component } from "../../../../model/machine-config";
import type { Manifest } from "../../../../model/manifests";
import type { KubeletConfig } from "../../../../model/node-settings";
import { kindAndName } from "../../../../model/object";
import { kubeletConfigurationType } from "../../../../releases/kubelet-type";
import type { GeneratorContext } from "../context";
import type { GeneratedFile } from "../generated-config";
import { checkKeyOrder } from "../key-order";
import { profileSettings } from "../tls-profile";
import type { Baseline } from "./baseline";
import { generatedKubeletConfig } from "./pool-configs";
import { isSized, NODE_SIZING_PATH, nodeSizingFile, reconcileReservedCgroup, withoutSizedResources } from "./reserved";
import { KUBELET_CONF, kubeletConf, mergeSettings, type Settings } from "./settings";
import { checkReservedCgroup, checkStaticPodPath, checkWritable, noteCaveats } from "./validate";

const LOG_LEVEL_DROP_IN = "/etc/systemd/system/kubelet.service.d/20-logging.conf";

type KubeletManifest = Manifest<KubeletConfig>;

// protectKernelDefaults is the one setting that a KubeletConfig can turn off, though the merge passes over `false`.
const PROTECTION_OFF = '"protectKernelDefaults":false';
const PROTECTION_OFF_AS_TYPED = /"protectKernelDefaults"\s*:\s*false/g;

/** Upstream's generateKubeletIgnFiles searches the raw JSON for it, so a space in a JSON manifest hides it. */
function turnsOffKernelProtection(source: KubeletManifest, findings: Findings): boolean {
  if (!toJson(source.value.spec?.kubeletConfig ?? null).includes(PROTECTION_OFF)) return false;
  if (!source.isJson) return true;
  const spellings = new Set<string>(source.jsonText?.match(PROTECTION_OFF_AS_TYPED));
  if (spellings.has(PROTECTION_OFF) && spellings.size > 1) {
    findings.approximate(
      `${source.fileName} spaces "protectKernelDefaults": false in two ways, and only one of them takes effect.`,
      "Write it as YAML, or give each KubeletConfig a file of its own.",
    );
  }
  return spellings.has(PROTECTION_OFF);
}

function settingsFor(
  source: KubeletManifest,
  overrides: Settings,
  baseline: Baseline,
  context: GeneratorContext,
): Settings {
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
      `${formatPath(path)} keeps its default: the operator's merge skips false, zero and empty values, and quantities.`,
      "Remove the setting: a KubeletConfig cannot give it this value.",
    );
  }
  if (!release.kubelet.reconcilesReservedCgroup) return merged.settings;
  const settings = reconcileReservedCgroup(merged.settings, overrides);
  checkReservedCgroup(settings, overrides, source, findings);
  return settings;
}

function sizingFiles({ value, at }: KubeletManifest, { systemReserved }: Settings): GeneratedFile[] {
  if (Object.keys(systemReserved ?? {}).some(isSized)) {
    const location = at("spec", "kubeletConfig", "systemReserved");
    return [{ path: NODE_SIZING_PATH, bytes: nodeSizingFile(false, systemReserved), location }];
  }
  const automatic = value.spec?.autoSizingReserved;
  if (automatic === undefined) return [];
  return [{ path: NODE_SIZING_PATH, bytes: nodeSizingFile(automatic), location: at("spec", "autoSizingReserved") }];
}

function logLevelFiles({ value, at }: KubeletManifest): GeneratedFile[] {
  const level = value.spec?.logLevel;
  if (level === undefined) return [];
  const bytes = Buffer.from(`[Service]\nEnvironment="KUBELET_LOG_LEVEL=${level}"\n`);
  return [{ path: LOG_LEVEL_DROP_IN, bytes, location: at("spec", "logLevel") }];
}

/** `overrides` are the settings that `validateKubeletConfig` returned. */
export function kubeletConfigComponent(
  source: KubeletManifest,
  overrides: Settings,
  baseline: Baseline,
  context: GeneratorContext,
): Component {
  const { release, findings } = context;
  noteCaveats(source, overrides, release, findings);
  if (release.kubelet.checksStaticPodPathByPool) checkStaticPodPath(source, overrides, baseline.pool.value, findings);
  const settings = settingsFor(source, overrides, baseline, context);
  const location = source.at("spec", source.value.spec?.kubeletConfig ? "kubeletConfig" : "tlsSecurityProfile");
  if (release.kubelet.format === "yaml") {
    checkWritable(settings, source, findings);
    checkKeyOrder({ ...settings, featureGates: undefined }, KUBELET_CONF, location, findings);
  }
  return generatedKubeletConfig("99", {
    role: baseline.role,
    release,
    producer: { kind: "generator", detail: kindAndName(source.value) },
    location: source.at(),
    files: [
      ...sizingFiles(source, overrides),
      ...logLevelFiles(source),
      { path: KUBELET_CONF, bytes: kubeletConf(settings, release), location },
    ],
  });
}
