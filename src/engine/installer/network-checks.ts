// What the installer refuses in `networking`.
import { type CIDR, overlaps, parseCIDR } from "../../formats/go/net";
import { firstFew } from "../../load/first-few";
import type { Install } from "./install";
import { cloudIpFamily, isDualStack, type Networks, OVN, parseSubnets, type Subnet } from "./networks";

const LISTS = ["machine", "service", "cluster"] as const;
const WIDEST_SERVICE_PREFIX = { 4: 12, 6: 108 } as const;
const IPV6_HOST_PREFIX = 64;
const DOCKER_BRIDGE = "172.17.0.0/16";
const OVN_JOIN_IPV4 = "100.64.0.0/16";
const OVN_RANGES = {
  join: ["fd98::/64"],
  transit: ["100.88.0.0/16", "fd97::/64"],
  masquerade: ["169.254.0.0/17", "fd69::/112"],
} as const;
const IPV6_PLATFORMS = ["baremetal", "external", "none", "nutanix", "openstack", "ovirt", "vsphere"];

export const IPV4_FIRST_PLATFORMS = ["nutanix", "ovirt"];

/** A subnet with the words that name it in a message. */
interface Named extends Subnet {
  readonly title: string;
}

const cidrs = (texts: readonly string[]): CIDR[] => texts.flatMap((text) => parseCIDR(text) ?? []);

function allSubnets(networks: Networks): Named[] {
  return LISTS.flatMap((list) =>
    networks[list].map((subnet) => ({
      ...subnet,
      title: `${subnet.isDefault ? "default " : ""}${list} network ${subnet.text}`,
    })),
  );
}

function checkAddress({ ip, network, text, path }: Subnet, { at, findings }: Install): void {
  if (ip.bits === 0n) {
    findings.error("network-invalid", at(...path), `${text} starts at the all-zero address.`, "Name a real network.");
  } else if (ip.bits !== network.bits) {
    findings.error(
      "network-invalid",
      at(...path),
      `${ip.text} is a host's address, not its network's.`,
      `Write ${text}.`,
    );
  }
}

/** Each subnet that lies in another, with that one; the two are in the order of the list. */
function overlappingPairs(subnets: readonly Named[]): (readonly [Named, Named])[] {
  // Subnets nest or lie apart, so in this order each is followed by all that it holds.
  const byAddress = [...subnets.entries()].sort(
    ([, a], [, b]) =>
      a.network.family - b.network.family || Number(a.network.bits - b.network.bits) || a.prefixLength - b.prefixLength,
  );
  let outer: (typeof byAddress)[number] | undefined;
  return byAddress.flatMap(([index, subnet]) => {
    if (outer && overlaps(outer[1], subnet)) return [outer[0] < index ? [outer[1], subnet] : [subnet, outer[1]]];
    outer = [index, subnet];
    return [];
  });
}

function checkOverlaps(subnets: readonly Named[], { at, findings }: Install): void {
  for (const [[earlier, later], andMore] of firstFew(overlappingPairs(subnets))) {
    const [written, other] = later.isDefault ? [earlier, later] : [later, earlier];
    const message = `The ${written.title} overlaps the ${other.title}.${andMore}`;
    findings.error("network-overlap", at(...written.path), message, "Move one of them to a free range.");
  }
}

function checkReservedRanges(subnets: readonly Named[], networks: Networks, install: Install): void {
  const { config, at, installer, findings } = install;
  const report = (ranges: readonly CIDR[], owner: string, severity: "error" | "warning"): void => {
    for (const subnet of subnets) {
      const range = ranges.find((reserved) => overlaps(reserved, subnet));
      if (!range) continue;
      const message = `The ${subnet.title} overlaps ${range.text}, ${owner}.`;
      findings.add({
        severity,
        code: "network-overlap",
        location: at(...subnet.path),
        message,
        fix: "Use another range.",
      });
    }
  };
  report(cidrs([DOCKER_BRIDGE]), "Docker's default bridge", "warning");
  if (networks.type !== OVN) return;
  const cidr = config.networking?.ovnKubernetesConfig?.ipv4?.internalJoinSubnet || OVN_JOIN_IPV4;
  const join = parseSubnets(
    [{ cidr, path: ["networking", "ovnKubernetesConfig", "ipv4", "internalJoinSubnet"] }],
    install,
  );
  for (const [use, ranges] of Object.entries(OVN_RANGES)) {
    const severity = installer.refusesOvnRangeOverlap ? "error" : "warning";
    report([...(use === "join" ? join : []), ...cidrs(ranges)], `the ${use} range of ${OVN}`, severity);
  }
}

