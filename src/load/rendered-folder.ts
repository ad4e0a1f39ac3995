// A folder that `render` wrote, or its result in memory.
import { join } from "node:path";
import { refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import { jsonOrUndefined } from "../formats/go/json";
import { isList, isMapping } from "../formats/go/value";
import {
  isContainedPath,
  JOURNAL_FILE,
  type RenderReport,
  REPORT_FILE,
  REPORT_FORMAT_VERSION,
  sha256,
} from "../model/report";
import type { FileCache } from "./file-cache";
import { type Source, sourceOf } from "./source";

const RENDER_AGAIN = "Render into this folder again.";

export interface RenderedFolder {
  readonly path: string;
  readonly report: RenderReport;
  /** One of the files that the report lists. It is refused unless it still has the report's digest. */
  readonly read: (path: string) => Source;
}

/** Whether `render` wrote here, even if it did not finish. */
export function isRenderedFolder(folder: string, fileCache: FileCache): boolean {
  return [REPORT_FILE, JOURNAL_FILE].some((file) => fileCache.exists(join(folder, file)));
}

function isReport(value: unknown): value is RenderReport {
  if (!isMapping(value) || value.formatVersion !== REPORT_FORMAT_VERSION || !isMapping(value.release)) return false;
  const lists = [value.pools, value.origins, value.files, value.unrendered ?? []];
  if (!lists.every((list) => isList(list) && list.every(isMapping))) return false;
  const { secrets = [] } = value;
  if (!isList(secrets) || secrets.some((mark) => typeof mark !== "string")) return false;
  return (value as unknown as RenderReport).files.every(
    ({ path }) => typeof path === "string" && isContainedPath(path),
  );
}

/** A folder's report, or undefined if it has none. */
export function readReport(folder: string, fileCache: FileCache): RenderReport | undefined {
  const source = fileCache.readRendered(join(folder, REPORT_FILE), "the rendered folder");
  return source && reportIn(source);
}

export function reportIn(source: Source): RenderReport {
  const report = jsonOrUndefined(source.text);
  if (isReport(report)) return report;
  if (isMapping(report) && Number(report.formatVersion) > REPORT_FORMAT_VERSION) {
    const message = `This report has format ${Number(report.formatVersion)}; this release reads up to ${REPORT_FORMAT_VERSION}.`;
    refuse("format-too-new", named(source.file), message, "Upgrade mco-render.");
  }
  const fix = "Restore it, or remove the folder and render again.";
  refuse("not-a-rendered-folder", named(source.file), "This is not a report as mco-render writes it.", fix);
}

export function readRenderedFolder(folder: string, fileCache: FileCache): RenderedFolder {
  const report = readReport(folder, fileCache);
  if (!report && isRenderedFolder(folder, fileCache)) {
    refuse("folder-incomplete", named(folder), "A render into this folder has not finished.", RENDER_AGAIN);
  }
  if (!report) {
    const fix = "Name a folder that `mco-render render --dest-dir` wrote.";
    refuse("not-a-rendered-folder", named(folder), `There is no ${REPORT_FILE} here.`, fix);
  }
  const digests = new Map(report.files.map((file) => [file.path, file.sha256]));
  const read = (path: string): Source => {
    const file = join(folder, path);
    if (!digests.has(path)) {
      const fix = "Render again without --operator-only or --build-only.";
      refuse("folder-incomplete", named(file), "The render did not write this file.", fix);
    }
    const source = fileCache.readRendered(file, "the rendered folder");
    if (source && isUnchanged(source, digests.get(path))) return source;
    const cause = source ? "has changed since it was rendered" : "is missing";
    refuse("folder-incomplete", named(file), `This file ${cause}.`, RENDER_AGAIN);
  };
  return { path: folder, report, read };
}

/** Files that are already at hand. Unlike `readRenderedFolder`, this takes one that was edited since. */
export function renderedFolderOf(
  path: string,
  report: RenderReport,
  read: (path: string) => string | Buffer | undefined,
): RenderedFolder {
  return {
    path,
    report,
    read: (file) => ({ ...sourceOf(file, read(file) ?? "", join(path, file)), isRendered: true }),
  };
}

/** A checkout on Windows may have turned the line ends, which changes nothing that we read. */
export function isUnchanged({ bytes, text }: Source, digest: string | undefined): boolean {
  return sha256(bytes) === digest || sha256(text.replaceAll("\r\n", "\n")) === digest;
}

/** Refuses a folder that must not reach a cluster or a node. `action` is a verb, such as "serve" or "build". */
export function requireInstallable({ path, report }: RenderedFolder, action: string): void {
  if (report.redacted) {
    const message = `Cannot ${action} a redacted render: digests stand in place of its secrets.`;
    refuse("not-installable", named(path), message, "Render again without --redact.");
  }
  if (report.fidelity === "preview") {
    const message = `Cannot ${action} a preview: the built-in templates lack the release's own scripts.`;
    refuse("not-installable", named(path), message, "Render again with --release or --templates.");
  }
  const [incomplete] = report.origins.filter(({ producer }) => producer.usedStandIns);
  if (incomplete) {
    const message = `Cannot ${action} this render: ${incomplete.name} holds stand-ins for the Node Tuning Operator's scripts.`;
    refuse(
      "not-installable",
      named(path),
      message,
      "Render again with a newly extracted release, or with --tuning-assets.",
    );
  }
}
