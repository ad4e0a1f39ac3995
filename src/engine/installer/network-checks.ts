// What the installer refuses in `networking`.
import { type CIDR, overlaps, parseCIDR } from "../../formats/go/net";
import { firstFew } from "../../model/diagnostics/wording";
import { errorReporter, type Install, refusalReporter } from "./install";
import { cloudIpFamily, isDualStack, type Networks, OVN, type Subnet } from "./networks";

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

const IPV6_FIRST_PLATFORMS = ["baremetal", "openstack", "vsphere"];
/** What a VPC carries, less the overhead of OVNKubernetes. */
const MTU_RANGE = [1000, 8901] as const;

/** Here the installer also reorders the VIPs. */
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
  const { at, installer, findings } = install;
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
  const severity = installer.refusesOvnRangeOverlap ? "error" : "warning";
  if (networks.join) report([networks.join], `the join range of ${OVN}`, "error");
  else report(cidrs([OVN_JOIN_IPV4]), `the join range of ${OVN}`, severity);
  for (const [use, ranges] of Object.entries(OVN_RANGES)) report(cidrs(ranges), `the ${use} range of ${OVN}`, severity);
}

function checkOvnSettings({ join, cluster, type }: Networks, install: Install): void {
  const refusal = refusalReporter(install, "network-invalid");
  if (install.config.networking?.ovnKubernetesConfig && type.toLowerCase() !== OVN.toLowerCase()) {
    refusal(["networking", "ovnKubernetesConfig"], `These settings are only for ${OVN}.`, "Remove them.");
  }
  if (!join) return;
  if (join.ip.bits === 0n || join.ip.bits !== join.network.bits) {
    refusal(
      join.path,
      `${join.ip.text} is not the address of a network.`,
      `Write a network, such as ${OVN_JOIN_IPV4}.`,
    );
  }
  const nodes = cluster
    .filter(({ network }) => network.family === 4)
    .reduce((sum, { hostPrefix = 0, prefixLength }) => sum + 2 ** (hostPrefix - prefixLength), 0);
  // Three addresses are the subnet's own, and the installer wants one to spare.
  const longest = 32 - Math.ceil(Math.log2(nodes + 4));
  if (join.prefixLength <= longest) return;
  const cause = `The join subnet is too small for the ${nodes} nodes that the cluster networks can hold.`;
  refusal(join.path, cause, `Use /${longest} or shorter.`);
}

function checkMtu({ type }: Networks, install: Install): void {
  const mtu = install.config.networking?.clusterNetworkMTU;
  if (!mtu) return;
  const refusal = refusalReporter(install, "network-invalid");
  const path = ["networking", "clusterNetworkMTU"];
  const [least, most] = MTU_RANGE;
  if (install.platform !== "aws" || type !== OVN) {
    const fix = "Remove it, and set the MTU in a manifest of the network operator.";
    refusal(path, `clusterNetworkMTU is only for ${OVN} on aws.`, fix);
  } else if (!(mtu >= least && mtu <= most)) {
    refusal(path, "clusterNetworkMTU is out of range.", `Use ${least} to ${most}.`);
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

/** What is wrong with a hostPrefix, and whether the installer sees it. */
function hostPrefixProblem(
  { hostPrefix = 0, prefixLength, network }: Subnet,
  firstIPv4: number | undefined,
  { installer }: Install,
): readonly [problem: string, isRefused: boolean] | undefined {
  if (hostPrefix === 0) return ["is missing", true];
  if (hostPrefix < prefixLength) return ["gives each node more than the whole network", true];
  if (network.family === 6) return hostPrefix === IPV6_HOST_PREFIX ? undefined : [`is not ${IPV6_HOST_PREFIX}`, true];
  if (hostPrefix !== firstIPv4)
    return ["differs from that of the first IPv4 cluster network", installer.needsEqualHostPrefixes];
  return hostPrefix > 32 ? ["is longer than an IPv4 address", false] : undefined;
}

function checkHostPrefixes({ cluster, type }: Networks, install: Install): void {
  const firstIPv4 = cluster.find(({ network }) => network.family === 4)?.hostPrefix;
  for (const subnet of cluster) {
    const [problem, isRefused] =
      ((subnet.hostPrefix || type === OVN) && hostPrefixProblem(subnet, firstIPv4, install)) || [];
    if (!problem) continue;
    const fix =
      subnet.network.family === 6
        ? `Set hostPrefix: ${IPV6_HOST_PREFIX}, in a network of at least that size.`
        : `Set one hostPrefix for all IPv4 entries, from ${subnet.prefixLength} to 32; 23 is usual.`;
    const location = install.at(...subnet.path.slice(0, -1), "hostPrefix");
    install.findings[isRefused ? "error" : "warning"](
      "network-invalid",
      location,
      `The hostPrefix of ${subnet.text} ${problem}.`,
      fix,
    );
  }
}

/** The service networks alone decide a cluster's families. */
function checkFamilies(networks: Networks, install: Install): void {
  const { platform, at, findings } = install;
  const dualStack = isDualStack(networks);
  const extra = networks.service[dualStack ? 2 : 1];
  if (extra) {
    const fix = "Keep one, or for dual stack one of IPv4 and one of IPv6.";
    // The installer does not count them in an IPv6 cluster.
    const severity = dualStack || extra.network.family === 4 ? "error" : "warning";
    findings[severity]("network-family", at(...extra.path), "There are two service networks of one family.", fix);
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
    } else if (first.network.family === 6 && !IPV6_FIRST_PLATFORMS.includes(platform) && !cloudDualStack) {
      const report = (IPV4_FIRST_PLATFORMS.includes(platform) ? errorReporter : refusalReporter)(
        install,
        "network-family",
      );
      report(first.path, `IPv6 cannot come first on ${platform}.`, "List IPv4 first.");
    }
  }
}

export function checkNetworks(networks: Networks, install: Install): void {
  const subnets = allSubnets(networks);
  for (const subnet of subnets) checkAddress(subnet, install);
  checkOverlaps(subnets, install);
  checkReservedRanges(subnets, networks, install);
  checkOvnSettings(networks, install);
  checkMtu(networks, install);
  checkServiceSizes(networks, install);
  checkHostPrefixes(networks, install);
  if (networks.complete) checkFamilies(networks, install);
}
