// The install-config's groups of machines (`controlPlane`, `arbiter`, `compute`), and the topology that they make.
import type { Path } from "../../formats/go/value";
import type { MachinePool } from "../../model/install-config";
import { errorReporter, type Install, notKnownOffline, refusalReporter, USE_ASSET_DIR } from "./install";

const DEFAULT_REPLICAS = 3;
/** That of the usual installer. One that is built for another architecture defaults to its own. */
const DEFAULT_ARCHITECTURE = "amd64";
const FENCING_PLATFORMS = ["baremetal", "external", "none"];
const PLATFORMS_WITH_MACHINES = [
  "aws",
  "azure",
  "baremetal",
  "gcp",
  "ibmcloud",
  "openstack",
  "ovirt",
  "powervs",
  "vsphere",
];

export interface MachineGroup extends MachinePool {
  /** The MachineConfigPool that its machines join. */
  readonly role: "master" | "arbiter" | "worker";
  readonly replicas: number;
  readonly path: Path;
}

/** The control plane first. */
export type MachineGroups = readonly [MachineGroup, ...MachineGroup[]];

export function machineGroupsOf({ config: { controlPlane, arbiter, compute = [] } }: Install): MachineGroups {
  const hasWorkers = compute.some(({ name }) => name !== "edge");
  return [
    { replicas: DEFAULT_REPLICAS, ...controlPlane, role: "master", path: ["controlPlane"] },
    ...(arbiter ? [{ replicas: 0, ...arbiter, role: "arbiter", path: ["arbiter"] } as const] : []),
    ...(hasWorkers ? compute : [...compute, { name: "worker" }]).map((group, index): MachineGroup => {
      return {
        replicas: group.name === "edge" ? 0 : DEFAULT_REPLICAS,
        ...group,
        role: "worker",
        path: ["compute", index],
      };
    }),
  ];
}

export function replicasOf(groups: MachineGroups, role: MachineGroup["role"]): number {
  return groups.reduce((sum, group) => sum + (group.role === role ? group.replicas : 0), 0);
}

function controlPlaneTopology(groups: MachineGroups, { installer }: Install): string {
  const masters = replicasOf(groups, "master");
  if (masters === 2 && replicasOf(groups, "arbiter") > 0) return "HighlyAvailableArbiter";
  if (masters === 2 && installer.hasDualReplica) return "DualReplica";
  return masters < 3 ? "SingleReplica" : "HighlyAvailable";
}

export function topologies(
  groups: MachineGroups,
  install: Install,
): { controlPlaneTopology: string; infrastructureTopology: string } {
  const controlPlane = controlPlaneTopology(groups, install);
  const workers = replicasOf(groups, "worker");
  const isSingle = workers === 0 ? controlPlane === "SingleReplica" : workers === 1;
  return { controlPlaneTopology: controlPlane, infrastructureTopology: isSingle ? "SingleReplica" : "HighlyAvailable" };
}

function checkArbiter(groups: MachineGroups, install: Install): void {
  const { platform, installer, at, findings } = install;
  const error = errorReporter(install, "machine-pool-invalid");
  const [{ replicas }] = groups;
  const path = ["controlPlane", "replicas"];
  if (!installer.arbiterPlatforms.includes(platform)) {
    const choices = installer.arbiterPlatforms.join(", ");
    const fix = choices ? `Remove it, or use one of: ${choices}.` : "Remove it, or use a later release.";
    findings.error("setting-unsupported", at("arbiter"), `This release has no arbiter on ${platform}.`, fix);
  } else if (replicas > 2) {
    const message = "An arbiter needs exactly two control plane nodes. With more, the cluster gets no arbiter pool.";
    findings.warning("machine-pool-invalid", at(...path), message, "Set replicas: 2, or remove arbiter.");
  }
  if (replicasOf(groups, "arbiter") === 0)
    error(["arbiter", "replicas"], "The arbiter has no replicas.", "Set replicas: 1.");
  if (replicas === 1) error(path, "An arbiter needs two control plane nodes.", "Set replicas: 2.");
}

