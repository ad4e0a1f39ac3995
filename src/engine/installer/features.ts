// Feature sets, capabilities, and settings that only some platforms or releases take.
import { nearest } from "../../model/diagnostics/wording";
import { CUSTOM_SET, FEATURE_GATE_FILE, type FeatureGate } from "../../model/cluster-config";
import { MCO_GROUP } from "../../model/machine-config";
import { type Manifest, singleton } from "../../model/manifests";
import { configObject, type Install, installerManifest } from "./install";

/** A gate's name, and a value as Go's strconv.ParseBool reads it. */
const GATE_ENTRY = /^([^=]+)=(?:(1|t|T|true|True|TRUE)|0|f|F|false|False|FALSE)$/;
const PRIVATE_CLOUDS = { Internal: ["aws", "azure", "gcp", "ibmcloud", "powervs"], Mixed: ["azure"] };
const CAPABILITIES = `baremetal Build CloudControllerManager CloudCredential Console CSISnapshot DeploymentConfig
  ImageRegistry Ingress Insights MachineAPI marketplace NodeTuning openshift-samples OperatorLifecycleManager
  OperatorLifecycleManagerV1 Storage`;
const SET_WITHOUT_INGRESS = /^(?:None|v4\.1[1-5])$/;
const SET_WITH_INGRESS = /^(?:vCurrent|v4\.(?:1[6-9]|[2-9]\d))$/;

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

export function osImageStreamManifests({ config, installer, at }: Install): Manifest[] {
  if (!config.osImageStream || !installer.takesOsImageStream) return [];
  const object = configObject("OSImageStream", {
    apiVersion: `${MCO_GROUP}/v1alpha1`,
    spec: { defaultStream: config.osImageStream },
  });
  return [installerManifest("99_osimagestream.yaml", object, "osImageStream", at("osImageStream"))];
}

export function checkCapabilities({ config, at, findings }: Install): void {
  if (!config.capabilities) return;
  const { baselineCapabilitySet: set, additionalEnabledCapabilities: added = [] } = config.capabilities;
  const known = CAPABILITIES.split(/\s+/);
  added.forEach((name, index) => {
    if (known.includes(name)) return;
    const meant = nearest(name, known);
    const location = at("capabilities", "additionalEnabledCapabilities", index);
    const fix = meant ? `Did you mean ${meant}?` : `Use one of: ${known.join(", ")}.`;
    findings.error("capability-invalid", location, "This capability is not known.", fix);
  });
  if (!set || SET_WITH_INGRESS.test(set)) return;
  const location = at("capabilities", "baselineCapabilitySet");
  if (!SET_WITHOUT_INGRESS.test(set)) {
    findings.error(
      "capability-invalid",
      location,
      "This capability set is not known.",
      "Use None, vCurrent or a version such as v4.16.",
    );
  } else if (!added.includes("Ingress")) {
    const fix = "Add Ingress to additionalEnabledCapabilities.";
    findings.error("capability-invalid", location, `The set ${set} lacks Ingress, which an install needs.`, fix);
  }
}

export function checkAvailability({ config, platform, installer, at, findings }: Install): void {
  const { publish } = config;
  if ((publish === "Internal" || publish === "Mixed") && !PRIVATE_CLOUDS[publish].includes(platform)) {
    findings.error(
      "setting-unsupported",
      at("publish"),
      `publish: ${publish} is not available on ${platform}.`,
      "Remove it.",
    );
  }
  const settings = config.platform?.[platform] ?? {};
  const tooNew = [
    !installer.hostedDnsPlatforms.includes(platform) && "userProvisionedDNS",
    ...(installer.hasIpFamilyAndDnsRecords ? [] : ["ipFamily", "dnsRecordsType"]),
  ].flatMap((key) => (key && key in settings ? [["platform", platform, key]] : []));
  if (config.osImageStream && !installer.takesOsImageStream) tooNew.push(["osImageStream"]);
  for (const path of tooNew) {
    const message = `This release's installer does not know ${path.join(".")}, so it has no effect.`;
    findings.warning("setting-unsupported", at(...path), message, "Remove it, or use a later release.");
  }
}
