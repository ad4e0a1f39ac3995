// What some paths say about one cluster: manifests, an install-config, a dump or a must-gather. `lint`, `diff`, `show`
// and `explain` all start here. Files are found and read as for a render, and then Lists are opened.
import { basename, relative, resolve } from "node:path";
import { isMapping, listAt, textAt, valueAt } from "../formats/go/value";
import { type Findings, Refusal } from "../model/diagnostics/findings";
import { accept, outcomeOf } from "../model/diagnostics/outcome";
import type { Manifest } from "../model/manifests";
import { type InputDocument, listItems } from "./documents";
import { distinct, gatheredFiles, gatheredFolders, isDump, renderedPoolOf } from "./dump";
import { type ConfigFile, openConfigFile } from "./install-config";
import { assetFiles } from "./installer-files";
import { groupOf, type KindRule, ruleFor } from "./kinds";
import { documentsOf } from "./manifest-stream";
import { filesAt, hasManifestExtension, inOneFolder, isObject, manifestOf, warnOfSubfolder } from "./manifests";
import { isReleaseFolder } from "./release-folder";
import { isRenderedFolder } from "./rendered-folder";
import { type Snapshot, STANDARD_INPUT } from "./snapshot";
import type { Source } from "./source";
import { MCO_API_VERSION } from "../model/machine-config";

/** A Kubernetes object as it was written. No schema has seen it: a dump is mostly old configs that nobody asks for. */
export interface InputObject {
  readonly document: InputDocument;
  readonly kind: string;
  readonly apiVersion: string;
  readonly name: string;
  /** As in `Manifest`. */
  readonly fileName: string;
  /** It is an item of a List. */
  readonly isListed: boolean;
}

export interface Collection {
  /** In the order in which an install reads them. */
  readonly objects: readonly InputObject[];
  readonly installConfig?: ConfigFile;
  /** The objects are a running cluster's, each of them once, and not what an install is to be given. */
  readonly isDump: boolean;
  /** In a must-gather: the configs that its nodes were first given. */
  readonly nodeConfigs?: readonly InputObject[];
}

export interface CollectionOptions {
  /** How the user named the paths, for messages. */
  readonly flag: string;
  /** Otherwise only the installer's and the bootstrap host's subfolders are read, and the others are named. */
  readonly readsSubfolders?: boolean;
}

interface Context extends CollectionOptions {
  readonly snapshot: Snapshot;
  readonly findings: Findings;
}

interface FoundFile {
  readonly source: Source;
  readonly fileName: string;
}

const INSTALLER_FOLDERS = ["manifests", "openshift"];
/** Those of /etc/mcs/bootstrap on the bootstrap host. */
const SERVER_FOLDERS = ["machine-configs", "machine-pools", "controller-config"];

function filesOf(paths: readonly string[], { flag, snapshot, findings }: Context): Source[] {
  const sources = paths.flatMap((path) => findings.attempt(() => filesAt(path, flag, snapshot, findings)) ?? []);
  return inOneFolder(sources, findings);
}

/** Two subfolders may each have a file of one name, and neither replaces the other. */
function filesBelow(top: string, named: readonly string[], context: Context): FoundFile[] {
  const { flag, readsSubfolders, snapshot, findings } = context;
  const seen = new Set(named.filter((path) => snapshot.isFolder(path)).map((path) => snapshot.realPath(path)));
  const namedPaths = new Set(named.map((path) => resolve(path)));
  const isNew = (path: string): boolean => !namedPaths.has(resolve(path));

  function walk(parent: string): FoundFile[] {
    return snapshot.list(parent, flag).folders.flatMap((folder) => {
      const real = snapshot.realPath(folder);
      if (seen.has(real)) return [];
      seen.add(real);
      if (parent === top && INSTALLER_FOLDERS.includes(basename(folder))) return walk(folder);
      if (!readsSubfolders && !(parent === top && SERVER_FOLDERS.includes(basename(folder)))) {
        warnOfSubfolder(folder, "Name it as the source.", findings);
        return [];
      }
      // Golden files and a release folder often lie beside the manifests.
      if (isRenderedFolder(folder, snapshot) || isReleaseFolder(folder, snapshot)) return [];
      const paths = snapshot.list(folder, flag).files.filter((path) => hasManifestExtension(path) && isNew(path));
      const files = filesOf(paths, context).map((source) => ({
        source,
        fileName: `${relative(top, folder)}/${source.name}`,
      }));
      return [...files, ...walk(folder)];
    });
  }

  const installers = assetFiles(top, [], snapshot, (folders) => filesOf(folders.filter(isNew), context));
  return [...installers.filter(({ file }) => isNew(file)).map(underOwnName), ...walk(top)];
}

