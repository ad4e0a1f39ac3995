import { parse } from "yaml";
import { operatorStep } from "../../../src/engine/operator/operator-step";
import { Findings } from "../../../src/model/diagnostics/findings";
import { named } from "../../../src/model/diagnostics/location";
import { formatPath } from "../../../src/formats/go/value";
import { findRelease } from "../../../src/releases/release";

const ROLES = "machineConfigOperator pod keepalived coredns haproxy baremetalRuntimeCfg kubeRbacProxy dockerRegistry";
const IMAGES: any = Object.fromEntries(
  [...ROLES.split(" "), "os", "osExtensions"].map((role) => [role, `registry.example.com/${role}`]),
);

export const VIPS = { apiServerInternalIPs: ["192.0.2.5", "2001:db8::5"], ingressIPs: ["192.0.2.6", "2001:db8::6"] };
export const BARE_METAL = { platformStatus: { type: "BareMetal", baremetal: VIPS } };

export function hostedDns(type: string, clusterHosted: object | null = { apiIntLoadBalancerIPs: ["10.0.0.2"] }) {
  const cloudLoadBalancerConfig = { dnsType: "ClusterHosted", clusterHosted };
  return { platformStatus: { type, [type.toLowerCase()]: { cloudLoadBalancerConfig } } };
}

/** An object whose locations spell the path that was asked for. */
function object(kind: string, body: object): any {
  const value = { apiVersion: "config.openshift.io/v1", kind, metadata: { name: "cluster" }, ...body };
  return { value, at: (...path: any[]) => named(`${kind} ${formatPath(path)}`) };
}

/** Runs the operator's step on a small cluster. `status` is the Infrastructure's. */
export function step(options: any = {}) {
  const { version = "4.20.0", commit, status, network, proxy, baseDomain = "lab.example.com", ...rest } = options;
  const cluster = {
    infrastructure: object("Infrastructure", {
      status: { apiServerInternalURI: "https://api-int.lab.example.com:6443", ...status },
    }),
    network: object(
      "Network",
      network ?? { spec: { serviceNetwork: ["172.30.0.0/16"], networkType: "OVNKubernetes" } },
    ),
    dns: object("DNS", { spec: { baseDomain } }),
    proxy: object("Proxy", proxy ?? {}),
    cloudConfig: "",
    pullSecret: { manifest: Buffer.from("kind: Secret\n"), json: Buffer.from('{ "auths": {"a b": {}} }') },
    rootCA: Buffer.from("root CA\n"),
    manifests: [],
    ...rest,
  };
  const release = findRelease(version, commit);
  const findings = new Findings();
  const result = operatorStep({ cluster, images: IMAGES, release, operatorVersion: "v1", findings });
  const text = (path: string) => String(result.files.find((file) => file.path === path)?.content);
  return {
    ...result,
    cluster,
    release,
    findings,
    text,
    spec: result.controllerConfig.spec as any,
    yaml: (path: string) => parse(text(path), { version: "1.1" }),
    found: () => findings.diagnostics.map(({ severity, code, location }) => `${severity} ${code} ${location?.file}`),
  };
}
