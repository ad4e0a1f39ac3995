// The folder that `extract` writes. Users keep it for years: add to the format, but never change it.
import { basename, join } from "node:path";
import { type Findings, refuse } from "../model/diagnostics/findings";
import { isMapping } from "../formats/go/value";
import type { ImageStream, LabelsByImage } from "../model/images";
import type { Manifest } from "../model/manifests";
import { TUNING_ASSET_FOLDERS, type TuningAssets } from "../model/tuning";
import { readDocument } from "./documents";
import { readImageStream } from "./image-stream";
import { manifestsIn } from "./manifests";
import { checkSchema } from "./schema";
import type { FileCache } from "./file-cache";
import { readTemplateFolder, type TemplateFolder } from "./template-folder";

export const RELEASE_FORMAT_VERSION = 1;

/** All that a release folder holds. */
export const RELEASE_FOLDER = {
  imageReferences: "image-references",
  templates: "templates",
  manifests: "manifests",
  tuningAssets: "tuning-assets",
  facts: "release.json",
} as const;

const FLAG = "--release";

/** release.json */
export interface ReleaseFacts {
  readonly formatVersion: typeof RELEASE_FORMAT_VERSION;
  readonly version?: string;
  readonly releaseImage: string;
  readonly operatorVersion?: string;
  readonly operatorCommit?: string;
  readonly osImageLabels?: LabelsByImage;
}

export interface ReleaseFolder extends ReleaseFacts {
  readonly imageStream: ImageStream;
}

/** A release folder has a file cache of its own where it is loaded once for many renders. */
export interface ReleasePlace {
  readonly path: string;
  readonly fileCache: FileCache;
}

export function isReleaseFolder(path: string, fileCache: FileCache): boolean {
  return [RELEASE_FOLDER.facts, RELEASE_FOLDER.imageReferences].every((file) => fileCache.exists(join(path, file)));
}

export function readReleaseFolder(place: ReleasePlace, findings: Findings): ReleaseFolder {
  const facts = readFacts(place, findings);
  const source = place.fileCache.read(join(place.path, RELEASE_FOLDER.imageReferences), FLAG);
  return { ...facts, imageStream: readImageStream(source, findings) };
}

/** The release's FeatureGates and image policies, for every feature set. */
export function readReleaseManifests({ path, fileCache }: ReleasePlace, findings: Findings): Manifest[] {
  const folder = join(path, RELEASE_FOLDER.manifests);
  // Git drops an empty folder.
  const files = fileCache.isFolder(folder) ? fileCache.list(folder, FLAG).files : [];
  return files.flatMap((file) => manifestsIn(fileCache.read(file, FLAG), findings));
}

export function readReleaseTemplates({ path, fileCache }: ReleasePlace): TemplateFolder {
  return readTemplateFolder(join(path, RELEASE_FOLDER.templates), fileCache);
}

/** An older folder has none. */
export function readReleaseTuningAssets({ path, fileCache }: ReleasePlace): TuningAssets | undefined {
  const folder = join(path, RELEASE_FOLDER.tuningAssets);
  const isPresent = fileCache.isFolder(folder) && fileCache.entries(folder, FLAG).length > 0;
  return isPresent ? readTuningAssets(folder, FLAG, fileCache) : undefined;
}

function readFacts({ path, fileCache }: ReleasePlace, findings: Findings): ReleaseFacts {
  const source = fileCache.isFolder(path) ? fileCache.readOptional(join(path, RELEASE_FOLDER.facts), FLAG) : undefined;
  if (!source) {
    const message = `This is not a release folder: there is no ${RELEASE_FOLDER.facts} in it.`;
    const fix = "Make one with `mco-render extract RELEASE_IMAGE --to DIR`.";
    refuse("release-folder-invalid", { file: path, name: FLAG }, message, fix);
  }
  const document = readDocument(source, findings);
  const format = isMapping(document.value) ? document.value.formatVersion : undefined;
  if (typeof format === "number" && format > RELEASE_FORMAT_VERSION) {
    const message = `This release folder has format ${format}, and this mco-render reads up to ${RELEASE_FORMAT_VERSION}.`;
    const fix = "Upgrade mco-render, or extract the release again with this one.";
    refuse("release-folder-invalid", document.at("formatVersion"), message, fix);
  }
  return (checkSchema<ReleaseFacts>("release-folder", document, findings) ?? findings.stop()).value;
}

// The Node Tuning Operator's scripts and templates: `assets/performanceprofile` of its source or its image.

/** Where they are, seen from themselves, a release folder, `/root/assets`, a checkout or an unpacked image. */
const USUAL_PLACES = [
  ".",
  "tuning-assets",
  "performanceprofile",
  "assets/performanceprofile",
  "root/assets/performanceprofile",
];

export function readTuningAssets(given: string, flag: string, fileCache: FileCache): TuningAssets {
  fileCache.entries(given, flag);
  const isRoot = (folder: string): boolean =>
    TUNING_ASSET_FOLDERS.every((name) => fileCache.isFolder(join(folder, name)));
  const root = USUAL_PLACES.map((place) => join(given, place)).find(isRoot);
  const location = { file: root ?? given, name: "tuning-assets" };
  if (root === undefined) {
    const message = "These are not the Node Tuning Operator's assets: there is no configs/ beside a scripts/ folder.";
    refuse(
      "tuning-assets-invalid",
      location,
      message,
      "Give /root/assets/performanceprofile of that operator's image.",
    );
  }
  const files = TUNING_ASSET_FOLDERS.flatMap((folder) =>
    fileCache.list(join(root, folder), flag).files.map((file) => {
      const path = `${folder}/${basename(file)}`;
      return [
        path,
        { text: fileCache.read(file, flag).text, location: { file, name: `tuning-assets/${path}` } },
      ] as const;
    }),
  );
  return { location, files: new Map(files) };
}
