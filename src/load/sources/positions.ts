// From a part of a manifest that a program made, or that lies in a string, back to the line that the user wrote.
import { isDeepStrictEqual } from "node:util";
import { isList, isMapping, type Path, textAt, type Value, valueAt } from "../../formats/go/value";
import type { Location } from "../../model/diagnostics/location";
import { outcomeOf } from "../../model/diagnostics/outcome";
import { type InputDocument, readDocuments } from "../documents";
import { locate, offsetOf, type Source, sourceAt, sourceOf } from "../source";

/** A part of one of the user's documents. */
export interface Place {
  readonly document: InputDocument;
  readonly path: Path;
}

const IDENTITIES = ["path", "name", "device", "source"];

/** Lists are merged, sorted and added to, so an item is known by its name or else by what it holds. */
function indexOf(item: Value | undefined, index: number, written: readonly Value[]): number {
  const key = IDENTITIES.find((name) => textAt(item, name) !== undefined);
  const isSame = (other: Value | undefined): boolean =>
    key ? textAt(other, key) === textAt(item, key) : isDeepStrictEqual(other, item);
  if (isSame(written[index])) return index;
  const found = written.findIndex(isSame);
  return found < 0 && !key && isMapping(item) && index < written.length ? index : found;
}

/** As much of `path` into `made` as `written` has too, as a path into `written`. `spellings` are a key's names there. */
export function align(
  made: Value | undefined,
  written: Value | undefined,
  path: Path,
  spellings = (key: string): readonly string[] => [key],
): Path {
  const [step, ...rest] = path;
  if (step === undefined) return [];
  const part = valueAt(made, step);
  const own =
    typeof step === "number"
      ? indexOf(part, step, isList(written) ? written : [])
      : spellings(step).find((key) => valueAt(written, key) !== undefined);
  const inner = own === undefined ? undefined : valueAt(written, own);
  return own === undefined || inner === undefined ? [] : [own, ...align(part, inner, rest, spellings)];
}

/** `made` under the positions of the files that it was made from. */
export function traced(made: InputDocument, placeOf: (path: Path) => Place): InputDocument {
  return {
    value: made.value,
    source: placeOf([]).document.source,
    at(...path) {
      const place = placeOf(path);
      return place.document.at(...place.path);
    },
    keyAt(path) {
      const place = placeOf(path);
      return place.document.keyAt(place.path);
    },
    scalarText(path) {
      const place = placeOf(path);
      const isAsWritten = valueAt(place.document.value, ...place.path) === valueAt(made.value, ...path);
      return isAsWritten ? place.document.scalarText(place.path) : made.scalarText(path);
    },
  };
}

/** Where a place in `text` is in the file that holds it at `start`. Only a `|` block keeps its lines. */
function outward(text: string, start: Location): (inner: Location) => Location {
  const outer = sourceAt(start);
  if (!outer) return () => start;
  if (outer.text === text) return ({ line, column }) => locate(outer, offsetOf(outer, line, column));
  if (outer.text[offsetOf(outer, start.line, start.column)] !== "|") return () => start;
  return ({ line = 1, column = 1 }) => {
    const lineStart = offsetOf(outer, (start.line ?? 0) + line);
    const own = text.split("\n", line).at(-1) ?? "";
    const indent = outer.text.slice(lineStart, lineStart + own.length + 200).indexOf(own);
    return locate(outer, lineStart + Math.max(indent, 0) + column - 1);
  };
}

/** A string in a document, as a file of its own. */
export interface Embedded {
  readonly source: Source;
  /** Undefined if it is no YAML or JSON. */
  readonly documents?: readonly InputDocument[];
  /** Where a place in `source` is in the user's file. */
  readonly outer: (inner: Location) => Location;
}

export function embeddedAt({ document, path }: Place): Embedded {
  const source = sourceOf(document.source.name, textAt(document.value, ...path) ?? "", document.source.file);
  const start = document.at(...path);
  const outer = outward(source.text, start);
  const documents = outcomeOf((findings) => readDocuments(source, findings)).value?.map((inner): InputDocument => ({
    value: inner.value,
    source: sourceAt(start) ?? document.source,
    at: (...inside) => outer(inner.at(...inside)),
    keyAt: (inside) => ({ ...outer(inner.keyAt(inside)), excerpt: undefined }),
    scalarText: inner.scalarText,
  }));
  return { source, documents, outer };
}
