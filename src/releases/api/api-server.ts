import { field, optional, slice, string, struct, type StructType } from "../../formats/go/types";
import type { ApiBehaviour } from "../behaviour/api";
import { objectType, section, strings, when } from "./common";

export function apiServerType(api: ApiBehaviour): StructType {
  const reference = struct(field("name", string));
  const certificate = struct(optional("names", strings), field("servingCertificate", reference));
  const auditRule = struct(field("group", string), (api.omitsEmptyRuleProfile ? optional : field)("profile", string));
  const aws = section("aws", undefined, field("keyARN", string), field("region", string));
  const kms = section("kms", undefined, field("type", string), aws);
  const spec = struct(
    field("servingCerts", struct(optional("namedCertificates", slice(certificate)))),
    field("clientCA", reference),
    optional("additionalCORSAllowedOrigins", strings),
    field("encryption", struct(optional("type", string), ...when(api.kmsEncryption, kms))),
    section(
      "tlsSecurityProfile",
      undefined,
      field("type", string),
      ...["old", "intermediate", "modern"].map((profile) => section(profile, undefined)),
      section("custom", undefined, field("ciphers", strings), field("minTLSVersion", string)),
    ),
    ...when(api.tlsAdherence, optional("tlsAdherence", string)),
    field("audit", struct(optional("profile", string), optional("customRules", slice(auditRule)))),
  );
  return objectType(api, field("spec", spec), field("status", struct()));
}
