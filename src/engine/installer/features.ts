// Feature sets and gates, and the settings that need a gate or a later release.
import { formatPath, isList, isMapping, type Path, textAt, type Value, valueAt } from "../../formats/go/value";
import { CUSTOM_SET, FEATURE_GATE_FILE, type FeatureGate } from "../../model/cluster-config";
import type { Findings } from "../../model/diagnostics/findings";
import type { InstallConfig, InstallConfigFile } from "../../model/install-config";
import { MCO_GROUP } from "../../model/machine-config";
import { type Manifest, singleton } from "../../model/manifests";
import type { ClusterBehaviour, GatedSetting } from "../../releases/behaviour/cluster";
import type { Release } from "../../releases/release";
import { PREVIEW_SETS } from "./feature-gates";
import { configObject, type Install, installerManifest, refusalReporter, USE_ASSET_DIR } from "./install";

/** A gate's name, and a value as Go's strconv.ParseBool reads it. */
const GATE_ENTRY = /^([^=]+)=(?:(1|t|T|true|True|TRUE)|0|f|F|false|False|FALSE)$/;

/** Where each gated setting is written. */
const GATED_PATHS: Readonly<Record<GatedSetting, readonly string[]>> = {
  arbiter: ["arbiter"],
  awsHostedDns: ["platform.aws.userProvisionedDNS"],
  azureHostedDns: ["platform.azure.userProvisionedDNS"],
  diskSetup: ["controlPlane.diskSetup.0", "compute.*.diskSetup.0"],
  dnsRecordsType: ["platform.*.dnsRecordsType"],
  fencing: ["controlPlane.fencing"],
  gcpEndpoints: ["platform.gcp.serviceEndpoints.0"],
  gcpHostedDns: ["platform.gcp.userProvisionedDNS"],
  gcpLabels: ["platform.gcp.userLabels.0", "platform.gcp.userTags.0"],
  osImageStream: ["osImageStream"],
  vsphereDataDisks: ["controlPlane.platform.vsphere.dataDisks.0", "compute.*.platform.vsphere.dataDisks.0"],
  vsphereHostGroups: ["platform.vsphere.failureDomains.*.topology.hostGroup"],
  vsphereNetworks: ["platform.vsphere.nodeNetworking", "platform.vsphere.failureDomains.*.topology.networks.1"],
  vsphereVCenters: ["platform.vsphere.vcenters.1"],
};
/** The installer looks for one word in each of these, and takes any other for "off". */
const SWITCHES = {
  cpuPartitioningMode: { on: "AllNodes", off: "None" },
  "platform.*.userProvisionedDNS": { on: "Enabled", off: "Disabled" },
  "platform.external.cloudControllerManager": { on: "External", off: "None" },
};

/** The paths in `value` that fit a dotted pattern, in which `*` is any one key or index. */
export function pathsMatching(value: unknown, pattern: string): Path[] {
  const stepsAt = (path: Path): Path => {
    const container = valueAt(value, ...path);
    if (isList(container)) return [...container.keys()];
    return isMapping(container) ? Object.keys(container) : [];
  };
  return pattern
    .split(".")
    .reduce<Path[]>(
      (paths, wanted) =>
        paths.flatMap((path) =>
          stepsAt(path).flatMap((step) => (wanted === "*" || wanted === String(step) ? [[...path, step]] : [])),
        ),
      [[]],
    );
}

/** The install-config as this release's installer sees it, which skips a key that it does not know. */
export function knownSettings(
  { value, at, hasUnknownKeys }: InstallConfigFile,
  { unknownSettings, mayKnowMoreSettings }: ClusterBehaviour,
  findings: Findings,
): InstallConfig {
  if (hasUnknownKeys && mayKnowMoreSettings) {
    const reason = "The install-config has a key that is not known here, but that this release's installer may act on.";
    findings.approximate(reason, `${USE_ASSET_DIR} Or remove the key.`);
  }
  const config = structuredClone(value);
  for (const path of unknownSettings.flatMap((pattern) => pathsMatching(value, pattern))) {
    const message = `This release's installer does not know ${formatPath(path)}, so it has no effect.`;
    findings.warning("setting-unsupported", at(...path), message, "Remove it, or use a later release.");
    delete (valueAt(config, ...path.slice(0, -1)) as Record<string, Value>)[String(path.at(-1))];
  }
  return config;
}

