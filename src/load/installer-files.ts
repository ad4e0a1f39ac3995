// Where the installer's files are, when no flag says.
import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Findings, refuse } from "../model/diagnostics/findings";
import { copyTogether, type Manifest, singleton } from "../model/manifests";
import { isFolder } from "./folders";
import { readManifests } from "./manifests";
import type { RenderOptions } from "./options";

export const INSTALLER_FILES = {
  config: "cluster-config.yaml",
  infrastructure: "cluster-infrastructure-02-config.yml",
  network: "cluster-network-02-config.yml",
  dns: "cluster-dns-02-config.yml",
  proxy: "cluster-proxy-01-config.yaml",
  trustBundle: "user-ca-bundle-config.yaml",
  cloudConfig: "cloud-provider-config.yaml",
  pullSecret: "openshift-config-secret-pull-secret.yaml",
  rootCA: "kube-system-configmap-root-ca.yaml",
} as const;

/** What bootkube.sh's folder has beyond the manifests. */
const ASSET_FILES = {
  rootCA: "tls/root-ca.crt",
  kubeCA: "tls/kube-apiserver-complete-client-ca-bundle.crt",
  cloudProviderCA: "tls/cloud-ca-cert.pem",
  cloudConfig: "config-bootstrap/cloud-provider-config-generated.yaml",
} as const;

const FEATURE_GATE_FILE = "99_feature-gate.yaml";

export type InstallerFile = keyof typeof INSTALLER_FILES;

export function checkAssetDir(assetDir: string): void {
  if (isFolder(join(assetDir, "manifests"))) return;
  refuse(
    "file-unreadable",
    { file: assetDir, name: basename(assetDir) },
    isFolder(assetDir) ? "This folder has no manifests/ in it." : "This is not a folder.",
    'Give --asset-dir the folder that "openshift-install create manifests" wrote, before a later step consumes them.',
  );
}

export function findAsset({ assetDir }: RenderOptions, which: keyof typeof ASSET_FILES): string | undefined {
  const path = assetDir === undefined ? undefined : join(assetDir, ASSET_FILES[which]);
  return path !== undefined && existsSync(path) ? path : undefined;
}

/** A day-0 file replaces the installer's of that name; then comes the ConfigMap's folder, then the asset folder. */
export function findInstallerFile(
  which: InstallerFile,
  options: RenderOptions,
  configMap?: string,
): string | undefined {
  const name = INSTALLER_FILES[which];
  const { manifests = [], assetDir } = options;
  return [
    ...manifests.toReversed().map((path) => (basename(path) === name ? path : join(path, name))),
    ...(configMap === undefined || configMap === "-" ? [] : [join(dirname(configMap), name)]),
    ...(assetDir === undefined ? [] : [join(assetDir, "openshift", name), join(assetDir, "manifests", name)]),
  ].find((path) => existsSync(path));
}

/** Whether bootkube.sh has copied openshift/ over manifests/. Its next step completes the FeatureGate there. */
function isMerged(assetDir: string): boolean {
  if (existsSync(join(assetDir, ASSET_FILES.rootCA))) return true;
  const manifests = readManifests([join(assetDir, "manifests", FEATURE_GATE_FILE)], new Findings());
  return Boolean(singleton(manifests, "FeatureGate")?.value.status?.featureGates?.length);
}

/** The asset folder's manifests and the user's. */
export function readAllManifests({ assetDir, manifests = [] }: RenderOptions, findings: Findings): Manifest[] {
  if (assetDir === undefined) return readManifests(manifests, findings);
  const [own, openshift] = [join(assetDir, "manifests"), [join(assetDir, "openshift")].filter(isFolder)];
  if (!isMerged(assetDir)) return readManifests([own, ...openshift, ...manifests], findings);
  // Read apart, since the copies deserve no warning.
  return copyTogether(readManifests(openshift, findings), readManifests([own, ...manifests], findings));
}
