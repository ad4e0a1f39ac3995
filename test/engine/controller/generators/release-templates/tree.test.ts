import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { releaseTemplates } from "../../../../../src/engine/controller/generators/release-templates";
import { readTemplateFolder } from "../../../../../src/load/template-folder";
import { scratch } from "../../../../support/cli";
import { BASE, type Cluster, contextOf, fileTemplate, fillTree, refusalOf } from "./support";
import { openFileCache } from "../../../../../src/host/disk";

const ONE_FILE = { [`${BASE}/files/a.yaml`]: fileTemplate("/a") };
const hosted = { cloudLoadBalancerConfig: { dnsType: "ClusterHosted", clusterHosted: {} } };

describe("overlays", () => {
  const names = "_base on-prem cloud-platform-alt-dns aws baremetal alibabacloud none sno two-node-with-fencing".split(
    " ",
  );
  const tree = Object.fromEntries(
    names.flatMap((name, index) => [
      [`worker/00-worker/${name}/files/${index}.yaml`, fileTemplate(`/${name}`)],
      [`worker/00-worker/${name}/files/last.yaml`, fileTemplate("/last", name)],
    ]),
  );

  test.each<[Cluster, string]>([
    [{ platform: { type: "BareMetal" }, topology: "SingleReplica" }, "_base on-prem baremetal sno"],
    [{ platform: { type: "IBMCloud" } }, "_base none"],
    [{ platform: { type: "AlibabaCloud" }, version: "4.16.0" }, "_base alibabacloud"],
    [{ platform: { type: "AlibabaCloud" }, version: "4.17.0" }, "_base none"],
    [{ platform: { type: "AWS", aws: hosted }, version: "4.18.0" }, "_base aws"],
    [{ platform: { type: "AWS", aws: hosted }, version: "4.19.0" }, "_base cloud-platform-alt-dns aws"],
    [{ topology: "DualReplica", version: "4.18.0" }, "_base none"],
    [{ topology: "DualReplica", version: "4.19.0" }, "_base none two-node-with-fencing"],
  ])("%j uses %s", (cluster, overlays) => {
    const { texts } = fillTree(tree, cluster);
    expect(Object.keys(texts).join(" ").replaceAll("/", "")).toBe(`${overlays} last`);
    expect(texts["/last"]).toBe(overlays.split(" ").at(-1));
  });
});

test("an empty file removes a template, and a blank one leaves it", () => {
  const { texts } = fillTree({
    "common/_base/files/a.yaml": fileTemplate("/a"),
    "common/_base/files/deep/b.yaml": fileTemplate("/b"),
    [`${BASE}/files/a.yaml`]: "{{if false}}x{{end}}\n\u00a0",
    [`${BASE}/files/b.yaml`]: "",
  });
  expect(texts).toEqual({ "/a": "x" });
});

test("common templates go to a role's first config, in the order of their names, and name their origin", () => {
  const { configs, components } = fillTree({
    "common/_base/files/a/z.yaml": fileTemplate("/z"),
    "common/_base/units/u.yaml": "name: u.service",
    [`${BASE}/files/Y.yaml`]: fileTemplate("/y"),
    "worker/01-worker-kubelet/_base/OWNERS": "{{",
    "master/05-first/OWNERS": "",
  });
  const paths = configs.map(({ metadata, spec }) => [
    metadata.name,
    spec.config.storage?.files.map((f: any) => f.path),
  ]);
  expect(paths).toEqual([
    ["00-worker", ["/y", "/z"]],
    ["01-worker-kubelet", undefined],
    ["05-first", ["/z"]],
  ]);
  const at = components[0]!.at;
  expect(at("spec", "config", "storage", "files", 1, "mode")).toMatchObject({
    name: "templates/common/_base/files/a/z.yaml",
    line: 1,
  });
  expect(at("spec", "config", "systemd", "units", 0).name).toBe("templates/common/_base/units/u.yaml");
  expect(at("metadata").name).toBe("templates/worker/00-worker");
});

test("the arbiter's folder counts only for its topology, and is a stray folder to releases without the role", () => {
  const tree = { ...ONE_FILE, "arbiter/00-arbiter/OWNERS": "" };
  const namesFor = (cluster: Cluster) =>
    fillTree(tree, cluster).configs.map(({ metadata }) => `${metadata.name} ${Object.values(metadata.labels)}`);
  expect(namesFor({})).toEqual(["00-worker worker"]);
  expect(namesFor({ topology: "HighlyAvailableArbiter" })).toEqual(["00-arbiter arbiter", "00-worker worker"]);
  expect(namesFor({ version: "4.18.0" })).toEqual(["00-worker arbiter", "00-worker worker"]);
});

test("extensions and the OS image follow the release", () => {
  const tree = {
    [`${BASE}/extensions/b`]: "{ any text",
    [`${BASE}/extensions/a`]: "x",
    [`${BASE}/extensions/c`]: "\n",
  };
  const specOf = (version: string, commit?: string) => ({
    ...fillTree(tree, { version, commit }).configs[0].spec,
    config: undefined,
  });
  expect(specOf("4.18.0")).toEqual({ osImageURL: "os" });
  expect(specOf("4.20.0")).toEqual({ osImageURL: "os", extensions: ["a", "b"] });
  expect(specOf("4.21.0", "b59e48e72")).toEqual({ extensions: ["a", "b"] });
});