/** Whether a setting needs no gate in this release, or has its gate on. */
export function isAllowed(
  setting: GatedSetting,
  { config: { featureSet = "", featureGates = [] }, installer }: Install,
): boolean {
  const gate = installer.gatedSettings[setting];
  if (gate === undefined || PREVIEW_SETS.includes(featureSet)) return true;
  return featureGates.map((entry) => GATE_ENTRY.exec(entry) ?? []).some(([, name, on]) => name === gate && on);
}

export function checkSwitches({ config, at, findings }: Install): void {
  for (const [pattern, { on, off }] of Object.entries(SWITCHES)) {
    for (const path of pathsMatching(config, pattern)) {
      if (["", on, off].includes(textAt(config, ...path) ?? "")) continue;
      const message = `The installer does not know this value of ${formatPath(path)}, and takes it for ${off}.`;
      findings.warning("setting-unsupported", at(...path), message, `Write ${on} or ${off}.`);
    }
  }
}

function asksForSomething(path: Path, value: Value | undefined): boolean {
  if (path.at(-1) === "userProvisionedDNS") return value === "Enabled";
  return path.at(-1) === "dnsRecordsType" ? value === "External" : value !== "";
}

export function checkGatedSettings(install: Install): void {
  const { config, installer } = install;
  const refusal = refusalReporter(install, "feature-set-invalid");
  if (config.featureSet === "Default")
    refusal(["featureSet"], "The default set has no name here.", "Leave featureSet out.");
  for (const [setting, gate] of Object.entries(installer.gatedSettings) as [GatedSetting, string][]) {
    if (isAllowed(setting, install)) continue;
    for (const path of GATED_PATHS[setting].flatMap((pattern) => pathsMatching(config, pattern))) {
      if (!asksForSomething(path, valueAt(config, ...path))) continue;
      const fix = `Set featureSet: ${PREVIEW_SETS[0]}, or ${CUSTOM_SET} with ${gate}=true in featureGates.`;
      refusal(path, `${formatPath(path)} needs the feature gate ${gate}, which is off.`, fix);
    }
  }
}

function customGates({ config, at, findings }: Install): { enabled: string[]; disabled: string[] } {
  const gates = { enabled: [] as string[], disabled: [] as string[] };
  config.featureGates?.forEach((entry, index) => {
    const [, name, on] = GATE_ENTRY.exec(entry) ?? [];
    if (name) gates[on ? "enabled" : "disabled"].push(name);
    else
      findings.error(
        "feature-set-invalid",
        at("featureGates", index),
        "This is not a feature gate's setting.",
        "Write Name=true or Name=false.",
      );
  });
  return gates;
}

/** The FeatureGate without its status, which the release supplies. None if the user brought one. */
export function featureGateManifests(install: Install, given: readonly Manifest[]): Manifest[] {
  const { config, at, findings } = install;
  const featureSet = config.featureSet === "Default" ? "" : (config.featureSet ?? "");
  if (config.featureGates?.length && featureSet !== CUSTOM_SET) {
    findings.error(
      "feature-set-invalid",
      at("featureGates"),
      `featureGates needs the feature set ${CUSTOM_SET}.`,
      `Set featureSet: ${CUSTOM_SET}.`,
    );
  }
  const customNoUpgrade = customGates(install);
  const users = singleton(given, "FeatureGate");
  if (users && featureSet && users.value.spec?.featureSet !== featureSet) {
    const message = `The FeatureGate in ${users.fileName} is of another feature set, and is used in place of this one.`;
    findings.warning("feature-set-invalid", at("featureSet"), message, "Make the two agree.");
  }
  if (users) return [];
  const spec: FeatureGate["spec"] = {
    ...(featureSet && { featureSet }),
    ...(featureSet === CUSTOM_SET && { customNoUpgrade }),
  };
  return [installerManifest(FEATURE_GATE_FILE, configObject("FeatureGate", { spec }), "featureSet", at("featureSet"))];
}

export function osImageStreamManifests({ config, at }: Install, { images }: Release): Manifest[] {
  if (!config.osImageStream) return [];
  const object = configObject("OSImageStream", {
    apiVersion: images.streamApiVersion || `${MCO_GROUP}/v1alpha1`,
    spec: { defaultStream: config.osImageStream },
  });
  return [installerManifest("99_osimagestream.yaml", object, "osImageStream", at("osImageStream"))];
}
