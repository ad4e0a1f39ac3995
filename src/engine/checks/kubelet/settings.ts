// What the kubelet's ValidateKubeletConfiguration and its start-up refuse, in one setting or between two.
import { parseDuration, parseQuantity } from "../../../formats/go/kube-types";
import { parseIP } from "../../../formats/go/net";
import { formatPath, listAt, type Path, textAt, type Value, valueAt } from "../../../formats/go/value";
import { nearest } from "../../../model/diagnostics/wording";
import { selectorProblem } from "../../../model/object";
import type { Problem } from "../node";
import type { Kubelet } from "./config";

/** Why the kubelet stops, the fix, and the settings to blame, likeliest first. */
export interface SettingFault {
  readonly cause: string;
  readonly fix: string;
  readonly paths: readonly Path[];
  /** For what is no refusal, or not a certain one. `cause` is then the whole message. */
  readonly noteCode?: Problem["code"];
}

export type KubeletRule = (kubelet: Kubelet) => Iterable<SettingFault>;

/** A path may be written "memorySwap.swapBehavior". */
export function fault(cause: string, fix: string, ...paths: (string | Path)[]): SettingFault {
  return { cause, fix, paths: paths.map((path) => (typeof path === "string" ? path.split(".") : path)) };
}

export function notAmong(path: Path, given: string, known: readonly string[], cause?: string): SettingFault {
  const meant = nearest(given, known);
  const fix = meant ? `Did you mean ${meant}?` : `Use one of ${known.join(", ")}.`;
  return fault(cause ?? `${formatPath(path)} cannot be ${JSON.stringify(given)}`, fix, path);
}

function get({ settings }: Kubelet, name: string): Value | undefined {
  return valueAt(settings, ...name.split("."));
}

/** A number, or a duration in seconds. Zero, as in Go, if it is not set. */
function amountOf(kubelet: Kubelet, name: string): number {
  const value = get(kubelet, name) ?? 0;
  return typeof value === "string" ? Number(parseDuration(value) ?? 0) / 1e9 : Number(value);
}

/** Of these, syncFrequency is refused by NewMainKubelet, and all that is under logging by logsapi.Validate. */
const NOT_NEGATIVE = `eventBurst eventRecordQPS imageMaximumGCAge kubeAPIBurst kubeAPIQPS logging.flushFrequency
  maxOpenFiles maxPods nodeLeaseDurationSeconds podsPerCore registryBurst registryPullQPS shutdownGracePeriod
  shutdownGracePeriodCriticalPods syncFrequency`;

/** Inclusive; durations are in seconds. */
const RANGES: Readonly<Record<string, readonly [least: number, most?: number]>> = {
  containerLogMaxFiles: [2],
  containerLogMaxWorkers: [1],
  containerLogMonitorInterval: [3],
  cpuCFSQuotaPeriod: [0.001, 1],
  "crashLoopBackOff.maxContainerRestartPeriod": [1, 300],
  healthzPort: [0, 65535],
  imageGCHighThresholdPercent: [0, 100],
  imageGCLowThresholdPercent: [0, 100],
  iptablesDropBit: [0, 31],
  iptablesMasqueradeBit: [0, 31],
  maxParallelImagePulls: [1],
  nodeStatusMaxImages: [-1],
  oomScoreAdj: [-1000, 1000],
  port: [0, 65535],
  readOnlyPort: [0, 65535],
  "tracing.samplingRatePerMillion": [0, 1_000_000],
  "userNamespaces.idsPerPod": [65536, 2 ** 32 - 1],
};

const checkRanges: KubeletRule = function* (kubelet) {
  const names = [
    ...NOT_NEGATIVE.split(/\s+/),
    ...(kubelet.rules.refusesNegativeMinimumAge ? ["imageMinimumGCAge"] : []),
  ];
  for (const name of [...names, ...Object.keys(RANGES)]) {
    const [value, [least, most = Infinity] = [0]] = [get(kubelet, name), RANGES[name]];
    if (value === undefined || (amountOf(kubelet, name) >= least && amountOf(kubelet, name) <= most)) continue;
    const unit = typeof value === "string" ? "s" : "";
    const range = most === Infinity ? `at least ${least}${unit}` : `from ${least}${unit} to ${most}${unit}`;
    yield fault(
      `${name} is ${String(value)}, but must be ${range}`,
      "Change it, or remove it to get the default.",
      name,
    );
  }
};

