// The checks of a KubeletConfig that need no cluster: upstream's refusals, and settings that would silently do nothing.
import { decode } from "../../../../formats/go/codec";
import { toJson } from "../../../../formats/go/json";
import { quantity } from "../../../../formats/go/kube-types";
import { formatPath, isList, isMapping, type Path } from "../../../../formats/go/value";
import { findUnwritable } from "../../../../formats/go/yaml/write";
import type { Findings } from "../../../../model/diagnostics/findings";
import { nearest } from "../../../../model/diagnostics/wording";
import { type MachineConfigPool, NODE_ROLE } from "../../../../model/machine-config";
import { type Manifest, oddlySpeltNumbers } from "../../../../model/manifests";
import type { KubeletConfig } from "../../../../model/node-settings";
import { kindAndName, nameOf } from "../../../../model/object";
import { kubeletConfigurationType } from "../../../../releases/kubelet-type";
import type { Release } from "../../../../releases/release";
import { isSized } from "./reserved";
import { decodeSettings, SETTINGS, type Settings, settingType } from "./settings";

type KubeletManifest = Manifest<KubeletConfig>;

const HIGHEST_LOG_LEVEL = 10;

function checkLogLevel({ value, at }: KubeletManifest, release: Release, findings: Findings): void {
  const level = value.spec?.logLevel;
  const { lowestLogLevel } = release.kubelet;
  if (level === undefined || (level >= lowestLogLevel && level <= HIGHEST_LOG_LEVEL)) return;
  findings.error(
    "kubelet-log-level",
    at("spec", "logLevel"),
    `Release ${release.minor} does not accept the log level ${level}.`,
    `Use a level from ${lowestLogLevel} to ${HIGHEST_LOG_LEVEL}.`,
  );
}

function warnOfUnknown(path: Path, { at }: KubeletManifest, release: Release, findings: Findings): void {
  const parent = settingType(path.slice(0, -1), release);
  const known = parent?.kind === "struct" ? parent.fields.map(({ key }) => key) : [];
  const meant = nearest(String(path.at(-1)), known);
  findings.warning(
    "kubelet-field-unknown",
    at(...SETTINGS, ...path),
    `The kubelet of ${release.minor} has no setting ${formatPath(path)}, so it is dropped.`,
    meant ? `Did you mean ${meant}?` : "Remove it, or check its indentation and the release that introduced it.",
  );
}

/** encoding/json takes no 100.0 for an integer. A second try as YAML does. */
function checkIntegers(source: KubeletManifest, release: Release, findings: Findings): void {
  if (release.kubelet.retriesAsYaml) return;
  for (const path of oddlySpeltNumbers(source, SETTINGS, source.value.spec?.kubeletConfig)) {
    if (settingType(path.slice(SETTINGS.length), release)?.kind !== "int") continue;
    const message = `${formatPath(path.slice(1))} must be an integer.`;
    findings.error("kubelet-field-invalid", source.at(...path), message, "Write it with no point and no exponent.");
  }
}

function checkForbidden(settings: Settings, { at }: KubeletManifest, release: Release, findings: Findings): void {
  const forbid = (isSet: unknown, path: Path, fix = "Remove it."): void => {
    if (!isSet) return;
    const message = `A KubeletConfig may not set ${formatPath(path)}.`;
    findings.error("kubelet-field-forbidden", at(...SETTINGS, ...path), message, fix);
  };
  forbid(settings.cgroupDriver, ["cgroupDriver"]);
  forbid(settings.clusterDNS?.length, ["clusterDNS"], "Remove it: it follows from the service network.");
  forbid(settings.clusterDomain, ["clusterDomain"]);
  forbid(Object.keys(settings.featureGates ?? {}).length, ["featureGates"], "Set gates in the FeatureGate instead.");
  forbid(settings.staticPodPath && !release.kubelet.checksStaticPodPathByPool, ["staticPodPath"]);
  if (!release.kubelet.refusesSwapSettings) return;
  forbid(typeof settings.failSwapOn === "boolean", ["failSwapOn"]);
  forbid(settings.memorySwap?.swapBehavior, ["memorySwap", "swapBehavior"]);
}

const MASTER_LABEL = `${NODE_ROLE}master`;

function isControlPlane(pool: MachineConfigPool): boolean {
  const { matchLabels = {}, matchExpressions = [] } = pool.spec?.nodeSelector ?? {};
  return (
    ["master", "arbiter"].includes(nameOf(pool)) ||
    MASTER_LABEL in matchLabels ||
    matchExpressions.some(({ key, operator = "" }) => key === MASTER_LABEL && ["Exists", "In"].includes(operator))
  );
}

/** For a control plane pool, upstream's validateStaticPodPathGivenPool searches the raw JSON, and no more. */
export function checkStaticPodPath(
  source: KubeletManifest,
  settings: Settings,
  pool: MachineConfigPool,
  findings: Findings,
): void {
  const isMentioned = toJson(source.value.spec?.kubeletConfig ?? null).includes('"staticPodPath"');
  if (!(isControlPlane(pool) ? isMentioned : settings.staticPodPath)) return;
  const message = `A KubeletConfig may not set staticPodPath for the pool ${nameOf(pool)}.`;
  findings.error("kubelet-field-forbidden", source.at(...SETTINGS, "staticPodPath"), message, "Remove it.");
}

