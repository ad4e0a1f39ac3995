// The Image config's lists of registries, as the operator adjusts them to keep the release's images within reach.
import { type Diagnostic, type Findings, Refusal, refuse } from "../../../../model/diagnostics/findings";
import { named, type Sourced } from "../../../../model/diagnostics/location";
import { type ImageReference, parseFullReference } from "../../../../model/image-reference";
import { type Manifest, ofKind } from "../../../../model/manifests";
import type { RegistrySources } from "../../../../model/node-settings";
import type { MirroredSource } from "./mirror-rules";
import { findRegistry, loadRegistries, pullSources } from "./pull-sources";
import { applyRules, type RegistryRules } from "./registries-conf";
import { covers, findCover, partOf, quoted, type Scope, scopesAt } from "./scopes";

export interface RegistryLists {
  /** As written. A list that is present but empty still makes the operator write its file. */
  readonly written: Sourced<RegistrySources> | undefined;
  readonly insecure: readonly Scope[];
  /** For registries.conf. */
  readonly blocked: readonly Scope[];
  /** For policy.json. */
  readonly rejected: readonly Scope[];
  readonly allowed: readonly Scope[];
}

/** Undefined if the release image is not known. */
export function parseReleaseImage(releaseImage: string): ImageReference | undefined {
  if (releaseImage === "") return undefined;
  return (
    parseFullReference(releaseImage) ??
    refuse(
      "release-image-unusable",
      named("--release-image"),
      "The release image is not a complete image reference.",
      "Write it as host/repository@sha256:digest.",
    )
  );
}

export function readRegistryLists(
  manifests: readonly Manifest[],
  mirrored: readonly MirroredSource[],
  releaseImage: string,
  findings: Findings,
): RegistryLists {
  const written = lastImageConfig(manifests, findings);
  const list = (key: keyof RegistrySources): Scope[] => (written ? scopesAt(written, [key], written.value[key]) : []);
  const [insecure, listedAllowed] = [list("insecureRegistries"), list("allowedRegistries")];
  const payload = written && findings.attempt(() => parseReleaseImage(releaseImage))?.name;
  const rules = { mirrored, insecure, blocked: list("blockedRegistries") };
  const blocked = payload ? blockable(rules, payload, releaseImage, findings) : rules.blocked;

  // A blocked payload is pulled from its mirrors under its own name, which the policy must therefore allow.
  const rejected = blocked.filter(({ value }) => value !== payload);
  const exemptions = blocked.flatMap(({ value, at }) =>
    payload && covers(value, payload) ? [{ value: payload, at }] : [],
  );
  const allowed = [...exemptions, ...listedAllowed];

  for (const scope of [...insecure, ...blocked, ...listedAllowed]) checkScope(scope, findings);
  const clash = listedAllowed[0] ?? exemptions[1];
  if (clash && rejected.length > 0) reportAllowedAndBlocked(clash, listedAllowed.length > 0, findings);
  else if (payload && rejected.length === 0) checkPolicyIsOpen(listedAllowed, exemptions, payload, findings);
  return { written, insecure, blocked, rejected, allowed };
}

/** The controller keeps the last Image that it reads, whatever its name. */
function lastImageConfig(manifests: readonly Manifest[], findings: Findings): Sourced<RegistrySources> | undefined {
  const images = ofKind(manifests, "Image");
  const last = images.at(-1);
  for (const image of images.slice(0, -1)) {
    const message = `This Image config is replaced by the one in ${last?.fileName}.`;
    findings.warning("image-config-replaced", image.at("kind"), message, "Merge them into one, named cluster.");
  }
  return last && partOf(last, ["spec", "registrySources"], last.value.spec?.registrySources ?? {});
}

/** The payload's registry may be blocked only if a mirror of it stays open (getValidBlockedAndAllowedRegistries). */
function blockable(rules: RegistryRules, payload: string, releaseImage: string, findings: Findings): readonly Scope[] {
  const overPayload = rules.blocked.filter(({ value }) => covers(value, payload));
  if (overPayload.length === 0) return rules.blocked;

  const open = hasOpenMirror(rules, payload, releaseImage);
  if (open === true) return rules.blocked;
  if (open !== false) {
    // The controller only logs a failure of that check, and goes on with nothing blocked.
    findings.warning(
      "blocked-registries-ignored",
      open.location,
      `No registry will be blocked. ${open.message}`,
      open.fix,
    );
    return [];
  }
  for (const scope of overPayload) {
    findings.warning(
      "blocked-registries-ignored",
      scope.at(),
      `${quoted(scope)} will not be blocked, because the release image is in it and has no open mirror.`,
      `Remove the entry, or mirror ${payload} with an ImageDigestMirrorSet and name the release by its digest.`,
    );
  }
  return rules.blocked.filter((scope) => !overPayload.includes(scope));
}

/** Whether the payload can be pulled from a place that is not blocked, or what keeps the rules from being read. */
function hasOpenMirror(rules: RegistryRules, payload: string, releaseImage: string): boolean | Diagnostic {
  try {
    const digestRules = { ...rules, mirrored: rules.mirrored.filter(({ pull }) => pull === "digest-only") };
    const registry = findRegistry(loadRegistries(applyRules([], digestRules)), payload);
    const sources = registry ? pullSources(registry, releaseImage) : [];
    return sources.some(({ repository }) => !findCover(rules.blocked, repository));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.diagnostics[0] ?? false;
  }
}

function checkScope(scope: Scope, findings: Findings): void {
  if (/^(?:[^*]+|\*\.[^/@:*]*)$/.test(scope.value)) return;
  const fix = "Write host[:port][/path], or *.domain with no port or path.";
  findings.error("registry-scope-invalid", scope.at(), `${quoted(scope)} is not a valid registry or wildcard.`, fix);
}

function reportAllowedAndBlocked({ at }: Scope, isListed: boolean, findings: Findings): void {
  const [message, fix] = isListed
    ? ["allowedRegistries and blockedRegistries are both set.", "Keep one of the two lists."]
    : ["Two blocked entries cover the release image, which the operator takes for an allow list.", "Keep the wider."];
  findings.error("allowed-and-blocked-registries", at(), message, fix);
}

/** With nothing to reject, updatePolicyJSON rejects all that is not allowed. */
function checkPolicyIsOpen(
  listed: readonly Scope[],
  exemptions: readonly Scope[],
  payload: string,
  findings: Findings,
): void {
  if (exemptions[0] && listed.length === 0) {
    const message = `Blocking only ${payload} makes the operator reject every other repository.`;
    findings.warning("release-image-not-allowed", exemptions[0].at(), message, "Block its namespace or registry.");
  } else if (listed[0] && !findCover([...exemptions, ...listed], payload)) {
    const message = `allowedRegistries does not cover the release image's repository, ${payload}.`;
    findings.warning("release-image-not-allowed", listed[0].at(), message, "Add it, even if it is mirrored.");
  }
}
