import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { Findings } from "../../src/model/diagnostics/findings";
import { explain } from "../../src/views/explain";
import { CORPUS, run } from "../support/cli";
import { diffOf, diffPaths, file, folderOf, ignition, mc, osConfig, pool, rendered, ROLE } from "./support";
import { openFileCache } from "../../src/host/disk";

const motd = (text, name?, role?) => mc({ files: [file("/etc/motd", text)] }, name, role);
const at = (day, config) => ({
  ...config,
  metadata: { ...config.metadata, creationTimestamp: `2026-01-0${day}T00:00:00Z` },
});
const list = (...items) => ({ apiVersion: "v1", kind: "List", items });
const pointing = (name) => pool("master", { configuration: { name } });
const summary = ({ pools }) => pools.map(({ name, changes }) => [name, ...changes.map((change) => change.name)]);

test("a rendered folder equals its own config as JSON without a kind, and its redacted twin", () => {
  const folder = rendered({}, { name: "none-proxy-trust" });
  const name = readdirSync(join(folder, "machine-configs")).find((name) => name.includes("master"));
  const { kind, apiVersion, ...config } = parse(readFileSync(join(folder, "machine-configs", name), "utf8"));
  const node = join(folderOf({ "node.json": config }), "node.json");
  expect(summary(diffPaths(node, folder))).toEqual([["master"]]);
  expect(diffPaths(rendered({}, { name: "none-proxy-trust", redact: true }), folder).differs).toBe(false);

  rmSync(join(folder, "render-report.json"));
  expect(summary(diffPaths(node, folder))).toEqual([["master"]]);
});

test("renders of two releases are said to be fresh installs", () => {
  const [old, fresh] = ["4.20", "4.21"].map((release) => rendered({}, { release }));
  const notesOf = (result) => result.pools.flatMap(({ notes }) => notes);
  expect(notesOf(diffPaths(old, fresh))).toEqual([
    "This compares two fresh installs, of 4.20.0 and 4.21.0. For an upgrade, run `mco-render plan CLUSTER --to-release DIR`.",
  ]);
  expect(notesOf(diffPaths(old, rendered({}, { name: "none-proxy-trust" })))).toEqual([]);
});

test("Ignition files of spec 2 and 3 compare by what they write", () => {
  const old = { ignition: { version: "2.2.0" }, storage: { files: [file("/a", "x", { filesystem: "root" })] } };
  const { changes } = diffOf(old, ignition({ files: [file("/a")] }));
  expect(changes).toMatchObject([{ name: "ignition.version", details: ["2.2.0 -> 3.2.0"], action: "none" }]);
});

test("a list gives the config that its pool names, or else the newest, with a warning", () => {
  const configs = [at(2, motd("new", "rendered-master-2")), at(1, motd("old", "rendered-master-1")), motd("part")];
  const node = motd("old", "rendered-master-1");
  expect(diffOf(node, list(...configs, pointing("rendered-master-1")))).toMatchObject({ changes: [], codes: [] });
  expect(diffOf(node, list(...configs))).toMatchObject({ after: "rendered-master-2", codes: ["pool-ambiguous"] });
  expect(() => diffOf(node, list(...configs, pointing("rendered-master-3")))).toThrow(/rendered-master-3.*no-config/);
});

