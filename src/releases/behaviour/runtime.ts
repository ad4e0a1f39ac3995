import type { Timeline } from "../timeline";

/** A CRI-O setting that a release pins on the master and worker pools, because the next one changes its default. */
export interface PinnedDefault {
  /** The MachineConfig's name, with `%` for the pool's. */
  readonly name: string;
  /** The file in /etc/crio/crio.conf.d. */
  readonly file: string;
  /** The key in `[crio.runtime]`. */
  readonly key: string;
  readonly value: string | readonly string[];
}

export interface RuntimeBehaviour {
  readonly pinnedDefault: PinnedDefault | undefined;
  /** The version of containers/storage whose struct storage.conf passes through. */
  readonly storageOptions: "with-thinpool" | "with-composefs";
  /** A ContainerRuntimeConfig may list layer, image and artifact stores. */
  readonly additionalStores: boolean;
  /** What is appended to the path of each additional layer store. */
  readonly layerStoreSuffix: string;
  /** registries.conf has the key `additional-layer-store-auth-helper`. */
  readonly layerStoreAuthHelper: boolean;
  readonly policyIndent: string;
  readonly namespacePolicyIndent: string;
  /** The one API version in which ClusterImagePolicy and ImagePolicy are read. */
  readonly policyApiVersion: string;
  /** A ClusterImagePolicy's scope may cover the release image. */
  readonly verifiesPayload: boolean;
  /** Signatures are looked for on a scope's mirrors too. */
  readonly signaturesOnMirrors: boolean;
  /** How many namespaces may have an ImagePolicy, and in which order their files come. */
  readonly policyNamespaces: "none" | "one" | "unordered" | "sorted";
  /** Whether a PKI may be the root of trust, and whether policy.json then lists its unset keys. */
  readonly pkiRoots: "none" | "all-keys" | "set-keys";
  /** A `signedIdentity` may leave out `matchPolicy`. */
  readonly matchPolicyIsOptional: boolean;
  /** The API versions in which an InternalReleaseImage is read. */
  readonly internalReleaseImageVersions: readonly string[];
}

const RUNC = { key: "default_runtime", value: "runc" };
const FIRST_RUNC_PIN = {
  ...RUNC,
  name: "99-%-generated-crio-default-container-runtime",
  file: "01-mc-defaultContainerRuntimeRunc",
};
const RUNC_PIN = {
  ...RUNC,
  name: "00-override-%-generated-crio-default-container-runtime",
  file: "01-ctrcfg-defaultRuntime",
};
const ULIMITS_PIN = {
  name: "00-override-%-generated-crio-default-ulimits",
  file: "01-ctrcfg-defaultUlimits",
  key: "default_ulimits",
  value: ["nofile=1048576"],
};

export const RUNTIME: Timeline<RuntimeBehaviour> = {
  oldest: {
    pinnedDefault: undefined,
    storageOptions: "with-thinpool",
    additionalStores: false,
    layerStoreSuffix: "",
    layerStoreAuthHelper: false,
    policyIndent: "",
    namespacePolicyIndent: " ",
    policyApiVersion: "config.openshift.io/v1alpha1",
    verifiesPayload: false,
    signaturesOnMirrors: false,
    policyNamespaces: "none",
    pkiRoots: "none",
    matchPolicyIsOptional: true,
    internalReleaseImageVersions: [],
  },
  changes: [
    { from: "4.17", at: "eafd0ba4b", set: { verifiesPayload: true } },
    { from: "4.17", at: "612b9cd6a", set: { policyIndent: "  " } },
    { from: "4.17", at: "35ce1c18e", set: { signaturesOnMirrors: true } },
    { backports: { "4.17": "fd148574a" }, set: { pinnedDefault: FIRST_RUNC_PIN } },
    { backports: { "4.17": "f5d2289db" }, set: { pinnedDefault: undefined } },
    { backports: { "4.17": "d7c30c8b0" }, set: { pinnedDefault: RUNC_PIN } },
    { from: "4.18", at: "368422c15", set: { policyNamespaces: "one" } },
    { from: "4.19", at: "b08fa0ed3", backports: { "4.18": "8f7a3b8d1" }, set: { policyNamespaces: "unordered" } },
    { from: "4.19", at: "53e78f369", set: { storageOptions: "with-composefs", layerStoreAuthHelper: true } },
    { from: "4.19", at: "53e78f369", set: { pkiRoots: "all-keys", namespacePolicyIndent: "  " } },
    { from: "4.20", at: "1c5ebabac", set: { pkiRoots: "set-keys" } },
    {
      from: "4.20",
      at: "00ef4691f",
      set: { policyApiVersion: "config.openshift.io/v1", matchPolicyIsOptional: false },
    },
    { from: "4.20", at: "d88a5c150", set: { policyNamespaces: "sorted" } },
    { backports: { "4.20": "930bff171" }, set: { pinnedDefault: ULIMITS_PIN } },
    { from: "4.21", at: "8e6beb0a3", set: { internalReleaseImageVersions: ["v1alpha1"] } },
    { from: "4.22", at: "b06051fa5", set: { additionalStores: true } },
    { from: "4.23", at: "c89db1030", backports: { "4.22": "65804f01d" }, set: { layerStoreSuffix: ":ref" } },
    {
      from: "4.23",
      at: "4d59cd4cf",
      backports: { "4.22": "be2cdd92d" },
      set: { internalReleaseImageVersions: ["v1alpha1", "v1"] },
    },
  ],
};
