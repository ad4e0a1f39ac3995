// The manifest that makes an install boot a pool from an image that was pushed.
import { toJson } from "../../formats/go/json";
import type { Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import { readDocuments } from "../../load/documents";
import { sourceOf } from "../../load/source";
import { outcomeOf } from "../../model/diagnostics/outcome";
import {
  type BuildPlan,
  INPUT_DIGEST_ANNOTATION,
  layeredImageName,
  PRE_BUILT_IMAGE_ANNOTATION,
} from "../../model/layering";
import { type KubeObject, nameOf } from "../../model/object";
import { bootsImage, preBuiltImageOf } from "./pre-built";

export interface PushedImage {
  readonly pool: string;
  readonly plan: BuildPlan;
  /** By digest. */
  readonly image: string;
  /** The documents of the user's file that holds the MachineOSConfig. */
  readonly userDocuments: readonly KubeObject[];
}

/** Nothing, if the text is not YAML or JSON. */
export function objectsIn(text: string): KubeObject[] {
  const { value: documents = [] } = outcomeOf((findings) => readDocuments(sourceOf("", text), findings));
  return documents.map(({ value }) => value as unknown as KubeObject);
}

function withImage(object: KubeObject, image: string, inputDigest: string | undefined): KubeObject {
  const annotations = {
    ...object.metadata?.annotations,
    [PRE_BUILT_IMAGE_ANNOTATION]: image,
    ...(inputDigest && { [INPUT_DIGEST_ANNOTATION]: inputDigest }),
  };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

function annotatedDocuments({ pool, plan, image, userDocuments }: PushedImage, earlier: KubeObject[]): KubeObject[] {
  return userDocuments.map((document) => {
    if (document.kind !== "MachineOSConfig") return document;
    if (nameOf(document) === pool) return withImage(document, image, plan.inputDigest);
    // Another pool's MachineOSConfig in the same file keeps the image that was pushed for it.
    const built = earlier.find((other) => other.kind === document.kind && nameOf(other) === nameOf(document));
    const itsImage = built && preBuiltImageOf(built);
    return itsImage ? withImage(document, itsImage, built.metadata?.annotations?.[INPUT_DIGEST_ANNOTATION]) : document;
  });
}

/** `earlier` is the text that an earlier push wrote to the same file. */
export function installManifest(pushed: PushedImage, earlier = ""): string {
  const { pool, plan, image } = pushed;
  const objects =
    plan.install.kind === "MachineOSConfig"
      ? annotatedDocuments(pushed, objectsIn(earlier))
      : [withImage(bootsImage(layeredImageName(pool), pool, image), image, plan.inputDigest)];
  const values = objects as unknown as Value[];
  return /\.json$/i.test(plan.install.file)
    ? values.map((value) => `${toJson(value, "  ")}\n`).join("")
    : values.map(toYaml).join("---\n");
}
