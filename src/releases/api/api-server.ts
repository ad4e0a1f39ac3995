import { type Field, field, optional, slice, string, struct, type StructType } from "../../formats/go/types";
import type { ApiBehaviour } from "../behaviour/api";
import { objectType, section, strings, when } from "./common";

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
