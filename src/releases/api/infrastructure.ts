// The Go type of an Infrastructure, as each release's copy of the OpenShift API has it.
import {
  field,
  type Field,
  int32,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
} from "../../formats/go/types";
import type { Release } from "../release";
import type { ApiBehaviour } from "../behaviour/api";
import {
  definedString,
  ips,
  machineNetworks,
  objectType,
  platformType,
  section,
  serviceEndpoints,
  strings,
  when,
} from "./common";

const ADDRESSES = [
  field("apiServerInternalIPs", ips, "APIServerInternalIPs"),
  field("ingressIPs", ips),
  machineNetworks,
];

function vsphereFields(api: ApiBehaviour): Field[] {
  const vcenter = struct(field("server", string), optional("port", int32), field("datacenters", strings));
  const hostGroup = [
    field("vmGroup", string, "VMGroup"),
    field("hostGroup", string),
    field("vmHostRule", string, "VMHostRule"),
  ];
  const topology = struct(
    field("datacenter", string),
    field("computeCluster", string),
    field("networks", strings),
    field("datastore", string),
    optional("resourcePool", string),
    optional("folder", string),
    optional("template", string),
  );
  const failureDomain = struct(
    field("name", string),
    field("region", string),
    field("zone", string),
    ...when(
      api.vsphereAffinity,
      section("regionAffinity", undefined, field("type", definedString("VSphereFailureDomainRegionType"))),
      section(
        "zoneAffinity",
        undefined,
        field("type", definedString("VSphereFailureDomainZoneType")),
        section("hostGroup", undefined, ...hostGroup),
      ),
    ),
    field("server", string),
    field("topology", topology),
  );
  const nodeNetwork = struct(
    optional("networkSubnetCidr", strings, "NetworkSubnetCIDR"),
    optional("network", string),
    optional("excludeNetworkSubnetCidr", strings, "ExcludeNetworkSubnetCIDR"),
  );
  return [
    optional("vcenters", slice(vcenter), "VCenters"),
    optional("failureDomains", slice(failureDomain)),
    field("nodeNetworking", struct(field("external", nodeNetwork), field("internal", nodeNetwork))),
    ...ADDRESSES,
  ];
}

function nutanixFields(): Field[] {
  const endpoint = struct(field("address", string), field("port", int32));
  const resource = struct(
    field("type", definedString("NutanixIdentifierType")),
    optional("uuid", pointer(string), "UUID"),
    optional("name", pointer(string)),
  );
  return [
    field("prismCentral", endpoint),
    field("prismElements", slice(struct(field("name", string), field("endpoint", endpoint)))),
    field(
      "failureDomains",
      slice(struct(field("name", string), field("cluster", resource), field("subnets", slice(resource)))),
    ),
  ];
}

/** An Infrastructure's `spec.platformSpec`. */
function platformSpecType(api: ApiBehaviour): StructType {
  return struct(
    field("type", platformType),
    section("aws", "AWS", serviceEndpoints()),
    section("azure", "Azure"),
    section("gcp", "GCP"),
    section("baremetal", "BareMetal", ...ADDRESSES),
    section("openstack", "OpenStack", ...ADDRESSES),
    section("ovirt", "Ovirt"),
    section("vsphere", "VSphere", ...vsphereFields(api)),
    section(
      "ibmcloud",
      "IBMCloud",
      ...when(api.ibmCloudSpecEndpoints, serviceEndpoints(definedString("IBMCloudServiceName"))),
    ),
    section("kubevirt", "Kubevirt"),
    section("equinixMetal", "EquinixMetal"),
    section("powervs", "PowerVS", serviceEndpoints()),
    section("alibabaCloud", "AlibabaCloud"),
    section("nutanix", "Nutanix", ...nutanixFields()),
    section("external", "External", optional("platformName", string)),
  );
}

export const dnsRecordsType = definedString("DNSRecordsType");

const API_VIP = optional("apiServerInternalIP", string, "APIServerInternalIP");
const INGRESS_VIP = optional("ingressIP", string);

function pairs(key: string, ...more: Field[]): Field {
  return optional(key, slice(struct(...more, field("key", string), field("value", string))));
}

