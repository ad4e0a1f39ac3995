import type { Location } from "./diagnostics/location";
import type { KubeObject, StringMap } from "./object";

/** The pullspec for each role. An image that is absent and not needed is the empty string. */
export interface Images extends OsImages {
  readonly machineConfigOperator: string;
  readonly pod: string;
  readonly keepalived: string;
  readonly coredns: string;
  readonly haproxy: string;
  readonly baremetalRuntimeCfg: string;
  readonly kubeRbacProxy: string;
  readonly dockerRegistry: string;
}

export interface OsImages {
  readonly os: string;
  readonly osExtensions: string;
  /** The OS stream that they belong to, in a cluster that has streams. */
  readonly stream?: string;
}

/** One image of a release. */
export interface TaggedImage {
  readonly image: string;
  readonly annotations: StringMap;
  /** Worked out on demand: a release has hundreds of tags, and few are ever named in a message. */
  readonly location: () => Location;
}

/** A release's list of images. */
export interface ImageStream {
  /** Normally the release's version. */
  readonly name: string;
  readonly annotations: StringMap;
  readonly tags: ReadonlyMap<string, TaggedImage>;
  /** The release's own pullspec, which `oc adm release info` reports beside the list. */
  readonly releaseImage?: string;
  /** The file as a whole. Undefined for a list put together from the per-image flags. */
  readonly file?: Location;
  /** The list's line in that file, which takes a second, slower parse to find. */
  readonly location?: () => Location;
}

/** The labels of container images, by pullspec. */
export type LabelsByImage = Readonly<Record<string, StringMap>>;

/** The ConfigMap from which the cluster takes its OS images. */
export const OS_IMAGE_CONFIG = { name: "machine-config-osimageurl", namespace: "openshift-machine-config-operator" };

/** Of a manifest, upstream reads only the default. It finds the streams by inspecting the release's images. */
export interface OSImageStream extends KubeObject {
  readonly spec?: { readonly defaultStream?: string };
  readonly status?: { readonly defaultStream?: string };
}

/** The OS images of a cluster that has streams. */
export interface OsStreams {
  /** They replace the two images of the ControllerConfig. */
  readonly default: OsImages;
  readonly ofPool: (name: string) => OsImages;
}
