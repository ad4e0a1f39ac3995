// What the dot is in a release's template: upstream's RenderConfig.
import { isUtf8 } from "node:buffer";
import { refuse } from "../../../../model/diagnostics/findings";
import { named } from "../../../../model/diagnostics/location";
import { compactJson, jsonOrUndefined } from "../../../../formats/go/json";
import { field, map, pointer, slice, string, struct, type StructType } from "../../../../formats/go/types";
import type { Mapping } from "../../../../formats/go/value";
import { singleton } from "../../../../model/manifests";
import { controllerConfigSpecType } from "../../../../releases/api/objects";
import type { Release } from "../../../../releases/release";
import type { TemplateContext } from "../context";
import { tlsSettings } from "../tls-profile";

export const EMBEDDED_STRUCTS = ["ControllerConfigSpec", "ObjectMeta"];

export function dataType(release: Release): StructType {
  const { hasTlsFields, hidesRegistryPullSecret } = release.templates;
  return struct(
    field("ControllerConfigSpec", pointer(controllerConfigSpecType(release))),
    field("PullSecret", string),
    ...(hidesRegistryPullSecret ? [field("InternalRegistryPullSecret", string)] : []),
    ...(hasTlsFields ? [field("TLSMinVersion", string), field("TLSCipherSuites", slice(string))] : []),
    field("Constants", map(string)),
  );
}

function compact(pullSecret: Buffer): string {
  if (!isUtf8(pullSecret) || jsonOrUndefined(pullSecret.toString()) === undefined) {
    const fix = "Download the pull secret again, and pass it unchanged.";
    refuse("template-data", named("pull secret"), "The pull secret is not valid JSON.", fix);
  }
  return compactJson(pullSecret.toString());
}

export function templateData({ controllerConfig, pullSecret, manifests, release }: TemplateContext): Mapping {
  const tls = tlsSettings(singleton(manifests, "APIServer")?.value, release);
  return {
    ControllerConfigSpec: controllerConfig.spec as unknown as Mapping,
    PullSecret: compact(pullSecret),
    TLSMinVersion: tls.minVersion,
    TLSCipherSuites: tls.cipherSuites,
    Constants: { APIServerURLFile: "/etc/kubernetes/apiserver-url.env" },
  };
}
