// What the objects beside the MachineConfigs say about the cluster.
import { listAt, textAt } from "../../formats/go/value";
import type { InputDocument } from "../../load/documents";
import { ANY_ARCHITECTURE, PRE_BUILT_IMAGE_ANNOTATION } from "../../model/layering";
import { poolOfConfig } from "./node-config";
import type { ConfigSource, Layer } from "./types";

export function withKind(objects: readonly InputDocument[], kind: string): InputDocument[] {
  return objects.filter(({ value }) => textAt(value, "kind") === kind);
}

function preBuiltImageOf(object: unknown): string | undefined {
  return textAt(object, "metadata", "annotations", PRE_BUILT_IMAGE_ANNOTATION);
}

function layerOf(osConfig: unknown): Layer {
  const stages = listAt(osConfig, "spec", "containerFile").map(
    (entry) => [textAt(entry, "containerfileArch") || ANY_ARCHITECTURE, textAt(entry, "content") ?? ""] as const,
  );
  return { containerfiles: new Map(stages), preBuiltImage: preBuiltImageOf(osConfig) };
}

function layersOf(objects: readonly InputDocument[]): Map<string, Layer> {
  const layers = new Map<string, Layer>();
  for (const { value } of withKind(objects, "MachineConfig")) {
    const preBuiltImage = preBuiltImageOf(value);
    if (preBuiltImage) layers.set(poolOfConfig(value), { preBuiltImage });
  }
  for (const { value } of withKind(objects, "MachineOSConfig")) {
    const pool = textAt(value, "spec", "machineConfigPool", "name");
    if (pool) layers.set(pool, layerOf(value));
  }
  return layers;
}

export function factsOf(objects: readonly InputDocument[]): Pick<ConfigSource, "policy" | "singleNode" | "layers"> {
  const topologies = [
    ...withKind(objects, "Infrastructure").map(({ value }) => textAt(value, "status", "controlPlaneTopology")),
    ...withKind(objects, "ControllerConfig").map(({ value }) =>
      textAt(value, "spec", "infra", "status", "controlPlaneTopology"),
    ),
  ];
  return {
    policy: withKind(objects, "MachineConfiguration").findLast(
      ({ value }) => textAt(value, "metadata", "name") === "cluster",
    ),
    singleNode: topologies.includes("SingleReplica"),
    layers: layersOf(objects),
  };
}
