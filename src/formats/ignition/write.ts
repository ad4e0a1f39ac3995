import type { Mapping, Value } from "../go/value";
import { CONFIG } from "./spec";
import { existsAt, type Field, type Level, levelOf, type Members, type Shape, type Struct } from "./table";
import type { IgnitionConfig } from "./types";

/** A config as clarketm/json writes it: its version's fields in Go's order, without those that are empty. */
export function writeIgnition(config: IgnitionConfig): IgnitionConfig {
  return writeStruct(CONFIG, config, levelOf(config.ignition.version)) as IgnitionConfig;
}

export function writeStruct({ fields }: Struct, value: Members, level: Level): Mapping {
  const written: Record<string, Value> = {};
  for (const [key, field] of fields) {
    if (value[key] === undefined || !existsAt(field, level)) continue;
    const member = writeValue(field.shape, value[key], level);
    if (!isOmitted(field, member, level)) written[key] = member;
  }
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
