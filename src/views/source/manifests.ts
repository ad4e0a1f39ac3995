// Manifests as a source. They are rendered, around stand-ins for what they do not say.
import { isDeepStrictEqual } from "node:util";
import { once } from "../../formats/memo";
import { poolSelects } from "../../engine/controller/pools/select";
import type { RenderedPool } from "../../engine/controller/pools/rendered-pool";
import { type Configs, renderConfigs } from "../../engine/render";
import { originOf } from "../../engine/rendering/components";
import { asWritten, uncheckedIn, type Unrendered, unrenderedIn, wrappedIn } from "../../engine/rendering/unrendered";
import { standInInputs, type Target } from "../../engine/stand-ins";
import { isOutputOf } from "../../engine/tuning/own-output";
import { isMapping, type Mapping, textAt, valueAt } from "../../formats/go/value";
import { quietManifests, withKind } from "../../load/collection";
import { idOf } from "../../load/dump";
import { configObjectsIn, installerManifest } from "../../load/installer-files";
import type { Findings } from "../../model/diagnostics/findings";
import { type Location, madeAt, type Sourced } from "../../model/diagnostics/location";
import { outcomeOf } from "../../model/diagnostics/outcome";
import {
  type Component,
  machineConfig,
  type MachineConfig,
  type MachineConfigPool,
  MCO_API_VERSION,
  MCO_GROUP,
  NODE_ROLE,
  ROLE_LABEL,
  STANDARD_POOLS,
} from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { isSubdomain, mention, nameOf, selects, type StringMap } from "../../model/object";
import { type DraftSide, draftOf, type ManifestSide, renderAll } from "./drafts";
import { credentialsOf, factsOf, fromRendering, mergedPart, poolSettings, settingsIn } from "./node-config";
import type { Beside, ConfigSource, Member, Merges, NodeConfig } from "./types";

export interface ManifestOptions {
  readonly target: Target;
  /** Each pool's whole config, or only what the manifests add to it. */
  readonly extent: "whole" | "added";
  /** Give a pool to each role that has none, in a folder too. */
  readonly impliesPools?: boolean;
}

const poolLabel = (name: string): StringMap => ({ [`pools.operator.${MCO_GROUP}/${name}`]: "" });

/** A pool for each role that none of `defined` selects. */
export function impliedPools(
  configs: readonly Sourced<MachineConfig>[],
  defined: readonly Sourced<MachineConfigPool>[],
): Manifest<MachineConfigPool>[] {
  const pools = new Map<string, Manifest<MachineConfigPool>>();
  for (const { value, at } of configs) {
    const name = value.metadata?.labels?.[ROLE_LABEL] ?? "";
    const isReached = defined.some((pool) => poolSelects(pool.value, value)) && !STANDARD_POOLS.includes(name);
    if (!isSubdomain(name) || isReached || pools.has(name) || defined.some((pool) => nameOf(pool.value) === name))
      continue;
    const spec = {
      machineConfigSelector: { matchLabels: { [ROLE_LABEL]: name } },
      nodeSelector: { matchLabels: { [NODE_ROLE + name]: "" } },
    };
    const pool = {
      apiVersion: MCO_API_VERSION,
      kind: "MachineConfigPool",
      metadata: { name, labels: poolLabel(name) },
      spec,
    };
    pools.set(name, {
      ...madeAt(pool, at("metadata", "labels", ROLE_LABEL)),
      fileName: `${name}.machineconfigpool.yaml`,
    });
  }
  return [...pools.values()];
}

/** For each profile, a MachineConfig of the role that its nodes have. */
function rolesOfProfiles(manifests: readonly Manifest[]): Sourced<MachineConfig>[] {
  return ofKind(manifests, "PerformanceProfile").flatMap(({ value, at }) =>
    Object.keys(value.spec?.nodeSelector ?? {})
      .filter((key) => key.startsWith(NODE_ROLE))
      .map((key) => madeAt(machineConfig("", key.slice(NODE_ROLE.length), {}), at("spec", "nodeSelector"))),
  );
}

