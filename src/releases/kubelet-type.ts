// The KubeletConfiguration type (kubelet.config.k8s.io/v1beta1) of the Kubernetes that each release vendors.
import { perObject } from "../formats/memo";
import { duration, quantity, timestamp } from "../formats/go/kube-types";
import {
  bool,
  type CustomType,
  type Field,
  field,
  float64,
  int32,
  int64,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
  uint32,
} from "../formats/go/types";
import type { Release } from "./release";

/** Keeps the form that it was given in: text, or a count of nanoseconds. */
export const flushFrequency: CustomType = {
  kind: "custom",
  expected: "a duration such as 5s, or a whole number of nanoseconds",
  zero: 0,
  normalize(value) {
    if (typeof value === "string") return duration.normalize(value);
    if (typeof value === "bigint") return BigInt.asIntN(64, value) === value ? value : undefined;
    return Number.isSafeInteger(value) ? value : undefined;
  },
};

function authentication(): StructType {
  return struct(
    field("x509", struct(optional("clientCAFile", string))),
    field("webhook", struct(optional("enabled", pointer(bool)), optional("cacheTTL", duration))),
    field("anonymous", struct(optional("enabled", pointer(bool)))),
  );
}

function authorization(): StructType {
  return struct(
    optional("mode", string),
    field("webhook", struct(optional("cacheAuthorizedTTL", duration), optional("cacheUnauthorizedTTL", duration))),
  );
}

function logging(kubernetesMinor: number): StructType {
  const routing = struct(optional("splitStream", bool), optional("infoBufferSize", quantity));
  const formats = kubernetesMinor >= 30 ? ["text", "json"] : ["json"];
  return struct(
    optional("format", string),
    field("flushFrequency", flushFrequency),
    field("verbosity", uint32),
    optional("vmodule", slice(struct(field("filePattern", string), field("verbosity", uint32)))),
    optional("options", struct(...formats.map((format) => optional(format, routing)))),
  );
}

function taint(): StructType {
  return struct(
    field("key", string),
    optional("value", string),
    field("effect", string),
    optional("timeAdded", pointer(timestamp)),
  );
}

