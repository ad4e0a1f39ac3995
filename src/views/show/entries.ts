// A config as the things that it puts on a node's disk, their places under `--root`, and their listing.
import { posix, sep } from "node:path";
import { compareStrings } from "../../formats/go/strings";
import { foldersAbove, UNIT_FOLDER } from "../../formats/ignition/rules/nodes";
import type { IgnitionConfig, Storage, Unit } from "../../formats/ignition/types";
import type { SecretMarks } from "../../model/secrets/marks";
import { redactContents, type Veil } from "../../model/secrets/redact";
import { octal } from "../diff/compare/fields";
import { bytesOf, dropInPath } from "../file-contents";
import type { NodeConfig } from "../source/types";

/** What stands at one path of a node's disk. */
export interface DiskEntry {
  readonly kind: "file" | "directory" | "link" | "hard-link";
  readonly path: string;
  readonly mode?: number;
  /** For a link. */
  readonly target?: string;
  /** For a file, unless its contents are remote or broken. */
  readonly bytes?: Buffer;
  /** The unit that it is, or is a drop-in of. */
  readonly unit?: string;
}

const FILE_MODE = 0o644;
const FOLDER_MODE = 0o755;

function unitEntries({ name: unit, contents, mask, dropins = [] }: Unit): DiskEntry[] {
  const path = `${UNIT_FOLDER}/${unit}`;
  const file = (path: string, text: string | undefined): DiskEntry[] =>
    text ? [{ kind: "file", path, mode: FILE_MODE, bytes: Buffer.from(text), unit }] : [];
  return [
    ...(mask ? [{ kind: "link", path, target: "/dev/null", unit } as const] : file(path, contents)),
    ...dropins.flatMap(({ name, contents }) => file(dropInPath(unit, name), contents)),
  ];
}

export function entriesOf({ storage = {}, systemd = {} }: IgnitionConfig): DiskEntry[] {
  const { directories = [], files = [], links = [] } = storage;
  return [
    ...directories.map(({ path, mode = FOLDER_MODE }): DiskEntry => ({ kind: "directory", path, mode })),
    ...files.map((file): DiskEntry => ({
      kind: "file",
      path: file.path,
      mode: file.mode ?? FILE_MODE,
      bytes: bytesOf(file),
    })),
    ...links.map(({ path, hard, target }): DiskEntry => ({ kind: hard ? "hard-link" : "link", path, target })),
    ...(systemd.units ?? []).flatMap(unitEntries),
  ];
}

/** The same entry comes back if it holds no secret. */
export function withoutSecrets(entry: DiskEntry, marks: SecretMarks): DiskEntry {
  const bytes = entry.bytes && redactContents(entry.path, entry.bytes, marks);
  return bytes === entry.bytes ? entry : { ...entry, bytes };
}

// Where each entry goes under `--root`. As in a chroot, `/` is the root and `..` stops there.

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

/** The entry as it is written, or why it cannot be. */
function place(entry: DiskEntry, files: ReadonlyMap<string, DiskEntry>): Placed | string {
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

export function layOut(entries: readonly DiskEntry[], leaveOut: (entry: DiskEntry, cause: string) => void): Placed[] {
  const files = new Map(entries.filter(({ kind }) => kind === "file").map((entry) => [inRoot(entry.path), entry]));
  // Of two entries at one path the later stays, as units are written after files.
  const byPath = new Map<string, readonly [DiskEntry, Placed]>();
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

// What `show -o json` prints. Programs read it: add fields, but never change or remove one.

export interface ListedFile extends Pick<DiskEntry, "kind" | "path" | "target"> {
  /** In octal. */
  readonly mode?: string;
  /** Absent where the contents are remote or broken. */
  readonly size?: number;
}

export interface ListedUnit {
  readonly name: string;
  readonly hasContents: boolean;
  readonly enabled?: boolean;
  readonly mask?: boolean;
  readonly dropIns: readonly string[];
}

export interface PoolListing {
  readonly name: string;
  /** The config's name, if it has one. */
  readonly config?: string;
  readonly files: readonly ListedFile[];
  readonly units: readonly ListedUnit[];
  readonly kernelArguments: readonly string[];
  readonly extensions: readonly string[];
  readonly kernelType: string;
  readonly fips: boolean;
  readonly users: readonly { readonly name: string; readonly sshKeys: number; readonly hasPassword: boolean }[];
  readonly osImageURL?: string;
  /** Ignition's own entries, but that a key file is only said to be there. Each list is absent if it is empty. */
  readonly storage?: Pick<Storage, "disks" | "raid" | "luks" | "filesystems">;
}

export function listedFile({ kind, path, mode, bytes, target }: DiskEntry): ListedFile {
  return { kind, path, mode: mode === undefined ? undefined : octal(mode), size: bytes?.length, target };
}

function storageOf({ disks, raid, luks, filesystems }: Storage = {}, veil: Veil): PoolListing["storage"] {
  if (!disks && !raid && !luks && !filesystems) return undefined;
  const volumes = luks?.map((volume) => (volume.keyFile ? { ...volume, keyFile: {} } : volume));
  const listed = { disks, raid, luks: volumes, filesystems };
  return veil({ storage: listed }).storage;
}

export function listingOf(name: string, { name: config, spec, ignition }: NodeConfig, veil: Veil): PoolListing {
  const units = (ignition.systemd?.units ?? []).map(({ name, contents, enabled, mask, dropins = [] }) => {
    return { name, hasContents: Boolean(contents), enabled, mask, dropIns: dropins.map((dropIn) => dropIn.name) };
  });
  const files = entriesOf(ignition).filter(({ unit }) => unit === undefined);
  const kernelArguments = [...(spec.kernelArguments ?? []), ...(ignition.kernelArguments?.shouldExist ?? [])];
  const osImageURL = spec.osImageURL || undefined;
  return {
    name,
    config,
    files: files.map(listedFile).sort((a, b) => compareStrings(a.path, b.path)),
    units: units.sort((a, b) => compareStrings(a.name, b.name)),
    ...veil({ kernelArguments }),
    extensions: spec.extensions ?? [],
    kernelType: spec.kernelType || "default",
    fips: spec.fips ?? false,
    users: (ignition.passwd?.users ?? []).map(({ name, sshAuthorizedKeys = [], passwordHash }) => {
      return { name, sshKeys: sshAuthorizedKeys.length, hasPassword: Boolean(passwordHash) };
    }),
    osImageURL: veil(osImageURL),
    storage: storageOf(ignition.storage, veil),
  };
}
