// What some paths say about one cluster: manifests, an install-config, a dump or a must-gather. `lint`, `diff`, `show`
// and `explain` all start here. Files are found and read as for a render, and then Lists are opened.
import { isDeepStrictEqual } from "node:util";
import { isMapping, listAt, textAt, valueAt } from "../formats/go/value";
import { type Findings, Refusal } from "../model/diagnostics/findings";
import type { Location } from "../model/diagnostics/location";
import { accept, errorsOf, outcomeOf } from "../model/diagnostics/outcome";
import { MCO_API_VERSION } from "../model/machine-config";
import type { Manifest } from "../model/manifests";
import type { InstallerState } from "./cluster-inputs";
import { type InputDocument, listItems } from "./documents";
import { distinct, idOf, isDump, isRendered, renderedPoolOf } from "./dump";
import { type CollectionOptions, findFiles, type FoundFile, installerStateIn } from "./find-files";
import { type ConfigFile, configFileOf, isInstallConfig, openConfigFile } from "./install-config";
import { groupOf, ruleFor } from "./kinds";
import { documentsOf } from "./manifest-stream";
import { filesAt, isObject, manifestOf } from "./manifests";
import { type FileCache, STANDARD_INPUT } from "./file-cache";
import type { Source } from "./source";
import { isUntranslated } from "./sources/butane";
import { isNodeConfig, PASS_THE_RESULT, type Unchecked } from "./sources/unchecked";
import { asTemplate, unwrap, type Wrapped } from "./sources/wrappers";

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

/** Under this file name, a pool replaces the one that the operator would write. */
export function replacingBuiltIn(object: InputObject): InputObject {
  return object.kind === "MachineConfigPool"
    ? { ...object, fileName: `${object.name}.machineconfigpool.yaml` }
    : object;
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
    else this.installConfigs.push(configFileOf(document, "install-config"));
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
    const inner = contents.objects.map(({ document, within, carrier }): InputObject => ({
      ...replacingBuiltIn(inputObject(document, object.fileName)),
      within,
      apartAs: carrier ?? object.apartAs,
    }));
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
  fileCache: FileCache,
  findings: Findings,
): Collection {
  if (paths.includes(STANDARD_INPUT)) filesAt(STANDARD_INPUT, options.flag, fileCache, findings);
  const found = outcomeOf((own) => findFiles(paths, { ...options, fileCache, findings: own }));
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

  const isOneFile = paths.length === 1 && !paths.some((path) => fileCache.isFolder(path));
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
    paths.flatMap((path) => (fileCache.isFolder(path) ? [] : path === STANDARD_INPUT ? "<stdin>" : path)),
  );
  for (const list of sorted.lists) reportList(list, namedFiles.has(list.source.file), findings);
  const installer = installerStateIn(paths, { ...options, fileCache, findings });
  return { ...opened(sorted.objects, sorted.unchecked), installConfig, installer, isDump: false };
}

/** The objects as manifests. One that its schema refuses is reported and left out. */
export function manifestsOf(objects: readonly InputObject[], findings: Findings): Manifest[] {
  return objects.flatMap(({ document, fileName }) => {
    const manifest = accept(manifestOf(document), findings);
    return manifest ? [{ ...manifest, fileName }] : [];
  });
}

/** The same, where the loader has had its say on them. */
export function quietManifests(objects: readonly InputObject[]): Manifest[] {
  return outcomeOf((findings) => manifestsOf(objects, findings)).value ?? [];
}

export function withKind(objects: readonly InputObject[], kind: string): InputObject[] {
  return objects.filter((object) => object.kind === kind && ruleFor(kind, groupOf(object.apiVersion)));
}

/** The versions for which the cluster's FeatureGate lists gates. */
export function gatedVersions(objects: readonly InputObject[]): string[] {
  const gate = withKind(objects, "FeatureGate").findLast(({ name }) => name === "cluster");
  return listAt(gate?.document.value, "status", "featureGates").flatMap((entry) => textAt(entry, "version") || []);
}

/** The object in whose lines a place lies. */
export function objectAt(objects: readonly InputObject[], location: Location | undefined): InputObject | undefined {
  return objects.findLast(
    ({ document }) => document.source.file === location?.file && (document.at().line ?? 0) <= (location.line ?? 0),
  );
}
