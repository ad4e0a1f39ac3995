// The Infrastructure and DNS manifests.
import { madeAt, type Sourced } from "../../model/diagnostics/location";
import { compareStrings } from "../../formats/go/strings";
import type { DNS, Infrastructure, ServiceEndpoint } from "../../model/cluster-config";
import type { PlatformName } from "../../model/install-config";
import type { StringMap } from "../../model/object";
import { MANAGED_LOAD_BALANCER } from "../../model/platform";
import { configObject, type Install } from "./install";
import { type MachineGroups, topologies } from "./machines";
import { isDisconnected } from "./mirrors";
import { cloudIpFamily, type Networks } from "./networks";
import { onPremSettings, type Vips } from "./vips";
import { vsphereSpec } from "./vsphere";

const CLOUD_CONFIG_KEY = "config";
const WITHOUT_CLOUD_CONFIG = ["baremetal", "external", "none", "ovirt"];
/** The IBM Cloud region of each PowerVS region whose name is not one already. */
const POWER_REGIONS = new Map(
  Object.entries({
    dal: "us-south",
    lon: "eu-gb",
    mad: "eu-es",
    osa: "jp-osa",
    sao: "br-sao",
    syd: "au-syd",
    tor: "ca-tor",
    wdc: "us-east",
  }),
);

/** An install whose defaults are filled in. */
interface Settled extends Install {
  readonly networks: Networks;
  readonly vips: Vips;
  readonly groups: MachineGroups;
}

/** A platform's name in the API, and its sections of `spec.platformSpec` and `status.platformStatus`. */
interface Sections {
  readonly type: string;
  readonly spec?: object;
  readonly status?: object;
}

/** vSphere's VIPs may lie outside the machine networks, which the network operator would refuse: so each becomes one. */
function machineNetworks({ networks, vips, platform, installer }: Settled): string[] {
  const added = platform === "vsphere" && installer.vsphereVipsAreMachineNetworks ? [...vips.api, ...vips.ingress] : [];
  const hosts = added.map((vip) => `${vip}/${vip.includes(":") ? 128 : 32}`);
  return [...new Set([...networks.machine.map(({ text }) => text), ...hosts])];
}

function vipSpec(install: Settled): object {
  return {
    apiServerInternalIPs: install.vips.api,
    ingressIPs: install.vips.ingress,
    machineNetworks: machineNetworks(install),
  };
}

function vipStatus(install: Settled): object | undefined {
  const { api, ingress } = install.vips;
  if (api.length === 0) return undefined;
  const { platform, installer } = install;
  const hasDefault = platform === "openstack" && installer.defaultsOpenStackLoadBalancer;
  const { loadBalancer = hasDefault ? { type: MANAGED_LOAD_BALANCER } : undefined, dnsRecordsType } =
    onPremSettings(install);
  const listsOnly = platform === "vsphere" && installer.vsphereVipsAreMachineNetworks;
  return {
    ...(!listsOnly && { apiServerInternalIP: api[0], ingressIP: ingress[0] }),
    apiServerInternalIPs: api,
    ingressIPs: ingress,
    loadBalancer,
    dnsRecordsType,
  };
}

function withMachineNetworks(install: Settled): Omit<Sections, "type"> {
  return { spec: vipSpec(install), status: { ...vipStatus(install), machineNetworks: machineNetworks(install) } };
}

function hostsOwnDns({ config }: Install): boolean {
  const settings = config.platform?.aws ?? config.platform?.azure ?? config.platform?.gcp;
  return settings?.userProvisionedDNS === "Enabled";
}

function dnsAndFamilyStatus(install: Settled): object {
  const dnsType = hostsOwnDns(install) ? "ClusterHosted" : "PlatformDefault";
  const hasDnsType = install.installer.hostedDnsPlatforms.includes(install.platform);
  return { cloudLoadBalancerConfig: hasDnsType ? { dnsType } : undefined, ipFamily: cloudIpFamily(install) };
}

/** Sorted, where the installer's order changes from run to run. */
function tagList(tags: StringMap = {}): object[] {
  return Object.entries(tags)
    .sort(([a], [b]) => compareStrings(a, b))
    .map(([key, value]) => ({ key, value }));
}

function byName(endpoints?: readonly ServiceEndpoint[]): ServiceEndpoint[] | undefined {
  return endpoints?.toSorted((a, b) => compareStrings(a.name ?? "", b.name ?? ""));
}

/** IBM's private addresses, for each service that the install-config does not name. */
function withPrivateEndpoints(given: readonly ServiceEndpoint[], powerRegion: string): ServiceEndpoint[] {
  const region = POWER_REGIONS.get(powerRegion) ?? powerRegion;
  const resources = "private.resource-controller.cloud.ibm.com";
  const hosts = {
    COS: `s3.direct.${powerRegion === "mad" ? "eu-de" : region}.cloud-object-storage.appdomain.cloud`,
    DNSServices: "api.private.dns-svcs.cloud.ibm.com/v1",
    IAM: "private.iam.cloud.ibm.com",
    Power: `private.${region}.power-iaas.cloud.ibm.com`,
    ResourceController: resources,
    ResourceManager: resources,
    VPC: `${region}.private.iaas.cloud.ibm.com`,
  };
  const defaults = Object.entries(hosts).map(([name, host]) => ({ name, url: `https://${host}` }));
  return [...given, ...defaults.filter(({ name }) => !given.some((endpoint) => endpoint.name === name))];
}

