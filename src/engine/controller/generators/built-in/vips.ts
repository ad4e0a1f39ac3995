// The two VIPs that keepalived moves between nodes, as templates/node/keepalived.conf.tmpl.hbs needs them.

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

export const API_VIP: Vip = {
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

export const INGRESS_VIP: Vip = {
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