describe("folders of manifests", () => {
  const infra = pool("infra", {
    machineConfigSelector: { matchExpressions: [{ key: ROLE, operator: "In", values: ["worker", "infra"] }] },
  });
  const folders = (before, after) => diffPaths(folderOf(before), folderOf(after));

  test("are merged for each role and pool, so a change that is overridden is none", () => {
    const fixed = { "pool.yaml": infra, "infra.yaml": motd("infra", "10-infra", "infra"), "README.md": "# a: b: c" };
    const result = folders(
      { ...fixed, "w.yaml": motd("old") },
      { ...fixed, "w.yaml": motd("new"), "m.json": motd("m", "m", "master") },
    );
    expect(summary(result)).toEqual([["infra"], ["master", "/etc/motd"], ["worker", "/etc/motd"]]);
  });

  test("warn of a config without a role", () => {
    const { codes } = folders({ "a.yaml": motd("a") }, { "a.yaml": mc({ metadata: { labels: {} } }) });
    expect(codes).toEqual(["manifest-skipped"]);
  });

  test("name a config whose role has no pool, which a file alone is given", () => {
    const configs = (text) => [motd("a"), motd(text, "50-gpu", "gpu")];
    const result = folders({ "a.yaml": configs("old") }, { "a.yaml": configs("new") });
    expect(result).toMatchObject({ differs: false, codes: ["manifest-skipped", "manifest-skipped"] });
    expect(diffOf(configs("old"), configs("new"))).toMatchObject({ name: "gpu", action: "reboot", codes: [] });
  });

  test("name a backup that undoes a change, as it would in an install", () => {
    const result = folders({ "a.yaml": motd("old") }, { "a.yaml": motd("new"), "a.yaml.bak": motd("old") });
    expect(result).toMatchObject({ differs: false, codes: ["machine-config-duplicate"] });
  });

  test("differ inside a List, and by a List, which an install skips", () => {
    const changed = [["master"], ["worker", "/etc/motd"]];
    expect(summary(folders({ "a.yaml": list(motd("a")) }, { "a.yaml": list(motd("b")) }))).toEqual(changed);
    const wrapped = folders({ "a.yaml": motd("a") }, { "a.yaml": list(motd("a")) });
    expect([summary(wrapped), wrapped.codes]).toEqual([changed, ["manifest-skipped"]]);
  });

  test("get a mirror set's real verdict", () => {
    const mirrors = (...mirrors) => ({
      "m.yaml": {
        apiVersion: "config.openshift.io/v1",
        kind: "ImageDigestMirrorSet",
        metadata: { name: "m" },
        spec: { imageDigestMirrors: [{ source: "a.example/x", mirrors }] },
      },
    });
    const [one, two] = [mirrors("b.example/x"), mirrors("b.example/x", "c.example/x")];
    expect([folders(one, two).action, folders(two, one).action]).toEqual(["reload", "drain"]);
  });

  test("differ by their install-config, under any name", () => {
    const text = readFileSync(join(CORPUS, "cases/none/install-config.yaml"), "utf8");
    const result = folders({ "lab.yaml": text }, { "lab.yaml": text.replace(/^baseDomain: /m, "$&other.") });
    expect(summary(result)[0]).toContain("/etc/kubernetes/apiserver-url.env");
    expect(result.codes).toEqual(["built-in-templates"]);
  });

  describe("with a KubeletConfig", () => {
    const kubelet = (maxPods, role = "worker", metadata = {}) => ({
      apiVersion: "machineconfiguration.openshift.io/v1",
      kind: "KubeletConfig",
      metadata: { name: "pods", ...metadata },
      spec: {
        machineConfigPoolSelector: {
          matchLabels: { [`pools.operator.machineconfiguration.openshift.io/${role}`]: "" },
        },
        kubeletConfig: { maxPods },
      },
    });

    test("differ, for the pools that it reaches", () => {
      const fixed = { "pool.yaml": infra, "m.yaml": motd("m", "m", "master") };
      const result = folders({ ...fixed, "k.yaml": kubelet(1) }, { ...fixed, "k.yaml": kubelet(2) });
      expect(result).toMatchObject({ differs: true, action: "reboot", codes: [] });
      expect(summary(result)).toEqual([["infra"], ["master"], ["worker", "/etc/kubernetes/kubelet.conf"]]);
      expect(result.pools[2].changes[0].diff).toContain("-maxPods: 1\n+maxPods: 2\n");
      expect(result.pools[2]).toMatchObject({ before: undefined, after: undefined });
    });

    test("differ without any MachineConfig, and beside a file's only one", () => {
      const alone = folders({ "k.yaml": kubelet(1) }, { "k.yaml": kubelet(1, "master") });
      expect(alone.pools.map(({ name, action }) => `${name} ${action}`)).toEqual(["master reboot", "worker reboot"]);
      const { changes } = diffOf(motd("a"), [motd("a"), kubelet(1)], { pool: "worker" });
      expect(changes).toMatchObject([{ name: "/etc/kubernetes/kubelet.conf", change: "changed" }]);
    });

    test("compare by its text one that an install would refuse, and say so", () => {
      const fixed = { "a.yaml": kubelet(1), "pool.yaml": infra };
      const second = (maxPods) => ({ ...fixed, "b.yaml": kubelet(maxPods, "worker", { name: "more" }) });
      const result = folders(second(2), second(3));
      expect(new Set(result.codes)).toEqual(new Set(["kubelet-config-duplicate", "not-compared"]));
      expect(summary(result)).toEqual([["infra", "KubeletConfig/more"], ["master"], ["worker", "KubeletConfig/more"]]);
      expect(result.pools[2].changes[0].diff).toContain("-    maxPods: 2\n+    maxPods: 3\n");
    });

    test("are the same if only its metadata differs", () => {
      const labelled = kubelet(1, "worker", { labels: { a: "b" } });
      const result = folders({ "a.yaml": [motd("a"), kubelet(1)] }, { "a.yaml": [motd("a"), labelled] });
      expect(result).toMatchObject({ differs: false, codes: [] });
    });

    test("hide its secrets", () => {
      const proxy = { apiVersion: "config.openshift.io/v1", kind: "Proxy", spec: { httpProxy: "http://a:MARKER@b" } };
      const result = folders({ "a.yaml": motd("a") }, { "a.yaml": [motd("a"), proxy] });
      expect([result.differs, JSON.stringify(result).includes("MARKER")]).toEqual([true, false]);
    });
  });
});

