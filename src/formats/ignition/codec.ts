// Ignition's field tables as Go reads and writes them.
import { decode, type DecodeOptions, type DecodeProblem, fieldOf, typeAt } from "../go/codec";
import { bool, type GoType, int64, pointer, slice, string, type StructType } from "../go/types";
import { formatPath, isList, type Mapping, type Path, type Value } from "../go/value";
import { CONFIG } from "./spec";
import { existsAt, type Field, type Level, levelOf, type Members, type Shape, type Struct, versionOf } from "./table";
import { fatal, type IgnitionConfig, type IgnitionProblem, inexact, SPEC_VERSIONS, V2_VERSIONS } from "./types";

const SCALARS = { string, bool, int: int64 };
const EXPECTED: Partial<Record<GoType["kind"], string>> = { int: "a whole number", struct: "a map" };

const goTypes = new Map<Struct, Map<Level, GoType>>();

/** The Go type that a table describes at one version. */
function goTypeOf(shape: Shape, level: Level): GoType {
  if (typeof shape === "string") return SCALARS[shape];
  if (shape.kind === "list") return slice(goTypeOf(shape.of, level));
  const byLevel = goTypes.get(shape) ?? new Map<Level, GoType>();
  const type = byLevel.get(level) ?? goStructOf(shape, level);
  goTypes.set(shape, byLevel.set(level, type));
  return type;
}

function goStructOf(table: Struct, level: Level): StructType {
  const fields = [...table.fields]
    .filter(([, field]) => existsAt(field, level))
    .map(([key, { shape, zero, pointerUntil = 0 }]) => {
      const isPointer = typeof shape === "string" ? !zero : level <= pointerUntil;
      const type = goTypeOf(shape, level);
      return { key, type: isPointer ? pointer(type) : type };
    });
  return { kind: "struct", fields };
}

/** The result holds only known fields of the right type, and nothing that Go could not tell from an absent field. */
export function decodeIgnition(
  table: Struct,
  given: Mapping,
  level: Level,
  isFloat?: DecodeOptions["isFloat"],
): { value: Members; problems: IgnitionProblem[] } {
  const { value, problems, unknown, repeated } = decode(goTypeOf(table, level), given, { ignoreCase: true, isFloat });
  return {
    value: settle(table, value, level) as Members,
    problems: [
      ...problems.map(wrongType),
      ...repeated.map(spelledTwice),
      ...unknown.map((path) => unknownKey(table, level, path)),
    ],
  };
}

/** Gives each of Go's values one form, in place: what is empty goes, and a zero that is always written comes. */
function settle(shape: Shape, value: Value, level: Level): Value {
  if (typeof shape === "string") return value;
  if (shape.kind === "list") return isList(value) ? value.map((entry) => settle(shape.of, entry, level)) : value;
  const members = value as Record<string, Value | undefined>;
  shape.fields.forEach((field, key) => {
    const member = members[key];
    if (member === undefined) {
      if (field.zero === "written") members[key] = "";
    } else if (isOmitted(field, settle(field.shape, member, level), level)) delete members[key];
  });
  return members;
}

function wrongType({ path, type, expected: inGeneral, isFloat }: DecodeProblem): IgnitionProblem {
  const expected = EXPECTED[type.kind] ?? inGeneral;
  const message = `${formatPath(path)} must be ${expected}`;
  if (isFloat) {
    return fatal("type", path, `${message}, which in JSON has no point and no exponent`, "Write it in digits alone.");
  }
  const hint = type.kind === "string" ? ", in quotes" : ["int", "bool"].includes(type.kind) ? ", without quotes" : "";
  return fatal("type", path, message, `Write ${expected} here${hint}.`);
}

/** In a JSON file the order is the file's, and Go reads the second of two lists over the entries of the first. */
function spelledTwice(path: Path): IgnitionProblem {
  const message = `${formatPath(path)} is also given in another letter case, and Ignition reads both`;
  return inexact("duplicate", path, message, "Keep only one of the two keys.");
}

function unknownKey(table: Struct, level: Level, path: Path): IgnitionProblem {
  const parentAt = (at: Level): StructType => typeAt(goTypeOf(table, at), path.slice(0, -1)) as StructType;
  const later = [...V2_VERSIONS, ...SPEC_VERSIONS].map(levelOf).filter((at) => at > level);
  const since = later.find((at) => fieldOf(parentAt(at), String(path.at(-1))));
  const known = parentAt(level).fields.map(({ key }) => key);
  return {
    severity: "warning",
    kind: "unknown-key",
    path,
    message: `Ignition ${versionOf(level)} has no ${formatPath(path)}, so it is ignored`,
    fix: since
      ? `Set ignition.version to ${versionOf(since)} or later, or remove the key.`
      : `Remove the key, or use one of: ${known.join(", ")}.`,
  };
}

/** A config as clarketm/json writes it: its version's fields in Go's order, without those that are empty. */
export function writeIgnition(config: IgnitionConfig): IgnitionConfig {
  return writeStruct(CONFIG, config, levelOf(config.ignition.version)) as IgnitionConfig;
}

export function writeStruct({ fields }: Struct, value: Members, level: Level): Mapping {
  const written: Record<string, Value> = {};
  fields.forEach((field, key) => {
    if (value[key] === undefined || !existsAt(field, level)) return;
    const member = writeValue(field.shape, value[key], level);
    if (!isOmitted(field, member, level)) written[key] = member;
  });
  return written;
}

function writeValue(shape: Shape, value: unknown, level: Level): Value {
  if (typeof shape === "string") return value as Value;
  if (shape.kind === "struct") return writeStruct(shape, value as Members, level);
  return (value as unknown[]).map((entry) => writeValue(shape.of, entry, level));
}

function isOmitted({ zero, pointerUntil = 0 }: Field, member: Value, level: Level): boolean {
  if (Array.isArray(member)) return member.length === 0;
  if (typeof member === "object") return level > pointerUntil && Object.keys(member ?? {}).length === 0;
  return zero === "omitted" && !member;
}
