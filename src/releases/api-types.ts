// The Go types of a ControllerConfig, as each release's copy of the OpenShift API has them.
import {
  any,
  bytes,
  field,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
  type StructType,
  uint32,
} from "../formats/go/types";
import { definedString, objectType, platformType, section, when } from "./api/common";
import { platformSpecType } from "./api/platform-spec";
import { platformStatusType } from "./api/platform-status";
import type { Release } from "./release";

function infrastructureType({ api }: Release): StructType {
  const spec = struct(
    field("cloudConfig", struct(field("name", string), optional("key", string))),
    field("platformSpec", platformSpecType(api)),
    ...when(api.topologyInSpec, optional("controlPlaneTopology", definedString("TopologyMode"))),
  );
  const topology = definedString("TopologyMode");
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

function dnsType({ api }: Release): StructType {
  const zone = pointer(struct(optional("id", string, "ID"), optional("tags", map(string))));
  const aws = pointer(struct(field("privateZoneIAMRole", string)));
  const spec = struct(
    field("baseDomain", string),
    optional("publicZone", zone),
    optional("privateZone", zone),
    field("platform", struct(field("type", platformType), field("aws", aws, "AWS"))),
  );
  return objectType(api, field("spec", spec), field("status", struct()));
}

export function controllerConfigSpecType(release: Release): StructType {
  const registryBundles = slice(struct(field("file", string), field("data", bytes)));
  const proxy = struct(
    optional("httpProxy", string, "HTTPProxy"),
    optional("httpsProxy", string, "HTTPSProxy"),
    optional("noProxy", string),
  );
  const mtuChange = pointer(struct(field("to", pointer(uint32)), optional("from", pointer(uint32))));
  const mtuMigration = pointer(struct(optional("network", mtuChange), optional("machine", mtuChange)));
  return struct(
    field("clusterDNSIP", string),
    field("cloudProviderConfig", string),
    optional("platform", string),
    optional("etcdDiscoveryDomain", string),
    field("kubeAPIServerServingCAData", bytes),
    field("rootCAData", bytes),
    field("cloudProviderCAData", bytes),
    field("additionalTrustBundle", bytes),
    field("imageRegistryBundleUserData", registryBundles),
    field("imageRegistryBundleData", registryBundles),
    section("pullSecret", undefined, optional("namespace", string), optional("name", string)),
    field("internalRegistryPullSecret", bytes),
    field("images", map(string)),
    ...when(release.api.bgpVips, optional("bgpVIPPeersJSON", string, "BGPVIPPeersJSON")),
    field("baseOSContainerImage", string),
    field("baseOSExtensionsContainerImage", string),
    field("osImageURL", string, "OSImageURL"),
    field("releaseImage", string),
    field("proxy", pointer(proxy)),
    field("infra", pointer(infrastructureType(release))),
    field("dns", pointer(dnsType(release)), "DNS"),
    field("ipFamilies", definedString("IPFamiliesType"), "IPFamilies"),
    optional("networkType", string),
    field("network", pointer(struct(field("mtuMigration", mtuMigration, "MTUMigration")))),
  );
}

export function controllerConfigType(release: Release): StructType {
  const status = struct(field("conditions", slice(any)), field("controllerCertificates", slice(any)));
  return objectType(release.api, field("spec", controllerConfigSpecType(release)), field("status", status));
}
