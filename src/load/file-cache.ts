// The files of one run. Each is read when it is first asked for, and never again: whatever happens on disk meanwhile,
// all stages see the same contents. A `Source` keeps its identity, so what is parsed from it is kept too.
import { constants } from "node:buffer";
import { basename, dirname, join, normalize } from "node:path";
import { compareStrings } from "../formats/go/strings";
import { refuse } from "../model/diagnostics/findings";
import { systemCause, systemCode } from "../model/diagnostics/wording";
import { refuseUnreadable, type Source, sourceOf } from "./source";

export const STANDARD_INPUT = "-";
export const MAX_FILE_BYTES = 64 * 1024 * 1024;
const MAX_FILE_LINES = 1_000_000;

/** `special` is a pipe, a socket or a device. */
export type PathKind = "file" | "folder" | "special";

export interface FolderEntry {
  readonly name: string;
  /** What it is, or leads to. Undefined for a link to nothing. */
  readonly kind: PathKind | undefined;
  readonly isLink: boolean;
}

/** A run of a program that turns files into manifests. */
export interface Invocation {
  /** Looked up on the PATH. */
  readonly program: string;
  /** `root` is the folder that holds `files`, and empty without them. */
  readonly args: (root: string) => readonly string[];
  readonly input?: string;
  /** Copies for it to read, by absolute path. They last as long as the run. */
  readonly files?: ReadonlyMap<string, Buffer>;
}

export interface Ran {
  readonly succeeded: boolean;
  readonly stdout: string;
  readonly stderr: string;
  readonly root: string;
}

/** What the host offers. All but `kindOf` throw the system's error. */
export interface FileSystem {
  readonly kindOf: (path: string) => PathKind | undefined;
  readonly entries: (folder: string) => readonly FolderEntry[];
  /** To the end, or to just past `limit`. */
  readonly read: (path: string, limit: number) => Buffer;
  readonly realPath: (path: string) => string;
  /** Undefined if there is no such program. */
  readonly run?: (invocation: Invocation) => Ran | undefined;
  readonly isInMemory?: (path: string) => boolean;
}

/** Contents by path. */
export type FilesInMemory = Readonly<Record<string, string | Uint8Array>>;

/** An answer stands, even if it was an error. */
function remembered<A extends unknown[], T>(ask: (path: string, ...rest: A) => T): (path: string, ...rest: A) => T {
  const answers = new Map<string, { readonly value: T } | { readonly error: unknown }>();
  return (path, ...rest) => {
    let answer = answers.get(path);
    if (!answer) {
      try {
        answer = { value: ask(path, ...rest) };
      } catch (error) {
        answer = { error };
      }
      answers.set(path, answer);
    }
    if ("error" in answer) throw answer.error;
    return answer.value;
  };
}

/** As `join(folder, name)` for a name from a listing, without tidying the folder's path again for each. */
export function pathsIn(folder: string): (name: string) => string {
  const start = join(folder, "-").slice(0, -1);
  return (name) => start + name;
}

function overlaid(below: FileSystem, files: FilesInMemory): FileSystem {
  const keyOf = (path: string): string => normalize(join(path, "."));
  const contents = new Map(Object.entries(files).map(([path, content]) => [keyOf(path), Buffer.from(content)]));
  const folders = new Map<string, Map<string, FolderEntry>>();
  for (const file of contents.keys()) {
    for (let path = file; dirname(path) !== path; path = dirname(path)) {
      const entry = { name: basename(path), kind: path === file ? "file" : "folder", isLink: false } as const;
      folders.set(dirname(path), (folders.get(dirname(path)) ?? new Map<string, FolderEntry>()).set(entry.name, entry));
    }
  }
  return {
    kindOf: (path) => (contents.has(keyOf(path)) ? "file" : folders.has(keyOf(path)) ? "folder" : below.kindOf(path)),
    entries(folder) {
      const own = folders.get(keyOf(folder));
      if (!own) return below.entries(folder);
      const others = below.kindOf(folder) === "folder" ? below.entries(folder) : [];
      return [...others.filter(({ name }) => !own.has(name)), ...own.values()];
    },
    read: (path, limit) => contents.get(keyOf(path)) ?? below.read(path, limit),
    realPath: (path) => (below.kindOf(path) ? below.realPath(path) : keyOf(path)),
    run: below.run,
    isInMemory: (path) => contents.has(keyOf(path)) || folders.has(keyOf(path)) || below.isInMemory?.(path) === true,
  };
}

function hasTooManyLines(bytes: Buffer, lineEnd: number): boolean {
  let count = 0;
  for (let at = bytes.indexOf(lineEnd); at >= 0 && count <= MAX_FILE_LINES; at = bytes.indexOf(lineEnd, at + 1))
    count++;
  return count > MAX_FILE_LINES;
}

