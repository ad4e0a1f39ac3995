// `proxy`: its checks, and the Proxy manifest with the full list of what bypasses it.
import type { Sourced } from "../../model/diagnostics/location";
import { contains, parseCIDR, parseIP, parseUrl } from "../../formats/go/net";
import { compareStrings } from "../../formats/go/strings";
import type { Proxy } from "../../model/cluster-config";
import { isDomainName } from "./identity";
import { configObject, type Install, refusalReporter } from "./install";
import type { Networks } from "./networks";

const SCHEMES = { httpProxy: ["http"], httpsProxy: ["http", "https"] };
export const LOCAL_HOSTS = [".cluster.local", ".svc", "127.0.0.1", "localhost"];
const METADATA_SERVICE = "169.254.169.254";
const AZURE_WIRE_SERVER = "168.63.129.16";

/** No message quotes the URL, which may hold a password. */
function checkUrl(key: keyof typeof SCHEMES, networks: Networks, install: Install): void {
  const { config, at, findings } = install;
  const text = config.proxy?.[key];
  if (!text) return;
  const report = (cause: string, fix: string): void =>
    findings.error("proxy-invalid", at("proxy", key), `${key} ${cause}.`, fix);
  const url = parseUrl(text);
  if (!url) return report("is not a URL", "Write http://host:port, and percent-encode a user name or password.");
  if (!SCHEMES[key].includes(url.scheme)) {
    const prefixes = SCHEMES[key].map((scheme) => `${scheme}://`).join(" or ");
    return report(`does not start with ${prefixes}`, "Write it as http://host:port.");
  }
  const ip = parseIP(url.hostname);
  const inside = ip && [...networks.cluster, ...networks.service].find((subnet) => contains(subnet, ip));
  if (inside)
    report(`lies in the cluster's own network ${inside.text}`, "Move that network, so that pods reach the proxy.");
  if (ip && networks.join && contains(networks.join, ip)) {
    refusalReporter(install, "proxy-invalid")(
      ["proxy", key],
      `${key} lies in the join subnet ${networks.join.text}.`,
      "Move that subnet.",
    );
  }
}

function checkNoProxy(install: Install): void {
  const { config, at, findings } = install;
  const text = config.proxy?.noProxy;
  if (!text || text === "*") return;
  const location = at("proxy", "noProxy");
  if (text.includes(" ")) {
    findings.error("proxy-invalid", location, "noProxy has a space in it.", "Separate entries by commas alone.");
  } else if (/\s/.test(text)) {
    const message = "noProxy has a line break or a tab in it, which the installer passes on to the nodes.";
    findings.warning("proxy-invalid", location, message, "Write it on one line, without | or >.");
  }
  text.split(",").forEach((untrimmed, index) => {
    const entry = untrimmed.trim();
    if (entry === "") {
      refusalReporter(install, "proxy-invalid")(
        ["proxy", "noProxy"],
        "noProxy has an empty entry.",
        "Remove the extra comma.",
      );
    } else if (!parseIP(entry) && !parseCIDR(entry) && !isDomainName(entry.replace(/^\./, ""))) {
      const fix = entry.includes("*")
        ? "For all names under a domain, write .example.com without the star."
        : "Write it in lower case, without a scheme or a port.";
      findings.error("proxy-invalid", location, `Entry ${index + 1} of noProxy is no domain, address or network.`, fix);
    }
  });
}

export function checkProxy(install: Install, networks: Networks): void {
  const { proxy } = install.config;
  if (proxy && !proxy.httpProxy && !proxy.httpsProxy) {
    const fix = "Set one of them, or remove proxy.";
    install.findings.error("proxy-invalid", install.at("proxy"), "proxy has neither httpProxy nor httpsProxy.", fix);
  }
  checkUrl("httpProxy", networks, install);
  checkUrl("httpsProxy", networks, install);
  checkNoProxy(install);
}

function platformHosts({ config }: Install): string[] {
  const { aws, azure, gcp, openstack } = config.platform ?? {};
  if (aws) return [METADATA_SERVICE, aws.region === "us-east-1" ? ".ec2.internal" : `.${aws.region}.compute.internal`];
  if (gcp) return [METADATA_SERVICE, "metadata", "metadata.google.internal", "metadata.google.internal."];
  if (azure?.cloudName === "AzureStackCloud") return [METADATA_SERVICE, AZURE_WIRE_SERVER, azure.armEndpoint ?? ""];
  if (azure?.cloudName && azure.cloudName !== "AzurePublicCloud") return [METADATA_SERVICE, AZURE_WIRE_SERVER];
  return azure || openstack ? [METADATA_SERVICE] : [];
}

function fullNoProxy(install: Install, { machine, service, cluster }: Networks): string {
  const given = install.config.proxy?.noProxy ?? "";
  if (given === "*") return given;
  const subnets = [...machine, ...service, ...cluster].map(({ text }) => text);
  const entries = [
    ...LOCAL_HOSTS,
    `api-int.${install.domain}`,
    ...subnets,
    ...platformHosts(install),
    ...given.split(","),
  ];
  return [...new Set(entries)].filter(Boolean).sort(compareStrings).join(",");
}

export function proxyManifest(install: Install, networks: Networks): Sourced<Proxy> {
  const { proxy, additionalTrustBundle, additionalTrustBundlePolicy } = install.config;
  const namesBundle = additionalTrustBundle && (proxy || additionalTrustBundlePolicy === "Always");
  const spec = { ...proxy, trustedCA: { name: namesBundle ? "user-ca-bundle" : "" } };
  const status = proxy ? { ...proxy, noProxy: fullNoProxy(install, networks) } : {};
  return { value: configObject("Proxy", { spec, status }), at: (_part, ...path) => install.at("proxy", ...path) };
}
