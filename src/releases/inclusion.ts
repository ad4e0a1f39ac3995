// The annotations by which a release says which clusters get a manifest (library-go's Manifest.Include).
import { isMapping, listAt } from "../formats/go/value";
import type { Manifest } from "../model/manifests";
import type { KubeObject, StringMap } from "../model/object";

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

export function fitsMajor(annotations: StringMap, major: number): boolean {
  const { wanted, unwanted } = terms(annotations[MAJOR_ANNOTATION]);
  return !unwanted.includes(String(major)) && (wanted.length === 0 || wanted.includes(String(major)));
}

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
