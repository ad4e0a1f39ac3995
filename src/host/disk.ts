// Reading: the disk and standard input, as a snapshot sees them.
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
import { type FileSystem, type PathKind, Snapshot, STANDARD_INPUT } from "../load/snapshot";
import { refuseUnreadable, type Source } from "../load/source";
import { systemCause, systemCode } from "../model/diagnostics/wording";

const STDIN = 0;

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

/** A pipe or a device has no size to check first. */
function readBounded(descriptor: number, limit: number): Buffer {
  const chunks: Buffer[] = [];
  const chunkSize = Math.min(fstatSync(descriptor).size || 65536, limit) + 1;
  for (let total = 0; total <= limit;) {
    const chunk = Buffer.allocUnsafe(chunkSize);
    const count = readWaiting(descriptor, chunk);
    if (count === 0) break;
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
}

const DISK: FileSystem = {
  kindOf,
  entries: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => {
      const isLink = entry.isSymbolicLink();
      return { name: entry.name, kind: isLink ? kindOf(join(folder, entry.name)) : kindOfEntry(entry), isLink };
    }),
  read(path, limit) {
    if (path === STANDARD_INPUT) return readBounded(STDIN, limit);
    const descriptor = openSync(path, "r");
    try {
      return readBounded(descriptor, limit);
    } finally {
      closeSync(descriptor);
    }
  },
  realPath: (path) => realpathSync(path),
};

/** The way in for every command. */
export function takeSnapshot(earlier?: Map<string, Source>): Snapshot {
  return new Snapshot(DISK, earlier);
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
