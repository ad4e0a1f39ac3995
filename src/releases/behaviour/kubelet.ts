import type { Timeline } from "../timeline";

export interface KubeletBehaviour {
  /** The minor version of the vendored Kubernetes, which decides the fields of a KubeletConfiguration. */
  readonly kubernetesMinor: number;
  /** How a generated kubelet.conf is written. */
  readonly format: "json" | "yaml";
  /** A KubeletConfig that does not decode as JSON is tried as YAML, where a number or a boolean passes for a string. */
  readonly retriesAsYaml: boolean;
  readonly lowestLogLevel: number;
  /** Settings that a KubeletConfig may not hold, besides those that no release allows. */
  readonly refusesSwapSettings: boolean;
  /** `systemReservedCgroup` is dropped where nothing enforces it, and must otherwise equal `systemCgroups`. */
  readonly reconcilesReservedCgroup: boolean;
  /** The pools that get `50-<pool>-auto-sizing-disabled`. */
  readonly autoSizingDisabledFor: "none" | "all" | "master and worker";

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

export const KUBELET: Timeline<KubeletBehaviour> = {
  oldest: {
    kubernetesMinor: 29,
    format: "json",
    retriesAsYaml: false,
    lowestLogLevel: 1,
    refusesSwapSettings: false,
    reconcilesReservedCgroup: false,
    autoSizingDisabledFor: "none",
    supportsCgroupV1: true,
    psiArguments: ["psi=1"],
    followsApiServerTls: false,
    unmappedCiphers: [...TLS_13_CIPHERS, "ECDHE-RSA-DES-CBC3-SHA"],
    defaultGates: { SigstoreImageVerification: false },
    needsListedGates: true,
  },
  changes: [
    { from: "4.17", backports: { "4.16": "08b8f5d68" }, set: { psiArguments: ["psi=0"] } },
    { from: "4.17", set: { kubernetesMinor: 30, format: "yaml", followsApiServerTls: true } },
    { from: "4.18", set: { kubernetesMinor: 31, unmappedCiphers: ["ECDHE-RSA-DES-CBC3-SHA"] } },
    { from: "4.19", set: { kubernetesMinor: 32, supportsCgroupV1: false } },
    { from: "4.20", set: { kubernetesMinor: 33, retriesAsYaml: true } },
    { from: "4.20", set: { needsListedGates: false, defaultGates: { SigstoreImageVerification: true } } },
    // Only on this branch, so that its clusters keep fixed reservations when the next minor's default changes.
    { backports: { "4.20": "0a8e1230d" }, set: { autoSizingDisabledFor: "all" } },
    { backports: { "4.20": "a271df11d" }, set: { autoSizingDisabledFor: "master and worker" } },
    { from: "4.21", set: { kubernetesMinor: 34, psiArguments: [], refusesSwapSettings: true } },
    { from: "4.21", set: { defaultGates: GATES_4_21 } },
    { from: "4.22", set: { kubernetesMinor: 35, lowestLogLevel: 0, reconcilesReservedCgroup: true } },
    { from: "4.22", set: { unmappedCiphers: [], defaultGates: GATES_4_22 } },
    // The default lives in openshift/api; this is the first operator commit after it changed there.
    {
      backports: { "4.22": "ee51e6ac9" },
      set: { defaultGates: { ...GATES_4_22, NoRegistryClusterInstall: true } },
    },
  ],
};
