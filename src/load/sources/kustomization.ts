// What a kustomization is made of. Kustomize is run on copies of just these files, so it meets nothing remote.
import { basename, dirname, isAbsolute, join, relative, resolve } from "node:path";
import { isList, isMapping, type Mapping, type Path, textAt, type Value, valueAt } from "../../formats/go/value";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { outcomeOf } from "../../model/diagnostics/outcome";
import { type InputDocument, readDocument, readDocuments } from "../documents";
import type { FileCache } from "../file-cache";
import type { Source } from "../source";
import { embeddedAt, type Place } from "./positions";

const FLAG = "a path in the kustomization";
const FILE_NAMES = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
/** What Kustomize downloads or clones, even if a folder of that name exists. */
const REMOTE = /^(?:[a-z][a-z\d+.-]*:\/\/|git::|gh:|github\.com[/:]|[a-z][\w-]*@)/i;
const BASES = ["resources", "bases", "components"];
const PLUGINS = ["generators", "transformers", "validators"];
const HELM = ["helmcharts", "helmchartinflationgenerator"];

/** Where a kustomization, or the config of a built-in plugin, names a file. `*` is each item of a list. */
const PATCH_FIELDS = [
  "patches.*.path",
  "patches.*",
  "patchesstrategicmerge.*",
  "patchesjson6902.*.path",
  "path",
  "paths.*",
];
const INLINE_PATCH_FIELDS = ["patches.*.patch", "patchesjson6902.*.patch", "patch"];
const GENERATORS = ["configmapgenerator.*.", "secretgenerator.*.", ""];
const FILE_FIELDS = [
  ...GENERATORS.flatMap((generator) => ["files.*", "envs.*", "env"].map((field) => generator + field)),
  ...["crds.*", "configurations.*", "openapi.path", "replacements.*.path", "targetfilepath"],
];

export interface Patch {
  /** A partial object, or a list of JSON Patch operations. */
  readonly document: InputDocument;
  readonly target?: Value;
}

/** One folder's part. */
export interface Tier {
  readonly folder: string;
  /** That folder's real path. */
  readonly real: string;
  readonly document: InputDocument;
  /** The kustomization for a tree of copies, which has no links. */
  readonly value: Mapping;
}

export interface Kustomization {
  /** Bases first, and the folder that was asked for last. */
  readonly tiers: Tier[];
  /** All but the kustomization files, by real path. */
  readonly files: Map<string, Source>;
  /** In the order in which they are applied. */
  readonly patches: Patch[];
  readonly patchFiles: string[];
  /** The files that generators put into ConfigMaps and Secrets, among others. */
  readonly generated: { readonly key: string; readonly source: Source }[];
}

/** Go's JSON decoder takes a key in any letter case. */
const folded = (key: string): string => key.toUpperCase().toLowerCase();

/** The paths that match a field such as `patches.*.path`. */
function pathsOf(value: Value | undefined, field: string): Path[] {
  if (field === "") return value === undefined || value === null ? [] : [[]];
  const [step, ...rest] = field.split(".");
  const members = isList(value) ? [...value.entries()] : isMapping(value) ? Object.entries(value) : [];
  return members
    .filter(([key]) => (typeof key === "number" ? step === "*" : folded(key) === step))
    .flatMap(([key, member]) => pathsOf(member, rest.join(".")).map((path) => [key, ...path]));
}

function textsOf(document: InputDocument, fields: readonly string[]): (Place & { text: string })[] {
  return fields
    .flatMap((field) => pathsOf(document.value, field))
    .flatMap((path) => {
      const text = textAt(document.value, ...path);
      return text ? [{ document, path, text }] : [];
    });
}

export function kustomizationIn(folder: string, fileCache: FileCache): string | undefined {
  return FILE_NAMES.map((name) => join(folder, name)).find(
    (path) => fileCache.exists(path) && !fileCache.isFolder(path),
  );
}

export function isKustomizationFile(path: string): boolean {
  return FILE_NAMES.includes(basename(path));
}

