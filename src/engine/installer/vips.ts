// The API and ingress VIPs of the on-premises platforms.
import type { Location } from "../../model/diagnostics/location";
import { contains, type IP, nthHost, parseIP } from "../../formats/go/net";
import type { OnPremSettings } from "../../model/install-config";
import { isOnPremPlatform } from "../../model/platform";
import { type Install, notKnownOffline } from "./install";
import { IPV4_FIRST_PLATFORMS } from "./network-checks";
import { isDualStack, type Networks } from "./networks";

export type Vips = Readonly<Record<VipRole, readonly string[]>>;

type VipRole = "api" | "ingress";

interface Vip {
  /** As written, which is how it reaches nodes. */
  readonly text: string;
  readonly ip: IP | undefined;
  readonly location: Location;
}

const ROLES = ["api", "ingress"] as const;
const TITLES = { api: "API VIP", ingress: "ingress VIP" } as const;
/** The hosts of the first machine network that OpenStack's defaults take. */
const DEFAULT_HOSTS = { api: 5, ingress: 7 } as const;
/** Here VIPs are required, and must lie in a machine network. */
const STRICT_PLATFORMS = ["baremetal", "openstack", "ovirt"];

export function onPremSettings({ config, platform }: Install): OnPremSettings {
  return (isOnPremPlatform(platform) && config.platform?.[platform]) || {};
}

const isUserManaged = (install: Install): boolean => onPremSettings(install).loadBalancer?.type === "UserManaged";

function keysOf(
  role: VipRole,
  { platform }: Install,
): readonly [`${VipRole}${"VIPs" | "_vips"}`, `${VipRole}${"VIP" | "_vip"}`] {
  return platform === "ovirt" ? [`${role}_vips`, `${role}_vip`] : [`${role}VIPs`, `${role}VIP`];
}

function writtenVips(role: VipRole, install: Install): Vip[] {
  const { platform, at, findings } = install;
  const [listKey, singleKey] = keysOf(role, install);
  const { [listKey]: list = [], [singleKey]: single } = onPremSettings(install);
  const singleAt = at("platform", platform, singleKey);
  if (single && list.length === 0) return [{ text: single, ip: parseIP(single), location: singleAt }];
  if (single && !list.includes(single)) {
    findings.error("vip-invalid", singleAt, `${singleKey} is not among ${listKey}.`, `Remove ${singleKey}.`);
  }
  const vips = list.map((text, index) => ({
    text,
    ip: parseIP(text),
    location: at("platform", platform, listKey, index),
  }));
  return IPV4_FIRST_PLATFORMS.includes(platform) && vips[0]?.ip?.family === 6 ? vips.reverse() : vips;
}

/** Why a VIP that the installer would not default is made up, where a preview cannot do without. */
function standInReason(role: VipRole, install: Install, noneWritten: boolean): string | undefined {
  if (install.platform === "baremetal") return `The installer would look the ${TITLES[role]} up in DNS`;
  // The installer takes this, and then the operator's templates fail on it.
  return install.platform === "nutanix" && noneWritten
    ? `The operator cannot render nutanix without an ${TITLES[role]}`
    : undefined;
}

function defaultVips(role: VipRole, networks: Networks, install: Install, noneWritten: boolean): Vip[] {
  const { platform, at, findings } = install;
  const reason = standInReason(role, install, noneWritten);
  const isWaived = install.installer.defaultsOpenStackLoadBalancer && isUserManaged(install);
  const hasDefault = reason !== undefined || (platform === "openstack" && !isWaived);
  const ip = hasDefault && networks.machine[0] && nthHost(networks.machine[0], DEFAULT_HOSTS[role]);
  if (!ip) return [];
  const location = at("platform", platform);
  if (reason)
    notKnownOffline(findings, location, `${reason}; ${ip.text} stands in.`, `Set platform.${platform}.${role}VIPs.`);
  return [{ text: ip.text, ip, location }];
}

function checkList(role: VipRole, vips: readonly Vip[], networks: Networks, install: Install): void {
  const title = TITLES[role];
  const mustBeInside = networks.complete && STRICT_PLATFORMS.includes(install.platform) && !isUserManaged(install);
  vips.forEach(({ ip, location }, index) => {
    const report = (message: string, fix: string): void =>
      install.findings.error("vip-invalid", location, message, fix);
    if (!ip) return report(`This ${title} is not an IP address.`, "Write one address, without a prefix length.");
    if (index > 1 || (index === 1 && ip.family === vips[0]?.ip?.family)) {
      report(`There are two ${title}s of one family.`, "Keep one, or for dual stack one of IPv4 and one of IPv6.");
    }
    if (mustBeInside && !networks.machine.some((subnet) => contains(subnet, ip))) {
      const machine = networks.machine.map(({ text }) => text).join(", ");
      report(
        `The ${title} ${ip.text} is in no machine network (${machine}).`,
        "Correct it, or networking.machineNetwork.",
      );
    }
    // Two VIPs may come in either order.
    const primary = networks.machine[0]?.network.family ?? ip.family;
    if (vips.length === 1 && isDualStack(networks) && primary !== ip.family) {
      const message = `The only ${title} is IPv${ip.family}, but the first machine network is IPv${primary}.`;
      report(message, `Add an IPv${primary} address.`);
    }
  });
}

export function vipsOf(install: Install, networks: Networks): Vips {
  const { platform, at, findings } = install;
  const written = { api: writtenVips("api", install), ingress: writtenVips("ingress", install) };
  const noneWritten = written.api.length + written.ingress.length === 0;
  const [api = [], ingress = []] = ROLES.map((role) =>
    written[role].length > 0 ? written[role] : defaultVips(role, networks, install, noneWritten),
  );
  const vips = { api, ingress };
  const required = STRICT_PLATFORMS.includes(platform) ? networks.complete : !noneWritten;
  for (const role of ROLES) {
    checkList(role, vips[role], networks, install);
    if (vips[role].length > 0 || !required) continue;
    const fix = `Set platform.${platform}.${keysOf(role, install)[0]}.`;
    findings.error("vip-invalid", at("platform", platform), `There is no ${TITLES[role]}.`, fix);
  }
  for (const { ip, location } of isUserManaged(install) ? [] : ingress) {
    if (!ip || !api.some((other) => other.ip?.text === ip.text)) continue;
    findings.error(
      "vip-invalid",
      location,
      `${ip.text} is both an API and an ingress VIP.`,
      "Give each its own address.",
    );
  }
  return { api: api.map(({ text }) => text), ingress: ingress.map(({ text }) => text) };
}
