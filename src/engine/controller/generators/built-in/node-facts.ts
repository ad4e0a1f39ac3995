// The data of the templates in templates/node/: a node's role, and the two VIPs that keepalived moves between nodes.
import type { ControllerConfigSpec } from "../../../../model/cluster-config";
import { NODE_ROLE } from "../../../../model/machine-config";
import type { ClusterFacts } from "./cluster-facts";

interface Check {
  readonly name: string;
  readonly command: string;
  readonly interval: number;
  readonly timeout: number;
  /** Added to the priority while the check passes. With 0, a failure takes the node out. */
  readonly weight: number;
  readonly fall: number;
}

export interface Vip {
  readonly instance: string;
  readonly passwordSuffix: string;
  readonly priority: number;
  /** How the names of runtimecfg's fields for this VIP start. */
  readonly field: string;
  /** runtimecfg's list of the nodes that may hold it, and the address of one of them. */
  readonly peers: string;
  readonly peerAddress: string;
  readonly checks: readonly Check[];
}

const API_TIMING = { interval: 2, timeout: 1.9, fall: 3 };
const ROUTER_TIMING = { interval: 1, timeout: 0.9, fall: 2 };
const ASK_ROUTER = "/usr/bin/curl -fsL -o /dev/null http://localhost:1936";

const API_VIP: Vip = {
  instance: "API",
  passwordSuffix: "api_vip",
  priority: 40,
  field: "API",
  peers: ".LBConfig.Backends",
  peerAddress: ".Address",
  checks: [
    { name: "api_through_haproxy", command: "/etc/keepalived/chk_ocp_script.sh", weight: 20, ...API_TIMING },
    { name: "api_by_any_route", command: "/etc/keepalived/chk_ocp_script_both.sh", weight: 5, ...API_TIMING },
    { name: "config_server", command: "/etc/keepalived/chk_mcs_script.sh", weight: 3, ...API_TIMING },
  ],
};

const INGRESS_VIP: Vip = {
  instance: "INGRESS",
  passwordSuffix: "ingress_vip",
  priority: 20,
  field: "Ingress",
  peers: ".IngressConfig.Peers",
  peerAddress: ".",
  checks: [
    { name: "router_alive", command: `${ASK_ROUTER}/healthz`, weight: 0, ...ROUTER_TIMING },
    { name: "router_ready", command: `${ASK_ROUTER}/healthz/ready`, weight: 10, ...ROUTER_TIMING },
    {
      name: "default_router",
      command: "/etc/keepalived/chk_default_ingress.sh",
      weight: 50,
      interval: 5,
      timeout: 4.9,
      fall: 2,
    },
  ],
};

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
  return [...roles.map((name) => NODE_ROLE + name), "node.openshift.io/os_id=${ID}", ...custom].join(",");
}

function nodeTaints(role: Role, onPrem: boolean): string {
  if (role === "worker") return "";
  const roles = role === "arbiter" && onPrem ? ["master", role] : [role];
  return roles.map((name) => `${NODE_ROLE}${name}=:NoSchedule`).join(",");
}
