// From a policy's root of trust and signed identity to a `sigstoreSigned` requirement of policy.json.
import { type Findings, refuse } from "../../../../model/diagnostics/findings";
import type { Sourced } from "../../../../model/diagnostics/location";
import { decodeBase64 } from "../../../../formats/go/strings";
import { isMapping, type Mapping, type Path } from "../../../../formats/go/value";
import { isRegistryLocation, parseFamiliarReference } from "../../../../model/image-reference";
import type { Manifest } from "../../../../model/manifests";
import type { ImagePolicy, RootOfTrust, SignedIdentity } from "../../../../model/node-settings";
import type { Release } from "../../../../releases/release";
import { partOf } from "./scopes";

export interface Requirement {
  readonly json: Mapping;
  /** A key or certificate that is present but empty. The operator writes such a requirement and cannot read it back. */
  readonly emptyData: Sourced<string> | undefined;
}

const ROOT: Path = ["spec", "policy", "rootOfTrust"];

/** Checked even where the policy is not applied, because the controller decodes it first. */
export function checkEncoding(policy: Manifest<ImagePolicy>, findings: Findings): void {
  for (const [kind, root] of Object.entries(policy.value.spec?.policy?.rootOfTrust ?? {})) {
    for (const [key, value] of isMapping(root) ? Object.entries(root) : []) {
      if (typeof value !== "string" || decodeBase64(value)) continue;
      const fix = "Encode the whole PEM file, as `base64 -w0` does.";
      findings.error("image-policy-invalid", policy.at(...ROOT, kind, key), `${key} is not base64.`, fix);
    }
  }
}

/** Refuses a policy that the release would refuse. */
export function requirementOf(policy: Manifest<ImagePolicy>, release: Release): Requirement {
  const { rootOfTrust = {}, signedIdentity } = policy.value.spec?.policy ?? {};
  const { json, emptyData } = trustOf(partOf(policy, ROOT, rootOfTrust), release);
  const identity = identityOf(partOf(policy, ["spec", "policy", "signedIdentity"], signedIdentity), release);
  return { json: { type: "sigstoreSigned", ...json, signedIdentity: identity }, emptyData };
}

function refuseAt(part: Sourced<unknown>, path: Path, message: string, fix: string): never {
  return refuse("image-policy-invalid", part.at(...path), message, fix);
}

function trustOf(root: Sourced<RootOfTrust>, { runtime }: Release): Requirement {
  const { policyType = "", publicKey, fulcioCAWithRekor: fulcio, pki } = root.value;
  const missing = (...path: string[]): never =>
    refuseAt(root, path, `A ${policyType} root of trust needs ${path.join(".")}.`, "Add it.");
  let emptyData: Requirement["emptyData"];
  const data = (value: string | undefined, kind: string, key: string): string => {
    if (value?.trim() === "") emptyData ??= partOf(root, [kind, key], key);
    return value === undefined ? missing(kind, key) : canonical(value);
  };

  if (policyType === "PublicKey") {
    const keyData = data(publicKey?.keyData, "publicKey", "keyData");
    return { json: { keyData, rekorPublicKeyData: canonical(publicKey?.rekorKeyData ?? "") || undefined }, emptyData };
  }
  if (policyType === "FulcioCAWithRekor") {
    const subject = (key: "oidcIssuer" | "signedEmail"): string =>
      fulcio?.fulcioSubject?.[key] || missing("fulcioCAWithRekor", "fulcioSubject", key);
    const caData = data(fulcio?.fulcioCAData, "fulcioCAWithRekor", "fulcioCAData");
    const json = {
      fulcio: { caData, oidcIssuer: subject("oidcIssuer"), subjectEmail: subject("signedEmail") },
      rekorPublicKeyData: data(fulcio?.rekorKeyData, "fulcioCAWithRekor", "rekorKeyData"),
    };
    return { json, emptyData };
  }
  if (policyType === "PKI" && runtime.pkiRoots !== "none") {
    const caRootsData = data(pki?.caRootsData, "pki", "caRootsData");
    const caIntermediatesData = canonical(pki?.caIntermediatesData ?? "") || undefined;
    const { email, hostname } = pki?.pkiCertificateSubject ?? {};
    if (!email && !hostname) missing("pki", "pkiCertificateSubject", "email or hostname");
    const json = { pki: { caRootsData, caIntermediatesData, subjectEmail: email, subjectHostname: hostname } };
    return { json, emptyData: runtime.pkiRoots === "all-keys" ? undefined : emptyData };
  }
  const fix = `Use PublicKey${runtime.pkiRoots === "none" ? "" : ", PKI"} or FulcioCAWithRekor.`;
  return refuseAt(root, ["policyType"], `This release has no policyType ${JSON.stringify(policyType)}.`, fix);
}

/** Go decodes the bytes and encodes them again, which drops line breaks. */
function canonical(base64: string): string {
  return Buffer.from(base64, "base64").toString("base64");
}

function identityOf(identity: Sourced<SignedIdentity | undefined>, { runtime }: Release): Mapping {
  const { matchPolicy = "", exactRepository, remapIdentity } = identity.value ?? {};
  const isDefault = !identity.value || (matchPolicy === "" && runtime.matchPolicyIsOptional);
  if (isDefault || matchPolicy === "MatchRepoDigestOrExact") return { type: "matchRepoDigestOrExact" };
  if (matchPolicy === "MatchRepository") return { type: "matchRepository" };
  const checked = (path: string[], isValid: (text: string) => unknown, text = ""): string => {
    if (isValid(text)) return text;
    const message = `${path.join(".")} is ${text ? "not a registry or repository" : "missing"}.`;
    return refuseAt(identity, path, message, "Write host[:port][/path], with the path in lower case.");
  };
  if (matchPolicy === "ExactRepository") {
    const repository = checked(["exactRepository", "repository"], parseFamiliarReference, exactRepository?.repository);
    return { type: "exactRepository", dockerRepository: repository };
  }
  if (matchPolicy === "RemapIdentity") {
    const prefix = (key: "prefix" | "signedPrefix"): string =>
      checked(["remapIdentity", key], isRegistryLocation, remapIdentity?.[key]);
    return { type: "remapIdentity", prefix: prefix("prefix"), signedPrefix: prefix("signedPrefix") };
  }
  const fix = "Use MatchRepoDigestOrExact, MatchRepository, ExactRepository or RemapIdentity.";
  return refuseAt(identity, ["matchPolicy"], `${JSON.stringify(matchPolicy)} is not a matchPolicy.`, fix);
}