function passedLimit(bytes: Buffer, limit: number): string | undefined {
  if (bytes.length > limit) return `file size limit of ${limit >> 20} MiB`;
  if (limit > MAX_FILE_BYTES || bytes.length <= MAX_FILE_LINES) return undefined;
  return hasTooManyLines(bytes, 0x0a) || hasTooManyLines(bytes, 0x0d) ? `limit of ${MAX_FILE_LINES} lines` : undefined;
}

/** In each method, `flag` is how the user named the path, for the message if it cannot be read. */
export class FileCache {
  readonly #files: FileSystem;
  readonly #sources: Map<string, Source>;

  /** `earlier` may be shared between file caches: a file that has not changed is then not parsed again. */
  constructor({ kindOf, entries, read, realPath, ...rest }: FileSystem, earlier = new Map<string, Source>()) {
    this.#files = {
      ...rest,
      kindOf: remembered(kindOf),
      entries: remembered((folder) => entries(folder).toSorted((a, b) => compareStrings(a.name, b.name))),
      read: remembered(read),
      realPath: remembered(realPath),
    };
    this.#sources = earlier;
  }

  /** This file cache with more files, which hide any of the same path. */
  with(files: FilesInMemory): FileCache {
    return new FileCache(overlaid(this.#files, files), this.#sources);
  }

  exists(path: string): boolean {
    return this.#files.kindOf(path) !== undefined;
  }

  isFolder(path: string): boolean {
    return path !== STANDARD_INPUT && this.#files.kindOf(path) === "folder";
  }

  realPath(path: string): string {
    return this.#files.realPath(path);
  }

  /** Another program would not find it on the disk. */
  isInMemory(path: string): boolean {
    return this.#files.isInMemory?.(path) === true;
  }

  /** Undefined if there is no such program. */
  run(invocation: Invocation): Ran | undefined {
    return this.#files.run?.(invocation);
  }

  /** In Go's order. */
  entries(folder: string, flag: string): readonly FolderEntry[] {
    try {
      return this.#files.entries(folder);
    } catch (error) {
      return refuseUnreadable(folder, flag, systemCause(error));
    }
  }

  /** What a shell's `folder/*` gives, in Go's order: no hidden files. */
  list(folder: string, flag: string): { files: string[]; folders: string[] } {
    const listing = { files: [] as string[], folders: [] as string[] };
    const pathOf = pathsIn(folder);
    for (const { name, kind } of this.entries(folder, flag)) {
      if (name.startsWith(".")) continue;
      if (kind === "special") refuseSpecialFile(pathOf(name), flag);
      listing[kind === "folder" ? "folders" : "files"].push(pathOf(name));
    }
    return listing;
  }

  /** A file, or standard input for `-`. */
  read(path: string, flag: string): Source {
    return this.readOptional(path, flag) ?? refuseUnreadable(path, flag, "it does not exist");
  }

  readOptional(path: string, flag: string): Source | undefined {
    return this.#read(path, flag, MAX_FILE_BYTES);
  }

  /** A file that a render wrote. It joins many inputs, so it may be past the limits of any one. */
  readRendered(path: string, flag: string): Source | undefined {
    const source = this.#read(path, flag, constants.MAX_STRING_LENGTH);
    return source && { ...source, isRendered: true };
  }

  #read(path: string, flag: string, limit: number): Source | undefined {
    const [file, name] = path === STANDARD_INPUT ? ["<stdin>", "<stdin>"] : [path, basename(path)];
    let bytes: Buffer;
    try {
      bytes = this.#files.read(path, limit);
    } catch (error) {
      return systemCode(error) === "ENOENT" ? undefined : refuseUnreadable(path, flag, systemCause(error));
    }
    const passed = passedLimit(bytes, limit);
    if (passed !== undefined) {
      const fix = `Check that ${flag} names the right file, or split it.`;
      refuse("limit-exceeded", { file, name }, `The file is past the ${passed}.`, fix);
    }
    const earlier = this.#sources.get(path);
    if (earlier && (earlier.bytes === bytes || earlier.bytes.equals(bytes))) return earlier;
    const source = sourceOf(name, bytes, file);
    this.#sources.set(path, source);
    return source;
  }
}

/** For what was found in a folder. A pipe that a flag names has a writer, but this one would be waited on for ever. */
export function refuseSpecialFile(path: string, flag: string): never {
  refuseUnreadable(path, flag, "it is not a regular file");
}

/** Two inputs from one stream are a mistake, whichever of them it was meant for. */
export function checkStandardInput(paths: readonly unknown[]): void {
  if (paths.filter((path) => path === STANDARD_INPUT).length < 2) return;
  const fix = 'Keep one "-", and name files for the others.';
  refuse("flag-invalid", undefined, "Standard input is named twice, but can be read only once.", fix);
}
