import type { Timeline } from "../timeline";

/** The controllers and the API server of a running cluster. */
export interface RunningBehaviour {
  /** The pools whose `97-<pool>-generated-kubelet` has the cgroup arguments. */
  readonly cgroupPools: readonly string[];
  /** A KubeletConfig waits for its pool's first render, which nothing can freeze. */
  readonly firstRenderComesFirst: boolean;
  /** A KubeletConfig's MachineConfig is written again when the feature gates in it are out of date. */
  readonly refreshesKubeletGates: boolean;
  /** The kinds whose sync goes on to the next pool, and does not end, at a pool that is up to date. */
  readonly syncsPastCurrentPool: readonly string[];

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
    cgroupPools: ["master", "worker"],
    firstRenderComesFirst: true,
    refreshesKubeletGates: false,
    syncsPastCurrentPool: [],
    refusesLonePool: false,
    refusesBothRegistryLists: false,
    refusesUnknownRuntime: false,
    refusesLogLevel: false,
    refusesRegistryScopes: false,
  },
  changes: [
    { from: "4.17", set: { syncsPastCurrentPool: ["ContainerRuntimeConfig"] } },
    { from: "4.18", set: { syncsPastCurrentPool: [], refusesLonePool: true } },
    { from: "4.19", set: { cgroupPools: ["master", "worker", "arbiter"], refusesBothRegistryLists: true } },
    { from: "4.20", set: { firstRenderComesFirst: false, refreshesKubeletGates: true, refusesUnknownRuntime: true } },
    { from: "4.20", set: { syncsPastCurrentPool: ["ContainerRuntimeConfig"] } },
    { from: "4.21", set: { syncsPastCurrentPool: [] } },
    { from: "4.22", set: { syncsPastCurrentPool: ["KubeletConfig"], refusesLogLevel: true } },
    { from: "4.23", set: { refusesRegistryScopes: true } },
  ],
};