/**
 * An empty text stands for the default. Those that the validation lets by stop BuildAuthz, InitializeTLS,
 * NewMainKubelet or a manager's NewManager.
 */
const CHOICES: Readonly<Record<string, string>> = {
  "authorization.mode": "Webhook AlwaysAllow",
  configMapAndSecretChangeDetectionStrategy: "Watch Cache Get",
  cpuManagerPolicy: "none static",
  hairpinMode: "promiscuous-bridge hairpin-veth none",
  imagePullCredentialsVerificationPolicy:
    "NeverVerify NeverVerifyPreloadedImages NeverVerifyAllowlistedImages AlwaysVerify",
  "logging.format": "text json",
  memoryManagerPolicy: "None Static",
  memoryReservationPolicy: "None TieredReservation",
  tlsMinVersion: "VersionTLS10 VersionTLS11 VersionTLS12 VersionTLS13",
  topologyManagerPolicy: "none best-effort restricted single-numa-node",
  topologyManagerScope: "container pod",
};

const checkChoices: KubeletRule = function* (kubelet) {
  const { swapBehaviors, previousVersion } = kubelet.rules;
  const all = {
    ...CHOICES,
    "memorySwap.swapBehavior": swapBehaviors.join(" "),
    showHiddenMetricsForVersion: previousVersion,
  };
  for (const [name, list] of Object.entries(all)) {
    const [value, known] = [get(kubelet, name), list.split(" ")];
    if (value && !known.includes(String(value))) yield notAmong(name.split("."), String(value), known);
  }
};

/** Each setting, the gate that it needs, and the value that needs none, if that is not the zero. */
const GATED: readonly (readonly [name: string, gate: string, free?: string])[] = [
  ["cpuCFSQuotaPeriod", "CustomCPUCFSQuotaPeriod", "100ms"],
  ["crashLoopBackOff.maxContainerRestartPeriod", "KubeletCrashLoopBackOffMax"],
  ["enableSystemLogQuery", "NodeLogQuery"],
  ["imageMaximumGCAge", "ImageMaximumGCAge", "0s"],
  ["imagePullCredentialsVerificationPolicy", "KubeletEnsureSecretPulledImages"],
  // splitStream has this gate too, but its flag's default replaces it before the validation.
  ["logging.options.json.infoBufferSize", "LoggingAlphaOptions", "0"],
  ["logging.options.text.infoBufferSize", "LoggingAlphaOptions", "0"],
  ["memoryReservationPolicy", "MemoryQoS", "None"],
  ["memorySwap.swapBehavior", "NodeSwap"],
  ["preloadedImagesVerificationAllowlist", "KubeletEnsureSecretPulledImages"],
  ["serverTLSBootstrap", "RotateKubeletServerCertificate"],
  ["shutdownGracePeriod", "GracefulNodeShutdown", "0s"],
  ["shutdownGracePeriodByPodPriority", "GracefulNodeShutdownBasedOnPodPriority"],
];

export function needsGate(subject: string, gate: string, path: string | Path): SettingFault {
  const fix = `Remove it, or turn ${gate} on in the FeatureGate, after which the cluster cannot be upgraded.`;
  return fault(`${subject} needs the feature gate ${gate}, which is off`, fix, path, ["featureGates", gate]);
}

const checkGates: KubeletRule = function* (kubelet) {
  for (const [name, gate, free] of GATED) {
    const value = get(kubelet, name);
    if (value && String(value) !== "" && value !== free && kubelet.gate(gate) === false)
      yield needsGate(name, gate, name);
  }
};

