// Reads every input that describes the cluster, as opposed to the release.
import { type Findings, refuse } from "../model/diagnostics/findings";
import { madeAt, named, type Sourced } from "../model/diagnostics/location";
import type { Value } from "../formats/go/value";
import type { Cluster } from "../model/cluster";
import type { InstallConfigFile } from "../model/install-config";
import { type Kinds, type Manifest, singleton } from "../model/manifests";
import type { ConfigMap } from "../model/object";
import { caveatAgentInstall } from "./agent-install";
import { readDocument } from "./documents";
import {
  type ConfigFile,
  openConfigFile,
  readInstallConfig,
  uncheckedPullSecret,
  warnIfEditedSince,
} from "./install-config";
import {
  checkAssetDir,
  findAsset,
  findInstallerFile,
  INSTALLER_FILES,
  type InstallerFile,
  installFiles,
  isMerged,
  pointersIn,
} from "./installer-files";
import { documentsOf } from "./manifest-stream";
import { manifestsIn, readObject } from "./manifests";
import { isFirstLook, type RenderOptions } from "./options";
import { readCertificates } from "./pem";
import { embeddedPullSecret, type PullSecret, readPullSecret } from "./pull-secret";
import type { FileCache } from "./file-cache";
import { sourceOf } from "./source";
import { leftWrapped, type Unwrapped } from "./sources/wrappers";

/** The four objects that upstream's first step reads. */
export type ConfigObjects = Pick<Cluster, "infrastructure" | "network" | "dns" | "proxy">;

export interface GivenCloudConfig extends Sourced<ConfigMap> {
  /** It is the installer's own ConfigMap, which an install rewrites before the operator sees it. */
  readonly awaitsRewrite: boolean;
}

/** What an installer's folder says beyond its manifests. */
export type InstallerState = Pick<ClusterInputs, "pointers" | "beforeIgnitionConfigs">;

export interface ClusterInputs extends Pick<Cluster, "pullSecret" | "rootCA" | "kubeCA" | "cloudProviderCA"> {
  readonly form: ConfigFile["form"];
  /** What that file holds, unchecked. */
  readonly config?: Value;
  /** Only where the installer has not run, so that its work is to be derived. Otherwise `objects` is complete. */
  readonly installConfig?: InstallConfigFile;
  readonly objects: Partial<ConfigObjects>;
  readonly trustBundle?: string;
  readonly cloudConfig?: GivenCloudConfig;
  /** Optional CA files that a flag names but that do not exist, which not every release forgives. */
  readonly absentFiles: readonly { readonly flag: string; readonly path: string }[];
  readonly manifests: readonly Manifest[];
  /** The node configuration inside those manifests, which an install does not open. */
  readonly wrapped?: Unwrapped;
  /** Edited pointer configs, by pool. */
  readonly pointers: ReadonlyMap<string, Sourced<Value>>;
  readonly infraId?: string;
  /** The inputs may be from before the cloud's resources exist, as those of bootkube.sh never are. */
  readonly beforeProvisioning: boolean;
  /** `openshift-install create ignition-configs` has yet to add its manifests. */
  readonly beforeIgnitionConfigs: boolean;
}

interface Lookup {
  readonly options: RenderOptions;
  readonly fileCache: FileCache;
  readonly findings: Findings;
  readonly find: (which: InstallerFile) => string | undefined;
}

const OBJECT_FLAGS = {
  infrastructure: { kind: "Infrastructure", option: "infraConfigFile", flag: "--infra-config-file" },
  network: { kind: "Network", option: "networkConfigFile", flag: "--network-config-file" },
  dns: { kind: "DNS", option: "dnsConfigFile", flag: "--dns-config-file" },
  proxy: { kind: "Proxy", option: "proxyConfigFile", flag: "--proxy-config-file" },
} as const;

/** `fallback` is searched by kind when no file has the installer's name. Without it, the object may be absent. */
function readConfigObject<K extends keyof ConfigObjects>(
  which: K,
  { options, fileCache, findings, find }: Lookup,
  fallback?: readonly Manifest[],
): Sourced<Kinds[(typeof OBJECT_FLAGS)[K]["kind"]]> | undefined {
  const { kind, option, flag } = OBJECT_FLAGS[which];
  const path = options[option] ?? find(which);
  if (path !== undefined) return findings.attempt(() => readObject(fileCache.read(path, flag), kind, findings));
  const found = fallback && singleton(fallback, kind);
  if (fallback && !found) {
    const message = `There is an Infrastructure manifest, so nothing is derived, but there is no ${kind} manifest.`;
    const fix = `Pass ${flag}, or put ${INSTALLER_FILES[which]} with the installer's other files.`;
    findings.error("installer-file-missing", named(flag), message, fix);
  }
  return found;
}

