// A KubeletConfiguration, read and written as upstream's DecodeKubeletConfig and EncodeKubeletConfig do.
import { decode, type Decoded, encode, marshalJson, typeAt } from "../../../../formats/go/codec";
import type { GoType } from "../../../../formats/go/types";
import { isMapping, type Mapping, type Path, type Value } from "../../../../formats/go/value";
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
