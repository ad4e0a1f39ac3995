import type { Timeline } from "../timeline";

/** The controllers and the API server of a running cluster. */
export interface RunningBehaviour {
  /** A MachineConfig from the templates that is edited or deleted is put back at once, and not only at the next start. */
  readonly guardsTemplateConfigs: boolean;
  /** The pools whose `97-<pool>-generated-kubelet` has the cgroup arguments. */
  readonly cgroupPools: readonly string[];
  /** A KubeletConfig waits for its pool's first render, which nothing can freeze. */
  readonly firstRenderComesFirst: boolean;
  /** A KubeletConfig's MachineConfig is written again when the feature gates in it are out of date. */
  readonly refreshesKubeletGates: boolean;
  /** A KubeletConfig's sync goes on to the next pool, and does not end, at a pool that is up to date. */
  readonly kubeletSyncGoesOn: boolean;
  /** The same for a ContainerRuntimeConfig. */
  readonly runtimeSyncGoesOn: boolean;

  /** The API server refuses a pool that selects no built-in role. */
  readonly refusesLonePool: boolean;
  /** It refuses an Image config with both allowed and blocked registries. */
  readonly refusesBothRegistryLists: boolean;
  /** It refuses a `defaultRuntime` that the controller does not know. */
  readonly refusesUnknownRuntime: boolean;
  /** It refuses a KubeletConfig's `logLevel` that is out of range. */
  readonly refusesLogLevel: boolean;
  /** It refuses an entry of the Image config's lists that is no registry or repository. */
  readonly refusesRegistryScopes: boolean;
}

export const RUNNING: Timeline<RunningBehaviour> = {
  oldest: {
    guardsTemplateConfigs: true,
    cgroupPools: ["master", "worker"],
    firstRenderComesFirst: true,
    refreshesKubeletGates: false,
    kubeletSyncGoesOn: false,
    runtimeSyncGoesOn: false,
    refusesLonePool: false,
    refusesBothRegistryLists: false,
    refusesUnknownRuntime: false,
    refusesLogLevel: false,
    refusesRegistryScopes: false,
  },
  changes: [
    { backports: { "4.17": "fd148574a" }, set: { runtimeSyncGoesOn: true } },
    { backports: { "4.17": "f5d2289db" }, set: { runtimeSyncGoesOn: false } },
    { backports: { "4.17": "d7c30c8b0", "4.20": "930bff171" }, set: { runtimeSyncGoesOn: true } },
    { from: "4.18", at: "1929823d2", set: { refusesLonePool: true } },
    { from: "4.19", set: { cgroupPools: ["master", "worker", "arbiter"], refusesBothRegistryLists: true } },
    { from: "4.20", at: "c38828567", set: { firstRenderComesFirst: false } },
    { from: "4.20", at: "58dbcb83e", set: { refreshesKubeletGates: true } },
    { from: "4.20", set: { refusesUnknownRuntime: true } },
    { from: "4.22", at: "201cc3161", set: { guardsTemplateConfigs: false } },
    { from: "4.22", set: { refusesLogLevel: true } },
    { from: "4.23", at: "3951ac7c8", backports: { "4.22": "f1f52f43c" }, set: { kubeletSyncGoesOn: true } },
    { from: "4.23", set: { refusesRegistryScopes: true } },
  ],
};

/** What matters only to a cluster that goes from one release to another. */
export interface UpgradeBehaviour {
  /** Nodes may run plain RHEL, and not only CoreOS. */
  readonly allowsRhelNodes: boolean;
  /** The oldest boot images with which the operator lets a cluster leave this minor, where it checks them. */
  readonly oldestBootImage: { readonly ocpVersion: string; readonly rhcosVersion: string } | undefined;
  /** An unmanaged override keeps a cluster from a patch release too, and not only from a new minor. */
  readonly overridesBlockPatches: boolean;
  /** The nodes' root CA is a bundle that the operator rotates, and no longer the installer's certificate. */
  readonly rotatesRootCa: boolean;
  /** The MachineConfigs that OKD's controller deletes when it starts (migrateRuncToCrun). */
  readonly okdDeletes: readonly string[];
}

const RUNC_PINS = ["master", "worker"].map((pool) => `00-override-${pool}-generated-crio-default-container-runtime`);

export const UPGRADE: Timeline<UpgradeBehaviour> = {
  oldest: {
    allowsRhelNodes: true,
    oldestBootImage: undefined,
    overridesBlockPatches: true,
    rotatesRootCa: false,
    okdDeletes: [],
  },
  changes: [
    { from: "4.19", set: { allowsRhelNodes: false } },
    { from: "4.19", at: "38fb1b8bd", set: { rotatesRootCa: true } },
    { from: "4.21", at: "71ee88ea1", backports: { "4.20": "2a29ea49e" }, set: { okdDeletes: RUNC_PINS } },
    { from: "4.22", set: { oldestBootImage: { ocpVersion: "4.13", rhcosVersion: "9.2" } } },
    { from: "4.22", set: { overridesBlockPatches: false } },
    { from: "4.23", at: "17014017b", set: { okdDeletes: [] } },
  ],
};
