// What some paths say about one cluster: manifests, an install-config, a dump or a must-gather. `lint`, `diff`, `show`
// and `explain` all start here. Files are found and read as for a render, and then Lists are opened.
import { basename, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isMapping, listAt, textAt, valueAt } from "../formats/go/value";
import { type Findings, Refusal } from "../model/diagnostics/findings";
import { accept, errorsOf, outcomeOf } from "../model/diagnostics/outcome";
import type { Manifest } from "../model/manifests";
import type { InstallerState } from "./cluster-inputs";
import { type InputDocument, listItems, readDocument } from "./documents";
import { distinct, gatheredFiles, gatheredFolders, idOf, isDump, isRendered, renderedPoolOf } from "./dump";
import { type ConfigFile, openConfigFile } from "./install-config";
import { assetFiles, isInstallerFolder, isMerged, pointersIn } from "./installer-files";
import { groupOf, type KindRule, ruleFor } from "./kinds";
import { documentsOf, hasManifestExtension } from "./manifest-stream";
import { filesAt, filesIn, inOneFolder, isObject, manifestOf, warnOfSubfolder } from "./manifests";
import { isReleaseFolder } from "./release-folder";
import { isRenderedFolder } from "./rendered-folder";
import { type Snapshot, STANDARD_INPUT } from "./snapshot";
import type { Source } from "./source";
import { isAccountedFor, kustomizationIn, mayHoldManifests, translated, usedBy, withoutUsed } from "./sources";
import { isUntranslated } from "./sources/butane";
import { isNodeConfig, PASS_THE_RESULT, type Unchecked } from "./sources/unchecked";
import { asTemplate, unwrap, type Wrapped } from "./sources/wrappers";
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
  /** The wrappers around it, the outermost first, as `Policy/nodes`. */
  readonly within?: readonly string[];
  /** The wrapper or the subfolder's kustomization that it came by, either of which picks its own clusters. */
  readonly apartAs?: object;
}

export interface Collection {
  /** In the order in which an install reads them. */
  readonly objects: readonly InputObject[];
  /** What may reach nodes, but cannot be judged as it stands. It is for each command to name. */
  readonly unchecked?: readonly Unchecked[];
  /** Of each wrapper with node configuration, the settings that decide whether and where that applies. */
  readonly wrappers?: readonly Wrapped[];
  readonly installConfig?: ConfigFile;
  /** Only of a folder that the installer wrote. */
  readonly installer?: InstallerState;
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
  /** It lies in a subfolder that no install reads, where a repository keeps all kinds of files. */
  readonly isBelow?: boolean;
}

const INSTALLER_FOLDERS = ["manifests", "openshift"];
/** The installer writes these too, and they hold nothing for the operator. */
const INSTALLER_EXTRAS = ["auth", "cluster-api", "tls"];
/** Those of /etc/mcs/bootstrap on the bootstrap host. */
const SERVER_FOLDERS = ["machine-configs", "machine-pools", "controller-config"];