function checkReservations({ systemReserved }: Settings, { value, at }: KubeletManifest, findings: Findings): void {
  const reservations = Object.entries(systemReserved ?? {});
  if (reservations.length > 0 && value.spec?.autoSizingReserved) {
    findings.error(
      "kubelet-reserved-conflict",
      at("spec", "autoSizingReserved"),
      "autoSizingReserved cannot be true while kubeletConfig.systemReserved is set.",
      "Keep one of the two.",
    );
  }
  for (const [resource, amount] of reservations) {
    // The others stay in kubelet.conf, where the node checks know whether they count.
    if (!isSized(resource) || amount === "" || quantity.normalize(amount) !== undefined) continue;
    findings.warning(
      "kubelet-reserved-quantity",
      at(...SETTINGS, "systemReserved", resource),
      "This reservation is not a quantity. It reaches the nodes as it is, and their kubelets will not start.",
      "Write an amount such as 500m or 2Gi.",
    );
  }
}

export function checkWritable(settings: Settings, { at }: KubeletManifest, findings: Findings): void {
  const found = findUnwritable(settings);
  if (!found) return;
  const message = `The operator cannot write kubelet.conf with ${found.cause} in it.`;
  findings.error("kubelet-field-invalid", at(...SETTINGS, ...found.path), message, "Remove it.");
}

/** `settings` are a KubeletConfig's `overrides`, alone or after the merge. */
export function checkReservedCgroup(
  settings: Settings,
  overrides: Settings,
  { at }: KubeletManifest,
  findings: Findings,
): void {
  const { systemReservedCgroup: reserved, systemCgroups: system } = settings;
  if (!reserved || !system || reserved === system) return;
  findings.error(
    "kubelet-reserved-cgroup",
    at(...SETTINGS, overrides.systemReservedCgroup ? "systemReservedCgroup" : "systemCgroups"),
    `systemReservedCgroup is ${JSON.stringify(reserved)}, but systemCgroups is ${JSON.stringify(system)}.`,
    "Set both to the same cgroup.",
  );
}

/** Reports all that is wrong with a KubeletConfig but for its selector, and returns its kubelet settings if they can be decoded. */
export function validateKubeletConfig(
  source: KubeletManifest,
  release: Release,
  findings: Findings,
): Settings | undefined {
  checkLogLevel(source, release, findings);

  const { settings, problems, unknown } = decodeSettings(source.value.spec?.kubeletConfig ?? {}, release, "json");
  for (const path of unknown) warnOfUnknown(path, source, release, findings);
  for (const { path, expected } of problems) {
    findings.error(
      "kubelet-field-invalid",
      source.at(...SETTINGS, ...path),
      `${formatPath(["kubeletConfig", ...path])} must be ${expected}.`,
      "Correct the value. Text that looks like a number or a boolean needs quotes.",
    );
  }
  if (problems.length === 0) checkIntegers(source, release, findings);
  checkForbidden(settings, source, release, findings);
  checkReservations(settings, source, findings);
  if (release.kubelet.reconcilesReservedCgroup) checkReservedCgroup(settings, settings, source, findings);
  return problems.length === 0 ? settings : undefined;
}

/** Characters that YAML may refuse or fold, depending on how the JSON spelt them. */
const UNSAFE_IN_YAML = /[\x7f-\x9f\ufffe-\u{10ffff}]/u;

/** The few KubeletConfigs whose result we do not promise, because it hangs on more than their values. */
export function noteCaveats(source: KubeletManifest, settings: Settings, release: Release, findings: Findings): void {
  const raw = source.value.spec?.kubeletConfig ?? {};
  const type = kubeletConfigurationType(release);
  const note = (cause: string, fix: string): void =>
    findings.approximate(`${kindAndName(source.value)} ${cause}.`, fix);

  const { problems, repeated } = decode(type, raw, { ignoreCase: true });
  if (repeated.length > 0) note("spells one setting in two letter cases, which Go may combine", "Keep one spelling.");
  // JSON may spell a slash as \/, which go-yaml does not know.
  const mayNotBeYaml = UNSAFE_IN_YAML.test(toJson(raw)) || (source.isJson && toJson(raw).includes("/"));
  if (mayNotBeYaml && problems.length > 0) {
    note("has unquoted text beside a character that the operator may then refuse", "Quote every text value.");
  }
  const numbers = oddlySpeltNumbers(source, SETTINGS, raw);
  if (numbers.some((path) => settingType(path.slice(SETTINGS.length), release)?.kind === "custom")) {
    note("has a quantity or a duration whose spelling as a JSON number may matter", "Quote it.");
  }
  const taints = isList(settings.registerWithTaints) ? settings.registerWithTaints : [];
  if (taints.some((taint) => isMapping(taint) && taint.timeAdded === null)) {
    note("gives a taint the zero time, which the operator writes as null", "Remove timeAdded.");
  }
}
