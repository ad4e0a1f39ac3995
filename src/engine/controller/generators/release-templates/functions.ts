// The functions that the operator adds to Go's own.
import { parseUrl, type Url } from "../../../../formats/go/net";
import {
  anyParameter,
  fixed,
  intParameter,
  stringParameter,
  stringsParameter,
  structParameter,
  type TemplateFunction,
} from "../../../../formats/go/template/builtins";
import { type ByteString, toByteString, toText } from "../../../../formats/go/template/byte-string";
import { boolDatum, type Datum, datumOf, NIL, stringDatum } from "../../../../formats/go/template/datum";
import { checkLimit, fail } from "../../../../formats/go/template/error";
import { format } from "../../../../formats/go/template/format";
import { slice, string, type StructType } from "../../../../formats/go/types";
import type { CloudStatus, Infrastructure } from "../../../../model/cluster-config";
import * as platform from "../../../../model/platform";
import { ips, platformType } from "../../../../releases/api/common";
import { dnsRecordsType } from "../../../../releases/api/infrastructure";
import type { Release } from "../../../../releases/release";
import type { TemplateContext } from "../context";

function toString(datum: Datum): Datum {
  return stringDatum(datum.kind === "bytes" ? datum.value : format(datum));
}

function join(parts: readonly ByteString[], separator: ByteString): Datum {
  checkLimit("output", (parts.length - 1) * separator.length);
  return stringDatum(parts.join(separator));
}

function indent(spaces: number, text: ByteString): Datum {
  if (spaces < 0) fail("the number of spaces is negative");
  const lines = text.split("\n");
  checkLimit("output", spaces * lines.length);
  const margin = " ".repeat(spaces);
  return stringDatum(margin + lines.join(`\n${margin}`));
}

/** Leaves an action for a later pass to fill. */
function skip(key: ByteString): Datum {
  return /^[_a-z]\w*$/.test(key) ? stringDatum(`{{.${key}}}`) : fail("the key must be a word with no capital in front");
}

function urlOf(text: ByteString): Url {
  return parseUrl(toText(text)) ?? fail("the argument is not a URL");
}

function urlHost(text: ByteString): Datum {
  return stringDatum(toByteString(urlOf(text).hostname));
}

function urlPort(text: ByteString): Datum {
  const { port, scheme } = urlOf(text);
  if (port) return stringDatum(port);
  if (scheme !== "https" && scheme !== "http") fail("the URL has no port, and is neither HTTP nor HTTPS");
  return stringDatum(scheme === "https" ? "443" : "80");
}

export function templateFunctions(
  { controllerConfig, release }: TemplateContext,
  dataType: StructType,
): ReadonlyMap<string, TemplateFunction> {
  const functions = new Map([
    ["toString", fixed([anyParameter], toString)],
    ["indent", fixed([intParameter, stringParameter], indent)],
    ["join", fixed([stringsParameter, stringParameter], join)],
    ["skip", fixed([stringParameter], skip)],
    ["urlHost", fixed([stringParameter], urlHost)],
    ["urlPort", fixed([stringParameter], urlPort)],
  ]);
  const dot = structParameter(dataType, "the outermost dot, $");
  for (const [name, answer] of Object.entries(platformFunctions(controllerConfig.spec.infra, release))) {
    functions.set(name, fixed<[void]>([dot], answer));
  }
  for (const name of release.templates.lacksFunctions) functions.delete(name);
  return functions;
}

// The template functions that take the dot and answer a question about the platform.

type HostedDns = NonNullable<NonNullable<CloudStatus["cloudLoadBalancerConfig"]>["clusterHosted"]>;
type VipKind = "apiServerInternalIPs" | "ingressIPs";

const text = (value: string): Datum => datumOf(string, value);
const texts = (values: readonly string[] | null | undefined): Datum => datumOf(slice(string), values);

