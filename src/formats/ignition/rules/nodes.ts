// What Ignition refuses in files, directories and links, which its spec calls nodes, and in units.
import { posix } from "node:path";
import type { Path } from "../../go/value";
import type { RuleContext } from "../table";
import type { Directory, Dropin, File, IgnitionConfig, Link, Owner, Unit } from "../types";
import { unitSyntaxProblem } from "../../systemd/unit-syntax";

export const NODE_LISTS = ["directories", "files", "links"] as const;

export const UNIT_FOLDER = "/etc/systemd/system";

/** Absolute and clean already, as nearly all are. */
const PLAIN_PATH = /^(?!.*(?:\/\/|\/\.\.?(?:\/|$)|\/$))\//s;

/** Go's `path.Clean`. */
export function cleanPath(path: string): string {
  if (PLAIN_PATH.test(path)) return path;
  const normal = posix.normalize(path);
  return normal.length > 1 && normal.endsWith("/") ? normal.slice(0, -1) : normal;
}

/** Outermost first, and without the root. */
export function foldersAbove(path: string): string[] {
  return [...path.matchAll(/(?<=.)\//gs)].map(({ index }) => path.slice(0, index));
}

export function checkPath(path: string | undefined, at: Path, { level, reject }: RuleContext): void {
  if (!path) {
    reject(at, `the ${at[0]} is missing`, "Give an absolute path.");
  } else if (!path.startsWith("/")) {
    reject(at, `${JSON.stringify(path)} is not an absolute path`, "Start it with '/'.");
  } else if (level >= 3 && cleanPath(path) !== path) {
    reject(at, `${JSON.stringify(path)} is not a plain path`, `Write it as ${JSON.stringify(cleanPath(path))}.`);
  }
}

export function checkMode(mode: number | undefined, { reject }: RuleContext): void {
  if (mode === undefined || (mode >= 0 && mode <= 0o7777)) return;
  reject(["mode"], `${mode} is not a file mode`, "Write it in octal with a leading zero, such as 0644.", "mode");
}

export function checkOwner({ id, name }: Owner, { reject }: RuleContext): void {
  if (id !== undefined && name) reject([], "the owner has both an id and a name", "Keep one of them.");
}

export function checkDirectory({ path, mode }: Directory, context: RuleContext): void {
  checkPath(path, ["path"], context);
  checkMode(mode, context);
}

export function checkFile(file: File, context: RuleContext): void {
  checkDirectory(file, context);
  if (file.overwrite && file.contents?.source === undefined) {
    const fix = "Add contents.source; 'data:,' is an empty file.";
    context.reject(["overwrite"], `${JSON.stringify(file.path)} has overwrite but no contents.source`, fix);
  }
}

export function checkLink({ path, target }: Link, context: RuleContext): void {
  checkPath(path, ["path"], context);
  if (!target)
    context.reject(["target"], `the link ${JSON.stringify(path)} has no target`, "Add its target.", "missing");
}

/** Entries that are each valid, but get in one another's way. */
export function checkPathConflicts({ storage = {}, systemd }: IgnitionConfig, { reject }: RuleContext): void {
  const unitPaths = new Set(systemd?.units?.flatMap(pathsOfUnit));
  const linkPaths = new Set(storage.links?.map(({ path }) => path));
  for (const key of NODE_LISTS) {
    storage[key]?.forEach(({ path }, index) => {
      if (unitPaths.has(path)) {
        const message = `${JSON.stringify(path)} is also written by an entry of systemd.units`;
        reject(["storage", key, index, "path"], message, "Keep the contents in one of the two places.");
      }
      const link = linkPaths.size > 0 ? foldersAbove(path).find((folder) => linkPaths.has(folder)) : undefined;
      if (link !== undefined) {
        const message = `${JSON.stringify(path)} lies under the link ${JSON.stringify(link)}`;
        reject(["storage", key, index, "path"], message, "Use the path that the link points to.");
      }
    });
  }
  const directoryPaths = new Set(storage.directories?.map(({ path }) => path));
  storage.links?.forEach(({ hard, path, target = "" }, index) => {
    // As validateLinks does, this reads a relative target from the link itself and not from its folder.
    if (!hard || !directoryPaths.has(cleanPath(target.startsWith("/") ? target : `${path}/${target}`))) return;
    const message = `the hard link ${JSON.stringify(path)} points to a directory`;
    reject(["storage", "links", index, "target"], message, "Make it a symbolic link.");
  });
}

function pathsOfUnit({ name, contents, dropins = [] }: Unit): string[] {
  const ofDropins = dropins.filter((dropin) => dropin.contents).map((dropin) => `${name}.d/${dropin.name}`);
  return [...(contents ? [name] : []), ...ofDropins].map((path) => `${UNIT_FOLDER}/${path}`);
}

// What Ignition refuses in systemd units.

/** Ignition looks only at the ending. What systemd takes is `isUnitName`. */
export const UNIT_NAME = /\.(service|socket|device|mount|automount|swap|target|path|timer|snapshot|slice|scope)$/;

export function checkUnit({ name = "", contents }: Partial<Unit>, context: RuleContext): void {
  if (!UNIT_NAME.test(name)) {
    const fix = "End it with the unit's type, such as .service, .mount or .timer.";
    context.reject(["name"], `${JSON.stringify(name)} is not a unit name`, fix);
  }
  checkContents(name, contents, context);
}

export function checkDropin({ name = "", contents }: Partial<Dropin>, context: RuleContext): void {
  if (!name.endsWith(".conf")) {
    context.reject(["name"], `${JSON.stringify(name)} is not a drop-in name`, "End it with .conf.");
  }
  checkContents(name, contents, context);
}

/** More than a cluster can store in a whole MachineConfig. */
const MAX_UNIT_MIB = 2;

function checkContents(name: string, contents: string | undefined, { reject }: RuleContext): void {
  if (contents && contents.length > MAX_UNIT_MIB << 20) {
    const message = `${JSON.stringify(name)} is past the limit of ${MAX_UNIT_MIB} MiB for one unit or drop-in`;
    return reject(["contents"], message, "Move its data or script into a file, or into an OS image.", "limit");
  }
  const problem = contents ? unitSyntaxProblem(contents) : undefined;
  if (problem) reject(["contents"], `line ${problem.line} of ${JSON.stringify(name)} ${problem.cause}`, problem.fix);
}
