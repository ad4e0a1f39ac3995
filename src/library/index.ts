// The package's entry point. Programs depend on all that it exports, so nothing here may be removed or changed.
import { runStages } from "../engine/render";
import type { Rendering } from "../engine/rendering/finish";
import { openFileCache } from "../host/disk";
import { snapshotWriter } from "../host/golden";
import { writeTree } from "../host/write/write-tree";
import { loadInputs } from "../load/inputs";
import type { RenderOptions as InputOptions } from "../load/options";
import { readPayload } from "../load/payload";
import { readReleaseTemplates, type ReleasePlace } from "../load/release-folder";
import { type RenderedFolder, renderedFolderOf } from "../load/rendered-folder";
import type { FilesInMemory, FileCache } from "../load/file-cache";
import type { Source } from "../load/source";
import { type Diagnostic, Findings, refuse } from "../model/diagnostics/findings";
import { type DiffOptions as DiffFlags, type DiffResult as Differences, diffSources } from "../views/diff";
import { type LintOptions as LintFlags, lint as lintPaths } from "../views/lint";
import type { LintResult } from "../views/lint/result";
import { type PlanOptions as PlanFlags, planPaths } from "../views/plan";
import type { PlanResult } from "../views/plan/result";
import { snapshotOf } from "../views/snapshot";
import { checkOptions, type Shapes } from "./options";

export { type Diagnostic, Refusal } from "../model/diagnostics/findings";
export type { Action, Change, PoolDiff } from "../views/diff";
export type { NodeMove, PlanResult, PoolPlan, UpgradeSummary } from "../views/plan/result";
export type { LintResult } from "../views/lint/result";
export type { Fidelity, OutputFile, RenderReport } from "../model/report";
export type { Rendering } from "../engine/rendering/finish";

/** A release folder in memory, as `loadRelease` gives it. */
export interface LoadedRelease {
  readonly version: string;
}

interface SharedOptions {
  /** Contents by path. Wherever a path is given, these are found first, and the disk after them. */
  readonly files?: FilesInMemory;
  /** A folder written by `extract`, or the result of `loadRelease`. */
  readonly release?: string | LoadedRelease;
}

export interface RenderOptions extends Omit<InputOptions, "imageFlags" | "release">, SharedOptions {
  /** Where to write the files. Default: nowhere. */
  readonly destDir?: string;
  /** The file to write the snapshot to. Default: none. */
  readonly snapshot?: string;
}

export interface RenderResult extends Rendering {
  /** The text that `--snapshot` writes. It is made when it is first read. */
  readonly snapshot: string;
}

export interface DiffOptions extends Omit<DiffFlags, "release">, SharedOptions {}

export interface LintOptions extends Omit<LintFlags, "release">, SharedOptions {}

export interface PlanOptions extends Omit<PlanFlags, "release" | "toRelease">, SharedOptions {
  /** The release to upgrade to: a folder written by `extract`, or what `loadRelease` gave. */
  readonly toRelease?: SharedOptions["release"];
}

export interface DiffResult extends Differences {
  readonly warnings: readonly Diagnostic[];
}

const SHARED: Shapes<SharedOptions> = { files: "files", release: "release" };

const RENDER: Shapes<RenderOptions & InputOptions> = {
  ...SHARED,
  imageReferences: "text",
  installConfig: "text",
  rootCa: "text",
  kubeCa: "text",
  cloudProviderCaFile: "text",
  pullSecret: "text",
  manifests: "list",
  templates: "text",
  tuningAssets: "text",
  assetDir: "text",
  releaseImage: "text",
  payloadVersion: "text",
  operatorVersion: "text",
  operatorOnly: "switch",
  infraConfigFile: "text",
  networkConfigFile: "text",
  dnsConfigFile: "text",
  proxyConfigFile: "text",
  additionalTrustBundleConfigFile: "text",
  cloudConfigFile: "text",
  infraId: "text",
  osImageConfig: "text",
  imageFlags: "by-name",
  pointerIgnition: "by-name",
  inject: "switch",
  buildOnly: "switch",
  redact: "switch",
  strict: "switch",
  disable: "list",
  destDir: "text",
  snapshot: "text",
};

const DIFF: Shapes<DiffOptions> = {
  ...SHARED,
  tuningAssets: "text",
  pool: "text",
  payloadVersion: "text",
  policy: "text",
  singleNode: "switch",
  showSecrets: "switch",
};

const LINT: Shapes<LintOptions> = {
  ...SHARED,
  tuningAssets: "text",
  payloadVersion: "text",
  strict: "switch",
  disable: "list",
};

const PLAN: Shapes<PlanOptions> = {
  ...SHARED,
  manifests: "list",
  delete: "list",
  toRelease: "release",
  templates: "text",
  tuningAssets: "text",
  disable: "list",
  showSecrets: "switch",
};

