// Picks, from the many hundreds of manifests in a release image, the few that reach a rendered config.
import type { Findings } from "../../model/diagnostics/findings";
import { toJson } from "../../formats/go/json";
import { isMapping, type Value } from "../../formats/go/value";
import { PROFILE_ANNOTATION } from "../../releases/inclusion";
import { readDocuments } from "../../load/documents";
import { hasManifestExtension } from "../../load/manifests";
import { sourceOf } from "../../load/source";
import type { OutputFile } from "../../model/report";
import { takeSnapshot } from "../disk";

const KINDS = ["FeatureGate", "ClusterImagePolicy", "ImagePolicy"];

/** File names vary between releases, so the choice is by content. Each keeps its name, which decides its order. */
export function pickReleaseManifests(folder: string, findings: Findings): OutputFile[] {
  // Spares us parsing megabytes of CRDs and alerts.
  const mayHoldOne = new RegExp(String.raw`kind["']?\s*:\s*["']?(${KINDS.join("|")})\b`);
  return takeSnapshot()
    .list(folder, "RELEASE_IMAGE")
    .files.filter(hasManifestExtension)
    .flatMap((file) => {
      const { name, text } = takeSnapshot().read(file, "RELEASE_IMAGE");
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
