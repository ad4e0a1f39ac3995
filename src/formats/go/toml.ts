// TOML as BurntSushi/toml reads it into a Go struct and writes it back.
import { parse, TomlError } from "smol-toml";
import { compareStrings } from "./strings";
import type { GoType, StructType } from "./types";
import { formatPath, isList, isMapping, type Mapping, type Path, type Value } from "./value";

export class TomlProblem extends Error {
  constructor(
    message: string,
    /** For a fault of syntax, in the parser's words, which quote nothing. Otherwise, the value of the wrong type. */
    readonly detail:
      { readonly line: number; readonly reason: string } | { readonly path: Path; readonly type: GoType },
  ) {
    super(message);
  }
}

/** Is told of each key that is dropped, and of the table that lacks it. */
export type OnUnknown = (path: Path, table: StructType) => void;

/** Keeps the keys that `type` has, in any letter case, and drops the rest. Throws a `TomlProblem`. */
export function decodeToml(type: StructType, text: string, onUnknown?: OnUnknown): Mapping {
  try {
    return decodeValue(type, parse(text, { integersAsBigInt: true }) as Mapping, [], onUnknown) as Mapping;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const reason = /^Invalid TOML document: (.*)/.exec(error.message)?.[1] ?? "";
    throw new TomlProblem(`line ${error.line} is not valid TOML`, { line: error.line, reason });
  }
}

function decodeValue(type: GoType, value: Value | undefined, path: Path, onUnknown?: OnUnknown): Value | undefined {
  const inner = (of: GoType, item: Value | undefined, step: string | number): Value | undefined =>
    decodeValue(of, item, [...path, step], onUnknown);
  if (type.kind === "struct" && isMapping(value)) {
    const decoded: Record<string, Value | undefined> = {};
    for (const [key, item] of Object.entries(value)) {
      const field = type.fields.find((candidate) => candidate.key.toLowerCase() === key.toLowerCase());
      if (field) decoded[field.key] = inner(field.type, item, key);
      else onUnknown?.([...path, key], type);
    }
    return decoded;
  }
  if (type.kind === "slice" && isList(value)) return value.map((item, index) => inner(type.of, item, index) ?? null);
  if (type.kind === "map") {
    // unifyMap passes over a value that is no table.
    if (!isMapping(value)) return undefined;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(type.of, item, key)])) as Mapping;
  }
  if (type.kind === "any" || fits(type, value)) return value;
  throw new TomlProblem(`${formatPath(path)} has a value of the wrong type`, { path, type });
}

function fits(type: GoType, value: Value | undefined): boolean {
  if (type.kind === "string") return typeof value === "string";
  if (type.kind === "bool") return typeof value === "boolean";
  if (type.kind !== "int" || typeof value !== "bigint") return false;
  return value === (type.unsigned ? BigInt.asUintN(type.bits, value) : BigInt.asIntN(type.bits, value));
}

interface Member {
  readonly key: string;
  readonly type: GoType;
  readonly value: Value;
}

/** An absent member is the zero value of its type. Strings, booleans, integers, slices, maps and structs are known. */
export function encodeToml(type: StructType, value: Mapping): string {
  const lines: string[] = [];
  writeTable(lines, [], type, value);
  return lines.map((line) => `${line}\n`).join("");
}

function writeTable(lines: string[], path: readonly string[], type: GoType, table: Value): void {
  const indent = "  ".repeat(path.length);
  const members = membersOf(type, isMapping(table) ? table : {});
  for (const { key, value } of members.filter((member) => !holdsTables(member))) {
    lines.push(`${indent}${quoteKey(key)} = ${inline(value)}`);
  }
  for (const member of members.filter(holdsTables)) {
    const inner = [...path, quoteKey(member.key)];
    const isArray = isList(member.value);
    for (const item of isList(member.value) ? member.value : [member.value]) {
      if (lines.length > 0 && (isArray || path.length === 0)) lines.push("");
      lines.push(isArray ? `${indent}[[${inner.join(".")}]]` : `${indent}[${inner.join(".")}]`);
      writeTable(lines, inner, member.type.kind === "slice" ? member.type.of : member.type, item);
    }
  }
}

function membersOf(type: GoType, table: Mapping): Member[] {
  if (type.kind === "map") {
    const keys = Object.keys(table).sort(compareStrings);
    return keys.flatMap((key) => memberOf(key, type.of, table[key]));
  }
  const fields = type.kind === "struct" ? type.fields : [];
  return fields.flatMap(({ key, type, omit }) =>
    omit && isEmpty(type, table[key]) ? [] : memberOf(key, type, table[key]),
  );
}

/** A nil slice or map is never written. */
function memberOf(key: string, type: GoType, given: Value | undefined): Member[] {
  const zeros: Partial<Record<GoType["kind"], Value>> = { string: "", bool: false, int: 0, struct: {} };
  const value = given ?? zeros[type.kind];
  return value === undefined ? [] : [{ key, type, value }];
}

/** Unlike JSON's, this `omitempty` keeps a zero integer and drops a struct with nothing in it. */
function isEmpty(type: GoType, value: Value | undefined): boolean {
  if (type.kind === "int") return false;
  if (type.kind === "struct" && isMapping(value)) {
    return type.fields.every(({ key, type }) => !value[key] || isEmpty(type, value[key]));
  }
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function holdsTables({ value }: Member): boolean {
  return isMapping(isList(value) ? value[0] : value);
}

function inline(value: Value): string {
  if (isList(value)) return `[${value.map(inline).join(", ")}]`;
  return typeof value === "string" ? quote(value) : String(value);
}

function quoteKey(key: string): string {
  return /^[\w-]+$/.test(key) ? key : quote(key);
}

/** TOML's escapes are JSON's, and DEL as well. */
function quote(text: string): string {
  return JSON.stringify(text).replaceAll("\x7f", "\\u007f");
}
