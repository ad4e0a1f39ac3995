// Which ClusterImagePolicies and ImagePolicies a release applies, and to which scopes.
import type { Findings } from "../../../../model/diagnostics/findings";
import { compareStrings } from "../../../../formats/go/strings";
import { type Manifest, ofKind } from "../../../../model/manifests";
import type { ImagePolicy } from "../../../../model/node-settings";
import type { Release } from "../../../../releases/release";
import { parseReleaseImage, type RegistryLists } from "./registry-lists";
import { covers, findCover, quoted, type Scope, scopesAt } from "./scopes";
import { checkEncoding, type Requirement, requirementOf } from "./signature-requirement";
import { versionsRead } from "../../../../load/kinds";

export const SIGSTORE_GATE = "SigstoreImageVerification";

/** A scope, with one thing that its images must satisfy. */
export interface SignedScope extends Scope {
  readonly requirement: Requirement;
}

export interface SignaturePolicies {
  readonly cluster: readonly SignedScope[];
  /** In name order. */
  readonly namespaces: readonly (readonly [name: string, scopes: readonly SignedScope[]])[];
}

export interface PolicyContext {
  readonly manifests: readonly Manifest[];
  readonly release: Release;
  /** Empty if it is not known. */
  readonly releaseImage: string;
  readonly sigstoreIsOn: boolean;
  readonly findings: Findings;
}

export function readSignaturePolicies(context: PolicyContext, lists: RegistryLists): SignaturePolicies {
  const { manifests, release, releaseImage, sigstoreIsOn, findings } = context;
  const sparesPayload = sigstoreIsOn && !release.runtime.verifiesPayload;
  const payload = sparesPayload ? findings.attempt(() => parseReleaseImage(releaseImage))?.name : undefined;
  const skip = (scope: Scope, reason: string): false => {
    findings.warning(
      "image-policy-skipped",
      scope.at(),
      `${quoted(scope)} is skipped: ${reason}.`,
      "Remove the scope.",
    );
    return false;
  };

  const cluster = ofKind(manifests, "ClusterImagePolicy")
    .flatMap((policy) => signedScopes(policy, context))
    .filter((scope) => !payload || !covers(scope.value, payload) || skip(scope, "it covers the release image"));
  const byNamespace = new Map<string, SignedScope[]>();
  for (const policy of ofKind(manifests, "ImagePolicy")) {
    const scopes = signedScopes(policy, context).filter(
      (scope) => !findCover(cluster, scope.value) || skip(scope, "a ClusterImagePolicy covers it, and wins"),
    );
    if (scopes.length === 0) continue;
    const namespace = policy.value.metadata?.namespace ?? "";
    checkNamespace(policy, byNamespace.size > 0 && !byNamespace.has(namespace), context);
    byNamespace.set(namespace, [...(byNamespace.get(namespace) ?? []), ...scopes]);
  }

  for (const scope of [cluster, ...byNamespace.values()].flat()) checkIsReachable(scope, lists, findings);
  // updateNamespacedPolicyJSONs starts by parsing the cluster's policy.json.
  for (const { requirement } of cluster) reportEmptyData(requirement, byNamespace.size > 0, findings);
  for (const { requirement } of [...byNamespace.values()].flat()) reportEmptyData(requirement, false, findings);
  return { cluster, namespaces: [...byNamespace].sort(([a], [b]) => compareStrings(a, b)) };
}

function signedScopes(
  policy: Manifest<ImagePolicy>,
  { release, sigstoreIsOn, findings }: PolicyContext,
): SignedScope[] {
  const { apiVersion, kind, spec } = policy.value;
  const { policyNamespaces } = release.runtime;
  const [policyApiVersion] = versionsRead(kind, release);
  const skip = (key: string, reason: string, fix: string): [] => {
    // The user can do nothing about a policy that the release itself brings.
    if (!policy.producer)
      findings.warning("image-policy-skipped", policy.at(key), `This ${kind} is skipped: ${reason}.`, fix);
    return [];
  };
  if (apiVersion === policyApiVersion) checkEncoding(policy, findings);
  if (kind === "ImagePolicy" && policyNamespaces === "none") {
    return skip("kind", `release ${release.minor} does not read this kind`, "Use a ClusterImagePolicy.");
  }
  if (apiVersion !== policyApiVersion) {
    return skip("apiVersion", `release ${release.minor} does not read ${apiVersion}`, `Use ${policyApiVersion}.`);
  }
  if (!sigstoreIsOn) return skip("kind", `the gate ${SIGSTORE_GATE} is off`, "Choose a feature set that enables it.");
  const requirement = findings.attempt(() => requirementOf(policy, release));
  if (!requirement) return [];
  return scopesAt(policy, ["spec", "scopes"], spec?.scopes).map((scope) => ({ ...scope, requirement }));
}

function checkNamespace(policy: Manifest, isFurther: boolean, { release, findings }: PolicyContext): void {
  const report = (severity: "error" | "warning", message: string, fix: string): void =>
    findings[severity]("image-policy-namespaces", policy.at("metadata", "namespace"), message, fix);
  if (!policy.value.metadata?.namespace) report("warning", "This ImagePolicy has no namespace.", "Name one.");
  if (!isFurther) return;
  const fix = "Keep the ImagePolicies of one namespace, and apply the others after the install.";
  if (release.runtime.policyNamespaces === "one") {
    report("error", "This release fails on ImagePolicies in more than one namespace.", fix);
  } else if (release.runtime.policyNamespaces === "unordered") {
    // imagePolicyConfigFileList ranges over a Go map.
    const reason = "This release lists the policies of several namespaces in random order, which changes the name.";
    report("warning", reason, fix);
    findings.approximate(reason, fix);
  }
}

function checkIsReachable(scope: Scope, { allowed, rejected }: RegistryLists, findings: Findings): void {
  const block = findCover(rejected, scope.value);
  if (block) {
    const message = `${quoted(scope)} is inside the blocked registry ${quoted(block)}.`;
    findings.error("image-policy-conflict", scope.at(), message, "Remove the scope, or unblock the registry.");
  } else if (allowed.length > 0 && !findCover(allowed, scope.value)) {
    const message = `${quoted(scope)} is outside the allowed registries (${allowed.map(quoted).join(", ")}).`;
    const fix = "Add it to allowedRegistries. Blocking the release's registry allows the release's repository alone.";
    findings.error("image-policy-conflict", scope.at(), message, fix);
  }
}

function reportEmptyData({ emptyData }: Requirement, isFatal: boolean, findings: Findings): void {
  if (!emptyData) return;
  const message = `${emptyData.value} is empty, which makes policy.json unreadable.`;
  findings[isFatal ? "error" : "warning"]("image-policy-invalid", emptyData.at(), message, "Fill it in, as base64.");
}
