// The options that each function takes. An untyped caller may pass anything, and a misspelt `redact` would leak secrets.
import { refuse } from "../model/diagnostics/findings";
import { nearest } from "../model/diagnostics/wording";

type Shape = "text" | "list" | "switch" | "by-name" | "files" | "release";

/** Every member of `T`, so that a new option cannot be forgotten here. */
export type Shapes<T> = Readonly<Record<keyof T, Shape>>;

const isText = (value: unknown): boolean => typeof value === "string";

function isRecordOf(value: unknown, fits: (member: unknown) => boolean): boolean {
  return Object.prototype.toString.call(value) === "[object Object]" && Object.values(value as object).every(fits);
}

const RULES: Readonly<Record<Shape, readonly [fits: (value: unknown) => boolean, wanted: string, fix: string]>> = {
  text: [isText, "text", "To pass contents, put them in `files` under a path, and give that path here."],
  // One string's characters would each be read as a path, and `-` as standard input.
  list: [Array.isArray, "a list", "Put it in square brackets."],
  switch: [() => true, "", ""],
  "by-name": [(value) => isRecordOf(value, isText), "an object of texts", 'Write it as { worker: "worker.ign" }.'],
  files: [
    (value) => isRecordOf(value, (content) => isText(content) || ArrayBuffer.isView(content)),
    "an object of texts or Buffers",
    'Write it as { "day0/motd.yaml": text }.',
  ],
  release: [(value) => isText(value) || typeof value === "object", "a path", "Or pass the result of loadRelease."],
};

export function checkOptions(options: object, shapes: Readonly<Record<string, Shape>>): void {
  const known = Object.keys(shapes);
  for (const [name, value] of Object.entries(options)) {
    const shape = Object.hasOwn(shapes, name) ? shapes[name] : undefined;
    if (shape === undefined) {
      const meant = nearest(name, known);
      const fix = meant ? `Did you mean ${meant}?` : `Use one of ${known.join(", ")}.`;
      refuse("flag-invalid", undefined, `There is no option ${JSON.stringify(name)}.`, fix);
    }
    const [fits, wanted, fix] = RULES[shape];
    // `condition && value` is a common way to leave an option out.
    const isAbsent = value === undefined || (!value && shape !== "list");
    if (!isAbsent && !fits(value)) refuse("flag-invalid", undefined, `${name} must be ${wanted}.`, fix);
  }
}