const checkPairs: KubeletRule = function* (kubelet) {
  const amount = (name: string): number => amountOf(kubelet, name);
  const isSet = (name: string): boolean => Boolean(get(kubelet, name)) && String(get(kubelet, name)) !== "";
  function* order(
    holds: boolean,
    lower: string,
    relation: string,
    upper: string,
    fallback = "0s",
  ): Iterable<SettingFault> {
    const shown = (name: string): string =>
      `${name} (${get(kubelet, name) === "0s" ? fallback : String(get(kubelet, name) ?? fallback)})`;
    if (!holds)
      yield fault(`${shown(lower)} must be ${relation} ${shown(upper)}`, "Change one of the two.", lower, upper);
  }
  function* apart(clash: boolean, one: string, other: string, fix = "Remove one of the two."): Iterable<SettingFault> {
    if (clash)
      yield fault(`${one} cannot go with ${other}`, fix, ...[one, other].map((text) => text.replace(/[: ].*/, "")));
  }

  const [low, high] = ["imageGCLowThresholdPercent", "imageGCHighThresholdPercent"];
  yield* order(amount(low) < amount(high), low, "less than", high);
  const [youngest, oldest] = ["imageMinimumGCAge", "imageMaximumGCAge"];
  yield* order(amount(oldest) <= 0 || amount(oldest) > (amount(youngest) || 120), youngest, "less than", oldest, "2m");
  const [critical, whole] = ["shutdownGracePeriodCriticalPods", "shutdownGracePeriod"];
  yield* order(amount(critical) <= Math.max(amount(whole), 0), critical, "at most", whole);
  for (const name of [critical, whole].filter((period) => amount(period) > 0 && amount(period) < 1)) {
    yield fault(`${name} must be 0s, or at least 1s`, "Change it.", name);
  }
  yield* apart(
    isSet("shutdownGracePeriodByPodPriority") && amount(whole) > 0,
    "shutdownGracePeriodByPodPriority",
    whole,
  );
  yield* apart(
    isSet("serializeImagePulls") && amount("maxParallelImagePulls") > 1,
    "maxParallelImagePulls above 1",
    "serializeImagePulls: true",
  );
  yield* apart(
    isSet("enableSystemLogQuery") && !isSet("enableSystemLogHandler"),
    "enableSystemLogHandler: false",
    "enableSystemLogQuery: true",
    "Leave the handler on: the release turns the query on.",
  );
  for (const cgroup of ["systemReservedCgroup", "kubeReservedCgroup"]) {
    yield* apart(isSet("reservedSystemCPUs") && isSet(cgroup), cgroup, "reservedSystemCPUs");
  }
  yield* apart(
    isSet("logging.vmodule") && get(kubelet, "logging.format") === "json",
    "logging.vmodule",
    "logging.format: json",
  );
  const policy = "imagePullCredentialsVerificationPolicy";
  if (
    isSet("preloadedImagesVerificationAllowlist") &&
    kubelet.gate("KubeletEnsureSecretPulledImages") &&
    get(kubelet, policy) !== "NeverVerifyAllowlistedImages"
  ) {
    const cause = `preloadedImagesVerificationAllowlist needs the ${policy} NeverVerifyAllowlistedImages`;
    yield fault(cause, "Set that policy, or remove the list.", "preloadedImagesVerificationAllowlist", policy);
  }
  if (isSet("systemCgroups") && !isSet("cgroupRoot")) {
    yield fault("systemCgroups needs cgroupRoot", "Add 'cgroupRoot: /'.", "cgroupRoot", "systemCgroups");
  }
};

/** parseMaxSize uses Go's `Quantity.AsInt64`, which takes no fraction of a binary unit, and none of one. */
function isWholeSize(text: string): boolean {
  const [, fraction = "", suffix = ""] = /^[-+]?\d*(?:\.(\d*))?(.*)$/.exec(text) ?? [];
  if (!parseQuantity(text)) return false;
  if (/^[eE][-+]?\d/.test(suffix)) return fraction.length <= Number(suffix.slice(1));
  return suffix.endsWith("i") ? fraction === "" : fraction.length <= 3 * ("num kMGTPE".indexOf(suffix || " ") - 3);
}

/** Those that `kubelet --help` lists. */
const CIPHER =
  /^TLS_(?:AES_(?:128_GCM_SHA256|256_GCM_SHA384)|CHACHA20_POLY1305_SHA256|(?:ECDHE_(?:ECDSA|RSA)|RSA)_WITH_(?:AES_128_(?:CBC_SHA(?:256)?|GCM_SHA256)|AES_256_(?:CBC_SHA|GCM_SHA384)|RC4_128_SHA)|(?:ECDHE_)?RSA_WITH_3DES_EDE_CBC_SHA|ECDHE_(?:ECDSA|RSA)_WITH_CHACHA20_POLY1305(?:_SHA256)?)$/;
