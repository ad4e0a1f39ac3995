// The kubelet's MachineConfigs that a pool has without any KubeletConfig.
import type { Findings } from "../../../../model/diagnostics/findings";
import { type Location, named } from "../../../../model/diagnostics/location";
import { type Component, CONTROLLER_VERSION_ANNOTATION } from "../../../../model/machine-config";
import type { Manifest } from "../../../../model/manifests";
import type { Node } from "../../../../model/node-settings";
import { nameOf } from "../../../../model/object";
import type { Release } from "../../../../releases/release";
import type { GeneratorContext } from "../context";
import { type GeneratedConfig, generatedConfig, overwritingConfig } from "../generated-config";
import type { Baseline } from "./baseline";
import { NODE_SIZING_PATH, nodeSizingFile } from "./reserved";
import { KUBELET_CONF } from "./settings";

/** `<priority>-<pool>-generated-kubelet`. */
export function generatedKubeletConfig(priority: string, parts: Omit<GeneratedConfig, "name">): Component {
  return overwritingConfig({
    ...parts,
    name: `${priority}-${parts.role}-generated-kubelet`,
    annotations: { [CONTROLLER_VERSION_ANNOTATION]: parts.release.commit },
  });
}

export function cgroupArguments(node: Manifest<Node> | undefined, release: Release, findings: Findings): string[] {
  const mode = node?.value.spec?.cgroupMode || "v2";
  const { supportsCgroupV1, psiArguments } = release.kubelet;
  if (mode === "v2") return ["systemd.unified_cgroup_hierarchy=1", 'cgroup_no_v1="all"', ...psiArguments];
  if (mode === "v1" && supportsCgroupV1) {
    return ["systemd.unified_cgroup_hierarchy=0", "systemd.legacy_systemd_cgroup_controller=1"];
  }
  findings.error(
    "node-cgroup-mode",
    node?.at("spec", "cgroupMode"),
    `Release ${release.minor} has no cgroup mode ${JSON.stringify(mode)}.`,
    `Use ${supportsCgroupV1 ? "v1 or v2" : "v2"}, or leave cgroupMode out.`,
  );
  return [];
}

/** The Node's latency profile where it shapes this pool's kubelet.conf. */
function latencyLocation({ role }: Baseline, node: Manifest<Node> | undefined): Location | undefined {
  const applies = role === "worker" && node?.value.spec?.workerLatencyProfile;
  return applies ? node.at("spec", "workerLatencyProfile") : undefined;
}

/** `97-<pool>-generated-kubelet`. */
export function nodeConfigComponent(
  baseline: Baseline,
  node: Manifest<Node> | undefined,
  kernelArguments: readonly string[] | undefined,
  release: Release,
): Component {
  return generatedKubeletConfig("97", {
    role: baseline.role,
    release,
    producer: { kind: "generator", detail: "Node config" },
    location: node?.at("spec", "cgroupMode") ?? named("default Node config"),
    files: [{ path: KUBELET_CONF, bytes: baseline.bytes, location: latencyLocation(baseline, node) }],
    spec: kernelArguments && { kernelArguments },
  });
}

/** `98-<pool>-generated-kubelet`. */
export function featureGateComponent({ role, bytes }: Baseline, { release, gates }: GeneratorContext): Component {
  return generatedKubeletConfig("98", {
    role,
    release,
    producer: { kind: "generator", detail: "feature gates" },
    location: gates.location,
    files: [{ path: KUBELET_CONF, bytes }],
  });
}

/** `50-<pool>-auto-sizing-disabled`, in the releases that have it. */
export function autoSizingComponents({ release, pools }: GeneratorContext): Component[] {
  const { autoSizingDisabledFor } = release.kubelet;
  if (autoSizingDisabledFor === "none") return [];
  const reached = pools
    .map(({ value }) => nameOf(value))
    .filter((role) => autoSizingDisabledFor === "all" || role === "master" || role === "worker");
  return reached.map((role) =>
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
