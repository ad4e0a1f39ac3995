// Facts about a cluster's platform, read from its Infrastructure.
import { parseUrl } from "../formats/go/net";
import type { CloudStatus, Infrastructure, OnPremStatus, PlatformStatus } from "./cluster-config";

/** The platforms whose nodes hold the VIPs, each with the name that its namespace and pods go by. */
export const ON_PREM_SHORT_NAMES = {
  baremetal: "kni",
  openstack: "openstack",
  ovirt: "ovirt",
  vsphere: "vsphere",
  nutanix: "nutanix",
} as const;

export type OnPremPlatform = keyof typeof ON_PREM_SHORT_NAMES;

export const MANAGED_LOAD_BALANCER = "OpenShiftManagedDefault";
/** The kubelet's image credential provider on each cloud that has one. */
export const CREDENTIAL_PROVIDERS: ReadonlyMap<string, string> = new Map([
  ["aws", "ecr"],
  ["azure", "acr"],
  ["gcp", "gcr"],
]);
const WITH_CLOUD_CONTROLLER = [
  ...["alibabacloud", "aws", "azure", "gcp", "ibmcloud"],
  ...["kubevirt", "nutanix", "openstack", "powervs", "vsphere"],
];
const IGNITION_PORT = 22623;

/** The platform's status, with the type filled in as createDiscoveredControllerConfigSpec does. */
export function platformStatus({ status }: Infrastructure): PlatformStatus & { readonly type: string } {
  const given = status?.platformStatus;
  if (!given) return { type: status?.platform || "None" };
  return given.type ? { ...given, type: given.type } : { type: "None" };
}

/** As the API spells it: `BareMetal`, `AWS`, `None`. */
export function platformType(infrastructure: Infrastructure): string {
  return platformStatus(infrastructure).type;
}

/** As folders and install-config spell it: `baremetal`, `aws`, `none`. */
export function platformName(infrastructure: Infrastructure): string {
  return platformType(infrastructure).toLowerCase();
}

export function isOnPremPlatform(name: string): name is OnPremPlatform {
  return Object.hasOwn(ON_PREM_SHORT_NAMES, name);
}

export function isOnPrem(infrastructure: Infrastructure): boolean {
  return isOnPremPlatform(platformName(infrastructure));
}

/** Undefined on other platforms, and where the Infrastructure has no section for its own. */
export function onPremStatus(infrastructure: Infrastructure): OnPremStatus | undefined {
  const name = platformName(infrastructure);
  return isOnPremPlatform(name) ? platformStatus(infrastructure)[name] : undefined;
}

export function cloudStatus(infrastructure: Infrastructure): CloudStatus | undefined {
  const name = platformName(infrastructure);
  return name === "aws" || name === "azure" || name === "gcp" ? platformStatus(infrastructure)[name] : undefined;
}

export function apiVips(infrastructure: Infrastructure): readonly string[] {
  return onPremStatus(infrastructure)?.apiServerInternalIPs ?? [];
}

export function ingressVips(infrastructure: Infrastructure): readonly string[] {
  return onPremStatus(infrastructure)?.ingressIPs ?? [];
}

/** Whether keepalived and HAProxy on the nodes stand in for a load balancer. */
export function hasManagedLoadBalancer(infrastructure: Infrastructure): boolean {
  const type = onPremStatus(infrastructure)?.loadBalancer?.type || MANAGED_LOAD_BALANCER;
  return apiVips(infrastructure).length > 0 && type === MANAGED_LOAD_BALANCER;
}

/** Whether CoreDNS on the nodes stands in for the cloud's DNS. */
export function hasHostedDns(infrastructure: Infrastructure): boolean {
  return cloudStatus(infrastructure)?.cloudLoadBalancerConfig?.dnsType === "ClusterHosted";
}

export function hasCloudController(infrastructure: Infrastructure): boolean {
  const name = platformName(infrastructure);
  if (name === "external") return platformStatus(infrastructure).external?.cloudControllerManager?.state === "External";
  return WITH_CLOUD_CONTROLLER.includes(name);
}

export function hasArbiter({ status }: Infrastructure): boolean {
  return status?.controlPlaneTopology === "HighlyAvailableArbiter";
}

/** The `host:port` in a managed pointer config. Upstream's getIgnitionHost leaves Nutanix's VIP out. */
export function ignitionHost(infrastructure: Infrastructure): string {
  const vip = platformName(infrastructure) === "nutanix" ? undefined : apiVips(infrastructure)[0];
  const host = vip ?? parseUrl(infrastructure.status?.apiServerInternalURI ?? "")?.hostname ?? "";
  return `${host.includes(":") ? `[${host}]` : host}:${IGNITION_PORT}`;
}
