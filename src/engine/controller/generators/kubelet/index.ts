// The MachineConfigs that upstream's kubelet-config controller makes at install time.
import { type Location, named } from "../../../../model/diagnostics/location";
import type { Node } from "../../../../model/node-settings";
import type { Component } from "../../../../model/machine-config";
import { type Manifest, singleton } from "../../../../model/manifests";
import type { Generator, GeneratorContext } from "../context";
import { generatedConfig } from "../generated-config";
import { type Baseline, baselines } from "./baseline";
import { generatedKubeletConfig } from "./component";
import { kubeletConfigComponents } from "./kubelet-configs";
import { cgroupArguments } from "./node-config";
import { NODE_SIZING_PATH, nodeSizingFile } from "./reserved";
import { KUBELET_CONF } from "./settings";

/** The Node's latency profile where it shapes this pool's kubelet.conf. */
function latencyLocation({ role }: Baseline, node: Manifest<Node> | undefined): Location | undefined {
  const applies = role === "worker" && node?.value.spec?.workerLatencyProfile;
  return applies ? node.at("spec", "workerLatencyProfile") : undefined;
}

function featureGateComponents(pools: readonly Baseline[], { release, gates }: GeneratorContext): Component[] {
  return pools.map(({ role, bytes }) =>
    generatedKubeletConfig("98", {
      role,
      release,
      producer: { kind: "generator", detail: "feature gates" },
      location: gates.location,
      files: [{ path: KUBELET_CONF, bytes }],
    }),
  );
}

function autoSizingComponents(pools: readonly Baseline[], { release }: GeneratorContext): Component[] {
  const { autoSizingDisabledFor } = release.kubelet;
  if (autoSizingDisabledFor === "none") return [];
  const reached = pools.filter(({ role }) => autoSizingDisabledFor === "all" || role === "master" || role === "worker");
  return reached.map(({ role }) =>
    generatedConfig({
      name: `50-${role}-auto-sizing-disabled`,
      role,
      release,
      producer: { kind: "generator", detail: "auto-sizing default" },
      location: named("auto-sizing default"),
      files: [{ path: NODE_SIZING_PATH, bytes: nodeSizingFile(false) }],
      annotations: { "openshift-patch-reference": "machineConfig-to-set-the-default-behavior-of-NODE_SIZING_ENABLED" },
    }),
  );
}

function nodeComponents(
  pools: readonly Baseline[],
  node: Manifest<Node> | undefined,
  { release, findings }: GeneratorContext,
): Component[] {
  const kernelArguments = cgroupArguments(node, release, findings);
  const location = node?.at("spec", "cgroupMode") ?? named("default Node config");
  return pools.map((pool) =>
    generatedKubeletConfig("97", {
      role: pool.role,
      release,
      producer: { kind: "generator", detail: "Node config" },
      location,
      files: [{ path: KUBELET_CONF, bytes: pool.bytes, location: latencyLocation(pool, node) }],
      spec: { kernelArguments },
    }),
  );
}

/** One generator for all four kinds, because they start from the same settings. */
function kubeletComponents(context: GeneratorContext): Component[] {
  const node = singleton(context.manifests, "Node");
  const pools = baselines(context, node);
  return [
    ...featureGateComponents(pools, context),
    ...autoSizingComponents(pools, context),
    ...nodeComponents(pools, node, context),
    ...kubeletConfigComponents(pools, context),
  ];
}

export const KUBELET_GENERATORS: readonly Generator[] = [kubeletComponents];
