// Files to manifests, as an install reads them. Every command's manifests come through here.
import { basename, resolve } from "node:path";
import { compareStrings } from "../formats/go/strings";
import { isList, isMapping, setMember, textAt, type Value } from "../formats/go/value";
import { type Findings, refuse } from "../model/diagnostics/findings";
import { accept, onceEach, unlessRefused } from "../model/diagnostics/outcome";
import { nearest } from "../model/diagnostics/wording";
import { MCO_GROUP } from "../model/machine-config";
import type { Kinds, Manifest } from "../model/manifests";
import type { KubeObject } from "../model/object";
import { type InputDocument, listItems, readDocument } from "./documents";
import { groupOf, isAddOn, type KindRule, KINDS, ruleFor } from "./kinds";
import { documentsOf, hasManifestExtension } from "./manifest-stream";
import { checkSchema } from "./schema";
import { type FileCache, pathsIn, STANDARD_INPUT } from "./file-cache";
import { locate, type Source } from "./source";
import {
  isAccountedFor,
  kustomizationIn,
  mayHoldManifests,
  namedFile,
  plainFilesIn,
  translated,
  usedBy,
  withoutUsed,
} from "./sources";
import { isButane, isUntranslated } from "./sources/butane";
import { nodeKindsIn } from "./sources/unchecked";
import { unwrap } from "./sources/wrappers";

const FLAG = "--manifests";
const TYPE_KEYS = ["apiVersion", "kind"];

/** Kubernetes finds the two type keys in any letter case, unlike all others. */
function respellTypeKeys(object: Record<string, Value | undefined>): void {
  for (const key of TYPE_KEYS.filter((name) => !(name in object))) {
    const written = Object.keys(object).findLast((name) => name.toLowerCase() === key.toLowerCase());
    if (written === undefined) continue;
    object[key] = object[written];
    delete object[written];
  }
}

function missingTypeKeys({ value }: InputDocument): string[] {
  if (isMapping(value)) respellTypeKeys(value);
  return TYPE_KEYS.filter((key) => !isMapping(value) || !value[key] || typeof value[key] !== "string");
}

/** Whether a document says what it is. */
export function isObject(document: InputDocument): boolean {
  return missingTypeKeys(document).length === 0;
}

function copied(value: Value): Value {
  if (isList(value)) return value.map(copied);
  if (!isMapping(value)) return value;
  const copy: Record<string, Value> = {};
  for (const key of Object.keys(value)) setMember(copy, key, copied(value[key] ?? null));
  return copy;
}

/** Checking a document edits it, and the one that was parsed is shared. */
export function copyOf(document: InputDocument): InputDocument {
  return { ...document, value: copied(document.value) };
}

function identify(document: InputDocument): KubeObject {
  const { value, at } = document;
  const missing = missingTypeKeys(document);
  if (missing.length === 0) return value as unknown as KubeObject;
  let fix = "Add what is missing, or move the file out of the manifests.";
  if (isMapping(value) && value.variant)
    fix = "This looks like a Butane config for another system: write variant: openshift.";
  if (isMapping(value) && value.ignition)
    fix = "This looks like an Ignition config: put it under spec.config of a MachineConfig.";
  if (isMapping(value) && value.baseDomain)
    fix = "This looks like an install-config: give it to --install-config, and keep it apart from the manifests.";
  refuse("not-a-manifest", at(), `This document has no ${missing.join(" and no ")}.`, fix);
}

/** Upstream's Bootstrap.Run skips what it does not know without a word, which hides these mistakes. */
function warnIfSkippedByMistake(document: InputDocument, { apiVersion, kind }: KubeObject, findings: Findings): void {
  const warn = (key: string, cause: string, fix: string): void =>
    findings.warning("manifest-skipped", document.at(key), `${cause}, so an install skips it when it renders.`, fix);
  const isKnown = (name: string): boolean => ruleFor(name) !== undefined && !isAddOn(name);
  const rule = ruleFor(kind);
  if (rule) {
    if (!rule.schema || !ruleFor(kind, groupOf(apiVersion))) return;
    warn("apiVersion", `This ${kind} has the wrong apiVersion`, `Write apiVersion: ${rule.apiVersions[0]}.`);
  } else if (listItems(document)?.some(({ value }) => isKnown(textAt(value, "kind") ?? kind.replace(/List$/, "")))) {
    warn("kind", `This is a ${kind}, not a manifest`, 'Write each item as a document of its own, with "---" between.');
  } else {
    const inGroup = Object.entries<KindRule>(KINDS).filter(([, { apiVersions }]) => apiVersions.includes(apiVersion));
    const meant = nearest(
      kind,
      inGroup.filter(([name, { hasNamesakes }]) => isKnown(name) && !hasNamesakes).map(([name]) => name),
    );
    if (meant && Math.abs(meant.length - kind.length) < 2) {
      warn("kind", `The kind ${kind} is not known`, `Did you mean ${meant}?`);
    } else if (groupOf(apiVersion) === MCO_GROUP && !/^MachineConfigNode$|List$/.test(kind)) {
      warn("kind", `The Machine Config Operator has no kind ${kind}`, "Check the kind and the apiVersion.");
    }
  }
}