function underOwnName(source: Source): FoundFile {
  return { source, fileName: source.name };
}

/** Empty if the folder has manifests of its own, which a must-gather somewhere below must not hide. */
function mustGatherIn(path: string, { flag, snapshot }: Context): string[] {
  if (!snapshot.isFolder(path)) return [];
  const folders = gatheredFolders(path, flag, snapshot);
  const holdsObjects = (file: string): boolean =>
    hasManifestExtension(file) && documentsOf(snapshot.read(file, flag)).value?.some(isObject) === true;
  return folders.length > 0 && !snapshot.list(path, flag).files.some(holdsObjects) ? folders : [];
}

function findFiles(paths: readonly string[], context: Context): { files: FoundFile[]; nodeFiles?: FoundFile[] } {
  const { flag, snapshot, findings } = context;
  const gathers = paths.map((path) => findings.attempt(() => mustGatherIn(path, context)) ?? []);
  const plain = paths.filter((_, index) => gathers[index]?.length === 0);
  const below = (path: string): FoundFile[] =>
    (snapshot.isFolder(path) && findings.attempt(() => filesBelow(path, plain, context))) || [];
  const files = [...filesOf(plain, context).map(underOwnName), ...plain.flatMap(below)];
  if (plain.length === paths.length) return { files };
  const { cluster, nodes } = gatheredFiles(gathers.flat(), flag, snapshot);
  const read = (path: string): FoundFile[] => filesOf([path], context).map(underOwnName);
  return { files: [...files, ...cluster.flatMap(read)], nodeFiles: nodes.flatMap(read) };
}

/** Go leaves the type out of a list's items, and out of the config that a cluster's server hands to a node. */
function withType(document: InputDocument, kind: string | undefined, apiVersion: string | undefined): InputDocument {
  const { value } = document;
  if (!isMapping(value) || !kind || isObject(document)) return document;
  return { ...document, value: { ...value, kind: value.kind || kind, apiVersion: value.apiVersion || apiVersion } };
}

export function asMachineConfig(document: InputDocument): InputDocument {
  return withType(document, "MachineConfig", MCO_API_VERSION);
}

function itemsOf(document: InputDocument): InputDocument[] | undefined {
  const kind = textAt(document.value, "kind")?.replace(/List$/, "");
  const apiVersion = textAt(document.value, "apiVersion");
  return listItems(document)?.flatMap((item) => itemsOf(item) ?? withType(item, kind, apiVersion));
}

export function inputObject(document: InputDocument, fileName: string, isListed = false): InputObject {
  const text = (...path: string[]): string => textAt(document.value, ...path) ?? "";
  return {
    document,
    kind: text("kind"),
    apiVersion: text("apiVersion"),
    name: text("metadata", "name"),
    fileName,
    isListed,
  };
}

/** Known by what it holds, or else by its name, so that one which lacks its base domain is told so. */
export function isInstallConfig({ value, source }: InputDocument): boolean {
  const keys = isMapping(value) ? Object.keys(value).map((key) => key.toLowerCase()) : undefined;
  if (!keys || keys.includes("kind")) return false;
  const hasOwnKeys = keys.includes("basedomain") || (keys.includes("platform") && keys.includes("apiversion"));
  return hasOwnKeys || /^install-config\.ya?ml$/.test(source.name);
}

/** The documents of some files, each under what it is. */
class Sorted {
  readonly objects: InputObject[] = [];
  readonly lists: InputDocument[] = [];
  readonly installConfigs: ConfigFile[] = [];
  readonly strays: InputDocument[] = [];
  /** Those that are read as manifests. */
  readonly files: Source[] = [];

  constructor(files: readonly FoundFile[]) {
    for (const { source, fileName } of files) {
      const documents = documentsOf(source).value ?? [];
      // The installer reads its own file, and by other rules.
      if (documents.length === 1 && documents.every(isInstallConfig)) {
        this.installConfigs.push(openConfigFile(source));
        continue;
      }
      this.files.push(source);
      for (const document of documents) this.#add(document, fileName, false);
    }
  }

