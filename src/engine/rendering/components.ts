// Manifests as output: the MachineConfigs that went into a merge, the rendered ones, the disruption policy, and what
// `explain` needs to know of each after the inputs are gone.
import { isList, isMapping, type Path, type Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import type { Location } from "../../model/diagnostics/location";
import { type Component, FIDELITY_ANNOTATION } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { nameOf } from "../../model/object";
import {
  type ComponentOrigin,
  DISRUPTION_POLICY_FILE,
  manifestFile,
  type OutputFile,
  sha256,
  type StoredLocation,
} from "../../model/report";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import { SPECIAL_KERNELS } from "../controller/pools/validate";

const LONGEST_STEM = 200;

/** Upstream's bootstrap takes any text as a name, so a file name cannot simply be the name. */
function fileStem(name: string): string {
  const stem = name.replace(/^\.|[^\w.-]/g, "_").slice(0, LONGEST_STEM);
  return stem === name && name !== "" ? stem : `${stem}~${sha256(name).slice(0, 8)}`;
}

/** The path of each MachineConfig that some pool selects. Namesakes are numbered. */
export function componentPaths(rendered: readonly RenderedPool[]): Map<Component, string> {
  const paths = new Map<Component, string>();
  const uses = new Map<string, number>();
  for (const component of new Set(rendered.flatMap(({ components }) => components))) {
    const stem = fileStem(nameOf(component.value));
    const count = (uses.get(stem.toLowerCase()) ?? 0) + 1;
    uses.set(stem.toLowerCase(), count);
    paths.set(component, `components/${stem}${count > 1 ? `~${count}` : ""}.yaml`);
  }
  return paths;
}

export function componentFiles(paths: ReadonlyMap<Component, string>, preview: boolean): OutputFile[] {
  return [...paths].map(([{ value, producer }, path]) => {
    const isPreview = preview && (producer.kind === "template" || producer.kind === "generator");
    const annotations = { ...value.metadata?.annotations, [FIDELITY_ANNOTATION]: "preview" };
    return manifestFile(path, { ...value, metadata: isPreview ? { ...value.metadata, annotations } : value.metadata });
  });
}

/** The owner has no UID yet, and the API server refuses a reference without one. */
export function injectedFiles(rendered: readonly RenderedPool[]): OutputFile[] {
  return rendered.map(({ config }) => {
    const { name, annotations } = config.metadata ?? {};
    return manifestFile(`manifests/${name}.yaml`, { ...config, metadata: { name, annotations } });
  });
}

export function disruptionPolicyIn(manifests: readonly Manifest[]): Manifest | undefined {
  return manifests.findLast(({ value }) => value.kind === "MachineConfiguration" && nameOf(value) === "cluster");
}

/** The user's node disruption policy changes no config, but `diff` needs it to say what a node would do. */
export function disruptionPolicyFiles(manifests: readonly Manifest[]): OutputFile[] {
  const policy = disruptionPolicyIn(manifests);
  return policy ? [{ path: DISRUPTION_POLICY_FILE, content: toYaml(policy.value as unknown as Value) }] : [];
}

export function stored({ name, line, column }: Location): StoredLocation {
  return { file: name, line, column };
}

/** Ignition's keys match in any letter case. */
function member(parent: unknown, name: string): readonly [key: string, value: unknown] {
  if (!isMapping(parent)) return [name, undefined];
  const key = name in parent ? name : (Object.keys(parent).find((other) => other.toLowerCase() === name) ?? name);
  return [key, parent[key]];
}

/** A value inside a MachineConfig, and the way to it. */
interface Nested {
  readonly value: unknown;
  readonly path: Path;
}

/** Reads the config as it was written: upgrading one reorders its lists. */
function itemsOf(parent: Nested, ...keys: string[]): Nested[] {
  let { value, path } = parent;
  for (const name of keys) {
    const [key, inner] = member(value, name);
    [value, path] = [inner, [...path, key]];
  }
  return isList(value) ? value.map((item, index) => ({ value: item, path: [...path, index] })) : [];
}

function textOf({ value }: Nested, name: string): string {
  return String(member(value, name)[1]);
}

export function originOf(component: Component, path: string | undefined): ComponentOrigin {
  const { value, producer, at } = component;
  const config = { value: value.spec?.config, path: ["spec", "config"] };
  const placed = (key: string, { path }: Nested): [string, StoredLocation] => [key, stored(at(...path))];
  const nodes = ["files", "directories", "links"].flatMap((list) => itemsOf(config, "storage", list));
  const paths = nodes.map((node) => placed(textOf(node, "path"), node));
  const written = itemsOf(config, "systemd", "units");
  const units = written.map((unit) => placed(textOf(unit, "name"), unit));
  const dropIns = written.flatMap((unit) =>
    itemsOf(unit, "dropins").map((dropIn) => placed(`${textOf(unit, "name")}.d/${textOf(dropIn, "name")}`, dropIn)),
  );
  const kernelArguments = value.spec?.kernelArguments?.map((_, index) => stored(at("spec", "kernelArguments", index)));
  return {
    name: nameOf(value),
    producer,
    path,
    source: stored(at()),
    paths: paths.length ? Object.fromEntries(paths) : undefined,
    units: units.length ? Object.fromEntries(units) : undefined,
    dropIns: dropIns.length ? Object.fromEntries(dropIns) : undefined,
    kernelArguments: kernelArguments?.length ? kernelArguments : undefined,
    later: component.later?.map(({ location, ...setting }) => ({ ...setting, source: stored(location) })),
    kernelType: SPECIAL_KERNELS.includes(value.spec?.kernelType ?? "") ? stored(at("spec", "kernelType")) : undefined,
    osImageURL: value.spec?.osImageURL ? stored(at("spec", "osImageURL")) : undefined,
  };
}
