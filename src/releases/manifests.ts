// Which of a release's own FeatureGates and image policies a cluster gets.
import { isMapping, listAt } from "../formats/go/value";
import type { Manifest } from "../model/manifests";
import type { KubeObject, StringMap } from "../model/object";
import type { Findings } from "../model/diagnostics/findings";
import { CUSTOM_SET, FEATURE_GATE_FILE, type FeatureGate } from "../model/cluster-config";
import { majorOf } from "./os-images";

/** The profile of every cluster that the installer makes, single-node ones included. */
export const PROFILE_ANNOTATION = "include.release.openshift.io/self-managed-high-availability";
const FEATURE_SET_ANNOTATION = "release.openshift.io/feature-set";
const FEATURE_GATE_ANNOTATION = "release.openshift.io/feature-gate";
const MAJOR_ANNOTATION = "release.openshift.io/major-version";

/** Splits `a, -b` into what is asked for and what is ruled out. */
function terms(list = ""): { wanted: string[]; unwanted: string[] } {
  const all = list.split(",").flatMap((term) => term.trim() || []);
  return {
    wanted: all.filter((term) => !term.startsWith("-")),
    unwanted: all.filter((term) => term.startsWith("-")).map((term) => term.slice(1)),
  };
}

function fitsMajor(annotations: StringMap, major: number): boolean {
  const { wanted, unwanted } = terms(annotations[MAJOR_ANNOTATION]);
  return !unwanted.includes(String(major)) && (wanted.length === 0 || wanted.includes(String(major)));
}

/** As library-go's Manifest.Include. */
export function isPolicyIncluded(
  { metadata }: KubeObject,
  featureSet: string,
  enabledGates: ReadonlySet<string>,
): boolean {
  const annotations = metadata?.annotations ?? {};
  const [sets, gates] = [annotations[FEATURE_SET_ANNOTATION], annotations[FEATURE_GATE_ANNOTATION]];
  // A policy may not be limited by major version, nor by both feature set and gates.
  if (annotations[PROFILE_ANNOTATION] !== "true" || MAJOR_ANNOTATION in annotations) return false;
  if (sets !== undefined) return gates === undefined && sets.split(",").includes(featureSet);
  const { wanted, unwanted } = terms(gates);
  return wanted.every((gate) => enabledGates.has(gate)) && !unwanted.some((gate) => enabledGates.has(gate));
}

/** Whether the ClusterVersion (the installer's cvo-overrides.yaml) takes a policy out of the release's hands. */
export function isUnmanaged({ kind, metadata }: KubeObject, manifests: readonly Manifest[]): boolean {
  const clusterVersion = manifests.findLast(({ value }) => value.kind === "ClusterVersion")?.value;
  const override = listAt(clusterVersion, "spec", "overrides")
    .filter(isMapping)
    .find(
      (entry) =>
        entry.group === "config.openshift.io" &&
        entry.kind === kind &&
        entry.name === metadata?.name &&
        (!metadata?.namespace || entry.namespace === metadata.namespace),
    );
  return override?.unmanaged === true;
}

type GateLists = NonNullable<NonNullable<FeatureGate["status"]>["featureGates"]>[number];

export function featureSetOf(gate: FeatureGate | undefined): string {
  return gate?.spec?.featureSet || "Default";
}

export function listsGates({ enabled, disabled }: GateLists): boolean {
  return Boolean(enabled?.length || disabled?.length);
}

