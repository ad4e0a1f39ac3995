// All that comes from the release, whichever flags supply it.
import { join } from "node:path";
import { type Findings, refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import { type ImageStream, type LabelsByImage, OS_IMAGE_CONFIG, type TaggedImage } from "../model/images";
import type { Manifest } from "../model/manifests";
import type { TuningAssets } from "../model/tuning";
import { TUNING_TAG } from "../releases/behaviour/tuning";
import { checkBuiltCommit, type Identity, NO_VERSION, pickRelease, reportDoubts } from "../releases/identify";
import { OPERATOR_TAG } from "../releases/image-roles";
import { standInReleaseImage } from "../releases/os-images";
import { imageStreamOfFlags, readImageStream } from "./image-stream";
import { isFirstLook, type RenderOptions } from "./options";
import { readObject } from "./manifests";
import {
  readReleaseFolder,
  readReleaseManifests,
  readReleaseTuningAssets,
  readTuningAssets,
  type ReleaseFolder,
  type ReleasePlace,
} from "./release-folder";
import type { FileCache } from "./file-cache";
import type { Source } from "./source";

export interface Payload extends Identity {
  readonly imageStream: ImageStream;
  /** The templates came out of the release's image with the rest of its folder, and not from `--templates`. */
  readonly templatesAreTrusted?: boolean;
  readonly operatorVersion?: string;
  /** Empty only if there is none and nothing follows the operator's step. */
  readonly releaseImage: string;
  readonly releaseImageIsMadeUp: boolean;
  /** If given, it supplies the OS images in place of the ImageStream. */
  readonly osImageConfig?: OsImageConfig;
  /** The FeatureGates and image policies of a release folder. Undefined without one. */
  readonly releaseManifests?: readonly Manifest[];
  readonly osImageLabels?: LabelsByImage;
  readonly tuningAssets?: TuningAssets;
}

export function releasePlace({ release }: RenderOptions, fileCache: FileCache): ReleasePlace | undefined {
  if (!release) return undefined;
  return typeof release === "string" ? { path: release, fileCache } : release;
}

export function readPayload(options: RenderOptions, fileCache: FileCache, findings: Findings): Payload {
  const place = releasePlace(options, fileCache);
  const folder = place && readReleaseFolder(place, findings);
  const imageStream = isFirstLook(options)
    ? pickRelease({ asked: options.payloadVersion }).imageStream
    : chooseImageStream(options, folder, fileCache, findings);
  const isFolders = folder !== undefined && operatorImage(folder.imageStream) === operatorImage(imageStream);
  const installed =
    folder && (options.imageReferences ? imageStream : imageStreamAmongAssets(options, fileCache, findings));
  if (folder && installed && !isSameRelease(installed, folder.imageStream)) {
    findings.approximate(
      "The release folder is for another release than the one that the install's image-references names.",
      "Extract the release that is being installed.",
    );
  }

  const stated = {
    version: imageStream === folder?.imageStream ? folder.version : undefined,
    commit: isFolders ? folder.operatorCommit : undefined,
  };
  const identity = pickRelease({
    imageStream,
    asked: isFirstLook(options) ? undefined : options.payloadVersion,
    stated: [stated],
  });
  reportDoubts(identity, imageStream, findings);
  if (isFolders) checkBuiltCommit(identity.release, folder.operatorCommit, findings);

  const { osImageConfig, operatorOnly } = options;
  const releaseImage = options.releaseImage || imageStream.releaseImage || folder?.releaseImage;
  return {
    ...identity,
    templatesAreTrusted: folder !== undefined && !options.templates,
    operatorVersion: options.operatorVersion || folder?.operatorVersion,
    releaseImage: releaseImage ?? (operatorOnly ? "" : standInReleaseImage(identity.osTags)),
    releaseImageIsMadeUp: releaseImage === undefined,
    osImageConfig: osImageConfig
      ? findings.attempt(() =>
          readOsImageConfig(fileCache.read(osImageConfig, "--os-image-config"), identity, findings),
        )
      : undefined,
    releaseManifests: place && !operatorOnly ? readReleaseManifests(place, findings) : undefined,
    osImageLabels: folder?.osImageLabels,
    tuningAssets: options.tuningAssets
      ? readTuningAssets(options.tuningAssets, "--tuning-assets", fileCache)
      : place && hasSameTuning(folder?.imageStream, installed)
        ? readReleaseTuningAssets(place)
        : undefined,
  };
}

function operatorImage({ tags }: ImageStream): string | undefined {
  return tags.get(OPERATOR_TAG)?.image;
}

function hasSameTuning(...streams: (ImageStream | undefined)[]): boolean {
  return new Set(streams.flatMap((stream) => stream?.tags.get(TUNING_TAG)?.image ?? [])).size < 2;
}

/** Two releases can share an operator, and still differ in their feature gates and image policies. */
function isSameRelease(one: ImageStream, other: ImageStream): boolean {
  return operatorImage(one) === operatorImage(other) && (one.name === other.name || !one.name || !other.name);
}

function chooseImageStream(
  options: RenderOptions,
  folder: ReleaseFolder | undefined,
  fileCache: FileCache,
  findings: Findings,
): ImageStream {
  const stream = options.imageReferences
    ? readImageStream(fileCache.read(options.imageReferences, "--image-references"), findings)
    : (folder?.imageStream ?? imageStreamAmongAssets(options, fileCache, findings));

  const { imageFlags = {}, payloadVersion = "" } = options;
  const [firstFlag] = Object.keys(imageFlags).filter((flag) => imageFlags[flag]);
  if (firstFlag !== undefined) {
    const effect = stream ? ", and are ignored beside the release's ImageStream" : "";
    const fix = stream ? "Remove them." : "Give --image-references in their place.";
    findings.warning(
      "image-flags-deprecated",
      named(`--${firstFlag}`),
      `The per-image flags are deprecated${effect}.`,
      fix,
    );
    return stream ?? imageStreamOfFlags(imageFlags, payloadVersion);
  }
  const preview = isFirstLook({ ...options, payloadVersion: "any" })
    ? " For a preview, --payload-version is enough."
    : "";
  const fix = `Give --image-references FILE, or --release DIR with a folder from \`mco-render extract\`.${preview}`;
  return stream ?? refuse("release-missing", undefined, "No release was given.", fix);
}

/** bootkube.sh leaves one in its folder; `openshift-install create manifests` does not. */
function imageStreamAmongAssets(
  { assetDir }: RenderOptions,
  fileCache: FileCache,
  findings: Findings,
): ImageStream | undefined {
  const source = assetDir ? fileCache.readOptional(join(assetDir, "image-references"), "--asset-dir") : undefined;
  return source && readImageStream(source, findings);
}

const OS_IMAGE_KEYS = ["baseOSContainerImage", "baseOSExtensionsContainerImage", "osImageURL", "releaseVersion"];

interface OsImageConfig {
  readonly os: TaggedImage;
  readonly osExtensions: TaggedImage;
}

/** The `machine-config-osimageurl` ConfigMap, checked as the operator checks it in a cluster. */
function readOsImageConfig(source: Source, { release, osTags }: Identity, findings: Findings): OsImageConfig {
  const { value, at } = readObject(source, "ConfigMap", findings);
  const { metadata = {}, data = {} } = value;
  const fix = "Use the ConfigMap that `mco-render images` prints for this release, or the cluster's own.";
  const baseKey = osTags.format === "wrapper" ? "osImageURL" : "baseOSContainerImage";

  if (metadata.name !== OS_IMAGE_CONFIG.name || metadata.namespace !== OS_IMAGE_CONFIG.namespace) {
    const message = `This is not the ConfigMap ${OS_IMAGE_CONFIG.name} of the namespace ${OS_IMAGE_CONFIG.namespace}.`;
    findings.error("os-image-config-invalid", at("metadata", "name"), message, fix);
    findings.stop();
  }

  const needsEveryKey = release.images.osImageConfigNeedsEveryKey && osTags.extensions !== undefined;
  const missing = OS_IMAGE_KEYS.filter((key) =>
    key === baseKey ? !data[key] : needsEveryKey && data[key] === undefined,
  );
  if (missing.length > 0) {
    findings.error("os-image-config-invalid", at("data"), `The ConfigMap lacks ${missing.join(" and ")}.`, fix);
  }

  const { releaseVersion = "" } = data;
  if (releaseVersion !== release.version && !missing.includes("releaseVersion")) {
    const meaning = releaseVersion === NO_VERSION ? ", the placeholder in the operator's source" : "";
    const message = `The ConfigMap is for release "${releaseVersion}"${meaning}, but the payload is ${release.version}.`;
    findings.error("os-image-config-version", at("data", "releaseVersion"), message, fix);
  }

  const under = (key: string): TaggedImage => ({
    image: data[key] ?? "",
    annotations: {},
    location: () => at("data", key),
  });
  return { os: under(baseKey), osExtensions: under("baseOSExtensionsContainerImage") };
}