/** An install takes no manifest from the top of the installer's folder, but `lint` checks whatever it finds. */
function filesAtTop(folder: string, { flag, readsSubfolders, snapshot, findings }: Context): Source[] {
  const sources = snapshot
    .list(folder, flag)
    .files.filter(hasManifestExtension)
    .map((path) => snapshot.read(path, flag));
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

function installerStateIn(paths: readonly string[], { flag, snapshot, findings }: Context): InstallerState | undefined {
  const folder = paths.find((path) => isInstallerFolder(path, snapshot));
  if (folder === undefined) return undefined;
  const pointers = Object.entries(pointersIn(folder, snapshot)).flatMap(([pool, path]) => {
    const pointer = findings.attempt(() => readDocument(snapshot.read(path, flag), findings));
    return pointer ? [[pool, pointer] as const] : [];
  });
  return { pointers: new Map(pointers), beforeIgnitionConfigs: !isMerged(folder, snapshot) };
}

function filesOf(paths: readonly string[], context: Context): Source[] {
  const { flag, readsSubfolders, snapshot, findings } = context;
  const read = (path: string): Source[] => {
    if (isInstallerFolder(path, snapshot)) return filesAtTop(path, context);
    const sources = filesAt(path, flag, snapshot, findings);
    // Beside a kustomization that cannot be built, the files are still worth checking one by one.
    const isBlocked = readsSubfolders && snapshot.isFolder(path) && sources.some(({ made }) => made?.isBlocked);
    return isBlocked ? [...sources, ...filesIn(path, flag, snapshot, findings)] : sources;
  };
  return inOneFolder(
    withoutUsed(
      paths.flatMap((path) => findings.attempt(() => read(path)) ?? []),
      snapshot,
    ),
    findings,
  );
}

/** Those of a subfolder, where only a file's name says that it is meant as a manifest. */
function filesBeside(folder: string, { flag, snapshot, findings }: Context): Source[] {
  const read = (path: string): Source[] =>
    findings.attempt(() => [translated(snapshot.read(path, flag), snapshot)]) ?? [];
  const built = [kustomizationIn(folder, snapshot) ?? []].flat().flatMap(read);
  if (built.some(({ made }) => !made?.isBlocked)) return built;
  const isPlain = (path: string): boolean => mayHoldManifests(path) || /\.(ya?ml|json)\.(tmpl|tpl|j2)$/i.test(path);
  return snapshot.list(folder, flag).files.filter(isPlain).flatMap(read);
}

/** Two subfolders may each have a file of one name, and neither replaces the other. */
function filesBelow(top: string, named: readonly string[], known: readonly Source[], context: Context): FoundFile[] {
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
      if (parent === top && INSTALLER_EXTRAS.includes(basename(folder)) && isInstallerFolder(top, snapshot)) return [];
      if (!readsSubfolders && !(parent === top && SERVER_FOLDERS.includes(basename(folder)))) {
        if (!isAccountedFor(folder, known, snapshot)) warnOfSubfolder(folder, "Name it as the source.", findings);
        return [];
      }
      // Golden files and a release folder often lie beside the manifests.
      if (isRenderedFolder(folder, snapshot) || isReleaseFolder(folder, snapshot)) return [];
      const files = filesBeside(folder, context)
        .filter(({ file }) => isNew(file))
        .map((source) => ({ source, fileName: `${relative(top, folder)}/${source.name}`, isBelow: true }));
      return [...files, ...walk(folder)];
    });
  }

  const installers = assetFiles(top, [], snapshot, findings, (folders) => filesOf(folders.filter(isNew), context));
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
  const known = filesOf(plain, context);
  const below = (path: string): FoundFile[] =>
    (snapshot.isFolder(path) && findings.attempt(() => filesBelow(path, plain, known, context))) || [];
  const found = [...known.map(underOwnName), ...plain.flatMap(below)];
  const isUsed = usedBy(
    found.map(({ source }) => source),
    snapshot,
  );
  const files = found.filter(({ source }) => !isUsed(source.file));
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

/** No document of it says what it is, or looks like a config. */
function isUnrelated(source: Source): boolean {
  const isConfig = (document: InputDocument): boolean =>
    isInstallConfig(document) ||
    ["kind", "Kind", "metadata", "items", "ignition", "variant"].some((key) => valueAt(document.value, key));
  const documents = source.made ? undefined : documentsOf(source).value;
  return documents !== undefined && documents.length > 0 && !documents.some(isConfig);
}

/** The documents of some files, each under what it is. */
class Sorted {
  readonly objects: InputObject[] = [];
  readonly lists: InputDocument[] = [];
  readonly installConfigs: ConfigFile[] = [];
  readonly strays: InputDocument[] = [];
  /** Those that are read as manifests. */
  readonly files: Source[] = [];
  /** Those in subfolders that have nothing of Kubernetes, or are templates for something other than nodes. */
  readonly unrelated: Source[] = [];
  readonly unchecked: Unchecked[] = [];

  constructor(files: readonly FoundFile[]) {
    for (const { source, fileName, isBelow } of files) {
      const documents = documentsOf(source).value ?? [];
      // The installer reads its own file, and by other rules.
      if (documents.length === 1 && documents.every(isInstallConfig)) {
        this.installConfigs.push(openConfigFile(source));
        continue;
      }
      const inTemplate = isBelow && !source.made ? asTemplate(source) : undefined;
      this.unchecked.push(...(inTemplate ?? []));
      if (inTemplate?.length === 0 || (isBelow && !inTemplate && isUnrelated(source))) this.unrelated.push(source);
      if (inTemplate || this.unrelated.at(-1) === source) continue;
      this.files.push(source);
      const apartAs = isBelow && source.made?.isKustomization ? source : undefined;
      for (const document of documents) this.#add(document, fileName, false, apartAs);
    }
  }

