// The objects that a cluster's API server holds.
import { compareStrings } from "../../../formats/go/strings";
import { listAt, textAt, valueAt } from "../../../formats/go/value";
import { renderedPoolOf } from "../../../load/dump";
import type { ControllerConfig } from "../../../model/cluster-config";
import { type Component, type MachineConfig, MCO_GROUP } from "../../../model/machine-config";
import type { Kinds, Manifest } from "../../../model/manifests";
import type { ContainerRuntimeConfig, KubeletConfig } from "../../../model/node-settings";
import { type KubeObject, nameOf } from "../../../model/object";

/** The kinds that the rules read, by the key that `kindOf` gives. */
interface StoredKinds extends Kinds {
  ClusterVersion: KubeObject;
  ControllerConfig: ControllerConfig;
  MachineConfiguration: KubeObject;
  /** A machine of the cluster. `Node` is the config of that name. */
  Machine: KubeObject;
  /** Kept apart from the MachineConfigs that go into a merge. */
  RenderedConfig: MachineConfig;
}

type StoredKind = keyof StoredKinds;
export type StoredConfig = Manifest<MachineConfig> & Component;

/** The two kinds that choose their pools, and get a MachineConfig in each. */
export const POOL_SETTINGS = ["KubeletConfig", "ContainerRuntimeConfig"] as const;
export type PoolSettings = Manifest<KubeletConfig | ContainerRuntimeConfig>;

const OPERATOR_KINDS = ["ImageContentSourcePolicy", "MachineConfiguration"];

/** The kind, with its API group unless that is the group in which the rules read it. */
export function kindOf(object: KubeObject): string {
  const { apiVersion, kind } = object;
  if (apiVersion === "v1") return kind === "Node" ? "Machine" : kind;
  const [group] = apiVersion.split("/");
  if (group === MCO_GROUP)
    return kind === "MachineConfig" && renderedPoolOf(object) !== undefined ? "RenderedConfig" : kind;
  if (kind === "PerformanceProfile" && group === "performance.openshift.io") return kind;
  const isOwn = group === "config.openshift.io" || (group === "operator.openshift.io" && OPERATOR_KINDS.includes(kind));
  return isOwn ? kind : `${kind}.${group}`;
}

/** The API server drops the namespace of a kind that has none. */
function keyOf(object: KubeObject): string {
  const kind = kindOf(object);
  const isNamespaced = ["ImagePolicy", "ConfigMap", "Secret"].includes(kind) || kind.includes(".");
  const namespace = isNamespaced ? object.metadata?.namespace : undefined;
  return namespace ? `${namespace}/${nameOf(object)}` : nameOf(object);
}

export class ClusterObjects {
  readonly #byKind = new Map<string, Map<string, Manifest>>();

  /** Of two with one name, the later counts. */
  constructor(manifests: Iterable<Manifest> = []) {
    for (const manifest of manifests) this.put(manifest);
  }

  copy(): ClusterObjects {
    const copy = new ClusterObjects();
    for (const [kind, objects] of this.#byKind) copy.#byKind.set(kind, new Map(objects));
    return copy;
  }

  everything(): Manifest[] {
    return [...this.#byKind.values()].flatMap((objects) => [...objects.values()]);
  }

  /** In name order. */
  all<K extends StoredKind>(kind: K): Manifest<StoredKinds[K]>[] {
    const entries = [...(this.#byKind.get(kind) ?? [])].sort(([a], [b]) => compareStrings(a, b));
    return entries.map(([, manifest]) => manifest as Manifest<StoredKinds[K]>);
  }

  /** `key` is the name, after the namespace and a slash if it has one. */
  get<K extends StoredKind>(kind: K, key = "cluster"): Manifest<StoredKinds[K]> | undefined {
    return this.#byKind.get(kind)?.get(key) as Manifest<StoredKinds[K]> | undefined;
  }

  /** The MachineConfigs that pools choose from. */
  components(): StoredConfig[] {
    return this.all("MachineConfig") as StoredConfig[];
  }

  component(name: string): StoredConfig | undefined {
    return this.get("MachineConfig", name) as StoredConfig | undefined;
  }

  poolSettings(): PoolSettings[] {
    return POOL_SETTINGS.flatMap((kind): PoolSettings[] => this.all(kind));
  }

  controllerConfig(): Manifest<ControllerConfig> | undefined {
    const config = this.get("ControllerConfig", "machine-config-controller");
    // It has no schema.
    return valueAt(config?.value, "spec", "infra") ? config : undefined;
  }

  find(object: KubeObject): Manifest | undefined {
    return this.#byKind.get(kindOf(object))?.get(keyOf(object));
  }

  put(manifest: Manifest): void {
    const kind = kindOf(manifest.value);
    const needsProducer = kind === "MachineConfig" && !manifest.producer;
    const stored = needsProducer ? { ...manifest, producer: { kind: "manifest" as const } } : manifest;
    this.#byKind.set(kind, (this.#byKind.get(kind) ?? new Map<string, Manifest>()).set(keyOf(manifest.value), stored));
  }

  remove(object: KubeObject): void {
    this.#byKind.get(kindOf(object))?.delete(keyOf(object));
  }
}

export function asStored(component: Component): StoredConfig {
  return { fileName: component.at().name, ...component };
}

/** What the controller made of the present spec of a KubeletConfig or a ContainerRuntimeConfig. */
export function syncStateOf({ value }: PoolSettings): "pending" | "failed" | "done" {
  const last = listAt(value, "status", "conditions").at(-1);
  if (!last || valueAt(value, "status", "observedGeneration") !== value.metadata?.generation) return "pending";
  const [type, status] = [textAt(last, "type"), textAt(last, "status")];
  return type === "Success" || (type === "Accepted" && status === "True") ? "done" : "failed";
}
