import { readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { resolveCluster } from "../../../src/engine/installer/resolve";
import { tuningStep } from "../../../src/engine/tuning/render-step";
import { openFileCache } from "../../../src/host/disk";
import { Findings } from "../../../src/model/diagnostics/findings";
import { readClusterInputs } from "../../../src/load/cluster-inputs";
import type { RenderOptions } from "../../../src/load/options";
import { findTuning } from "../../../src/releases/behaviour/tuning";
import { findRelease } from "../../../src/releases/release";
import { CORPUS, scratch } from "../../support/cli";

export const ROOT_CA_PATH = join(CORPUS, "tls/root-ca.crt");
export const ROOT_CA = readFileSync(ROOT_CA_PATH, "utf8");
export const SSH_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKUnPViyZoF0+3hGirnrN5bdRbgZn1F8ZQn5KEYQa8z a@example.com";

export const inCase = (name: string, path = "") => join(CORPUS, "cases", name, path);

/** Reads and resolves a cluster. `cluster` is undefined if the run stopped. */
export function resolve(options: RenderOptions, version = "4.20.0") {
  const findings = new Findings();
  const cluster: any = findings.attempt(() => {
    const inputs = readClusterInputs({ rootCa: ROOT_CA_PATH, ...options }, openFileCache(), findings);
    const release = findRelease(version);
    const resolved = resolveCluster(inputs, release, findings);
    return { ...resolved, manifests: tuningStep({ ...resolved, release, tuning: findTuning(release) }, findings) };
  });
  const codes = (wanted: string) =>
    findings.diagnostics.filter(({ severity }) => severity === wanted).map(({ code }) => code);
  const manifests: any[] = cluster?.manifests ?? [];
  return {
    cluster,
    diagnostics: findings.diagnostics,
    errors: codes("error"),
    warnings: codes("warning"),
    caveats: findings.caveats.map(({ reason }) => reason),
    names: manifests.filter(({ value }) => value.kind === "MachineConfig").map(({ value }) => value.metadata.name),
    named: (name: string) => manifests.find(({ value }) => value.metadata?.name === name),
  };
}

export function installConfigText(changes: object = {}) {
  const base = {
    apiVersion: "v1",
    metadata: { name: "lab" },
    baseDomain: "example.com",
    platform: { none: {} },
    pullSecret: '{"auths":{"r.example.com":{"auth":"dTpw"}}}',
    sshKey: SSH_KEY,
  };
  return stringify({ ...base, ...changes }, { lineWidth: 0, aliasDuplicateObjects: false });
}

/** Derives from a sound install-config with these top-level keys replaced, or from this text. */
export function derive(changes: object | string = {}, options: RenderOptions = {}, version?: string) {
  const text = typeof changes === "string" ? changes : installConfigText(changes);
  const installConfig = join(scratch({ "install-config.yaml": text }), "install-config.yaml");
  return { ...resolve({ installConfig, ...options }, version), lines: text.split("\n") };
}

/** Enough for the default replicas. */
export const HOSTS = Array.from({ length: 6 }, (_, index) => ({ name: `h${index}` }));
export const AZURE = { azure: { region: "r", baseDomainResourceGroupName: "dns" } };

export const DUAL_STACK = {
  machineNetwork: [{ cidr: "10.0.0.0/16" }, { cidr: "2001:db8::/64" }],
  serviceNetwork: ["172.30.0.0/16", "fd02::/112"],
  clusterNetwork: [
    { cidr: "10.128.0.0/14", hostPrefix: 23 },
    { cidr: "fd01::/48", hostPrefix: 64 },
  ],
};

export const poolText = (name: string) =>
  `apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfigPool\nmetadata:\n  name: ${name}\n`;
