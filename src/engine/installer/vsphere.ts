// vSphere's vCenters and failure domains, and the cloud config that lists them.
import { toYaml } from "../../formats/go/yaml/write";
import type { FailureDomain, VCenter, VSphereSettings } from "../../model/install-config";
import type { Install } from "./install";

const DEFAULT_PORT = 443;
const SECRET = { name: "vsphere-creds", namespace: "kube-system" };
const ZONE_LABELS = { region: "openshift-region", zone: "openshift-zone" };

export interface VSphereLayout {
  readonly vcenters: readonly Required<VCenter>[];
  readonly failureDomains: readonly FailureDomain[];
}

function domainOfFlatKeys(settings: VSphereSettings): FailureDomain {
  const { cluster: computeCluster, defaultDatastore: datastore, network = "", folder, resourcePool } = settings;
  const topology = { computeCluster, datastore, folder, resourcePool, networks: [network] };
  return { name: "generated-failure-domain", region: "generated-region", zone: "generated-zone", topology };
}

function completed(domain: FailureDomain, settings: VSphereSettings, infraId: string): FailureDomain {
  const { topology = {} } = domain;
  const datacenter = topology.datacenter || settings.datacenter || "";
  const asPath = (kind: string, name = ""): string =>
    name === "" || name.startsWith("/") ? name : `/${datacenter}/${kind}/${name}`;
  const computeCluster = asPath("host", topology.computeCluster);
  return {
    ...domain,
    server: domain.server || settings.vcenters?.[0]?.server || settings.vCenter,
    topology: {
      datacenter,
      computeCluster,
      networks: topology.networks,
      datastore: asPath("datastore", topology.datastore),
      folder: asPath("vm", topology.folder),
      resourcePool: topology.resourcePool || (computeCluster && `${computeCluster}//Resources`),
      template: topology.template || asPath("vm", `${infraId}-rhcos-${domain.region}-${domain.zone}`),
    },
  };
}

export function vsphereLayout({ config, infraId }: Install): VSphereLayout {
  const settings = config.platform?.vsphere ?? {};
  const given = settings.failureDomains?.length ? settings.failureDomains : [domainOfFlatKeys(settings)];
  const failureDomains = given.map((domain) => completed(domain, settings, infraId));
  const listed: readonly VCenter[] = settings.vcenters?.length ? settings.vcenters : [{ server: settings.vCenter }];
  const vcenters = listed.map(({ server = "", port, datacenters = [] }) => {
    const used = failureDomains.flatMap((domain) => (domain.server === server && domain.topology?.datacenter) || []);
    return { server, port: port || DEFAULT_PORT, datacenters: [...new Set([...datacenters, ...used])] };
  });
  return { vcenters, failureDomains };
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
    const head = iniSection(`VirtualCenter ${JSON.stringify(server)}`, { port: String(port) });
    return `${head}\n${iniLines({ datacenters: datacenters.join(",") })}`;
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

function yamlConfig({ vcenters, failureDomains }: VSphereLayout): string {
  return toYaml({
    global: { insecureFlag: true, secretName: SECRET.name, secretNamespace: SECRET.namespace },
    vcenter: Object.fromEntries(vcenters.map((vcenter) => [vcenter.server, { ...vcenter }])),
    ...(failureDomains.length > 1 && { labels: ZONE_LABELS }),
  });
}

export function vsphereCloudConfig(install: Install): string {
  const layout = vsphereLayout(install);
  return install.installer.vsphereCloudConfigFormat === "ini" ? iniConfig(layout, install.infraId) : yamlConfig(layout);
}
