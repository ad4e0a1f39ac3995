// What a render needs and the manifests do not say: a release's images, and a cluster.
import { deriveInstall } from "../../engine/installer/derive";
import { configObject } from "../../engine/installer/install";
import { cpuPartitioningConfigs } from "../../engine/tuning/cpu-partitioning";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { madeAt, named } from "../../model/diagnostics/location";
import type { ConfigObjects } from "../../load/cluster-inputs";
import type { Payload } from "../../load/payload";
import type { Cluster } from "../../model/cluster";
import type { Images, TaggedImage } from "../../model/images";
import { copyTogether, type Manifest, ofKind, singleton } from "../../model/manifests";
import { ROLE_LABEL } from "../../model/machine-config";
import { identify } from "../../releases/identify";
import { ASSUMED_STREAMS, standInReleaseImage } from "../../releases/os-eras";
import { NEWEST_MINOR, OLDEST_MINOR, type Release, versionRank } from "../../releases/release";
import type { LintInputs } from "./read";

const PLACE = named("stand-in cluster");
const IMAGE = `registry.example.com/stand-in@sha256:${"0".repeat(64)}`;

export const STAND_IN_IMAGES: Images = {
  os: IMAGE,
  osExtensions: IMAGE,
  machineConfigOperator: IMAGE,
  pod: IMAGE,
  keepalived: IMAGE,
  coredns: IMAGE,
  haproxy: IMAGE,
  baremetalRuntimeCfg: IMAGE,
  kubeRbacProxy: IMAGE,
  dockerRegistry: IMAGE,
};

/** A FeatureGate's status names the payload, and so completes a version that is absent or only a minor. */
function versionOf(given: string | undefined, manifests: readonly Manifest[]): string {
  if (given && versionRank(given) === undefined) {
    const message = `${JSON.stringify(given)} is not a version.`;
    refuse("flag-invalid", named("--payload-version"), message, `Write it as ${NEWEST_MINOR} or ${NEWEST_MINOR}.3.`);
  }
  if (given && !/^\d+\.\d+$/.test(given)) return given;
  const listed = singleton(manifests, "FeatureGate")?.value.status?.featureGates ?? [];
  const fitting = listed.find(({ version = "" }) => !given || version.startsWith(`${given}.`));
  return fitting?.version || `${given || NEWEST_MINOR}.0`;
}

export function standInPayload(given: string | undefined, manifests: readonly Manifest[], findings: Findings): Payload {
  const image: TaggedImage = { image: IMAGE, annotations: {}, location: () => PLACE };
  const tags = Object.keys(ASSUMED_STREAMS).flatMap((tag) => [tag, `${tag}-extensions`]);
  const imageStream = {
    name: versionOf(given, manifests),
    annotations: {},
    tags: new Map(tags.map((tag) => [tag, image])),
  };
  const identity = identify(imageStream);
  const { version, minor, matchedBy } = identity.release;
  if (matchedBy === "nearest") {
    const message = `Release ${version} is outside ${OLDEST_MINOR} to ${NEWEST_MINOR}, so the rules are those of ${minor}.`;
    findings.note("release-not-matched", undefined, message, "Treat the result as a guide.");
  }
  return { ...identity, imageStream, releaseImage: standInReleaseImage(identity.osTags), releaseImageIsMadeUp: true };
}

/** Nothing else says whether the cluster has an arbiter, so a manifest for one is taken at its word. */
function mentionsArbiter(manifests: readonly Manifest[]): boolean {
  const selectors = [...ofKind(manifests, "KubeletConfig"), ...ofKind(manifests, "ContainerRuntimeConfig")].map(
    ({ value }) => value.spec?.machineConfigPoolSelector,
  );
  const roles = ofKind(manifests, "MachineConfig").map(({ value }) => value.metadata?.labels?.[ROLE_LABEL]);
  return roles.includes("arbiter") || JSON.stringify(selectors).includes('/arbiter"');
}

function plainObjects(manifests: readonly Manifest[], release: Release): ConfigObjects {
  const hasArbiter = release.bootstrap.hasArbiterPool && mentionsArbiter(manifests);
  const status = {
    infrastructureName: "cluster",
    platformStatus: { type: "None" },
    apiServerURL: "https://api.cluster.example.com:6443",
    apiServerInternalURI: "https://api-int.cluster.example.com:6443",
    controlPlaneTopology: hasArbiter ? "HighlyAvailableArbiter" : "HighlyAvailable",
    infrastructureTopology: "HighlyAvailable",
  };
  const spec = { serviceNetwork: ["172.30.0.0/16"], networkType: "OVNKubernetes" };
  return {
    infrastructure: madeAt(configObject("Infrastructure", { status }), PLACE),
    network: madeAt(configObject("Network", { spec }), PLACE),
    dns: madeAt(configObject("DNS", { spec: { baseDomain: "cluster.example.com" } }), PLACE),
    proxy: madeAt(configObject("Proxy", {}), PLACE),
  };
}

/** The cluster that the installer's manifests or an install-config describe, or else a plain one without a platform. */
export function standInCluster(
  { manifests, installConfig }: LintInputs,
  release: Release,
  findings: Findings,
): Cluster {
  const installed = singleton(manifests, "Infrastructure");
  const derived =
    installConfig && !installed
      ? findings.attempt(() => deriveInstall(installConfig, { manifests }, release, findings))
      : undefined;
  const plain = derived ?? plainObjects(manifests, release);
  const infrastructure = installed ?? plain.infrastructure;
  const all = copyTogether(derived?.manifests ?? [], manifests);
  const noSecret = Buffer.from('{"auths":{}}');
  return {
    infrastructure,
    network: (installed && singleton(manifests, "Network")) ?? plain.network,
    dns: (installed && singleton(manifests, "DNS")) ?? plain.dns,
    proxy: (installed && singleton(manifests, "Proxy")) ?? plain.proxy,
    trustBundle: derived?.trustBundle,
    cloudConfig: "",
    pullSecret: { manifest: noSecret, json: noSecret },
    rootCA: Buffer.from("stand-in\n"),
    manifests: copyTogether(cpuPartitioningConfigs(infrastructure, all, release), all),
  };
}
