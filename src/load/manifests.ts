import { basename } from "node:path";
import { Findings, refuse } from "../model/diagnostics/findings";
import { nearest } from "../model/diagnostics/nearest";
import { compareStrings } from "../formats/go/strings";
import { isList, isMapping, type Value } from "../formats/go/value";
import type { Kinds, Manifest } from "../model/manifests";
import type { KubeObject } from "../model/object";
import { type InputDocument, partOf, readDocument, readDocuments } from "./documents";
import { isFolder, listFolder } from "./folders";
import { KINDS, ruleFor } from "./kinds";
import { manifestDocuments } from "./manifest-stream";
import { checkSchema } from "./schema";
import { locate, readSource, type Source } from "./source";

const FLAG = "--manifests";
const TYPE_KEYS = ["apiVersion", "kind"];
const MANIFEST_EXTENSION = /\.(ya?ml|json)$/i;

export function hasManifestExtension(path: string): boolean {
  return MANIFEST_EXTENSION.test(path);
}

/** Kubernetes finds the two type keys in any letter case, unlike all others. */
function respellTypeKeys(object: Record<string, Value | undefined>): void {
  for (const key of TYPE_KEYS.filter((name) => !(name in object))) {
    const written = Object.keys(object).findLast((name) => name.toLowerCase() === key.toLowerCase());
    if (written === undefined) continue;
    object[key] = object[written];
    delete object[written];
  }
}

function identify({ value, at }: InputDocument): KubeObject {
  if (isMapping(value)) respellTypeKeys(value);
  const missing = TYPE_KEYS.filter((key) => !isMapping(value) || !value[key] || typeof value[key] !== "string");
  if (missing.length === 0) return value as unknown as KubeObject;
  let fix = "Add what is missing, or move the file out of the manifests.";
  if (isMapping(value) && value.variant)
    fix = "This looks like a Butane config: run butane on it, and pass the result.";
  if (isMapping(value) && value.ignition)
    fix = "This looks like an Ignition config: put it under spec.config of a MachineConfig.";
  if (isMapping(value) && value.baseDomain)
    fix = "This looks like an install-config: give it to --install-config, and keep it apart from the manifests.";
  refuse("not-a-manifest", at(), `This document has no ${missing.join(" and no ")}.`, fix);
}

/** The items of what `oc get -o yaml` prints, or undefined for any other document. */
export function listItems(document: InputDocument): InputDocument[] | undefined {
  const { value } = document;
  if (!isMapping(value) || typeof value.kind !== "string" || !value.kind.endsWith("List")) return undefined;
  return isList(value.items) ? value.items.map((item, index) => partOf(document, ["items", index], item)) : undefined;
}

/** Upstream's Bootstrap.Run skips what it does not know without a word, which hides these mistakes. */
function warnIfSkippedByMistake(document: InputDocument, { apiVersion, kind }: KubeObject, findings: Findings): void {
  const warn = (key: string, cause: string, fix: string): void =>
    findings.warning("manifest-skipped", document.at(key), `${cause}, so an install skips it when it renders.`, fix);
  const groupOf = (text: string): string => text.slice(0, text.indexOf("/") + 1);
  const rule = ruleFor(kind);
  if (rule) {
    const isOwnGroup = rule.apiVersions.some((known) => groupOf(known) === groupOf(apiVersion));
    if (rule.hasNamesakes && !isOwnGroup) return;
    warn("apiVersion", `This ${kind} has the wrong apiVersion`, `Write apiVersion: ${rule.apiVersions[0]}.`);
  } else if (listItems(document)?.some(({ value }) => isMapping(value) && ruleFor(String(value.kind)))) {
    warn("kind", `This is a ${kind}, not a manifest`, 'Write each item as a document of its own, with "---" between.');
  } else {
    const inGroup = Object.entries(KINDS).filter(([, { apiVersions }]) => apiVersions.includes(apiVersion));
    const meant = nearest(
      kind,
      inGroup.filter(([, { hasNamesakes }]) => !hasNamesakes).map(([name]) => name),
    );
    if (meant && Math.abs(meant.length - kind.length) < 2) {
      warn("kind", `The kind ${kind} is not known`, `Did you mean ${meant}?`);
    }
  }
}

/** A document as a manifest, or undefined if its schema refuses it. */
function toManifest(document: InputDocument, fileName: string, findings: Findings): Manifest | undefined {
  const object = identify(document);
  const rule = ruleFor(object.kind);
  if (!rule?.apiVersions.includes(object.apiVersion)) {
    warnIfSkippedByMistake(document, object, findings);
    return { value: object, at: document.at, fileName, foreign: true };
  }
  const checked = checkSchema<KubeObject>(rule.schema, document, findings);
  return checked && { ...checked, fileName, scalarText: document.scalarText, isJson: document.isJson };
}

export function manifestsIn(source: Source, findings: Findings): Manifest[] {
  const documents = findings.attempt(() => manifestDocuments(source, findings)) ?? [];
  return documents.flatMap((document) => findings.attempt(() => toManifest(document, source.name, findings)) ?? []);
}

/** Upstream reads every file, whatever its name. A README beside the manifests need not stop a preview, though. */
function isStray(source: Source, findings: Findings): boolean {
  if (hasManifestExtension(source.name)) return false;
  const trial = new Findings();
  if (trial.attempt(() => readDocuments(source, trial).map(identify))) return false;
  const message = "This file holds no manifest and was skipped. An install would stop at it.";
  const location = { file: source.file, name: source.name };
  findings.warning("manifest-skipped", location, message, "Keep it out of the installer's folders.");
  return true;
}

/** The files that `paths` name, as bootkube.sh would copy them into one folder: by name, the later one winning. */
function filesByName(paths: readonly string[], findings: Findings): Source[] {
  const sources = new Map<string, Source>();
  for (const path of paths) {
    const inFolder = isFolder(path);
    const listing = inFolder ? findings.attempt(() => listFolder(path, FLAG)) : { files: [path], folders: [] };
    for (const folder of listing?.folders ?? []) {
      const location = { file: folder, name: basename(folder) };
      findings.warning("manifest-skipped", location, "Subfolders are not read.", `Name it with a ${FLAG} of its own.`);
    }
    for (const file of listing?.files ?? []) {
      const source = findings.attempt(() => readSource(file, FLAG));
      if (!source || (inFolder && isStray(source, findings))) continue;
      if (sources.get(source.name)?.bytes.equals(source.bytes) === false) {
        const message = `This file replaces an earlier one named ${source.name}, which is not read.`;
        const fix = "To keep both, rename one. If that is meant, leave the earlier one out.";
        findings.warning("manifest-replaced", locate(source, 0), message, fix);
      }
      sources.set(source.name, source);
    }
  }
  return [...sources.values()].sort((a, b) => compareStrings(a.name, b.name));
}

export function readManifests(paths: readonly string[], findings: Findings): Manifest[] {
  return filesByName(paths, findings).flatMap((source) => manifestsIn(source, findings));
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
