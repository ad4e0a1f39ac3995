import type { Timeline } from "../timeline";

/** Where the configuration in the built-in node templates differs between releases. */
export interface BuiltInBehaviour {
  readonly writesRootCA: boolean;
  readonly forwardsForSdn: boolean;
  /** The roles whose reserved resources are worked out from the node's size. */
  readonly autoSizedRoles: readonly string[];
  readonly autoSizesWithExternalControlPlane: boolean;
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
  readonly kubeletConfigDirRoles: readonly string[];
  /** Otherwise the reservations are in a file in the kubelet's folder of further settings. */
  readonly kubeletReservesByFlag: boolean;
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
    autoSizesWithExternalControlPlane: false,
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
    kubeletConfigDirRoles: [],
    kubeletReservesByFlag: true,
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
    { from: "4.17", at: "83227d661", set: { kubeletWaitsForClock: true } },
    { from: "4.17", at: "0278c4830", set: { crioLocalMetrics: true } },
    { from: "4.17", at: "58d31f062", backports: { "4.16": "e03a9a494" }, set: { kubeletAlwaysHasDefaultIp: true } },
    { from: "4.17", at: "07d2cdaa0", set: { crunMinMemory: true } },
    { from: "4.18", at: "da94f1b1d", backports: { "4.17": "ae00dbdb3" }, set: { defaultRuntime: "crun" } },
    { from: "4.18", at: "6caab8b6d", backports: { "4.17": "801e9b6cf" }, set: { defaultRuntime: "" } },
    { from: "4.18", at: "0c688efe2", backports: { "4.17": "120a89f42" }, set: { crioRepairsStorage: true } },
    { from: "4.18", at: "29d5b6ae6", set: { writesRootCA: false } },
    { from: "4.18", at: "adb91c6de", set: { defaultRuntime: "crun" } },
    {
      from: "4.18",
      at: "b6d267419",
      backports: { "4.16": "5ce1c7c6b", "4.17": "c1e222368" },
      set: { haproxyPatientChecks: true },
    },
    { from: "4.18", at: "54144b315", set: { haproxyMaxConnections: 40000 } },
    {
      from: "4.19",
      at: "228824db0",
      backports: { "4.16": "1c575a333", "4.17": "467061987", "4.18": "79f41f16b" },
      set: { storagePullOptions: true },
    },
    { from: "4.19", at: "c711e6431", set: { crunWithoutSubgroup: true } },
    { from: "4.19", at: "f0d60f54b", set: { crunWithoutSubgroup: false } },
    { from: "4.19", at: "bd3e48718", backports: { "4.18": "0672e1261" }, set: { crunWithoutSubgroup: true } },
    { from: "4.19", at: "0082265a1", set: { haproxyRoles: ["master", "arbiter"] } },
    { from: "4.19", at: "eef257fe4", set: { kubeletCustomLabels: true } },
    { from: "4.19", at: "93b5bb2c9", backports: { "4.18": "28740b628" }, set: { runcRoot: true } },
    { from: "4.19", at: "07ba85e32", set: { haproxyMonitorPort: true } },
    { from: "4.19", at: "198d79222", set: { fencingExtensions: ["two-node-ha"] } },
    { from: "4.20", at: "8323a861b", set: { crioDisablesArtifactMounts: true } },
    { from: "4.20", at: "f5b0c741c", set: { crioSystemCniPlugins: false } },
    { from: "4.20", at: "d0fdda4df", set: { haproxyRoles: ["master"] } },
    { backports: { "4.20": "6fbc37664" }, set: { crioFileLimit: true } },
    { from: "4.21", at: "c6faace50", set: { kubeletSwapSettings: true, kubeletConfigDirRoles: ["worker"] } },
    {
      from: "4.21",
      at: "4a3b43b9a",
      backports: { "4.19": "21704db03", "4.20": "8ec7a6007" },
      set: { haproxyFinTimeouts: true },
    },
    { from: "4.21", at: "59f330e34", set: { autoSizedRoles: ["master", "worker", "arbiter"] } },
    { from: "4.22", at: "08c94ea62", backports: { "4.21": "4a8a503c3" }, set: { autoSizedRoles: [] } },
    { from: "4.22", at: "db346c50c", backports: { "4.21": "854231271" }, set: { autoSizedRoles: ["worker"] } },
    { from: "4.22", at: "f8a3f5712", set: { kubeletPauseImageFlag: false } },
    { from: "4.22", at: "c20bcdadc", set: { kubeletDefaultsBothNodeIps: true } },
    { from: "4.22", at: "6337aff89", set: { haproxyIdleTimeout: "1m", haproxyTunnelTimeout: "5m" } },
    { from: "4.22", at: "f19875f59", backports: { "4.21": "7de0646ae" }, set: { crioDisablesShortNames: true } },
    { from: "4.22", at: "836ace1c0", set: { fencingReservedMemory: "1536Mi" } },
    { from: "4.22", at: "360048e82", set: { forwardsForSdn: false } },
    { from: "4.22", at: "fd1a0c2ba", set: { crioDisablesArtifactMounts: false } },
    { from: "4.22", at: "7663df131", set: { kubeletCredentialVariable: true } },
    { from: "4.22", at: "7833504b7", set: { workerEnforcesSystemReserved: true } },
    { from: "4.22", at: "15c41cfdf", set: { hostedDnsOverTcp: true } },
    { from: "4.23", at: "74b5b1bed", backports: { "4.22": "6a6d654f0" }, set: { crioRuntimeMetric: true } },
    { from: "4.23", at: "61fdd56c3", set: { autoSizesWithExternalControlPlane: true } },
    {
      from: "4.23",
      at: "29cbc3e9b",
      backports: { "4.20": "089ca7ab5", "4.21": "79d91bf9a", "4.22": "004b6989a" },
      set: { onArbiter: { crioDisablesArtifactMounts: false, crioDisablesShortNames: true } },
    },
    {
      from: "4.23",
      at: "70b83d6b2",
      set: { kubeletConfigDirRoles: ["master", "worker", "arbiter"], kubeletReservesByFlag: false },
    },
    { from: "4.23", at: "6618f1420", backports: { "4.22": "c038cef79" }, set: { fencingShutsDownGracefully: true } },
  ],
};
