// What the Node Tuning Operator's render step adds before the Machine Config Operator runs.
import type { Findings } from "../../model/diagnostics/findings";
import type { Location, Sourced } from "../../model/diagnostics/location";
import { listAt, textAt } from "../../formats/go/value";
import type { Infrastructure } from "../../model/cluster-config";
import { type MachineConfig, machineConfig } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { kindAndName, nameOf } from "../../model/object";
import { hasArbiter } from "../../model/platform";
import type { Release } from "../../releases/release";
import { installerManifest, notKnownOffline } from "../installer/install";
import { ignitionConfig, textFile } from "../installer/machine-configs";

const KUBELET_PINNING_PATH = "/etc/kubernetes/openshift-workload-pinning";
const KUBELET_PINNING = `
{
  "management": {
    "cpuset": ""
  }
}
`;
const CRIO_PINNING_PATH = "/etc/crio/crio.conf.d/01-workload-pinning-default.conf";
const CRIO_PINNING = `
[crio.runtime.workloads.management]
activation_annotation = "target.workload.openshift.io/management"
annotation_prefix = "resources.workload.openshift.io"
resources = { "cpushares" = 0, "cpuset" = "" }
`;

function writesPinningFile({ spec }: MachineConfig): boolean {
  return listAt(spec?.config, "storage", "files").some((file) => textAt(file, "path") === KUBELET_PINNING_PATH);
}

/** A single node may also ask by bringing the pinning file itself, as in isLegacySNOWorkloadPinningMethod. */
function partitioningRequest(
  { value: { status }, at }: Sourced<Infrastructure>,
  manifests: readonly Manifest[],
): Location | undefined {
  if (status?.cpuPartitioning === "AllNodes") return at("status", "cpuPartitioning");
  if (status?.controlPlaneTopology !== "SingleReplica") return undefined;
  return ofKind(manifests, "MachineConfig")
    .find(({ value }) => writesPinningFile(value))
    ?.at();
}

/** `01-<pool>-cpu-partitioning`, for each pool that does not have it already. */
export function cpuPartitioningConfigs(
  infrastructure: Sourced<Infrastructure>,
  manifests: readonly Manifest[],
  release: Release,
): Manifest[] {
  const location = partitioningRequest(infrastructure, manifests);
  if (!location) return [];
  const pools = new Set([
    "master",
    "worker",
    ...ofKind(manifests, "MachineConfigPool").map(({ value }) => nameOf(value)),
  ]);
  if (release.cluster.partitionsArbiter && hasArbiter(infrastructure.value)) pools.add("arbiter");
  const present = new Set(ofKind(manifests, "MachineConfig").map(({ value }) => nameOf(value)));
  const files = [textFile(KUBELET_PINNING_PATH, KUBELET_PINNING), textFile(CRIO_PINNING_PATH, CRIO_PINNING)];
  return [...pools].flatMap((pool) => {
    const name = `01-${pool}-cpu-partitioning`;
    if (present.has(name)) return [];
    const value = machineConfig(name, pool, ignitionConfig({ storage: { files } }));
    return installerManifest(`01_${name}_workload_pinning_machineconfig.yaml`, value, "CPU partitioning", location);
  });
}

export function checkPerformanceProfiles(manifests: readonly Manifest[], findings: Findings): void {
  for (const { value, at } of manifests) {
    if (value.kind !== "PerformanceProfile") continue;
    const output = `50-performance-${nameOf(value)}`;
    if (ofKind(manifests, "MachineConfig").some((config) => nameOf(config.value) === output)) continue;
    const reason = `The MachineConfig and KubeletConfig that an install makes of the ${kindAndName(value)} are left out.`;
    notKnownOffline(
      findings,
      at("kind"),
      reason,
      'Pass the output of "cluster-node-tuning-operator render" in --manifests.',
    );
  }
}
