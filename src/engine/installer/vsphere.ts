// vSphere's vCenters and failure domains, and the cloud config that lists them.
import { posix } from "node:path";
import type { Mapping } from "../../formats/go/value";
import { compareKeys, toYaml } from "../../formats/go/yaml/write";
import type { FailureDomain, VCenter, VSphereSettings } from "../../model/install-config";
import { isAllowed } from "./features";
import type { Install } from "./install";
import type { Networks } from "./networks";

const DEFAULT_PORT = 443;
const SECRET = { name: "vsphere-creds", namespace: "kube-system" };
const ZONE_LABELS = { region: "openshift-region", zone: "openshift-zone" };

interface VSphereLayout {
  readonly vcenters: readonly (VCenter & { readonly server: string; readonly datacenters: readonly string[] })[];
  readonly failureDomains: readonly FailureDomain[];
}

function domainOfFlatKeys(settings: VSphereSettings): FailureDomain {
  const { cluster: computeCluster, defaultDatastore: datastore, network = "", folder, resourcePool } = settings;
  const topology = { computeCluster, datastore, folder, resourcePool, networks: [network] };
  return { name: "generated-failure-domain", region: "generated-region", zone: "generated-zone", topology };
}

function completed(domain: FailureDomain, settings: VSphereSettings, { infraId, installer }: Install): FailureDomain {
  const { topology = {} } = domain;
  const datacenter = topology.datacenter || settings.datacenter || "";
  const asPath = (kind: string, name = ""): string =>
    name && (name.startsWith("/") ? posix.normalize(name) : posix.join("/", datacenter, kind, name));
  const computeCluster = asPath("host", topology.computeCluster);
  const place = installer.vsphereTemplateNamedBy === "name" ? domain.name : `${domain.region}-${domain.zone}`;
  return {
    ...domain,
    server: domain.server || settings.vcenters?.[0]?.server || settings.vCenter,
    topology: {
      ...topology,
      datacenter,
      computeCluster,
      datastore: asPath("datastore", topology.datastore),
      folder: topology.folder?.startsWith("/") ? topology.folder : asPath("vm", topology.folder),
      resourcePool: topology.resourcePool
        ? posix.normalize(topology.resourcePool)
        : computeCluster && posix.join(computeCluster, "Resources"),
      template: topology.template || asPath("vm", `${infraId}-rhcos-${place}`),
    },
  };
}

function datacentersOf(server: string, listed: readonly string[], domains: readonly FailureDomain[]): string[] {
  const used = domains.flatMap((domain) => (domain.server === server && domain.topology?.datacenter) || []);
  return [...listed, ...new Set(used.filter((name) => !listed.includes(name)))];
}

/** With the flat keys of older releases converted. */
export function vsphereLayout(install: Install): VSphereLayout {
  const settings = install.config.platform?.vsphere ?? {};
  const given = settings.failureDomains?.length ? settings.failureDomains : [domainOfFlatKeys(settings)];
  const failureDomains = given.map((domain) => completed(domain, settings, install));
  if (settings.vcenters?.length) {
    const vcenters = settings.vcenters.map(({ server = "", port, datacenters = [] }) => ({
      server,
      port,
      datacenters,
    }));
    return { vcenters, failureDomains };
  }
  const { vCenter: server = "", datacenter } = settings;
  const datacenters = datacentersOf(server, datacenter ? [datacenter] : [], failureDomains);
  return { vcenters: [{ server, port: DEFAULT_PORT, datacenters }], failureDomains };
}

function withAffinity({ regionType, zoneType, ...domain }: FailureDomain, infraId: string): object {
  if (zoneType !== "HostGroup") return domain;
  const name = `${infraId}-${domain.name}`;
  const hostGroup = { hostGroup: domain.topology?.hostGroup, vmGroup: name, vmHostRule: name };
  return { ...domain, regionAffinity: { type: regionType }, zoneAffinity: { type: zoneType, hostGroup } };
}

