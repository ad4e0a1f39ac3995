import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { plan, type PlanOptions } from "../../../src/library";
import { commitsOf, type Minor } from "../../../src/releases/timeline";
import { ROOT } from "../../support/cli";

const EXAMPLE = join(ROOT, "examples/running-cluster");
export const GROUP = "machineconfiguration.openshift.io";
const DUMP = JSON.stringify(parse(readFileSync(join(EXAMPLE, "cluster.yaml"), "utf8")).items);

/** The example's objects: the pools master, worker and infra, and the workers' KubeletConfig max-pods. */
export const dump = (): any[] => JSON.parse(DUMP);

export const find = (objects: any[], kind: string, name = "cluster") =>
  objects.find((object) => object.kind === kind && object.metadata.name === name);

/** The same cluster under another release's controller. Its kubelet files are then not that release's own. */
export function dumpOf(minor: Minor): any[] {
  const commit = commitsOf(minor).at(-1)!;
  return JSON.parse(DUMP.replace(/afed099\w+/g, commit).replaceAll('"4.20.0"', `"${minor}.0"`));
}

const object =
  (apiVersion: string) =>
  (kind: string, name: string, spec?: object, metadata = {}) => ({
    apiVersion,
    kind,
    metadata: { name, ...metadata },
    spec,
  });
export const mco = object(`${GROUP}/v1`);
export const config = (kind: string, spec: object, name = "cluster") =>
  object("config.openshift.io/v1")(kind, name, spec);
export const node = (name: string, labels: object) => object("v1")("Node", name, undefined, { labels });

export const selecting = (pool: string) => ({ matchLabels: { [`pools.operator.${GROUP}/${pool}`]: "" } });
export const kubelet = (name: string, kubeletConfig: object, machineConfigPoolSelector: object = selecting("worker")) =>
  mco("KubeletConfig", name, { machineConfigPoolSelector, kubeletConfig });
export const runtime = (name: string, containerRuntimeConfig: object) =>
  mco("ContainerRuntimeConfig", name, { machineConfigPoolSelector: selecting("worker"), containerRuntimeConfig });
export const machineConfig = (role: string, storage: object, name = `60-${role}-site`, metadata = {}) =>
  mco(
    "MachineConfig",
    name,
    { config: { ignition: { version: "3.2.0" }, storage } },
    { labels: { [`${GROUP}/role`]: role }, ...metadata },
  );
export const motd = (role = "worker") =>
  machineConfig(role, { files: [{ path: "/etc/motd", mode: 420, contents: { source: "data:,hello%0A" } }] });
export const pool = (name: string, roles = ["worker", name]) =>
  mco("MachineConfigPool", name, {
    machineConfigSelector: { matchExpressions: [{ key: `${GROUP}/role`, operator: "In", values: roles }] },
    nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: "" } },
  });

/** Applies each object as a file of its own: 0.yaml, 1.yaml and so on. */
export function planOf(change: object[], { cluster = dump(), ...options }: PlanOptions & { cluster?: object[] } = {}) {
  const texts = change.map((value, index) => [`${index}.yaml`, stringify(value)]);
  const files = {
    "cluster.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: cluster }),
    ...Object.fromEntries(texts),
    ...options.files,
  };
  const result = plan(["cluster.json"], { manifests: texts.map(([name]) => name), ...options, files });
  const lineOf = (file: string, line?: number) =>
    line && file.endsWith(".yaml") ? files[file].split("\n")[line - 1].trim() : file;
  return {
    ...result,
    pool: (name: string) => result.pools.find((pool) => pool.name === name)!,
    /** The pools that get another config. */
    rendering: result.pools.filter(({ before, after }) => before !== after).map(({ name }) => name),
    /** "error pool-frozen: maxPods: 1", with the line that it points to. */
    found: result.diagnostics.map(({ severity, code, file, line }) => `${severity} ${code}: ${lineOf(file!, line)}`),
    said: result.diagnostics.map(({ message }) => message).join("\n"),
    doubts: result.fidelityReasons.map(({ reason }) => reason).join("\n"),
  };
}
