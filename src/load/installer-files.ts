// Where the installer's files are, when no flag says.
import { basename, dirname, join, resolve } from "node:path";
import { compareStrings } from "../formats/go/strings";
import { FEATURE_GATE_FILE } from "../model/cluster-config";
import { type Findings, refuse } from "../model/diagnostics/findings";
import { outcomeOf, unlessRefused } from "../model/diagnostics/outcome";
import { type Kinds, type Manifest, ofKind, singleton } from "../model/manifests";
import type { ConfigObjects } from "./cluster-inputs";
import { documentsOf } from "./manifest-stream";
import { filesIn, inOneFolder, isObject, manifestFiles, manifestsIn } from "./manifests";
import type { RenderOptions } from "./options";
import type { FileCache } from "./file-cache";
import type { Source } from "./source";
import { mayHoldManifests } from "./sources";

export const INSTALLER_FILES = {
  config: "cluster-config.yaml",
  infrastructure: "cluster-infrastructure-02-config.yml",
  network: "cluster-network-02-config.yml",
  dns: "cluster-dns-02-config.yml",
  proxy: "cluster-proxy-01-config.yaml",
  trustBundle: "user-ca-bundle-config.yaml",
  cloudConfig: "cloud-provider-config.yaml",
  pullSecret: "openshift-config-secret-pull-secret.yaml",
  rootCA: "kube-system-configmap-root-ca.yaml",
} as const;

/** What bootkube.sh's folder has beyond the manifests. */
const ASSET_FILES = {
  rootCA: "tls/root-ca.crt",
  kubeCA: "tls/kube-apiserver-complete-client-ca-bundle.crt",
  cloudProviderCA: "tls/cloud-ca-cert.pem",
  cloudConfig: "config-bootstrap/cloud-provider-config-generated.yaml",
} as const;

/** What the installer's Manifests.Load and Openshift.Load read back. Letter case counts. */
const READ_BACK = /\.(yaml|yml|json)$/;

export type InstallerFile = keyof typeof INSTALLER_FILES;

export function checkAssetDir(assetDir: string, fileCache: FileCache): void {
  if (fileCache.isFolder(join(assetDir, "manifests"))) return;
  refuse(
    "file-unreadable",
    { file: assetDir, name: basename(assetDir) },
    fileCache.isFolder(assetDir) ? "This folder has no manifests/ in it." : "This is not a folder.",
    'Give --asset-dir the folder that "openshift-install create manifests" wrote, before a later step consumes them.',
  );
}

export function findAsset(
  { assetDir }: RenderOptions,
  which: keyof typeof ASSET_FILES,
  fileCache: FileCache,
): string | undefined {
  const path = assetDir === undefined ? undefined : join(assetDir, ASSET_FILES[which]);
  return path !== undefined && fileCache.exists(path) ? path : undefined;
}

/** A day-0 file replaces the installer's of that name; then comes the ConfigMap's folder, then the asset folder. */
export function findInstallerFile(
  which: InstallerFile,
  options: RenderOptions,
  fileCache: FileCache,
  configMap?: string,
): string | undefined {
  const name = INSTALLER_FILES[which];
  const { manifests = [], assetDir } = options;
  return [
    ...manifests.toReversed().map((path) => (basename(path) === name ? path : join(path, name))),
    ...(configMap === undefined || configMap === "-" ? [] : [join(dirname(configMap), name)]),
    ...(assetDir === undefined ? [] : [join(assetDir, "openshift", name), join(assetDir, "manifests", name)]),
  ].find((path) => fileCache.exists(path));
}

/** Whether bootkube.sh has copied openshift/ over manifests/. Its next step completes the FeatureGate there. */
export function isMerged(assetDir: string, fileCache: FileCache): boolean {
  if (fileCache.exists(join(assetDir, ASSET_FILES.rootCA))) return true;
  const { value: manifests = [] } = outcomeOf((findings) =>
    manifestsIn(fileCache.read(join(assetDir, "manifests", FEATURE_GATE_FILE), "--asset-dir"), findings),
  );
  return Boolean(singleton(manifests, "FeatureGate")?.value.status?.featureGates?.length);
}

/** Whether `openshift-install` wrote this folder, which a repository with a manifests/ of its own only resembles. */
export function isInstallerFolder(folder: string, fileCache: FileCache): boolean {
  const manifests = join(folder, "manifests");
  const has = (which: InstallerFile): boolean => fileCache.exists(join(manifests, INSTALLER_FILES[which]));
  return fileCache.isFolder(folder) && fileCache.isFolder(manifests) && has("config") && has("infrastructure");
}

/** The pointer configs that the installer reads back from its folder, by pool. */
export function pointersIn(assetDir: string, fileCache: FileCache): Record<string, string> {
  const paths = ["master", "worker"].map((pool) => [pool, join(assetDir, `${pool}.ign`)] as const);
  return Object.fromEntries(paths.filter(([, path]) => fileCache.exists(path)));
}

