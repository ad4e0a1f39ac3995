import { type Field, field, int32, optional, pointer, slice, string, struct, type StructType } from "../../go/types";
import type { ApiBehaviour } from "../behaviour/api";
import { section, serviceEndpoints, strings, when } from "./common";

function addresses(): Field[] {
  return [
    field("apiServerInternalIPs", strings, "APIServerInternalIPs"),
    field("ingressIPs", strings),
    field("machineNetworks", strings),
  ];
}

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
      section("regionAffinity", undefined, field("type", string)),
      section("zoneAffinity", undefined, field("type", string), section("hostGroup", undefined, ...hostGroup)),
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
    ...addresses(),
  ];
}

function nutanixFields(): Field[] {
  const endpoint = struct(field("address", string), field("port", int32));
  const resource = struct(
    field("type", string),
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
    field("type", string),
    section("aws", "AWS", serviceEndpoints),
    section("azure", "Azure"),
    section("gcp", "GCP"),
    section("baremetal", "BareMetal", ...addresses()),
    section("openstack", "OpenStack", ...addresses()),
    section("ovirt", "Ovirt"),
    section("vsphere", "VSphere", ...vsphereFields(api)),
    section("ibmcloud", "IBMCloud", ...when(api.ibmCloudSpecEndpoints, serviceEndpoints)),
    section("kubevirt", "Kubevirt"),
    section("equinixMetal", "EquinixMetal"),
    section("powervs", "PowerVS", serviceEndpoints),
    section("alibabaCloud", "AlibabaCloud"),
    section("nutanix", "Nutanix", ...nutanixFields()),
    section("external", "External", optional("platformName", string)),
  );
}
