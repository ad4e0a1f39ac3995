// What CoreDNS answers for, on the bootstrap host and on the nodes.
import type { ControllerConfigSpec } from "../../model/cluster-config";
import { apiVips, cloudStatus, ingressVips } from "../../model/platform";

interface DnsName {
  /** A regular expression for the queried name. */
  readonly pattern: string;
  /** runtimecfg's fields that start with this say which record type the first address has, and which it has not. */
  readonly typeField: string;
  readonly address: string;
  /** The address of the other family; empty if there is none. */
  readonly otherAddress: string;
}

/** The data of the template `bootstrap/dns-records`. A name without an address is left to the host's own DNS servers. */
export function dnsRecords(
  { infra, dns }: ControllerConfigSpec,
  { bothFamilies = false } = {},
): { zone: string; names: DnsName[] } {
  const domain = (dns.spec?.baseDomain ?? "").toLowerCase().replace(/\.$/, "");
  const domainPattern = escapeBytes(domain, (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).replaceAll(
    ".",
    "[.]",
  );
  const name = (start: string, typeField: string, addresses?: readonly string[] | null): DnsName => ({
    pattern: `${start}[.]${domainPattern}[.]$`,
    typeField,
    address: zoneText(addresses?.[0] ?? ""),
    otherAddress: bothFamilies ? zoneText(addresses?.[1] ?? "") : "",
  });
  const balancers = cloudStatus(infra)?.cloudLoadBalancerConfig?.clusterHosted;
  const names = balancers
    ? [
        name("^api", "CloudLB", balancers.apiLoadBalancerIPs),
        name("^api-int", "CloudLB", balancers.apiIntLoadBalancerIPs),
        name("[.]apps", "CloudLB", balancers.ingressLoadBalancerIPs),
      ]
    : [name("^api(-int)?", "APIVIP", apiVips(infra)), name("[.]apps", "IngressVIP", ingressVips(infra))];
  return { zone: zoneText(domain), names: names.filter(({ address }) => address !== "") };
}

/** With a zone file's escapes, text means nothing to the Corefile or to the two Go templates that read it. */
function zoneText(text: string): string {
  return escapeBytes(text, (byte) => `\\${String(byte).padStart(3, "0")}`);
}

function escapeBytes(text: string, escape: (byte: number) => string): string {
  return text.replace(/[^\w.:-]+/g, (run) => [...Buffer.from(run)].map(escape).join(""));
}
