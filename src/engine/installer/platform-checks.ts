// What the installer refuses on one platform or another, as far as it can tell without the cloud. None of it reaches a node.
import { parseIP, parseUrl } from "../../formats/go/net";
import { formatPath, isList, listAt, type Path, textAt, type Value, valueAt } from "../../formats/go/value";
import { nearest } from "../../model/diagnostics/wording";
import type { PlatformName } from "../../model/install-config";
import { pathsMatching } from "./features";
import { isDomainName } from "./identity";
import { errorReporter, type Install, refusalReporter, type Reporter } from "./install";
import { type MachineGroups, replicasOf } from "./machines";
import { vsphereLayout } from "./vsphere";

type ByPlatform<T> = Readonly<Partial<Record<PlatformName, T>>>;

const PRIVATE_CLOUDS = { Internal: ["aws", "azure", "gcp", "ibmcloud", "powervs"], Mixed: ["azure"] };
const CREDENTIALS_MODES: ByPlatform<readonly string[]> = {
  aws: ["Mint", "Passthrough", "Manual"],
  azure: ["Passthrough", "Manual"],
  gcp: ["Mint", "Passthrough", "Manual"],
  ibmcloud: ["Manual"],
  nutanix: ["Manual"],
  powervs: ["Manual"],
};
/** With one of these the installer cannot mint credentials. */
const SHARED_ACCOUNT_KEYS: ByPlatform<string> = { aws: "hostedZoneRole", gcp: "networkProjectID" };

/** Keys that a section needs once it is there. "" is the platform's own, and `a|b` asks for either. */
const NEEDED_KEYS: ByPlatform<Readonly<Record<string, readonly string[]>>> = {
  nutanix: {
    "": ["prismCentral", "prismElements", "subnetUUIDs"],
    prismCentral: ["endpoint.address", "endpoint.port", "username", "password"],
    "prismElements.*": ["uuid", "endpoint.address", "endpoint.port"],
  },
  powervs: { "": ["zone"] },
  vsphere: {
    "vcenters.*": ["server", "user", "password", "datacenters"],
    "failureDomains.*": [
      "name",
      "region",
      "zone",
      "topology.computeCluster",
      "topology.datastore",
      "topology.networks",
    ],
  },
};
/** Keys that need other keys of the platform beside them. */
const COMPANION_KEYS: ByPlatform<Readonly<Record<string, readonly string[]>>> = {
  aws: { hostedZone: ["subnets|vpc.subnets"], hostedZoneRole: ["hostedZone"] },
  azure: {
    virtualNetwork: ["networkResourceGroupName", "computeSubnet|subnets", "controlPlaneSubnet|subnets"],
    computeSubnet: ["virtualNetwork"],
    controlPlaneSubnet: ["virtualNetwork"],
  },
  gcp: {
    network: ["computeSubnet", "controlPlaneSubnet"],
    networkProjectID: ["network"],
    computeSubnet: ["network"],
    controlPlaneSubnet: ["network"],
  },
  ibmcloud: {
    vpcName: ["computeSubnets", "controlPlaneSubnets"],
    computeSubnets: ["vpcName"],
    controlPlaneSubnets: ["vpcName"],
  },
};

/** The platform's section, and a way to report what the installer refuses in it. Paths start in the section. */
interface Section {
  readonly settings: Value | undefined;
  readonly refusal: Reporter;
}

function isSet(section: Value | undefined, keys: string): boolean {
  const values = keys.split("|").map((key) => valueAt(section, ...key.split(".")));
  return values.some((value) => (isList(value) ? value.length > 0 : Boolean(value)));
}