/** The fields are in Go's order, which is that of kubelet.conf where it is JSON. */
export const kubeletConfigurationType = perObject(({ kubelet: { kubernetesMinor } }: Release): StructType => {
  const since = (minor: number, added: Field): Field[] => (kubernetesMinor >= minor ? [added] : []);
  return struct(
    optional("kind", string),
    optional("apiVersion", string),
    optional("enableServer", pointer(bool)),
    optional("staticPodPath", string),
    ...since(30, optional("podLogsDir", string)),
    optional("syncFrequency", duration),
    optional("fileCheckFrequency", duration),
    optional("httpCheckFrequency", duration),
    optional("staticPodURL", string),
    optional("staticPodURLHeader", map(slice(string))),
    optional("address", string),
    optional("port", int32),
    optional("readOnlyPort", int32),
    optional("tlsCertFile", string),
    optional("tlsPrivateKeyFile", string),
    optional("tlsCipherSuites", slice(string)),
    ...since(36, optional("tlsCurvePreferences", slice(int32))),
    optional("tlsMinVersion", string),
    optional("rotateCertificates", bool),
    optional("serverTLSBootstrap", bool),
    field("authentication", authentication()),
    field("authorization", authorization()),
    optional("registryPullQPS", pointer(int32)),
    optional("registryBurst", int32),
    ...since(33, optional("imagePullCredentialsVerificationPolicy", string)),
    ...since(33, optional("preloadedImagesVerificationAllowlist", slice(string))),
    optional("eventRecordQPS", pointer(int32)),
    optional("eventBurst", int32),
    optional("enableDebuggingHandlers", pointer(bool)),
    optional("enableContentionProfiling", bool),
    optional("healthzPort", pointer(int32)),
    optional("healthzBindAddress", string),
    optional("oomScoreAdj", pointer(int32)),
    optional("clusterDomain", string),
    optional("clusterDNS", slice(string)),
    optional("streamingConnectionIdleTimeout", duration),
    optional("nodeStatusUpdateFrequency", duration),
    optional("nodeStatusReportFrequency", duration),
    optional("nodeLeaseDurationSeconds", int32),
    optional("imageMinimumGCAge", duration),
    optional("imageMaximumGCAge", duration),
    optional("imageGCHighThresholdPercent", pointer(int32)),
    optional("imageGCLowThresholdPercent", pointer(int32)),
    optional("volumeStatsAggPeriod", duration),
    optional("kubeletCgroups", string),
    optional("systemCgroups", string),
    optional("cgroupRoot", string),
    optional("cgroupsPerQOS", pointer(bool)),
    optional("cgroupDriver", string),
    optional("cpuManagerPolicy", string),
    ...since(32, optional("singleProcessOOMKill", pointer(bool))),
    optional("cpuManagerPolicyOptions", map(string)),
    optional("cpuManagerReconcilePeriod", duration),
    optional("memoryManagerPolicy", string),
    optional("topologyManagerPolicy", string),
    optional("topologyManagerScope", string),
    optional("topologyManagerPolicyOptions", map(string)),
    optional("qosReserved", map(string)),
    optional("runtimeRequestTimeout", duration),
    optional("hairpinMode", string),
    optional("maxPods", int32),
    optional("podCIDR", string),
    optional("podPidsLimit", pointer(int64)),
    optional("resolvConf", pointer(string)),
    optional("runOnce", bool),
    optional("cpuCFSQuota", pointer(bool)),
    optional("cpuCFSQuotaPeriod", pointer(duration)),
    optional("nodeStatusMaxImages", pointer(int32)),
    optional("maxOpenFiles", int64),
    optional("contentType", string),
    optional("kubeAPIQPS", pointer(int32)),
    optional("kubeAPIBurst", int32),
    optional("serializeImagePulls", pointer(bool)),
    optional("maxParallelImagePulls", pointer(int32)),
    optional("evictionHard", map(string)),
    optional("evictionSoft", map(string)),
    optional("evictionSoftGracePeriod", map(string)),
    optional("evictionPressureTransitionPeriod", duration),
    optional("evictionMaxPodGracePeriod", int32),
    optional("evictionMinimumReclaim", map(string)),
    ...since(33, optional("mergeDefaultEvictionSettings", pointer(bool))),
    optional("podsPerCore", int32),
    optional("enableControllerAttachDetach", pointer(bool)),
    optional("protectKernelDefaults", bool),
    optional("makeIPTablesUtilChains", pointer(bool)),
    optional("iptablesMasqueradeBit", pointer(int32)),
    optional("iptablesDropBit", pointer(int32)),
    optional("featureGates", map(bool)),
    optional("failSwapOn", pointer(bool)),
    optional("memorySwap", struct(optional("swapBehavior", string))),
    optional("containerLogMaxSize", string),
    optional("containerLogMaxFiles", pointer(int32)),
    ...since(30, optional("containerLogMaxWorkers", pointer(int32))),
    ...since(30, optional("containerLogMonitorInterval", pointer(duration))),
    optional("configMapAndSecretChangeDetectionStrategy", string),
    optional("systemReserved", map(string)),
    optional("kubeReserved", map(string)),
    optional("reservedSystemCPUs", string),
    optional("showHiddenMetricsForVersion", string),
    optional("systemReservedCgroup", string),
    optional("kubeReservedCgroup", string),
    optional("enforceNodeAllocatable", slice(string)),
    optional("allowedUnsafeSysctls", slice(string)),
    optional("volumePluginDir", string),
    optional("providerID", string),
    optional("kernelMemcgNotification", bool),
    optional("logging", logging(kubernetesMinor)),
    optional("enableSystemLogHandler", pointer(bool)),
    optional("enableSystemLogQuery", pointer(bool)),
    optional("shutdownGracePeriod", duration),
    optional("shutdownGracePeriodCriticalPods", duration),
    optional(
      "shutdownGracePeriodByPodPriority",
      slice(struct(field("priority", int32), field("shutdownGracePeriodSeconds", int64))),
    ),
    ...since(32, optional("crashLoopBackOff", struct(optional("maxContainerRestartPeriod", pointer(duration))))),
    optional("reservedMemory", slice(struct(field("numaNode", int32), field("limits", map(quantity))))),
    optional("enableProfilingHandler", pointer(bool)),
    optional("enableDebugFlagsHandler", pointer(bool)),
    optional("seccompDefault", pointer(bool)),
    optional("memoryThrottlingFactor", pointer(float64)),
    ...since(36, optional("memoryReservationPolicy", string)),
    optional("registerWithTaints", slice(taint())),
    optional("registerNode", pointer(bool)),
    optional(
      "tracing",
      pointer(struct(optional("endpoint", pointer(string)), optional("samplingRatePerMillion", pointer(int32)))),
    ),
    optional("localStorageCapacityIsolation", pointer(bool)),
    field("containerRuntimeEndpoint", string),
    optional("imageServiceEndpoint", string),
    ...since(31, optional("failCgroupV1", pointer(bool))),
    ...since(33, optional("userNamespaces", pointer(struct(optional("idsPerPod", pointer(int64)))))),
  );
});
