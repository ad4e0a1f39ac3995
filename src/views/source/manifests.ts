// MachineConfigs that have not been rendered, merged for each pool as the controller would merge them.
import type { Findings } from "../../model/diagnostics/findings";
import { type Location, madeAt, type Sourced } from "../../model/diagnostics/location";
import type { InputDocument } from "../../load/documents";
import { checkSchema } from "../../load/schema";
import { type Component, type MachineConfigPool, MCO_API_VERSION } from "../../model/machine-config";
import { REDACTED_ANNOTATION, ROLE_LABEL } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import { ignitionOf, locateInIgnition } from "../../engine/controller/pools/ignition-of";
import { mergeComponents } from "../../engine/controller/pools/merge";
import { poolSelects, selectComponents } from "../../engine/controller/pools/select";
import { validateMachineConfig } from "../../engine/controller/pools/validate";
import type { Release } from "../../releases/release";
import { withKind } from "./facts";
import { checkMachineConfig, EMPTY_CONFIG, requireUnpackable } from "./node-config";
import type { ConfigSource, NodeConfig } from "./types";
import { unrenderedIn } from "./unrendered";

type Pool = Sourced<MachineConfigPool>;

function poolOfRole(name: string, { at }: Component): Pool {
  const spec = { machineConfigSelector: { matchLabels: { [ROLE_LABEL]: name } } };
  const pool = { apiVersion: MCO_API_VERSION, kind: "MachineConfigPool", metadata: { name }, spec };
  return madeAt(pool, at("metadata", "labels", ROLE_LABEL));
}

/** The pools that are defined, and one for each role that would otherwise reach none. */
function poolsFor(components: readonly Component[], defined: readonly Pool[], findings: Findings): Map<string, Pool> {
  const pools = new Map(defined.map((pool) => [nameOf(pool.value), pool]));
  for (const component of components) {
    const role = component.value.metadata?.labels?.[ROLE_LABEL];
    const isReached = defined.some((pool) => poolSelects(pool.value, component.value));
    if (role && (!isReached || role === "master" || role === "worker")) {
      if (!pools.has(role)) pools.set(role, poolOfRole(role, component));
    } else if (!isReached) {
      const message = `${JSON.stringify(nameOf(component.value))} reaches no pool, so it is left out.`;
      findings.warning("manifest-skipped", component.at("metadata"), message, `Add the label ${ROLE_LABEL}.`);
    }
  }
  return pools;
}

/** The last entry for a path among configs in merge order. */
function locateFile(path: string, components: readonly Component[], release: Release): Location | undefined {
  for (const component of components.toReversed()) {
    const index = ignitionOf(component, release)?.storage?.files?.findIndex((file) => file.path === path) ?? -1;
    if (index >= 0) return locateInIgnition(component, release, "storage", "files", index);
  }
  return undefined;
}

function merge(pool: Pool, all: readonly Component[], release: Release, findings: Findings): NodeConfig {
  if (!all.some((component) => poolSelects(pool.value, component.value))) return EMPTY_CONFIG;
  const components = selectComponents({ ...pool, fileName: pool.at().name }, all, findings) ?? findings.stop();
  // Without a commit, a config that any controller generated is taken.
  for (const component of components) validateMachineConfig(component, { ...release, commit: "" }, findings);
  findings.stopOnErrors();
  // On a node the release's own config always comes first, and upstream treats the first one differently.
  const base: Component = { ...pool, value: { apiVersion: "", kind: "" }, producer: { kind: "template" } };
  const spec = mergeComponents([base, ...components], { os: "", osExtensions: "" }, release);
  requireUnpackable(spec.config, ({ path }) => locateFile(path, components, release) ?? pool.at());
  const redacted = components.some(({ value }) => value.metadata?.annotations?.[REDACTED_ANNOTATION]);
  return { form: "merged", spec, ignition: spec.config, redacted };
}

export function mergedManifests(
  objects: readonly InputDocument[],
  findings: Findings,
): Pick<ConfigSource, "pools" | "unrendered"> {
  const components = withKind(objects, "MachineConfig").flatMap((document): Component[] => {
    const checked = findings.attempt(() => checkMachineConfig(document, findings));
    return checked ? [{ ...checked, producer: { kind: "manifest" } }] : [];
  });
  const defined = withKind(objects, "MachineConfigPool").flatMap(
    (document) => checkSchema<MachineConfigPool>("machine-config-pool", document, findings) ?? [],
  );
  findings.stopOnErrors();
  const pools = [...poolsFor(components, defined, findings)];
  return {
    pools: new Map(pools.map(([name, pool]) => [name, (release) => merge(pool, components, release, findings)])),
    unrendered: unrenderedIn(
      objects,
      pools.map(([, { value }]) => value),
    ),
  };
}
