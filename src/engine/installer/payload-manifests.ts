// What the release itself adds to the manifests, in the steps of an install that come before the operator's.
import type { Findings } from "../../model/diagnostics/findings";
import { compareStrings } from "../../formats/go/strings";
import type { Payload } from "../../load/payload";
import type { FeatureGate } from "../../model/cluster-config";
import { type Manifest, ofKind, singleton } from "../../model/manifests";
import type { KubeObject } from "../../model/object";
import {
  completeFeatureGate,
  featureSetOf,
  hasOwnOkdGates,
  isPolicyIncluded,
  isUnmanaged,
} from "../../releases/manifests";
import { neighboursOf, type Release } from "../../releases/release";

/** The policy that OpenShift's releases carry. OKD's carry none. */
const OWN_POLICY: KubeObject = {
  apiVersion: "config.openshift.io/v1",
  kind: "ClusterImagePolicy",
  metadata: { name: "openshift" },
};

/** Adds nothing that is there already, so it is safe in bootkube.sh's own folder. */
export function withPayloadManifests(payload: Payload, manifests: readonly Manifest[], findings: Findings): Manifest[] {
  const { releaseManifests, release } = payload;
  const givenGate = singleton(manifests, "FeatureGate");
  if (payload.releaseImageIsMadeUp) noteUseOfReleaseImage(payload, manifests, findings);
  if (!releaseManifests) {
    noteMissingPolicy(payload, manifests, givenGate?.value, findings);
    return [...manifests];
  }

  const published = ofKind(releaseManifests, "FeatureGate");
  const gate = completeFeatureGate(givenGate, published, release.version, findings);
  const isUnchosen = !givenGate || (givenGate.producer && !givenGate.value.spec?.featureSet);
  if (isUnchosen && payload.osTags.distribution !== "rhcos" && hasOwnOkdGates(published, release.version)) {
    findings.approximate(
      "The Default feature set is assumed, but OKD's installer may choose the set OKD, which has other gates.",
      "Set featureSet in the install-config, or pass --asset-dir.",
    );
  }
  const included = policiesFor(releaseManifests, gate?.value, release.version);
  const policies = included.filter(({ value }) => isLacking(value, release, manifests));
  const differs = (other: Release): boolean =>
    included.filter(({ value }) => isLacking(value, other, manifests)).length !== policies.length;
  if (neighboursOf(release).some(differs)) {
    findings.approximate(
      "Whether the ClusterVersion's overrides keep an image policy out changed around the day of this release.",
      `Use a later build of ${release.minor}.`,
    );
  }
  const completed = manifests.map((manifest) => (gate && manifest === givenGate ? gate : manifest));
  const added = gate && !givenGate ? [gate, ...policies] : policies;
  return [...completed, ...added].sort((a, b) => compareStrings(a.fileName, b.fileName));
}

function policiesFor(
  releaseManifests: readonly Manifest[],
  gate: FeatureGate | undefined,
  version: string,
): Manifest[] {
  const lists = gate?.status?.featureGates?.find((entry) => entry.version === version);
  const enabled = new Set(lists?.enabled?.map(({ name }) => name));
  const policies = [...ofKind(releaseManifests, "ClusterImagePolicy"), ...ofKind(releaseManifests, "ImagePolicy")];
  return policies.filter(({ value }) => isPolicyIncluded(value, featureSetOf(gate), enabled));
}

/** Whether an install would have this policy of the release, and the manifests do not. */
function isLacking(policy: KubeObject, release: Release, manifests: readonly Manifest[]): boolean {
  const identity = ({ kind, metadata }: KubeObject): string => [kind, metadata?.namespace, metadata?.name].join("/");
  const wanted = identity(policy);
  if (manifests.some(({ value, foreign }) => !foreign && value.kind === policy.kind && identity(value) === wanted))
    return false;
  return !(release.images.overridesDropPolicies && isUnmanaged(policy, manifests));
}

function noteMissingPolicy(
  payload: Payload,
  manifests: readonly Manifest[],
  gate: FeatureGate | undefined,
  findings: Findings,
): void {
  const { release, osTags } = payload;
  const lacks = (one: Release): boolean =>
    ["all", featureSetOf(gate)].includes(one.images.ownPolicyIn) && isLacking(OWN_POLICY, one, manifests);
  if (osTags.distribution !== "rhcos" || ![release, ...neighboursOf(release)].some(lacks)) return;
  findings.approximate(
    `An install of ${release.minor} adds the release's ClusterImagePolicy "openshift", which is not among the manifests.`,
    "Pass --release, or add that policy from the release's manifests to --manifests.",
  );
}

/** Upstream keeps the release's repository pullable: see getValidBlockedAndAllowedRegistries and getValidScopePolicies. */
function noteUseOfReleaseImage(
  { release, releaseImage }: Payload,
  manifests: readonly Manifest[],
  findings: Findings,
): void {
  const blocksRegistries = ofKind(manifests, "Image").at(-1)?.value.spec?.registrySources?.blockedRegistries?.length;
  const skipsScopes = !release.runtime.verifiesPayload && ofKind(manifests, "ClusterImagePolicy").length > 0;
  if (!blocksRegistries && !skipsScopes) return;
  findings.approximate(
    `The registry rules depend on the release image's repository, which is assumed to be ${releaseImage.split("@")[0]}.`,
    "Pass --release-image, or --release.",
  );
}
