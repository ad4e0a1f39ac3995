// `01-<pool>-cpu-partitioning`: the pinning files with no CPUs in them, which hold until a profile names some.
import type { Location, Sourced } from "../../model/diagnostics/location";
import { listAt, textAt } from "../../formats/go/value";
import type { Infrastructure } from "../../model/cluster-config";
import { type MachineConfig, machineConfig } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { hasArbiter } from "../../model/platform";
import type { TuningAssets } from "../../model/tuning";
import type { Release } from "../../releases/release";
import { installerManifest } from "../installer/install";
import { ignitionConfig, textFile } from "../installer/machine-configs";
import { CRIO_FOLDER, KUBELET_PINNING_PATH, pinningTexts } from "./machine-config";

function writesPinningFile({ spec }: MachineConfig): boolean {
  return listAt(spec?.config, "storage", "files").some((file) => textAt(file, "path") === KUBELET_PINNING_PATH);
}

/** A single node may also ask by bringing the pinning file itself, as in isLegacySNOWorkloadPinningMethod. */
export function partitioningRequest(
  { value: { status }, at }: Sourced<Infrastructure>,
  manifests: readonly Manifest[],
): Location | undefined {
  if (status?.cpuPartitioning === "AllNodes") return at("status", "cpuPartitioning");
  if (status?.controlPlaneTopology !== "SingleReplica") return undefined;
  return ofKind(manifests, "MachineConfig")
    .find(({ value }) => writesPinningFile(value))
    ?.at();
}

/** Whether the operator's own output among the manifests is that for a partitioned cluster. */
export function showsPartitioning(manifests: readonly Manifest[]): boolean {
  return ofKind(manifests, "MachineConfig").some(
    ({ value }) => /^(01-.+-cpu-partitioning|50-performance-.+)$/.test(nameOf(value)) && writesPinningFile(value),
  );
}

/** One for each pool. */
export function cpuPartitioningConfigs(
  infrastructure: Sourced<Infrastructure>,
  manifests: readonly Manifest[],
  release: Release,
  assets?: TuningAssets,
): Manifest[] {
  const location = partitioningRequest(infrastructure, manifests);
  if (!location) return [];
  const pools = new Set([
    "master",
    "worker",
    ...ofKind(manifests, "MachineConfigPool").map(({ value }) => nameOf(value)),
  ]);
  if (release.cluster.partitionsArbiter && hasArbiter(infrastructure.value)) pools.add("arbiter");
  const { kubelet, crio } = pinningTexts("", assets);
  const files = [
    textFile(KUBELET_PINNING_PATH, kubelet),
    textFile(`${CRIO_FOLDER}/01-workload-pinning-default.conf`, crio),
  ];
  return [...pools].map((pool) => {
    const name = `01-${pool}-cpu-partitioning`;
    const value = machineConfig(name, pool, ignitionConfig({ storage: { files } }));
    return installerManifest(`01_${name}_workload_pinning_machineconfig.yaml`, value, "CPU partitioning", location);
  });
}
