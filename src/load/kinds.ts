// The one table of kinds. Teaching every command a kind is one row here, with its type in `Kinds` if it has a schema.
import { MCO_API_VERSION, MCO_GROUP } from "../model/machine-config";
import type { Kinds } from "../model/manifests";
import type { Release } from "../releases/release";

export interface KindRule {
  /** In `schemas/`. Without one, an object is passed on unchecked, as `foreign`. */
  readonly schema?: string;
  /** Those that some release reads. */
  readonly apiVersions: readonly string[];
  /** Where releases differ: those that an install of this one reads. */
  readonly readBy?: (release: Release) => readonly string[];
  /**
   * How it reaches nodes, if it does. For ConfigMaps and Secrets, see `routeOf`.
   * - `render`: a render reads it wherever it stands, so the result shows its effect.
   * - `file`: a render reads it only from the installer's file for it, but a running cluster acts on any.
   * - `unmodelled`: we cannot say what it does, so a change to it must be named.
   */
  readonly reach?: "render" | "file" | "unmodelled";
  /** A field of its spec that reaches nodes past the rendered configs, and `false` if it does so without a reboot. */
  readonly sideField?: readonly [field: string, reboots?: false];
  /** Its name in the API, where a cluster has such objects outside any namespace and we read them from a must-gather. */
  readonly resource?: string;
  /** Its name is also that of an unrelated kind, so another API group is no mistake. */
  readonly hasNamesakes?: boolean;
  /** It belongs to an operator that is installed later, so it is in no rendered name and a render says nothing of it. */
  readonly isAddOn?: boolean;
}

const CORE = ["v1"];
const CONFIG = ["config.openshift.io/v1"];
const MCO = [MCO_API_VERSION];
const MCO_ALPHA = `${MCO_GROUP}/v1alpha1`;
const POLICY = [...CONFIG, "config.openshift.io/v1alpha1"];

const policyVersions = ({ runtime }: Release): string[] => [runtime.policyApiVersion];
const streamVersions = ({ images }: Release): string[] => [images.streamApiVersion].filter(Boolean);
const releaseImageVersions = ({ runtime }: Release): string[] =>
  runtime.internalReleaseImageVersions.map((version) => `${MCO_GROUP}/${version}`);

const addOn = (...apiVersions: string[]): KindRule => ({ apiVersions, reach: "unmodelled", isAddOn: true });
const SRIOV = addOn("sriovnetwork.openshift.io/v1");

type Table = Readonly<Record<keyof Kinds, KindRule & { readonly schema: string }> & Record<string, KindRule>>;