/** The capabilities that are on. */
function checkCapabilities(install: Install): ReadonlySet<string> {
  const { config, platform, installer } = install;
  const [error, refusal] = [
    errorReporter(install, "capability-invalid"),
    refusalReporter(install, "capability-invalid"),
  ];
  const sets = Object.keys(installer.capabilitySets);
  const known = Object.values(installer.capabilitySets).flat();
  if (!config.capabilities) return new Set(known);

  const { baselineCapabilitySet: set = "", additionalEnabledCapabilities: added = [] } = config.capabilities;
  const setPath = ["capabilities", "baselineCapabilitySet"];
  const useOneOf = `Use one of: ${sets.join(", ")}.`;
  if (!set) refusal(["capabilities"], "capabilities has no baselineCapabilitySet.", useOneOf);
  else if (!sets.includes(set))
    (/^v\d+\.\d+$/.test(set) ? refusal : error)(setPath, "This release has no such capability set.", useOneOf);
  added.forEach((name, index) => {
    if (known.includes(name)) return;
    const meant = nearest(name, known);
    const fix = meant ? `Did you mean ${meant}?` : `Use one of: ${known.join(", ")}.`;
    error(["capabilities", "additionalEnabledCapabilities", index], "This release has no such capability.", fix);
  });

  const baseline = Object.values(installer.capabilitySets).slice(0, sets.indexOf(set) + 1 || undefined);
  const enabled = new Set([...baseline.flat(), ...added]);
  const needs = (name: string, needer: string | false, report = refusal): void => {
    if (!needer || enabled.has(name)) return;
    report(
      setPath,
      `The set ${set} lacks ${name}, which ${needer} needs.`,
      `Add ${name} to additionalEnabledCapabilities.`,
    );
  };
  const hasCloud = platform !== "none" && platform !== "baremetal";
  const hasController =
    platform === "external" ? config.platform?.external?.cloudControllerManager === "External" : hasCloud;
  needs("Ingress", "an install", error);
  needs("baremetal", platform === "baremetal" && "platform baremetal");
  needs("CloudCredential", hasCloud && `platform ${platform}`);
  needs("CloudControllerManager", hasController && `platform ${platform}`);
  needs("OperatorLifecycleManager", enabled.has("marketplace") && "marketplace");
  needs("MachineAPI", installer.baremetalNeedsMachineApi && enabled.has("baremetal") && "the capability baremetal");
  return enabled;
}

function checkPublishing(install: Install): void {
  const { publish, operatorPublishingStrategy: strategy } = install.config;
  const { platform } = install;
  const refusal = refusalReporter(install, "setting-unsupported");
  if ((publish === "Internal" || publish === "Mixed") && !PRIVATE_CLOUDS[publish].includes(platform)) {
    errorReporter(install, "setting-unsupported")(
      ["publish"],
      `publish: ${publish} is not available on ${platform}.`,
      "Remove it.",
    );
  } else if (publish === "Mixed" && !strategy) {
    refusal(["publish"], "publish: Mixed does not say what is internal.", "Add operatorPublishingStrategy.");
  }
  if (!strategy) return;
  const path = ["operatorPublishingStrategy"];
  const choices = [strategy.apiserver, strategy.ingress].map((choice) => choice || "External");
  if (publish !== "Mixed") {
    refusal(path, "operatorPublishingStrategy is only for publish: Mixed.", "Remove it.");
  } else if (!choices.includes("External") || choices.some((choice) => !/^(?:In|Ex)ternal$/.test(choice))) {
    refusal(
      path,
      "This is not a mixed strategy.",
      "Set one of apiserver and ingress to Internal, and the other to External.",
    );
  }
}

function checkCredentialsMode({ settings, refusal }: Section, install: Install): void {
  const { config, platform } = install;
  const mode = config.credentialsMode;
  const modes = textAt(settings, "cloudName") === "AzureStackCloud" ? ["Manual"] : CREDENTIALS_MODES[platform];
  if (mode && !modes?.includes(mode)) {
    const [cause, fix] = modes
      ? [`This credentialsMode is not available on ${platform}.`, `Use one of: ${modes.join(", ")}.`]
      : [`credentialsMode has no use on ${platform}.`, "Remove it."];
    refusalReporter(install, "setting-unsupported")(["credentialsMode"], cause, fix);
  }
  const key = SHARED_ACCOUNT_KEYS[platform];
  if (key && isSet(settings, key) && mode !== "Manual" && mode !== "Passthrough") {
    refusal([key], `${key} needs credentials that already exist.`, "Set credentialsMode to Manual or Passthrough.");
  }
}

