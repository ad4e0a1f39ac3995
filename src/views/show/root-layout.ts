// Where each entry goes under `--root`. As in a chroot, `/` is the root and `..` stops there.
import { posix, sep } from "node:path";
import type { Entry } from "./entries";

/** `path` is relative to the root, and holds no `..`. */
export type Placed = { readonly path: string } & (
  | { readonly kind: "directory"; readonly mode: number }
  | { readonly kind: "file"; readonly mode: number; readonly bytes: Buffer }
  | { readonly kind: "link"; readonly target: string }
);

/** No file system takes the first. The others would part a path, or name a drive, on Windows. */
const UNUSABLE = sep === "/" ? /\0/ : /[\0\\:]/;
const LONGEST_NAME = 255;

function inRoot(...paths: readonly string[]): string {
  return posix.resolve("/", ...paths);
}

export function foldersAbove(path: string): string[] {
  const parent = posix.dirname(path);
  return parent === "." ? [] : [...foldersAbove(parent), parent];
}

/** The entry as it is written, or why it cannot be. */
function place(entry: Entry, files: ReadonlyMap<string, Entry>): Placed | string {
  const { kind, target = "" } = entry;
  const absolute = inRoot(entry.path);
  const path = absolute.slice(1);
  const isTooLong = path.split("/").some((name) => Buffer.byteLength(name) > LONGEST_NAME);
  if (path === "" || isTooLong || UNUSABLE.test(path + target)) return "no file can have this name";
  if (kind === "link") {
    // A relative target that climbs only through real folders, and no higher than the root, cannot lead out.
    const folder = posix.dirname(absolute);
    return { kind, path, target: posix.relative(folder, inRoot(folder, target)) || "." };
  }
  // A hard link becomes a copy, so that it never shares a file with anything outside.
  const { mode = 0, bytes } = (kind === "hard-link" ? files.get(inRoot(target)) : undefined) ?? entry;
  if (kind === "directory") return { kind, path, mode: (mode & 0o777) | 0o700 };
  if (bytes) return { kind: "file", path, mode: (mode & 0o777) | 0o400, bytes };
  return kind === "file" ? "its contents are remote, or cannot be unpacked" : "it links to no file of this config";
}

export function layOut(entries: readonly Entry[], leaveOut: (entry: Entry, cause: string) => void): Placed[] {
  const files = new Map(entries.filter(({ kind }) => kind === "file").map((entry) => [inRoot(entry.path), entry]));
  // Of two entries at one path the later stays, as units are written after files.
  const byPath = new Map<string, readonly [Entry, Placed]>();
  for (const entry of entries) {
    const placed = place(entry, files);
    if (typeof placed === "string") leaveOut(entry, placed);
    else byPath.set(placed.path, [entry, placed]);
  }
  const isNoFolder = (path: string): boolean => (byPath.get(path)?.[1].kind ?? "directory") !== "directory";
  return [...byPath.values()].flatMap(([entry, placed]) => {
    if (!foldersAbove(placed.path).some(isNoFolder)) return [placed];
    leaveOut(entry, "it lies beneath a link or a file");
    return [];
  });
}
