// A file's contents, and the places in it.
import { isUtf8 } from "node:buffer";
import { basename } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { perObject } from "../formats/memo";
import { refuse } from "../model/diagnostics/findings";
import type { Location } from "../model/diagnostics/location";
import { excerptAt } from "./excerpt";

export interface Source {
  /** The path as the user gave it. */
  readonly file: string;
  /** A name for it that is the same on any machine. */
  readonly name: string;
  readonly bytes: Buffer;
  /** The bytes as text, without a byte-order mark. */
  readonly text: string;
  /** A render wrote it, so the limits on an input do not apply. */
  readonly isRendered?: boolean;
  /** A program makes its manifests. */
  readonly made?: Made;
}

export interface Made {
  /** The files and folders that go into it, and so are no manifests of their own. */
  readonly uses: readonly string[];
  /** Of those, what the program made of it earlier. */
  readonly copies?: readonly string[];
  readonly isKustomization?: boolean;
  /** It is known beforehand that the program will not be run. */
  readonly isBlocked?: boolean;
}

export function sourceOf(name: string, content: string | Buffer, file = name): Source {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  // The Encoding Standard's "decode": UTF-8, unless a byte-order mark says UTF-16.
  return { file, name, bytes, text: legacyHookDecode(bytes) };
}

/** An install reads nothing else. */
export function isSavedAsUtf8({ bytes }: Source): boolean {
  return isUtf8(bytes);
}

/** Refuses a path that could not be read. `flag` is how the user named it. */
export function refuseUnreadable(path: string, flag: string, cause: string): never {
  const location = { file: path, name: basename(path) };
  refuse("file-unreadable", location, `Cannot read this path: ${cause}.`, `Check the path given as ${flag}.`);
}

const lineStarts = perObject(({ text }: Source): readonly number[] => {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return starts;
});

const sources = new WeakMap<Location, Source>();

/** The file in which `locate` found a place. */
export function sourceAt(location: Location): Source | undefined {
  return sources.get(location);
}

/** The reverse of `locate`. */
export function offsetOf(source: Source, line = 1, column = 1): number {
  return Math.min((lineStarts(source)[line - 1] ?? Infinity) + column - 1, source.text.length);
}

/** The place of an offset into `source.text`. */
export function locate(source: Source, offset: number): Location {
  // A report has the start of every template.
  const starts = offset === 0 ? [0] : lineStarts(source);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  const start = starts[low] ?? 0;
  const location = {
    file: source.file,
    name: source.name,
    line: low + 1,
    column: offset - start + 1,
    // Most locations are origins, which nobody prints.
    get excerpt() {
      return excerptAt(source.text, start);
    },
  };
  sources.set(location, source);
  return location;
}
