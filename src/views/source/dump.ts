// A running cluster's objects as a source. Its operator has done the rendering.
import { once } from "../../formats/memo";
import { componentsOf, poolSelects } from "../../engine/controller/pools/select";
import { validateMachineConfig } from "../../engine/controller/pools/validate";
import { asWritten, sideFieldOf, uncheckedIn } from "../../engine/rendering/unrendered";
import { textAt } from "../../formats/go/value";
import { type Collection, type InputObject, manifestsOf, withKind } from "../../load/collection";
import { isRendered, producerOf, renderedConfigsIn, renderedPoolOf } from "../../load/dump";
import { isMachine, referencedBy, routeOf } from "../../load/reach";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { outcomeOf } from "../../model/diagnostics/outcome";
import type { Component } from "../../model/machine-config";
import { ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { secretMarksOf } from "../../model/secrets/marks";
import type { Release } from "../../releases/release";
import { impliedPools, mergesOf, warnOfUnselected } from "./manifests";
import { checkMachineConfig, factsOf, mergedPart, readMachineConfig, settingsIn } from "./node-config";
import { configsOnNodes, diagnose, nodesIn, reportStuck } from "./nodes";
import type { Beside, ConfigSource, Drift, NodeConfig, NodeState } from "./types";

/** A cluster keeps every config that it ever rendered. The pool says which is current. */
function currentConfig(configs: readonly InputObject[], pool: InputObject | undefined, findings: Findings): NodeConfig {
  const named = textAt(pool?.document.value, "spec", "configuration", "name");
  const config = named ? configs.find(({ name }) => name === named) : configs.at(-1);
  if (!config) {
    const message = `The pool names ${JSON.stringify(named)}, which is not in this source.`;
    const fix = "Save that MachineConfig with `oc get -o yaml`, and name its file instead.";
    refuse("no-config", pool?.document.at("spec", "configuration", "name"), message, fix);
  }
  if (!named && configs.length > 1) {
    const message = `Its pool has ${configs.length} rendered configs here, so the newest, ${config.name}, is taken.`;
    findings.warning("pool-ambiguous", config.document.at(), message, "List the pools too: oc get mc,mcp -o yaml.");
  }
  return readMachineConfig(config.document, findings);
}

function renderedPools(objects: readonly InputObject[], findings: Findings): ConfigSource["pools"] {
  const rendered = renderedConfigsIn(objects);
  const poolOf = ({ document }: InputObject): string => renderedPoolOf(document.value) ?? "";
  const configured = withKind(objects, "MachineConfigPool").filter(({ document }) =>
    textAt(document.value, "spec", "configuration", "name"),
  );
  const read = (name: string): NodeConfig =>
    currentConfig(
      rendered.filter((config) => poolOf(config) === name),
      configured.find((pool) => pool.name === name),
      findings,
    );
  return new Map(
    [...rendered.map(poolOf), ...configured.map(({ name }) => name)].map((name) => [name, () => read(name)]),
  );
}

/** Each pool's MachineConfigs. A dump without its pools has one for each role. */
function selections(
  objects: readonly InputObject[],
  findings: Findings,
): { components: Component[]; byPool: Map<string, Component[]> } {
  const components = withKind(objects, "MachineConfig")
    .filter((object) => !isRendered(object))
    .map((object): Component => ({
      ...checkMachineConfig(object.document, findings),
      producer: producerOf(object) ?? { kind: "manifest" },
    }));
  const defined = ofKind(manifestsOf(withKind(objects, "MachineConfigPool"), findings), "MachineConfigPool");
  findings.stopOnErrors();
  const pools = [...defined, ...impliedPools(components, defined)];
  warnOfUnselected(
    components.filter(({ value }) => !pools.some((pool) => poolSelects(pool.value, value))),
    findings,
  );
  return { components, byPool: new Map(pools.map(({ value }) => [nameOf(value), componentsOf(value, components)])) };
}

/** A MachineConfig that cannot be read must not hide why a node is stuck. */
function reportStuckIn(
  objects: readonly InputObject[],
  nodes: readonly NodeState[],
  release: Release,
  findings: Findings,
): Drift[] {
  const selected = outcomeOf((found) => selections(objects, found)).value;
  const pools = selected && mergesOf(selected.components, selected.byPool, false).pools;
  const marks = secretMarksOf(objects.map(({ document }) => document.value));
  return reportStuck(nodes, (node) => diagnose(node, pools?.get(node.pool)?.() ?? [], release, marks), findings);
}

/** Whether a dump has any of what its cluster made. If not, it is as good as manifests. */
export function hasGenerated({ isDump, objects, nodeConfigs }: Collection): boolean {
  const isGenerated = (object: InputObject): boolean => isRendered(object) || producerOf(object) !== undefined;
  return isDump && (nodeConfigs !== undefined || withKind(objects, "MachineConfig").some(isGenerated));
}

/** `hasRendered` tells whether the dump has the configs that its operator has made of these objects. */
function unrenderedInDump(objects: readonly InputObject[], hasRendered: boolean): Beside[] {
  const referenced = referencedBy(objects.map(({ document }) => document.value));
  return objects.flatMap((object): Beside[] => {
    const { kind, document } = object;
    const { reach, reboots } = routeOf(document.value, referenced) ?? {};
    // Machines come and go, and each says itself which config it runs.
    if (isRendered(object) || isMachine(document.value) || /^Machine(ConfigPool|OSConfig)$/.test(kind)) return [];
    const isSecondary = kind === "ControllerConfig" || (hasRendered && reach !== "unmodelled");
    const isMerged = kind === "MachineConfig" && !hasRendered;
    const whole =
      reach && !isMerged ? [{ ...asWritten(document.value, document.at("kind")), reboots, isSecondary }] : [];
    const side = whole.length > 0 && !isSecondary ? [] : sideFieldOf(document.value, document.at);
    return [...whole, ...side].map((one) => ({ ...one, dumpedKind: kind }));
  });
}

export function dumpSource(
  collection: Collection,
  location: Location,
  release: Release,
  findings: Findings,
): ConfigSource {
  const { objects, nodeConfigs } = collection;
  const hasComponents = withKind(objects, "MachineConfig").some((object) => !isRendered(object));
  const merges = (): ReturnType<typeof mergesOf> => {
    const { components, byPool } = selections(objects, findings);
    return mergesOf(components, byPool, false);
  };
  const hasRendered = nodeConfigs !== undefined || objects.some(isRendered);
  const shared = {
    location,
    ...factsOf(objects),
    merges: hasComponents ? merges : undefined,
    settings: once(() => settingsIn(objects)),
    unrendered: [...unrenderedInDump(objects, hasRendered), ...uncheckedIn(collection.unchecked)],
  };
  if (hasRendered) {
    const nodes = nodesIn(objects);
    const isAnyStuck = nodes.some(({ reason }) => reason !== undefined);
    const drift = isAnyStuck ? reportStuckIn(objects, nodes, release, findings) : [];
    const onNodes: ConfigSource | undefined =
      nodeConfigs || nodes.length > 0
        ? { kind: "cluster", location, pools: configsOnNodes(collection, findings) }
        : undefined;
    return { ...shared, kind: "cluster", pools: renderedPools(objects, findings), onNodes, nodes, drift };
  }

  // A part of a cluster, as from `oc get mc 00-worker 01-worker-kubelet`.
  const { byPool } = selections(objects, findings);
  const merge = (components: readonly Component[]): NodeConfig => {
    // Without a commit, a config that any controller generated is taken.
    for (const component of components) validateMachineConfig(component, { ...release, commit: "" }, findings);
    findings.stopOnErrors();
    return mergedPart(components, release);
  };
  return {
    ...shared,
    kind: "manifests",
    pools: new Map([...byPool].map(([name, components]) => [name, () => merge(components)])),
  };
}
