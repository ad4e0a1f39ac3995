// The Infrastructure and DNS manifests.
import { madeAt, type Sourced } from "../../model/diagnostics/location";
import { compareStrings } from "../../formats/go/strings";
import type { DNS, Infrastructure } from "../../model/cluster-config";
import type { PlatformName } from "../../model/install-config";
import type { StringMap } from "../../model/object";
import { configObject, type Install } from "./install";
import { type Pools, topologies } from "./machine-pools";
import { cloudIpFamily, type Networks } from "./networks";
import { onPremSettings, type Vips } from "./vips";
import { vsphereLayout } from "./vsphere";

const CLOUD_CONFIG_KEY = "config";
const WITHOUT_CLOUD_CONFIG = ["baremetal", "external", "none", "ovirt"];

interface Layout extends Install {
  readonly networks: Networks;
  readonly vips: Vips;
  readonly pools: Pools;
}

/** A platform's name in the API, and its sections of `spec.platformSpec` and `status.platformStatus`. */
interface Sections {
  readonly type: string;
  readonly spec?: object;
  readonly status?: object;
}

/** vSphere's VIPs may lie outside the machine networks, which the network operator would refuse: so each becomes one. */
function machineNetworks({ networks, vips, platform, installer }: Layout): string[] {
  const added = platform === "vsphere" && installer.vsphereVipsAreMachineNetworks ? [...vips.api, ...vips.ingress] : [];
  return [...networks.machine.map(({ text }) => text), ...added.map((vip) => `${vip}/${vip.includes(":") ? 128 : 32}`)];
}

function vipSpec(layout: Layout): object {
  return {
    apiServerInternalIPs: layout.vips.api,
    ingressIPs: layout.vips.ingress,
    machineNetworks: machineNetworks(layout),
  };
}

function vipStatus(layout: Layout): object | undefined {
  const { api, ingress } = layout.vips;
  if (api.length === 0) return undefined;
  const { loadBalancer, dnsRecordsType } = onPremSettings(layout);
  return {
    apiServerInternalIP: api[0],
    apiServerInternalIPs: api,
    ingressIP: ingress[0],
    ingressIPs: ingress,
    loadBalancer,
    dnsRecordsType: layout.installer.hasIpFamilyAndDnsRecords ? dnsRecordsType : undefined,
  };
}

function withMachineNetworks(layout: Layout): Omit<Sections, "type"> {
  return { spec: vipSpec(layout), status: { ...vipStatus(layout), machineNetworks: machineNetworks(layout) } };
}

function hostsOwnDns({ config, platform, installer }: Install): boolean {
  const settings = config.platform?.aws ?? config.platform?.azure ?? config.platform?.gcp;
  return settings?.userProvisionedDNS === "Enabled" && installer.hostedDnsPlatforms.includes(platform);
}

function cloudStatus(layout: Layout): object {
  const dnsType = hostsOwnDns(layout) ? "ClusterHosted" : "PlatformDefault";
  const hasDnsType = layout.installer.hostedDnsPlatforms.includes(layout.platform);
  return { cloudLoadBalancerConfig: hasDnsType ? { dnsType } : undefined, ipFamily: cloudIpFamily(layout) };
}

/** Sorted, where the installer's order changes from run to run. */
function tagList(tags: StringMap = {}): object[] {
  return Object.entries(tags)
    .sort(([a], [b]) => compareStrings(a, b))
    .map(([key, value]) => ({ key, value }));
}

