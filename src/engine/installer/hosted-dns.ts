import type { Findings } from "../../model/diagnostics/findings";
import type { Sourced } from "../../model/diagnostics/location";
import type { Infrastructure } from "../../model/cluster-config";
import { cloudStatus, hasHostedDns, platformName } from "../../model/platform";
import { notKnownOffline } from "./install";

/** From the range that is reserved for documentation. */
const STAND_INS = {
  apiLoadBalancerIPs: ["192.0.2.1"],
  apiIntLoadBalancerIPs: ["192.0.2.2"],
};

/** Cluster-hosted DNS cannot render without the addresses that the installer patches in after provisioning. */
export function withLoadBalancers(
  infrastructure: Sourced<Infrastructure>,
  findings: Findings,
): Sourced<Infrastructure> {
  const { value, at } = infrastructure;
  const cloud = cloudStatus(value);
  if (!hasHostedDns(value) || cloud?.cloudLoadBalancerConfig?.clusterHosted) return infrastructure;
  const reason = "Cluster-hosted DNS needs the addresses of load balancers that do not exist yet; 192.0.2.x stands in.";
  const fix = "Pass --infra-config-file, with the Infrastructure from the bootstrap host.";
  notKnownOffline(findings, at("status", "platformStatus"), reason, fix);
  const cloudLoadBalancerConfig = { ...cloud?.cloudLoadBalancerConfig, clusterHosted: STAND_INS };
  const platformStatus = {
    ...value.status?.platformStatus,
    [platformName(value)]: { ...cloud, cloudLoadBalancerConfig },
  };
  return { value: { ...value, status: { ...value.status, platformStatus } }, at };
}