function readTrustBundle({ options, fileCache, findings, find }: Lookup): string | undefined {
  const path = options.additionalTrustBundleConfigFile ?? find("trustBundle");
  const source = path === undefined ? undefined : fileCache.readOptional(path, "--additional-trust-bundle-config-file");
  return source && (readObject(source, "ConfigMap", findings).value.data?.["ca-bundle.crt"] ?? "");
}

function readCloudConfig({ options, fileCache, findings, find }: Lookup): GivenCloudConfig | undefined {
  const rewritten = options.cloudConfigFile ?? findAsset(options, "cloudConfig", fileCache);
  const path = rewritten ?? find("cloudConfig");
  if (path === undefined) return undefined;
  const configMap = readObject(fileCache.read(path, "--cloud-config-file"), "ConfigMap", findings);
  return { ...configMap, awaitsRewrite: rewritten === undefined };
}

function readRootCA({ options, fileCache, findings, find }: Lookup): Buffer {
  const lenient = options.operatorOnly === true;
  const path = options.rootCa ?? findAsset(options, "rootCA", fileCache);
  if (path !== undefined) return readCertificates(fileCache.read(path, "--root-ca"), lenient, findings);
  const configMapPath = find("rootCA");
  if (configMapPath === undefined) {
    if (isFirstLook(options)) return Buffer.from("A stand-in for the cluster's root CA.\n");
    const fix = "Pass --root-ca with a PEM certificate. For a preview, any certificate will do.";
    refuse("flag-missing", undefined, "No root CA is given.", fix);
  }
  const source = fileCache.read(configMapPath, "--asset-dir");
  const text = readObject(source, "ConfigMap", findings).value.data?.["ca.crt"] ?? "";
  return readCertificates(sourceOf(source.name, text, `${source.file} (ca.crt)`), lenient, findings);
}

function readOptionalCAs(lookup: Lookup): Pick<ClusterInputs, "kubeCA" | "cloudProviderCA" | "absentFiles"> {
  const { options, fileCache, findings } = lookup;
  const absentFiles: ClusterInputs["absentFiles"][number][] = [];
  const read = (path: string | undefined, flag: string): Buffer | undefined => {
    if (path === undefined) return undefined;
    const source = fileCache.readOptional(path, flag);
    if (!source) absentFiles.push({ flag, path });
    return source && readCertificates(source, options.operatorOnly === true || source.bytes.length === 0, findings);
  };
  const cloudPath = options.cloudProviderCaFile ?? findAsset(options, "cloudProviderCA", fileCache);
  return {
    kubeCA: findings.attempt(() => read(options.kubeCa ?? findAsset(options, "kubeCA", fileCache), "--kube-ca")),
    cloudProviderCA: findings.attempt(() => read(cloudPath, "--cloud-provider-ca-file")),
    absentFiles,
  };
}

function findPullSecret(lookup: Lookup, config: ConfigFile, installConfig?: InstallConfigFile): PullSecret {
  const { options, fileCache, findings, find } = lookup;
  const operatorOnly = options.operatorOnly === true;
  const path = options.pullSecret ?? find("pullSecret");
  if (path !== undefined) return readPullSecret(fileCache.read(path, "--pull-secret"), operatorOnly, findings);
  if (operatorOnly && config.form === "config-map") {
    refuse("flag-missing", undefined, "An install cannot do without a pull secret.", "Pass --pull-secret.");
  }
  const text = installConfig && madeAt(installConfig.value.pullSecret, installConfig.at("pullSecret"));
  return embeddedPullSecret(text ?? uncheckedPullSecret(config), findings);
}

