// A release's templates on disk. Only what a cluster asks for is read, and each part once.
import { type Dirent, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { refuse } from "../model/diagnostics/findings";
import type { Location } from "../model/diagnostics/location";
import { systemCause } from "../model/diagnostics/system-error";
import { compareStrings } from "../formats/go/strings";
import { type ByteString, toText } from "../formats/go/template/byte-string";
import { parseTemplate } from "../formats/go/template/parser";
import type { Template } from "../formats/go/template/syntax";
import { isFolder, refuseSpecialFile } from "./folders";
import { locate, readSource, refuseUnreadable, type Source } from "./source";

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
}

function remembered<T>(compute: (key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as T;
  };
}

function templateFile(file: Source, key: string, isLink: boolean): TemplateFile {
  const source = file.bytes.toString("latin1");
  let template: Template | undefined;
  return {
    key,
    source,
    isEmpty: source === "" && !isLink,
    parsed: () => (template ??= parseTemplate(source)),
    at: (offset) => locate(file, toText(source.slice(0, offset)).replace(/^\ufeff/, "").length),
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

  function entryAt(path: string): Dirent | undefined {
    const slash = path.lastIndexOf("/");
    const [parent, name] = [path.slice(0, Math.max(slash, 0)), path.slice(slash + 1)];
    return parent === "" || exists(parent) ? entriesIn(parent).find((entry) => entry.name === name) : undefined;
  }

  /** Whether there is a folder, or a link to one. A link to nothing counts as absent. */
  const exists = remembered((path): boolean => {
    const entry = entryAt(path);
    if (!entry || (entry.isSymbolicLink() && !existsSync(join(root, path)))) return false;
    if (entry.isDirectory() || isFolder(join(root, path))) return true;
    return refuse("template-folder", placeOf(path), "A file stands where a folder of templates belongs.", LAYOUT_FIX);
  });

  function walk(folder: string): TemplateFile[] {
    return entriesIn(folder).flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      if (entry.isDirectory()) return walk(path);
      const { file, name } = placeOf(path);
      if (!entry.isFile()) refuseSpecialFile(file, FLAG);
      return templateFile({ ...readSource(file, FLAG), name }, entry.name, entry.isSymbolicLink());
    });
  }

  const filesIn = remembered((path): TemplateFile[] => {
    if (!exists(path)) return [];
    if (entryAt(path)?.isDirectory()) return walk(path);
    const message = "This is a link to a folder, which the operator would try to read as a template.";
    return refuse("template-folder", placeOf(path), message, "Copy the folder instead of linking to it.");
  });

  entriesIn("");
  checkLayout(root);
  return {
    foldersIn: (path) => entriesIn(path).flatMap((entry) => (entry.isDirectory() ? entry.name : [])),
    filesIn,
  };
}
