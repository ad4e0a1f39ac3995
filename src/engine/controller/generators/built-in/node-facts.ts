// The data of the templates in templates/node/: the cluster, a node's role, and the two VIPs that keepalived moves.
import { compactJson } from "../../../../formats/go/json";
import { parseUrl } from "../../../../formats/go/net";
import type { ControllerConfigSpec, ProxySettings } from "../../../../model/cluster-config";
import { NODE_ROLE } from "../../../../model/machine-config";
import { singleton } from "../../../../model/manifests";
import {
  apiVips,
  CREDENTIAL_PROVIDERS,
  hasCloudController,
  hasHostedDns,
  hasManagedLoadBalancer,
  isOnPrem,
  isOnPremPlatform,
  ON_PREM_SHORT_NAMES,
  onPremStatus,
  platformName,
} from "../../../../model/platform";
import type { BuiltInBehaviour } from "../../../../releases/behaviour/built-in";
import { dnsRecords } from "../../../operator/dns-records";
import type { TemplateContext } from "../context";
import { tlsSettings, type TlsSettings } from "../tls-profile";

/** What the built-in templates know that is the same for every node. */
interface SharedFacts {
  readonly release: BuiltInBehaviour;
  readonly apiServer: { readonly host: string; readonly port: string };
  readonly clusterDNSIP: string;
  readonly networkType: string;
  readonly pauseImage: string;
  readonly proxy: ProxySettings | null;
  readonly tls: TlsSettings;
  readonly pullSecret: string;
  readonly rootCA: string;
  readonly trustBundle: string;
  readonly cloudConfig: string;
  /** Empty but on the three clouds whose registries the kubelet logs in to. */
  readonly credentialProvider: string;
  readonly externalCloudProvider: boolean;
  /** Empty but on the platforms whose nodes can hold VIPs. */
  readonly onPremName: string;
  readonly hasVips: boolean;
  readonly managedLoadBalancer: boolean;
  readonly hostedDns: boolean;
  readonly forwardsDnsOverTcp: boolean;
  readonly dns: ReturnType<typeof dnsRecords>;
}

const DEFAULT_PORTS = new Map([
  ["https", "443"],
  ["http", "80"],
]);

export function sharedFacts(context: TemplateContext): SharedFacts {
  const { release, controllerConfig, manifests } = context;
  const { spec } = controllerConfig;
  const { infra } = spec;
  const { hasHostedDnsFolder, hostedDnsPlatforms } = release.templates;
  const name = platformName(infra);
  const dns = dnsRecords(spec, { bothFamilies: isOnPrem(infra) });
  return {
    release: release.builtIn,
    apiServer: internalApiServer(context),
    clusterDNSIP: spec.clusterDNSIP,
    networkType: spec.networkType ?? "",
    pauseImage: spec.images.infraImageKey ?? "",
    proxy: spec.proxy,
    tls: tlsSettings(singleton(manifests, "APIServer")?.value, release),
    pullSecret: compactJson(context.pullSecret.toString()),
    rootCA: pemText(spec.rootCAData),
    trustBundle: pemText(spec.additionalTrustBundle),
    cloudConfig: spec.cloudProviderConfig.trimEnd(),
    credentialProvider: CREDENTIAL_PROVIDERS.get(name) ?? "",
    externalCloudProvider: hasCloudController(infra),
    onPremName: isOnPremPlatform(name) ? ON_PREM_SHORT_NAMES[name] : "",
    hasVips: apiVips(infra).length > 0,
    managedLoadBalancer: hasManagedLoadBalancer(infra),
    hostedDns: hasHostedDns(infra) && hasHostedDnsFolder && hostedDnsPlatforms.includes(name),
    forwardsDnsOverTcp: hasHostedDns(infra) && release.builtIn.hostedDnsOverTcp,
    dns: onPremStatus(infra)?.dnsRecordsType === "External" ? { ...dns, names: [] } : dns,
  };
}

function internalApiServer({ controllerConfig, manifests, findings }: TemplateContext): SharedFacts["apiServer"] {
  const url = parseUrl(controllerConfig.spec.infra.status?.apiServerInternalURI ?? "");
  const port = url && (url.port || DEFAULT_PORTS.get(url.scheme));
  if (!port) {
    findings.error(
      "api-server-url",
      singleton(manifests, "Infrastructure")?.at("status", "apiServerInternalURI"),
      "The Infrastructure's status.apiServerInternalURI is not a URL that gives a host and a port.",
      "Set it to a URL such as https://api-int.example.com:6443.",
    );
  }
  return { host: url?.hostname ?? "", port: port ?? "" };
}

function pemText(base64: string | null): string {
  return Buffer.from(base64 ?? "", "base64")
    .toString()
    .trimEnd();
}

interface KeepalivedCheck {
  readonly name: string;
  readonly command: string;
  readonly interval: number;
  readonly timeout: number;
  /** Added to the priority while the check passes. With 0, a failure takes the node out. */
  readonly weight: number;
  readonly fall: number;
}

interface KeepalivedVip {
  readonly instance: string;
  readonly passwordSuffix: string;
  readonly priority: number;
  /** How the names of runtimecfg's fields for this VIP start. */
  readonly field: string;
  /** runtimecfg's list of the nodes that may hold it, and the address of one of them. */
  readonly peers: string;
  readonly peerAddress: string;
  readonly checks: readonly KeepalivedCheck[];
}

const API_TIMING = { interval: 2, timeout: 1.9, fall: 3 };
const ROUTER_TIMING = { interval: 1, timeout: 0.9, fall: 2 };
const ASK_ROUTER = "/usr/bin/curl -fsL -o /dev/null http://localhost:1936";

const API_VIP: KeepalivedVip = {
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

const INGRESS_VIP: KeepalivedVip = {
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

/** What each template is filled from. */
export interface NodeFacts extends SharedFacts {
  readonly role: Role;
  readonly worker: boolean;
  /** A master of a two-node cluster with fencing. */
  readonly fenced: boolean;
  readonly autoSized: boolean;
  readonly vips: readonly KeepalivedVip[];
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

export function nodeFacts(cluster: SharedFacts, { infra, ipFamilies }: ControllerConfigSpec, role: Role): NodeFacts {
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
