// Manifests as files: the MachineConfigs that went into a merge, the rendered ones, and the disruption policy.
import type { Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import { type Component, FIDELITY_ANNOTATION, type MachineConfig } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf, type ObjectMeta } from "../../model/object";
import { DISRUPTION_POLICY_FILE, manifestFile, type OutputFile, sha256 } from "../../model/report";
import type { RenderedPool } from "../controller/pools/rendered-pool";

const LONGEST_STEM = 200;

/** The MachineConfigs of the user and the installer. */
export function givenComponents(manifests: readonly Manifest[]): Component[] {
  return ofKind(manifests, "MachineConfig").map((manifest) => ({
    ...manifest,
    producer: manifest.producer ?? { kind: "manifest" },
  }));
}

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

/** Any MachineConfig may hold a secret. */
function machineConfigFile(path: string, config: MachineConfig, metadata: ObjectMeta | undefined): OutputFile {
  return manifestFile(path, { ...config, metadata });
}

export function componentFiles(paths: ReadonlyMap<Component, string>, preview: boolean): OutputFile[] {
  return [...paths].map(([{ value, producer }, path]) => {
    const isPreview = preview && (producer.kind === "template" || producer.kind === "generator");
    const annotations = { ...value.metadata?.annotations, [FIDELITY_ANNOTATION]: "preview" };
    return machineConfigFile(path, value, isPreview ? { ...value.metadata, annotations } : value.metadata);
  });
}

/** The owner has no UID yet, and the API server refuses a reference without one. */
export function injectedFiles(rendered: readonly RenderedPool[]): OutputFile[] {
  return rendered.map(({ config }) => {
    const { name, annotations } = config.metadata ?? {};
    return machineConfigFile(`manifests/${name}.yaml`, config, { name, annotations });
  });
}

/** The user's node disruption policy changes no config, but `diff` needs it to say what a node would do. */
export function disruptionPolicyFiles(manifests: readonly Manifest[]): OutputFile[] {
  const policy = manifests.findLast(
    ({ value }) => value.kind === "MachineConfiguration" && nameOf(value) === "cluster",
  );
  return policy ? [{ path: DISRUPTION_POLICY_FILE, content: toYaml(policy.value as unknown as Value) }] : [];
}
