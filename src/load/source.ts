import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { refuse } from "../model/diagnostics/findings";
import type { Location } from "../model/diagnostics/location";
import { systemCause, systemCode } from "../model/diagnostics/system-error";
import { excerptAt } from "./excerpt";

export const MAX_FILE_BYTES = 64 * 1024 * 1024;
const MAX_FILE_LINES = 1_000_000;
const STDIN = 0;

export interface Source {
  /** The path as the user gave it. */
  readonly file: string;
  /** A name for it that is the same on any machine. */
  readonly name: string;
  readonly bytes: Buffer;
  /** The bytes as text, without a byte-order mark. */
  readonly text: string;
}

/** Windows tools write UTF-16, with a byte-order mark or without. Our inputs all start with ASCII. */
export function encodingOf(bytes: Buffer): "utf-8" | "utf-16le" | "utf-16be" | "other" {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "other";
}

function decodeText(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  const pairs = (): Buffer => Buffer.from(bytes.subarray(0, bytes.length & ~1));
  const text = encoding.startsWith("utf-16")
    ? (encoding === "utf-16be" ? pairs().swap16() : pairs()).toString("utf16le")
    : bytes.toString();
  return text.startsWith("\ufeff") ? text.slice(1) : text;
}

export function sourceOf(name: string, content: string | Buffer, file = name): Source {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return { file, name, bytes, text: decodeText(bytes) };
}

/** Reads to the end, or to just past the limit: a pipe or a device has no size to check first. */
function readBounded(descriptor: number): Buffer {
  const chunks: Buffer[] = [];
  const chunkSize = Math.min(fstatSync(descriptor).size || 65536, MAX_FILE_BYTES) + 1;
  for (let total = 0; total <= MAX_FILE_BYTES;) {
    const chunk = Buffer.allocUnsafe(chunkSize);
    const count = readWaiting(descriptor, chunk);
    if (count === 0) break;
    chunks.push(chunk.subarray(0, count));
    total += count;
  }
  return chunks.length === 1 && chunks[0] ? chunks[0] : Buffer.concat(chunks);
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

function readBytes(path: string): Buffer {
  if (path === "-") return readBounded(STDIN);
  const descriptor = openSync(path, "r");
  try {
    return readBounded(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Refuses a path that could not be read. `flag` is how the user named it. */
export function refuseUnreadable(path: string, flag: string, cause: string): never {
  const location = { file: path, name: basename(path) };
  refuse("file-unreadable", location, `Cannot read this path: ${cause}.`, `Check the path given as ${flag}.`);
}

function hasTooManyLines(bytes: Buffer, lineEnd: number): boolean {
  let count = 0;
  for (let at = bytes.indexOf(lineEnd); at >= 0 && count <= MAX_FILE_LINES; at = bytes.indexOf(lineEnd, at + 1))
    count++;
  return count > MAX_FILE_LINES;
}

function passedLimit(bytes: Buffer): string | undefined {
  if (bytes.length > MAX_FILE_BYTES) return `file size limit of ${MAX_FILE_BYTES >> 20} MiB`;
  const isLong = bytes.length > MAX_FILE_LINES && (hasTooManyLines(bytes, 0x0a) || hasTooManyLines(bytes, 0x0d));
  return isLong ? `limit of ${MAX_FILE_LINES} lines` : undefined;
}

export function readOptionalSource(path: string, flag: string): Source | undefined {
  const [file, name] = path === "-" ? ["<stdin>", "<stdin>"] : [path, basename(path)];
  let bytes: Buffer;
  try {
    bytes = readBytes(path);
  } catch (error) {
    return systemCode(error) === "ENOENT" ? undefined : refuseUnreadable(path, flag, systemCause(error));
  }
  const limit = passedLimit(bytes);
  if (limit !== undefined) {
    const message = `The file is past the ${limit}.`;
    refuse("limit-exceeded", { file, name }, message, `Check that ${flag} names the right file, or split it.`);
  }
  return sourceOf(name, bytes, file);
}

/** Reads a file, or standard input for `-`. */
export function readSource(path: string, flag: string): Source {
  return readOptionalSource(path, flag) ?? refuseUnreadable(path, flag, "it does not exist");
}

const lineStartsCache = new WeakMap<Source, number[]>();

function lineStarts(source: Source): readonly number[] {
  let starts = lineStartsCache.get(source);
  if (starts === undefined) {
    starts = [0];
    for (let at = source.text.indexOf("\n"); at >= 0; at = source.text.indexOf("\n", at + 1)) starts.push(at + 1);
    lineStartsCache.set(source, starts);
  }
  return starts;
}

/** The place of an offset into `source.text`. */
export function locate(source: Source, offset: number): Location {
  const starts = lineStarts(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  const start = starts[low] ?? 0;
  return {
    file: source.file,
    name: source.name,
    line: low + 1,
    column: offset - start + 1,
    // Most locations are origins, which nobody prints.
    get excerpt() {
      return excerptAt(source.text, start);
    },
  };
}
