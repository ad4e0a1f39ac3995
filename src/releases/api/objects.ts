// The Go types of a ControllerConfig and an APIServer, as each release's copy of the OpenShift API has them.
import { perObject } from "../../formats/memo";
import {
  any,
  bytes,
  field,
  type Field,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
  uint32,
} from "../../formats/go/types";
import { definedString, objectType, platformType, section, strings, when } from "./common";
import { infrastructureType } from "./infrastructure";
import type { Release } from "../release";
import type { ApiBehaviour } from "../behaviour/api";

function dnsType({ api }: Release): StructType {
  const zone = pointer(struct(optional("id", string, "ID"), optional("tags", map(string))));
  const aws = pointer(struct(field("privateZoneIAMRole", string)));
  const spec = struct(
    field("baseDomain", string),
    optional("publicZone", zone),
    optional("privateZone", zone),
    field("platform", struct(field("type", platformType), field("aws", aws, "AWS"))),
  );
  return objectType(api, field("spec", spec), field("status", struct()));
}

export const controllerConfigSpecType = perObject((release: Release): StructType => {
  const registryBundles = slice(struct(field("file", string), field("data", bytes)));
  const proxy = struct(
    optional("httpProxy", string, "HTTPProxy"),
    optional("httpsProxy", string, "HTTPSProxy"),
    optional("noProxy", string),
  );
  const mtuChange = pointer(struct(field("to", pointer(uint32)), optional("from", pointer(uint32))));
  const mtuMigration = pointer(struct(optional("network", mtuChange), optional("machine", mtuChange)));
  return struct(
    field("clusterDNSIP", string),
    field("cloudProviderConfig", string),
    optional("platform", string),
    optional("etcdDiscoveryDomain", string),
    field("kubeAPIServerServingCAData", bytes),
    field("rootCAData", bytes),
    field("cloudProviderCAData", bytes),
    field("additionalTrustBundle", bytes),
    field("imageRegistryBundleUserData", registryBundles),
    field("imageRegistryBundleData", registryBundles),
    section("pullSecret", undefined, optional("namespace", string), optional("name", string)),
    field("internalRegistryPullSecret", bytes),
    field("images", map(string)),
    ...when(release.api.bgpVips, optional("bgpVIPPeersJSON", string, "BGPVIPPeersJSON")),
    field("baseOSContainerImage", string),
    field("baseOSExtensionsContainerImage", string),
    field("osImageURL", string, "OSImageURL"),
    field("releaseImage", string),
    field("proxy", pointer(proxy)),
    field("infra", pointer(infrastructureType(release))),
    field("dns", pointer(dnsType(release)), "DNS"),
    field("ipFamilies", definedString("IPFamiliesType"), "IPFamilies"),
    optional("networkType", string),
    field("network", pointer(struct(field("mtuMigration", mtuMigration, "MTUMigration")))),
  );
});

export function controllerConfigType(release: Release): StructType {
  const status = struct(field("conditions", slice(any)), field("controllerCertificates", slice(any)));
  return objectType(release.api, field("spec", controllerConfigSpecType(release)), field("status", status));
}

function kmsFields({ kmsProvider }: ApiBehaviour): Field[] {
  if (kmsProvider === "none") return [];
  const aws = section("aws", undefined, field("keyARN", string), field("region", string));
  if (kmsProvider === "aws") return [section("kms", undefined, field("type", string), aws)];
  const part = (key: string, ...fields: Field[]): Field => ({ key, type: struct(...fields), omit: "zero" });
  const texts = (...keys: string[]): Field[] => keys.map((key) => optional(key, string));
  const vault = part(
    "vault",
    ...texts("kmsPluginImage", "vaultAddress", "vaultNamespace", "vaultAuthNamespace"),
    part("tls", part("caBundle", ...texts("name")), ...texts("serverName")),
    part("authentication", ...texts("type"), part("appRole", part("secret", ...texts("name")))),
    ...texts("vaultKeyPath"),
  );
  return [part("kms", field("type", string), vault)];
}

export function apiServerType(api: ApiBehaviour): StructType {
  const reference = struct(field("name", string));
  const certificate = struct(optional("names", strings), field("servingCertificate", reference));
  const auditRule = struct(field("group", string), (api.omitsEmptyRuleProfile ? optional : field)("profile", string));
  const spec = struct(
    field("servingCerts", struct(optional("namedCertificates", slice(certificate)))),
    field("clientCA", reference),
    optional("additionalCORSAllowedOrigins", strings),
    field("encryption", struct(optional("type", string), ...kmsFields(api))),
    section(
      "tlsSecurityProfile",
      undefined,
      field("type", string),
      ...["old", "intermediate", "modern"].map((profile) => section(profile, undefined)),
      section(
        "custom",
        undefined,
        field("ciphers", strings),
        ...when(api.tlsGroups, optional("groups", strings)),
        field("minTLSVersion", string),
      ),
    ),
    ...when(api.tlsAdherence, optional("tlsAdherence", string)),
    field("audit", struct(optional("profile", string), optional("customRules", slice(auditRule)))),
  );
  return objectType(api, field("spec", spec), field("status", struct()));
}
