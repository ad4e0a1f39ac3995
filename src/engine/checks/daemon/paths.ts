// Whether the daemon, and Ignition at a first boot, can write each path, and whether it then stays as written.
import { once } from "../../../formats/memo";
import { foldersAbove } from "../../../formats/ignition/rules/nodes";
import type { Directory, File, Link } from "../../../formats/ignition/types";
import { escapePath } from "../../../formats/systemd/unit-file";
import { FORCE_FILE } from "../../../model/machine-config";
import { LOCAL_TIME, OS_FILES, OS_FOLDERS, OS_OWNERS, REWRITTEN, TOP_FOLDERS } from "../../../releases/os-files";
import { leavesResolvConf } from "../files/network";
import { lineAt, words } from "../files/reader";
import { type Merged, type NodeView, type Problem } from "../node";
import { lastOf, usersUnits } from "../units/load";
import { hasOwnImage, isMentioned, isRhel9, realPath, usersPrograms } from "./os";

type PathEntry = Merged<File | Directory | Link>;

const os = once(() => {
  const files = words(OS_FILES).map((path) => `/etc/${path}`);
  const inFolders = words(OS_FOLDERS).map((path) => `/etc/${path}/`);
  const top = words(TOP_FOLDERS).map((name) => `/${name}`);
  return {
    files: new Set(files),
    folders: new Set([...top, "/usr/local/bin", ...[...files, ...inFolders].flatMap(foldersAbove)]),
    top: new Set(top),
    user: new Set(words(OS_OWNERS.user)),
    group: new Set(words(OS_OWNERS.group)),
  };
});

const quoted = ({ value }: PathEntry): string => JSON.stringify(value.path);

/** Blames the first of the entries that is the user's. */
function conflict(entries: readonly PathEntry[], message: string): Problem[] {
  const author = entries.map((entry) => entry.by("path")).find(({ isUsers }) => isUsers);
  const fix = "Give one of them another path.";
  return author ? [{ code: "path-conflict", location: author.at(), message, fix }] : [];
}

/** The daemon's writeFileAtomically makes the folders and renames a file into place. Ignition writes each entry. */
function* checkConflicts(entries: readonly PathEntry[], node: NodeView): Iterable<Problem> {
  const files = new Map<string, PathEntry>();
  // Each folder that the config needs, with one entry in it: one of the user's, if there is any.
  const folders = new Map<string, PathEntry>();
  for (const entry of entries) {
    const path = realPath(entry.value.path);
    const twin = files.get(path);
    if (twin)
      yield* conflict(
        [entry, twin],
        `${quoted(entry)} and ${quoted(twin)} are one path, so a new node stops at its first boot.`,
      );
    if (node.files.has(entry.value.path)) files.set(path, entry);
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
      const known = folders.get(path.slice(0, end));
      if (known && (known.isUsers || !entry.isUsers)) break;
      folders.set(path.slice(0, end), entry);
    }
  }
  for (const [folder, inner] of folders) {
    const file = files.get(folder);
    if (os().folders.has(folder) || !(file || os().files.has(folder))) continue;
    const message = `No node can write ${quoted(inner)}: ${file ? quoted(file) : JSON.stringify(folder)} is a file.`;
    yield* conflict(file ? [inner, file] : [inner], message);
  }
  for (const folder of os().folders) {
    const file = node.files.get(folder);
    if (file) yield* conflict([file], `No node can write the file ${quoted(file)}: the OS has a folder there.`);
  }
}

const topOf = (path: string): string => /^\/[^/]*/.exec(path)?.[0] ?? "/etc";

function inNewFolder(path: string, location: Problem["location"], node: NodeView): Problem {
  return {
    // The user may have lifted the protection of /, or have the folder in an image.
    severity: hasOwnImage(node) || isMentioned("chattr -i", node) ? "note" : "warning",
    code: "path-unwritable",
    location,
    message: `The OS allows nothing new in /, so a node cannot create ${JSON.stringify(topOf(path))}.`,
    fix: `Use ${JSON.stringify(`/var${path}`)}, or a path in /etc.`,
  };
}

/** Where a file cannot be written or does not last. The OS's common.yaml and its test root-boot-ro show the mounts. */
const UNFIT_FOLDERS = new Map(
  Object.entries({
    "/run /tmp /dev": "is gone after a reboot, and the node's daemon then degrades",
    "/proc /sys": "belongs to the kernel, so the node's daemon cannot replace it",
    "/boot /sysroot /ostree": "is on the read-only part of the OS",
  }).flatMap(([folders, cause]) => words(folders).map((folder) => [folder, cause] as const)),
);

function* checkPlace(entry: PathEntry, node: NodeView): Iterable<Problem> {
  const { path } = entry.value;
  if (!os().top.has(topOf(path)) && path !== "/") yield inNewFolder(path, entry.by("path").at(), node);
  const cause = UNFIT_FOLDERS.get(topOf(realPath(path)));
  if (!cause || !node.files.has(path) || path === FORCE_FILE) return;
  const fix = "Use /etc or /var. To set something at each boot, write a file in /etc/sysctl.d or /etc/tmpfiles.d.";
  yield { code: "path-unwritable", location: entry.by("path").at(), message: `${quoted(entry)} ${cause}.`, fix };
}

