import { dnsRecords } from "../../../operator/dns-records";
import { compactJson } from "../../../../formats/go/json";
import { parseUrl } from "../../../../formats/go/net";
import type { ProxySettings } from "../../../../model/cluster-config";
import { singleton } from "../../../../model/manifests";
import * as platform from "../../../../model/platform";
import type { BuiltInBehaviour } from "../../../../releases/behaviour/built-in";
import type { TemplateContext } from "../context";
import { tlsSettings, type TlsSettings } from "../tls-profile";

/** What the built-in templates know that is the same for every node. */
export interface ClusterFacts {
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

export function clusterFacts(context: TemplateContext): ClusterFacts {
  const { release, controllerConfig, manifests } = context;
  const { spec } = controllerConfig;
  const { infra } = spec;
  const { hasHostedDnsFolder, hostedDnsPlatforms } = release.templates;
  const name = platform.platformName(infra);
  const dns = dnsRecords(spec, { bothFamilies: platform.isOnPrem(infra) });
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
    credentialProvider: platform.CREDENTIAL_PROVIDERS.get(name) ?? "",
    externalCloudProvider: platform.hasCloudController(infra),
    onPremName: platform.isOnPremPlatform(name) ? platform.ON_PREM_SHORT_NAMES[name] : "",
    hasVips: platform.apiVips(infra).length > 0,
    managedLoadBalancer: platform.hasManagedLoadBalancer(infra),
    hostedDns: platform.hasHostedDns(infra) && hasHostedDnsFolder && hostedDnsPlatforms.includes(name),
    forwardsDnsOverTcp: platform.hasHostedDns(infra) && release.builtIn.hostedDnsOverTcp,
    dns: platform.onPremStatus(infra)?.dnsRecordsType === "External" ? { ...dns, names: [] } : dns,
  };
}

function internalApiServer({ controllerConfig, manifests, findings }: TemplateContext): ClusterFacts["apiServer"] {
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