export function warnOfUnselected(configs: readonly Sourced<MachineConfig>[], findings: Findings): void {
  for (const { value, at } of configs) {
    const role = value.metadata?.labels?.[ROLE_LABEL];
    const fix = role
      ? `Add the MachineConfigPool that selects the role ${JSON.stringify(role)}.`
      : `Add the label ${ROLE_LABEL}.`;
    findings.warning(
      "manifest-skipped",
      at("metadata"),
      `No pool selects ${mention(value)}, so it reaches no node.`,
      fix,
    );
  }
}

export function mergesOf(
  components: readonly Component[],
  byPool: ReadonlyMap<string, readonly Component[]>,
  isPreview: boolean,
): Merges {
  const members = new Map(
    components.map((component): [Component, Member] => [
      component,
      { origin: originOf(component, undefined), component: () => component },
    ]),
  );
  const membersOf = (selected: readonly Component[]): Member[] => selected.flatMap((one) => members.get(one) ?? []);
  return {
    pools: new Map([...byPool].map(([name, selected]) => [name, () => membersOf(selected)])),
    origins: [...members.values()].map(({ origin }) => origin),
    isPreview,
  };
}

/** Only the usual forms of selector and role narrow the pools down: the object may be one that no schema has passed. */
function withPools(one: Unrendered, pools: readonly RenderedPool[], object: unknown = one.value): Beside {
  const matchLabels = valueAt(object, "spec", "machineConfigPoolSelector", "matchLabels");
  const roles = isMapping(matchLabels)
    ? pools.flatMap(({ name, pool }) =>
        selects({ matchLabels: matchLabels as StringMap }, pool.value.metadata?.labels) ? name : [],
      )
    : [textAt(object, "metadata", "labels", ROLE_LABEL) ?? []].flat();
  const reached = pools.filter(({ name, pool }) =>
    roles.some((role) => role === name || selects(pool.value.spec?.machineConfigSelector, { [ROLE_LABEL]: role })),
  );
  return reached.length > 0 ? { ...one, pools: reached.map(({ name }) => name) } : one;
}

function unrenderedInDraft(draft: DraftSide, configs: Configs, leftOut: ReadonlySet<string>): Beside[] {
  const { objects, collection, installConfig } = draft;
  const profiles = ofKind(configs.manifests, "PerformanceProfile");
  // A profile's own Tuned says no more than the profile.
  const manifests = configs.manifests.filter(
    ({ value }) => !profiles.some((profile) => isOutputOf(value, profile.value)),
  );
  const refused = objects.filter((object) => leftOut.has(idOf(object)) && object.kind !== "MachineOSConfig");
  // Once the installer has run, its manifests count in place of the install-config.
  const isUnread = installConfig && configObjectsIn(manifests).infrastructure;
  const unchecked = uncheckedIn(collection.unchecked).map((one, index) =>
    withPools(one, configs.rendered, collection.unchecked?.[index]?.document.value),
  );
  const others = [
    ...unrenderedIn({ ...configs, manifests }),
    ...refused.map(({ document }) => asWritten(document.value, document.at("kind"))),
    ...(isUnread
      ? [
          {
            name: "install-config",
            value: installConfig.value as unknown as Mapping,
            location: installConfig.at(),
            isSecondary: true,
          },
        ]
      : []),
  ];
  return [...others.map((one) => withPools(one, configs.rendered)), ...unchecked];
}

function settingsInDraft({ objects, collection, location }: DraftSide, configs: Configs): Beside[] {
  const { manifests, rendered, controllerConfig } = configs;
  const placeOf = (field: string): Location =>
    installerManifest(manifests, field === "rootCAData" ? "rootCA" : "cloudConfig", "ConfigMap")?.at("data") ??
    location;
  return [
    ...rendered.flatMap(({ pool }) => poolSettings(pool)),
    ...credentialsOf(madeAt(controllerConfig, location), placeOf),
    ...settingsIn(withKind(objects, "MachineOSConfig")),
    ...wrappedIn(collection.wrappers ?? []),
  ];
}

/** Of each pool, the MachineConfigs that it would not have, or not like this, without the manifests. */
function addedComponents(configs: Configs, target: Target): Map<string, Component[]> {
  const pools = ofKind(configs.manifests, "MachineConfigPool");
  const bare = outcomeOf((findings) => renderConfigs(standInInputs({ manifests: pools }, target), findings));
  const specs = new Map(bare.value?.components.map(({ value }) => [nameOf(value), value.spec]));
  const isAdded = ({ value, producer }: Component): boolean =>
    producer.kind === "manifest" || !isDeepStrictEqual(specs.get(nameOf(value)), value.spec);
  return new Map(configs.rendered.map(({ name, components }) => [name, components.filter(isAdded)]));
}