function largeClouds(api: ApiBehaviour): Field[] {
  const loadBalancers = section(
    "cloudLoadBalancerConfig",
    undefined,
    optional("dnsType", definedString("DNSType"), "DNSType"),
    section(
      "clusterHosted",
      undefined,
      optional("apiIntLoadBalancerIPs", ips, "APIIntLoadBalancerIPs"),
      optional("apiLoadBalancerIPs", ips, "APILoadBalancerIPs"),
      optional("ingressLoadBalancerIPs", ips),
    ),
  );
  const ipFamily = when(api.cloudIpFamily, optional("ipFamily", definedString("IPFamilyType"), "IPFamily"));
  return [
    section(
      "aws",
      "AWS",
      field("region", string),
      serviceEndpoints(),
      pairs("resourceTags"),
      ...when(api.awsLoadBalancerConfig, loadBalancers),
      ...ipFamily,
    ),
    section(
      "azure",
      "Azure",
      field("resourceGroupName", string),
      optional("networkResourceGroupName", string),
      optional("cloudName", definedString("AzureCloudEnvironment")),
      optional("armEndpoint", string, "ARMEndpoint"),
      pairs("resourceTags"),
      ...when(api.azureLoadBalancerConfig, loadBalancers),
      ...ipFamily,
    ),
    section(
      "gcp",
      "GCP",
      field("projectID", string),
      field("region", string),
      pairs("resourceLabels"),
      pairs("resourceTags", field("parentID", string)),
      loadBalancers,
      ...when(api.gcpUniverseDomain, optional("universeDomain", string)),
      ...when(api.gcpServiceEndpoints, serviceEndpoints(definedString("GCPServiceEndpointName"))),
    ),
  ];
}

/** The VIPs that a platform's nodes hold, and who balances and names them. */
function onPremFields(api: ApiBehaviour, { cloudName = false, nodeDns = true, bgp = false } = {}): Field[] {
  return [
    API_VIP,
    field("apiServerInternalIPs", strings, "APIServerInternalIPs"),
    ...when(cloudName, optional("cloudName", string)),
    INGRESS_VIP,
    field("ingressIPs", strings),
    ...when(nodeDns, optional("nodeDNSIP", string)),
    section("loadBalancer", undefined, optional("type", definedString("PlatformLoadBalancerType"))),
    ...when(bgp, optional("vipManagement", definedString("VIPManagementType"), "VIPManagement")),
    ...when(api.dnsRecordsType, optional("dnsRecordsType", dnsRecordsType, "DNSRecordsType")),
  ];
}

/** An Infrastructure's `status.platformStatus`. A template that prints a struct shows the order of its fields. */
function platformStatusType(api: ApiBehaviour): StructType {
  const instances = [
    optional("cisInstanceCRN", string, "CISInstanceCRN"),
    optional("dnsInstanceCRN", string, "DNSInstanceCRN"),
  ];
  const cloudController = struct(field("state", definedString("CloudControllerManagerState")));
  return struct(
    field("type", platformType),
    ...largeClouds(api),
    section("baremetal", "BareMetal", ...onPremFields(api, { bgp: api.bgpVips }), machineNetworks),
    section("openstack", "OpenStack", ...onPremFields(api, { cloudName: true }), machineNetworks),
    section("ovirt", "Ovirt", ...onPremFields(api)),
    section("vsphere", "VSphere", ...onPremFields(api), machineNetworks),
    section(
      "ibmcloud",
      "IBMCloud",
      optional("location", string),
      optional("resourceGroupName", string),
      optional("providerType", definedString("IBMCloudProviderType")),
      ...instances,
      serviceEndpoints(definedString("IBMCloudServiceName")),
    ),
    section("kubevirt", "Kubevirt", API_VIP, INGRESS_VIP),
    section("equinixMetal", "EquinixMetal", API_VIP, INGRESS_VIP),
    section(
      "powervs",
      "PowerVS",
      field("region", string),
      field("zone", string),
      field("resourceGroup", string),
      serviceEndpoints(),
      ...instances,
    ),
    section(
      "alibabaCloud",
      "AlibabaCloud",
      field("region", string),
      optional("resourceGroupID", string),
      pairs("resourceTags"),
    ),
    section("nutanix", "Nutanix", ...onPremFields(api, { nodeDns: false })),
    section("external", "External", field("cloudControllerManager", cloudController)),
  );
}

export function infrastructureType({ api }: Release): StructType {
  const topology = definedString("TopologyMode");
  const spec = struct(
    field("cloudConfig", struct(field("name", string), optional("key", string))),
    field("platformSpec", platformSpecType(api)),
    ...when(api.topologyInSpec, optional("controlPlaneTopology", topology)),
  );
  const status = struct(
    field("infrastructureName", string),
    optional("platform", platformType),
    optional("platformStatus", pointer(platformStatusType(api))),
    field("etcdDiscoveryDomain", string),
    field("apiServerURL", string, "APIServerURL"),
    field("apiServerInternalURI", string, "APIServerInternalURL"),
    field("controlPlaneTopology", topology),
    (api.omitsEmptyInfrastructureTopology ? optional : field)("infrastructureTopology", topology),
    optional("cpuPartitioning", definedString("CPUPartitioningMode"), "CPUPartitioning"),
  );
  return objectType(api, field("spec", spec), field("status", status));
}
