// --asset-dir and --inject.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { readTree, run, scratch } from "../support/cli";
import { bootkubeFolder, corpusFile, installerFolder, releaseFolder, under, upstreamNames } from "../support/installer";

function render(assets: Record<string, string>, ...flags: string[]) {
  const cwd = scratch({ ...under("cluster", assets), ...under("release", releaseFolder()) });
  const result = run(["render", "--asset-dir=cluster", "--dest-dir=out", ...flags], { cwd });
  const out = join(cwd, "out");
  const tree = existsSync(out) ? readTree(out) : undefined;
  const report = tree && JSON.parse(tree["render-report.json"]);
  const names = report?.pools.map(({ renderedConfig }: any) => renderedConfig).sort();
  return { ...result, out, tree: tree!, report, names };
}

const RELEASE = "--release=release";
const controllerSpec = (tree: object) => parse(tree["controller-config/machine-config-controller.yaml"]).spec;

describe.each([
  ["the installer's folder", installerFolder],
  ["bootkube.sh's folder", bootkubeFolder],
])("%s", (_, folderOf) => {
  test.each(["gcp", "baremetal-ipv6-mirrors", "vsphere", "none-proxy-trust", "single-node-partitioned"])(
    "of %s gives upstream's names",
    (name) => {
      const { status, stderr, report, names } = render(folderOf(name), RELEASE);
      expect([status, stderr]).toEqual([0, ""]);
      expect([report.fidelity, names]).toEqual(["release", upstreamNames(name)]);
      for (const { components } of report.pools) expect(components).toEqual([...new Set(components)]);
    },
  );
});

test("the root CA comes from the installer's ConfigMap, unless a flag names another", () => {
  const rootCA = (...flags: string[]) => {
    const { tree } = render(
      { ...installerFolder("none"), "other.crt": corpusFile("tls/kube-ca.crt") },
      RELEASE,
      ...flags,
    );
    return Buffer.from(controllerSpec(tree).rootCAData, "base64").toString();
  };
  expect(rootCA()).toBe(corpusFile("tls/root-ca.crt"));
  expect(rootCA("--root-ca=cluster/other.crt")).toBe(corpusFile("tls/kube-ca.crt"));
});

test("the installer's cloud config is rewritten, and one that is rewritten already is kept", () => {
  const path = "manifests/cloud-provider-config.yaml";
  const unnamed = { [path]: `apiVersion: v1\nkind: ConfigMap\ndata: { config: '{"location": "x"}' }\n` };
  const cloudConfig = (assets: object) =>
    controllerSpec(render({ ...assets, ...unnamed }, RELEASE).tree).cloudProviderConfig;
  expect(cloudConfig(installerFolder("azure"))).toBe('{\n\t"cloud": "AzurePublicCloud",\n\t"location": "x"\n}\n');
  expect(cloudConfig(bootkubeFolder("azure"))).toContain("westeurope");
});

test("of two files with one name, openshift/ has the one that counts, until bootkube.sh has copied it", () => {
  const config = (name: string) =>
    "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nspec: {kernelArguments: [a]}\n" +
    `metadata: {name: ${name}, labels: {machineconfiguration.openshift.io/role: worker}}\n`;
  const outcome = (assets: object) => {
    const both = { "manifests/a.yaml": config("50-manifests"), "openshift/a.yaml": config("50-openshift") };
    const { tree, report } = render({ ...assets, ...both }, RELEASE);
    const winners = ["manifests", "openshift"].filter((name) => `components/50-${name}.yaml` in tree);
    return [...winners, ...report.diagnostics.map(({ code }: any) => code)];
  };
  const { "tls/root-ca.crt": _ca, ...withoutCA } = bootkubeFolder("none");
  expect(outcome(installerFolder("none"))).toEqual(["openshift", "manifest-replaced"]);
  expect([outcome(bootkubeFolder("none")), outcome(withoutCA)]).toEqual([["manifests"], ["manifests"]]);
});

test("without a release folder, the installer's FeatureGate stays incomplete, and the summary says so", () => {
  const flags = ["--image-references=release/image-references", "--templates=release/templates"];
  const { report, stdout } = render(installerFolder("none"), ...flags);
  expect(report.fidelity).toBe("approximate");
  expect(stdout).toContain("No FeatureGate lists this release's gates");
});

test("a folder that is not the installer's, or lacks a file, is refused", async () => {
  const { "manifests/cluster-dns-02-config.yml": _dns, ...withoutDns } = installerFolder("none");
  const results = [
    render({ "install-config.yaml": "", "bootstrap.ign": "{}" }, RELEASE),
    render(withoutDns, RELEASE),
    render(installerFolder("none")),
  ];
  for (const { status, tree } of results) expect([status, tree]).toEqual([2, undefined]);
  await expect(results.map(({ stderr }) => stderr).join("\n")).toMatchFileSnapshot("golden/bootstrap-asset-errors.txt");
});

