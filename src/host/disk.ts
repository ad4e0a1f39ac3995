// Reading: the disk and standard input, behind a file cache.
import {
  closeSync,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join, posix } from "node:path";
import { type FileSystem, type PathKind, FileCache, STANDARD_INPUT } from "../load/file-cache";
import { refuseUnreadable, type Source } from "../load/source";
import { systemCause, systemCode } from "../model/diagnostics/wording";
import { translate } from "./programs/translate";

const STDIN = 0;
/** A file that changed more lately than this could change again and keep its timestamps. */
const COARSEST_CLOCK_MS = 3000;

const settled = new WeakMap<Buffer, Stats>();

function kindOfEntry(entry: Stats | Dirent): PathKind {
  return entry.isFile() ? "file" : entry.isDirectory() ? "folder" : "special";
}

function kindOf(path: string): PathKind | undefined {
  try {
    const target = statSync(path, { throwIfNoEntry: false });
    return target && kindOfEntry(target);
  } catch (error) {
    if (systemCode(error) === undefined) throw error;
    return undefined;
  }
}

function readWaiting(descriptor: number, chunk: Buffer): number {
  for (;;) {
    try {
      return readSync(descriptor, chunk);
    } catch (error) {
      // A parent process may hand over standard input in non-blocking mode.
      if (systemCode(error) !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
    }
  }
}

/** Most files fit into it. */
const CHUNK = Buffer.allocUnsafeSlow(128 * 1024);

/** A pipe or a device has no size to check first. */
function readBounded(descriptor: number, limit: number): Buffer {
  const chunks: Buffer[] = [];
  for (let total = 0, count = 1; total <= limit && count > 0; total += count) {
    count = readWaiting(descriptor, CHUNK);
    if (count > 0) chunks.push(Buffer.from(CHUNK.subarray(0, count)));
  }
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

/** Also notes what the file was like, if a later change is sure to show there. */
function readSettled(descriptor: number, limit: number): Buffer {
  const stats = fstatSync(descriptor);
  const bytes = readBounded(descriptor, limit);
  if (stats.isFile() && bytes.length === stats.size && stats.ctimeMs < Date.now() - COARSEST_CLOCK_MS) {
    settled.set(bytes, stats);
  }
  return bytes;
}

function readPath(path: string, limit: number, read = readBounded): Buffer {
  if (path === STANDARD_INPUT) return readBounded(STDIN, limit);
  const descriptor = openSync(path, "r");
  try {
    return read(descriptor, limit);
  } finally {
    closeSync(descriptor);
  }
}

/** Whether a file still holds what was read from it, which a `stat` tells at a fraction of the cost of a read. */
function stillHolds(path: string, bytes: Buffer): boolean {
  const then = settled.get(bytes);
  const now = then && statSync(path);
  return (
    now !== undefined &&
    (["dev", "ino", "size", "ctimeMs", "mtimeMs"] as const).every((key) => now[key] === then?.[key])
  );
}

const DISK: FileSystem = {
  kindOf,
  entries: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const isLink = entry.isSymbolicLink();
      return { name: entry.name, kind: isLink ? kindOf(join(folder, entry.name)) : kindOfEntry(entry), isLink };
    }),
  read: readPath,
  realPath: (path) => realpathSync(path),
  run: translate,
};

/** The way in for every command. */
export function openFileCache(earlier?: Map<string, Source>): FileCache {
  if (!earlier) return new FileCache(DISK);
  const read = (path: string, limit: number): Buffer => {
    const bytes = earlier.get(path)?.bytes;
    return bytes && stillHolds(path, bytes) ? bytes : readPath(path, limit, readSettled);
  };
  return new FileCache({ ...DISK, read }, earlier);
}

/** As it is now, for code that changes the disk. */
export function isFolder(path: string): boolean {
  return kindOf(path) === "folder";
}

export function isFile(path: string): boolean {
  return kindOf(path) === "file";
}

/** The first of `paths` that is a file, or has a manifest directly in it. */
export function firstFileOf(paths: readonly string[]): string | undefined {
  const manifestsIn = (folder: string): string[] => {
    try {
      const names = readdirSync(folder).filter((name) => /\.(ya?ml|json)$/i.test(name));
      return names.sort().map((name) => join(folder, name));
    } catch {
      // Whoever read the manifests has reported it.
      return [];
    }
  };
  return paths.flatMap((path) => (isFolder(path) ? manifestsIn(path) : [path])).find(isFile);
}

/** Reads the plain files of a folder that a write would replace, and follows no link, as the write would not. */
export function plainFilesOf(root: string): (path: string) => Buffer | undefined {
  const isReal = (path: string, kind: "isFile" | "isDirectory"): boolean =>
    path === "." ||
    (isReal(posix.dirname(path), "isDirectory") &&
      lstatSync(join(root, path), { throwIfNoEntry: false })?.[kind]() === true);
  return (path) => {
    try {
      return isReal(path, "isFile") ? readFileSync(join(root, path)) : undefined;
    } catch (error) {
      return refuseUnreadable(join(root, path), "--dest-dir", systemCause(error));
    }
  };
}
