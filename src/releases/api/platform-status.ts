import { type Field, field, optional, slice, string, struct, type StructType } from "../../go/types";
import type { ApiBehaviour } from "../behaviour/api";
import { section, serviceEndpoints, strings, when } from "./common";

function pairs(key: string, ...more: Field[]): Field {
  return optional(key, slice(struct(...more, field("key", string), field("value", string))));
}

function largeClouds(api: ApiBehaviour): Field[] {
  const loadBalancers = section(
    "cloudLoadBalancerConfig",
    undefined,
    optional("dnsType", string, "DNSType"),
    section(
      "clusterHosted",
      undefined,
      optional("apiIntLoadBalancerIPs", strings, "APIIntLoadBalancerIPs"),
      optional("apiLoadBalancerIPs", strings, "APILoadBalancerIPs"),
      optional("ingressLoadBalancerIPs", strings),
    ),
  );
  const ipFamily = when(api.cloudIpFamily, optional("ipFamily", string, "IPFamily"));
  return [
    section(
      "aws",
      "AWS",
      field("region", string),
      serviceEndpoints,
      pairs("resourceTags"),
      ...when(api.awsLoadBalancerConfig, loadBalancers),
      ...ipFamily,
    ),
    section(
      "azure",
      "Azure",
      field("resourceGroupName", string),
      optional("networkResourceGroupName", string),
      optional("cloudName", string),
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
      ...when(api.gcpServiceEndpoints, serviceEndpoints),
    ),
  ];
}

function otherClouds(): Field[] {
  const instances = [
    optional("cisInstanceCRN", string, "CISInstanceCRN"),
    optional("dnsInstanceCRN", string, "DNSInstanceCRN"),
  ];
  return [
    section(
      "ibmcloud",
      "IBMCloud",
      optional("location", string),
      optional("resourceGroupName", string),
      optional("providerType", string),
      ...instances,
      serviceEndpoints,
    ),
    section(
      "powervs",
      "PowerVS",
      field("region", string),
      field("zone", string),
      field("resourceGroup", string),
      serviceEndpoints,
      ...instances,
    ),
    section(
      "alibabaCloud",
      "AlibabaCloud",
      field("region", string),
      optional("resourceGroupID", string),
      pairs("resourceTags"),
    ),
    section("external", "External", field("cloudControllerManager", struct(field("state", string)))),
  ];
}

function platformsWithVips(api: ApiBehaviour): Field[] {
  const firstVips = [optional("apiServerInternalIP", string, "APIServerInternalIP"), optional("ingressIP", string)];
  const onPrem = [
    ...firstVips,
    field("apiServerInternalIPs", strings, "APIServerInternalIPs"),
    field("ingressIPs", strings),
    section("loadBalancer", undefined, optional("type", string)),
    ...when(api.dnsRecordsType, optional("dnsRecordsType", string, "DNSRecordsType")),
  ];
  const nodeDns = optional("nodeDNSIP", string);
  const machineNetworks = field("machineNetworks", strings);
  return [
    section("baremetal", "BareMetal", ...onPrem, nodeDns, machineNetworks),
    section("openstack", "OpenStack", ...onPrem, optional("cloudName", string), nodeDns, machineNetworks),
    section("ovirt", "Ovirt", ...onPrem, nodeDns),
    section("vsphere", "VSphere", ...onPrem, nodeDns, machineNetworks),
    section("nutanix", "Nutanix", ...onPrem),
    section("kubevirt", "Kubevirt", ...firstVips),
    section("equinixMetal", "EquinixMetal", ...firstVips),
  ];
}

/** An Infrastructure's `status.platformStatus`. It is written only as YAML, so the order of its fields is ours. */
export function platformStatusType(api: ApiBehaviour): StructType {
  return struct(field("type", string), ...largeClouds(api), ...platformsWithVips(api), ...otherClouds());
}
