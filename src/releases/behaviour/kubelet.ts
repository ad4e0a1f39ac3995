import type { Timeline } from "../timeline";

export interface KubeletBehaviour {
  /** The minor version of the vendored Kubernetes, which decides the fields of a KubeletConfiguration. */
  readonly kubernetesMinor: number;
  /** How a generated kubelet.conf is written. */
  readonly format: "json" | "yaml";
  /** A KubeletConfig that does not decode as JSON is tried as YAML, where a number or a boolean passes for a string. */
  readonly retriesAsYaml: boolean;
  readonly lowestLogLevel: number;
  /** A KubeletConfig may hold neither `failSwapOn` nor `memorySwap`. */
  readonly refusesSwapSettings: boolean;
  /** `staticPodPath` is checked for each pool that is selected, and a control plane pool may not even have it empty. */
  readonly checksStaticPodPathByPool: boolean;
  /** `systemReservedCgroup` is dropped where nothing enforces it, and must otherwise equal `systemCgroups`. */
  readonly reconcilesReservedCgroup: boolean;
  /** The pools that get `50-<pool>-auto-sizing-disabled`. */
  readonly autoSizingDisabledFor: "none" | "all" | "master and worker";
  /** The boot's sizing script writes /etc/node-sizing.env, and not a drop-in of the kubelet. */
  readonly writesSizingEnv: boolean;

  readonly supportsCgroupV1: boolean;
  /** The pressure stall argument that goes with cgroup v2, if any. */
  readonly psiArguments: readonly string[];

  /** The APIServer's TLS profile reaches the templates. */
  readonly followsApiServerTls: boolean;
  /** The ciphers of a profile that are left out because library-go has no IANA name for them yet. */
  readonly unmappedCiphers: readonly string[];

  /** The gates that some generator reads, and their state in the Default set. The preview sets turn all of them on. */
  readonly defaultGates: Readonly<Record<string, boolean>>;
  /** The controller crashes on a gate that it reads and the FeatureGate does not list. */
  readonly needsListedGates: boolean;
}

const TLS_13_CIPHERS = ["TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384", "TLS_CHACHA20_POLY1305_SHA256"];

const GATES_4_21 = { SigstoreImageVerification: true, NoRegistryClusterInstall: false, OSStreams: false };
const GATES_4_22 = { ...GATES_4_21, AdditionalStorageConfig: false };
const GATES_4_23 = { ...GATES_4_21, NoRegistryClusterInstall: true, OSStreams: true, AdditionalStorageConfig: true };

export const KUBELET: Timeline<KubeletBehaviour> = {
  oldest: {
    kubernetesMinor: 29,
    format: "json",
    retriesAsYaml: false,
    lowestLogLevel: 1,
    refusesSwapSettings: false,
    checksStaticPodPathByPool: false,
    reconcilesReservedCgroup: false,
    autoSizingDisabledFor: "none",
    writesSizingEnv: true,
    supportsCgroupV1: true,
    psiArguments: ["psi=1"],
    followsApiServerTls: false,
    unmappedCiphers: [...TLS_13_CIPHERS, "ECDHE-RSA-DES-CBC3-SHA"],
    defaultGates: { SigstoreImageVerification: false },
    needsListedGates: true,
  },
  changes: [
    { from: "4.17", at: "545d9a276", set: { format: "yaml" } },
    { from: "4.17", at: "d37b0a60c", set: { kubernetesMinor: 30 } },
    { from: "4.17", at: "112e225c2", backports: { "4.16": "08b8f5d68" }, set: { psiArguments: ["psi=0"] } },
    { from: "4.17", at: "e7692c8fa", set: { followsApiServerTls: true } },
    { from: "4.18", at: "d656f31b6", set: { kubernetesMinor: 31, unmappedCiphers: ["ECDHE-RSA-DES-CBC3-SHA"] } },
    { from: "4.19", at: "19ba3dda6", set: { kubernetesMinor: 32 } },
    { from: "4.19", at: "4aaa870bb", set: { supportsCgroupV1: false } },
    { from: "4.20", at: "3e6928199", set: { needsListedGates: false } },
    { from: "4.20", at: "3a09b61ed", set: { kubernetesMinor: 33, retriesAsYaml: true } },
    // Only on this branch, so that its clusters keep fixed reservations when the next minor's default changes.
    { backports: { "4.20": "0a8e1230d" }, set: { autoSizingDisabledFor: "all" } },
    { backports: { "4.20": "a271df11d" }, set: { autoSizingDisabledFor: "master and worker" } },
    { from: "4.21", at: "c6faace50", set: { refusesSwapSettings: true } },
    { from: "4.21", at: "af8b81dcc", set: { psiArguments: [] } },
    { from: "4.21", at: "a1ac2178b", set: { kubernetesMinor: 34 } },
    { from: "4.22", at: "5f0d9d7cb", set: { kubernetesMinor: 35, unmappedCiphers: [] } },
    { from: "4.22", at: "058400ffd", set: { lowestLogLevel: 0 } },
    { from: "4.22", at: "7833504b7", set: { reconcilesReservedCgroup: true } },
    { from: "4.23", at: "b53e441c7", set: { checksStaticPodPathByPool: true } },
    { from: "4.23", at: "70b83d6b2", set: { writesSizingEnv: false } },
    { from: "4.23", at: "dcc57bd27", set: { kubernetesMinor: 36 } },
    // The defaults live in openshift/api, so no commit marks them. They are used only where no FeatureGate lists gates.
    { from: "4.20", set: { defaultGates: { SigstoreImageVerification: true } } },
    { from: "4.21", set: { defaultGates: GATES_4_21 } },
    { from: "4.22", set: { defaultGates: GATES_4_22 } },
    { backports: { "4.22": "ee51e6ac9" }, set: { defaultGates: { ...GATES_4_22, NoRegistryClusterInstall: true } } },
    { from: "4.23", set: { defaultGates: GATES_4_23 } },
  ],
};
