// What the cluster's Node config means for kernel arguments and for the kubelet.
import type { Findings } from "../../../../model/diagnostics/findings";
import type { Node } from "../../../../model/node-settings";
import type { Manifest } from "../../../../model/manifests";
import type { Release } from "../../../../releases/release";

const STATUS_UPDATE_FREQUENCIES: Readonly<Record<string, string>> = {
  Default: "10s",
  MediumUpdateAverageReaction: "20s",
  LowUpdateSlowReaction: "1m0s",
};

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

/** How often a worker's kubelet reports, if a latency profile says. */
export function statusUpdateFrequency(node: Manifest<Node> | undefined, findings: Findings): string | undefined {
  const profile = node?.value.spec?.workerLatencyProfile;
  if (!profile) return undefined;
  if (Object.hasOwn(STATUS_UPDATE_FREQUENCIES, profile)) return STATUS_UPDATE_FREQUENCIES[profile];
  findings.error(
    "node-latency-profile",
    node.at("spec", "workerLatencyProfile"),
    `There is no worker latency profile ${JSON.stringify(profile)}.`,
    `Use one of ${Object.keys(STATUS_UPDATE_FREQUENCIES).join(", ")}.`,
  );
  return undefined;
}
