// From a SOURCE of `diff`, `show` or `explain` to its configs: load it, pick the release, render what needs it.
import { join } from "node:path";
import { once } from "../../formats/memo";
import { reportUnmatched, statedBy, type Target, targetOf, type TargetOptions } from "../../engine/stand-ins";
import { textAt, valueAt } from "../../formats/go/value";
import {
  asMachineConfig,
  type Collection,
  forOneCluster,
  inputObject,
  loadCollection,
  withKind,
} from "../../load/collection";
import type { InputDocument } from "../../load/documents";
import { isRendered } from "../../load/dump";
import { isInstallConfig } from "../../load/install-config";
import { documentsOf } from "../../load/manifest-stream";
import { isObject, manifestOf } from "../../load/manifests";
import { isRenderedFolder, readRenderedFolder, readReport, type RenderedFolder } from "../../load/rendered-folder";
import type { FileCache } from "../../load/file-cache";
import { namedFile } from "../../load/sources";
import { isNodeConfig, sayUnchecked } from "../../load/sources/unchecked";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { formatLocation, type Location, named } from "../../model/diagnostics/location";
import { accept, unlessRefused } from "../../model/diagnostics/outcome";
import { type SecretMarks, secretMarksOf } from "../../model/secrets/marks";
import type { Stated } from "../../releases/identify";
import { isSnapshot } from "../snapshot/format";
import type { ManifestSide } from "./drafts";
import { dumpSource, hasGenerated } from "./dump";
import { type ManifestOptions, manifestSources } from "./manifests";
import { factsOf, fromIgnition, poolOfConfig, readMachineConfig, settingsIn } from "./node-config";
import { renderedSource, requirePools } from "./rendered";
import { type ConfigSource, UNKNOWN_POOL } from "./types";

const SOURCE_ARGUMENT = "the source";
const ARCHIVE = /\.(tar|tgz|tar\.\w+|zip)$/;

export type LoadedSource = (
  { readonly folder: RenderedFolder } | { readonly ignition: InputDocument; readonly location: Location } | ManifestSide
) & {
  /** Those of the rendered folder that it is a part of. */
  readonly outerMarks?: SecretMarks;
};

function refuseFile(first: InputDocument | undefined, location: Location): never {
  const fix = valueAt(first?.value, "variant")
    ? "This looks like a Butane config for another system: give the file the ending .bu."
    : "Check that it is the right file.";
  refuse(
    "no-config",
    first?.at() ?? location,
    "This file holds no Ignition config, and no manifest that reaches nodes.",
    fix,
  );
}

/** A file that was named alone may be a config without the type that a manifest needs. */
function untypedSource(only: InputDocument, location: Location): LoadedSource {
  if (valueAt(only.value, "ignition") && !valueAt(only.value, "variant")) return { ignition: only, location };
  if (valueAt(only.value, "spec", "config", "ignition") === undefined) refuseFile(only, location);
  const object = inputObject(asMachineConfig(only), only.source.name);
  return { collection: { objects: [object], isDump: isRendered(object) }, location, isFile: true };
}

/** `given` is a path, or a rendering that is at hand. */
export function loadSource(given: string | RenderedFolder, fileCache: FileCache, findings: Findings): LoadedSource {
  if (typeof given !== "string" || (fileCache.isFolder(given) && isRenderedFolder(given, fileCache))) {
    const folder = typeof given === "string" ? readRenderedFolder(given, fileCache) : given;
    requirePools(folder);
    return { folder };
  }
  return { ...loadUnrendered(given, fileCache, findings), outerMarks: marksAround(given, fileCache) };
}

/** A rendered MachineConfig has no annotation of its own, but its folder's report knows what is secret. */
function marksAround(path: string, fileCache: FileCache): SecretMarks {
  const folders = path === "-" ? [] : [join(path, ".."), join(path, "../..")];
  return folders.flatMap((folder) => unlessRefused(() => readReport(folder, fileCache))?.secrets ?? []);
}

function withMarks(opened: ConfigSource, source: LoadedSource): ConfigSource {
  const objects =
    "collection" in source
      ? [...source.collection.objects, ...(source.collection.unchecked ?? [])].map(({ document }) => document.value)
      : [];
  return { ...opened, secrets: [...(opened.secrets ?? source.outerMarks ?? []), ...secretMarksOf(objects)] };
}

function loadUnrendered(given: string, fileCache: FileCache, findings: Findings): LoadedSource {
  const load = (): Collection => {
    const collection = forOneCluster(loadCollection([given], { flag: SOURCE_ARGUMENT }, fileCache, findings));
    for (const one of collection.unchecked ?? []) sayUnchecked(one, "note", findings);
    return collection;
  };
  if (fileCache.isFolder(given)) return { collection: load(), location: named(given), isFile: false };

  if (ARCHIVE.test(given)) refuse("no-config", named(given), "This is an archive.", "Unpack it, and name its folder.");
  const source = namedFile(fileCache.read(given, SOURCE_ARGUMENT), fileCache);
  const location = named(source.file);
  if (isSnapshot(source)) {
    const fix = "Compare it with `render --snapshot FILE --check`, or name the manifests or a rendered folder.";
    refuse("no-config", location, "This is a snapshot, which has only digests of the release's files.", fix);
  }
  const [first, second] = documentsOf(source).value ?? [];
  const isUntyped = first && !second && !isObject(first) && !valueAt(first.value, "items") && !isInstallConfig(first);
  if (isUntyped && source.made) accept(documentsOf(source), findings);
  if (isUntyped) return untypedSource(first, location);
  const collection = load();
  const isEmpty =
    !collection.installConfig &&
    !collection.unchecked?.length &&
    !collection.objects.some(({ document }) => isNodeConfig(document.value));
  if (isEmpty && !findings.hasErrors) refuseFile(first, location);
  return { collection, location, isFile: true };
}

