// A render of manifests alone. Stand-ins take the place of what they do not say: a release's images, and a cluster.
import type { Value } from "../formats/go/value";
import type { ClusterInputs, ConfigObjects, InstallerState } from "../load/cluster-inputs";
import { gatedVersions, type InputObject } from "../load/collection";
import { releaseStatedIn } from "../load/dump";
import type { Inputs } from "../load/inputs";
import { configObjectsIn, type InstallerFile, installerManifest } from "../load/installer-files";
import { type Payload, readPayload, releasePlace } from "../load/payload";
import { dockerConfigIn, embeddedPullSecret } from "../load/pull-secret";
import { readReleaseTemplates, readTuningAssets, type ReleasePlace } from "../load/release-folder";
import type { FileCache } from "../load/file-cache";
import { type Diagnostic, type Findings, Refusal } from "../model/diagnostics/findings";
import { madeAt, named, type Sourced } from "../model/diagnostics/location";
import { errorsOf, outcomeOf } from "../model/diagnostics/outcome";
import type { InstallConfig } from "../model/install-config";
import { ROLE_LABEL } from "../model/machine-config";
import { type Kinds, type Manifest, ofKind } from "../model/manifests";
import { pickRelease, type Stated } from "../releases/identify";
import { standInReleaseImage } from "../releases/os-images";
import { NEWEST_MINOR, OLDEST_MINOR, type Release, versionRank } from "../releases/release";
import { configObject } from "./installer/install";
import { showsPartitioning } from "./tuning/cpu-partitioning";

const PLACE = named("stand-in cluster");
const NO_CREDENTIALS = Buffer.from('{"auths":{}}');

export interface TargetOptions {
  /** Such as `4.20` or `4.20.3`. Default: the version that the inputs state, or else the newest release. */
  readonly payloadVersion?: string;
  /** A folder written by `extract`, for that release's own templates, gates and images. */
  readonly release?: string | ReleasePlace;
  /** The Node Tuning Operator's scripts and templates. Default: the release folder's. */
  readonly tuningAssets?: string;
}

/** The release to render for. */
export interface Target extends Pick<Inputs, "payload" | "templates"> {
  /** Neither a flag nor an input names a release. */
  readonly isAssumed?: boolean;
}

/** What objects say of their release. A FeatureGate knows the payload's version, and a rendered config the commit too. */
export function statedBy(objects: readonly InputObject[], isDump: boolean): Stated[] {
  return [...(isDump ? releaseStatedIn(objects) : []), ...gatedVersions(objects).map((version) => ({ version }))];
}

/** A fault in a release folder is refused, and is no finding about the manifests. */
export function targetOf(options: TargetOptions, stated: readonly Stated[], fileCache: FileCache): Target {
  const place = releasePlace(options, fileCache);
  const { payloadVersion, tuningAssets } = options;
  if (!place) {
    const assets = tuningAssets ? readTuningAssets(tuningAssets, "--tuning-assets", fileCache) : undefined;
    const isAssumed = !payloadVersion && stated.length === 0;
    return { payload: { ...standInPayload(payloadVersion, stated), tuningAssets: assets }, isAssumed };
  }
  const read = outcomeOf((findings) =>
    readPayload({ release: place, payloadVersion, tuningAssets }, fileCache, findings),
  );
  if (!read.value || errorsOf(read).length > 0) throw new Refusal(read.diagnostics);
  return { payload: read.value, templates: readReleaseTemplates(place) };
}

function standInPayload(asked: string | undefined, stated: readonly Stated[]): Payload {
  const picked = pickRelease({ asked, stated });
  return { ...picked, releaseImage: standInReleaseImage(picked.osTags), releaseImageIsMadeUp: true };
}

/** For a finding that may not hold for the user's own release. */
export function withAssumption(found: Diagnostic, { isAssumed, payload }: Target): Diagnostic {
  const hint = `No release was given, so ${payload.release.minor} is assumed: name yours with --payload-version.`;
  return isAssumed ? { ...found, fix: `${found.fix} ${hint}` } : found;
}

export function reportUnmatched(
  { version, minor, matchedBy }: Release,
  severity: "warning" | "note",
  findings: Findings,
): void {
  if (matchedBy !== "nearest" || versionRank(version) === undefined) return;
  const message = `Release ${version} is outside ${OLDEST_MINOR} to ${NEWEST_MINOR}, so the rules are those of ${minor}.`;
  findings[severity]("release-not-matched", undefined, message, "Treat the result as a guide.");
}

