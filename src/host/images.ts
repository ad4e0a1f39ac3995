// The work of the `images` command: read a release and, if asked, consult the registry.
import { type Findings, refuse } from "../model/diagnostics/findings";
import { describeImages, inspectionOf, type ReleaseImages } from "../views/images";
import { readImageStream } from "../load/image-stream";
import { readReleaseFolder } from "../load/release-folder";
import { pickRelease } from "../releases/identify";
import { inspectLabels, type RegistryAccess, registryReference } from "./programs/registry";
import { openFileCache } from "./disk";

export interface ImagesOptions extends RegistryAccess {
  readonly inspect?: boolean;
}

/** `path` is an ImageStream file or a release folder. */
export async function imagesOf(path: string, options: ImagesOptions, findings: Findings): Promise<ReleaseImages> {
  const fileCache = openFileCache();
  const folder = fileCache.isFolder(path) ? readReleaseFolder({ path, fileCache }, findings) : undefined;
  const stream = folder?.imageStream ?? readImageStream(fileCache.read(path, "FILE"), findings);
  const identity = pickRelease({
    imageStream: stream,
    stated: [{ version: folder?.version, commit: folder?.operatorCommit }],
  });
  const described = describeImages(stream, identity, findings);
  findings.stopOnErrors();
  if (!options.inspect) return described;

  const { base } = identity.osTags;
  const os = stream.tags.get(base);
  if (!os)
    refuse(
      "image-missing",
      stream.location?.(),
      `The release has no image with the tag ${base} to inspect.`,
      "Give the release's complete image-references.",
    );
  const labels = await inspectLabels(registryReference(os.image, os.location()), options);
  return { ...described, inspection: inspectionOf(labels) };
}
