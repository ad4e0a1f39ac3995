// Which feature gates are on: as the FeatureGate's status lists them or, failing that, as we assume.
import type { Findings } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { CUSTOM_SET, type FeatureGate, type FeatureGates } from "../../model/cluster-config";
import { type Manifest, singleton } from "../../model/manifests";
import { listsGates } from "../../releases/manifests";
import type { Release } from "../../releases/release";

export const PREVIEW_SETS = ["TechPreviewNoUpgrade", "DevPreviewNoUpgrade"];
const FEATURE_SETS = [...PREVIEW_SETS, CUSTOM_SET, "OKD"];

const SUPPLY_GATES = "Pass --release, or --manifests with a FeatureGate whose status lists this release's gates.";

export function resolveFeatureGates(
  manifests: readonly Manifest[],
  release: Release,
  findings: Findings,
): FeatureGates {
  const manifest = singleton(manifests, "FeatureGate");
  const listed = manifest?.value.status?.featureGates?.length ? listedGates(manifest, release, findings) : undefined;
  return listed ?? assumedGates(manifest, release, findings);
}

function listedGates(manifest: Manifest<FeatureGate>, release: Release, findings: Findings): FeatureGates | undefined {
  const entries = manifest.value.status?.featureGates ?? [];
  const index = entries.findIndex(({ version = "" }) => version === release.version);
  const entry = entries[index];
  if (!entry) {
    const versions = entries.map(({ version = "" }) => JSON.stringify(version)).join(", ");
    findings.error(
      "feature-gate-version",
      manifest.at("status", "featureGates", 0, "version"),
      `The FeatureGate lists gates for version ${versions}, but the payload is ${release.version}.`,
      "Use this release's FeatureGate, with the payload version in its status, or correct --payload-version.",
    );
    return undefined;
  }

  if (!listsGates(entry)) {
    findings.approximate(
      `${manifest.fileName} lists no gates, but every release has some, and all of them go into kubelet.conf.`,
      SUPPLY_GATES,
    );
  }

  // A gate on both lists is on.
  const states = new Map<string, boolean>();
  for (const { name = "" } of entry.disabled ?? []) states.set(name, false);
  for (const { name = "" } of entry.enabled ?? []) states.set(name, true);

  const location = manifest.at("status", "featureGates", index);
  const { needsListedGates, defaultGates } = release.kubelet;
  for (const name of needsListedGates ? Object.keys(defaultGates) : []) {
    if (states.has(name)) continue;
    findings.error(
      "feature-gate-unlisted",
      location,
      `The gate ${name} is neither enabled nor disabled, which crashes the controller of ${release.minor}.`,
      `Add "- name: ${name}" to one of the two lists.`,
    );
  }
  return { states, location };
}

function assumedGates(manifest: Manifest<FeatureGate> | undefined, release: Release, findings: Findings): FeatureGates {
  const featureSet = manifest?.value.spec?.featureSet ?? "";
  const isKnown = FEATURE_SETS.includes(featureSet);
  if (featureSet && !isKnown) {
    findings.warning(
      "feature-set-unknown",
      manifest?.at("spec", "featureSet"),
      `There is no feature set ${JSON.stringify(featureSet)}, so the Default set is assumed.`,
      `Leave featureSet out, or use one of ${FEATURE_SETS.join(", ")}.`,
    );
  }
  findings.approximate(
    `No FeatureGate lists this release's gates, all of which go into kubelet.conf; ` +
      `the ${isKnown ? featureSet : "Default"} set is assumed for those that the generators read.`,
    SUPPLY_GATES,
  );

  const allOn = PREVIEW_SETS.includes(featureSet);
  const states = new Map(Object.entries(release.kubelet.defaultGates).map(([name, on]) => [name, on || allOn]));
  if (manifest && featureSet === CUSTOM_SET) {
    for (const [name, on] of overridesOf(manifest, findings)) states.set(name, on);
  }
  return { states, location: manifest?.at("spec", "featureSet") ?? named("default feature gates") };
}

function overridesOf(manifest: Manifest<FeatureGate>, findings: Findings): Map<string, boolean> {
  const { enabled = [], disabled = [] } = manifest.value.spec?.customNoUpgrade ?? {};
  const overrides = new Map(enabled.map((name) => [name, true]));
  disabled.forEach((name, index) => {
    if (!overrides.get(name)) return void overrides.set(name, false);
    findings.error(
      "feature-gate-conflict",
      manifest.at("spec", "customNoUpgrade", "disabled", index),
      `The gate ${JSON.stringify(name)} is both enabled and disabled.`,
      "Remove it from one of the two lists.",
    );
  });
  return overrides;
}
