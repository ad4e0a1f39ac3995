// No hidden file is read as a manifest, as with bootkube.sh's `cp folder/*`. One that was meant as a manifest is named.
import { resolve } from "node:path";
import type { Findings } from "../model/diagnostics/findings";
import { outcomeOf } from "../model/diagnostics/outcome";
import { type InputDocument, listItems } from "./documents";
import { documentsOf } from "./manifest-stream";
import { pathsIn, type FileCache } from "./file-cache";
import type { Source } from "./source";
import { kustomizationIn, mayHoldManifests, usedBy } from "./sources";
import { isButane } from "./sources/butane";
import { nodeKindsIn } from "./sources/unchecked";
import { unwrap } from "./sources/wrappers";

function reachesNodes(document: InputDocument): boolean {
  const items = listItems(document);
  if (items) return items.some(reachesNodes);
  const { objects, unchecked } = unwrap(document);
  return objects.length + unchecked.length > 0;
}

function holdsNodeConfig(source: Source): boolean {
  if (isButane(source)) return true;
  const documents = documentsOf(source).value;
  // A CI script may quote a manifest, but indents it.
  const startsLine = ({ offset }: { offset: number }): boolean => offset === 0 || source.text[offset - 1] === "\n";
  return documents ? documents.some(reachesNodes) : nodeKindsIn(source.text).some(startsLine);
}

/** A folder's hidden files with node configuration, but for those among `known` or a part of one. */
export function hiddenManifests(folder: string, known: readonly Source[], fileCache: FileCache): Source[] {
  const entries = fileCache.isFolder(folder) ? outcomeOf(() => fileCache.entries(folder, "")).value : undefined;
  // Under "._", macOS keeps a file's attributes.
  const paths = (entries ?? [])
    .filter(({ name, kind }) => kind === "file" && /^\.(?!_)/.test(name) && mayHoldManifests(name))
    .map(({ name }) => pathsIn(folder)(name));
  if (paths.length === 0 || kustomizationIn(folder, fileCache) !== undefined) return [];
  const isUsed = usedBy(known, fileCache);
  return paths
    .filter((path) => !isUsed(path) && !known.some(({ file }) => resolve(file) === resolve(path)))
    .flatMap((path) => outcomeOf(() => fileCache.read(path, "")).value ?? [])
    .filter(holdsNodeConfig);
}

export function warnOfHidden(folder: string, known: readonly Source[], fileCache: FileCache, findings: Findings): void {
  for (const { file, name } of hiddenManifests(folder, known, fileCache)) {
    const message = "This file holds node configuration, but is not read, because its name starts with a dot.";
    const fix = "Remove the dot, or move the file away: `oc apply -f` on its folder may still apply it.";
    findings.warning("manifest-skipped", { file, name }, message, fix);
  }
}
