// From a cloud config's ConfigMap to the text of cloud.conf.
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { madeAt, type Sourced } from "../../model/diagnostics/location";
import { toJson } from "../../formats/go/json";
import { isMapping } from "../../formats/go/value";
import type { GivenCloudConfig } from "../../load/cluster-inputs";
import { readDocuments } from "../../load/documents";
import { sourceOf } from "../../load/source";
import type { Infrastructure, PlatformStatus } from "../../model/cluster-config";
import { platformStatus } from "../../model/platform";
import type { Release } from "../../releases/release";

const REWRITTEN_KEY = "cloud.conf";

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