test("a folder of build contexts alone is refused, and does not pass for an empty config", () => {
  const folder = rendered({ "os.yaml": osConfig() }, { buildOnly: true });
  expect(() => diffPaths(folder, folder)).toThrow("without --build-only");
  expect(() => explain(folder, "os-image", {}, openFileCache(), new Findings())).toThrow("without --build-only");
});

test("a new pool is compared with the workers that it takes its nodes from", () => {
  const { pools } = diffPaths(rendered(), rendered({}, { name: "custom-pool" }), { pool: "infra" });
  expect(pools[0].before).toMatch(/^rendered-worker-/);
  expect(pools[0].changes[0]).toMatchObject({ kind: "pool", change: "added" });
});

describe("a must-gather", () => {
  const resources = "local.1/image/cluster-scoped-resources/machineconfiguration.openshift.io";
  const cluster = {
    [`${resources}/machineconfigs/a.yaml`]: motd("cluster", "rendered-master-1"),
    [`${resources}/machineconfigs/b.yaml`]: motd("cluster", "rendered-worker-1"),
    [`${resources}/machineconfigs/c.yaml`]: "This file was removed from the archive.",
    [`${resources}/machineconfigpools.yaml`]: list(pointing("rendered-master-1")),
  };
  const node = (name) => `local.1/image/machine_config_ondisk/${name}/mcs-machine-config-content.json`;

  test("compares the node whose config the cluster lacks, alone or given twice", () => {
    const nodes = {
      [node("a")]: motd("bootstrap", "rendered-master-0"),
      [node("b")]: motd("cluster", "rendered-master-1"),
    };
    const folder = folderOf({ ...cluster, ...nodes });
    expect(summary(diffPaths(folder, undefined))).toEqual([["master", "/etc/motd"]]);
    expect(diffPaths(folder, `${folder}/`)).toEqual(diffPaths(folder, undefined));
  });

  test("says where to get the node's side", () => {
    expect(() => diffPaths(folderOf(cluster), undefined)).toThrow(/only from Degraded nodes/);
  });
});

