import { MCO_GROUP } from "../../model/machine-config";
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
  /**
   * The one API version in which an OSImageStream manifest picks the default stream. Where it is empty none does,
   * and the default is the stream that looks like RHEL 9.
   */
  readonly streamApiVersion: string;
  /** An OSImageStream manifest without `spec.defaultStream` leaves the cluster with no default at all. */
  readonly streamManifestNeedsDefault: boolean;
  /** The default stream, where it does not follow from the release's major version. */
  readonly fixedDefaultStream: string | undefined;
  readonly okdHasStreams: boolean;
  /** Whether runc is refused on RHEL 10, and whether that goes by the pool's stream or by the image that it boots. */
  readonly refusesRunc: "never" | "by-stream" | "by-image";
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
    streamApiVersion: "",
    streamManifestNeedsDefault: false,
    fixedDefaultStream: undefined,
    okdHasStreams: false,
    refusesRunc: "never",
    customPoolsInheritStream: false,
  },
  changes: [
    { from: "4.17", at: "7b2a9ae18", set: { osImageConfigNeedsEveryKey: true } },
    // The policy comes from cluster-update-keys and its filter from cluster-version-operator, so no commit marks them.
    { from: "4.17", set: { ownPolicyIn: "TechPreviewNoUpgrade" } },
    { from: "4.21", set: { ownPolicyIn: "all" } },
    { from: "4.22", set: { overridesDropPolicies: true } },
    { from: "4.22", at: "bf7ba38c2", backports: { "4.21": "b59e48e72" }, set: { hasOsStreams: true } },
    { from: "4.22", at: "634385693", set: { osImageLabel: "containers.bootc" } },
    { from: "4.22", at: "b8e0c0c1d", set: { osImageLabel: "ostree.linux" } },
    { from: "4.22", at: "7a8a6987d", set: { customPoolsInheritStream: true } },
    { from: "4.22", at: "a865294eb", set: { osStreamsWithExternalControlPlane: false } },
    { from: "4.22", at: "eec89cc22", set: { streamApiVersion: `${MCO_GROUP}/v1alpha1` } },
    { from: "4.22", at: "aed269b86", set: { osImageLabel: "containers.bootc" } },
    { from: "4.23", at: "1d9692760", set: { streamApiVersion: `${MCO_GROUP}/v1`, streamManifestNeedsDefault: true } },
    { from: "4.23", at: "108a4065c", set: { fixedDefaultStream: "rhel-9" } },
    { from: "4.23", at: "6a2c5c654", set: { fixedDefaultStream: undefined } },
    { from: "4.23", at: "60b01ff35", set: { refusesRunc: "by-stream" } },
    { from: "4.23", at: "067b924f1", set: { okdHasStreams: true } },
    { from: "4.23", at: "2c2abc8c8", set: { osStreamsWithExternalControlPlane: true } },
    { from: "4.23", at: "3b4a5c7d9", set: { refusesRunc: "by-image" } },
  ],
};
