import type { Timeline } from "../timeline";

export interface ImagesBehaviour {
  /** The feature sets in which an install gets the release's own image policy, `openshift`. */
  readonly ownPolicyIn: "none" | "TechPreviewNoUpgrade" | "all";
  /** An `unmanaged` override in the ClusterVersion keeps one of the release's policies out of the install. */
  readonly overridesDropPolicies: boolean;
  /** The operator refuses a `machine-config-osimageurl` ConfigMap that lacks a key, even one that it leaves empty. */
  readonly osImageConfigNeedsEveryKey: boolean;
  /** A MachineConfig can replace the OS image. Not so in the era of the wrapper, which only `identify` can tell. */
  readonly takesOsOverrides: boolean;
  /** With the gate on, the OS images come from streams. */
  readonly hasOsStreams: boolean;
  readonly osStreamsWithExternalControlPlane: boolean;
  /** The label that tells a stream's OS image from its extensions image. */
  readonly osImageLabel: "ostree.linux" | "containers.bootc";
  /** Whether an OSImageStream manifest picks the default stream. If not, it is the one that looks like RHEL 9. */
  readonly defaultStreamIsConfigurable: boolean;
  readonly customPoolsInheritStream: boolean;
}

export const IMAGES: Timeline<ImagesBehaviour> = {
  oldest: {
    ownPolicyIn: "none",
    overridesDropPolicies: false,
    osImageConfigNeedsEveryKey: false,
    takesOsOverrides: true,
    hasOsStreams: false,
    osStreamsWithExternalControlPlane: true,
    osImageLabel: "ostree.linux",
    defaultStreamIsConfigurable: false,
    customPoolsInheritStream: false,
  },
  changes: [
    { from: "4.17", set: { osImageConfigNeedsEveryKey: true } },
    // The policy comes from cluster-update-keys and its filter from cluster-version-operator, so no commit marks them.
    { from: "4.17", set: { ownPolicyIn: "TechPreviewNoUpgrade" } },
    { from: "4.21", set: { ownPolicyIn: "all" } },
    { from: "4.22", set: { overridesDropPolicies: true } },
    { from: "4.22", backports: { "4.21": "b59e48e72" }, set: { hasOsStreams: true } },
    {
      from: "4.22",
      set: {
        osStreamsWithExternalControlPlane: false,
        osImageLabel: "containers.bootc",
        defaultStreamIsConfigurable: true,
        customPoolsInheritStream: true,
      },
    },
  ],
};
