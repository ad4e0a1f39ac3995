// A pool's merged config as its nodes have it, with who wrote each part and where. The node rules read only this.
import { once } from "../../formats/memo";
import { compareStrings } from "../../formats/go/strings";
import type { Path } from "../../formats/go/value";
import { UNIT_FOLDER } from "../../formats/ignition/rules/nodes";
import type { Directory, File, IgnitionConfig, Link, Unit } from "../../formats/ignition/types";
import type { Diagnostic } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import type { Component } from "../../model/machine-config";
import { ignitionOf, locateInIgnition } from "../controller/pools/ignition-of";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import { bytesOf, type CheckContext, isUsers } from "./context";

/** A warning, for what will fail, unless it says "note", for what depends on the node. */
export type Problem = Omit<Diagnostic, "severity"> & { readonly severity?: "warning" | "note" };

/** A problem as a table has it, without its code and place. */
export type Complaint = readonly [cause: string, fix: string, severity?: "note"];

/** Runs for each pool. A problem that names no pool is reported once, however many pools have it. */
export type NodeRule = (node: NodeView) => Iterable<Problem>;

/** Who wrote something, and where. */
export interface Author {
  readonly config: Component;
  /** False for what the release, the installer or a generator wrote, which no rule may blame. */
  readonly isUsers: boolean;
  readonly at: () => Location;
}

/** The contents of a file, unit or drop-in. */
export interface NodeText extends Author {
  /** Where it lies on the node. */
  readonly path: string;
  /** Decodes on use. Undefined for contents that are remote, broken or past a limit. */
  readonly read: () => string | undefined;
  /** Counts from 1. Only a `|` block has lines of its own in a manifest, so a message should name the line too. */
  readonly atLine: (line: number) => Location;
}

/** An Ignition entry after the merge, which takes each member from the last MachineConfig that sets it. */
export interface Merged<T> {
  readonly value: T;
  /** Some MachineConfig of the user's has a part in it. */
  readonly isUsers: boolean;
  /** Who set a member, such as `by("mode")`. If nobody did, or without a path, the last to name the entry. */
  readonly by: (...path: Path) => Author;
}

export interface NodeFile extends Merged<File> {
  readonly contents: NodeText;
}

/** A unit as systemd finds it in /etc, whether it was given as a unit or as files. */
export interface NodeUnit {
  readonly name: string;
  /** Its entry in `systemd.units`, which says whether it is enabled or masked. */
  readonly entry?: Merged<Unit>;
  /** Absent if the unit file is the OS's, or there is none. */
  readonly contents?: NodeText;
  /** In the order that systemd reads them. */
  readonly dropins: readonly NodeText[];
}

export interface KernelArgument extends Author {
  /** One item of `kernelArguments`, which may hold several arguments. */
  readonly text: string;
}

export interface NodeView extends Omit<CheckContext, "findings"> {
  readonly pool: RenderedPool;
  /** Each by its path. */
  readonly files: ReadonlyMap<string, NodeFile>;
  readonly directories: ReadonlyMap<string, Merged<Directory>>;
  readonly links: ReadonlyMap<string, Merged<Link>>;
  readonly units: ReadonlyMap<string, NodeUnit>;
  readonly kernelArguments: readonly KernelArgument[];
}

