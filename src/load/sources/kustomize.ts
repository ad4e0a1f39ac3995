// A folder with a kustomization goes through the user's own Kustomize, with plugins off.
import { basename, dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { toJson } from "../../formats/go/json";
import { isList, isMapping, listAt, type Path, textAt, type Value, valueAt } from "../../formats/go/value";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { accept, errorsOf, outcomeOf, unlessRefused } from "../../model/diagnostics/outcome";
import { hideIn } from "../../model/secrets/contents";
import { MASK } from "../../model/secrets/shapes";
import { documentAt, type InputDocument, listItems, partOf, readDocuments } from "../documents";
import { documentsOf, hasManifestExtension, madeSource } from "../manifest-stream";
import type { Ran, FileCache } from "../file-cache";
import { isSavedAsUtf8, locate, type Source, sourceOf } from "../source";
import { hasButaneExtension, isButane, isUntranslated, throughButane } from "./butane";
import { type Kustomization, type Patch, readKustomization, type Tier } from "./kustomization";
import { align, type Place, traced } from "./positions";
import { isAddOn } from "../kinds";
import { nodeKindsIn } from "./unchecked";

const FLAG = "the kustomization's folder";
const BUILDERS = [
  ["kustomize", "build"],
  ["oc", "kustomize"],
  ["kubectl", "kustomize"],
] as const;
const ORIGIN = "config.kubernetes.io/origin";

// Running it.

/** The files beside the kustomization that nothing in it names. */
function unlistedIn({ tiers, files }: Kustomization, fileCache: FileCache): Source[] {
  return tiers.flatMap(({ folder, real, document }) =>
    (unlessRefused(() => fileCache.list(folder, FLAG))?.files ?? [])
      .filter((path) => hasManifestExtension(path) || hasButaneExtension(path))
      .filter((path) => path !== document.source.file && !files.has(join(real, basename(path))))
      .flatMap((path) => unlessRefused(() => fileCache.read(path, FLAG)) ?? []),
  );
}

/** The Butane configs beside the kustomization's files, each under the YAML that was generated from it. */
function butaneByCopy({ files }: Kustomization, fileCache: FileCache): Map<string, Source> {
  const folders = new Set([...files.values()].map(({ file }) => dirname(file)));
  const configs = [...folders]
    .flatMap((folder) => unlessRefused(() => fileCache.list(folder, FLAG))?.files.filter(hasButaneExtension) ?? [])
    .flatMap((path) => unlessRefused(() => throughButane(fileCache.read(path, FLAG), fileCache)) ?? []);
  const listed = new Set([...files.values()].map(({ file }) => file));
  return new Map(
    configs.flatMap((config) =>
      (config.made?.copies ?? []).flatMap((copy) => (listed.has(copy) ? [[copy, config]] : [])),
    ),
  );
}

function run(
  { tiers, files }: Kustomization,
  top: Tier,
  fresh: ReadonlyMap<string, readonly InputDocument[]>,
  fileCache: FileCache,
): Ran {
  const copies = new Map<string, Buffer>();
  for (const [path, { file, bytes }] of files) {
    const [made] = fresh.get(file) ?? [];
    copies.set(path, made ? Buffer.from(toJson(made.value)) : bytes);
  }
  for (const tier of tiers) {
    // Kustomize tells which file an object is from only if the kustomization asks.
    const buildMetadata = [...listAt(tier.value, "buildMetadata"), "originAnnotations"];
    const value = tier === top ? { ...tier.value, buildMetadata } : tier.value;
    copies.set(join(tier.real, basename(tier.document.source.file)), Buffer.from(toJson(value)));
  }
  for (const [program, command] of BUILDERS) {
    const ran = fileCache.run({ program, args: (root) => [command, join(root, top.real)], files: copies });
    if (ran) return ran;
  }
  const message = "This is a kustomization, and none of kustomize, oc and kubectl is on the PATH.";
  const fix = "Install one of them: https://kubectl.docs.kubernetes.io/installation/kustomize/.";
  refuse("program-missing", top.document.at(), message, fix);
}

/** Kustomize's errors quote whole patches, objects and literals. Only its own words and the paths are kept. */
function inOwnWords({ stderr, root }: Ran, { tiers, generated }: Kustomization, top: Tier): string {
  const lines = stderr.split("\n").filter((line) => line && !line.startsWith("#"));
  let text = (lines.find((line) => /^error: /i.test(line)) ?? lines[0] ?? "it failed without a word").replace(
    /^error: /i,
    "",
  );
  text = text.replaceAll(`${join(root, top.real)}/`, "").replaceAll(join(root, top.real), ".");
  text = text.replace(new RegExp(`${root.replace(/\W/g, "\\$&")}(/[^\\s'":]*)`, "g"), (_, path: string) =>
    relative(top.real, path),
  );
  const literals = tiers.flatMap(({ value }) =>
    ["secretGenerator", "configMapGenerator"].flatMap((key) =>
      listAt(value, key).flatMap((one) => listAt(one, "literals")),
    ),
  );
  const values = [...literals.map(String), ...generated.flatMap(({ source }) => source.text.split("\n"))];
  for (const value of values.map((one) => one.trim()).sort((a, b) => b.length - a.length)) {
    if (value.length > 3) text = text.replaceAll(value, MASK);
  }
  const unquoted = text.replace(/["`].*["`]|["`{].*$|\bmap\[.*$|\[[^\]]*[\s=].*$|(?<=\bvalue:? ).*$/g, MASK);
  return hideIn(unquoted, () => MASK).replace(/\.?$/, ".");
}

function refuseFailure(ran: Ran, kustomization: Kustomization, top: Tier, findings: Findings): never {
  // Of a file that is no YAML, our reader knows the line.
  for (const [path, source] of kustomization.files) {
    const isNamed = ran.stderr.includes(basename(path)) && /yaml: |MalformedYAML/.test(ran.stderr);
    if (isNamed && hasManifestExtension(path))
      outcomeOf((own) => readDocuments(source, own)).diagnostics.forEach((one) => findings.add(one));
    if (isNamed && !isSavedAsUtf8(source))
      findings.warning("file-encoding", locate(source, 0), "This file is not UTF-8.", "Save it as UTF-8.");
  }
  findings.stopOnErrors();
  if (textAt(top.value, "kind") === "Component") {
    const message = "This is a Kustomize component, which cannot be built alone.";
    refuse("kustomize-patch", top.document.at("kind"), message, "Name a kustomization that uses it.");
  }
  const deepest = kustomization.tiers.find(({ real }) => ran.stderr.includes(`'${join(ran.root, real)}'`)) ?? top;
  const fix = "Correct the kustomization. `kustomize build` on its folder prints the whole message.";
  refuse("kustomize", deepest.document.at(), `Kustomize: ${inOwnWords(ran, kustomization, top)}`, fix);
}

// Positions.

const nameIn = (value: Value | undefined): string => textAt(value, "metadata", "name") ?? "";

/** Of a file's objects, the one that became `made`. Its name may have gained a prefix and a suffix. */
function writtenAs(made: Value, documents: readonly InputDocument[]): InputDocument | undefined {
  const ofKind = documents
    .flatMap((document) => listItems(document) ?? document)
    .filter(({ value }) => textAt(value, "kind") === textAt(made, "kind"));
  const named = ofKind.filter(({ value }) => nameIn(made).includes(nameIn(value)));
  return named.sort((a, b) => nameIn(b.value).length - nameIn(a.value).length)[0] ?? ofKind[0];
}

function mayApply({ document, target }: Patch, made: Value): boolean {
  const kind = textAt(target ?? document.value, "kind");
  const name = (target ? textAt(target, "name") : nameIn(document.value)) ?? "";
  return (!kind || kind === textAt(made, "kind")) && (/[^\w.-]/.test(name) || nameIn(made).includes(name));
}

/** Where `written` has the very value that `made` has at `path`. `depth` steps of the path lead to `written`. */
function sameValueIn(written: InputDocument, made: Value, path: Path, depth = 0): Place | undefined {
  const own = align(valueAt(made, ...path.slice(0, depth)), written.value, path.slice(depth));
  const isSame = isDeepStrictEqual(valueAt(written.value, ...own), valueAt(made, ...path));
  return isSame && own.length === path.length - depth ? { document: written, path: own } : undefined;
}

function inPatch({ document }: Patch, made: Value, path: Path): Place | undefined {
  if (!isList(document.value)) return sameValueIn(document, made, path);
  const places = document.value.map((operation, index) => {
    const steps = (textAt(operation, "path") ?? "").split("/").slice(1);
    const leadsThere = steps.every((step, depth) =>
      typeof path[depth] === "number"
        ? /^(-|\d+)$/.test(step)
        : step.replaceAll("~1", "/").replaceAll("~0", "~") === path[depth],
    );
    const value = valueAt(operation, "value");
    if (!leadsThere || value === undefined) return undefined;
    return sameValueIn(partOf(document, [index, "value"], value), made, path, steps.length);
  });
  return places.findLast(Boolean);
}

/** A whole file that a generator made a ConfigMap's value of. */
function inGenerated({ generated }: Kustomization, made: Value, [first, key, deeper]: Path): Place | undefined {
  if (first !== "data" || key === undefined || deeper !== undefined) return undefined;
  const source = generated.find((one) => one.key === key && one.source.text === textAt(made, first, key))?.source;
  if (!source) return undefined;
  return {
    document: { ...documentAt(source.text, source, locate(source, 0)), scalarText: () => source.text },
    path: [],
  };
}

function withoutOrigin(value: Value): Value {
  const metadata = valueAt(value, "metadata");
  if (!isMapping(value) || !isMapping(metadata) || !isMapping(metadata.annotations)) return value;
  const { annotations, ...plain } = metadata;
  const { [ORIGIN]: origin, ...own } = annotations;
  return { ...value, metadata: Object.keys(own).length > 0 ? { ...plain, annotations: own } : plain };
}

function withPositions(
  built: InputDocument,
  kustomization: Kustomization,
  top: Tier,
  documentsIn: (source: Source) => readonly InputDocument[],
): InputDocument {
  const [origin] =
    outcomeOf((own) => readDocuments(sourceOf("", textAt(built.value, "metadata", "annotations", ORIGIN) ?? ""), own))
      .value ?? [];
  const originPath = (key: string): string => resolve(top.real, textAt(origin?.value, key) ?? "");
  const file = kustomization.files.get(originPath("path"));
  const tier = kustomization.tiers.find(({ real }) => real === dirname(originPath("configuredIn"))) ?? top;
  const value = withoutOrigin(built.value);
  const written = file && writtenAs(value, documentsIn(file));
  const patches = kustomization.patches.filter((patch) => mayApply(patch, value)).reverse();

  return traced({ ...built, value }, (path) => {
    const isPart = path.length > 0 && valueAt(value, ...path) !== undefined;
    const exact =
      isPart &&
      ((written && sameValueIn(written, value, path)) ??
        patches.map((patch) => inPatch(patch, value, path)).find(Boolean) ??
        inGenerated(kustomization, value, path));
    if (exact) return exact;
    return written
      ? { document: written, path: align(value, written.value, path) }
      : { document: tier.document, path: [] };
  });
}

function build(
  kustomization: Kustomization,
  top: Tier,
  butane: ReadonlyMap<string, Source>,
  fileCache: FileCache,
  findings: Findings,
): InputDocument[] {
  const fresh = new Map([...butane].map(([copy, config]) => [copy, accept(documentsOf(config), findings) ?? []]));
  findings.stopOnErrors();
  const ran = run(kustomization, top, fresh, fileCache);
  if (!ran.succeeded) refuseFailure(ran, kustomization, top, findings);
  const built = outcomeOf((own) =>
    readDocuments({ ...sourceOf("kustomize", ran.stdout), isRendered: true }, own),
  ).value;
  if (!built)
    refuse("kustomize", top.document.at(), "What Kustomize printed is no YAML.", "Check which one is on the PATH.");
  const documentsIn = (source: Source): readonly InputDocument[] =>
    fresh.get(source.file) ?? documentsOf(source).value ?? [];
  return [
    ...built.map((document) => withPositions(document, kustomization, top, documentsIn)),
    ...[...fresh.values()].flat().filter(isUntranslated),
  ];
}

/** A kustomization file, as one that holds what Kustomize builds of it. */
export function throughKustomize(source: Source, fileCache: FileCache): Source {
  const read = outcomeOf((findings) => readKustomization(source.file, fileCache, findings));
  const kustomization = read.value ?? { tiers: [], files: new Map(), patches: [], patchFiles: [], generated: [] };
  const { tiers, files, patchFiles } = kustomization;
  const top = tiers.at(-1);
  const isBlocked = errorsOf(read).length > 0;
  const butane = isBlocked ? new Map<string, Source>() : butaneByCopy(kustomization, fileCache);
  const viaButane = [...butane.values()].flatMap(({ file, made }) => [file, ...(made?.uses ?? [])]);
  const parts = [...tiers.slice(0, -1).map(({ document }) => document.source), ...files.values()];
  const uses = isBlocked ? patchFiles : [...parts.map(({ file }) => file), ...viaButane];

  return madeSource(source, { uses, isKustomization: true, isBlocked }, (findings) => {
    accept(read, findings);
    if (isBlocked || !top) return [];
    for (const unlisted of unlistedIn(kustomization, fileCache).filter(({ file }) => !viaButane.includes(file))) {
      const first = nodeKindsIn(unlisted.text).find(({ kind }) => !isAddOn(kind));
      if (!first && !isButane(unlisted)) continue;
      const message = "The kustomization does not list this file, so it is not applied and not checked.";
      const fix = first
        ? "Add it to resources, if it is meant to apply."
        : "Generate its YAML with butane, and list that.";
      findings.note("kustomize-unlisted", locate(unlisted, first?.offset ?? 0), message, fix);
    }
    return build(kustomization, top, butane, fileCache, findings);
  });
}