const isInline = (text: string): boolean => /\n|^\s*[{[]|: /.test(text.trim());

function withBases(kustomization: Mapping, bases: ReadonlyMap<string, string>): Mapping {
  // With "./", no folder's name passes for an address.
  const moved = (item: Value): Value => (typeof item === "string" && bases.has(item) ? `./${bases.get(item)}` : item);
  return Object.fromEntries(
    Object.entries(kustomization).map(([key, member]) => [
      key,
      BASES.includes(folded(key)) && isList(member) ? member.map(moved) : member,
    ]),
  );
}

/** Follows a kustomization's references. What keeps it from being built goes to `findings`. */
class Walk {
  readonly found: Kustomization = { tiers: [], files: new Map(), patches: [], patchFiles: [], generated: [] };
  readonly #seen = new Set<string>();
  readonly #open = new Set<string>();

  constructor(
    readonly top: string,
    readonly fileCache: FileCache,
    readonly findings: Findings,
  ) {}

  /** Stored locations name a file as seen from the folder that was asked for. */
  #read(path: string): Source {
    return { ...this.fileCache.read(path, FLAG), name: relative(this.top, path) };
  }

  #notBuilt({ document, path }: Place, cause: string, fix: string): void {
    const message = `${cause}, so this kustomization is not built, and what it makes is not checked.`;
    this.findings.error("kustomize-not-built", document.at(...path), message, fix);
  }

  #plugin(place: Place, what: string): void {
    const fix = "Build it yourself, and pass the result as a file or on standard input.";
    this.#notBuilt(place, `${what} needs a plugin, and plugins stay off`, fix);
  }

  /** The local path that a reference means, unless there is none. */
  #resolve(folder: string, name: string, place: Place): string | undefined {
    if (REMOTE.test(name)) {
      const fix = "Keep a copy in the repository (see `kustomize localize`), or build it yourself and pass the result.";
      return void this.#notBuilt(place, "This is remote, and mco-render never uses the network", fix);
    }
    const plain = join(folder, name);
    // Kustomize takes ".." from where a linked folder really is.
    const real = resolve(this.fileCache.realPath(folder), name);
    const path = resolve(this.fileCache.realPath(folder)) === resolve(folder) || !name.includes("..") ? plain : real;
    if (!isAbsolute(name) && this.fileCache.exists(path)) return path;
    const message = isAbsolute(name) ? "This path is absolute." : "There is no such file or folder.";
    const fix = "Write the path as seen from the kustomization's folder.";
    return void this.findings.error("kustomize", place.document.at(...place.path), message, fix);
  }

  #file(folder: string, name: string, place: Place): Source | undefined {
    const path = this.#resolve(folder, name, place);
    const source = path === undefined ? undefined : this.findings.attempt(() => this.#read(path));
    if (source) this.found.files.set(resolve(this.fileCache.realPath(folder), name), source);
    return source;
  }

  #documents(source: Source | undefined): InputDocument[] {
    // Kustomize's parser decides what is wrong in a file. Ours only finds positions.
    return (source && outcomeOf((findings) => readDocuments(source, findings)).value) ?? [];
  }

  #references(folder: string, document: InputDocument): void {
    for (const entry of textsOf(document, [...PATCH_FIELDS, ...INLINE_PATCH_FIELDS])) {
      const isText = isInline(entry.text) || entry.path.at(-1) === "patch";
      const source = isText && !REMOTE.test(entry.text) ? undefined : this.#file(folder, entry.text, entry);
      if (source) this.found.patchFiles.push(source.file);
      const target = valueAt(document.value, ...entry.path.slice(0, -1), "target");
      const patches = isText ? (embeddedAt(entry).documents ?? []) : this.#documents(source);
      this.found.patches.push(...patches.map((patch) => ({ document: patch, target })));
    }
    for (const entry of textsOf(document, FILE_FIELDS)) {
      const hasKey = folded(String(entry.path.at(-2))) === "files";
      const [, key, name = entry.text] = (hasKey && /^([^=]*)=([^]*)$/.exec(entry.text)) || [];
      const source = this.#file(folder, name, entry);
      if (source) this.found.generated.push({ key: key ?? basename(name), source });
    }
  }

  #plugins(folder: string, document: InputDocument): void {
    for (const path of HELM.flatMap((field) => pathsOf(document.value, `${field}.*`))) {
      this.#plugin({ document, path }, "A Helm chart");
    }
    for (const entry of textsOf(
      document,
      PLUGINS.map((field) => `${field}.*`),
    )) {
      const isText = isInline(entry.text) && !REMOTE.test(entry.text);
      if (!isText && this.fileCache.isFolder(join(folder, entry.text))) {
        this.#notBuilt(entry, "Which plugins this folder runs is not known", "List the plugins' files themselves.");
        continue;
      }
      const source = isText ? undefined : this.#file(folder, entry.text, entry);
      const configs = isText ? embeddedAt(entry).documents : source && this.#documents(source);
      if ((isText || source) && !configs?.length) this.#plugin(entry, "This entry");
      for (const config of configs ?? []) {
        const kind = textAt(config.value, "kind") ?? "";
        if (textAt(config.value, "apiVersion") === "builtin" && !/^Helm|List$/.test(kind))
          this.#references(folder, config);
        else this.#plugin(entry, /^\w+$/.test(kind) ? `The ${kind}` : "This entry");
      }
    }
  }

  visit(folder: string, file: string): void {
    const real = resolve(this.fileCache.realPath(folder));
    if (this.#seen.has(real)) return;
    this.#open.add(real);
    this.#seen.add(real);
    const document = readDocument(this.#read(file), this.findings);
    if (!isMapping(document.value)) {
      refuse("kustomize", document.at(), "This is no kustomization.", "List the manifests under resources.");
    }
    const bases = new Map<string, string>();
    for (const entry of textsOf(
      document,
      BASES.map((field) => `${field}.*`),
    )) {
      const path = this.#resolve(folder, entry.text, entry);
      if (path === undefined) continue;
      const inner = this.fileCache.isFolder(path) ? kustomizationIn(path, this.fileCache) : undefined;
      if (!this.fileCache.isFolder(path)) this.#file(folder, entry.text, entry);
      else if (!inner) {
        const fix = "Add one there, or list the folder's files.";
        this.findings.error("kustomize", document.at(...entry.path), "This folder has no kustomization.yaml.", fix);
      } else if (this.#open.has(resolve(this.fileCache.realPath(path)))) {
        const message = "These kustomizations use each other in a circle.";
        this.findings.error("kustomize", document.at(...entry.path), message, "Remove one of the entries.");
      } else {
        bases.set(entry.text, relative(real, resolve(this.fileCache.realPath(path))) || ".");
        this.findings.attempt(() => this.visit(path, inner));
      }
    }
    this.#plugins(folder, document);
    this.#references(folder, document);
    this.#open.delete(real);
    this.found.tiers.push({ folder, real, document, value: withBases(document.value, bases) });
  }
}

export function readKustomization(file: string, fileCache: FileCache, findings: Findings): Kustomization {
  const walk = new Walk(dirname(file), fileCache, findings);
  findings.attempt(() => walk.visit(dirname(file), file));
  return walk.found;
}