const SECTIONS: Readonly<Record<PlatformName, (install: Settled) => Sections>> = {
  none: () => ({ type: "None" }),
  baremetal: (install) => ({ type: "BareMetal", ...withMachineNetworks(install) }),
  openstack: (install) => ({ type: "OpenStack", ...withMachineNetworks(install) }),
  ovirt: (install) => ({ type: "oVirt", status: vipStatus(install) }),
  external({ config }) {
    const { platformName, cloudControllerManager } = config.platform?.external ?? {};
    return {
      type: "External",
      spec: { platformName },
      status: { cloudControllerManager: { state: cloudControllerManager === "External" ? "External" : "None" } },
    };
  },
  aws(install) {
    const settings = install.config.platform?.aws ?? {};
    const { region, serviceEndpoints, userTags, experimentalPropagateUserTags, propagateUserTags } = settings;
    const status = {
      region,
      serviceEndpoints: byName(serviceEndpoints),
      resourceTags: (experimentalPropagateUserTags ?? propagateUserTags) ? tagList(userTags) : undefined,
    };
    return { type: "AWS", spec: { serviceEndpoints }, status: { ...status, ...dnsAndFamilyStatus(install) } };
  },
  azure(install) {
    const settings = install.config.platform?.azure ?? {};
    const resourceGroupName = settings.resourceGroupName || `${install.infraId}-rg`;
    const status = {
      resourceGroupName,
      networkResourceGroupName: settings.networkResourceGroupName || resourceGroupName,
      cloudName: settings.cloudName || "AzurePublicCloud",
      armEndpoint: settings.cloudName === "AzureStackCloud" ? settings.armEndpoint : undefined,
      resourceTags: tagList(settings.userTags),
    };
    return { type: "Azure", status: { ...status, ...dnsAndFamilyStatus(install) } };
  },
  gcp(install) {
    const { projectID, region, userLabels, userTags, serviceEndpoints } = install.config.platform?.gcp ?? {};
    const lists = { resourceLabels: userLabels, resourceTags: userTags, serviceEndpoints: byName(serviceEndpoints) };
    return { type: "GCP", status: { projectID, region, ...lists, ...dnsAndFamilyStatus(install) } };
  },
  vsphere(install) {
    const { spec, status } = withMachineNetworks(install);
    return { type: "VSphere", spec: { ...spec, ...vsphereSpec(install, install.networks) }, status };
  },
  nutanix(install) {
    const { prismCentral, prismElements = [] } = install.config.platform?.nutanix ?? {};
    const first = prismElements.slice(0, 1).map(({ name, endpoint }) => ({ name, endpoint }));
    return {
      type: "Nutanix",
      spec: { prismCentral: prismCentral?.endpoint, prismElements: first },
      status: vipStatus(install),
    };
  },
  ibmcloud({ config, infraId }) {
    const { region: location, resourceGroupName, serviceEndpoints } = config.platform?.ibmcloud ?? {};
    return {
      type: "IBMCloud",
      status: { location, resourceGroupName: resourceGroupName || infraId, providerType: "VPC", serviceEndpoints },
    };
  },
  powervs(install) {
    const { zone = "", powervsResourceGroup: resourceGroup, ...settings } = install.config.platform?.powervs ?? {};
    const region = settings.region || zone.replace(/-?\d+$/, "");
    const { powerEndpoints } = install.installer;
    const given = settings.serviceEndpoints ?? [];
    const all =
      powerEndpoints.startsWith("private") && isDisconnected(install) ? withPrivateEndpoints(given, region) : given;
    return {
      type: "PowerVS",
      spec: powerEndpoints === "status" ? undefined : { serviceEndpoints: all },
      status: { region, zone, resourceGroup, serviceEndpoints: powerEndpoints === "private in both" ? all : given },
    };
  },
};

export function infrastructureManifest(install: Settled): Sourced<Infrastructure> {
  const { config, platform, domain } = install;
  const { type, spec, status } = SECTIONS[platform](install);
  const value = configObject("Infrastructure", {
    spec: {
      cloudConfig: WITHOUT_CLOUD_CONFIG.includes(platform)
        ? { name: "" }
        : { name: "cloud-provider-config", key: CLOUD_CONFIG_KEY },
      platformSpec: { type, ...(spec && { [platform]: spec }) },
    },
    status: {
      infrastructureName: install.infraId,
      apiServerURL: `https://api.${domain}:6443`,
      apiServerInternalURI: `https://api-int.${domain}:6443`,
      etcdDiscoveryDomain: "",
      cpuPartitioning: config.cpuPartitioningMode === "AllNodes" ? "AllNodes" : "None",
      platform: type,
      platformStatus: { type, ...(status && { [platform]: status }) },
      ...topologies(install.groups, install),
    },
  });
  const causes: Readonly<Record<string, readonly string[]>> = {
    cpuPartitioning: ["cpuPartitioningMode"],
    controlPlaneTopology: ["controlPlane", "replicas"],
  };
  return { value, at: (_part, field) => install.at(...(causes[field ?? ""] ?? ["platform", platform])) };
}

/** Other zones have IDs that only the cloud knows. None of them reaches a node. */
function awsPrivateZone(install: Install): object | undefined {
  const { config, infraId } = install;
  const aws = config.platform?.aws;
  if (!aws || hostsOwnDns(install)) return undefined;
  return aws.hostedZone
    ? { id: aws.hostedZone }
    : { tags: { Name: `${infraId}-int`, [`kubernetes.io/cluster/${infraId}`]: "owned" } };
}

export function dnsManifest(install: Install): Sourced<DNS> {
  const spec = { baseDomain: install.domain, privateZone: awsPrivateZone(install) };
  return madeAt(configObject("DNS", { spec }), install.at("baseDomain"));
}
