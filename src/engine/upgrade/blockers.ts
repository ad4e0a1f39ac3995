// What keeps an upgrade from starting, and what stalls it halfway.
import { listAt, textAt, valueAt } from "../../formats/go/value";
import type { Diagnostic, Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { counted } from "../../model/diagnostics/wording";
import type { Manifest } from "../../model/manifests";
import { kindAndName, nameOf } from "../../model/object";
import { featureSetOf } from "../../releases/manifests";
import { versionRank } from "../../releases/release";
import type { ClusterFacts } from "../controller/running/cluster";
import { CLUSTER_SYNCS, type Controllers } from "../controller/running/controllers";
import { capital, thePools } from "../controller/running/effects";
import type { ClusterObjects } from "../controller/running/objects";
import type { PoolOutcome } from "../controller/running/renderer";
import { isPaused } from "../plan/rollout";
import { type Destination, isReleasesOwn } from "./arrival";

interface Departure {
  readonly objects: ClusterObjects;
  readonly facts: ClusterFacts;
  /** Under the release that the cluster runs. */
  readonly pools: ReadonlyMap<string, PoolOutcome>;
  readonly to: Destination;
}

type Blocker = readonly [location: Location | undefined, message: string, fix: string];

const REFUSES = "The cluster refuses to start an upgrade to a new minor";
const POOL_FAULTS = ["NodeDegraded", "RenderDegraded", "BuildInterrupted", "Degraded"];

/** syncUpgradeableStatus. A pool that a planned change lets render again no longer counts. */
function* degradedPools({ pools }: Departure): Iterable<Blocker> {
  for (const [name, { pool, rendered }] of pools) {
    const conditions = listAt(pool.value, "status", "conditions").filter((one) => textAt(one, "status") === "True");
    const [fault] = POOL_FAULTS.flatMap((type) => conditions.filter((one) => textAt(one, "type") === type));
    const type = textAt(fault, "type");
    if (!type || (type === "RenderDegraded" && rendered)) continue;
    const message = `The pool ${name} reports ${type}. ${REFUSES} until that is over.`;
    yield [
      pool.at("status", "conditions"),
      message,
      "Run `mco-render show` on the dump to see why a node is Degraded.",
    ];
  }
}

/** checkNodeUpgradeable. */
function* rhelNodes({ objects, facts, to }: Departure): Iterable<Blocker> {
  const { minor, upgrade } = to.payload.release;
  const nodes = objects
    .all("Machine")
    .filter(({ value }) => value.metadata?.labels?.["node.openshift.io/os_id"] === "rhel");
  const [first] = nodes;
  // In later releases CoreOS has this label too.
  if (!first || !facts.release.upgrade.allowsRhelNodes || upgrade.allowsRhelNodes) return;
  const message = `The cluster has ${counted(nodes.length, "node")} with plain RHEL, such as ${nameOf(first.value)}, and ${minor} runs only on CoreOS.`;
  yield [first.at("metadata", "name"), message, "Replace them with CoreOS nodes first."];
}

/** The operator's ConflictingClusterImagePolicy. */
function* takenPolicyNames({ objects, to }: Departure): Iterable<Blocker> {
  const policy = objects.get("ClusterImagePolicy", "openshift");
  const { minor, images } = to.payload.release;
  if (!policy || isReleasesOwn(policy) || images.ownPolicyIn !== "all") return;
  const message = `Release ${minor} brings a ClusterImagePolicy named openshift, and the cluster has one of its own. ${REFUSES}.`;
  yield [policy.at("metadata", "name"), message, "Create yours under another name, and delete this one."];
}

/** checkBootImageSkewUpgradeableGuard. */
function* oldBootImages({ objects, facts: { release, gates } }: Departure): Iterable<Blocker> {
  const [limits, settings] = [release.upgrade.oldestBootImage, objects.get("MachineConfiguration")];
  if (!limits || !settings || !gates.states.get("BootImageSkewEnforcement")) return;
  const path = ["status", "bootImageSkewEnforcementStatus"];
  const images = valueAt(settings.value, ...path, textAt(settings.value, ...path, "mode")?.toLowerCase() ?? "");
  const key = textAt(images, "ocpVersion") ? "ocpVersion" : "rhcosVersion";
  const version = textAt(images, key) ?? "";
  if ((versionRank(version) ?? Infinity) >= (versionRank(limits[key]) ?? 0)) return;
  const message = `New machines boot from an image of ${version}, which is older than ${limits[key]}. ${REFUSES}.`;
  yield [
    settings.at(...path),
    message,
    "Update the boot images, and record their version in the MachineConfiguration.",
  ];
}

/** cluster-config-operator's newUpgradeableCondition. */
function* previewFeatures({ objects }: Departure): Iterable<Blocker> {
  const gate = objects.get("FeatureGate");
  const featureSet = featureSetOf(gate?.value);
  if (featureSet.endsWith("NoUpgrade")) {
    const message = `The feature set is ${featureSet}, which cannot be undone. ${REFUSES}.`;
    yield [gate?.at("spec", "featureSet"), message, "Install the new release as a new cluster."];
  }
}

/** cluster-version-operator's ClusterVersionOverridesCondition, as its precondition Upgradeable applies it. */
function* unmanagedOverrides({ objects, facts, to }: Departure): Iterable<Blocker> {
  const { overridesBlockPatches } = facts.release.upgrade;
  if (to.route.kind !== "minor" && !overridesBlockPatches) return;
  const version = objects.get("ClusterVersion", "version");
  if (listAt(version?.value, "spec", "overrides").some((override) => valueAt(override, "unmanaged") === true)) {
    const outcome = overridesBlockPatches ? "The cluster refuses to start any upgrade" : REFUSES;
    const message = `The ClusterVersion has an unmanaged override. ${outcome}.`;
    yield [version?.at("spec", "overrides"), message, "Remove spec.overrides."];
  }
}

/** syncRequiredMachineConfigPools. */
function* pausedControlPlane({ pools }: Departure): Iterable<Blocker> {
  for (const [name, { pool }] of pools) {
    const labels = pool.value.metadata?.labels ?? {};
    if (!isPaused(pool.value) || !("operator.machineconfiguration.openshift.io/required-for-upgrade" in labels))
      continue;
    const message = `The pool ${name} is paused, and an upgrade cannot finish until its nodes have updated.`;
    yield [pool.at("spec", "paused"), message, "Unpause it."];
  }
}

function* downgrade({ facts, to }: Departure): Iterable<Blocker> {
  if (to.route.kind !== "downgrade") return;
  const message = `${to.payload.release.version} is older than the cluster's ${facts.release.version}, and a cluster cannot go back.`;
  yield [to.payload.imageStream.location?.(), message, "Give --to-release a newer release."];
}

/** The blockers that the cluster shows as it is. */
export function checkDeparture(departure: Departure, findings: Findings): void {
  const ofMinors = [degradedPools, rhelNodes, takenPolicyNames, oldBootImages, previewFeatures];
  const ofAll = [downgrade, pausedControlPlane, unmanagedOverrides];
  for (const check of [...ofAll, ...(departure.to.route.kind === "minor" ? ofMinors : [])])
    for (const [location, message, fix] of check(departure)) findings.error("upgrade-blocked", location, message, fix);
}

/** Whatever keeps a pool from getting the new release's config, each by its first cause. */
export function reportStalls(
  { facts, failures, objects }: Controllers,
  pools: ReadonlyMap<string, PoolOutcome>,
  findings: Findings,
): void {
  const stalled = [...pools].filter(([, { rendered }]) => !rendered);
  const stalls = new Map<string, { readonly cause: Diagnostic; readonly pools: Set<string> }>();
  const blame = (cause: Diagnostic, pool: string): void => {
    const key = JSON.stringify([cause.message, cause.location]);
    stalls.set(key, { cause, pools: new Set(stalls.get(key)?.pools).add(pool) });
  };
  // A generator that fails leaves the old controller's MachineConfig, which the new one does not merge.
  const isStale = ({ code }: Diagnostic): boolean => code === "other-controller-version";
  const ofCluster = CLUSTER_SYNCS.flatMap((subject) => failures.get(subject) ?? []);
  const failureOf = (config: Manifest): readonly Diagnostic[] => failures.get(kindAndName(config.value)) ?? [];

  for (const [name, { frozenBy, problems, components }] of stalled) {
    const owners = components.flatMap(({ producer }) => failures.get(producer.detail ?? "") ?? []);
    const causes = [...frozenBy.flatMap(failureOf), ...(problems.some(isStale) ? [...ofCluster, ...owners] : [])];
    for (const cause of [...causes, ...problems.filter((problem) => causes.length === 0 || !isStale(problem))])
      blame(cause, name);
  }
  for (const { cause, pools: names } of stalls.values()) {
    const effect = `${capital(thePools([...names]))} would get no config of ${facts.release.version}, and the upgrade would not finish.`;
    findings.error("upgrade-blocked", cause.location, `${cause.message} ${effect}`, cause.fix);
  }

  // What fails and holds up nothing has still lost its effect.
  const blamed = new Set([...stalls.values()].map(({ cause }) => cause));
  for (const [subject, errors] of failures) {
    const fallback = objects
      .everything()
      .find(({ value }) => kindAndName(value) === subject)
      ?.at();
    for (const { location = fallback, message, fix } of errors.filter((error) => !blamed.has(error)))
      findings.warning("generator-failed", location, `${message} The new release makes no MachineConfig from it.`, fix);
  }
}