// prettier-ignore
export const KINDS: Table = {
  APIServer: { schema: "api-server", apiVersions: CONFIG, reach: "render", sideField: ["clientCA", false], resource: "apiservers", hasNamesakes: true },
  ClusterImagePolicy: { schema: "cluster-image-policy", apiVersions: POLICY, readBy: policyVersions, reach: "render", resource: "clusterimagepolicies", hasNamesakes: true },
  ClusterVersion: { apiVersions: CONFIG, sideField: ["desiredUpdate"], resource: "clusterversions" },
  ConfigMap: { schema: "config-map", apiVersions: CORE, hasNamesakes: true },
  ContainerRuntimeConfig: { schema: "container-runtime-config", apiVersions: MCO, reach: "render", resource: "containerruntimeconfigs" },
  ControllerConfig: { apiVersions: MCO, reach: "unmodelled", resource: "controllerconfigs" },
  CRIOCredentialProviderConfig: { apiVersions: POLICY, reach: "unmodelled" },
  DNS: { schema: "dns", apiVersions: CONFIG, reach: "file", resource: "dnses", hasNamesakes: true },
  FeatureGate: { schema: "feature-gate", apiVersions: CONFIG, reach: "render", resource: "featuregates" },
  Image: { schema: "image", apiVersions: CONFIG, reach: "render", sideField: ["additionalTrustedCA", false], resource: "images", hasNamesakes: true },
  ImageContentSourcePolicy: { schema: "image-content-source-policy", apiVersions: ["operator.openshift.io/v1alpha1"], reach: "render", resource: "imagecontentsourcepolicies" },
  ImageDigestMirrorSet: { schema: "image-digest-mirror-set", apiVersions: CONFIG, reach: "render", resource: "imagedigestmirrorsets" },
  ImagePolicy: { schema: "image-policy", apiVersions: POLICY, readBy: policyVersions, reach: "render", hasNamesakes: true },
  ImageTagMirrorSet: { schema: "image-tag-mirror-set", apiVersions: CONFIG, reach: "render", resource: "imagetagmirrorsets" },
  Infrastructure: { schema: "infrastructure", apiVersions: CONFIG, reach: "file", resource: "infrastructures" },
  InternalReleaseImage: { apiVersions: [MCO_ALPHA, ...MCO], readBy: releaseImageVersions, reach: "unmodelled" },
  KubeletConfig: { schema: "kubelet-config", apiVersions: MCO, reach: "render", resource: "kubeletconfigs" },
  MachineConfig: { schema: "machine-config", apiVersions: MCO, reach: "render", resource: "machineconfigs" },
  MachineConfigPool: { schema: "machine-config-pool", apiVersions: MCO, reach: "render", sideField: ["pinnedImageSets", false], resource: "machineconfigpools" },
  MachineConfiguration: { apiVersions: ["operator.openshift.io/v1"], resource: "machineconfigurations" },
  MachineOSBuild: { apiVersions: MCO, reach: "unmodelled" },
  MachineOSConfig: { schema: "machine-os-config", apiVersions: MCO, reach: "render", resource: "machineosconfigs" },
  Network: { schema: "network", apiVersions: CONFIG, reach: "file", resource: "networks", hasNamesakes: true },
  Node: { schema: "node", apiVersions: CONFIG, reach: "render", resource: "nodes", hasNamesakes: true },
  OSImageStream: { schema: "os-image-stream", apiVersions: [MCO_ALPHA, ...MCO], readBy: streamVersions, reach: "render", resource: "osimagestreams" },
  PerformanceProfile: { schema: "performance-profile", apiVersions: ["performance.openshift.io/v2"], reach: "render", resource: "performanceprofiles" },
  PinnedImageSet: { apiVersions: [...MCO, MCO_ALPHA], reach: "unmodelled", resource: "pinnedimagesets" },
  Proxy: { schema: "proxy", apiVersions: CONFIG, reach: "file", sideField: ["trustedCA"], resource: "proxies", hasNamesakes: true },
  Scheduler: { schema: "scheduler", apiVersions: CONFIG, hasNamesakes: true },
  Secret: { schema: "secret", apiVersions: CORE, hasNamesakes: true },
  Tuned: { apiVersions: ["tuned.openshift.io/v1"], reach: "unmodelled" },

  KataConfig: addOn("kataconfiguration.openshift.io/v1"),
  Module: { ...addOn("kmm.sigs.x-k8s.io/v1beta1"), hasNamesakes: true },
  NodeNetworkConfigurationPolicy: addOn("nmstate.io/v1", "nmstate.io/v1beta1", "nmstate.io/v1alpha1"),
  NUMAResourcesOperator: addOn("nodetopology.openshift.io/v1", "nodetopology.openshift.io/v1alpha1"),
  PtpConfig: addOn("ptp.openshift.io/v1"),
  SriovFecClusterConfig: addOn("sriovfec.intel.com/v2", "sriovfec.intel.com/v1"),
  SriovNetworkNodePolicy: SRIOV,
  SriovNetworkPoolConfig: SRIOV,
  SriovOperatorConfig: SRIOV,
  SriovVrbClusterConfig: addOn("sriovvrb.intel.com/v1"),
};

/** With an API group, undefined for an unrelated kind of that name. */
export function ruleFor(kind: string, group?: string): KindRule | undefined {
  const rule = Object.hasOwn(KINDS, kind) ? KINDS[kind] : undefined;
  if (group === undefined || !rule?.hasNamesakes) return rule;
  return rule.apiVersions.some((known) => groupOf(known) === group) ? rule : undefined;
}

export function isAddOn(kind: string): boolean {
  return ruleFor(kind)?.isAddOn === true;
}

/** The API versions in which an install of this release reads a kind. */
export function versionsRead(kind: string, release: Release): readonly string[] {
  const rule = ruleFor(kind);
  return rule?.readBy?.(release) ?? rule?.apiVersions ?? [];
}

/** Empty for the core API. */
export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(apiVersion.indexOf("/"), 0));
}
