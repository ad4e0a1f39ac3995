import type { ReleasePlace } from "./release-folder";

/** What to render from. Each member is the `render` flag of the same name; paths are files unless they say so. */
export interface RenderOptions {
  readonly imageReferences?: string;
  /** install-config.yaml, or the installer's `cluster-config-v1` ConfigMap. */
  readonly installConfig?: string;
  readonly rootCa?: string;
  readonly kubeCa?: string;
  readonly cloudProviderCaFile?: string;
  /** A Secret manifest or plain JSON. Default: the install-config's. */
  readonly pullSecret?: string;
  /** Files or folders of day-0 manifests. */
  readonly manifests?: readonly string[];
  /** The folder of the release's own templates. Default: the built-in ones, which give a preview. */
  readonly templates?: string;
  /** The folder of the Node Tuning Operator's scripts and templates, for PerformanceProfiles. Default: the release's. */
  readonly tuningAssets?: string;
  /** A folder written by `extract`. */
  readonly release?: string | ReleasePlace;
  /** The folder that `openshift-install create manifests` wrote. */
  readonly assetDir?: string;
  readonly releaseImage?: string;
  /** Default: the ImageStream's name. */
  readonly payloadVersion?: string;
  readonly operatorVersion?: string;
  /** Only the operator's step: no MachineConfigs. */
  readonly operatorOnly?: boolean;
  readonly infraConfigFile?: string;
  readonly networkConfigFile?: string;
  readonly dnsConfigFile?: string;
  readonly proxyConfigFile?: string;
  readonly additionalTrustBundleConfigFile?: string;
  readonly cloudConfigFile?: string;
  /** The installer's random infrastructure name. Default: a stable one from the cluster's name. */
  readonly infraId?: string;
  /** The release's `machine-config-osimageurl` ConfigMap. */
  readonly osImageConfig?: string;
  /** Upstream's deprecated per-image flags, by flag name without the dashes in front. */
  readonly imageFlags?: Readonly<Record<string, string>>;
  /** Edited pointer configs, by pool. */
  readonly pointerIgnition?: Readonly<Record<string, string>>;
  /** Also put the rendered MachineConfigs into `manifests/`. */
  readonly inject?: boolean;
  /** Only the build contexts, so a MachineOSConfig needs no pre-built image. */
  readonly buildOnly?: boolean;
  /** Replace secrets by digests. */
  readonly redact?: boolean;
  /** Treat warnings as errors. */
  readonly strict?: boolean;
  /** Codes of warnings to leave out. */
  readonly disable?: readonly string[];
}

/** A preview of a release that only `--payload-version` names. Stand-ins take the place of its images and the root CA. */
export function isFirstLook(options: RenderOptions): boolean {
  const { imageReferences, release, assetDir, imageFlags = {}, templates, operatorOnly, buildOnly } = options;
  const more = [imageReferences, release, assetDir, ...Object.values(imageFlags), templates, operatorOnly, buildOnly];
  return Boolean(options.payloadVersion) && !more.some(Boolean);
}
