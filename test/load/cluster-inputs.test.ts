import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { derive, inCase, resolve, ROOT_CA } from "../engine/installer/support";
import { CORPUS, readTree, scratch } from "../support/cli";

const SECRET = readFileSync(join(CORPUS, "pull-secret.yaml"), "utf8");
const configMap = (data: object) => stringify({ apiVersion: "v1", kind: "ConfigMap", metadata: { name: "x" }, data });
const file = (content: string | Buffer) => join(scratch({ file: content }), "file");

/** A case as `create manifests` lays it out. A file set to undefined is left out. */
function assets(name: string, changes: Record<string, string | undefined> = {}) {
  const own = Object.entries(readTree(inCase(name, "installer"))).map(([path, text]) => [
    `${path.startsWith("99") ? "openshift" : "manifests"}/${path}`,
    text,
  ]);
  const files = {
    ...Object.fromEntries(own),
    "manifests/openshift-config-secret-pull-secret.yaml": SECRET,
    "manifests/kube-system-configmap-root-ca.yaml": configMap({ "ca.crt": ROOT_CA }),
    ...changes,
  };
  return scratch(Object.fromEntries(Object.entries<any>(files).filter(([, text]) => text !== undefined)));
}

/** As bootkube.sh calls it. */
const beside = (folder: string, options = {}, version?: string) =>
  resolve({ installConfig: join(folder, "manifests/cluster-config.yaml"), ...options }, version);

describe("the ConfigMap form", () => {
  test("finds the installer's files beside it, and derives nothing again", () => {
    const { cluster, names, diagnostics } = beside(assets("none-proxy-trust"));
    expect([names, diagnostics]).toEqual([[], []]);
    expect(cluster.proxy.value.status.httpsProxy).toBe("http://proxy.example.com:3128");
    expect(cluster.trustBundle).toContain("BEGIN CERTIFICATE");
    expect(cluster.pullSecret.manifest.toString()).toBe(SECRET);
  });

  test("what upstream does not parse cannot stop the operator's step", () => {
    const junk = { "manifests/cluster-config.yaml": "{[", "manifests/bad.yaml": "\t:", pull: "\t:" };
    const folder = assets("none", junk);
    const options = { operatorOnly: true, manifests: [join(folder, "manifests")], cloudConfigFile: "/no/such/file" };
    expect(beside(folder, { ...options, pullSecret: join(folder, "pull") }).diagnostics).toEqual([]);
  });

  test("an absent trust bundle is fine, and any other absent file is not", () => {
    expect(beside(assets("none"), { additionalTrustBundleConfigFile: "/no/such/file" }).diagnostics).toEqual([]);
    expect(beside(assets("none", { "manifests/cluster-dns-02-config.yml": undefined })).errors).toEqual([
      "installer-file-missing",
    ]);
    expect(beside(assets("none"), { proxyConfigFile: "/no/such/file" }).errors).toEqual(["file-unreadable"]);
    expect(beside(assets("gcp")).errors).toEqual(["cloud-config-invalid"]);
  });

  test("4.22 forgives an absent CA file, and refuses an empty cloud config", () => {
    const errors = (version: string) =>
      beside(assets("gcp"), { kubeCa: "/no/such/file", cloudConfigFile: file(configMap({})) }, version).errors;
    expect(errors("4.21.0")).toEqual(["file-unreadable"]);
    expect(errors("4.22.0")).toEqual(["cloud-config-invalid"]);
  });

  test("an Infrastructure among the manifests counts, whatever its file's name", () => {
    const all = Object.values(readTree(inCase("single-node", "installer"))).join("---\n");
    const { names, cluster } = derive({ fips: true, baseDomain: "not a name" }, { manifests: [file(all)] });
    expect(names).toEqual([]);
    expect(cluster.pullSecret.json.toString()).toContain("r.example.com");
  });
});

