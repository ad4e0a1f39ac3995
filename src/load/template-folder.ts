// A release's templates. All are read at once, but a fault in one counts only for a cluster that asks for it.
import { join, normalize, sep } from "node:path";
import { perKey, perObject } from "../formats/memo";
import { refuse } from "../model/diagnostics/findings";
import type { Location } from "../model/diagnostics/location";
import { unlessRefused } from "../model/diagnostics/outcome";
import { type ByteString, toText } from "../formats/go/template/byte-string";
import { parseTemplate, type Template } from "../formats/go/template/parser";
import { type FolderEntry, pathsIn, refuseSpecialFile, type FileCache } from "./file-cache";
import { locate, type Source } from "./source";

const FLAG = "--templates";
const LAYOUT_FIX =
  "Give the folder that holds common/, master/ and worker/: /etc/mcc/templates of the operator's image.";

/** Where the templates are, seen from a release folder, a checkout, or an unpacked image. */
const USUAL_PLACES = ["templates", "mcc/templates", "etc/mcc/templates", "..", "../.."];

export interface TemplateFile {
  /** Its name without any folder, by which one template replaces another. */
  readonly key: string;
  readonly source: ByteString;
  /** A file of no bytes, which is not the same as a link to one. */
  readonly isEmpty: boolean;
  /** Throws a TemplateError. */
  readonly parsed: () => Template;
  /** The place of an offset into `source`. */
  readonly at: (offset: number) => Location;
}

/** Paths are relative to the folder, with `/` between their parts. */
export interface TemplateFolder {
  /** The folders in a folder, in order. Links to folders do not count, as in upstream's ReadDir. */
  readonly foldersIn: (path: string) => readonly string[];
  /** The files at any depth in a folder, in order; none if there is no such folder. */
  readonly filesIn: (path: string) => readonly TemplateFile[];
  /** Every file below the folders at the top, in order, but for those that cannot be read. */
  readonly everyFile: () => readonly { readonly path: string; readonly bytes: Buffer }[];
}

/** By their files, so that renders which share those also share the parsing. */
const templateFiles = new WeakMap<Source, TemplateFile>();

function templateFile(file: Source, name: string, isLink: boolean): TemplateFile {
  const source = file.bytes.toString("latin1");
  const placed = { ...file, name };
  let template: Template | undefined;
  return {
    key: file.name,
    source,
    isEmpty: source === "" && !isLink,
    parsed: () => (template ??= parseTemplate(source)),
    at: (offset) => locate(placed, toText(source.slice(0, offset)).replace(/^\ufeff/, "").length),
  };
}

function checkLayout(root: string, fileCache: FileCache): void {
  const hasRoles = (folder: string): boolean =>
    ["master", "worker"].some((role) => fileCache.isFolder(join(folder, role)));
  if (hasRoles(root)) return;
  const likely = USUAL_PLACES.find((place) => hasRoles(join(root, place)));
  const fix = likely ? `The templates seem to be in "${likely}" from there: give that folder.` : LAYOUT_FIX;
  const message = "This is not a tree of templates: it has no master/ or worker/ folder.";
  refuse("template-folder", { file: root, name: "templates" }, message, fix);
}

function openFolder(root: string, fileCache: FileCache): TemplateFolder {
  const inRoot = pathsIn(root);
  const onDisk = (path: string): string => (path ? inRoot(sep === "/" ? path : normalize(path)) : join(root));
  const placeOf = (path: string): Location => ({ file: onDisk(path), name: `templates/${path}` });
  const entriesIn = (path: string): readonly FolderEntry[] => fileCache.entries(onDisk(path), FLAG);
  const isRealFolder = (entry: FolderEntry | undefined): boolean => entry?.kind === "folder" && !entry.isLink;
  const foldersIn = (path: string): string[] =>
    entriesIn(path).flatMap((entry) => (isRealFolder(entry) ? entry.name : []));

  function entryAt(path: string): FolderEntry | undefined {
    const slash = path.lastIndexOf("/");
    const [parent, name] = [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
    return parent === "" || exists(parent) ? entriesIn(parent).find((entry) => entry.name === name) : undefined;
  }

  /** Whether there is a folder, or a link to one. A link to nothing counts as absent. */
  const exists = perKey((path: string): boolean => {
    const kind = entryAt(path)?.kind;
    if (kind === undefined || kind === "folder") return kind === "folder";
    return refuse("template-folder", placeOf(path), "A file stands where a folder of templates belongs.", LAYOUT_FIX);
  });

  function read(path: string, { kind }: FolderEntry): Source {
    return kind === "special" ? refuseSpecialFile(onDisk(path), FLAG) : fileCache.read(onDisk(path), FLAG);
  }

  function walk(folder: string): TemplateFile[] {
    return entriesIn(folder).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (isRealFolder(entry)) return walk(path);
      const file = read(path, entry);
      const template =
        (file.bytes.length > 0 && templateFiles.get(file)) || templateFile(file, placeOf(path).name, entry.isLink);
      templateFiles.set(file, template);
      return template;
    });
  }

  const everyFile: { path: string; bytes: Buffer }[] = [];

  /** `filesIn` meets a fault again if it matters. */
  function readAll(folder: string): void {
    for (const entry of unlessRefused(() => entriesIn(folder)) ?? []) {
      const path = `${folder}/${entry.name}`;
      if (isRealFolder(entry)) readAll(path);
      else unlessRefused(() => everyFile.push({ path, bytes: read(path, entry).bytes }));
    }
  }

  const filesIn = perKey((path: string): TemplateFile[] => {
    if (!exists(path)) return [];
    if (isRealFolder(entryAt(path))) return walk(path);
    const message = "This is a link to a folder, which the operator would try to read as a template.";
    return refuse("template-folder", placeOf(path), message, "Copy the folder instead of linking to it.");
  });

  const tops = foldersIn("");
  checkLayout(root, fileCache);
  tops.forEach(readAll);
  return { foldersIn, filesIn, everyFile: () => everyFile };
}

const foldersOf = perObject((fileCache: FileCache) => perKey((root: string) => openFolder(root, fileCache)));

export function readTemplateFolder(root: string, fileCache: FileCache): TemplateFolder {
  return foldersOf(fileCache)(root);
}
