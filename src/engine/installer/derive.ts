// Does the installer's work: from an install-config to the manifests that reach nodes.
import type { Findings } from "../../model/diagnostics/findings";
import { madeAt, type Sourced } from "../../model/diagnostics/location";
import type { ClusterInputs, ConfigObjects } from "../../load/cluster-inputs";
import type { InstallConfig } from "../../model/install-config";
import type { Manifest } from "../../model/manifests";
import type { Release } from "../../releases/release";
import { derivedCloudConfig } from "./cloud-config-text";
import { checkAvailability, checkCapabilities, featureGateManifests, osImageStreamManifests } from "./features";
import { checkInfraId, checkNames, domainOf, platformOf, stableInfraId } from "./identity";
import { dnsManifest, infrastructureManifest } from "./infrastructure";
import type { Install } from "./install";
import { installerMachineConfigs } from "./machine-configs";
import { checkPools, poolsOf } from "./machine-pools";
import { mirrorManifests } from "./mirrors";
import { checkNetworks } from "./network-checks";
import { networkManifest, networksOf } from "./networks";
import { checkProxy, proxyManifest } from "./proxy";
import { checkSshKey } from "./ssh-key";
import { trustBundleOf } from "./trust-bundle";
import { vipsOf } from "./vips";

export interface Derived extends ConfigObjects {
  readonly trustBundle?: string;
  /** A function, because asking for it may cost fidelity. */
  readonly cloudConfig: () => Sourced<string>;
  readonly manifests: readonly Manifest[];
}

export function deriveInstall(
  installConfig: Sourced<InstallConfig>,
  inputs: Pick<ClusterInputs, "infraId" | "manifests">,
  release: Release,
  findings: Findings,
): Derived {
  const { value: config, at } = installConfig;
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
  const pools = poolsOf(install);

  if (inputs.infraId !== undefined) checkInfraId(inputs.infraId, findings);
  checkNames(install);
  checkNetworks(networks, install);
  checkPools(pools, install);
  checkProxy(install, networks);
  checkSshKey(install);
  checkCapabilities(install);
  checkAvailability(install);

  return {
    infrastructure: infrastructureManifest({ ...install, networks, pools, vips: vipsOf(install, networks) }),
    network: networkManifest(install, networks),
    dns: dnsManifest(install),
    proxy: proxyManifest(install, networks),
    trustBundle: trustBundleOf(install),
    cloudConfig: () => madeAt(derivedCloudConfig(install, inputs.infraId === undefined), at("platform", platform)),
    manifests: [
      ...mirrorManifests(install),
      ...featureGateManifests(install, inputs.manifests),
      ...osImageStreamManifests(install),
      ...installerMachineConfigs(install, pools, networks),
    ],
  };
}
