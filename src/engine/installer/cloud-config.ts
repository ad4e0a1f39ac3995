// The text of cloud.conf: from a ConfigMap, or as far as the install-config alone tells it.
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { madeAt, type Sourced } from "../../model/diagnostics/location";
import { toJson, toJsonInOrder } from "../../formats/go/json";
import { isMapping } from "../../formats/go/value";
import type { GivenCloudConfig } from "../../load/cluster-inputs";
import { readDocuments } from "../../load/documents";
import { sourceOf } from "../../load/source";
import type { Infrastructure, PlatformStatus } from "../../model/cluster-config";
import { platformStatus } from "../../model/platform";
import type { Release } from "../../releases/release";
import { type Install, notKnownOffline, USE_ASSET_DIR } from "./install";
import { cloudIpFamily } from "./networks";
import { vsphereCloudConfig } from "./vsphere";

const REWRITTEN_KEY = "cloud.conf";
const FIX = `${USE_ASSET_DIR} Or pass --cloud-config-file.`;

function withAwsEndpoints({ value: text, at }: Sourced<string>, aws: PlatformStatus["aws"]): string {
  const { region = "", serviceEndpoints = [] } = aws ?? {};
  if (serviceEndpoints.length > 0 && /^\s*\[ServiceOverride\b/im.test(text)) {
    const message = "Both the cloud config and the Infrastructure override service endpoints.";
    refuse("cloud-config-invalid", at(), message, "Remove the ServiceOverride sections.");
  }
  const sections = serviceEndpoints.map(({ name = "", url = "" }, index) => {
    const settings = Object.entries({ Service: name, Region: region, URL: url, SigningRegion: region });
    return `\n[ServiceOverride "${index}"]\n${settings.map(([key, value]) => `\t${key} = ${value}\n`).join("")}`;
  });
  return text + sections.join("");
}

function withAzureCloud(
  { value: text, at }: Sourced<string>,
  azure: PlatformStatus["azure"],
  findings: Findings,
): string {
  const cloud = azure?.cloudName || "AzurePublicCloud";
  const settings = readDocuments(sourceOf(REWRITTEN_KEY, text), findings)[0]?.value ?? {};
  if (isMapping(settings) && !settings.cloud) return `${toJson({ ...settings, cloud }, "\t")}\n`;
  if (isMapping(settings) && String(settings.cloud).toLowerCase() === cloud.toLowerCase()) return text;
  refuse(
    "cloud-config-invalid",
    at(),
    `The cloud config is not one for ${cloud}.`,
    `Make it JSON with "cloud": "${cloud}".`,
  );
}

/** What cluster-config-operator's BootstrapTransform makes of the installer's text. */
export function rewriteCloudConfig(text: Sourced<string>, infrastructure: Infrastructure, findings: Findings): string {
  const { type, aws, azure } = platformStatus(infrastructure);
  if (type === "AWS") return withAwsEndpoints(text, aws);
  return type === "Azure" ? withAzureCloud(text, azure, findings) : text.value;
}

export function givenCloudConfig(
  given: GivenCloudConfig,
  infrastructure: Infrastructure,
  release: Release,
  findings: Findings,
): string {
  const { data = {} } = given.value;
  const ownKey = infrastructure.spec?.cloudConfig?.key ?? "";
  const keys = given.awaitsRewrite ? [ownKey, REWRITTEN_KEY] : [REWRITTEN_KEY, ownKey];
  const key = keys.find((candidate) => Object.hasOwn(data, candidate)) ?? REWRITTEN_KEY;
  const written = madeAt(data[key] ?? "", given.at("data", key));
  const text = given.awaitsRewrite ? rewriteCloudConfig(written, infrastructure, findings) : written.value;
  if (text === "") {
    findings.add({
      severity: release.cluster.refusesEmptyCloudConfig ? "error" : "warning",
      code: "cloud-config-invalid",
      location: written.at(),
      message: `This ConfigMap has no cloud config under ${keys.join(" or ")}.`,
      fix: "Pass the installer's cloud-provider-config.yaml, or the rewritten one from config-bootstrap/.",
    });
  }
  return text;
}

function awsText(install: Install): string {
  const family = cloudIpFamily(install);
  const families = family?.startsWith("DualStack") ? ["ipv4", "ipv6"] : [];
  if (family === "DualStackIPv6Primary") families.reverse();
  return `[Global]\n${families.map((name) => `NodeIPFamilies=${name}\n`).join("")}`;
}

function gcpText({ config, infraId, installer }: Install): string {
  const { projectID = "", computeSubnet, networkProjectID, serviceEndpoints } = config.platform?.gcp ?? {};
  const line = (key: string, value: string): string => `${key.padEnd(15)} = ${value}\n`;
  const optional = (key: string, value?: string): string => (value ? `${key} = ${value}\n` : "");
  const endpoint = (service: string): string | undefined =>
    serviceEndpoints?.findLast(({ name }) => name === service)?.url;
  return [
    "[global]\n",
    line("project-id", projectID),
    line("regional", "true"),
    line("multizone", "true"),
    ...["master", "control-plane", "worker"].map((role) => line("node-tags", `${infraId}-${role}`)),
    line("node-instance-prefix", infraId),
    line("external-instance-groups-prefix", infraId),
    line("subnetwork-name", computeSubnet || `${infraId}-worker-subnet`),
    optional("network-project-id", networkProjectID) || (installer.gcpConfigKeepsEmptyLine ? "\n" : ""),
    optional("api-endpoint", endpoint("Compute")),
    optional("container-api-endpoint", endpoint("Container")),
    "\n",
  ].join("");
}

function nutanixText({ config }: Install): string {
  const { address = "", port = 0 } = config.platform?.nutanix?.prismCentral?.endpoint ?? {};
  const credentialRef = {
    kind: "Secret",
    name: "nutanix-credentials",
    namespace: "openshift-cloud-controller-manager",
  };
  const content = {
    prismCentral: { address, port, credentialRef },
    topologyDiscovery: { type: "Prism", topologyCategories: null },
    enableCustomLabeling: true,
  };
  return `${toJsonInOrder(content, "\t")}\n`;
}

export function derivedCloudConfig(install: Install, infraIdIsMadeUp: boolean): string {
  const { platform, infraId, at, findings } = install;
  if (platform === "aws") return awsText(install);
  const location = at("platform", platform);
  const write = { gcp: gcpText, nutanix: nutanixText, vsphere: vsphereCloudConfig }[platform as string];
  if (!write) {
    const reason = `The cloud config of ${platform} needs the cloud's credentials, so a placeholder stands in.`;
    notKnownOffline(findings, location, reason, FIX);
    return "# A placeholder: the real cloud config cannot be known offline.\n";
  }
  const text = write(install);
  findings.approximate(`The cloud config of ${platform} is derived, and its text varies between installers.`, FIX);
  if (infraIdIsMadeUp && text.includes(infraId)) {
    const reason = `The cloud config holds the installer's random infrastructure ID; ${infraId} stands in.`;
    notKnownOffline(findings, location, reason, "Pass --infra-id, with the infraID of the installer's metadata.json.");
  }
  return text;
}
