// A case of the corpus, laid out as an install has it.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse, stringify } from "yaml";
import { CORPUS, readTree } from "./cli";

export const RELEASE_IMAGE = `registry.example.com/ocp/release@sha256:${"ab".repeat(32)}`;
export const TEMPLATES = join(CORPUS, "stand-in-templates");
export const KUBECONFIG = stringify({
  apiVersion: "v1",
  kind: "Config",
  clusters: [{ name: "local", cluster: { server: "https://api-int.example.com:6443" } }],
});

export const corpusFile = (...path: string[]) => readFileSync(join(CORPUS, ...path), "utf8");

/** The same files, inside a folder. */
export const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

const configMap = (namespace: string, name: string, data: object) =>
  stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { namespace, name }, data });

function caseFiles(name: string, folder: string) {
  const path = join(CORPUS, "cases", name, folder);
  return existsSync(path) ? readTree(path) : {};
}

const cloudConfigOf = (name: string): string | undefined => caseFiles(name, ".")["cloud-config.yaml"];

/** What `openshift-install create manifests` writes, with the case's day-0 files added. */
export function installerFolder(name: string): Record<string, string> {
  const own = Object.entries(caseFiles(name, "installer"))
    // The Node Tuning Operator writes these later.
    .filter(([file]) => !file.includes("cpu-partitioning"))
    .map(([file, text]) => [`${file.startsWith("99_") ? "openshift" : "manifests"}/${file}`, text]);
  const cloudConfig = cloudConfigOf(name);
  const gate = { apiVersion: "config.openshift.io/v1", kind: "FeatureGate", metadata: { name: "cluster" }, spec: {} };
  return {
    ...Object.fromEntries(own),
    ...under("openshift", caseFiles(name, "day0")),
    "openshift/99_feature-gate.yaml": stringify(gate),
    "manifests/openshift-config-secret-pull-secret.yaml": corpusFile("pull-secret.yaml"),
    "manifests/kube-system-configmap-root-ca.yaml": configMap("kube-system", "root-ca", {
      "ca.crt": corpusFile("tls/root-ca.crt"),
    }),
    ...(cloudConfig && {
      "manifests/cloud-provider-config.yaml": configMap("openshift-config", "cloud-provider-config", {
        config: parse(cloudConfig).data["cloud.conf"],
      }),
    }),
  };
}

/** /opt/openshift, when bootkube.sh reaches the operator's step. */
export function bootkubeFolder(name: string, release = "4.20"): Record<string, string> {
  const written = installerFolder(name);
  const copied = Object.entries(written).map(([path, text]) => [`manifests/${basename(path)}`, text]);
  const cloudConfig = cloudConfigOf(name);
  return {
    ...written,
    ...Object.fromEntries(copied),
    ...under("manifests", caseFiles(name, "installer")),
    "manifests/99_feature-gate.yaml": corpusFile("releases", release, "manifests/99_feature-gate.yaml"),
    ...(cloudConfig && { "config-bootstrap/cloud-provider-config-generated.yaml": cloudConfig }),
    "image-references": corpusFile("releases", release, "image-references"),
    "auth/kubeconfig-kubelet": KUBECONFIG,
    "tls/root-ca.crt": corpusFile("tls/root-ca.crt"),
    "tls/kube-apiserver-complete-client-ca-bundle.crt": corpusFile("tls/kube-ca.crt"),
    "tls/machine-config-server.crt": "the server's certificate\n",
    "tls/machine-config-server.key": "the server's key\n",
  };
}

/** What `extract` would write for a release of the corpus. */
export function releaseFolder(release = "4.20"): Record<string, string> {
  const gate = parse(corpusFile("releases", release, "manifests/99_feature-gate.yaml"));
  gate.metadata.annotations = { "include.release.openshift.io/self-managed-high-availability": "false" };
  gate.status.featureGates[0].version = "";
  const facts = { formatVersion: 1, releaseImage: RELEASE_IMAGE, operatorVersion: `v${release}` };
  return {
    ...under("templates", readTree(TEMPLATES)),
    "image-references": corpusFile("releases", release, "image-references"),
    "manifests/featureGate-Default.yaml": stringify(gate),
    "release.json": JSON.stringify(facts),
  };
}

/** The names that upstream's programs gave a case's rendered configs, from the stand-in templates. */
export function upstreamNames(name: string, release = "4.20") {
  return Object.keys(JSON.parse(corpusFile("expected", `${release}.json`))[name].standIn).sort();
}
