import type { Timeline } from "../timeline";

/** Where the configuration in the built-in node templates differs between releases. */
export interface BuiltInBehaviour {
  readonly writesRootCA: boolean;
  readonly forwardsForSdn: boolean;
  /** The roles whose reserved resources are worked out from the node's size. */
  readonly autoSizedRoles: readonly string[];
  /** What the masters of a two-node cluster with fencing get. */
  readonly fencingExtensions: readonly string[];
  readonly fencingReservedMemory: string;
  readonly fencingShutsDownGracefully: boolean;

  readonly storagePullOptions: boolean;
  /** Empty where the choice is left to CRI-O. */
  readonly defaultRuntime: string;
  readonly crioRepairsStorage: boolean;
  readonly crioLocalMetrics: boolean;
  readonly crioRuntimeMetric: boolean;
  readonly crioSystemCniPlugins: boolean;
  readonly crioDisablesArtifactMounts: boolean;
  readonly crioDisablesShortNames: boolean;
  readonly crioFileLimit: boolean;
  readonly crunMinMemory: boolean;
  readonly crunWithoutSubgroup: boolean;
  readonly runcRoot: boolean;
  /** The arbiter has its own copy of the CRI-O settings, which has not kept step. */
  readonly onArbiter: Partial<BuiltInBehaviour>;

  readonly kubeletSwapSettings: boolean;
  /** Before, only an IPv6 cluster that was not on-prem gave the kubelet a default address. */
  readonly kubeletAlwaysHasDefaultIp: boolean;
  readonly kubeletDefaultsBothNodeIps: boolean;
  readonly kubeletCustomLabels: boolean;
  readonly kubeletPauseImageFlag: boolean;
  readonly kubeletWaitsForClock: boolean;
  /** On-prem kubelets take the flags of a credential provider from a variable. */
  readonly kubeletCredentialVariable: boolean;
  readonly workerKubeletConfigDir: boolean;
  readonly workerEnforcesSystemReserved: boolean;

  readonly hostedDnsOverTcp: boolean;
  readonly haproxyRoles: readonly string[];
  readonly haproxyMaxConnections: number;
  readonly haproxyPatientChecks: boolean;
  readonly haproxyMonitorPort: boolean;
  readonly haproxyFinTimeouts: boolean;
  readonly haproxyIdleTimeout: string;
  readonly haproxyTunnelTimeout: string;
}

export const BUILT_IN: Timeline<BuiltInBehaviour> = {
  oldest: {
    writesRootCA: true,
    forwardsForSdn: true,
    autoSizedRoles: [],
    fencingExtensions: [],
    fencingReservedMemory: "1Gi",
    fencingShutsDownGracefully: false,
    storagePullOptions: false,
    defaultRuntime: "",
    crioRepairsStorage: false,
    crioLocalMetrics: false,
    crioRuntimeMetric: false,
    crioSystemCniPlugins: true,
    crioDisablesArtifactMounts: false,
    crioDisablesShortNames: false,
    crioFileLimit: false,
    crunMinMemory: false,
    crunWithoutSubgroup: false,
    runcRoot: false,
    onArbiter: {
      defaultRuntime: "runc",
      crunWithoutSubgroup: false,
      crioDisablesArtifactMounts: false,
      crioDisablesShortNames: false,
    },
    kubeletSwapSettings: false,
    kubeletAlwaysHasDefaultIp: false,
    kubeletDefaultsBothNodeIps: false,
    kubeletCustomLabels: false,
    kubeletPauseImageFlag: true,
    kubeletWaitsForClock: false,
    kubeletCredentialVariable: false,
    workerKubeletConfigDir: false,
    workerEnforcesSystemReserved: false,
    hostedDnsOverTcp: false,
    haproxyRoles: ["master"],
    haproxyMaxConnections: 20000,
    haproxyPatientChecks: false,
    haproxyMonitorPort: false,
    haproxyFinTimeouts: false,
    haproxyIdleTimeout: "86400s",
    haproxyTunnelTimeout: "86400s",
  },
  changes: [
    { from: "4.17", backports: { "4.16": "e03a9a494" }, set: { kubeletAlwaysHasDefaultIp: true } },
    { from: "4.17", set: { crunMinMemory: true, crioLocalMetrics: true, kubeletWaitsForClock: true } },
    { from: "4.18", backports: { "4.17": "ae00dbdb3" }, set: { defaultRuntime: "crun" } },
    { backports: { "4.17": "801e9b6cf" }, set: { defaultRuntime: "" } },
    { from: "4.18", backports: { "4.17": "120a89f42" }, set: { crioRepairsStorage: true } },
    { from: "4.18", backports: { "4.16": "5ce1c7c6b", "4.17": "c1e222368" }, set: { haproxyPatientChecks: true } },
    { from: "4.18", set: { writesRootCA: false, haproxyMaxConnections: 40000 } },
    {
      from: "4.19",
      backports: { "4.16": "1c575a333", "4.17": "467061987", "4.18": "79f41f16b" },
      set: { storagePullOptions: true },
    },
    { from: "4.19", backports: { "4.18": "0672e1261" }, set: { crunWithoutSubgroup: true } },
    { from: "4.19", backports: { "4.18": "28740b628" }, set: { runcRoot: true } },
    { from: "4.19", set: { fencingExtensions: ["two-node-ha"], kubeletCustomLabels: true } },
    { from: "4.19", set: { haproxyMonitorPort: true, haproxyRoles: ["master", "arbiter"] } },
    { from: "4.20", set: { crioDisablesArtifactMounts: true, crioSystemCniPlugins: false, haproxyRoles: ["master"] } },
    { backports: { "4.20": "6fbc37664" }, set: { crioFileLimit: true } },
    { from: "4.21", backports: { "4.19": "21704db03", "4.20": "8ec7a6007" }, set: { haproxyFinTimeouts: true } },
    { from: "4.21", set: { kubeletSwapSettings: true, workerKubeletConfigDir: true } },
    { from: "4.21", set: { autoSizedRoles: ["master", "worker", "arbiter"] } },
    { backports: { "4.21": "4a8a503c3" }, set: { autoSizedRoles: [] } },
    { from: "4.22", backports: { "4.21": "854231271" }, set: { autoSizedRoles: ["worker"] } },
    { from: "4.22", backports: { "4.21": "7de0646ae" }, set: { crioDisablesShortNames: true } },
    {
      from: "4.22",
      set: {
        forwardsForSdn: false,
        fencingReservedMemory: "1536Mi",
        crioDisablesArtifactMounts: false,
        kubeletDefaultsBothNodeIps: true,
        kubeletPauseImageFlag: false,
        kubeletCredentialVariable: true,
        workerEnforcesSystemReserved: true,
        hostedDnsOverTcp: true,
        haproxyIdleTimeout: "1m",
        haproxyTunnelTimeout: "5m",
      },
    },
    { backports: { "4.22": "6a6d654f0" }, set: { crioRuntimeMetric: true } },
    {
      backports: { "4.20": "089ca7ab5", "4.21": "79d91bf9a", "4.22": "004b6989a" },
      set: { onArbiter: { crioDisablesArtifactMounts: false, crioDisablesShortNames: true } },
    },
    { backports: { "4.22": "c038cef79" }, set: { fencingShutsDownGracefully: true } },
  ],
};