/** A document as a manifest, unless it is none or its schema refuses it. */
export const manifestOf = onceEach((document: InputDocument, findings): Manifest | undefined => {
  const { at, scalarText, isJson, source } = document;
  const object = identify(document);
  const rule = ruleFor(object.kind);
  if (!rule?.schema || !rule.apiVersions.includes(object.apiVersion)) {
    warnIfSkippedByMistake(document, object, findings);
    return { value: object, at, fileName: source.name, foreign: true };
  }
  const checked = checkSchema<KubeObject>(rule.schema, copyOf(document), findings);
  // With the spread first, Node 20 would give each manifest a hidden class of its own, which slows every read.
  return (
    checked && { fileName: source.name, scalarText, isJson, jsonText: isJson ? source.text : undefined, ...checked }
  );
});

export function manifestsIn(source: Source, findings: Findings): Manifest[] {
  const documents = accept(documentsOf(source), findings) ?? [];
  if (!source.made) return documents.flatMap((document) => accept(manifestOf(document), findings) ?? []);
  // What a program makes counts as one file, in the order in which it was printed.
  return documents
    .flatMap((document) => (!isUntranslated(document) && accept(manifestOf(document), findings)) || [])
    .map((manifest) => ({ ...manifest, fileName: source.name }));
}

/** Upstream reads every file, whatever its name. A README beside the manifests need not stop a preview, though. */
function isStray(source: Source, findings: Findings): boolean {
  if (source.made || hasManifestExtension(source.name)) return false;
  const { value: documents } = documentsOf(source);
  if (documents?.every(isObject)) return false;
  const message = "This file holds no manifest and was skipped. An install would stop at it.";
  const location = { file: source.file, name: source.name };
  findings.warning("manifest-skipped", location, message, "Keep it out of the installer's folders.");
  return true;
}

/** The step before it in a pipe has failed, most likely. */
function checkNotEmpty(source: Source): Source {
  if (documentsOf(source).value?.length !== 0) return source;
  const fix = "Check the command that writes to this one.";
  refuse("document-count", { file: source.file, name: source.name }, "Standard input is empty.", fix);
}

/** A folder's files that hold manifests, whether it has a kustomization or not. */
export function filesIn(folder: string, flag: string, fileCache: FileCache, findings: Findings): Source[] {
  return plainFilesIn(folder, flag, fileCache, findings).filter((source) => !isStray(source, findings));
}

/** The files at a path: itself, a folder's kustomization, or else those of the folder that hold manifests. */
export function filesAt(path: string, flag: string, fileCache: FileCache, findings: Findings): Source[] {
  if (path === STANDARD_INPUT) return [namedFile(checkNotEmpty(fileCache.read(path, flag)), fileCache)];
  if (!fileCache.isFolder(path)) return [namedFile(fileCache.read(path, flag), fileCache)];
  const kustomization = kustomizationIn(path, fileCache);
  if (kustomization === undefined) return filesIn(path, flag, fileCache, findings);
  return [translated(fileCache.read(kustomization, flag), fileCache)];
}

/** As bootkube.sh copies files into one folder: in name order, and a later one replaces its namesake. */
export function inOneFolder(sources: readonly Source[], findings: Findings): Source[] {
  const byName = new Map<string, Source>();
  for (const source of sources) {
    // Kustomizations all have one name, and no install copies them.
    const key = source.made?.isKustomization ? resolve(source.file) : source.name;
    if (byName.get(key)?.bytes.equals(source.bytes) === false) {
      const message = `This file replaces an earlier one named ${source.name}, which is not read.`;
      const fix = "To keep both, rename one. If that is meant, leave the earlier one out.";
      findings.warning("manifest-replaced", locate(source, 0), message, fix);
    }
    byName.set(key, source);
  }
  return [...byName.values()].sort((a, b) => compareStrings(a.name, b.name));
}

