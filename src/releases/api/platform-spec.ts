import {
  type Field,
  field,
  int32,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
} from "../../formats/go/types";
import type { ApiBehaviour } from "../behaviour/api";
import { definedString, ips, machineNetworks, platformType, section, serviceEndpoints, strings, when } from "./common";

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
export function platformSpecType(api: ApiBehaviour): StructType {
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
