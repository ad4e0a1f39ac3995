// Does the installer's work: from an install-config to the manifests that reach nodes.
import type { Findings } from "../../model/diagnostics/findings";
import { madeAt, type Sourced } from "../../model/diagnostics/location";
import type { ClusterInputs, ConfigObjects } from "../../load/cluster-inputs";
import type { InstallConfigFile } from "../../model/install-config";
import type { Manifest } from "../../model/manifests";
import type { Release } from "../../releases/release";
import { derivedCloudConfig } from "./cloud-config";
import {
  checkGatedSettings,
  checkSwitches,
  featureGateManifests,
  knownSettings,
  osImageStreamManifests,
} from "./features";
import { checkInfraId, checkNames, domainOf, platformOf, stableInfraId } from "./identity";
import { dnsManifest, infrastructureManifest } from "./infrastructure";
import type { Install } from "./install";
import { checkSshKey, trustBundleOf } from "./keys";
import { installerMachineConfigs } from "./machine-configs";
import { checkMachineGroups, machineGroupsOf } from "./machines";
import { mirrorManifests } from "./mirrors";
import { checkNetworks } from "./network-checks";
import { networkManifest, networksOf } from "./networks";
import { checkPlatform } from "./platform-checks";
import { checkProxy, proxyManifest } from "./proxy";
import { vipsOf } from "./vips";

export interface Derived extends ConfigObjects {
  readonly trustBundle?: string;
  /** A function, because asking for it may cost fidelity. */
  readonly cloudConfig: () => Sourced<string>;
  readonly manifests: readonly Manifest[];
}

export function deriveInstall(
  installConfig: InstallConfigFile,
  inputs: Pick<ClusterInputs, "infraId" | "manifests">,
  release: Release,
  findings: Findings,
): Derived {
  const { at } = installConfig;
  const config = knownSettings(installConfig, release.cluster, findings);
  const platform = platformOf(installConfig, findings);
  const infraId = inputs.infraId ?? stableInfraId(config);
  const install: Install = {
    config,
    at,
    platform,
    domain: domainOf(config),
    infraId,
    installer: release.cluster,
    findings,
  };
  const networks = networksOf(install);
  const groups = machineGroupsOf(install);

  if (inputs.infraId !== undefined) checkInfraId(inputs.infraId, findings);
  checkNames(install);
  checkNetworks(networks, install);
  checkMachineGroups(groups, install);
  checkProxy(install, networks);
  checkSshKey(install);
  checkSwitches(install);
  checkGatedSettings(install);
  checkPlatform(groups, install);

  return {
    infrastructure: infrastructureManifest({ ...install, networks, groups, vips: vipsOf(install, networks) }),
    network: networkManifest(install, networks),
    dns: dnsManifest(install),
    proxy: proxyManifest(install, networks),
    trustBundle: trustBundleOf(install),
    cloudConfig: () => madeAt(derivedCloudConfig(install, inputs.infraId === undefined), at("platform", platform)),
    manifests: [
      ...mirrorManifests(install),
      ...featureGateManifests(install, inputs.manifests),
      ...osImageStreamManifests(install, release),
      ...installerMachineConfigs(install, groups, networks),
    ],
  };
}
