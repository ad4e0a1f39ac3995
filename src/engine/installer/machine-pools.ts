// The install-config's pools of machines, and the topology that they make.
import type { Path } from "../../formats/go/value";
import type { MachinePool } from "../../model/install-config";
import { type Install, notKnownOffline, USE_ASSET_DIR } from "./install";

const DEFAULT_REPLICAS = 3;
const MIXED_ARCHITECTURE_PLATFORMS = ["aws", "baremetal", "gcp"];

export interface Pool extends MachinePool {
  /** The MachineConfigPool that its machines join. */
  readonly role: "master" | "arbiter" | "worker";
  readonly replicas: number;
  readonly path: Path;
}

/** The control plane first. */
export type Pools = readonly [Pool, ...Pool[]];

export function poolsOf({ config: { controlPlane, arbiter, compute = [] } }: Install): Pools {
  const hasWorkers = compute.some(({ name }) => name !== "edge");
  return [
    { replicas: DEFAULT_REPLICAS, ...controlPlane, role: "master", path: ["controlPlane"] },
    ...(arbiter ? [{ replicas: 0, ...arbiter, role: "arbiter", path: ["arbiter"] } as const] : []),
    ...(hasWorkers ? compute : [...compute, { name: "worker" }]).map((pool, index): Pool => {
      return {
        replicas: pool.name === "edge" ? 0 : DEFAULT_REPLICAS,
        ...pool,
        role: "worker",
        path: ["compute", index],
      };
    }),
  ];
}

function replicasOf(pools: Pools, role: Pool["role"]): number {
  return pools.reduce((sum, pool) => sum + (pool.role === role ? pool.replicas : 0), 0);
}

function controlPlaneTopology(pools: Pools, { installer }: Install): string {
  const masters = replicasOf(pools, "master");
  if (masters >= 2 && replicasOf(pools, "arbiter") > 0) return "HighlyAvailableArbiter";
  if (masters === 2 && installer.hasDualReplica) return "DualReplica";
  return masters < 3 ? "SingleReplica" : "HighlyAvailable";
}

export function topologies(
  pools: Pools,
  install: Install,
): { controlPlaneTopology: string; infrastructureTopology: string } {
  const controlPlane = controlPlaneTopology(pools, install);
  const workers = replicasOf(pools, "worker");
  const isSingle = workers === 0 ? controlPlane === "SingleReplica" : workers === 1;
  return { controlPlaneTopology: controlPlane, infrastructureTopology: isSingle ? "SingleReplica" : "HighlyAvailable" };
}

function checkControlPlane(pools: Pools, { platform, installer, at, findings }: Install): void {
  const report = (path: Path, message: string, fix: string): void =>
    findings.error("machine-pool-invalid", at(...path), message, fix);
  const [{ replicas, fencing }] = pools;
  const replicasPath = ["controlPlane", "replicas"];
  const arbiter = pools.find(({ role }) => role === "arbiter");
  if (replicas === 0) report(replicasPath, "The control plane has no replicas.", "Set 3, or 1 for a single node.");
  if (arbiter) {
    if (!installer.arbiterPlatforms.includes(platform)) {
      const choices = installer.arbiterPlatforms.join(", ");
      const fix = choices ? `Remove it, or use one of: ${choices}.` : "Remove it, or use a later release.";
      findings.error("setting-unsupported", at("arbiter"), `This release has no arbiter on ${platform}.`, fix);
    }
    if (arbiter.replicas === 0) report(["arbiter", "replicas"], "The arbiter has no replicas.", "Set replicas: 1.");
    if (replicas === 1) report(replicasPath, "An arbiter needs at least two control plane nodes.", "Set replicas: 2.");
  } else if (replicas === 2 && installer.hasDualReplica && fencing?.credentials?.length !== 2) {
    const fix = "List both nodes in controlPlane.fencing.credentials, or add an arbiter.";
    report(replicasPath, "Two control plane nodes need fencing or an arbiter.", fix);
  }
}

function checkCompute(pools: Pools, { platform, at, findings }: Install): void {
  const names = new Set<string | undefined>();
  const [{ architecture: ownArchitecture }] = pools;
  for (const { name, path, architecture } of pools.filter(({ role }) => role === "worker")) {
    const report = (key: string, message: string, fix: string): void =>
      findings.error("machine-pool-invalid", at(...path, key), message, fix);
    if (name !== "worker" && !(name === "edge" && platform === "aws")) {
      const fix = "Name it worker. For a custom pool, pass a MachineConfigPool in --manifests.";
      report("name", "A compute pool must be named worker or, on aws, edge.", fix);
    } else if (names.has(name)) {
      report("name", `There are two compute pools named ${name}.`, "Merge them.");
    }
    names.add(name);
    if (
      architecture &&
      ownArchitecture &&
      architecture !== ownArchitecture &&
      !MIXED_ARCHITECTURE_PLATFORMS.includes(platform)
    ) {
      report(
        "architecture",
        `Architectures cannot be mixed on ${platform}.`,
        `Use ${ownArchitecture}, as the control plane does.`,
      );
    }
  }
}

export function checkPools(pools: Pools, install: Install): void {
  checkControlPlane(pools, install);
  checkCompute(pools, install);
  for (const { diskSetup, path } of pools) {
    if (!diskSetup?.length) continue;
    const reason = "The installer's MachineConfigs for diskSetup are left out.";
    notKnownOffline(install.findings, install.at(...path, "diskSetup"), reason, USE_ASSET_DIR);
  }
}
