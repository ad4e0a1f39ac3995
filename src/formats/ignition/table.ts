// The vocabulary of the field tables, which stand in for Go's reflection in decoding, validating, merging and writing.
import { formatPath, type Path } from "../go/value";
import { fatal, type IgnitionProblem } from "./types";

/** A spec version as a number that can be compared: 2.2, 3.4. */
export type Level = number;

export type Shape = "string" | "int" | "bool" | Struct | List;

export type Members = Readonly<Record<string, unknown>>;

export interface Struct {
  readonly kind: "struct";
  /** In the order that Go writes them. */
  readonly fields: ReadonlyMap<string, Field>;
  readonly rule?: Rule<never>;
}

export interface List {
  readonly kind: "list";
  readonly of: Shape;
  /** What makes two entries the same. Without it, entries may repeat and a merge appends. */
  readonly keyOf?: (entry: never) => string;
  /** Sibling lists with one name here share their keys: a path is a file, a directory or a link. */
  readonly keySpace?: string;
  /** True for an entry that, in a merge, deletes the earlier one of its key. */
  readonly deletes?: (entry: never) => boolean;
}

export interface Field {
  readonly shape: Shape;
  /** The version that added it. */
  readonly since?: Level;
  /** For a scalar that is no pointer in Go, so that zero and absent are the same: how Go writes that zero. */
  readonly zero?: "written" | "omitted";
  /** For a struct: the last version in which it is a pointer, so that `{}` differs from absent. */
  readonly pointerUntil?: Level;
  /** True for a value that is dropped in silence on the way to a version without this field. */
  readonly expendable?: (value: unknown) => boolean;
}

export interface RuleContext {
  readonly level: Level;
  /** Reports a fatal problem at a path inside the value being checked. */
  readonly reject: (path: Path, message: string, fix: string, kind?: IgnitionProblem["kind"]) => void;
}

export type Rule<T> = (value: T, context: RuleContext) => void;

/** Describes `T`. The compiler holds the table to the type's keys. */
export function struct<T>(members: Record<keyof T & string, Shape | Field>, rule?: Rule<T>): Struct {
  const toField = (member: Shape | Field): Field =>
    typeof member === "object" && "shape" in member ? member : { shape: member };
  const fields = Object.entries<Shape | Field>(members).map(([key, member]) => [key, toField(member)] as const);
  return { kind: "struct", fields: new Map(fields), rule };
}

export function list(of: Shape, policy: Omit<List, "kind" | "of"> = {}): List {
  return { kind: "list", of, ...policy };
}

export function since(level: Level, shape: Shape, expendable?: Field["expendable"]): Field {
  return { shape, since: level, expendable };
}

export function existsAt({ since = 0 }: Field, level: Level): boolean {
  return since <= level;
}

export function levelOf(version: string): Level {
  return parseFloat(version);
}

export function versionOf(level: Level): string {
  return `${level.toFixed(1)}.0`;
}

/** Runs a table's rules over a decoded value, and looks for repeated keys in its lists. */
export function validate(table: Struct, root: object, level: Level): IgnitionProblem[] {
  const problems: IgnitionProblem[] = [];
  const path: (string | number)[] = [];
  const context: RuleContext = {
    level,
    reject: (inner, message, fix, kind = "invalid") => problems.push(fatal(kind, [...path, ...inner], message, fix)),
  };

  function visitStruct({ fields, rule }: Struct, value: Members): void {
    rule?.(value as never, context);
    let keySpace: Set<string> | undefined;
    fields.forEach(({ shape }, key) => {
      if (typeof shape === "string" || value[key] === undefined) return;
      path.push(key);
      if (shape.kind === "struct") visitStruct(shape, value[key] as Members);
      else visitList(shape, value[key] as never[], shape.keySpace ? (keySpace ??= new Set()) : new Set());
      path.pop();
    });
  }

  function visitList({ of, keyOf }: List, entries: readonly never[], seen: Set<string>): void {
    entries.forEach((entry, index) => {
      path.push(index);
      const key = keyOf?.(entry);
      if (key !== undefined && seen.size === seen.add(key).size) {
        const message = `${formatPath(path)} is a duplicate${describe(entry)}`;
        context.reject([], message, "Keep only one of the two entries.", "duplicate");
      }
      if (typeof of === "object" && of.kind === "struct") visitStruct(of, entry);
      path.pop();
    });
  }

  visitStruct(table, root as Members);
  return problems;
}

/** Other keys, such as URLs and SSH keys, stay out of messages. */
function describe({ device, name, path }: Members): string {
  const key = name ?? device ?? path;
  return key ? `: ${JSON.stringify(key)} appears twice` : "";
}