const SECTIONS: Readonly<Record<PlatformName, (layout: Layout) => Sections>> = {
  none: () => ({ type: "None" }),
  baremetal: (layout) => ({ type: "BareMetal", ...withMachineNetworks(layout) }),
  openstack: (layout) => ({ type: "OpenStack", ...withMachineNetworks(layout) }),
  ovirt: (layout) => ({ type: "oVirt", status: vipStatus(layout) }),
  external({ config }) {
    const { platformName = "Unknown", cloudControllerManager } = config.platform?.external ?? {};
    return {
      type: "External",
      spec: { platformName },
      status: { cloudControllerManager: { state: cloudControllerManager || "None" } },
    };
  },
  aws(layout) {
    const { region, serviceEndpoints, userTags, propagateUserTags } = layout.config.platform?.aws ?? {};
    const status = {
      region,
      serviceEndpoints: serviceEndpoints?.toSorted((a, b) => compareStrings(a.name ?? "", b.name ?? "")),
      resourceTags: propagateUserTags ? tagList(userTags) : undefined,
    };
    return { type: "AWS", spec: { serviceEndpoints }, status: { ...status, ...cloudStatus(layout) } };
  },
  azure(layout) {
    const settings = layout.config.platform?.azure ?? {};
    const resourceGroupName = settings.resourceGroupName || `${layout.infraId}-rg`;
    const status = {
      resourceGroupName,
      networkResourceGroupName: settings.networkResourceGroupName || resourceGroupName,
      cloudName: settings.cloudName || "AzurePublicCloud",
      armEndpoint: settings.cloudName === "AzureStackCloud" ? settings.armEndpoint : undefined,
      resourceTags: tagList(settings.userTags),
    };
    return { type: "Azure", status: { ...status, ...cloudStatus(layout) } };
  },
  gcp(layout) {
    const { projectID, region, userLabels: resourceLabels, userTags: resourceTags } = layout.config.platform?.gcp ?? {};
    return { type: "GCP", status: { projectID, region, resourceLabels, resourceTags, ...cloudStatus(layout) } };
  },
  vsphere(layout) {
    const { vcenters, failureDomains } = vsphereLayout(layout);
    const placed = failureDomains.filter(({ topology }) => topology?.computeCluster && topology.networks?.[0]);
    const { spec, status } = withMachineNetworks(layout);
    return { type: "VSphere", spec: { ...spec, vcenters, failureDomains: placed }, status };
  },
  nutanix(layout) {
    const { prismCentral, prismElements = [] } = layout.config.platform?.nutanix ?? {};
    const first = prismElements.slice(0, 1).map(({ name, endpoint }) => ({ name, endpoint }));
    return {
      type: "Nutanix",
      spec: { prismCentral: prismCentral?.endpoint, prismElements: first },
      status: vipStatus(layout),
    };
  },
  ibmcloud({ config, infraId }) {
    const { region: location, resourceGroupName, serviceEndpoints } = config.platform?.ibmcloud ?? {};
    return {
      type: "IBMCloud",
      status: { location, resourceGroupName: resourceGroupName || infraId, providerType: "VPC", serviceEndpoints },
    };
  },
  powervs({ config }) {
    const { region, zone, powervsResourceGroup: resourceGroup, serviceEndpoints } = config.platform?.powervs ?? {};
    return { type: "PowerVS", spec: { serviceEndpoints }, status: { region, zone, resourceGroup, serviceEndpoints } };
  },
};

export function infrastructureManifest(layout: Layout): Sourced<Infrastructure> {
  const { config, platform, domain } = layout;
  const { type, spec, status } = SECTIONS[platform](layout);
  const value = configObject("Infrastructure", {
    spec: {
      cloudConfig: WITHOUT_CLOUD_CONFIG.includes(platform)
        ? { name: "" }
        : { name: "cloud-provider-config", key: CLOUD_CONFIG_KEY },
      platformSpec: { type, ...(spec && { [platform]: spec }) },
    },
    status: {
      infrastructureName: layout.infraId,
      apiServerURL: `https://api.${domain}:6443`,
      apiServerInternalURI: `https://api-int.${domain}:6443`,
      etcdDiscoveryDomain: "",
      cpuPartitioning: config.cpuPartitioningMode || "None",
      platform: type,
      platformStatus: { type, ...(status && { [platform]: status }) },
      ...topologies(layout.pools, layout),
    },
  });
  const causes: Readonly<Record<string, readonly string[]>> = {
    cpuPartitioning: ["cpuPartitioningMode"],
    controlPlaneTopology: ["controlPlane", "replicas"],
  };
  return { value, at: (_part, field) => layout.at(...(causes[field ?? ""] ?? ["platform", platform])) };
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
