// Lays one KubeletConfiguration over another, with the result that mergo.Merge(…, WithOverride) gives upstream.
import { duration, quantity } from "../../../../formats/go/kube-types";
import type { Field, GoType, StructType } from "../../../../formats/go/types";
import { isList, type Mapping, type Path, type Value } from "../../../../formats/go/value";
import { flushFrequency } from "../../../../releases/kubelet-type";

export interface Merged {
  readonly settings: Mapping;
  /** What the overrides asked for and did not get. */
  readonly ignored: readonly Path[];
}

type Member = Value | undefined;

function isZero(type: GoType, value: Member): boolean {
  if (type.kind === "custom" && value === "0s") return true;
  return isList(value) ? value.length === 0 : !value;
}

/** Go writes `0s` and the like for a setting that nobody gave, so a KubeletConfig from a program is full of them. */
function isWrittenWhenUnset({ type, omit }: Field, value: Member): boolean {
  return type.kind === "custom" ? value === type.zero : !omit && (value === 0 || value === "");
}

/** Its length and its spelling are separate members in Go, and merge separately. */
function mergeFlushFrequency(base: Member, override: Value): Member {
  const length = (isZero(flushFrequency, override) ? base : override) ?? 0;
  const isText = typeof base === "string" || typeof override === "string";
  return isText && typeof length !== "string" ? duration.normalize(`${length}ns`) : length;
}

/** Structs and maps merge member by member, a list replaces a list, and a zero value replaces nothing. */
export function mergeSettings(settingsType: StructType, defaults: Mapping, overrides: Mapping): Merged {
  const ignored: Path[] = [];

  function merge(type: GoType, base: Member, override: Member, path: Path): Member {
    if (override === undefined || override === null) return base;
    // An unset pointer takes any value, zero included.
    if (type.kind === "pointer")
      return base === undefined || base === null ? override : merge(type.to, base, override, path);
    if (type.kind === "map") return { ...(base as Mapping | undefined), ...(override as Mapping) };
    if (type.kind === "struct") {
      const member = (of: Member, key: string): Member => (of as Mapping | undefined)?.[key];
      const members = type.fields.map((field) => {
        const { key, type: inner } = field;
        const asked = isWrittenWhenUnset(field, member(override, key)) ? undefined : member(override, key);
        return [key, merge(inner, member(base, key), asked, [...path, key])];
      });
      return Object.fromEntries(members.filter(([, value]) => value !== undefined)) as Mapping;
    }
    if (type === flushFrequency) return mergeFlushFrequency(base, override);
    // A quantity keeps its amount in private members, which mergo cannot set.
    if (type === quantity) {
      if (override !== (base ?? quantity.zero)) ignored.push(path);
      return base;
    }
    if (!isZero(type, override)) return override;
    if (!isZero(type, base)) ignored.push(path);
    return base;
  }

  return { settings: merge(settingsType, defaults, overrides, []) as Mapping, ignored };
}
