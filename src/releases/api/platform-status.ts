import { type Field, field, optional, slice, string, struct, type StructType } from "../../formats/go/types";
import type { ApiBehaviour } from "../behaviour/api";
import { definedString, ips, machineNetworks, platformType, section, serviceEndpoints, strings, when } from "./common";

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
export function platformStatusType(api: ApiBehaviour): StructType {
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