function checkServiceSizes({ service }: Networks, { at, findings }: Install): void {
  for (const { network, prefixLength, text, path } of service) {
    const widest = WIDEST_SERVICE_PREFIX[network.family];
    if (prefixLength >= widest) continue;
    findings.error(
      "network-invalid",
      at(...path),
      `The service network ${text} is too large.`,
      `Use /${widest} or longer.`,
    );
  }
}

function hostPrefixProblem({ hostPrefix = 0, prefixLength, network }: Subnet, firstIPv4?: number): string | undefined {
  if (hostPrefix === 0) return "is missing";
  if (hostPrefix < prefixLength) return "gives each node more than the whole network";
  if (network.family === 6) return hostPrefix === IPV6_HOST_PREFIX ? undefined : `is not ${IPV6_HOST_PREFIX}`;
  if (hostPrefix > 32) return "is longer than an IPv4 address";
  return hostPrefix === firstIPv4 ? undefined : "differs from that of the first IPv4 cluster network";
}

function checkHostPrefixes({ cluster, type }: Networks, { at, findings }: Install): void {
  const firstIPv4 = cluster.find(({ network }) => network.family === 4)?.hostPrefix;
  for (const subnet of cluster) {
    const problem = subnet.hostPrefix || type === OVN ? hostPrefixProblem(subnet, firstIPv4) : undefined;
    if (!problem) continue;
    const fix =
      subnet.network.family === 6
        ? `Set hostPrefix: ${IPV6_HOST_PREFIX}, in a network of at least that size.`
        : `Set one hostPrefix for all IPv4 entries, from ${subnet.prefixLength} to 32; 23 is usual.`;
    const location = at(...subnet.path.slice(0, -1), "hostPrefix");
    findings.error("network-invalid", location, `The hostPrefix of ${subnet.text} ${problem}.`, fix);
  }
}

/** The service networks alone decide a cluster's families. */
function checkFamilies(networks: Networks, install: Install): void {
  const { platform, at, findings } = install;
  const dualStack = isDualStack(networks);
  const extra = networks.service[dualStack ? 2 : 1];
  if (extra) {
    const fix = "Keep one, or for dual stack one of IPv4 and one of IPv6.";
    findings.error("network-family", at(...extra.path), "There are two service networks of one family.", fix);
  }
  const ipv6 = networks.service.find(({ network }) => network.family === 6);
  if (!ipv6) return;
  const cloudDualStack = cloudIpFamily(install)?.startsWith("DualStack");
  if (!IPV6_PLATFORMS.includes(platform) && !cloudDualStack) {
    findings.error(
      "network-family",
      at(...ipv6.path),
      `IPv6 is not available on ${platform}.`,
      "Use IPv4 networks only.",
    );
  }
  for (const list of dualStack ? LISTS : []) {
    const [first] = networks[list];
    if (!first || (list === "machine" && cloudDualStack)) continue;
    if (networks[list].every(({ network }) => network.family === first.network.family)) {
      const missing = first.network.family === 4 ? "IPv6" : "IPv4";
      const message = `The service networks are dual-stack, but there is no ${missing} ${list} network.`;
      findings.error("network-family", at(...first.path), message, `Add one to networking.${list}Network.`);
    } else if (first.network.family === 6 && IPV4_FIRST_PLATFORMS.includes(platform)) {
      findings.error("network-family", at(...first.path), `IPv6 cannot come first on ${platform}.`, "List IPv4 first.");
    }
  }
}

export function checkNetworks(networks: Networks, install: Install): void {
  const subnets = allSubnets(networks);
  for (const subnet of subnets) checkAddress(subnet, install);
  checkOverlaps(subnets, install);
  checkReservedRanges(subnets, networks, install);
  checkServiceSizes(networks, install);
  checkHostPrefixes(networks, install);
  if (networks.complete) checkFamilies(networks, install);
}