/** The daemon's getFileOwnership. */
function* checkOwner(entry: PathEntry, node: NodeView): Iterable<Problem> {
  for (const kind of ["user", "group"] as const) {
    const { name, id } = entry.value[kind] ?? {};
    if (!name || id !== undefined || os()[kind].has(name) || !entry.by(kind, "name").isUsers) continue;
    const isNumber = /^\d+$/.test(name);
    yield {
      severity: isNumber && !hasOwnImage(node) ? "warning" : "note",
      code: "owner-unknown",
      location: entry.by(kind, "name").at(),
      message: `The OS has no ${kind} named ${JSON.stringify(name)}. A node without it cannot write ${quoted(entry)}, and degrades.`,
      fix: isNumber
        ? `Write 'id: ${name}' in place of name.`
        : "Give a number as id: a running node gets no new users.",
    };
  }
}

/** Ignition's filesystemEntries.go. The merge sets overwrite for files, but not for links. */
function* checkOverwrite(entry: PathEntry, node: NodeView): Iterable<Problem> {
  const { path, overwrite } = entry.value;
  const replaces = node.files.get(path)?.value.contents?.source ?? node.links.get(path)?.value.target;
  if (overwrite || replaces === undefined || !os().files.has(path)) return;
  const [author, isSure] = [entry.by("overwrite"), isRhel9(node)];
  if (!author.isUsers || (path === LOCAL_TIME.path && (replaces === LOCAL_TIME.target || !isSure))) return;
  yield {
    severity: isSure ? "warning" : "note",
    code: "file-exists",
    location: author.at(),
    message: `The OS ${isSure ? "has" : "probably has"} ${quoted(entry)} already and overwrite is not true, so a new node stops at its first boot.`,
    fix: "Set 'overwrite: true'.",
  };
}

const DEGRADES = "The node degrades when a file differs from its config.";
/** Only where the VIPs' DNS runs on the nodes. It writes /etc/resolv.conf whatever NetworkManager is told. */
const RESOLV_PREPENDER = "/etc/NetworkManager/dispatcher.d/30-resolv-prepender";

function* checkRewritten(entry: PathEntry, node: NodeView): Iterable<Problem> {
  const path = realPath(entry.value.path);
  const row = node.files.has(entry.value.path) && REWRITTEN.find(({ paths }) => paths.test(path));
  if (!row || row.isIn?.(node.release) === false) return;
  if (path === "/etc/resolv.conf" && leavesResolvConf(node) && !node.files.has(RESOLV_PREPENDER)) return;
  const message = `${row.by} ${quoted(entry)}. ${DEGRADES}`;
  const severity = row.isSometimes ? "note" : "warning";
  yield { severity, code: "file-rewritten", location: entry.by("path").at(), message, fix: row.fix };
}

/** A command that changes the file whose path ends the match. */
const CHANGES_FILE =
  /(?:>|\btee(?: -a)? |\bsed (?:-\w+ )*-\w*i\S* [^\n]{0,300} |\brm(?: -\w+)* ) ?["']?(\/(?:etc|var|usr|opt)\/[\w./@-]+)(?=["'\s;]|$)/g;

function* checkOwnEdits(node: NodeView): Iterable<Problem> {
  for (const program of usersPrograms(node)) {
    const text = program.read() ?? "";
    const told = new Set<string>();
    for (const { 1: path = "", index } of text.startsWith("\x7fELF") ? [] : text.matchAll(CHANGES_FILE)) {
      if (!node.files.has(path) || told.has(path)) continue;
      if (text.slice(text.lastIndexOf("\n", index) + 1, index).includes("#")) continue;
      told.add(path);
      const line = lineAt(text, index);
      yield {
        severity: "note",
        code: "file-rewritten",
        location: program.atLine(line),
        message: `Line ${line} of ${JSON.stringify(program.path)} seems to change ${JSON.stringify(path)}. ${DEGRADES}`,
        fix: "Give the file its final contents in a MachineConfig, or write a drop-in beside it.",
      };
    }
  }
}

/** systemd has to create a mount point that is missing, and follows no link to one: unit_fail_if_noncanonical. */
function* checkMountPoints(node: NodeView): Iterable<Problem> {
  for (const unit of usersUnits(node).filter(({ type }) => type.endsWith("mount"))) {
    const { value = "", text, line = 0 } = lastOf(unit, "Where") ?? {};
    if (text?.isUsers && /^\/[^%]+$/.test(value) && !os().top.has(topOf(value)))
      yield inNewFolder(value, text.atLine(line), node);
    const real = realPath(`${value}/`).slice(0, -1);
    if (!text?.isUsers || real === value) continue;
    yield {
      severity: hasOwnImage(node) ? "note" : "warning",
      code: "unit-refused",
      location: text.atLine(line),
      message: `systemd will not mount ${JSON.stringify(value)}: the path leads through a link of the OS.`,
      fix: `Mount ${JSON.stringify(real)}, and name the unit ${escapePath(real)}.${unit.type}.`,
    };
  }
}

export function* checkPaths(node: NodeView): Iterable<Problem> {
  const entries = [node.files, node.directories, node.links].flatMap((list) => [...list.values()]);
  const users = entries.filter(({ isUsers }) => isUsers);
  if (users.length > 0) yield* checkConflicts(entries, node);
  for (const entry of users) {
    for (const check of [checkPlace, checkOwner, checkOverwrite, checkRewritten]) yield* check(entry, node);
  }
  yield* checkOwnEdits(node);
  yield* checkMountPoints(node);
}