test("generators start from templates filled without the pull secret, and only the kubelet's with TLS", () => {
  const line = "a{{.PullSecret}}{{.TLSMinVersion}}";
  const { file, configs } = fillTree({
    [`${BASE}/files/a.yaml`]: fileTemplate("/etc/kubernetes/kubelet.conf", line),
    [`${BASE}/files/b.yaml`]: fileTemplate("/etc/containers/policy.json", line),
    "worker/01-later/_base/files/b.yaml": fileTemplate("/etc/containers/policy.json", "later"),
    "master/00-master/OWNERS": "",
  });
  expect(configs[1].spec.config.storage.files[1].contents.source).toBe("data:,a%7B%7DVersionTLS12");
  expect(file("worker", "/etc/kubernetes/kubelet.conf")?.toString()).toBe("aVersionTLS12");
  expect(file("infra", "/etc/containers/policy.json")?.toString()).toBe("a");
  expect(file("master", "/etc/containers/policy.json")).toBeUndefined();
});

test("a link to a file is followed, a link to an empty one removes nothing, and a linked config is passed over", () => {
  const folder = scratch({ ...ONE_FILE, "b.txt": fileTemplate("/b"), empty: "", "worker/00-worker/none/files/c": " " });
  symlinkSync(join(folder, "b.txt"), join(folder, BASE, "files/b.yaml"));
  symlinkSync(join(folder, "empty"), join(folder, "worker/00-worker/none/files/a.yaml"));
  symlinkSync("00-worker", join(folder, "worker/01-linked"));
  const { configs, texts } = fillTree(folder);
  expect([configs.length, texts]).toEqual([1, { "/a": "x", "/b": "x" }]);

  symlinkSync("files", join(folder, BASE, "units"));
  expect(refusalOf(() => fillTree(folder))).toEqual([expect.stringContaining("link to a folder")]);
});

test("a folder is read once, and only where the platform leads", () => {
  const path = scratch({
    [`${BASE}/files/a.yaml`]: fileTemplate("/a", "n{{.NetworkType}}"),
    "common/aws/files/b": "{{",
  });
  const folder = readTemplateFolder(path, openFileCache());
  const fillFor = (networkType: string) =>
    releaseTemplates(folder, contextOf({ spec: { networkType } })).file("worker", "/a");
  expect(fillFor("1")?.toString()).toBe("n1");
  rmSync(join(path, "worker"), { recursive: true });
  expect(fillFor("2")?.toString()).toBe("n2");
});

describe("a checkout from Windows", () => {
  const windows = (text: string) => ({ [`${BASE}/files/a.yaml`]: `\ufeff${text.replaceAll("\n", "\r\n")}` });

  test("is silent where the bytes are the same", () => {
    const { texts, findings } = fillTree(windows(fileTemplate("/a", "one\n    two")));
    expect([texts, findings.diagnostics, findings.caveats]).toEqual([{ "/a": "one\ntwo" }, [], []]);
  });

  test("warns where a blank template is blank no more", () => {
    const { files, findings } = fillTree(windows("{{if false}}\npath: /a\n{{end}}\n"));
    expect(files).toEqual([{ overwrite: true, path: "" }]);
    expect(findings.diagnostics.map(({ code }) => code)).toEqual(["template-resaved"]);
    expect(findings.caveats).toHaveLength(1);
  });
});

test.each([
  [{ "notes.txt": "" }, "holds common/, master/ and worker/"],
  [{ "templates/worker/00-worker/OWNERS": "" }, 'seem to be in "templates"'],
  [{ [`${BASE}/files`]: "x" }, "A file stands where a folder"],
])("%j is not a tree of templates", (tree, hint) => {
  expect(refusalOf(() => fillTree(tree))).toEqual([expect.stringContaining(hint)]);
});

test("all broken templates are reported together, even one that is replaced", () => {
  const tree = {
    "common/_base/files/a.yaml": "\ufeffé\n{{.Nope}}",
    ...ONE_FILE,
    [`${BASE}/units/b.yaml`]: "\n\n{{end}}",
  };
  expect(refusalOf(() => fillTree(tree))).toEqual([
    expect.stringContaining("common/_base/files/a.yaml:2 template-failed"),
    expect.stringContaining("units/b.yaml:3 template-syntax"),
  ]);
});

test.each([
  ["aws", ["Write status.platformStatus.type as AWS."]],
  ["AWS", []],
  ["Unknown", []],
])("the platform type %s leaves these to do for an exact result: %j", (type, fixes) => {
  const { findings } = fillTree({ [`${BASE}/files/a.yaml`]: fileTemplate("/a") }, { platform: { type } });
  expect(findings.caveats.map(({ fix }) => fix)).toEqual(fixes);
});

test("a config that gives no file and no unit is an error", () => {
  const { findings } = fillTree({
    [`${BASE}/files/a.yaml`]: fileTemplate("/a"),
    "worker/01-more/aws/files/b.yaml": fileTemplate("/b"),
  });
  expect(findings.diagnostics).toMatchObject([
    { severity: "error", code: "template-folder", location: { name: "templates/worker/01-more" } },
  ]);
});

test.each([
  ["04755", 0o755],
  ["644", 0o204],
])("the mode %s loses its special bits", (mode, kept) => {
  const { files } = fillTree({ [`${BASE}/files/a.yaml`]: `mode: ${mode}\n${fileTemplate("/a")}` });
  expect(files[0].mode).toBe(kept);
});
