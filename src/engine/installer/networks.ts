// `networking`, with its old spellings converted and its defaults filled in.
import type { Sourced } from "../../model/diagnostics/location";
import { type CIDR, parseCIDR } from "../../formats/go/net";
import { formatPath, type Path } from "../../formats/go/value";
import type { Network } from "../../model/cluster-config";
import { configObject, type Install, notKnownOffline, USE_ASSET_DIR } from "./install";

export const OVN = "OVNKubernetes";
const SDN = "OpenShiftSDN";
const KURYR = "Kuryr";
const DEFAULT_SERVICE_NETWORK = "172.30.0.0/16";
const JOIN_PATH = ["networking", "ovnKubernetesConfig", "ipv4", "internalJoinSubnet"];

export interface Subnet extends CIDR {
  /** Where it was written or, for a default, where it would be. */
  readonly path: Path;
  readonly isDefault: boolean;
  /** Only in cluster networks, where 0 means unset. */
  readonly hostPrefix?: number;
}

export interface Networks {
  readonly type: string;
  readonly machine: readonly Subnet[];
  readonly service: readonly Subnet[];
  readonly cluster: readonly Subnet[];
  /** The join subnet of OVNKubernetes, if the install-config moves it. */
  readonly join?: Subnet;
  /** No entry was left out for being malformed. */
  readonly complete: boolean;
}

interface UnparsedSubnet {
  readonly cidr?: string;
  readonly path: Path;
  readonly isDefault?: boolean;
  readonly hostPrefix?: number;
}

/** AWS and Azure ask for dual stack by a key of their own. */
export function cloudIpFamily({ config, installer }: Install): string | undefined {
  const settings = config.platform?.aws ?? config.platform?.azure;
  return settings && installer.hasIpFamily ? settings.ipFamily || "IPv4" : undefined;
}

function defaults(
  install: Install,
  key: string,
  ipv4: Omit<UnparsedSubnet, "path">,
  ipv6?: Omit<UnparsedSubnet, "path">,
): UnparsedSubnet[] {
  const family = cloudIpFamily(install);
  const entries = ipv6 && family?.startsWith("DualStack") ? [ipv4, ipv6] : [ipv4];
  if (family === "DualStackIPv6Primary") entries.reverse();
  return entries.map((entry) => ({ ...entry, path: ["networking", key], isDefault: true }));
}

function machineEntries(install: Install): UnparsedSubnet[] {
  const { machineNetwork, machineCIDR } = install.config.networking ?? {};
  if (machineNetwork?.length) {
    return machineNetwork.map(({ cidr }, index) => ({ cidr, path: ["networking", "machineNetwork", index, "cidr"] }));
  }
  if (machineCIDR) return [{ cidr: machineCIDR, path: ["networking", "machineCIDR"] }];
  if (install.platform !== "powervs") return defaults(install, "machineNetwork", { cidr: "10.0.0.0/16" });
  const reason = "On powervs the installer picks a machine network at random; 192.168.0.0/24 stands in.";
  notKnownOffline(install.findings, install.at("networking"), reason, "Set networking.machineNetwork.");
  return defaults(install, "machineNetwork", { cidr: "192.168.0.0/24" });
}

function serviceEntries(install: Install): UnparsedSubnet[] {
  const { serviceNetwork, serviceCIDR } = install.config.networking ?? {};
  if (serviceNetwork?.length)
    return serviceNetwork.map((cidr, index) => ({ cidr, path: ["networking", "serviceNetwork", index] }));
  if (serviceCIDR) return [{ cidr: serviceCIDR, path: ["networking", "serviceCIDR"] }];
  return defaults(install, "serviceNetwork", { cidr: DEFAULT_SERVICE_NETWORK }, { cidr: "fd02::/112" });
}

function clusterEntries(install: Install): UnparsedSubnet[] {
  const { networking = {} } = install.config;
  const key = networking.clusterNetwork?.length ? "clusterNetwork" : "clusterNetworks";
  const given = networking[key]?.map(({ cidr, hostPrefix, hostSubnetLength }, index) => ({
    cidr,
    path: ["networking", key, index, "cidr"],
    hostPrefix: hostPrefix || (hostSubnetLength ? (cidr?.includes(":") ? 128 : 32) - hostSubnetLength : 0),
  }));
  if (given?.length) return given;
  return defaults(
    install,
    "clusterNetwork",
    { cidr: "10.128.0.0/14", hostPrefix: 23 },
    { cidr: "fd01::/48", hostPrefix: 64 },
  );
}

function parseSubnets(entries: readonly UnparsedSubnet[], { at, findings }: Install): Subnet[] {
  return entries.flatMap(({ cidr, isDefault = false, ...rest }) => {
    const parsed = parseCIDR(cidr ?? "");
    if (!parsed && cidr !== undefined) {
      const fix = "Write an address and a prefix length, such as 10.0.0.0/16 or fd00::/64.";
      findings.error("network-invalid", at(...rest.path), `${formatPath(rest.path)} is not a network.`, fix);
    }
    return parsed ? [{ ...parsed, ...rest, isDefault }] : [];
  });
}

function networkType({ config: { networking }, installer, at, findings }: Install): string {
  const key = networking?.networkType ? "networkType" : "type";
  const given = networking?.[key] || OVN;
  const corrected = installer.correctsOvnName ? [OVN, SDN, KURYR] : [SDN];
  const type = corrected.find((name) => name.toLowerCase() === given.toLowerCase()) ?? given;
  if (type === SDN || type === KURYR) {
    const reason = `This release's installer refuses the network type ${type}.`;
    findings.warnAndApproximate("network-type-dropped", at("networking", key), reason, `Use ${OVN}.`);
  }
  return type;
}

export function networksOf(install: Install): Networks {
  if (cloudIpFamily(install)?.startsWith("DualStack")) {
    const reason = "The installer gets some networks of a dual-stack cloud cluster from the cloud.";
    notKnownOffline(install.findings, install.at("platform", install.platform, "ipFamily"), reason, USE_ASSET_DIR);
  }
  const entries = [machineEntries(install), serviceEntries(install), clusterEntries(install)];
  const subnets = entries.map((list) => parseSubnets(list, install));
  const [machine = [], service = [], cluster = []] = subnets;
  const cidr = install.config.networking?.ovnKubernetesConfig?.ipv4?.internalJoinSubnet;
  const [join] = parseSubnets([{ cidr, path: JOIN_PATH }], install);
  return {
    type: networkType(install),
    join,
    machine,
    service,
    cluster,
    complete: subnets.flat().length === entries.flat().length,
  };
}

export function isDualStack({ service }: Networks): boolean {
  return new Set(service.map(({ network }) => network.family)).size === 2;
}

export function networkManifest({ at }: Install, { type, service, cluster }: Networks): Sourced<Network> {
  const spec = {
    clusterNetwork: cluster.map(({ text, hostPrefix }) => ({ cidr: text, hostPrefix })),
    // The list is empty only after an error, which later stages need not report again.
    serviceNetwork: service.length > 0 ? service.map(({ text }) => text) : [DEFAULT_SERVICE_NETWORK],
    networkType: type,
    externalIP: { policy: {} },
  };
  return { value: configObject("Network", { spec }), at: (_spec, ...path) => at("networking", ...path) };
}
