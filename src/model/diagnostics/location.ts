import type { Path } from "../../formats/go/value";

export interface Location {
  /** The path as the user gave it, for messages. */
  readonly file: string;
  /** The same file under a name that does not depend on the machine or folder, for what we store. */
  readonly name: string;
  readonly line?: number;
  readonly column?: number;
  /** The text of that line, with secrets masked. */
  readonly excerpt?: string;
}

/** Of a run's diagnostics. Nobody reads more, and masking an excerpt far down a large file takes time. */
export const MOST_EXCERPTS = 300;

/** A value that knows where each of its parts came from. */
export interface Sourced<T> {
  readonly value: T;
  /** Where the part at `path` was written or, if it was not, the nearest part around it. */
  readonly at: (...path: Path) => Location;
}

/** A value that we made, all of it from the one place. */
export function madeAt<T>(value: T, location: Location): Sourced<T> {
  return { value, at: () => location };
}

/** A location that is no file of the user's: a flag, a generator or a built-in template. */
export function named(name: string): Location {
  return { file: name, name };
}

export function formatLocation({ file, line, column }: Pick<Location, "file" | "line" | "column">): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}