function draftSource(
  draft: DraftSide,
  configs: Configs,
  leftOut: ReadonlySet<string>,
  options: ManifestOptions,
  findings: Findings,
): ConfigSource {
  const { target, extent } = options;
  const { release } = target.payload;
  const { components, rendered, preview, cluster } = configs;
  const facts = factsOf(draft.objects);
  const shared = {
    ...facts,
    location: draft.location,
    singleNode: facts.singleNode || cluster.infrastructure.value.status?.controlPlaneTopology === "SingleReplica",
    merges: () => mergesOf(components, new Map(rendered.map((pool) => [pool.name, pool.components])), preview),
    unrendered: unrenderedInDraft(draft, configs, leftOut),
    settings: once(() => settingsInDraft(draft, configs)),
  };
  if (extent === "whole") {
    return {
      ...shared,
      kind: "rendering",
      pools: new Map(rendered.map((pool) => [pool.name, () => fromRendering(pool, release)])),
    };
  }
  const defined = new Set(draft.objects.flatMap(({ kind, name }) => (kind === "MachineConfigPool" ? name : [])));
  const added = [...addedComponents(configs, target)].filter(([name, own]) => own.length > 0 || defined.has(name));
  const configOf = (own: readonly Component[]): NodeConfig => {
    if (preview && own.some(({ producer }) => ["template", "generator"].includes(producer.kind))) {
      const message = "The files that the operator makes of these manifests start from the built-in templates.";
      findings.note("built-in-templates", draft.location, message, "Pass --release to start from the release's own.");
    }
    return mergedPart(own, release);
  };
  for (const { value, producer, at } of new Set(added.flatMap(([, own]) => own).filter(({ later }) => later))) {
    const standIns = producer.usedStandIns ? ` The scripts in ${nameOf(value)} are stand-ins.` : "";
    const message = `TuneD adds kernel arguments for this profile once a node runs, which costs a reboot. They are in no config here.${standIns}`;
    findings.note("profile-tuned", at(), message, "See them on a cluster, in the MachineConfig 50-nto-<pool>.");
  }
  return {
    ...shared,
    kind: "manifests",
    pools: new Map(added.map(([name, own]) => [name, () => configOf(own)])),
  };
}

/** Sides that are to be compared are rendered together, so that the same stands in on each. */
export function manifestSources(
  sides: readonly ManifestSide[],
  options: ManifestOptions,
  findings: Findings,
): ConfigSource[] {
  const drafts = sides.map((side) => draftOf(side, findings));
  findings.stopOnErrors();
  const implied = drafts.flatMap(({ objects, isFile }) => {
    const manifests = isFile || options.impliesPools ? quietManifests(objects) : [];
    const configs = [...ofKind(manifests, "MachineConfig"), ...rolesOfProfiles(manifests)];
    return impliedPools(configs, ofKind(manifests, "MachineConfigPool"));
  });
  const custom = new Map(
    implied.flatMap((pool) => (STANDARD_POOLS.includes(nameOf(pool.value)) ? [] : [[pool.fileName, pool] as const])),
  );
  const { renders, leftOut } = renderAll(drafts, [...custom.values()], options.target, findings);
  const [first, second] = renders;
  if (first?.preview && second && !isDeepStrictEqual(first.controllerConfig, second.controllerConfig)) {
    const message = "The clusters' settings differ, and the built-in templates show only a part of what that changes.";
    findings.warning("built-in-templates", drafts[1]?.location, message, "Pass --release to see all of it.");
  }
  return drafts.flatMap((draft, index) => {
    const configs = renders[index];
    if (!configs) return findings.stop();
    const real = configs.rendered.filter(({ pool }) => draft.isFile || custom.get(pool.fileName)?.at !== pool.at);
    const selected = new Set(real.flatMap(({ components }) => components));
    warnOfUnselected(
      configs.components.filter((one) => one.producer.kind === "manifest" && !selected.has(one)),
      findings,
    );
    return draftSource(draft, configs, leftOut, options, findings);
  });
}
