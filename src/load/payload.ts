// All that comes from the release, whichever flags supply it.
import { join } from "node:path";
import { type Findings, refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import type { ImageStream, LabelsByImage } from "../model/images";
import type { Manifest } from "../model/manifests";
import { identify, type Identity, reportDoubts } from "../releases/identify";
import { OPERATOR_TAG } from "../releases/image-roles";
import { standInReleaseImage } from "../releases/os-eras";
import { imageStreamOfFlags, readImageStream } from "./image-stream";
import type { RenderOptions } from "./options";
import { type OsImageConfig, readOsImageConfig } from "./os-image-config";
import { readReleaseFolder, readReleaseManifests, type ReleaseFolder } from "./release-folder";
import { readOptionalSource, readSource } from "./source";

export interface Payload extends Identity {
  readonly imageStream: ImageStream;
  /** The folder of the release's own templates. */
  readonly templates?: string;
  readonly operatorVersion?: string;
  /** Empty only if there is none and nothing follows the operator's step. */
  readonly releaseImage: string;
  readonly releaseImageIsMadeUp: boolean;
  /** If given, it supplies the OS images in place of the ImageStream. */
  readonly osImageConfig?: OsImageConfig;
  /** The FeatureGates and image policies of a release folder. Undefined without one. */
  readonly releaseManifests?: readonly Manifest[];
  readonly osImageLabels?: LabelsByImage;
}

export function readPayload(options: RenderOptions, findings: Findings): Payload {
  const folder = options.release ? readReleaseFolder(options.release, findings) : undefined;
  const imageStream = chooseImageStream(options, folder, findings);
  const isFolders = folder !== undefined && operatorImage(folder.imageStream) === operatorImage(imageStream);
  const installed = folder && (options.imageReferences ? imageStream : imageStreamAmongAssets(options, findings));
  if (folder && installed && operatorImage(installed) !== operatorImage(folder.imageStream)) {
    findings.approximate(
      "The release folder is for another operator image than the one that the install's image-references names.",
      "Extract the release that is being installed.",
    );
  }

  const identity = identify(imageStream, {
    version: options.payloadVersion || (imageStream === folder?.imageStream ? folder.version : undefined),
    commit: isFolders ? folder.operatorCommit : undefined,
  });
  reportDoubts(identity, imageStream, findings);

  const { osImageConfig, operatorOnly, release } = options;
  const releaseImage = options.releaseImage || imageStream.releaseImage || folder?.releaseImage;
  return {
    ...identity,
    imageStream,
    templates: options.templates || folder?.templates,
    operatorVersion: options.operatorVersion || folder?.operatorVersion,
    releaseImage: releaseImage ?? (operatorOnly ? "" : standInReleaseImage(identity.osTags)),
    releaseImageIsMadeUp: releaseImage === undefined,
    osImageConfig: osImageConfig
      ? findings.attempt(() => readOsImageConfig(osImageConfig, identity, findings))
      : undefined,
    releaseManifests: release && !operatorOnly ? readReleaseManifests(release, findings) : undefined,
    osImageLabels: folder?.osImageLabels,
  };
}

function operatorImage({ tags }: ImageStream): string | undefined {
  return tags.get(OPERATOR_TAG)?.image;
}

function chooseImageStream(options: RenderOptions, folder: ReleaseFolder | undefined, findings: Findings): ImageStream {
  const stream = options.imageReferences
    ? readImageStream(readSource(options.imageReferences, "--image-references"), findings)
    : (folder?.imageStream ?? imageStreamAmongAssets(options, findings));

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
  const fix = "Give --image-references FILE, or --release DIR with a folder from `mco-render extract`.";
  return stream ?? refuse("release-missing", undefined, "No release was given.", fix);
}

/** bootkube.sh leaves one in its folder; `openshift-install create manifests` does not. */
function imageStreamAmongAssets({ assetDir }: RenderOptions, findings: Findings): ImageStream | undefined {
  const source = assetDir ? readOptionalSource(join(assetDir, "image-references"), "--asset-dir") : undefined;
  return source && readImageStream(source, findings);
}
