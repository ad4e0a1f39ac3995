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
    { from: "4.17", set: { policyIndent: "  ", verifiesPayload: true, signaturesOnMirrors: true } },
    {
      backports: { "4.17": "fd148574a" },
      set: {
        pinnedDefault: {
          name: "99-%-generated-crio-default-container-runtime",
          file: "01-mc-defaultContainerRuntimeRunc",
          key: "default_runtime",
          value: "runc",
        },
      },
    },
    { backports: { "4.17": "f5d2289db" }, set: { pinnedDefault: undefined } },
    {
      backports: { "4.17": "d7c30c8b0" },
      set: {
        pinnedDefault: {
          name: "00-override-%-generated-crio-default-container-runtime",
          file: "01-ctrcfg-defaultRuntime",
          key: "default_runtime",
          value: "runc",
        },
      },
    },
    { from: "4.18", set: { policyNamespaces: "one" } },
    { from: "4.19", backports: { "4.18": "8f7a3b8d1" }, set: { policyNamespaces: "unordered" } },
    { from: "4.19", set: { storageOptions: "with-composefs", layerStoreAuthHelper: true, pkiRoots: "all-keys" } },
    { from: "4.19", set: { namespacePolicyIndent: "  " } },
    {
      from: "4.20",
      set: {
        policyApiVersion: "config.openshift.io/v1",
        policyNamespaces: "sorted",
        pkiRoots: "set-keys",
        matchPolicyIsOptional: false,
      },
    },
    {
      backports: { "4.20": "930bff171" },
      set: {
        pinnedDefault: {
          name: "00-override-%-generated-crio-default-ulimits",
          file: "01-ctrcfg-defaultUlimits",
          key: "default_ulimits",
          value: ["nofile=1048576"],
        },
      },
    },
    { from: "4.21", set: { internalReleaseImageVersions: ["v1alpha1"] } },
    { from: "4.22", set: { additionalStores: true } },
    { backports: { "4.22": "65804f01d" }, set: { layerStoreSuffix: ":ref" } },
    { backports: { "4.22": "be2cdd92d" }, set: { internalReleaseImageVersions: ["v1alpha1", "v1"] } },
  ],
};
