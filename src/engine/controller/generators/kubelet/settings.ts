// A KubeletConfiguration: read and written as upstream's DecodeKubeletConfig and EncodeKubeletConfig do, and laid over
// another as by mergo.Merge(…, WithOverride).
import { decode, type Decoded, encode, marshalJson, typeAt } from "../../../../formats/go/codec";
import { duration, quantity } from "../../../../formats/go/kube-types";
import type { Field, GoType, StructType } from "../../../../formats/go/types";
import { isList, isMapping, type Mapping, type Path, type Value } from "../../../../formats/go/value";
import { toYaml } from "../../../../formats/go/yaml/write";
import type { StringMap } from "../../../../model/object";
import { flushFrequency, kubeletConfigurationType } from "../../../../releases/kubelet-type";
import type { Release } from "../../../../releases/release";

export const KUBELET_CONF = "/etc/kubernetes/kubelet.conf";
/** Where a KubeletConfig holds them. */
export const SETTINGS: Path = ["spec", "kubeletConfig"];

/** Holds only what was set. The members named here are those that the operator looks at. */
export interface Settings extends Mapping {
  readonly cgroupDriver?: string;
  readonly clusterDNS?: readonly string[];
  readonly clusterDomain?: string;
  readonly enforceNodeAllocatable?: readonly string[];
  readonly failSwapOn?: boolean;
  readonly featureGates?: Readonly<Record<string, boolean>>;
  readonly memorySwap?: { readonly swapBehavior?: string };
  readonly reservedSystemCPUs?: string;
  readonly staticPodPath?: string;
  readonly systemCgroups?: string;
  readonly systemReserved?: StringMap;
  readonly systemReservedCgroup?: string;
}

type DecodedSettings = Omit<Decoded, "value"> & { readonly settings: Settings };

/** The type of the setting at `path`, past any pointer. */
export function settingType(path: Path, release: Release): GoType | undefined {
  return typeAt(kubeletConfigurationType(release), path);
}

/** `form` is the form in which the settings reach the decoder: a KubeletConfig's always arrive as JSON. */
export function decodeSettings(raw: Value, release: Release, form: "json" | "yaml"): DecodedSettings {
  const type = kubeletConfigurationType(release);
  const isYaml = form === "yaml" || release.kubelet.retriesAsYaml;
  // sigs.k8s.io/yaml does not see the types of the fields in TypeMeta, an embedded struct.
  const passesForText = ([key]: Path): boolean => isYaml && !/^(kind|apiVersion)$/i.test(String(key));
  const { value, ...rest } = decode(type, raw, { ignoreCase: true, passesForText });
  return { settings: isMapping(raw) ? (value as Settings) : {}, ...rest };
}

export function kubeletConf(settings: Settings, release: Release): Buffer {
  const type = kubeletConfigurationType(release);
  const whole = { ...settings, kind: "KubeletConfiguration", apiVersion: "kubelet.config.k8s.io/v1beta1" };
  const isJson = release.kubelet.format === "json";
  return Buffer.from(isJson ? `${marshalJson(type, whole, { indent: "  " })}\n` : toYaml(encode(type, whole)));
}

interface MergedSettings {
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
export function mergeSettings(settingsType: StructType, defaults: Mapping, overrides: Mapping): MergedSettings {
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