function checkKeys({ settings, refusal }: Section, platform: PlatformName): void {
  const wording = (keys: readonly string[]): string => keys.join(", ").replaceAll("|", " or ");
  for (const [pattern, keys] of Object.entries(NEEDED_KEYS[platform] ?? {})) {
    for (const path of pattern ? pathsMatching(settings, pattern) : [[]]) {
      const missing = keys.filter((key) => !isSet(valueAt(settings, ...path), key));
      if (missing.length === 0) continue;
      refusal(
        path,
        `${formatPath(["platform", platform, ...path])} lacks ${wording(missing)}.`,
        "Add what is missing.",
      );
    }
  }
  for (const [key, others] of Object.entries(COMPANION_KEYS[platform] ?? {})) {
    const missing = isSet(settings, key) ? others.filter((other) => !isSet(settings, other)) : [];
    if (missing.length > 0)
      refusal([key], `${key} is set without ${wording(missing)}.`, `Add what is missing, or remove ${key}.`);
  }
  if (valueAt(settings, "loadBalancer") && !textAt(settings, "loadBalancer", "type")) {
    refusal(["loadBalancer"], "loadBalancer has no type.", "Set type to OpenShiftManagedDefault or UserManaged.");
  }
}

function checkEndpoints({ settings, refusal }: Section, platform: PlatformName): void {
  const names = new Set<string | undefined>();
  listAt(settings, "serviceEndpoints").forEach((endpoint, index) => {
    const [name, text = ""] = [textAt(endpoint, "name"), textAt(endpoint, "url")];
    const path = ["serviceEndpoints", index];
    if (names.has(name)) refusal(path, "This service has an endpoint already.", "Keep one.");
    names.add(name);
    const full = text.includes("://") ? text : `https://${text}`;
    const url = parseUrl(full);
    if (url?.scheme !== "https" || !url.hostname) {
      refusal([...path, "url"], "This is not an https URL.", "Write https://host.");
    } else if (platform === "aws" && /^[^/]*\/\/[^/?]*(?:\/.|\?)/.test(full)) {
      refusal([...path, "url"], "An endpoint on aws has no path.", "Write https://host.");
    }
  });
}

