// A KubeletConfiguration, read and written as upstream's DecodeKubeletConfig and EncodeKubeletConfig do.
import { decode, type Decoded, encode, marshalJson } from "../../../../formats/go/codec";
import { duration } from "../../../../formats/go/kube-types";
import { formatFloat, shortestFloat32 } from "../../../../formats/go/numbers";
import type { GoType } from "../../../../formats/go/types";
import { isList, isMapping, type Mapping, type Path, type Value } from "../../../../formats/go/value";
import { toYaml } from "../../../../formats/go/yaml/write";
import type { StringMap } from "../../../../model/object";
import { kubeletConfigurationType } from "../../../../releases/kubelet-type";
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

/** The type of a struct's field, whose key may be in any letter case, or of a map's or a list's members. */
export function memberType(type: GoType | undefined, step: string | number): GoType | undefined {
  if (type?.kind === "pointer") return memberType(type.to, step);
  if (type?.kind === "map" || type?.kind === "slice") return type.of;
  const name = String(step).toLowerCase();
  return type?.kind === "struct" ? type.fields.find(({ key }) => key.toLowerCase() === name)?.type : undefined;
}

/** The type of the setting at `path`, past any pointer. */
export function settingType(path: Path, release: Release): GoType | undefined {
  const type = path.reduce<GoType | undefined>(memberType, kubeletConfigurationType(release));
  return type?.kind === "pointer" ? type.to : type;
}

/** How sigs.k8s.io/yaml spells a number or a boolean that stands where text belongs. */
function asText(value: boolean | number | bigint): string {
  if (typeof value !== "number" || Number.isSafeInteger(value)) return String(value);
  const single = shortestFloat32(value);
  return Number.isFinite(single) ? formatFloat(single) : single < 0 ? "-Inf" : "+Inf";
}

/** sigs.k8s.io/yaml does not see the types of the fields in TypeMeta, an embedded struct. */
function isEmbedded(type: GoType, key: string): boolean {
  return type.kind === "struct" && /^(kind|apiVersion)$/i.test(key);
}

/** Applies the decoder's two special cases: scalars that pass for text, and a null duration, which is refused. */
function prepare(type: GoType | undefined, value: Value, lenient: boolean): Value {
  if (!type) return value;
  if (value === null) return type === duration ? "" : null;
  if (isList(value)) return value.map((item, index) => prepare(memberType(type, index), item, lenient));
  if (isMapping(value)) {
    const members = Object.entries(value).map(([given, member = null]) => {
      // Go's case folding takes the long s for an s.
      const key = type.kind === "struct" ? given.replaceAll("\u017f", "s") : given;
      return [key, prepare(memberType(type, key), member, lenient && !isEmbedded(type, key))];
    });
    return Object.fromEntries(members) as Mapping;
  }
  const { kind } = type.kind === "pointer" ? type.to : type;
  return lenient && kind === "string" && typeof value !== "string" ? asText(value) : value;
}

/** `form` is the form in which the settings reach the decoder: a KubeletConfig's always arrive as JSON. */
export function decodeSettings(raw: Value, release: Release, form: "json" | "yaml"): DecodedSettings {
  const type = kubeletConfigurationType(release);
  const prepared = prepare(type, raw, form === "yaml" || release.kubelet.retriesAsYaml);
  const { value, problems, unknown } = decode(type, prepared, { ignoreCase: true });
  return { settings: isMapping(raw) ? (value as Settings) : {}, problems, unknown };
}

export function kubeletConf(settings: Settings, release: Release): Buffer {
  const type = kubeletConfigurationType(release);
  const whole = { ...settings, kind: "KubeletConfiguration", apiVersion: "kubelet.config.k8s.io/v1beta1" };
  const isJson = release.kubelet.format === "json";
  return Buffer.from(isJson ? `${marshalJson(type, whole, { indent: "  " })}\n` : toYaml(encode(type, whole)));
}