export function warnOfSubfolder(folder: string, fix: string, findings: Findings): void {
  findings.warning("manifest-skipped", { file: folder, name: basename(folder) }, "Subfolders are not read.", fix);
}

/** The files of `--manifests`, in the order of the paths. */
export function givenFiles(paths: readonly string[], fileCache: FileCache, findings: Findings): Source[] {
  const sources = paths.flatMap((path) => findings.attempt(() => filesAt(path, FLAG, fileCache, findings)) ?? []);
  for (const path of paths.filter((one) => fileCache.isFolder(one))) {
    warnOfHidden(path, sources, fileCache, findings);
    for (const folder of findings.attempt(() => fileCache.list(path, FLAG).folders) ?? []) {
      if (!isAccountedFor(folder, sources, fileCache))
        warnOfSubfolder(folder, `Name it with a ${FLAG} of its own.`, findings);
    }
  }
  return withoutUsed(sources, fileCache);
}

/** The same files, as an install has them. */
export function manifestFiles(paths: readonly string[], fileCache: FileCache, findings: Findings): Source[] {
  return inOneFolder(givenFiles(paths, fileCache, findings), findings);
}

/** The one object of a file that a flag names. */
export function readObject<K extends keyof Kinds>(source: Source, kind: K, findings: Findings): Manifest<Kinds[K]> {
  const whole = readDocument(source, findings);
  const [onlyItem, secondItem] = listItems(whole) ?? [];
  const document = onlyItem && !secondItem ? onlyItem : whole;
  const found = identify(document);
  const { apiVersions, schema } = KINDS[kind];
  if (found.kind !== kind || !apiVersions.includes(found.apiVersion)) {
    const message = `Expected a ${kind} of ${apiVersions[0]}, but this is a ${found.kind} of ${found.apiVersion}.`;
    refuse("wrong-kind", document.at("kind"), message, "Check that the flag names the right file.");
  }
  const checked = checkSchema<Kinds[K]>(schema, document, findings) ?? findings.stop();
  return { ...checked, fileName: source.name };
}

// No hidden file is read as a manifest, as with bootkube.sh's `cp folder/*`. One that was meant as a manifest is named.

function holdsNodeConfig(source: Source): boolean {
  if (isButane(source)) return true;
  const documents = documentsOf(source).value;
  const reachesNodes = (document: InputDocument): boolean => {
    const { objects, unchecked } = unwrap(document);
    return objects.length + unchecked.length > 0;
  };
  // A CI script may quote a manifest, but indents it.
  const startsLine = ({ offset }: { offset: number }): boolean => offset === 0 || source.text[offset - 1] === "\n";
  return documents ? documents.some(reachesNodes) : nodeKindsIn(source.text).some(startsLine);
}

/** A folder's hidden files with node configuration, but for those among `known` or a part of one. */
export function hiddenManifests(folder: string, known: readonly Source[], fileCache: FileCache): Source[] {
  const entries = fileCache.isFolder(folder) ? unlessRefused(() => fileCache.entries(folder, "")) : undefined;
  // Under "._", macOS keeps a file's attributes.
  const paths = (entries ?? [])
    .filter(({ name, kind }) => kind === "file" && /^\.(?!_)/.test(name) && mayHoldManifests(name))
    .map(({ name }) => pathsIn(folder)(name));
  if (paths.length === 0 || kustomizationIn(folder, fileCache) !== undefined) return [];
  const isUsed = usedBy(known, fileCache);
  return paths
    .filter((path) => !isUsed(path) && !known.some(({ file }) => resolve(file) === resolve(path)))
    .flatMap((path) => unlessRefused(() => fileCache.read(path, "")) ?? [])
    .filter(holdsNodeConfig);
}

export function warnOfHidden(folder: string, known: readonly Source[], fileCache: FileCache, findings: Findings): void {
  for (const { file, name } of hiddenManifests(folder, known, fileCache)) {
    const message = "This file holds node configuration, but is not read, because its name starts with a dot.";
    const fix = "Remove the dot, or move the file away: `oc apply -f` on its folder may still apply it.";
    findings.warning("manifest-skipped", { file, name }, message, fix);
  }
}