/** Nothing else says whether the cluster has an arbiter, so a manifest for one is taken at its word. */
function mentionsArbiter(manifests: readonly Manifest[]): boolean {
  const selectors = [...ofKind(manifests, "KubeletConfig"), ...ofKind(manifests, "ContainerRuntimeConfig")].map(
    ({ value }) => value.spec?.machineConfigPoolSelector,
  );
  const roles = ofKind(manifests, "MachineConfig").map(({ value }) => value.metadata?.labels?.[ROLE_LABEL]);
  return roles.includes("arbiter") || JSON.stringify(selectors).includes('/arbiter"');
}

function plainObjects(hasArbiter: boolean, isPartitioned: boolean): ConfigObjects {
  const status = {
    infrastructureName: "cluster",
    platformStatus: { type: "None" },
    apiServerURL: "https://api.cluster.example.com:6443",
    apiServerInternalURI: "https://api-int.cluster.example.com:6443",
    controlPlaneTopology: hasArbiter ? "HighlyAvailableArbiter" : "HighlyAvailable",
    infrastructureTopology: "HighlyAvailable",
    ...(isPartitioned && { cpuPartitioning: "AllNodes" }),
  };
  const spec = { serviceNetwork: ["172.30.0.0/16"], networkType: "OVNKubernetes" };
  return {
    infrastructure: madeAt(configObject("Infrastructure", { status }), PLACE),
    network: madeAt(configObject("Network", { spec }), PLACE),
    dns: madeAt(configObject("DNS", { spec: { baseDomain: "cluster.example.com" } }), PLACE),
    proxy: madeAt(configObject("Proxy", {}), PLACE),
  };
}

export interface Described {
  readonly manifests: readonly Manifest[];
  readonly installConfig?: Sourced<InstallConfig>;
  readonly installer?: InstallerState;
  /** The cluster runs, so the installer has nothing to add. */
  readonly isDump?: boolean;
}

function pullSecretOf({ manifests, installConfig }: Described): ClusterInputs["pullSecret"] {
  const secret = installerManifest(manifests, "pullSecret", "Secret");
  const text = dockerConfigIn(secret?.value)?.toString() ?? installConfig?.value.pullSecret;
  // Manifests in a repository rightly lack the real one.
  const { value } = outcomeOf((findings) => embeddedPullSecret(madeAt(text, PLACE), findings));
  return value ?? { manifest: NO_CREDENTIALS, json: NO_CREDENTIALS };
}

/** The cluster that the installer's manifests or an install-config describe, or else a plain one without a platform. */
function standInCluster(described: Described, release: Release): ClusterInputs {
  const { manifests, isDump } = described;
  const given = configObjectsIn(manifests);
  const installConfig = given.infrastructure ? undefined : described.installConfig;
  const plain: Partial<ConfigObjects> = installConfig
    ? {}
    : plainObjects(release.bootstrap.hasArbiterPool && mentionsArbiter(manifests), showsPartitioning(manifests));
  const configMap = (which: InstallerFile): Manifest<Kinds["ConfigMap"]> | undefined =>
    installerManifest(manifests, which, "ConfigMap");
  const cloudConfig = configMap("cloudConfig");
  const anyCloudConfig = madeAt({ apiVersion: "v1", kind: "ConfigMap", data: { "cloud.conf": "stand-in\n" } }, PLACE);
  return {
    form: "install-config",
    config: (described.installConfig?.value ?? configMap("config")?.value) as Value | undefined,
    installConfig,
    objects: {
      infrastructure: given.infrastructure ?? plain.infrastructure,
      network: given.network ?? plain.network,
      dns: given.dns ?? plain.dns,
      proxy: given.proxy ?? plain.proxy,
    },
    trustBundle: configMap("trustBundle")?.value.data?.["ca-bundle.crt"],
    cloudConfig: cloudConfig
      ? { ...cloudConfig, awaitsRewrite: true }
      : given.infrastructure && { ...anyCloudConfig, awaitsRewrite: false },
    pullSecret: pullSecretOf(described),
    rootCA: Buffer.from(configMap("rootCA")?.value.data?.["ca.crt"] || "stand-in\n"),
    absentFiles: [],
    manifests,
    pointers: new Map(),
    beforeProvisioning: !isDump,
    beforeIgnitionConfigs: installConfig !== undefined,
    ...described.installer,
  };
}

export function standInInputs(described: Described, target: Target): Inputs {
  return { ...target, options: {}, cluster: standInCluster(described, target.payload.release) };
}
