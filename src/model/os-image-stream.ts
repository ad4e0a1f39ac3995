import type { OsImages } from "./images";
import type { KubeObject } from "./object";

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
