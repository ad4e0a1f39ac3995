// A release's list of images: from its ImageStream, or from upstream's per-image flags.
import { type Findings, refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import { accept, onceEach } from "../model/diagnostics/outcome";
import { isMapping } from "../formats/go/value";
import { parseImageReference } from "../model/image-reference";
import type { ImageStream, TaggedImage } from "../model/images";
import type { StringMap } from "../model/object";
import { IMAGE_ROLES, OS_FLAGS } from "../releases/image-roles";
import { findOsTags, WRAPPER_TAG } from "../releases/os-images";
import { type InputDocument, partOf, readDocument } from "./documents";
import { checkSchema } from "./schema";
import type { Source } from "./source";

interface ImageStreamObject {
  readonly metadata?: { readonly name?: string; readonly annotations?: StringMap | null };
  readonly spec: {
    readonly tags: readonly {
      readonly name?: string;
      readonly annotations?: StringMap | null;
      readonly from?: { readonly kind?: string; readonly name?: string };
    }[];
  };
}

export function readImageStream(source: Source, findings: Findings): ImageStream {
  return accept(imageStreamOf(source), findings) ?? findings.stop();
}

const imageStreamOf = onceEach((source: Source, findings): ImageStream => {
  const { document, releaseImage } = unwrapReleaseInfo(readDocument(source, findings));
  if (!isMapping(document.value) || document.value.kind !== "ImageStream") {
    const fix = "Give the release's image-references file, or the output of `oc adm release info -o json`.";
    refuse("not-an-image-stream", document.at("kind"), "This is not an ImageStream.", fix);
  }
  const { value, at } = checkSchema<ImageStreamObject>("image-stream", document, findings) ?? findings.stop();

  const tags = new Map<string, TaggedImage>();
  value.spec.tags.forEach(({ name = "", annotations, from }, index) => {
    // The first tag of a name wins, as in upstream's findImage.
    if (from?.kind !== "DockerImage" || !from.name || tags.has(name)) return;
    const location: TaggedImage["location"] = () => at("spec", "tags", index, "from", "name");
    tags.set(name, { image: from.name, annotations: annotations ?? {}, location });
  });
  const { name = "", annotations } = value.metadata ?? {};
  const file = { file: source.file, name: source.name };
  return { name, annotations: annotations ?? {}, tags, releaseImage, file, location: () => at("spec", "tags") };
});

/** `oc adm release info -o json` has the ImageStream under `references`, and the release's pullspec beside it. */
function unwrapReleaseInfo(whole: InputDocument): { document: InputDocument; releaseImage?: string } {
  if (!isMapping(whole.value) || !isMapping(whole.value.references)) return { document: whole };
  const { references, image, listDigest, digest } = whole.value;
  const repository = typeof image === "string" ? parseImageReference(image)?.name : undefined;
  const pinned = listDigest || digest;
  return {
    releaseImage: repository && typeof pinned === "string" ? `${repository}@${pinned}` : undefined,
    document: partOf(whole, ["references"], references),
  };
}

/** Files each flag's image under the tag that it has in a release of this version. */
export function imageStreamOfFlags(flags: StringMap, version: string): ImageStream {
  const os = findOsTags(version, (tag) => tag !== WRAPPER_TAG);
  const sources = [
    ...IMAGE_ROLES,
    { tag: WRAPPER_TAG, flag: OS_FLAGS.wrapper },
    { tag: os.base, flag: OS_FLAGS.base },
    { tag: os.extensions, flag: OS_FLAGS.extensions },
  ];
  const tags = new Map<string, TaggedImage>();
  for (const { tag, flag } of sources) {
    const image = flag && flags[flag];
    if (tag && image) tags.set(tag, { image, annotations: {}, location: () => named(`--${flag}`) });
  }
  return { name: "", annotations: {}, tags };
}