  #add(given: InputDocument, fileName: string, isListed: boolean): void {
    const items = itemsOf(given);
    if (items) this.lists.push(given);
    for (const item of items ?? []) this.#add(item, fileName, true);
    if (items) return;
    const isServed = !valueAt(given.value, "kind") && renderedPoolOf(given.value) !== undefined;
    const document = isServed ? asMachineConfig(given) : given;
    if (isObject(document)) this.objects.push(inputObject(document, fileName, isListed));
    else if (!isInstallConfig(document)) this.strays.push(document);
    else {
      const parsed = { value: document, diagnostics: [], caveats: [] };
      this.installConfigs.push({ source: document.source, form: "install-config", parsed });
    }
  }
}

/** A List that was named is what the user wants read. In a folder, it may be on its way to an install. */
function reportList(list: InputDocument, isNamed: boolean, findings: Findings): void {
  const outcome = manifestOf(list);
  if (!isNamed) return void accept(outcome, findings);
  for (const found of outcome.diagnostics)
    if (found.severity === "warning") findings.add({ ...found, severity: "note" });
}

function reportOnDump({ files, strays }: Sorted, findings: Findings): void {
  for (const file of files) {
    for (const found of documentsOf(file).diagnostics) if (found.code !== "file-encoding") findings.add(found);
  }
  for (const { at } of strays) {
    findings.warning("manifest-skipped", at(), "This is no Kubernetes object.", "Save it again with `oc get -o yaml`.");
  }
}

/** Refuses a path that cannot be read. What is wrong inside a file goes to `findings`. */
export function loadCollection(
  paths: readonly string[],
  options: CollectionOptions,
  snapshot: Snapshot,
  findings: Findings,
): Collection {
  if (paths.includes(STANDARD_INPUT)) filesAt(STANDARD_INPUT, options.flag, snapshot, findings);
  const found = outcomeOf((own) => findFiles(paths, { ...options, snapshot, findings: own }));
  const unreadable = found.diagnostics.filter(({ code }) => code === "file-unreadable");
  if (unreadable.length > 0) throw new Refusal(unreadable);
  const { files, nodeFiles } = accept(found, findings) ?? findings.stop();

  const [sorted, nodes] = [new Sorted(files), nodeFiles && new Sorted(nodeFiles)];
  const [installConfig, ...others] = sorted.installConfigs;
  for (const { parsed } of others) {
    const message = "This is a second install-config, but all that is read together counts as one cluster.";
    findings.error("document-count", parsed.value?.at(), message, "Run the command once for each cluster.");
  }

  const isOneFile = paths.length === 1 && !paths.some((path) => snapshot.isFolder(path));
  if (nodes || isDump(sorted.objects, isOneFile)) {
    for (const side of nodes ? [sorted, nodes] : [sorted]) reportOnDump(side, findings);
    return { objects: distinct(sorted.objects), installConfig, isDump: true, nodeConfigs: nodes?.objects };
  }
  for (const file of sorted.files) accept(documentsOf(file), findings);
  for (const stray of sorted.strays) accept(manifestOf(stray), findings);
  const namedFiles = new Set(
    paths.flatMap((path) => (snapshot.isFolder(path) ? [] : path === STANDARD_INPUT ? "<stdin>" : path)),
  );
  for (const list of sorted.lists) reportList(list, namedFiles.has(list.source.file), findings);
  return { objects: sorted.objects, installConfig, isDump: false };
}

/** The objects as manifests. One that its schema refuses is reported and left out. */
export function manifestsOf(objects: readonly InputObject[], findings: Findings): Manifest[] {
  return objects.flatMap(({ document, fileName }) => {
    const manifest = accept(manifestOf(document), findings);
    return manifest ? [{ ...manifest, fileName }] : [];
  });
}

/** Its row in the table of kinds, whichever version of that API it is written in. */
export function ruleOf({ kind, apiVersion }: InputObject): KindRule | undefined {
  const rule = ruleFor(kind);
  const isOwnGroup = rule?.apiVersions.some((known) => groupOf(known) === groupOf(apiVersion));
  return isOwnGroup || !rule?.hasNamesakes ? rule : undefined;
}

export function withKind(objects: readonly InputObject[], kind: string): InputObject[] {
  return objects.filter((object) => object.kind === kind && ruleOf(object));
}

/** The versions for which the cluster's FeatureGate lists gates. */
export function gatedVersions(objects: readonly InputObject[]): string[] {
  const gate = withKind(objects, "FeatureGate").findLast(({ name }) => name === "cluster");
  return listAt(gate?.document.value, "status", "featureGates").flatMap((entry) => textAt(entry, "version") || []);
}