function statedIn(source: LoadedSource): Stated[] {
  if ("folder" in source) return [source.folder.report.release];
  return "collection" in source ? statedBy(source.collection.objects, source.collection.isDump) : [];
}

/** The sources are asked in order. */
export function targetFor(
  sources: readonly LoadedSource[],
  options: TargetOptions,
  fileCache: FileCache,
  findings: Findings,
): Target {
  const target = targetOf(options, sources.flatMap(statedIn), fileCache);
  reportUnmatched(target.payload.release, "warning", findings);
  return target;
}

/** The only MachineConfig of a file that has nothing else for nodes. It is shown as it is written, without a merge. */
function loneConfig(source: LoadedSource): InputDocument | undefined {
  if (!("collection" in source) || !source.isFile || source.collection.installConfig) return undefined;
  const { objects, unchecked = [] } = source.collection;
  if (unchecked.length > 0 || objects.some(({ within }) => within)) return undefined;
  const [config, other] = withKind(objects, "MachineConfig");
  if (!config || other || withKind(objects, "MachineConfigPool").length > 0) return undefined;
  if (isRendered(config)) return config.document;
  const hasMore = objects.some(
    ({ kind, document }) => isNodeConfig(document.value) && !/^Machine(Config|OSConfig|Configuration)$/.test(kind),
  );
  return hasMore || manifestOf(config.document).value?.foreign ? undefined : config.document;
}

/** Whether only a render can say what it gives. */
function needsRender(source: LoadedSource): source is ManifestSide {
  return "collection" in source && !hasGenerated(source.collection);
}

export function openSource(source: LoadedSource, options: ManifestOptions, findings: Findings): ConfigSource {
  return withMarks(configsOf(source, options, findings), source);
}

function configsOf(source: LoadedSource, options: ManifestOptions, findings: Findings): ConfigSource {
  findings.stopOnErrors();
  if ("folder" in source) return renderedSource(source.folder, findings);
  const { location } = source;
  if ("ignition" in source) {
    return {
      kind: "one-config",
      location,
      pools: new Map([[UNKNOWN_POOL, () => fromIgnition(source.ignition, findings)]]),
    };
  }
  const { collection } = source;
  const whole = (): ConfigSource =>
    hasGenerated(collection)
      ? dumpSource(collection, location, options.target.payload.release, findings)
      : (manifestSources([source], options, findings)[0] ?? findings.stop());
  const config = loneConfig(source);
  if (!config) return whole();
  return {
    kind: "one-config",
    location,
    pools: new Map([[poolOfConfig(config.value), () => readMachineConfig(config, findings)]]),
    merges: collection.objects.some(isRendered) ? undefined : () => whole().merges?.() ?? findings.stop(),
    ...factsOf(collection.objects),
    settings: once(() => settingsIn(collection.objects)),
  };
}

/** Two sets of manifests are compared as whole renderings. Against anything else, manifests are what they add. */
export function openPair(
  before: LoadedSource,
  after: LoadedSource,
  target: Target,
  findings: Findings,
): [ConfigSource, ConfigSource] {
  const configs = [before, after].flatMap((side) => loneConfig(side)?.value ?? []);
  const [names, pools] = [configs.map((config) => textAt(config, "metadata", "name")), configs.map(poolOfConfig)];
  // One config that gets another role leaves one pool for another.
  const isMoved = configs.length === 2 && names[0] === names[1] && pools[0] !== pools[1];
  const lone = isMoved ? [] : configs;
  if (
    needsRender(before) &&
    needsRender(after) &&
    (lone.length === 0 || (lone.length === 1 && before.isFile && after.isFile))
  ) {
    if (
      [before, after].every(
        ({ collection }) =>
          collection.objects.length === 0 && !collection.installConfig && !collection.unchecked?.length,
      )
    ) {
      findings.stopOnErrors();
      refuse("no-config", before.location, "There is no manifest here.", "Check the path.");
    }
    const [old, fresh] = manifestSources([before, after], { target, extent: "whole" }, findings);
    return old && fresh ? [withMarks(old, before), withMarks(fresh, after)] : findings.stop();
  }
  const open = (source: LoadedSource): ConfigSource =>
    openSource(source, { target, extent: "added", impliesPools: true }, findings);
  return [open(before), open(after)];
}

/** The one source of `show` or `explain`. */
export function readSource(
  path: string,
  options: TargetOptions,
  fileCache: FileCache,
  findings: Findings,
): { source: ConfigSource; target: Target } {
  const loaded = loadSource(path, fileCache, findings);
  const target = targetFor([loaded], options, fileCache, findings);
  const source = openSource(loaded, { target, extent: "added", impliesPools: true }, findings);
  nameUnrendered(source, findings);
  return { source, target };
}

/** Among manifests each is a warning. A cluster or a render has them as a matter of course, so one note does there. */
function nameUnrendered({ kind, unrendered = [] }: ConfigSource, findings: Findings): void {
  const noted = new Set(findings.diagnostics.map(({ location }) => location && formatLocation(location)));
  const all = unrendered.filter(({ isSecondary, location }) => !isSecondary && !noted.has(formatLocation(location)));
  const isEach = kind === "manifests";
  for (const { name, location } of isEach ? all : all.slice(0, 1)) {
    const subject = isEach || all.length === 1 ? name : `${name}, like ${all.length - 1} more,`;
    const message = `${subject} may reach nodes, but what it puts on them is not shown.`;
    findings[isEach ? "warning" : "note"]("manifest-skipped", location, message, "Look for its effect on a node.");
  }
}