/** A backup or a Butane config in the installer's folders never gets to the bootstrap host. */
function withoutLeftBehind(
  sources: readonly Source[],
  folders: readonly string[],
  fileCache: FileCache,
  findings: Findings,
): Source[] {
  const files = folders.flatMap((folder) => findings.attempt(() => fileCache.list(folder, "--asset-dir").files) ?? []);
  const leftBehind = files.filter((file) => !READ_BACK.test(file));
  findings.drop(({ location }) => leftBehind.includes(location?.file ?? ""));
  for (const file of leftBehind) {
    const documents = unlessRefused(() => documentsOf(fileCache.read(file, "--asset-dir")).value);
    if (!mayHoldManifests(file) && !documents?.some(isObject)) continue;
    const message = "The installer reads only files that end in .yaml, .yml or .json, so this one is left out.";
    const fix = "If it is meant for the install, save it as a manifest with such an ending.";
    findings.warning("manifest-skipped", { file, name: basename(file) }, message, fix);
  }
  return sources.filter(({ file }) => !leftBehind.includes(file));
}

/**
 * An install runs no program on its folders. So a Butane config or a kustomization in one is left out, and the files
 * that it would have stood for count again. `arrives` tells whether a file gets to the bootstrap host.
 */
function withoutPrograms(
  sources: readonly Source[],
  folders: readonly string[],
  arrives: (file: string) => boolean,
  fileCache: FileCache,
  findings: Findings,
): Source[] {
  const isInside = (file: string): boolean => folders.some((folder) => resolve(folder) === resolve(dirname(file)));
  const asSaved = (source: Source): Source[] => {
    const { file, name, made } = source;
    if (!made || !isInside(file)) return [source];
    if (arrives(file)) {
      const cause = `An install runs neither Butane nor Kustomize, and may stop at ${name}.`;
      const fix = "Keep it out of the installer's folders, and put the YAML that it makes there.";
      findings.warning("manifest-skipped", { file, name }, `${cause} It is left out.`, fix);
      findings.approximate(cause, fix);
    }
    if (made.isKustomization) return filesIn(dirname(file), "--asset-dir", fileCache, findings).flatMap(asSaved);
    const used = made.uses.filter((path) => isInside(path) && READ_BACK.test(path) && fileCache.exists(path));
    return used.flatMap((path) => findings.attempt(() => fileCache.read(path, "--asset-dir")) ?? []);
  };
  const saved = sources.flatMap(asSaved);
  if (!sources.some(({ made, file }) => made && isInside(file))) return saved;
  // The order of the folders decides between namesakes, and any other file comes after them.
  const rank = ({ file }: Source): number =>
    [...folders, dirname(file)].findIndex((folder) => resolve(folder) === resolve(dirname(file)));
  return inOneFolder(
    saved.toSorted((a, b) => rank(a) - rank(b)),
    findings,
  );
}

/** The files of an asset folder's manifests/ and openshift/, and then the user's. `read` takes a list of paths. */
export function assetFiles(
  assetDir: string,
  more: readonly string[],
  fileCache: FileCache,
  findings: Findings,
  read: (paths: readonly string[]) => Source[],
): Source[] {
  const folder = (name: string): string[] => [join(assetDir, name)].filter((path) => fileCache.isFolder(path));
  if (!isMerged(assetDir, fileCache)) {
    const own = [...folder("manifests"), ...folder("openshift")];
    const isWhole = isInstallerFolder(assetDir, fileCache);
    const arrives = (file: string): boolean => !isWhole || READ_BACK.test(file);
    const sources = withoutPrograms(read([...own, ...more]), own, arrives, fileCache, findings);
    return isWhole ? withoutLeftBehind(sources, own, fileCache, findings) : sources;
  }
  // Read apart, since the copies deserve no warning.
  const onHost = (own: string[], others: readonly string[] = []): Source[] =>
    withoutPrograms(read([...own, ...others]), own, () => true, fileCache, findings);
  const files = [...onHost(folder("openshift")), ...onHost(folder("manifests"), more)];
  const byName = new Map(files.map((file) => [file.name, file]));
  return [...byName.values()].sort((a, b) => compareStrings(a.name, b.name));
}

/** The files that a render takes for manifests. */
export function installFiles(
  { assetDir, manifests = [] }: RenderOptions,
  fileCache: FileCache,
  findings: Findings,
): Source[] {
  const read = (paths: readonly string[]): Source[] => manifestFiles(paths, fileCache, findings);
  if (assetDir !== undefined) return assetFiles(assetDir, manifests, fileCache, findings, read);
  // bootkube.sh's own flags name the installer's folder.
  const installers = manifests.filter(
    (path) => fileCache.isFolder(path) && isInstallerFolder(dirname(path), fileCache),
  );
  const own = installers.filter((path) => ["manifests", "openshift"].includes(basename(path)));
  return withoutPrograms(read(manifests), own, () => true, fileCache, findings);
}

export function installerManifest<K extends keyof Kinds>(
  manifests: readonly Manifest[],
  which: InstallerFile,
  kind: K,
): Manifest<Kinds[K]> | undefined {
  return ofKind(manifests, kind).find(({ fileName }) => fileName === INSTALLER_FILES[which]);
}

/** Those that a render would take: by the installer's file name or, once the installer has run, by kind. */
export function configObjectsIn(manifests: readonly Manifest[]): Partial<ConfigObjects> {
  const infrastructure =
    installerManifest(manifests, "infrastructure", "Infrastructure") ?? singleton(manifests, "Infrastructure");
  const find = <K extends keyof Kinds>(which: InstallerFile, kind: K): Manifest<Kinds[K]> | undefined =>
    installerManifest(manifests, which, kind) ?? (infrastructure && singleton(manifests, kind));
  return {
    infrastructure,
    network: find("network", "Network"),
    dns: find("dns", "DNS"),
    proxy: find("proxy", "Proxy"),
  };
}