describe("--inject", () => {
  test("adds each rendered config to manifests/, without its owner, and changes nothing else", () => {
    const { tree, names, out } = render(bootkubeFolder("custom-pool"), RELEASE, "--inject");
    const plain = render(bootkubeFolder("custom-pool"), RELEASE).tree;
    const changed = Object.keys(tree).filter((path) => tree[path] !== plain[path]);
    expect(changed).toEqual([...names.map((name: string) => `manifests/${name}.yaml`), "render-report.json"]);
    for (const name of names) {
      const { metadata, ...served } = parse(tree[`machine-configs/${name}.yaml`]);
      expect(metadata.ownerReferences).toHaveLength(1);
      const injected = { ...served, metadata: { name, annotations: metadata.annotations } };
      expect(parse(tree[`manifests/${name}.yaml`])).toEqual(injected);
      expect(statSync(join(out, `manifests/${name}.yaml`)).mode & 0o777).toBe(0o600);
    }
  });

  test.each([
    [[], "Cannot inject a preview"],
    [[RELEASE, "--redact"], "Cannot inject a redacted render"],
    [[RELEASE, "--operator-only"], "--operator-only leaves out"],
  ])("with %j is refused", (flags, cause) => {
    const { status, stderr, tree } = render(bootkubeFolder("none"), "--inject", ...flags);
    expect([status, stderr, tree]).toEqual([2, expect.stringContaining(cause), undefined]);
  });
});

describe("every command reads the installer's folder as an install does", () => {
  const NOSMT =
    "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nspec: {kernelArguments: [nosmt]}\n" +
    "metadata: {name: 50-nosmt, labels: {machineconfiguration.openshift.io/role: worker}}\n";
  const compare = (added: Record<string, string>) => {
    const plain = installerFolder("none");
    const cwd = scratch({ ...under("a", plain), ...under("b", { ...plain, ...added }) });
    return run(["diff", "a", "b", "--payload-version=4.20"], { cwd });
  };

  test.each(["openshift/a.yaml.bak", "manifests/a", "openshift/a.YAML"])("%s is named and left out", (path) => {
    const { names, stderr } = render({ ...installerFolder("none"), [path]: NOSMT }, RELEASE);
    expect([names, stderr]).toEqual([upstreamNames("none"), expect.stringContaining(`${path}: warning`)]);
    expect(compare({ [path]: NOSMT })).toMatchObject({ status: 0, stderr: expect.stringContaining(path) });
  });

  const BUTANE = "variant: openshift\nversion: 4.18.0\nmetadata: {name: 50-nosmt}\n";

  test("the YAML beside a Butane config counts, and the config does not", () => {
    const added = { "openshift/a.bu": BUTANE, "openshift/a.yaml": NOSMT };
    const { tree, report, stderr } = render({ ...installerFolder("none"), ...added }, RELEASE);
    expect([report.fidelity, stderr]).toEqual(["release", expect.stringContaining("a.bu: warning")]);
    expect(tree).toHaveProperty(["components/50-nosmt.yaml"]);
    expect(compare(added)).toMatchObject({ status: 1, stdout: expect.stringContaining("nosmt") });
  });

  test.each([
    [installerFolder, "openshift/a.yaml", BUTANE],
    [installerFolder, "openshift/kustomization.yaml", "resources: []\n"],
    [bootkubeFolder, "manifests/a.bu", BUTANE],
  ])("%o: no program runs on %s", (folderOf, path, text) => {
    const { names, report, stderr } = render({ ...folderOf("none"), [path]: text }, RELEASE);
    expect([names, report.fidelity]).toEqual([upstreamNames("none"), "approximate"]);
    expect(stderr).toContain(`${path}: warning: An install runs neither`);
  });

  test("on the bootstrap host, a file of any name counts", () => {
    const { tree } = render({ ...bootkubeFolder("none"), "manifests/a.bak": NOSMT }, RELEASE);
    expect(tree).toHaveProperty(["components/50-nosmt.yaml"]);
  });

  test("a manifest beside the two folders is named and left out", () => {
    expect(compare({ "a.yaml": NOSMT })).toMatchObject({ status: 0, stderr: expect.stringContaining("b/a.yaml") });
  });

  test("the installer's other files draw no warning", () => {
    const clutter = { "ca.crt": "text", "openshift/README": "text", "cluster-api/a.yaml": "kind: Cluster" };
    expect(compare(clutter)).toMatchObject({ status: 0, stderr: "" });
  });

  test("an edited pointer config is a difference", () => {
    const pointer = { ignition: { version: "3.2.0" }, storage: { files: [{ path: "/etc/edited" }] } };
    const { status, stdout } = compare({ "worker.ign": JSON.stringify(pointer) });
    expect([status, stdout]).toEqual([1, expect.stringContaining("added file /etc/edited")]);
  });
});

test.each([
  ["v4.20.0", "release"],
  ["unreleased-master-1-g0", "release"],
  ["v4.19.0", "approximate"],
])("the folder of the installer %s gives %s for 4.20", (version, fidelity) => {
  const metadata = { namespace: "openshift-config", name: "openshift-install-manifests" };
  const stamp = JSON.stringify({ apiVersion: "v1", kind: "ConfigMap", metadata, data: { version } });
  const assets = { ...installerFolder("none"), "openshift/openshift-install-manifests.yaml": stamp };
  expect(render(assets, RELEASE).report.fidelity).toBe(fidelity);
});

test("an install-config that was edited after the installer ran is said to have no effect", () => {
  const warnings = (text: string) =>
    render({ ...installerFolder("none"), "mine.yaml": text }, RELEASE, "--install-config=cluster/mine.yaml").stderr;
  const original = corpusFile("cases/none/install-config.yaml");
  expect(warnings(original)).toBe("");
  expect(warnings(`${original}fips: true\n`)).toMatch(/mine.yaml:\d+.*another fips/);
});
