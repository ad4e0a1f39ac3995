// Which files some paths stand for: those that an install reads, those in subfolders, and those of a must-gather.
import { basename, relative, resolve } from "node:path";
import type { Findings } from "../model/diagnostics/findings";
import type { InstallerState } from "./cluster-inputs";
import { readDocument } from "./documents";
import { gatheredFiles, gatheredFolders } from "./dump";
import { isInstallConfig } from "./install-config";
import { assetFiles, isInstallerFolder, isMerged, pointersIn } from "./installer-files";
import { documentsOf, hasManifestExtension } from "./manifest-stream";
import { filesAt, filesIn, inOneFolder, isObject, warnOfHidden, warnOfSubfolder } from "./manifests";
import { isReleaseFolder } from "./release-folder";
import { isRenderedFolder } from "./rendered-folder";
import type { FileCache } from "./file-cache";
import type { Source } from "./source";
import { isAccountedFor, kustomizationIn, mayHoldManifests, translated, usedBy, withoutUsed } from "./sources";

export interface CollectionOptions {
  /** How the user named the paths, for messages. */
  readonly flag: string;
  /** Otherwise only the installer's and the bootstrap host's subfolders are read, and the others are named. */
  readonly readsSubfolders?: boolean;
}

interface Search extends CollectionOptions {
  readonly fileCache: FileCache;
  readonly findings: Findings;
}

export interface FoundFile {
  readonly source: Source;
  readonly fileName: string;
  /** It lies in a subfolder that no install reads, where a repository keeps all kinds of files. */
  readonly isBelow?: boolean;
}

const INSTALLER_FOLDERS = ["manifests", "openshift"];
/** The installer writes these too, and they hold nothing for the operator. */
const INSTALLER_EXTRAS = ["auth", "cluster-api", "tls"];
/** Those of /etc/mcs/bootstrap on the bootstrap host. */
const SERVER_FOLDERS = ["machine-configs", "machine-pools", "controller-config"];

/** An install takes no manifest from the top of the installer's folder, but `lint` checks whatever it finds. */
function filesAtTop(folder: string, { flag, readsSubfolders, fileCache, findings }: Search): Source[] {
  const sources = fileCache
    .list(folder, flag)
    .files.filter(hasManifestExtension)
    .map((path) => fileCache.read(path, flag));
  return sources.filter((source) => {
    const documents = documentsOf(source).value ?? [];
    if (documents.some(isInstallConfig)) return true;
    if (!documents.some(isObject)) return false;
    const message = "An install reads only manifests/ and openshift/, so this file is no part of it.";
    const location = { file: source.file, name: source.name };
    findings.add({
      severity: readsSubfolders ? "note" : "warning",
      code: "manifest-skipped",
      location,
      message,
      fix: "If it is meant for the install, move it to openshift/.",
    });
    return readsSubfolders;
  });
}

export function installerStateIn(
  paths: readonly string[],
  { flag, fileCache, findings }: Search,
): InstallerState | undefined {
  const folder = paths.find((path) => isInstallerFolder(path, fileCache));
  if (folder === undefined) return undefined;
  const pointers = Object.entries(pointersIn(folder, fileCache)).flatMap(([pool, path]) => {
    const pointer = findings.attempt(() => readDocument(fileCache.read(path, flag), findings));
    return pointer ? [[pool, pointer] as const] : [];
  });
  return { pointers: new Map(pointers), beforeIgnitionConfigs: !isMerged(folder, fileCache) };
}

function filesOf(paths: readonly string[], search: Search): Source[] {
  const { flag, readsSubfolders, fileCache, findings } = search;
  const read = (path: string): Source[] => {
    if (isInstallerFolder(path, fileCache)) return filesAtTop(path, search);
    const sources = filesAt(path, flag, fileCache, findings);
    // Beside a kustomization that cannot be built, the files are still worth checking one by one.
    const isBlocked = readsSubfolders && fileCache.isFolder(path) && sources.some(({ made }) => made?.isBlocked);
    return isBlocked ? [...sources, ...filesIn(path, flag, fileCache, findings)] : sources;
  };
  const sources = paths.flatMap((path) => findings.attempt(() => read(path)) ?? []);
  for (const path of paths) warnOfHidden(path, sources, fileCache, findings);
  return inOneFolder(withoutUsed(sources, fileCache), findings);
}

