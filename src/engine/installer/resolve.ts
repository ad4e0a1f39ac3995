// Puts together what the user gave and what an install would still make, up to the operator's step.
import { isDeepStrictEqual } from "node:util";
import type { Findings } from "../../model/diagnostics/findings";
import { named, type Sourced } from "../../model/diagnostics/location";
import { errorsOf, outcomeOf } from "../../model/diagnostics/outcome";
import type { ClusterInputs, ConfigObjects } from "../../load/cluster-inputs";
import { refuseUnreadable } from "../../load/source";
import type { Cluster } from "../../model/cluster";
import type { Infrastructure } from "../../model/cluster-config";
import { copyTogether } from "../../model/manifests";
import { cloudStatus, hasArbiter, hasHostedDns, platformName } from "../../model/platform";
import { neighboursOf, type Release } from "../../releases/release";
import { givenCloudConfig, rewriteCloudConfig } from "./cloud-config";
import { checkConflicts, checkInstallerVersion } from "./conflicts";
import { type Derived, deriveInstall } from "./derive";
import { notKnownOffline } from "./install";
import { azurePartitionConfigs, pointerEditConfigs } from "./pointer-edits";

/** From the range that is reserved for documentation. */
const STAND_IN_LOAD_BALANCERS = {
  apiLoadBalancerIPs: ["192.0.2.1"],
  apiIntLoadBalancerIPs: ["192.0.2.2"],
};

/** Cluster-hosted DNS cannot render without the addresses that the installer patches in after provisioning. */
function withLoadBalancers(infrastructure: Sourced<Infrastructure>, findings: Findings): Sourced<Infrastructure> {
  const { value, at } = infrastructure;
  const cloud = cloudStatus(value);
  if (!hasHostedDns(value) || cloud?.cloudLoadBalancerConfig?.clusterHosted) return infrastructure;
  const reason = "Cluster-hosted DNS needs the addresses of load balancers that do not exist yet; 192.0.2.x stands in.";
  const fix = "Pass --infra-config-file, with the Infrastructure from the bootstrap host.";
  notKnownOffline(findings, at("status", "platformStatus"), reason, fix);
  const cloudLoadBalancerConfig = { ...cloud?.cloudLoadBalancerConfig, clusterHosted: STAND_IN_LOAD_BALANCERS };
  const status = {
    ...value.status?.platformStatus,
    [platformName(value)]: { ...cloud, cloudLoadBalancerConfig },
  };
  return { value: { ...value, status: { ...value.status, platformStatus: status } }, at };
}

/** A file that the user gave wins over what is derived. */
function configObjects({ objects }: ClusterInputs, derived: Derived | undefined, findings: Findings): ConfigObjects {
  const pick = <K extends keyof ConfigObjects>(key: K): ConfigObjects[K] =>
    (objects[key] ?? derived?.[key] ?? findings.stop()) as ConfigObjects[K];
  return { infrastructure: pick("infrastructure"), network: pick("network"), dns: pick("dns"), proxy: pick("proxy") };
}

function cloudConfigOf(
  { value: infrastructure, at }: Sourced<Infrastructure>,
  { cloudConfig }: ClusterInputs,
  derived: Derived | undefined,
  release: Release,
  findings: Findings,
): string {
  if (!infrastructure.spec?.cloudConfig?.name) return "";
  if (cloudConfig) return givenCloudConfig(cloudConfig, infrastructure, release, findings);
  if (derived) return rewriteCloudConfig(derived.cloudConfig(), infrastructure, findings);
  const fix = "Pass --cloud-config-file, or put cloud-provider-config.yaml with the installer's other files.";
  findings.error(
    "cloud-config-invalid",
    at("spec", "cloudConfig"),
    "The Infrastructure names a cloud config, but none is given.",
    fix,
  );
  return "";
}

