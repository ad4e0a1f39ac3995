// From paths to files of manifests, with Butane configs and kustomizations turned into what they make.
import { dirname, resolve } from "node:path";
import { isList, textAt } from "../../formats/go/value";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { outcomeOf, unlessRefused } from "../../model/diagnostics/outcome";
import { documentsOf, hasManifestExtension, madeSource } from "../manifest-stream";
import type { FileCache } from "../file-cache";
import { locate, type Source } from "../source";
import { hasButaneExtension, isButane, throughButane } from "./butane";
import { isKustomizationFile, kustomizationIn, readKustomization } from "./kustomization";
import { throughKustomize } from "./kustomize";

export { kustomizationIn };

const translations = new WeakMap<FileCache, Map<Source, Source>>();

/** The same source, unless a program must run on it. That happens once in a run, when its documents are read. */
export function translated(source: Source, fileCache: FileCache): Source {
  const through = isKustomizationFile(source.name) ? throughKustomize : isButane(source) ? throughButane : undefined;
  if (!through) return source;
  const known = translations.get(fileCache) ?? new Map<Source, Source>();
  const made = known.get(source) ?? through(source, fileCache);
  translations.set(fileCache, known.set(source, made));
  return made;
}

export function mayHoldManifests(path: string): boolean {
  return hasManifestExtension(path) || hasButaneExtension(path) || isKustomizationFile(path);
}

/** The folder whose kustomization has this file as a patch: its own, or one of the two above. */
function patchedFolder({ file }: Source, fileCache: FileCache): string | undefined {
  const folders = [dirname(file), dirname(dirname(file)), dirname(dirname(dirname(file)))];
  return folders.find((folder) => {
    const path = kustomizationIn(folder, fileCache);
    const read = path === undefined ? undefined : outcomeOf((own) => readKustomization(path, fileCache, own)).value;
    return read?.patchFiles.some((patch) => resolve(patch) === resolve(file));
  });
}

function looksLikePatch(source: Source): boolean {
  if (/^[\s-]*\$patch: /m.test(source.text)) return true;
  const value = /\bop"?: /.test(source.text) ? documentsOf(source).value?.[0]?.value : undefined;
  return isList(value) && value.length > 0 && value.every((item) => textAt(item, "op") && textAt(item, "path"));
}

/** A file that the user named. A patch is refused once it is read, so not if its kustomization was named too. */
export function namedFile(source: Source, fileCache: FileCache): Source {
  const made = translated(source, fileCache);
  if (made !== source) return made;
  const folder = source.name === "<stdin>" ? undefined : patchedFolder(source, fileCache);
  if (folder === undefined && !looksLikePatch(source)) return source;
  return madeSource(source, { uses: [] }, () =>
    refuse(
      "kustomize-patch",
      documentsOf(source).value?.[0]?.at() ?? locate(source, 0),
      "This is a Kustomize patch, which is no whole manifest.",
      `Name the folder of its kustomization${folder === undefined ? "" : `, ${folder},`} in its place.`,
    ),
  );
}

/** Tells whether a path is a part of one of the sources, and so is no manifest of its own. */
export function usedBy(sources: readonly Source[], fileCache: FileCache): (path: string) => boolean {
  const realPath = (path: string): string => resolve(fileCache.exists(path) ? fileCache.realPath(path) : path);
  const users = new Map<string, string>();
  for (const { file, made } of sources) for (const path of made?.uses ?? []) users.set(realPath(path), realPath(file));
  if (users.size === 0) return () => false;
  return (path) => {
    const own = realPath(path);
    // Two that use each other must not both vanish, nor a Butane config whose tree is its own folder.
    for (let part = own; dirname(part) !== part; part = dirname(part)) {
      const user = users.get(part);
      if (user !== undefined && user !== own && users.get(user) !== own) return true;
    }
    return false;
  };
}

export function withoutUsed(sources: readonly Source[], fileCache: FileCache): Source[] {
  const isUsed = usedBy(sources, fileCache);
  return sources.filter(({ file }) => !isUsed(file));
}

/** Whether a subfolder that is not read has nothing but the files of Butane configs and kustomizations. */
export function isAccountedFor(folder: string, sources: readonly Source[], fileCache: FileCache): boolean {
  if (!sources.some(({ made }) => made)) return false;
  const isUsed = usedBy(sources, fileCache);
  const holdsMore = (parent: string, depth: number): boolean => {
    const listing = depth > 20 ? undefined : unlessRefused(() => fileCache.list(parent, ""));
    if (!listing || listing.files.some((path) => mayHoldManifests(path) && !isUsed(path))) return true;
    return listing.folders.some((inner) => holdsMore(inner, depth + 1));
  };
  return isUsed(folder) || !holdsMore(folder, 0);
}

/** A folder's files, without those that its Butane configs use. */
export function plainFilesIn(folder: string, flag: string, fileCache: FileCache, findings: Findings): Source[] {
  const paths = fileCache.list(folder, flag).files.filter((path) => !isKustomizationFile(path));
  const read = (path: string): Source[] =>
    findings.attempt(() => {
      const source = fileCache.read(path, flag);
      return [mayHoldManifests(path) ? translated(source, fileCache) : source];
    }) ?? [];
  return withoutUsed(paths.flatMap(read), fileCache);
}