const UNIT_FILE = /^\/etc\/systemd\/system\/([^/]+\.(?:service|socket|target|timer|path|mount|automount|swap|slice))$/;
const DROPIN_FILE = /^\/etc\/systemd\/system\/([^/]+)\.d\/[^/.][^/]*\.conf$/;
const OPENS_BLOCK = /:\s+(?:[&!]\S+\s+)*\|[-+\d]*(?:\s+#.*)?$/;

/** The place of a line of the text that starts at `start`. */
export function lineWithin(start: Location, line: number): Location {
  if (start.line === undefined || !OPENS_BLOCK.test(start.excerpt ?? "")) return start;
  return { file: start.file, name: start.name, line: start.line + line };
}

/** One MachineConfig's entry, and its place in that Ignition config. */
interface Version<T> {
  readonly config: Component;
  readonly entry: T;
  readonly list: Path;
  readonly index: number;
}

function memberAt(value: unknown, path: Path): unknown {
  return path.reduce((inner, step) => (inner as Record<string | number, unknown> | undefined)?.[step], value);
}

function authorOf({ config, list, index }: Version<unknown>, path: Path, { release }: CheckContext): Author {
  return { config, isUsers: isUsers(config), at: () => locateInIgnition(config, release, ...list, index, ...path) };
}

const placesInContents = new WeakMap<Location, string>();

/** The path of the file or unit whose contents a problem points into, and so may quote. */
export function quotedPath({ location }: Problem): string | undefined {
  return location && placesInContents.get(location);
}

/** Whether the rules may still read a text of the user's. It reports one that they may not. */
export type Allowance = (author: Author, path: string, text: string) => boolean;

function textOf(author: Author, path: string, decode: NodeText["read"], mayRead: Allowance): NodeText {
  const read = once(() => {
    const text = decode();
    return text === undefined || !author.isUsers || mayRead(author, path, text) ? text : undefined;
  });
  const noted = (location: Location): Location => (placesInContents.set(location, path), location);
  return {
    config: author.config,
    isUsers: author.isUsers,
    path,
    read,
    at: () => noted(author.at()),
    atLine: (line) => noted(lineWithin(author.at(), line)),
  };
}

type Versioned<T> = Merged<T> & { readonly versions: readonly Version<T>[] };

function mergedEntries<T>(
  pool: RenderedPool,
  list: Path,
  key: keyof T & string,
  context: CheckContext,
): Map<string, Versioned<T>> {
  const listIn = (config: IgnitionConfig | undefined): readonly T[] => (memberAt(config, list) ?? []) as T[];
  const byKey = new Map<unknown, Version<T>[]>();
  for (const config of pool.components) {
    listIn(ignitionOf(config, context.release)).forEach((entry, index) => {
      const version = { config, entry, list, index };
      if (!byKey.get(entry[key])?.push(version)) byKey.set(entry[key], [version]);
    });
  }
  const entries = new Map<string, Versioned<T>>();
  for (const value of listIn(pool.config.spec?.config as IgnitionConfig | undefined)) {
    const versions = byKey.get(value[key]) ?? [];
    const last = versions.at(-1);
    if (!last) continue;
    const by = (...path: Path): Author => {
      const setter = path.length > 0 && versions.findLast(({ entry }) => memberAt(entry, path) !== undefined);
      return setter ? authorOf(setter, path, context) : authorOf(last, [key], context);
    };
    entries.set(String(value[key]), { value, versions, by, isUsers: versions.some(({ config }) => isUsers(config)) });
  }
  return entries;
}

/** No rule looks into most files, so their contents are set up on use. */
class MergedFile implements NodeFile {
  readonly value: File;
  readonly isUsers: boolean;
  readonly by: NodeFile["by"];
  #contents: NodeText | undefined;

  constructor(
    entry: Merged<File>,
    readonly canUnpack: boolean,
    readonly mayRead: Allowance,
  ) {
    this.value = entry.value;
    this.isUsers = entry.isUsers;
    this.by = entry.by;
  }

  get contents(): NodeText {
    const read = (): string | undefined => {
      const bytes = bytesOf(this.value.contents, this.canUnpack);
      return typeof bytes === "string" ? undefined : bytes.toString();
    };
    return (this.#contents ??= textOf(this.by("contents", "source"), this.value.path, read, this.mayRead));
  }
}

function mergedFiles(pool: RenderedPool, context: CheckContext, mayRead: Allowance): Map<string, NodeFile> {
  const files = new Map<string, NodeFile>();
  mergedEntries<File>(pool, ["storage", "files"], "path", context).forEach((entry, path) => {
    files.set(path, new MergedFile(entry, context.canUnpack, mayRead));
  });
  return files;
}

/** Units are written after files, so they win where both give one path. */
function mergedUnits(
  pool: RenderedPool,
  files: NodeView["files"],
  context: CheckContext,
  mayRead: Allowance,
): Map<string, NodeUnit> {
  const entries = mergedEntries<Unit>(pool, ["systemd", "units"], "name", context);
  const texts = new Map<string, NodeText>();
  files.forEach((file, path) => path.startsWith(UNIT_FOLDER) && texts.set(path, file.contents));
  const add = (path: string, text: string | undefined, author: () => Author): void => {
    if (text)
      texts.set(
        path,
        textOf(author(), path, () => text, mayRead),
      );
  };
  for (const [name, { value, versions, by }] of entries) {
    add(`${UNIT_FOLDER}/${name}`, value.contents, () => by("contents"));
    for (const version of versions) {
      version.entry.dropins?.forEach((dropin, index) => {
        if (dropin.contents === undefined) return;
        const merged = value.dropins?.find((candidate) => candidate.name === dropin.name);
        const author = (): Author => authorOf(version, ["dropins", index, "contents"], context);
        add(`${UNIT_FOLDER}/${name}.d/${dropin.name}`, merged?.contents, author);
      });
    }
  }

  const units = new Map<string, NodeUnit & { dropins: NodeText[] }>();
  const unit = (name: string): { dropins: NodeText[] } => {
    const known = units.get(name);
    if (known) return known;
    const made = { name, entry: entries.get(name), contents: texts.get(`${UNIT_FOLDER}/${name}`), dropins: [] };
    units.set(name, made);
    return made;
  };
  for (const name of entries.keys()) unit(name);
  for (const text of [...texts.values()].sort((a, b) => compareStrings(a.path, b.path))) {
    const [whole, extended] = [UNIT_FILE, DROPIN_FILE].map((pattern) => pattern.exec(text.path)?.[1]);
    if (whole) unit(whole);
    else if (extended) unit(extended).dropins.push(text);
  }
  return units;
}

export function viewOf(pool: RenderedPool, context: CheckContext, mayRead: Allowance): NodeView {
  const files = mergedFiles(pool, context, mayRead);
  return {
    ...context,
    pool,
    files,
    directories: mergedEntries<Directory>(pool, ["storage", "directories"], "path", context),
    links: mergedEntries<Link>(pool, ["storage", "links"], "path", context),
    units: mergedUnits(pool, files, context, mayRead),
    kernelArguments: pool.components.flatMap((config) =>
      (config.value.spec?.kernelArguments ?? []).map((text, index) => ({
        text,
        config,
        isUsers: isUsers(config),
        at: () => config.at("spec", "kernelArguments", index),
      })),
    ),
  };
}
