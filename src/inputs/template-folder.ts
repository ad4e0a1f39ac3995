// A release's templates on disk. Only what a cluster asks for is read, and each part once.
import { type Dirent, lstatSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { refuse } from "../diagnostics/findings";
import type { Location } from "../diagnostics/location";
import { systemCause, systemCode } from "../diagnostics/system-error";
import { compareStrings } from "../go/strings";
import { parseTemplate } from "../go/template/parser";
import type { Template } from "../go/template/syntax";
import { isFolder } from "./folders";
import { locate, readSource, refuseUnreadable, type Source } from "./source";

const FLAG = "--templates";
const LAYOUT_FIX =
  "Give the folder that holds common/, master/ and worker/: /etc/mcc/templates of the operator's image.";

/** Where the templates are, seen from a release folder, a checkout, or an unpacked image. */
const USUAL_PLACES = ["templates", "mcc/templates", "etc/mcc/templates", "..", "../.."];

export interface TemplateFile {
  /** Its name without any folder, by which one template replaces another. */
  readonly key: string;
  readonly bytes: Buffer;
  /** A file of no bytes, which is not the same as a link to one. */
  readonly isEmpty: boolean;
  /** Throws a TemplateError. */
  readonly parsed: () => Template;
  /** The place of an offset into `bytes`. */
  readonly at: (offset: number) => Location;
}

/** Paths are relative to the folder, with `/` between their parts. */
export interface TemplateFolder {
  /** The folders in a folder, in order. Links to folders do not count, as in upstream's ReadDir. */
  readonly foldersIn: (path: string) => readonly string[];
  /** The files at any depth in `<path>/<part>`, in order; none if there is no such folder. */
  readonly filesIn: (path: string, part: string) => readonly TemplateFile[];
}

function remembered<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

function templateFile(source: Source, key: string, isLink: boolean): TemplateFile {
  const { bytes } = source;
  let template: Template | undefined;
  return {
    key,
    bytes,
    isEmpty: bytes.length === 0 && !isLink,
    parsed: () => (template ??= parseTemplate(bytes)),
    at: (offset) => locate(source, bytes.toString("utf8", 0, offset).replace(/^\ufeff/, "").length),
  };
}

function checkLayout(root: string): void {
  const hasRoles = (folder: string): boolean => ["master", "worker"].some((role) => isFolder(join(folder, role)));
  if (hasRoles(root)) return;
  const likely = USUAL_PLACES.find((place) => hasRoles(join(root, place)));
  const fix = likely ? `The templates seem to be in "${likely}" from there: give that folder.` : LAYOUT_FIX;
  const message = "This is not a tree of templates: it has no master/ or worker/ folder.";
  refuse("template-folder", { file: root, name: "templates" }, message, fix);
}

export function readTemplateFolder(root: string): TemplateFolder {
  const placeOf = (path: string): Location => ({ file: join(root, path), name: `templates/${path}` });

  const entriesIn = remembered((path): Dirent[] => {
    try {
      return readdirSync(join(root, path), { withFileTypes: true }).sort((a, b) => compareStrings(a.name, b.name));
    } catch (error) {
      return refuseUnreadable(join(root, path), FLAG, systemCause(error));
    }
  });

  const exists = remembered((path): boolean => {
    try {
      const stats = statSync(join(root, path), { throwIfNoEntry: false });
      if (!stats || stats.isDirectory()) return stats !== undefined;
    } catch (error) {
      if (systemCode(error) !== "ENOTDIR") refuseUnreadable(join(root, path), FLAG, systemCause(error));
    }
    return refuse("template-folder", placeOf(path), "A file stands where a folder of templates belongs.", LAYOUT_FIX);
  });

  function walk(folder: string): TemplateFile[] {
    return entriesIn(folder).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return walk(path);
      const { file, name } = placeOf(path);
      if (!entry.isFile() && !entry.isSymbolicLink()) refuseUnreadable(file, FLAG, "it is not a regular file");
      return templateFile({ ...readSource(file, FLAG), name }, entry.name, entry.isSymbolicLink());
    });
  }

  const filesAt = remembered((path): TemplateFile[] => {
    if (!exists(path)) return [];
    if (!lstatSync(join(root, path)).isSymbolicLink()) return walk(path);
    const message = "This is a link to a folder, which the operator would try to read as a template.";
    return refuse("template-folder", placeOf(path), message, "Copy the folder instead of linking to it.");
  });

  entriesIn("");
  checkLayout(root);
  return {
    foldersIn: (path) => entriesIn(path).flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
    filesIn: (path, part) => (exists(path) ? filesAt(`${path}/${part}`) : []),
  };
}
