// Which cluster this is: its platform, names and infrastructure ID.
import { createHash } from "node:crypto";
import type { Findings } from "../../model/diagnostics/findings";
import { named, type Sourced } from "../../model/diagnostics/location";
import type { InstallConfig, PlatformName } from "../../model/install-config";
import { type Install, USE_ASSET_DIR } from "./install";

const MAX_NAME_LENGTH = 54;
const MAX_DOMAIN_LENGTH = 253;
const ID_PREFIX_LENGTH = 21;
const ID_ALPHABET = "bcdfghjklmnpqrstvwxz2456789";
const DOMAIN_RULE = "Use lower-case letters, digits, - and dots, with a letter or digit at each end of every part.";

/** A DNS-1123 subdomain, with or without a final dot. */
export function isDomainName(text: string): boolean {
  const name = text.replace(/\.$/, "");
  return name.length <= MAX_DOMAIN_LENGTH && name.split(".").every((part) => /^(?!-)[a-z0-9-]+(?<!-)$/.test(part));
}

/** `none` stands in after an error, so that the other checks can run. */
export function platformOf({ value, at }: Sourced<InstallConfig>, findings: Findings): PlatformName {
  const names = Object.keys(value.platform ?? {});
  if (names.includes("powervc")) {
    findings.error("setting-unsupported", at("platform", "powervc"), "PowerVC cannot be derived.", USE_ASSET_DIR);
    return "none";
  }
  const [first, second] = names as PlatformName[];
  if (second) {
    const message = `platform names ${names.join(" and ")}, but a cluster has only one.`;
    findings.error("platform-invalid", at("platform", second), message, "Remove all but one.");
  } else if (!first && value.platform) {
    const fix = 'Name one. A platform without settings still needs its braces, as in "none: {}".';
    findings.error("platform-invalid", at("platform"), "platform names no platform.", fix);
  }
  return first ?? "none";
}

function writtenDomain({ metadata, baseDomain = "" }: InstallConfig): string {
  return `${metadata?.name ?? ""}.${baseDomain.replace(/\.$/, "")}`;
}

/** A malformed domain is replaced, so that later stages do not report it again. */
export function domainOf(config: InstallConfig): string {
  const domain = writtenDomain(config);
  return isDomainName(domain) ? domain : "cluster.invalid";
}

/** The installer's form, with five characters from the domain's digest in place of its random ones. */
export function stableInfraId(config: InstallConfig): string {
  const prefix = (config.metadata?.name ?? "").replace(/[^A-Za-z0-9]+/g, "-").slice(0, ID_PREFIX_LENGTH);
  const digest = createHash("sha256").update(domainOf(config)).digest().subarray(0, 5);
  return `${prefix.replace(/-$/, "")}-${Array.from(digest, (byte) => ID_ALPHABET[byte % ID_ALPHABET.length]).join("")}`;
}

export function checkInfraId(infraId: string, findings: Findings): void {
  if (/^[A-Za-z0-9][A-Za-z0-9-]*$/.test(infraId)) return;
  const fix = "Pass the infraID of the installer's metadata.json, such as lab-x7k2p.";
  findings.error("flag-invalid", named("--infra-id"), "--infra-id takes only letters, digits and -.", fix);
}

function nameProblem(name: string, platform: PlatformName): readonly [cause: string, fix: string] | undefined {
  if (!isDomainName(name) || name.endsWith(".")) return ["is not a DNS name", DOMAIN_RULE];
  if (name.length > MAX_NAME_LENGTH) return [`is longer than ${MAX_NAME_LENGTH} characters`, "Shorten it."];
  if (name.includes(".") && ["baremetal", "nutanix", "openstack", "vsphere"].includes(platform)) {
    return [`may have no dot on ${platform}`, "Move what follows the first dot to baseDomain."];
  }
  return (platform === "gcp" || platform === "azure") && /^\d/.test(name)
    ? [`starts with a digit, which ${platform} forbids`, "Start it with a letter."]
    : undefined;
}

export function checkNames({ config, at, platform, findings }: Install): void {
  const { metadata, baseDomain } = config;
  const problem = metadata?.name === undefined ? undefined : nameProblem(metadata.name, platform);
  if (problem)
    findings.error("cluster-name-invalid", at("metadata", "name"), `The cluster's name ${problem[0]}.`, problem[1]);
  if (baseDomain !== undefined && !isDomainName(baseDomain)) {
    findings.error("cluster-name-invalid", at("baseDomain"), "baseDomain is not a DNS name.", DOMAIN_RULE);
  } else if (writtenDomain(config).length > MAX_DOMAIN_LENGTH) {
    const message = `The name and baseDomain together are longer than ${MAX_DOMAIN_LENGTH} characters.`;
    findings.error("cluster-name-invalid", at("baseDomain"), message, "Shorten one of them.");
  }
}
