// What we take from the files that were copied out of the images.
import type { Findings } from "../../model/diagnostics/findings";
import { toJson } from "../../formats/go/json";
import { isMapping, type Value } from "../../formats/go/value";
import { PROFILE_ANNOTATION } from "../../releases/manifests";
import { readDocuments } from "../../load/documents";
import { hasManifestExtension } from "../../load/manifest-stream";
import { sourceOf } from "../../load/source";
import type { OutputFile } from "../../model/report";
import { openFileCache } from "../disk";

/** Of the many hundreds of manifests in a release image, only these reach a rendered config. */
const KINDS = ["FeatureGate", "ClusterImagePolicy", "ImagePolicy"];

/** File names vary between releases, so the choice is by content. Each keeps its name, which decides its order. */
export function pickReleaseManifests(folder: string, findings: Findings): OutputFile[] {
  // Spares us parsing megabytes of CRDs and alerts.
  const mayHoldOne = new RegExp(String.raw`kind["']?\s*:\s*["']?(${KINDS.join("|")})\b`);
  return openFileCache()
    .list(folder, "RELEASE_IMAGE")
    .files.filter(hasManifestExtension)
    .flatMap((file) => {
      const { name, text } = openFileCache().read(file, "RELEASE_IMAGE");
      const documents = mayHoldOne.test(text) ? readDocuments(sourceOf(name, text), findings) : [];
      const kept = documents.filter(({ value }) => isWanted(value)).map(({ value }) => `${toJson(value, "  ")}\n`);
      return kept.length > 0 ? [{ path: name, content: kept.join("---\n") }] : [];
    });
}

function isWanted(object: Value): boolean {
  if (!isMapping(object) || !KINDS.includes(String(object.kind))) return false;
  // The cluster's bare FeatureGate says nothing about the release.
  if (object.kind === "FeatureGate" && !isMapping(object.status)) return false;
  const annotations = isMapping(object.metadata) ? object.metadata.annotations : undefined;
  return (
    String(object.apiVersion).startsWith("config.openshift.io/") &&
    isMapping(annotations) &&
    PROFILE_ANNOTATION in annotations
  );
}

/** The operator's version is set by a linker flag, and Go records those flags in the binary's build information. */
const LINKER_FLAGS = "build\t-ldflags=";

export interface OperatorBuild {
  readonly version?: string;
  readonly commit?: string;
}

/** Empty for a binary that was built with `-trimpath`, or without the flags. */
export function operatorBuildOf(binary: Buffer): OperatorBuild {
  for (let at = binary.indexOf(LINKER_FLAGS); at >= 0; at = binary.indexOf(LINKER_FLAGS, at + 1)) {
    const flags = binary.toString("utf8", at, binary.indexOf("\n", at));
    const version = valueOf("Raw", flags);
    if (version) return { version, commit: valueOf("Hash", flags) };
  }
  return {};
}

/** The linker takes the last `-X` for a variable. */
function valueOf(variable: string, flags: string): string | undefined {
  const setting = new RegExp(String.raw`/machine-config-operator/pkg/version\.${variable}=([^\s'"\\]*)`, "g");
  return [...flags.matchAll(setting)].at(-1)?.[1] || undefined;
}