/** The load balancers of a cloud whose DNS the cluster hosts, if the release knows that of this cloud. */
export function hostedDns(infrastructure: Infrastructure, release: Release): HostedDns | undefined {
  const isKnown = release.templates.hostedDnsPlatforms.includes(platform.platformName(infrastructure));
  if (!isKnown || !platform.hasHostedDns(infrastructure)) return undefined;
  return platform.cloudStatus(infrastructure)?.cloudLoadBalancerConfig?.clusterHosted;
}

function platformFunctions(infrastructure: Infrastructure, release: Release): Record<string, () => Datum> {
  const { type } = platform.platformStatus(infrastructure);
  const name = platform.platformName(infrastructure);
  const onPrem = platform.onPremStatus(infrastructure);

  /** Only vSphere may do without VIPs: that is how it brings its own load balancer. */
  function vips(kind: VipKind): readonly string[] | null | undefined {
    if (onPrem) return onPrem[kind];
    return name === "vsphere" ? [] : fail(`the Infrastructure's status has no VIPs for the platform ${type}`);
  }

  function firstVip(kind: VipKind): Datum {
    const first = vips(kind)?.[0];
    if (first !== undefined) return text(first);
    return name === "vsphere" ? NIL : fail(`the Infrastructure's status has no ${kind}`);
  }

  function loadBalancers(kind: keyof HostedDns): Datum {
    const hosted = hostedDns(infrastructure, release);
    return hosted
      ? datumOf(ips, hosted[kind])
      : fail("the Infrastructure's status has no load balancers for hosted DNS");
  }

  /** Upstream's isOpenShiftManagedDefaultLB says yes for any platform that is not on premises. */
  function isManagedLoadBalancer(): boolean {
    if (!platform.isOnPremPlatform(name)) return true;
    if (!onPrem || (name === "vsphere" && !onPrem.apiServerInternalIPs?.length)) return false;
    return !onPrem.loadBalancer || onPrem.loadBalancer.type === platform.MANAGED_LOAD_BALANCER;
  }

  function credentialFlags(): string {
    const provider = platform.CREDENTIAL_PROVIDERS.get(name);
    if (!provider) return "";
    return [
      "--image-credential-provider-bin-dir=/usr/libexec/kubelet-image-credential-provider-plugins",
      `--image-credential-provider-config=/etc/kubernetes/credential-providers/${provider}-credential-provider.yaml`,
    ].join(" ");
  }

  return {
    platformType: () => datumOf(platformType, type),
    cloudProvider: () => text(platform.hasCloudController(infrastructure) ? "external" : ""),
    // It named a file only for an in-tree cloud provider, and every cloud that had one has left the tree.
    cloudConfigFlag: () => text(""),
    credentialProviderConfigFlag: () => text(credentialFlags()),
    onPremPlatformShortName: () => text(platform.isOnPremPlatform(name) ? platform.ON_PREM_SHORT_NAMES[name] : ""),
    onPremPlatformAPIServerInternalIP: () => firstVip("apiServerInternalIPs"),
    onPremPlatformAPIServerInternalIPs: () => texts(vips("apiServerInternalIPs")),
    onPremPlatformIngressIP: () => firstVip("ingressIPs"),
    onPremPlatformIngressIPs: () => texts(vips("ingressIPs")),
    isOpenShiftManagedDefaultLB: () => boolDatum(isManagedLoadBalancer()),
    dnsRecordsType: () =>
      datumOf(dnsRecordsType, onPrem && name !== "ovirt" ? (onPrem.dnsRecordsType ?? "") : "Internal"),
    cloudPlatformAPIIntLoadBalancerIPs: () => loadBalancers("apiIntLoadBalancerIPs"),
    cloudPlatformAPILoadBalancerIPs: () => loadBalancers("apiLoadBalancerIPs"),
    cloudPlatformIngressLoadBalancerIPs: () => loadBalancers("ingressLoadBalancerIPs"),
  };
}
