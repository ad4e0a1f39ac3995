// The installer's cloud config, as far as the install-config alone tells it.
import { toJsonInOrder } from "../../formats/go/json";
import { type Install, notKnownOffline, USE_ASSET_DIR } from "./install";
import { cloudIpFamily } from "./networks";
import { vsphereCloudConfig } from "./vsphere";

const FIX = `${USE_ASSET_DIR} Or pass --cloud-config-file.`;

function awsText(install: Install): string {
  const family = cloudIpFamily(install);
  const families = family?.startsWith("DualStack") ? ["ipv4", "ipv6"] : [];
  if (family === "DualStackIPv6Primary") families.reverse();
  return `[Global]\n${families.map((name) => `NodeIPFamilies=${name}\n`).join("")}`;
}

function gcpText({ config, infraId }: Install): string {
  const { projectID = "", computeSubnet, networkProjectID } = config.platform?.gcp ?? {};
  const line = (key: string, value: string): string => `${key.padEnd(15)} = ${value}\n`;
  return [
    "[global]\n",
    line("project-id", projectID),
    line("regional", "true"),
    line("multizone", "true"),
    ...["master", "control-plane", "worker"].map((role) => line("node-tags", `${infraId}-${role}`)),
    line("node-instance-prefix", infraId),
    line("external-instance-groups-prefix", infraId),
    line("subnetwork-name", computeSubnet || `${infraId}-worker-subnet`),
    networkProjectID ? line("network-project-id", networkProjectID) : "",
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