function checkAws({ settings, refusal }: Section, { config }: Install): void {
  if (isSet(settings, "subnets") && isSet(settings, "vpc.subnets")) {
    refusal(["subnets"], "subnets and vpc.subnets are both set.", "Keep vpc.subnets.");
  }
  for (const [key, value] of Object.entries(config.platform?.aws?.userTags ?? {})) {
    if (value && !/^name$|^(?:[^/]*\.)?(?:kubernetes|openshift)\.io\//i.test(key)) continue;
    refusal(["userTags", key], "This tag is empty, or its key is reserved.", "Use a key of your own, with a value.");
  }
}

function checkAzure({ settings, refusal }: Section, { config }: Install): void {
  const cloud = textAt(settings, "cloudName") || "AzurePublicCloud";
  const hasPublicZone = config.publish !== "Internal" && textAt(settings, "userProvisionedDNS") !== "Enabled";
  if (hasPublicZone && !isSet(settings, "baseDomainResourceGroupName")) {
    refusal([], "platform.azure lacks baseDomainResourceGroupName.", "Name the resource group of the DNS zone.");
  }
  if ((cloud === "AzureStackCloud") !== isSet(settings, "armEndpoint")) {
    refusal(["armEndpoint"], "armEndpoint and AzureStackCloud go together.", "Set both, or neither.");
  }
  if (cloud !== "AzurePublicCloud" && Object.keys(config.platform?.azure?.userTags ?? {}).length > 0) {
    refusal(["userTags"], `There are no userTags on ${cloud}.`, "Remove them.");
  }
  if (textAt(settings, "outboundType") === "UserDefinedRouting" && !isSet(settings, "virtualNetwork")) {
    refusal(["outboundType"], "UserDefinedRouting needs a network that exists.", "Set virtualNetwork.");
  }
}

function checkGcp(_section: Section, install: Install): void {
  if (!/^goog|g[o0]{2}gle/.test(install.config.metadata?.name ?? "")) return;
  refusalReporter(install, "cluster-name-invalid")(
    ["metadata", "name"],
    "GCP reserves names that look like Google's.",
    "Choose another.",
  );
}

function checkVsphere({ settings, refusal }: Section, install: Install): void {
  const { vcenters, failureDomains } = vsphereLayout(install);
  if (!isSet(settings, "vcenters|vCenter")) {
    return refusal(
      [],
      "No vCenter is named, which only the agent-based installer allows.",
      "Add vcenters and failureDomains.",
    );
  }
  vcenters.forEach(({ server }, index) => {
    if (!server || parseIP(server) || isDomainName(server)) return;
    refusal(
      ["vcenters", index, "server"],
      "This is not a host name or an address.",
      "Write it in lower case, without a scheme.",
    );
  });
  failureDomains.forEach(({ name, server, topology = {} }, index) => {
    const report = (path: Path, cause: string, fix: string): void =>
      refusal(["failureDomains", index, ...path], cause, fix);
    if (failureDomains.findIndex((other) => other.name === name) < index)
      report(["name"], "Two failure domains have this name.", "Rename one.");
    if (!vcenters.some((vcenter) => vcenter.server === server))
      report(["server"], "This server is not among vcenters.", "Add it there.");
    for (const [key, kind] of Object.entries({
      computeCluster: "host",
      datastore: "datastore",
      folder: "vm",
      resourcePool: "host",
    })) {
      const path = textAt(topology, key);
      if (!path || (path.includes(`/${kind}/`) && path.includes(topology.datacenter ?? ""))) continue;
      report(["topology", key], `${key} is not a path in this datacenter.`, `Write /<datacenter>/${kind}/<name>.`);
    }
  });
}

/** A host without a role can fill any place. */
function checkHosts(groups: MachineGroups, install: Install): void {
  const roles = listAt(install.config, "platform", "baremetal", "hosts").map((host) => textAt(host, "role"));
  const lacking = (["master", "arbiter", "worker"] as const).reduce(
    (sum, role) => sum + Math.max(0, replicasOf(groups, role) - roles.filter((given) => given === role).length),
    -roles.filter((role) => !role).length,
  );
  if (lacking <= 0) return;
  const cause = `platform.baremetal.hosts lacks ${lacking} of the machines, which only the agent-based installer allows.`;
  const fix =
    "List a host for each replica, or pass --disable hosts-missing. An agent-based install adds MachineConfigs of its own, so its names differ.";
  install.findings.warning("hosts-missing", install.at("platform", "baremetal", "hosts"), cause, fix);
}

const OWN_CHECKS: ByPlatform<(section: Section, install: Install) => void> = {
  aws: checkAws,
  azure: checkAzure,
  gcp: checkGcp,
  ovirt: ({ refusal }) => refusal([], "oVirt is no longer supported.", "Use platform none."),
  vsphere: checkVsphere,
};

export function checkPlatform(groups: MachineGroups, install: Install): void {
  const { config, platform } = install;
  const report = refusalReporter(install, "platform-invalid");
  const section: Section = {
    settings: valueAt(config, "platform", platform),
    refusal: (path, cause, fix) => report(["platform", platform, ...path], cause, fix),
  };
  const capabilities = checkCapabilities(install);
  checkPublishing(install);
  checkCredentialsMode(section, install);
  checkKeys(section, platform);
  checkEndpoints(section, platform);
  OWN_CHECKS[platform]?.(section, install);
  if (platform === "baremetal" && capabilities.has("MachineAPI")) checkHosts(groups, install);
}