/** vSphere's part of the Infrastructure's spec, beside the VIPs. */
export function vsphereSpec(install: Install, { machine }: Networks): object {
  const { vcenters, failureDomains } = vsphereLayout(install);
  const placed = failureDomains.filter(({ topology }) => topology?.computeCluster && topology.networks?.[0]);
  const subnets = { networkSubnetCidr: machine.map(({ text }) => text) };
  const { nodeNetworking = { external: subnets, internal: subnets } } = install.config.platform?.vsphere ?? {};
  const knowsNodeNetworking = !install.installer.unknownSettings.includes("platform.vsphere.nodeNetworking");
  return {
    vcenters,
    failureDomains: placed.map((domain) => withAffinity(domain, install.infraId)),
    nodeNetworking: knowsNodeNetworking && isAllowed("vsphereNetworks", install) ? nodeNetworking : undefined,
  };
}

function iniSection(title: string, entries: Readonly<Record<string, string | undefined>>): string {
  return `[${title}]\n${iniLines(entries)}`;
}

function iniLines(entries: Readonly<Record<string, string | undefined>>): string {
  return Object.entries(entries)
    .map(([key, value]) => (value ? `${key} = ${JSON.stringify(value)}\n` : ""))
    .join("");
}

function iniConfig({ vcenters, failureDomains }: VSphereLayout, infraId: string): string {
  const { server, topology = {} } = failureDomains[0] ?? {};
  const servers = vcenters.map(({ server, port, datacenters }) => {
    const head = iniSection(`VirtualCenter ${JSON.stringify(server)}`, { port: port ? String(port) : "" });
    const all = datacentersOf(server, datacenters, failureDomains);
    return `${head}${port ? "\n" : ""}${iniLines({ datacenters: all.join(",") })}`;
  });
  return [
    iniSection("Global", { "secret-name": SECRET.name, "secret-namespace": SECRET.namespace, "insecure-flag": "1" }),
    servers.join(""),
    iniSection("Workspace", {
      server,
      datacenter: topology.datacenter,
      "default-datastore": topology.datastore,
      folder: topology.folder || `/${topology.datacenter}/vm/${infraId}`,
      "resourcepool-path": topology.resourcePool,
    }),
    failureDomains.length > 1 ? iniSection("Labels", ZONE_LABELS) : "",
  ].join("\n");
}

/** The installer writes these structs in their own order, with every empty field. */
function yamlFields(fields: Mapping, margin: string): string {
  const lines = Object.entries(fields).map(([key, value]) => toYaml({ [key]: value }));
  return lines.join("").replace(/^(?=.)/gm, margin);
}

function yamlConfig({ vcenters, failureDomains }: VSphereLayout): string {
  const login = { user: "", password: "" };
  const connection = (server: string, port: number, datacenters: readonly string[]): Mapping => {
    return { server, port, insecureFlag: true, datacenters, soapRoundtripCount: 0, caFile: "", thumbprint: "" };
  };
  const global = {
    ...login,
    ...connection("", 0, []),
    ...{ secretName: SECRET.name, secretNamespace: SECRET.namespace, secretsDirectory: "" },
    ...{ apiDisable: false, apiBinding: "", ipFamily: [] },
  };
  const byServer = new Map(vcenters.map((vcenter) => [vcenter.server, vcenter]));
  const servers = [...byServer.values()]
    .sort((a, b) => compareKeys(a.server, b.server))
    .map(({ server, port, datacenters }) => {
      const fields = {
        ...{ ...login, tenantref: "" },
        ...connection(server, port || DEFAULT_PORT, datacenters),
        ...{ secretref: "", secretName: "", secretNamespace: "", ipFamily: [] },
      };
      return `  ${toYaml(server).trimEnd()}:\n${yamlFields(fields, "    ")}`;
    });
  const { zone, region } = failureDomains.length > 1 ? ZONE_LABELS : { zone: "", region: "" };
  return `global:\n${yamlFields(global, "  ")}vcenter:\n${servers.join("")}labels:\n${yamlFields({ zone, region }, "  ")}`;
}

export function vsphereCloudConfig(install: Install): string {
  const layout = vsphereLayout(install);
  const isYaml = install.installer.hasVsphereYaml && isAllowed("vsphereVCenters", install);
  return isYaml ? yamlConfig(layout) : iniConfig(layout, install.infraId);
}