/** NewAllowlist, with IsValidSysctlPattern and GetNamespace. */
const SYSCTL_PATTERN = /^(?:[a-z0-9](?:[-_a-z0-9]*[a-z0-9])?[./])*(?:[a-z0-9][-_a-z0-9]*)?[a-z0-9*]$/;
const NAMESPACED_SYSCTL =
  /^(?:kernel[./](?:sem|shm(?:all|max|mni|_rmid_forced)?|msg(?:max|mnb|mni)?)\*?$|net[./]|fs[./]mqueue[./])/;

/** Each setting or list, whether a value will do, and what it must be. */
const FORMS: Readonly<Record<string, readonly [isValid: (text: string) => boolean, expected: string]>> = {
  // ListenAndServeKubeletServer reads it with ParseIPSloppy, which takes leading zeros.
  address: [(text) => parseIP(text.replace(/\b0+(?=\d)/g, "")) !== undefined, "an IP address"],
  allowedUnsafeSysctls: [
    (text) => text.length <= 253 && SYSCTL_PATTERN.test(text) && NAMESPACED_SYSCTL.test(text),
    "one sysctl that a pod has its own copy of: kernel.shm*, kernel.msg*, kernel.sem, fs.mqueue.* or net.*",
  ],
  containerLogMaxSize: [isWholeSize, "a whole quantity, such as 50Mi"],
  memoryThrottlingFactor: [(text) => Number(text) > 0 && Number(text) <= 1, "above 0, and at most 1"],
  podLogsDir: [
    (text) => /^\/$|^(?:\/(?!\.\.?(?:\/|$))[ -.0-~]+)+$/.test(text),
    "an absolute path in ASCII, with no '/' at its end",
  ],
  // getAllowlistImagePattern.
  preloadedImagesVerificationAllowlist: [
    (text) => /^[^*\s@]+(?:\/\*)?$/.test(text) && !/:[^/]*$/.test(text),
    "a repository, or the start of one and '/*'",
  ],
  // The container manager's setupNode.
  systemCgroups: [(text) => text !== "/", "a cgroup below the root"],
  tlsCipherSuites: [(text) => CIPHER.test(text), "a cipher suite that Go has, under its IANA name"],
  // TLSCurvePreferences. Which numbers are curves depends on the version of Go.
  tlsCurvePreferences: [(text) => Number(text) >= 1 && Number(text) <= 65535, "a curve's number, such as 29"],
  "tracing.endpoint": [
    (text) => !text.includes("//") || /^(?:dns|unix|unix-abstract):/i.test(text),
    "HOST:PORT, with no http:// before it",
  ],
  "userNamespaces.idsPerPod": [(text) => Number(text) % 65536 === 0, "a multiple of 65536"],
};

const checkForms: KubeletRule = function* (kubelet) {
  for (const [name, [isValid, expected]] of Object.entries(FORMS)) {
    const [value = "", path] = [get(kubelet, name), name.split(".")];
    const items = Array.isArray(value)
      ? value.map((item: Value, index) => [item, [...path, index]] as const)
      : value === ""
        ? []
        : [[value, path] as const];
    for (const [item, place] of items) {
      if (!isValid(String(item)))
        yield fault(`${formatPath(place)} must be ${expected}`, "Correct it, or remove it.", place);
    }
  }
  if (kubelet.rules.refusesRunOnce && get(kubelet, "runOnce"))
    yield fault("runOnce is no longer supported", "Remove it.", "runOnce");
};

/** CheckTaintValidation. */
const TAINT_EFFECTS = ["NoSchedule", "PreferNoSchedule", "NoExecute"];

const checkTaints: KubeletRule = function* ({ settings }) {
  for (const [index, taint] of listAt(settings, "registerWithTaints").entries()) {
    const [key = "", value = "", effect] = ["key", "value", "effect"].map((member) => textAt(taint, member));
    const path = ["registerWithTaints", index];
    // A taint's key and value follow a label's rules.
    const problem = selectorProblem({ matchLabels: { [key]: value } });
    if (problem) yield fault(`in ${formatPath(path)}, ${problem.message}`, problem.fix, path);
    if (effect && !TAINT_EFFECTS.includes(effect)) yield notAmong([...path, "effect"], effect, TAINT_EFFECTS);
    if (valueAt(taint, "timeAdded")) yield fault(`${formatPath(path)} may not have timeAdded`, "Remove that.", path);
  }
};

export const SETTING_RULES = [checkRanges, checkChoices, checkGates, checkPairs, checkForms, checkTaints];