describe("drift that no decoded view shows", () => {
  const drift = (before, after) => diffOf(mc(before, "rendered-master-1"), mc(after, "rendered-master-2")).changes;
  const [a, b] = [file("/a"), file("/b")];
  const packed = {
    path: "/a",
    contents: { compression: "gzip", source: `data:;base64,${gzipSync("x").toString("base64")}` },
  };
  const pullSecret = (text) => ({ files: [file("/var/lib/kubelet/config.json", text)] });

  test.each([
    [{ files: [a, b] }, { files: [b, a] }, "the order differs: /b now comes before /a", "none"],
    [{ files: [a] }, { files: [packed] }, "another encoding", "reboot"],
    [{ files: [a] }, { files: [{ ...a, overwrite: true }] }, "overwrite: (not set) -> true", "reboot"],
    [{ files: [a] }, { files: [{ ...a, contents: { ...a.contents, compression: "" } }] }, "compression", "reboot"],
    [{}, { version: "3.4.0" }, "3.2.0 -> 3.4.0", "none"],
    [{ spec: { extensions: [] } }, {}, "spec.extensions: [] -> (not set)", "none"],
    [{}, {}, "the specs are equal", "none"],
    [pullSecret('{"auths":{"r":{}}}'), pullSecret('{"auths": {"r": {}}}\n'), "the same credentials", "none"],
    [pullSecret('{"auths":{}}'), pullSecret('{"auths":{"r":{}}}'), "added the credentials for r", "none"],
  ])("%j to %j", (before, after, detail, action) => {
    expect(drift(before, after)).toMatchObject([
      { action, details: expect.arrayContaining([expect.stringContaining(detail)]) },
    ]);
  });

  test.each([
    ["/etc/mco/proxy.env", "HTTP_PROXY=a\nNO_PROXY=b\n", "HTTP_PROXY=a\nNO_PROXY=b,c\n", /^the Proxy's noProxy[^;]*$/],
    ["/etc/kubernetes/cloud.conf", "", "[Global]", /cloud config/],
    ["/var/lib/kubelet/config.json", "a", "b", /pull secret/],
    [
      "/etc/kubernetes/kubelet.conf",
      "featureGates:\n  A1: true\n",
      "featureGates:\n  A1: false\n",
      /^a feature gate[^;]*$/,
    ],
    ["/etc/kubernetes/kubelet.conf", "maxPods: 1\n", "maxPods: 2\n", /^a KubeletConfig$/],
    ["/etc/kubernetes/kubelet.conf", "clusterDNS:\n- 10.0.0.10\n", "clusterDNS:\n- fd02::a\n", /serviceNetwork/],
  ])("%s leads to its input", (path, before, after, input) => {
    expect(drift({ files: [file(path, before)] }, { files: [file(path, after)] })[0].likelyInput).toMatch(input);
  });

  test("a file with the same contents leads to no input", () => {
    const withMode = (mode) => ({ files: [file("/etc/kubernetes/apiserver-url.env", "a", { mode })] });
    expect(drift(withMode(0o644), withMode(0o600))).toMatchObject([{ kind: "file", likelyInput: undefined }]);
  });
});

test("a diff's own answer names the subfolders that it did not read", () => {
  const [top, old, fresh] = [motd("a"), motd("b", "51-b"), motd("c", "51-b")];
  const cwd = folderOf({ "a/top.json": top, "a/sub/b.json": old, "b/top.json": top, "b/sub/b.json": fresh });
  const answer = (format) => run(["diff", "a", "b", "-o", format], { cwd }).stdout;
  expect(answer("text")).toBe("No differences in what was read.\nNot read, and so not compared: a/sub, b/sub.\n");
  expect(answer("markdown")).toContain("not compared: `a/sub`, `b/sub`.");
  expect(JSON.parse(answer("json"))).toMatchObject({ differs: false, unreadFolders: ["a/sub", "b/sub"] });
});
