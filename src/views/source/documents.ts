// Files and folders to the objects in them.
import type { Findings } from "../../model/diagnostics/findings";
import { isMapping, textAt, valueAt } from "../../formats/go/value";
import { type InputDocument, listItems, readDocuments } from "../../load/documents";
import { hasManifestExtension } from "../../load/manifests";
import type { Source } from "../../load/source";
import { takeSnapshot } from "../../host/disk";

export const SOURCE_ARGUMENT = "the source";

/** Go leaves the kind out of a list's items, and out of the config that a cluster's server hands to a node. */
function withImpliedKind(document: InputDocument, kind: string): InputDocument {
  const { value } = document;
  return isMapping(value) && !value.kind && kind ? { ...document, value: { ...value, kind } } : document;
}

function unlisted(document: InputDocument): InputDocument[] {
  const itemKind = textAt(document.value, "kind")?.replace(/List$/, "") ?? "";
  const items = listItems(document)?.flatMap((item) => unlisted(withImpliedKind(item, itemKind)));
  if (items) return items;
  const hasConfig = valueAt(document.value, "spec", "config", "ignition") !== undefined;
  return [withImpliedKind(document, hasConfig ? "MachineConfig" : "")];
}

export function objectsIn(source: Source, findings: Findings): InputDocument[] {
  return readDocuments(source, findings).flatMap(unlisted);
}

export function objectsInFiles(files: readonly string[], findings: Findings): InputDocument[] {
  const read = (file: string): InputDocument[] => objectsIn(takeSnapshot().read(file, SOURCE_ARGUMENT), findings);
  return files.flatMap((file) => findings.attempt(() => read(file)) ?? []);
}

export function manifestFilesIn(folder: string): string[] {
  return takeSnapshot().list(folder, SOURCE_ARGUMENT).files.filter(hasManifestExtension);
}