function readPointers({ options, fileCache, findings }: Lookup): Map<string, Sourced<Value>> {
  const pointers = new Map<string, Sourced<Value>>();
  const { assetDir, operatorOnly } = options;
  const found = assetDir === undefined || operatorOnly ? {} : pointersIn(assetDir, fileCache);
  for (const [pool, path] of Object.entries({ ...found, ...options.pointerIgnition })) {
    if (operatorOnly) {
      const message = "--operator-only makes no MachineConfig, so the edits to pointer configs are left out.";
      findings.warning("flag-unused", named("--pointer-ignition"), message, "Drop one of the two flags.");
    } else {
      findings.attempt(() => pointers.set(pool, readDocument(fileCache.read(path, "--pointer-ignition"), findings)));
    }
  }
  return pointers;
}

function openConfig(options: RenderOptions, fileCache: FileCache): { path: string; config: ConfigFile } {
  if (options.assetDir !== undefined) checkAssetDir(options.assetDir, fileCache);
  const path = options.installConfig ?? findInstallerFile("config", options, fileCache);
  if (path === undefined) {
    const fix = `Pass --install-config, or an --asset-dir that has manifests/${INSTALLER_FILES.config}.`;
    refuse("flag-missing", undefined, "No install-config is given.", fix);
  }
  return { path, config: openConfigFile(fileCache.read(path, "--install-config")) };
}

/** Stops the run only where nothing further can be checked; other errors stay in `findings`. */
export function readClusterInputs(options: RenderOptions, fileCache: FileCache, findings: Findings): ClusterInputs {
  const { path, config } = findings.attempt(() => openConfig(options, fileCache)) ?? {};
  // Every other file would be missed too, since that is where they are looked for.
  if (!config && options.assetDir !== undefined) return findings.stop();
  const beside = config?.form === "config-map" ? path : undefined;
  const lookup: Lookup = {
    options,
    fileCache,
    findings,
    find: (which) => findInstallerFile(which, options, fileCache, beside),
  };
  const files = options.operatorOnly ? [] : installFiles(options, fileCache, findings);
  const manifests = files.flatMap((file) => manifestsIn(file, findings));
  const wrapped = leftWrapped(
    files.flatMap((file) => documentsOf(file).value ?? []),
    findings,
  );
  caveatAgentInstall(options, manifests, fileCache, findings);

  const installerHasRun =
    (options.infraConfigFile ?? lookup.find("infrastructure") ?? singleton(manifests, "Infrastructure")) !== undefined;
  const installConfig =
    installerHasRun || !config ? undefined : findings.attempt(() => readInstallConfig(config, findings));
  const copy = installerHasRun && config?.form === "install-config" ? lookup.find("config") : undefined;
  if (config && copy) findings.attempt(() => warnIfEditedSince(config, fileCache.read(copy, "--asset-dir"), findings));
  const fallback = installerHasRun && config ? manifests : undefined;
  const objects = {
    infrastructure: readConfigObject("infrastructure", lookup, fallback),
    network: readConfigObject("network", lookup, fallback),
    dns: readConfigObject("dns", lookup, fallback),
    proxy: readConfigObject("proxy", lookup, fallback),
  };
  const isUsable = installerHasRun ? Object.values(objects).every(Boolean) : installConfig !== undefined;
  // Upstream opens the cloud config only if the Infrastructure names one.
  const wantsCloudConfig = !installerHasRun || objects.infrastructure?.value.spec?.cloudConfig?.name;

  const rootCA = findings.attempt(() => readRootCA(lookup));
  const pullSecret =
    isUsable && config ? findings.attempt(() => findPullSecret(lookup, config, installConfig)) : undefined;
  const rest = {
    ...readOptionalCAs(lookup),
    trustBundle: findings.attempt(() => readTrustBundle(lookup)),
    cloudConfig: wantsCloudConfig ? findings.attempt(() => readCloudConfig(lookup)) : undefined,
    pointers: readPointers(lookup),
  };
  if (!config || !rootCA || !pullSecret) return findings.stop();
  const beforeProvisioning = !installerHasRun || (options.assetDir !== undefined && !options.operatorOnly);
  const { infraId, assetDir } = options;
  const beforeIgnitionConfigs =
    !installerHasRun || (assetDir !== undefined && !options.operatorOnly && !isMerged(assetDir, fileCache));
  return {
    ...rest,
    form: config.form,
    config: config.parsed.value?.value,
    installConfig,
    objects,
    rootCA,
    pullSecret,
    manifests,
    wrapped,
    infraId,
    beforeProvisioning,
    beforeIgnitionConfigs,
  };
}