/** Those of a subfolder, where only a file's name says that it is meant as a manifest. */
function filesBeside(folder: string, { flag, fileCache, findings }: Search): Source[] {
  const read = (path: string): Source[] =>
    findings.attempt(() => [translated(fileCache.read(path, flag), fileCache)]) ?? [];
  const built = [kustomizationIn(folder, fileCache) ?? []].flat().flatMap(read);
  if (built.some(({ made }) => !made?.isBlocked)) return built;
  const isPlain = (path: string): boolean => mayHoldManifests(path) || /\.(ya?ml|json)\.(tmpl|tpl|j2)$/i.test(path);
  return fileCache.list(folder, flag).files.filter(isPlain).flatMap(read);
}

/** Two subfolders may each have a file of one name, and neither replaces the other. */
function filesBelow(top: string, named: readonly string[], known: readonly Source[], search: Search): FoundFile[] {
  const { flag, readsSubfolders, fileCache, findings } = search;
  const seen = new Set(named.filter((path) => fileCache.isFolder(path)).map((path) => fileCache.realPath(path)));
  const namedPaths = new Set(named.map((path) => resolve(path)));
  const isNew = (path: string): boolean => !namedPaths.has(resolve(path));

  function walk(parent: string): FoundFile[] {
    return fileCache.list(parent, flag).folders.flatMap((folder) => {
      const real = fileCache.realPath(folder);
      if (seen.has(real)) return [];
      seen.add(real);
      if (parent === top && INSTALLER_FOLDERS.includes(basename(folder))) return walk(folder);
      if (parent === top && INSTALLER_EXTRAS.includes(basename(folder)) && isInstallerFolder(top, fileCache)) return [];
      if (!readsSubfolders && !(parent === top && SERVER_FOLDERS.includes(basename(folder)))) {
        if (!isAccountedFor(folder, known, fileCache)) warnOfSubfolder(folder, "Name it as the source.", findings);
        return [];
      }
      // Golden files and a release folder often lie beside the manifests.
      if (isRenderedFolder(folder, fileCache) || isReleaseFolder(folder, fileCache)) return [];
      const files = filesBeside(folder, search)
        .filter(({ file }) => isNew(file))
        .map((source) => ({ source, fileName: `${relative(top, folder)}/${source.name}`, isBelow: true }));
      warnOfHidden(folder, [...known, ...files.map(({ source }) => source)], fileCache, findings);
      return [...files, ...walk(folder)];
    });
  }

  const installers = assetFiles(top, [], fileCache, findings, (folders) => filesOf(folders.filter(isNew), search));
  return [...installers.filter(({ file }) => isNew(file)).map(underOwnName), ...walk(top)];
}

function underOwnName(source: Source): FoundFile {
  return { source, fileName: source.name };
}

/** Empty if the folder has manifests of its own, which a must-gather somewhere below must not hide. */
function mustGatherIn(path: string, { flag, fileCache }: Search): string[] {
  if (!fileCache.isFolder(path)) return [];
  const folders = gatheredFolders(path, flag, fileCache);
  const holdsObjects = (file: string): boolean =>
    hasManifestExtension(file) && documentsOf(fileCache.read(file, flag)).value?.some(isObject) === true;
  return folders.length > 0 && !fileCache.list(path, flag).files.some(holdsObjects) ? folders : [];
}

export function findFiles(paths: readonly string[], search: Search): { files: FoundFile[]; nodeFiles?: FoundFile[] } {
  const { flag, fileCache, findings } = search;
  const gathers = paths.map((path) => findings.attempt(() => mustGatherIn(path, search)) ?? []);
  const plain = paths.filter((_, index) => gathers[index]?.length === 0);
  const known = filesOf(plain, search);
  const below = (path: string): FoundFile[] =>
    (fileCache.isFolder(path) && findings.attempt(() => filesBelow(path, plain, known, search))) || [];
  const found = [...known.map(underOwnName), ...plain.flatMap(below)];
  const isUsed = usedBy(
    found.map(({ source }) => source),
    fileCache,
  );
  const files = found.filter(({ source }) => !isUsed(source.file));
  if (plain.length === paths.length) return { files };
  const { cluster, nodes } = gatheredFiles(gathers.flat(), flag, fileCache);
  const read = (path: string): FoundFile[] => filesOf([path], search).map(underOwnName);
  return { files: [...files, ...cluster.flatMap(read)], nodeFiles: nodes.flatMap(read) };
}
