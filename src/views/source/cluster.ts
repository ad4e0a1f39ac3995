// Rendered MachineConfigs among other objects, as a cluster lists them.
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { textAt } from "../../formats/go/value";
import { compareStrings } from "../../formats/go/strings";
import type { InputDocument } from "../../load/documents";
import { withKind } from "./facts";
import { fromMachineConfig, releaseOfConfig, renderedPoolOf } from "./node-config";
import type { ConfigSource, NodeConfig } from "./types";

export function nameIn({ value }: InputDocument): string {
  return textAt(value, "metadata", "name") ?? "";
}

function byAge(a: InputDocument, b: InputDocument): number {
  const created = ({ value }: InputDocument): string => textAt(value, "metadata", "creationTimestamp") ?? "";
  return compareStrings(created(a), created(b));
}

/** A cluster keeps every config that it ever rendered. The pool says which is current. */
function currentConfig(
  configs: readonly InputDocument[],
  pool: InputDocument | undefined,
  findings: Findings,
): NodeConfig {
  const named = textAt(pool?.value, "spec", "configuration", "name");
  const config = named ? configs.find((config) => nameIn(config) === named) : configs.at(-1);
  if (!config) {
    const message = `The pool names ${JSON.stringify(named)}, which is not in this source.`;
    const fix = "Save that MachineConfig with `oc get -o yaml`, and name its file instead.";
    refuse("no-config", pool?.at("spec", "configuration", "name"), message, fix);
  }
  if (!named && configs.some((other) => nameIn(other) !== nameIn(config))) {
    const message = `Its pool has ${configs.length} rendered configs here, so the newest, ${nameIn(config)}, is taken.`;
    findings.warning("pool-ambiguous", config.at(), message, "List the pools too: oc get mc,mcp -o yaml.");
  }
  return fromMachineConfig(config, findings);
}

export function renderedConfigs(
  objects: readonly InputDocument[],
  findings: Findings,
): Pick<ConfigSource, "pools" | "release"> {
  const rendered = withKind(objects, "MachineConfig")
    .filter(({ value }) => renderedPoolOf(value) !== undefined)
    .sort(byAge);
  const pools = withKind(objects, "MachineConfigPool");
  const configured = pools.filter(({ value }) => textAt(value, "spec", "configuration", "name"));
  const names = new Set([...rendered.flatMap(({ value }) => renderedPoolOf(value) ?? []), ...configured.map(nameIn)]);
  const read = (name: string): NodeConfig => {
    const configs = rendered.filter(({ value }) => renderedPoolOf(value) === name);
    const pool = configured.findLast((pool) => nameIn(pool) === name);
    return currentConfig(configs, pool, findings);
  };
  return {
    pools: new Map([...names].map((name) => [name, () => read(name)])),
    release: releaseOfConfig(rendered.at(-1)?.value),
  };
}
