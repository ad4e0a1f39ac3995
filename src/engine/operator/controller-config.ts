// The ControllerConfig: all that the templates may know about the cluster.
import type { Findings } from "../../model/diagnostics/findings";
import type { Location, Sourced } from "../../model/diagnostics/location";
import { decode, encode } from "../../formats/go/codec";
import { nthHost, parseCIDR } from "../../formats/go/net";
import { formatPath, isList, isMapping, type Path, type Value } from "../../formats/go/value";
import type { Cluster } from "../../model/cluster";
import type { ControllerConfig, ControllerConfigSpec, IPFamilies, Network } from "../../model/cluster-config";
import type { Images } from "../../model/images";
import { MCO_API_VERSION, MCO_GROUP } from "../../model/machine-config";
import type { StringMap } from "../../model/object";
import { platformName, platformStatus } from "../../model/platform";
import { controllerConfigSpecType } from "../../releases/api/objects";
import type { Release } from "../../releases/release";

const DNS_HOST_NUMBER = 10;

export interface OperatorInputs {
  readonly cluster: Cluster;
  readonly images: Images;
  readonly release: Release;
  readonly releaseImage?: string;
  readonly operatorVersion?: string;
  readonly findings: Findings;
}

/** The ControllerConfig, as the release's controller would read it: with every field it knows, and no other. */
export function makeControllerConfig(inputs: OperatorInputs): ControllerConfig {
  const { cluster, release, operatorVersion = "", findings } = inputs;
  const type = controllerConfigSpecType(release);
  const { value, problems } = decode(type, gatherSpec(inputs) as Value);
  for (const { path, expected } of problems) {
    const message = `The ControllerConfig's ${formatPath(path)} must be ${expected}.`;
    findings.error("cluster-config-type", originOf(path, cluster), message, "Correct the value, or remove the field.");
  }
  checkCharacters(value, [], cluster, findings);
  return {
    apiVersion: MCO_API_VERSION,
    kind: "ControllerConfig",
    metadata: {
      name: "machine-config-controller",
      annotations: { [`${MCO_GROUP}/generated-by-version`]: operatorVersion },
    },
    spec: encode(type, value) as unknown as ControllerConfigSpec,
  };
}

function gatherSpec(inputs: OperatorInputs): object {
  const { cluster, images, releaseImage = "", findings } = inputs;
  const infrastructure = cluster.infrastructure.value;
  const proxy = cluster.proxy.value.status;
  return {
    ...serviceNetworkSettings(cluster.network, findings),
    ...networkPlugin(cluster.network.value),
    platform: platformName(infrastructure),
    etcdDiscoveryDomain: infrastructure.status?.etcdDiscoveryDomain ?? "",
    infra: { ...infrastructure, status: { ...infrastructure.status, platformStatus: platformStatus(infrastructure) } },
    dns: cluster.dns.value,
    proxy: proxy?.httpProxy || proxy?.httpsProxy || proxy?.noProxy ? proxy : null,
    cloudProviderConfig: cluster.cloudConfig,
    rootCAData: cluster.rootCA.toString("base64"),
    kubeAPIServerServingCAData: base64(cluster.kubeCA),
    cloudProviderCAData: base64(cluster.cloudProviderCA),
    additionalTrustBundle: base64(cluster.trustBundle),
    releaseImage,
    baseOSContainerImage: images.os,
    baseOSExtensionsContainerImage: images.osExtensions,
    images: nodeImages(inputs),
  };
}

/** What follows from the service networks. As upstream, only the first must be valid. */
function serviceNetworkSettings(
  network: Sourced<Network>,
  findings: Findings,
): Pick<ControllerConfigSpec, "clusterDNSIP" | "ipFamilies"> {
  const texts = network.value.spec?.serviceNetwork ?? [];
  const networks = texts.map((text) => parseCIDR(text));
  const dnsAddress = networks[0] && nthHost(networks[0], DNS_HOST_NUMBER);
  if (!dnsAddress) {
    const fault = networks[0] ? "is too small to hold the cluster's DNS address" : "is not a network in CIDR form";
    findings.error(
      "service-network",
      network.at("spec", "serviceNetwork", 0),
      texts.length === 0 ? "The Network has no service network." : `The service network "${texts[0]}" ${fault}.`,
      "Give a network of 16 addresses or more, such as 172.30.0.0/16.",
    );
  }
  const isIPv6 = networks.map((cidr) => cidr?.network.family === 6);
  return { clusterDNSIP: dnsAddress?.text ?? "", ipFamilies: familiesOf(isIPv6) };
}

function familiesOf(isIPv6: readonly boolean[]): IPFamilies {
  if (isIPv6[0]) return isIPv6.includes(false) ? "DualStackIPv6Primary" : "IPv6";
  return isIPv6.includes(true) ? "DualStack" : "IPv4";
}

function base64(content: Buffer | string | undefined): string | null {
  return content?.length ? Buffer.from(content).toString("base64") : null;
}

/** The status outranks the spec, and a migration outranks both, even one that names no plugin. */
function networkPlugin({ spec, status }: Network): object {
  if (!status?.networkType) return { networkType: spec?.networkType ?? "" };
  const { networkType = "", mtu } = status.migration ?? { networkType: status.networkType };
  return { networkType, network: mtu ? { mtuMigration: mtu } : null };
}

export function nodeImages({ images, release }: Pick<OperatorInputs, "images" | "release">): StringMap {
  return {
    machineConfigOperator: images.machineConfigOperator,
    apiServerWatcherKey: images.machineConfigOperator,
    infraImageKey: images.pod,
    keepalivedImage: images.keepalived,
    corednsImage: images.coredns,
    haproxyImage: images.haproxy,
    baremetalRuntimeCfgImage: images.baremetalRuntimeCfg,
    kubeRbacProxyImage: images.kubeRbacProxy,
    ...(release.bootstrap.listsRegistryImage && { dockerRegistryImage: images.dockerRegistry }),
  };
}

function originOf([field, ...rest]: Path, { infrastructure, dns, proxy, network }: Cluster): Location | undefined {
  if (field === "infra") return infrastructure.at(...rest);
  if (field === "cloudProviderConfig") return infrastructure.at("spec", "cloudConfig");
  if (field === "dns") return dns.at(...rest);
  if (field === "proxy") return proxy.at("status", ...rest);
  if (field === "network") return network.at("status", "migration", "mtu", ...rest.slice(1));
  return undefined;
}

/** Upstream's toYAML reads JSON as YAML and indents the result as text, which rare characters do not survive. */
function checkCharacters(value: Value | undefined, path: Path, cluster: Cluster, findings: Findings): void {
  if (isList(value) || isMapping(value)) {
    const members = isList(value) ? value.entries() : Object.entries(value);
    for (const [key, member] of members) checkCharacters(member, [...path, key], cluster, findings);
  } else if (typeof value === "string" && /[\x7f-\x84\x86-\x9f\ufffe\uffff]/.test(value)) {
    const message = `The ControllerConfig's ${formatPath(path)} would hold a control character.`;
    findings.error("cluster-config-character", originOf(path, cluster), message, "Remove the character.");
  } else if (typeof value === "string" && /[\x85\u2028\u2029]/.test(value)) {
    findings.approximate(
      `The ControllerConfig's ${formatPath(path)} holds a Unicode line break, which the operator would alter.`,
      "Replace U+0085, U+2028 and U+2029 with a plain newline.",
    );
  }
}
