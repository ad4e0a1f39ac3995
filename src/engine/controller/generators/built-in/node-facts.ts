import type { ControllerConfigSpec } from "../../../../model/cluster-config";
import type { ClusterFacts } from "./cluster-facts";
import { API_VIP, INGRESS_VIP, type Vip } from "./vips";

export type Role = "arbiter" | "master" | "worker";

/** The data of every template in templates/node/. */
export interface NodeFacts extends ClusterFacts {
  readonly role: Role;
  readonly worker: boolean;
  /** A master of a two-node cluster with fencing. */
  readonly fenced: boolean;
  readonly autoSized: boolean;
  readonly vips: readonly Vip[];
  readonly kubelet: {
    /** Empty where the kubelet reads no folder of further settings. */
    readonly configDir: string;
    readonly labels: string;
    readonly taints: string;
    readonly dualStack: boolean;
    /** The address on which to listen until the node's own is known; empty to leave it unset. */
    readonly anyAddress: string;
    readonly anyAddressForBoth: boolean;
  };
}

const ROLE_PREFIX = "node-role.kubernetes.io/";

export function nodeFacts(cluster: ClusterFacts, { infra, ipFamilies }: ControllerConfigSpec, role: Role): NodeFacts {
  const release = role === "arbiter" ? { ...cluster.release, ...cluster.release.onArbiter } : cluster.release;
  const onPrem = cluster.onPremName !== "";
  const topology = infra.status?.controlPlaneTopology;
  const anyAddressForBoth = release.kubeletDefaultsBothNodeIps && !onPrem;
  const prefersIPv6 = ipFamilies === "IPv6" || (anyAddressForBoth && ipFamilies === "DualStackIPv6Primary");
  const anyIPv4 = release.kubeletAlwaysHasDefaultIp ? "0.0.0.0" : "";
  const anyIPv6 = release.kubeletAlwaysHasDefaultIp || !onPrem ? "::" : "";
  return {
    ...cluster,
    release,
    role,
    worker: role === "worker",
    fenced: role === "master" && topology === "DualReplica",
    autoSized:
      release.autoSizedRoles.includes(role) && (topology !== "External" || release.autoSizesWithExternalControlPlane),
    vips: role === "worker" ? [INGRESS_VIP] : [API_VIP, INGRESS_VIP],
    kubelet: {
      configDir: release.kubeletConfigDirRoles.includes(role) ? "/etc/openshift/kubelet.conf.d" : "",
      labels: nodeLabels(role, release.kubeletCustomLabels || (onPrem && role === "worker")),
      taints: nodeTaints(role, onPrem),
      dualStack: ipFamilies.startsWith("DualStack"),
      anyAddress: prefersIPv6 ? anyIPv6 : anyIPv4,
      anyAddressForBoth,
    },
  };
}

/** systemd expands the variables. */
function nodeLabels(role: Role, customLabels: boolean): string {
  const roles = role === "master" ? ["control-plane", role] : [role];
  const custom = customLabels && role !== "arbiter" ? ["${CUSTOM_KUBELET_LABELS}"] : [];
  return [...roles.map((name) => ROLE_PREFIX + name), "node.openshift.io/os_id=${ID}", ...custom].join(",");
}

function nodeTaints(role: Role, onPrem: boolean): string {
  if (role === "worker") return "";
  const roles = role === "arbiter" && onPrem ? ["master", role] : [role];
  return roles.map((name) => `${ROLE_PREFIX}${name}=:NoSchedule`).join(",");
}
