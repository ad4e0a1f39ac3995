// Fills a `.tmpl` file as baremetal-runtimecfg would on a host, with the fields of its configuration.
import { datumOf } from "../../src/formats/go/template/datum";
import { fillTemplate } from "../../src/formats/go/template/evaluate";
import { Budget } from "../../src/formats/go/template/error";
import { parseTemplate } from "../../src/formats/go/template/parser";
import { bool, field, type GoType, int64, slice, string, struct } from "../../src/formats/go/types";

export const INTERFACE = "node0";

/** The host is the first of three masters. */
function familyConfig(prefix: string, netmask: number) {
  const addresses = [11, 12, 13].map((host) => `${prefix}${host}`);
  const [record, empty] = prefix.includes(":") ? ["AAAA", "A"] : ["A", "AAAA"];
  const recordTypes = ["APIVIP", "IngressVIP", "CloudLB"].flatMap((name) => [
    [`${name}RecordType`, record],
    [`${name}EmptyType`, empty],
  ]);
  return {
    Cluster: {
      Name: "metal",
      Domain: "example.com",
      APIVIP: `${prefix}5`,
      IngressVIP: `${prefix}7`,
      VIPNetmask: netmask,
      APIVirtualRouterID: 10,
      IngressVirtualRouterID: 20,
      NodeAddresses: addresses.map((Address, index) => ({ Address, Name: `master-${index}` })),
      ...Object.fromEntries(recordTypes),
    },
    LBConfig: {
      LbPort: 9445,
      StatPort: 29445,
      Backends: addresses.map((Address, index) => ({ Address, Host: `master-${index}`, Port: 6443 })),
    },
    IngressConfig: { Peers: addresses },
    NonVirtualIP: addresses[0],
    VRRPInterface: INTERFACE,
    DNSUpstreams: ["127.0.0.53"],
  };
}

function typeOf(value: any): GoType {
  if (Array.isArray(value)) return slice(typeOf(value[0]));
  if (typeof value === "object")
    return struct(...Object.entries(value).map(([key, member]) => field(key, typeOf(member))));
  return typeof value === "string" ? string : typeof value === "number" ? int64 : bool;
}

export function fillOnHost(template: string, { families = [4], unicast = true } = {}) {
  const configs = families.map((family) => ({
    ...(family === 4 ? familyConfig("192.0.2.", 32) : familyConfig("2001:db8::", 128)),
    EnableUnicast: unicast,
  }));
  const node = { ...configs[0], Configs: configs };
  const environment = { data: datumOf(typeOf(node), node), functions: new Map(), embedded: [], budget: new Budget() };
  return fillTemplate(parseTemplate(template), environment).output;
}
