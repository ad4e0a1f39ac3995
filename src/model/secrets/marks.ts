// The annotation by which a MachineConfig's author says what is secret. Unlike the search, it misses nothing.
import { posix } from "node:path";
import { isList, textAt, valueAt } from "../../formats/go/value";
import { memberOf } from "../../formats/ignition/parse";
import { UNIT_FOLDER, UNIT_NAME } from "../../formats/ignition/rules/nodes";

export const SECRET_ANNOTATION = "mco-render/secret";

/**
 * What is to be hidden whole, whichever config writes it: paths on the node, of which a unit has one too, and
 * kernel arguments as `name=`.
 */
export type SecretMarks = readonly string[];

function namesIn(config: unknown, section: string, list: string, key: string): string[] {
  const entries = memberOf(memberOf(config, section), list);
  return isList(entries) ? entries.flatMap((entry) => textAt(memberOf(entry, key)) ?? []) : [];
}

/** All that a MachineConfig holds, as an annotation would list it. */
export function markableIn(machineConfig: unknown): string[] {
  const config = valueAt(machineConfig, "spec", "config");
  const lists = [
    valueAt(machineConfig, "spec", "kernelArguments"),
    memberOf(memberOf(config, "kernelArguments"), "shouldExist"),
  ];
  const words = lists.flatMap((list) => (isList(list) ? list : [])).flatMap((entry) => String(entry).split(/\s+/));
  return [
    ...namesIn(config, "storage", "files", "path"),
    ...namesIn(config, "systemd", "units", "name"),
    ...words.flatMap((word) => /^[\w.-]+=/.exec(word) ?? []),
  ];
}

/** An annotation's entries. Commas, blanks and line breaks part them, and a list may be written as JSON. */
export function entriesOf(machineConfig: unknown): string[] {
  const text = textAt(machineConfig, "metadata", "annotations", SECRET_ANNOTATION);
  if (!text) return [];
  // A path may hold a comma or a space itself.
  const awkward = markableIn(machineConfig).filter((name) => /[\s,;"'[\]]/.test(name) && text.includes(name));
  const rest = awkward.reduce((sofar, name) => sofar.replaceAll(name, " "), text);
  return [...awkward, ...rest.split(/[\s,;"'[\]]+/).filter((entry) => entry !== "" && entry !== "-")];
}

export function markOf(entry: string): string {
  if (entry.endsWith("=")) return entry;
  const isUnit = !entry.startsWith("/") && (UNIT_NAME.test(entry) || entry.includes(".d/"));
  return posix.join(isUnit ? UNIT_FOLDER : "/", entry).replace(/(?<=.)\/$/, "");
}

/** Whether a mark is that of the thing itself, of a folder above it, or of the unit whose drop-in it is. */
export function covers(mark: string, path: string): boolean {
  if (!path.startsWith(mark)) return false;
  const rest = path.slice(mark.length);
  return rest === "" || mark === "/" || rest.startsWith("/") || (rest.startsWith(".d/") && UNIT_NAME.test(mark));
}

/** What an entry stands for in its own config. `*` matches any text. */
export function marksOfEntry(entry: string, machineConfig: unknown): string[] {
  if (!entry.includes("*")) return [markOf(entry)];
  const parts = entry.split("*");
  const matches = (name: string): boolean => {
    let at = 0;
    const inOrder = parts.every((part) => (at = name.indexOf(part, at)) >= 0 && (at += part.length) >= 0);
    return inOrder && name.startsWith(parts[0] ?? "") && name.endsWith(parts.at(-1) ?? "");
  };
  return markableIn(machineConfig)
    .filter((name) => matches(name) || matches(markOf(name)))
    .map(markOf);
}

/** The marks of all these manifests, which may be of any kind and need not be valid. */
export function secretMarksOf(manifests: readonly unknown[]): SecretMarks {
  const marks = manifests.flatMap((manifest) => entriesOf(manifest).flatMap((entry) => marksOfEntry(entry, manifest)));
  return [...new Set(marks)].sort();
}

export function isMarked(path: string, marks: SecretMarks): boolean {
  const clean = marks.length > 0 && path !== "" && markOf(path);
  return clean !== false && marks.some((mark) => covers(mark, clean));
}