/** The cluster's FeatureGate with the release's lists, as cluster-config-api's render step leaves it. */
export function completeFeatureGate(
  given: Manifest<FeatureGate> | undefined,
  published: readonly Manifest<FeatureGate>[],
  version: string,
  findings: Findings,
): Manifest<FeatureGate> | undefined {
  const featureSet = featureSetOf(given?.value);
  const isCustom = featureSet === CUSTOM_SET;
  const entries = given?.value.status?.featureGates ?? [];
  // Upstream's renderCustomNoUpgradeFeatureGate trusts a status that somebody has filled in, for any version.
  if (isCustom && (entries.length > 1 || entries[0]?.version)) return given;
  const own = entries.find((entry) => entry.version === version && listsGates(entry));

  const usable = published.filter(({ value }) => isForThisInstall(value, version));
  const source = usable.find(({ value }) => featureSetOf(value) === (isCustom ? "Default" : featureSet));
  if (!source) {
    if (given && !own && usable.length > 0) reportUnknownSet(given, usable, findings);
    return given;
  }

  const lists = source.value.status?.featureGates?.[0] ?? {};
  if (given && own) {
    if (statesIn(own) !== statesIn(lists)) noteOtherLists(given, findings);
    return given;
  }
  const entry = isCustom ? withOverrides(lists, given?.value.spec?.customNoUpgrade) : lists;
  if (!entry) return given;
  const base = given ?? { ...source, fileName: FEATURE_GATE_FILE };
  return {
    ...base,
    value: { ...base.value, status: { featureGates: [{ ...entry, version }] } },
    at: (...path) => (path[0] === "status" && !isCustom ? source : base).at(...path),
  };
}

/**
 * The profile's value is not "true" on these manifests, so that the cluster-version operator leaves them alone.
 * A release also carries the cluster's bare FeatureGate, which has the profile too, and no lists.
 */
function isForThisInstall({ metadata, status }: FeatureGate, version: string): boolean {
  const annotations = metadata?.annotations ?? {};
  const isForProfile = annotations[PROFILE_ANNOTATION] !== undefined;
  return isForProfile && listsGates(status?.featureGates?.[0] ?? {}) && fitsMajor(annotations, majorOf(version));
}

/** Every gate goes into kubelet.conf, whether it is on or off. */
function statesIn({ enabled = [], disabled = [] }: GateLists): string {
  return JSON.stringify([enabled, disabled].map((list) => list.map(({ name }) => name).sort()));
}

function noteOtherLists(given: Manifest<FeatureGate>, findings: Findings): void {
  findings.approximate(
    `${given.fileName} lists other gates than the release has for its feature set, and an install would replace them.`,
    `Remove the FeatureGate's status. To change a gate, use the feature set ${CUSTOM_SET}.`,
  );
}

/** Undefined if the overrides contradict each other, which `resolveFeatureGates` reports. */
function withOverrides(
  defaults: GateLists,
  { enabled = [], disabled = [] }: NonNullable<FeatureGate["spec"]>["customNoUpgrade"] = {},
): GateLists | undefined {
  if (enabled.some((name) => disabled.includes(name))) return undefined;
  const overridden = new Set([...enabled, ...disabled]);
  const merge = (listed: GateLists["enabled"] = [], forced: readonly string[]): GateLists["enabled"] => [
    ...listed.filter(({ name }) => !overridden.has(name)),
    ...forced.map((name) => ({ name })),
  ];
  return { enabled: merge(defaults.enabled, enabled), disabled: merge(defaults.disabled, disabled) };
}

function reportUnknownSet(
  given: Manifest<FeatureGate>,
  usable: readonly Manifest<FeatureGate>[],
  findings: Findings,
): void {
  const others = usable.map(({ value }) => featureSetOf(value)).filter((name) => name !== "Default");
  findings.error(
    "feature-set-not-in-release",
    given.at("spec", "featureSet"),
    `The release has no feature set ${JSON.stringify(featureSetOf(given.value))}.`,
    `Leave featureSet out, or use one of ${[...others, CUSTOM_SET].join(", ")}.`,
  );
}

/** OKD's installer may choose the set `OKD` where the user names none. That matters only if its gates differ. */
export function hasOwnOkdGates(published: readonly Manifest<FeatureGate>[], version: string): boolean {
  const [okd, usual] = ["OKD", "Default"].map((name) => {
    const gate = published.find(({ value }) => featureSetOf(value) === name && isForThisInstall(value, version));
    return gate && statesIn(gate.value.status?.featureGates?.[0] ?? {});
  });
  return okd !== undefined && okd !== usual;
}
