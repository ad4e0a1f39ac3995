import type { Findings } from "../../model/diagnostics/findings";
import type { Sourced } from "../../model/diagnostics/location";
import { nthHost, parseCIDR } from "../../formats/go/net";
import type { ControllerConfigSpec, IPFamilies, Network } from "../../model/cluster-config";

const DNS_HOST_NUMBER = 10;

/** What follows from the service networks. As upstream, only the first must be valid. */
export function serviceNetworkSettings(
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