function checkFencing([{ replicas, fencing }, ...others]: MachineGroups, install: Install): void {
  const { config, platform, installer } = install;
  const refusal = refusalReporter(install, "machine-pool-invalid");
  const credentials = fencing?.credentials ?? [];
  const path = ["controlPlane", "fencing"];
  if (!config.arbiter && replicas === 2 && installer.hasDualReplica && credentials.length !== 2) {
    const fix = "List both nodes in controlPlane.fencing.credentials, or add an arbiter.";
    const cause = "Two control plane nodes need fencing or an arbiter.";
    errorReporter(install, "machine-pool-invalid")(["controlPlane", "replicas"], cause, fix);
  } else if (!config.arbiter && replicas !== 2 && credentials.length > 0) {
    refusal(path, "Fencing is only for two control plane nodes.", "Remove it, or set replicas: 2.");
  }
  if (fencing && !FENCING_PLATFORMS.includes(platform)) {
    refusal(path, `There is no fencing on ${platform}.`, `Use one of: ${FENCING_PLATFORMS.join(", ")}.`);
  }
  for (const group of others) {
    if (group.role !== "worker" || !group.fencing) continue;
    refusal([...group.path, "fencing"], "Only the control plane can be fenced.", "Remove it.");
  }
}

function checkControlPlane([{ replicas }]: MachineGroups, install: Install): void {
  const { config, platform, installer } = install;
  const path = ["controlPlane", "replicas"];
  if (replicas === 0) {
    errorReporter(install, "machine-pool-invalid")(
      path,
      "The control plane has no replicas.",
      "Set 3, or 1 for a single node.",
    );
  }
  const isInPlace = platform === "external" && config.bootstrapInPlace?.installationDisk;
  if (replicas !== 1 || isInPlace || (installer.singleNodePlatforms?.includes(platform) ?? true)) return;
  const fix = platform === "external" ? "Set bootstrapInPlace.installationDisk." : "Use platform none, or three nodes.";
  refusalReporter(install, "machine-pool-invalid")(path, `A single node cannot be installed on ${platform}.`, fix);
}

function checkCompute([controlPlane, ...others]: MachineGroups, install: Install): void {
  const { platform, installer } = install;
  const error = errorReporter(install, "machine-pool-invalid");
  const names = new Set<string | undefined>();
  for (const { name, path, architecture } of others.filter(({ role }) => role === "worker")) {
    if (name !== "worker" && !(name === "edge" && platform === "aws")) {
      const fix = "Name it worker. For a custom pool, pass a MachineConfigPool in --manifests.";
      error([...path, "name"], "A compute pool must be named worker or, on aws, edge.", fix);
    } else if (names.has(name)) {
      error([...path, "name"], `There are two compute pools named ${name}.`, "Merge them.");
    }
    names.add(name);

    const [own, masters] = [architecture, controlPlane.architecture].map((given) => given || DEFAULT_ARCHITECTURE);
    if (own === masters || installer.mixedArchitecturePlatforms.includes(platform)) continue;
    const where = [...(architecture ? path : controlPlane.path), "architecture"];
    const cause = `Architectures cannot be mixed on ${platform}`;
    const fix = "Set the same architecture in controlPlane and in each compute pool.";
    if (architecture && controlPlane.architecture) error(where, `${cause}.`, fix);
    else
      refusalReporter(install, "machine-pool-invalid")(
        where,
        `${cause}, and one that is left out is usually amd64.`,
        fix,
      );
  }
}

function checkMachines(
  { architecture, diskSetup, path, platform: sections = {} }: MachineGroup,
  install: Install,
): void {
  const { platform, at, findings } = install;
  const refusal = refusalReporter(install, "machine-pool-invalid");
  if (platform === "aws" && (architecture === "ppc64le" || architecture === "s390x")) {
    refusal([...path, "architecture"], `There is no ${architecture} on aws.`, "Use amd64 or arm64.");
  }
  for (const [name, section] of Object.entries(sections)) {
    if (!section || name === platform || !PLATFORMS_WITH_MACHINES.includes(name)) continue;
    refusal(
      [...path, "platform", name],
      `These settings are for ${name}, but the platform is ${platform}.`,
      "Remove them.",
    );
  }
  if (diskSetup?.length) {
    const reason = "The installer's MachineConfigs for diskSetup are left out.";
    notKnownOffline(findings, at(...path, "diskSetup"), reason, USE_ASSET_DIR);
  }
}

export function checkMachineGroups(groups: MachineGroups, install: Install): void {
  checkControlPlane(groups, install);
  if (install.config.arbiter) checkArbiter(groups, install);
  checkFencing(groups, install);
  checkCompute(groups, install);
  for (const group of groups) checkMachines(group, install);
}