describe("--asset-dir", () => {
  const read = (assetDir: string, options = {}) => resolve({ assetDir, rootCa: undefined, ...options });

  test("needs no other flag", () => {
    const { cluster, names, diagnostics } = read(assets("none"));
    expect([names, diagnostics]).toEqual([["99-master-ssh", "99-worker-ssh"], []]);
    expect(cluster.rootCA.toString()).toBe(ROOT_CA);
  });

  test("rewrites the cloud config, and takes its CA", () => {
    const own = configMap({ config: '{"z": 1, "a": "<"}', "ca-bundle.pem": ROOT_CA });
    const { cluster } = read(assets("azure", { "manifests/cloud-provider-config.yaml": own }));
    expect(cluster.cloudConfig).toBe('{\n\t"a": "\\u003c",\n\t"cloud": "AzurePublicCloud",\n\t"z": 1\n}\n');
    expect(cluster.cloudProviderCA.toString()).toBe(ROOT_CA);
    const other = configMap({ config: '{"cloud": "AzureChinaCloud"}' });
    expect(read(assets("azure", { "manifests/cloud-provider-config.yaml": other })).errors).toEqual([
      "cloud-config-invalid",
    ]);
  });

  test("adds the CPU partitioning that is missing, and takes an equal copy for its own", () => {
    const { names, named } = read(
      assets("single-node-partitioned", { "manifests/01-worker-cpu-partitioning.yaml": undefined }),
    );
    expect(names).toEqual(["01-master-cpu-partitioning", "01-worker-cpu-partitioning"]);
    expect(names.map((name) => named(name).producer?.kind)).toEqual(["installer", "installer"]);
  });

  test("keeps CPU partitioning that was edited, at its own file", () => {
    const name = "01-master-cpu-partitioning";
    const edited = readFileSync(inCase("single-node-partitioned", `installer/${name}.yaml`), "utf8").replace(
      "420",
      "384",
    );
    const { cluster } = read(assets("single-node-partitioned", { [`manifests/${name}.yaml`]: edited }));
    const given = cluster.manifests.filter(({ value, producer }) => value.metadata?.name === name && !producer);
    expect(given.map(({ at }) => at().name)).toEqual([`${name}.yaml`]);
  });

  test("bootkube.sh's own folder has its files used, and flags win", () => {
    const kubeCA = readFileSync(join(CORPUS, "tls/kube-ca.crt"), "utf8");
    const ssh = "99_openshift-machineconfig_99-master-ssh.yaml";
    const folder = assets("gcp", {
      [`manifests/${ssh}`]: `${readFileSync(inCase("gcp", `installer/${ssh}`))}# copied\n`,
      "manifests/cloud-provider-config.yaml": configMap({ config: "before" }),
      "config-bootstrap/cloud-provider-config-generated.yaml": configMap({ "cloud.conf": "after" }),
      "tls/root-ca.crt": kubeCA,
      "tls/kube-apiserver-complete-client-ca-bundle.crt": kubeCA,
    });
    const { cluster, names, diagnostics } = read(folder);
    expect([names.length, diagnostics, cluster.cloudConfig]).toEqual([2, [], "after"]);
    expect([cluster.rootCA.toString(), cluster.kubeCA.toString()]).toEqual([kubeCA, kubeCA]);
    expect(read(folder, { rootCa: file(ROOT_CA) }).cluster.rootCA.toString()).toBe(ROOT_CA);
  });

  test("refuses a folder without manifests/", () => {
    expect(read(scratch()).errors).toEqual(["file-unreadable"]);
  });
});

describe("CA files", () => {
  test.each([
    ["CRLF", ROOT_CA.replaceAll("\n", "\r\n")],
    ["byte-order mark", `\ufeff${ROOT_CA}`],
    ["text around", `subject=CN = root\n${ROOT_CA}`],
    ["no final newline", ROOT_CA.trim()],
  ])("%s: upstream's bytes, and a warning", (quirk, text) => {
    const { cluster, diagnostics } = derive({}, { rootCa: file(text) });
    expect(cluster.rootCA).toEqual(Buffer.from(text));
    expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining(quirk) }]);
  });

  test("UTF-16 gives the clean file's bytes", () => {
    const rootCa = file(Buffer.from(`\ufeff${ROOT_CA.replaceAll("\n", "\r\n")}`, "utf16le"));
    expect(derive({}, { rootCa }).cluster.rootCA.toString()).toBe(ROOT_CA);
  });

  test.each([
    ["certificate-invalid", ""],
    ["certificate-invalid", ROOT_CA.replace(/(\n.{64})\n.{64}/, "$1")],
    ["private-key", `${ROOT_CA}-----BEGIN EC PRIVATE KEY-----\nAAAA\n-----END EC PRIVATE KEY-----\n`],
  ])("%s", (code, text) => {
    expect(derive({}, { rootCa: file(text) }).errors).toEqual([code]);
  });
});

describe("--pull-secret", () => {
  test("plain JSON is wrapped in the installer's Secret", () => {
    const json = '{"auths": {"q.io": {"auth": "dTpw"}}}\n';
    const { pullSecret } = derive({}, { pullSecret: file(json) }).cluster;
    expect(pullSecret.json.toString()).toBe(json);
    expect(derive({}, { pullSecret: file(pullSecret.manifest) }).cluster.pullSecret).toEqual(pullSecret);
  });

  test.each([
    '{"auths": {"q.io": {"auth": "hunter2"',
    SECRET.replace("kubernetes.io/dockerconfigjson", "Opaque"),
    SECRET.replace(/json: .*/, "json: hunter22"),
  ])("refuses %#, without showing it", (text) => {
    const { errors, diagnostics } = derive({}, { pullSecret: file(text) });
    expect(errors).toEqual(["pull-secret-invalid"]);
    expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
  });
});