  #add(given: InputDocument, fileName: string, isListed: boolean, apartAs?: Source): void {
    if (isUntranslated(given)) return void this.unchecked.push(...unwrap(given).unchecked);
    const items = itemsOf(given);
    if (items) this.lists.push(given);
    for (const item of items ?? []) this.#add(item, fileName, true, apartAs);
    if (items) return;
    const isServed = !valueAt(given.value, "kind") && renderedPoolOf(given.value) !== undefined;
    const document = isServed ? asMachineConfig(given) : given;
    if (isObject(document)) this.objects.push({ ...inputObject(document, fileName, isListed), apartAs });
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

/** The objects with what they wrap, and without what cannot be judged. */
function opened(
  given: readonly InputObject[],
  inFiles: readonly Unchecked[],
): Pick<Collection, "objects" | "unchecked" | "wrappers"> {
  const [unchecked, wrappers] = [[...inFiles], [] as Wrapped[]];
  const objects = given.flatMap((object): InputObject[] => {
    const contents = unwrap(object.document);
    unchecked.push(...contents.unchecked);
    wrappers.push(...contents.settings);
    if (isNodeConfig(object.document.value)) return contents.objects.length > 0 ? [object] : [];
    const inner = contents.objects.map(({ document, within, carrier }): InputObject => {
      const found = inputObject(document, object.fileName);
      // Under this name, a pool replaces the one that the operator would write.
      const fileName = found.kind === "MachineConfigPool" ? `${found.name}.machineconfigpool.yaml` : found.fileName;
      return { ...found, fileName, within, apartAs: carrier ?? object.apartAs };
    });
    return [object, ...inner];
  });
  return { objects, unchecked, wrappers };
}

/** Wrappers for different clusters may hold objects of one name. The first counts, unless one stands outside any. */
export function forOneCluster(collection: Collection): Collection {
  const taken = new Map(collection.objects.filter(({ within }) => !within).map((object) => [idOf(object), object]));
  const unchecked = [...(collection.unchecked ?? [])];
  const objects = collection.objects.filter((object) => {
    const { document, kind, name, within } = object;
    const first = taken.get(idOf(object)) ?? object;
    taken.set(idOf(object), first);
    if (!within || first === object) return true;
    const cause = `another ${kind} of that name is used, and a cluster can have only one`;
    const isSame = isDeepStrictEqual(first.document.value, document.value);
    if (!isSame)
      unchecked.push({ document, kind, name, within, location: document.at("kind"), cause, fix: PASS_THE_RESULT });
    return false;
  });
  return { ...collection, objects, unchecked };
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
  const missing = sorted.files
    .flatMap((file) => errorsOf(documentsOf(file)))
    .filter(({ code }) => code === "program-missing");
  if (missing.length > 0) throw new Refusal(missing);
  const [unrelated, ...more] = sorted.unrelated;
  if (unrelated) {
    const subject = more.length > 0 ? `This file and ${more.length} more in subfolders hold` : "This file holds";
    const fix = "If one is meant as a manifest, name it alone to see what it lacks.";
    findings.note(
      "manifest-skipped",
      { file: unrelated.file, name: unrelated.name },
      `${subject} no manifest for nodes.`,
      fix,
    );
  }
  const [installConfig, ...others] = sorted.installConfigs;
  for (const { parsed } of others) {
    const message = "This is a second install-config, but all that is read together counts as one cluster.";
    findings.error("document-count", parsed.value?.at(), message, "Run the command once for each cluster.");
  }

  const isOneFile = paths.length === 1 && !paths.some((path) => snapshot.isFolder(path));
  if (nodes || isDump(sorted.objects, isOneFile)) {
    for (const side of nodes ? [sorted, nodes] : [sorted]) reportOnDump(side, findings);
    const objects = distinct(sorted.objects);
    // Beside a cluster's own rendered configs, a wrapper is for other clusters, or has had its effect.
    const contents = nodes || objects.some(isRendered) ? { objects } : opened(objects, sorted.unchecked);
    return { ...contents, installConfig, isDump: true, nodeConfigs: nodes?.objects };
  }
  for (const file of sorted.files) accept(documentsOf(file), findings);
  for (const stray of sorted.strays) accept(manifestOf(stray), findings);
  const namedFiles = new Set(
    paths.flatMap((path) => (snapshot.isFolder(path) ? [] : path === STANDARD_INPUT ? "<stdin>" : path)),
  );
  for (const list of sorted.lists) reportList(list, namedFiles.has(list.source.file), findings);
  const installer = installerStateIn(paths, { ...options, snapshot, findings });
  return { ...opened(sorted.objects, sorted.unchecked), installConfig, installer, isDump: false };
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
