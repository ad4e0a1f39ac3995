// A TOML file as a Go program decodes it: faults of syntax and type stop it, and unknown keys are dropped in silence.
import { decodeToml, type OnUnknown, TomlProblem } from "../../../formats/go/toml";
import { type Field, field, type GoType, type StructType } from "../../../formats/go/types";
import { formatPath, type Mapping, type Path } from "../../../formats/go/value";
import { nearest } from "../../../model/diagnostics/wording";
import { type Fault, words } from "./reader";

export function keys(type: GoType, names: string): Field[] {
  return words(names).map((name) => field(name, type));
}

const WANTED: Partial<Record<GoType["kind"], string>> = {
  string: "a string, in quotes",
  bool: "true or false, without quotes",
  int: "a whole number, without quotes",
  struct: "a table, with single brackets",
  slice: "a list, in brackets",
};

/** BurntSushi/toml lets an array, or a table that dotted keys made, be defined again. Its newest version does not. */
function mayBeTolerated(text: string, line: number): boolean {
  const lines = text.split("\n");
  const again = lines[line - 1] ?? "";
  const hasDottedKey = (one: string): boolean => /^\s*[\w-]+\.[^=]*=/.test(one);
  return /=\s*\[/.test(again) || lines.slice(0, line).some(hasDottedKey);
}

function faultOf({ detail }: TomlProblem, text: string): Fault {
  if ("path" in detail) {
    const { path, type } = detail;
    const isTables = type.kind === "slice" && type.of.kind === "struct";
    const header = path.filter((step) => typeof step === "string").join(".");
    const wanted = isTables ? `[[${header}]], with double brackets` : WANTED[type.kind];
    return { cause: `${formatPath(path)} has a value of the wrong type`, fix: `Write ${wanted}.` };
  }
  const { line, reason } = detail;
  if (!reason.includes("redefine")) {
    return { line, cause: `the text is not TOML (${reason})`, fix: "Correct the line. Strings need straight quotes." };
  }
  const fix = "Give each table and key once, with all its settings together.";
  return { line, cause: "a table or key is defined a second time", fix, isNote: mayBeTolerated(text, line) };
}

/** The header of the table that has a key or table of this name. */
function homeOf(key: string, type: GoType, header: readonly string[]): string | undefined {
  if (type.kind === "slice") return homeOf(key, type.of, header);
  if (type.kind !== "struct") return undefined;
  if (type.fields.some((known) => known.key === key)) return header.join(".");
  return type.fields.map((known) => homeOf(key, known.type, [...header, known.key])).find((home) => home !== undefined);
}

function unknownKey(path: Path, table: StructType, root: StructType): Fault {
  const key = String(path.at(-1));
  const home = homeOf(key, root, []);
  const meant = nearest(
    key,
    table.fields.map((known) => known.key),
  );
  const fault = { loss: "A setting has no effect", cause: `${formatPath(path)} is not known` };
  if (home !== undefined) return { ...fault, fix: `Move it ${home ? `under [${home}]` : "above the first table"}.` };
  if (meant) return { ...fault, fix: `Did you mean ${meant}?` };
  return { ...fault, fix: "Remove it, unless the node's version of the program has it.", isNote: true };
}

/** Undefined if the program refuses the text. `isComplete` says that `type` has every key that the program knows. */
export function* readToml(type: StructType, text: string, isComplete = false): Generator<Fault, Mapping | undefined> {
  const unknown: Fault[] = [];
  const onUnknown: OnUnknown = (path, table) => unknown.push(unknownKey(path, table, type));
  try {
    const value = decodeToml(type, text, isComplete ? onUnknown : undefined);
    yield* unknown;
    return value;
  } catch (error) {
    if (!(error instanceof TomlProblem)) throw error;
    return void (yield faultOf(error, text));
  }
}