/** What an install would put in tls/cloud-ca-cert.pem, where that step has not run. */
function impliedCloudCA({ cloudConfig, installConfig }: ClusterInputs): Buffer | undefined {
  const aws = installConfig?.value.platform?.aws;
  const text = cloudConfig?.awaitsRewrite
    ? cloudConfig.value.data?.["ca-bundle.pem"]
    : /^us-isob?-/.test(aws?.region ?? "") && installConfig?.value.additionalTrustBundle;
  return text ? Buffer.from(text) : undefined;
}

function checkFlags(
  { absentFiles, infraId, installConfig }: ClusterInputs,
  release: Release,
  findings: Findings,
): void {
  for (const { path, flag } of release.cluster.toleratesAbsentCAFiles ? [] : absentFiles) {
    findings.attempt(() => refuseUnreadable(path, flag, "it does not exist"));
  }
  if (infraId !== undefined && !installConfig) {
    findings.warning(
      "flag-unused",
      named("--infra-id"),
      "The Infrastructure manifest has its own ID.",
      "Drop --infra-id.",
    );
  }
}

/** All that an install has by the time it calls the operator: what was given, and whatever is still to be made. */
export function resolveCluster(inputs: ClusterInputs, release: Release, findings: Findings): Cluster {
  const cluster = clusterOf(inputs, release, findings);
  checkInstallerVersion(cluster, release, findings);
  for (const { minor, cluster: installer } of neighboursOf(release)) {
    const neighbour = { ...release, cluster: installer };
    const other = outcomeOf((found) => clusterOf(inputs, neighbour, found));
    // An installer that refuses these inputs is not the one that installs them.
    if (!other.value || errorsOf(other).length > 0) continue;
    if (isDeepStrictEqual(whatReachesNodes(other.value, neighbour), whatReachesNodes(cluster, release))) continue;
    findings.approximate(
      `The installers of ${minor} and ${release.minor} differ for this cluster, and this release may have either.`,
      `Pass --asset-dir with the folder that its own installer wrote, or use a later build of ${release.minor}.`,
    );
  }
  return cluster;
}

function whatReachesNodes(
  { manifests, cloudConfig, trustBundle, proxy, infrastructure: { value } }: Cluster,
  release: Release,
): unknown {
  const { controlPlaneTopology, cpuPartitioning } = value.status ?? {};
  const partitionsArbiter = hasArbiter(value) && cpuPartitioning === "AllNodes" && release.cluster.partitionsArbiter;
  const objects = manifests.map((manifest) => manifest.value);
  return [
    objects,
    cloudConfig,
    trustBundle,
    proxy.value.status,
    controlPlaneTopology,
    hasHostedDns(value),
    partitionsArbiter,
  ];
}

function clusterOf(inputs: ClusterInputs, release: Release, findings: Findings): Cluster {
  const { installConfig, pullSecret, rootCA, kubeCA } = inputs;
  checkFlags(inputs, release, findings);
  const derived = installConfig && deriveInstall(installConfig, inputs, release, findings);
  const objects = configObjects(inputs, derived, findings);
  const infrastructure = inputs.beforeProvisioning
    ? withLoadBalancers(objects.infrastructure, findings)
    : objects.infrastructure;
  const manifests = copyTogether(derived?.manifests ?? [], inputs.manifests);
  const surroundings = { infrastructure, rootCA, manifests };
  const cluster = {
    ...objects,
    infrastructure,
    trustBundle: inputs.trustBundle ?? derived?.trustBundle,
    cloudConfig: findings.attempt(() => cloudConfigOf(infrastructure, inputs, derived, release, findings)) ?? "",
    installConfig: inputs.config,
    pullSecret,
    rootCA,
    kubeCA,
    cloudProviderCA: inputs.cloudProviderCA ?? impliedCloudCA(inputs),
    manifests: copyTogether(
      manifests,
      azurePartitionConfigs(inputs, surroundings, release.cluster, findings),
      pointerEditConfigs(inputs.pointers, surroundings, findings),
    ),
  };
  checkConflicts(cluster, findings);
  return cluster;
}
