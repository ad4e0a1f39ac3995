// The MachineConfigs that the installer writes.
import { nthHost } from "../../formats/go/net";
import { formatPath, type Path } from "../../formats/go/value";
import { encodeBase64DataUrl } from "../../formats/ignition/contents";
import { machineConfig, type MachineConfigSpec } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { type Install, installerManifest, noteIfUndated } from "./install";
import type { MachineGroup, MachineGroups } from "./machines";
import { isDisconnected } from "./mirrors";
import type { Networks } from "./networks";

const IBM_TIME_SERVER = "time.adn.networklayer.com";
const IBM_PRIVATE_NETWORKS = ["166.8.0.0/14", "161.26.0.0/16"];

interface Draft {
  readonly name: string;
  /** The setting that calls for it. */
  readonly cause: Path;
  readonly spec: MachineConfigSpec;
}

/** The installer and the Node Tuning Operator write this Ignition version in every release. */
export function ignitionConfig(content: object = {}): MachineConfigSpec {
  return { config: { ignition: { version: "3.2.0" }, ...content } };
}

export function textFile(path: string, text: string, mode = 0o644): object {
  return { path, mode, contents: { source: encodeBase64DataUrl(Buffer.from(text)) } };
}

const withArguments = (...kernelArguments: string[]): MachineConfigSpec => ({ ...ignitionConfig(), kernelArguments });

/** The units' text is the installer's to the byte, odd spaces included, because it is hashed. */
function oneshot(
  name: string,
  unit: readonly string[],
  commands: readonly string[],
  wantedBy: string,
): MachineConfigSpec {
  const lines = [
    "[Unit]",
    ...unit,
    "[Service]",
    "Type=oneshot",
    "RemainAfterExit=yes",
    ...commands,
    "[Install]",
    `WantedBy=${wantedBy}`,
  ];
  return ignitionConfig({
    systemd: { units: [{ name: `${name}.service`, enabled: true, contents: lines.join("\n") }] },
  });
}

function* disconnectedPowerDrafts(role: string, { machine: [first] }: Networks): Generator<Draft> {
  const chrony = `server ${IBM_TIME_SERVER} iburst\ndriftfile /var/lib/chrony/drift\nmakestep 1.0 3\nrtcsync\nlogdir /var/log/chrony`;
  const file = { ...textFile("/etc/chrony.conf", chrony), overwrite: true, user: { name: "root" } };
  yield { name: `99-${role}-chrony`, cause: ["publish"], spec: ignitionConfig({ storage: { files: [file] } }) };

  const name = `99-${role}-routes`;
  const gateway = first && nthHost(first, 1)?.text;
  const routes = IBM_PRIVATE_NETWORKS.map((network) => `ExecStart=/usr/sbin/ip route add ${network} via ${gateway}`);
  const unit = ["Description=Add routes", "After=ovs-configuration.service"];
  yield { name, cause: ["publish"], spec: oneshot(name, unit, [...routes, ""], "network-online.target\n") };
}

function* powerDrafts({ role, platform, path }: MachineGroup, networks: Networks, install: Install): Generator<Draft> {
  const { config, installer } = install;
  const multipath = withArguments("rd.multipath=default", "root=/dev/disk/by-label/dm-mpath-root");
  yield { name: `99-${role}-multipath`, cause: ["platform", "powervs"], spec: multipath };
  const own = platform?.powervs?.smtLevel;
  // The installer's Worker.Generate writes its MachineConfigs before it fills in the default, so only masters get that.
  const smtLevel = own || (role === "master" && config.platform?.powervs?.defaultMachinePlatform?.smtLevel);
  if (smtLevel) {
    const name = `99-${role}-powersmt`;
    const unit = ["Description=Set SMT", "After=network-online.target", "Before= crio.service"];
    const spec = oneshot(name, unit, [`ExecStart=/usr/sbin/ppc64_cpu --smt=${smtLevel}`], "multi-user.target");
    const section = own ? [...path, "platform", "powervs"] : ["platform", "powervs", "defaultMachinePlatform"];
    yield { name, cause: [...section, "smtLevel"], spec };
  }
  if (installer.hasPowerRoutes && isDisconnected(install)) yield* disconnectedPowerDrafts(role, networks);
}

function* drafts(group: MachineGroup, networks: Networks, install: Install): Generator<Draft> {
  const { config, platform, installer } = install;
  const { role } = group;
  if (config.sshKey) {
    // One item holds all the keys, untrimmed, as in the installer's ForAuthorizedKeys.
    const passwd = { users: [{ name: "core", sshAuthorizedKeys: [config.sshKey] }] };
    yield { name: `99-${role}-ssh`, cause: ["sshKey"], spec: ignitionConfig({ passwd }) };
  }
  if (config.fips) yield { name: `99-${role}-fips`, cause: ["fips"], spec: { ...ignitionConfig(), fips: true } };
  if (group.hyperthreading === "Disabled") {
    const spec = withArguments("nosmt", "smt-enabled=off");
    yield { name: `99-${role}-disable-hyperthreading`, cause: [...group.path, "hyperthreading"], spec };
  }
  const alwaysHadIt = platform === "openstack" || platform === "vsphere";
  if ((alwaysHadIt || installer.dualStackArgumentEverywhere) && networks.service.length === 2) {
    if (!alwaysHadIt) noteIfUndated(install, "dualStackArgument", `add ip=dhcp,dhcp6 on ${platform}`);
    yield {
      name: `99-dual-stack-${role}`,
      cause: ["networking", "serviceNetwork"],
      spec: withArguments("ip=dhcp,dhcp6"),
    };
  }
  if (platform === "powervs") yield* powerDrafts(group, networks, install);
}

export function installerMachineConfigs(install: Install, groups: MachineGroups, networks: Networks): Manifest[] {
  // The worker and edge groups share a role, and so a file.
  const byName = new Map<string, Manifest>();
  for (const group of groups) {
    for (const { name, cause, spec } of drafts(group, networks, install)) {
      const value = machineConfig(name, group.role, spec);
      byName.set(
        name,
        installerManifest(`99_openshift-machineconfig_${name}.yaml`, value, formatPath(cause), install.at(...cause)),
      );
    }
  }
  return [...byName.values()];
}