/** The files of earlier calls. Each call reads its own afresh, but parses only those that have changed. */
const earlierFiles = new Map<string, Source>();
const MOST_BYTES_KEPT = 32 * 1024 * 1024;
const MOST_FILES_KEPT = 2000;

const loadedReleases = new WeakMap<LoadedRelease, ReleasePlace>();

function fileCacheWith(files: FilesInMemory | undefined): FileCache {
  let size = 0;
  for (const { bytes } of earlierFiles.values()) size += bytes.length;
  if (size > MOST_BYTES_KEPT || earlierFiles.size > MOST_FILES_KEPT) earlierFiles.clear();
  const fileCache = openFileCache(earlierFiles);
  return files ? fileCache.with(files) : fileCache;
}

function placeOf(release: SharedOptions["release"]): InputOptions["release"] {
  if (!release || typeof release === "string") return release;
  const fix = "Pass a path, or the very object that loadRelease gave in this thread.";
  return loadedReleases.get(release) ?? refuse("flag-invalid", undefined, "release is not a loaded release.", fix);
}

/** Reads and checks a folder written by `extract`. No call that is given the result goes back to that folder. */
export function loadRelease(path: string, options: Pick<SharedOptions, "files"> = {}): LoadedRelease {
  checkOptions({ path, ...options }, { path: "text", files: "files" });
  const fileCache = openFileCache().with(options.files ?? {});
  const place = { path, fileCache };
  const findings = new Findings();
  const { release } = findings.guard(() => readPayload({ release: place }, fileCache, findings));
  findings.attempt(() => readReleaseTemplates(place));
  findings.stopOnErrors();
  const loaded = Object.freeze({ version: release.version });
  loadedReleases.set(loaded, place);
  return loaded;
}

/** Does what `mco-render render` does. Throws a `Refusal` where the command exits with status 2. */
export function render(options: RenderOptions): RenderResult {
  checkOptions(options, RENDER);
  const { files, release, destDir, snapshot, ...flags } = options;
  const findings = new Findings(flags.disable);
  const done = findings.guard(() =>
    runStages(loadInputs({ ...flags, release: placeOf(release) }, fileCacheWith(files), findings), findings),
  );
  const rendering = findings.guard(done.tree);
  const writeSnapshot = snapshot ? snapshotWriter(snapshot, done) : undefined;
  const warnings = [...rendering.warnings, ...(destDir ? findings.enabled(writeTree(destDir, rendering.files)) : [])];
  writeSnapshot?.();
  let text: string | undefined;
  // Not enumerable, so that copying or printing a result does not make it.
  return Object.defineProperty({ ...rendering, warnings }, "snapshot", {
    get: () => (text ??= snapshotOf(done)),
  }) as Rendering as RenderResult;
}

function sideOf(name: string, side: string | Rendering): string | RenderedFolder {
  if (typeof side === "string") return side;
  if (!Array.isArray(side?.files) || !side.report) {
    refuse("flag-invalid", undefined, `${name} must be a path or a rendering.`, "Pass what render returns, whole.");
  }
  const contents = new Map(side.files.map(({ path, content }) => [path, content]));
  return renderedFolderOf(name, side.report, (path) => contents.get(path));
}

/** Does what `mco-render diff` does. A side is a path, or what `render` returns. Throws a `Refusal` if it cannot. */
export function diff(before: string | Rendering, after?: string | Rendering, options: DiffOptions = {}): DiffResult {
  checkOptions(options, DIFF);
  const findings = new Findings();
  const sides = [sideOf("before", before), after === undefined ? undefined : sideOf("after", after)] as const;
  const flags = { ...options, release: placeOf(options.release) };
  return { ...diffSources(...sides, flags, fileCacheWith(options.files), findings), warnings: findings.diagnostics };
}

/** Does what `mco-render lint` does. Findings are in the result; it throws a `Refusal` only if it cannot check. */
export function lint(paths: readonly string[], options: LintOptions = {}): LintResult {
  checkOptions({ paths }, { paths: "list" });
  checkOptions(options, LINT);
  return lintPaths(paths, { ...options, release: placeOf(options.release) }, fileCacheWith(options.files)).result;
}

/** Does what `mco-render plan` does. Findings are in the result; it throws a `Refusal` only if it cannot plan. */
export function plan(cluster: readonly string[], options: PlanOptions = {}): PlanResult {
  checkOptions({ cluster }, { cluster: "list" });
  checkOptions(options, PLAN);
  const flags = { ...options, release: placeOf(options.release), toRelease: placeOf(options.toRelease) };
  return planPaths(cluster, flags, fileCacheWith(options.files), new Findings(options.disable));
}
