// A TOML file as a Go program decodes it: faults of syntax and type stop it, and unknown keys are dropped in silence.
import { decodeToml, type OnUnknown, TomlProblem } from "../../../formats/go/toml";
import { type Field, field, type GoType, type StructType } from "../../../formats/go/types";
import { formatPath, type Mapping, type Path } from "../../../formats/go/value";
import { nearest } from "../../../model/diagnostics/wording";
import { crioRulesOf } from "../../../releases/node-programs";
import type { NodeView } from "../node";
import { type FileFault, lineAt, NO_EFFECT, words } from "./reader";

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

function faultOf({ detail }: TomlProblem, text: string): FileFault {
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

function unknownKey(path: Path, table: StructType, root: StructType): FileFault {
  const key = String(path.at(-1));
  const home = homeOf(key, root, []);
  const meant = nearest(
    key,
    table.fields.map((known) => known.key),
  );
  const fault = { loss: NO_EFFECT, cause: `${formatPath(path)} is not known` };
  if (home !== undefined) return { ...fault, fix: `Move it ${home ? `under [${home}]` : "above the first table"}.` };
  if (meant) return { ...fault, fix: `Did you mean ${meant}?` };
  return { ...fault, fix: "Remove it, unless the node's version of the program has it.", isNote: true };
}

const TOKENS =
  /"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"{3,5}|'{3}.*?'{3,5}|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|#[^\n]*|,[ \t]*\}|[[\]{}\n]/gs;

/** Where a valid text first uses what TOML 1.1 added. BurntSushi/toml's lexer has that behind tomlNext until 1.6. */
function newSyntaxIn(text: string): FileFault | undefined {
  const open: string[] = [];
  for (const { 0: token, index } of /\{|\\[ex]/.test(text) ? text.matchAll(TOKENS) : []) {
    const fault = (cause: string, fix: string): FileFault => ({ line: lineAt(text, index), cause, fix });
    if (token.startsWith(",")) return fault("an inline table ends in a comma", "Remove the comma.");
    if (token === "\n" && open.at(-1) === "{") return fault("an inline table has several lines", "Join them.");
    if (token.startsWith('"') && /\\[ex]/.test(token.replaceAll("\\\\", "")))
      return fault("a string has the escape \\e or \\x", "Write \\u and four digits.");
    if ("[{".includes(token)) open.push(token);
    else if ("]}".includes(token)) open.pop();
  }
  return undefined;
}

/** `readToml`, for a file that the release's CRI-O reads. */
export function* readCriosToml(
  type: StructType,
  text: string,
  { release }: NodeView,
  isComplete = false,
): Generator<FileFault, Mapping | undefined> {
  const value = yield* readToml(type, text, isComplete);
  const fault = value && !crioRulesOf(release).readsToml11 ? newSyntaxIn(text) : undefined;
  return fault ? void (yield { ...fault, cause: `${fault.cause}, which needs a newer CRI-O` }) : value;
}

/** Undefined if the program refuses the text. `isComplete` says that `type` has every key that the program knows. */
export function* readToml(
  type: StructType,
  text: string,
  isComplete = false,
): Generator<FileFault, Mapping | undefined> {
  const unknown: FileFault[] = [];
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
