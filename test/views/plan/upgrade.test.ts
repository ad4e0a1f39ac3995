import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { loadRelease, plan } from "../../../src/library";
import { findRelease, routeBetween } from "../../../src/releases/release";
import { commitsOf } from "../../../src/releases/timeline";
import { planHtml } from "../../../src/views/html";
import { upgradeMarkdown, upgradeText } from "../../../src/views/plan/upgrade-text";
import { CORPUS, readTree, ROOT } from "../../support/cli";
import { dump, dumpOf, find, kubelet, machineConfig, mco, planOf, pool, runtime } from "./support";

const EXAMPLE = readTree(join(ROOT, "examples/upgrade/release-4.21"));
const POLICY = parse(readTree(join(ROOT, "test/fixtures/release-folder-1/manifests"))["0000_90_image-policy.yaml"]);

/** The example's release as another minor, with some files changed. */
function releaseFiles(minor = "4.21", more = {}, version = `${minor}.0`) {
  const commit = commitsOf(minor).at(-1);
  const own = Object.entries(EXAMPLE).map(([path, text]) => [
    path,
    text.replace(/db84d83\w+/, commit).replaceAll("4.21.0", version),
  ]);
  return Object.fromEntries([...own, ...Object.entries(more)].map(([path, text]) => [`next/${path}`, text]));
}

function upgradeOf({ change = [], cluster = dump(), files = releaseFiles(), ...options } = {}) {
  const result = planOf(change, { cluster, files, toRelease: "next", ...options });
  const changed = (name, path) => result.pool(name).changes.find((found) => found.name === path);
  return { ...result, ...result.upgrade, changed, blocking: result.upgrade.blockers.map((b) => b.message).join("\n") };
}

function edited(edit, cluster = dump()) {
  edit(cluster);
  return cluster;
}

const without = (cluster, pattern) => cluster.filter(({ metadata }) => !pattern.test(metadata.name));
const file = (path, text = "ours") => ({ path, mode: 420, contents: { source: `data:,${encodeURIComponent(text)}` } });
const withUnit = (unit) => {
  const made = machineConfig("worker", {});
  made.spec.config.systemd = { units: [unit] };
  return made;
};

describe("an upgrade", () => {
  const plain = upgradeOf();

  test("renders every pool anew, with the new gates and the cluster's own settings", () => {
    expect(plain).toMatchObject({ fidelity: "release", from: "4.20.0", to: "4.21.0", found: [], blockers: [] });
    expect(plain.rendering).toEqual(["infra", "master", "worker"]);
    const lines = plain.changed("worker", "/etc/kubernetes/kubelet.conf").diff.match(/^[-+] .*/gm);
    expect(lines).toEqual(["+  ImageVolume: true"]);
    expect(plain.changed("worker", "/var/lib/kubelet/config.json")).toBeUndefined();
  });

  test("keeps the defaults that the old release pinned, but does not bring back a deleted one", () => {
    expect(plain.leftBehind).toHaveLength(4);
    expect(plain.changes.filter(({ change }) => change === "removed")).toEqual([]);
    const patch = upgradeOf({
      files: releaseFiles("4.20", {}, "4.20.1"),
      delete: ["mc/00-override-worker-generated-crio-default-ulimits"],
    });
    expect(patch.changed("worker", "/etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits").change).toBe("removed");
    expect(patch.leftBehind).toEqual([]);
  });

  test("brings the release's image policy, in place of the old release's", () => {
    const old = { ...POLICY, spec: { ...POLICY.spec, scopes: ["old.example.com/release"] } };
    const result = upgradeOf({
      change: [old],
      files: releaseFiles("4.21", { "manifests/policy.yaml": stringify(POLICY) }),
    });
    const { diff } = result.changed("master", "/etc/containers/policy.json");
    expect(diff).toContain("registry.example.com/ocp/release");
    expect(diff).not.toContain("old.example.com");
    expect(result.blockers).toEqual([]);
  });

  test("writes a PerformanceProfile's config again, with the new release's scripts", () => {
    const tuningAssets = join(CORPUS, "stand-in-tuning-assets");
    const assets = Object.entries(readTree(tuningAssets)).map(([path, text]) => [
      `tuning-assets/${path}`,
      path.startsWith("scripts/") ? `${text}# newer\n` : text,
    ]);
    const spec = { cpu: { reserved: "0-1", isolated: "2-7" }, nodeSelector: { "node-role.kubernetes.io/infra": "" } };
    const change = [
      { apiVersion: "performance.openshift.io/v2", kind: "PerformanceProfile", metadata: { name: "fast" }, spec },
    ];
    const scriptsOf = ({ changes }) => changes.filter(({ name }) => name.endsWith(".sh"));
    const redone = upgradeOf({ change, tuningAssets, files: releaseFiles("4.21", Object.fromEntries(assets)) });
    expect(scriptsOf(redone)[0]).toMatchObject({ change: "changed", pools: ["infra"] });
    expect(redone.doubts).toContain("Other operators write TuneD's kernel arguments");
    expect(scriptsOf(upgradeOf({ change, tuningAssets }))).toEqual([]);
  });

  test("takes a loaded release", () => {
    const toRelease = loadRelease("next", { files: releaseFiles() });
    expect(upgradeOf({ files: {}, toRelease }).pools).toEqual(plain.pools);
  });

  test("warns of a MachineConfig that it deletes, and of settings that a new pool loses", () => {
    const mine = machineConfig("master", { files: [file("/etc/mine")] }, "99-master-generated-kubelet-mine");
    const result = upgradeOf({ change: [mine, pool("edge")] });
    expect(result.found).toContain("warning upgrade-deletes: name: 99-master-generated-kubelet-mine");
    expect(result.said).toContain("The pool edge loses the settings of KubeletConfig max-pods");
  });

  test("refuses a dump that lacks what the new release generates from", () => {
    const cluster = dump().filter(({ kind }) => /^MachineConfig/.test(kind));
    expect(() => upgradeOf({ cluster })).toThrow(
      /lacks: the ControllerConfig, FeatureGate, .* and KubeletConfig max-pods/,
    );
    expect(() => upgradeOf({ toRelease: "nowhere" })).toThrow("not a release folder");
  });
});

describe("blockers", () => {
  test("cgroup v1", () => {
    const cluster = edited((all) => (find(all, "Node").spec = { cgroupMode: "v1" }), dumpOf("4.18"));
    const result = upgradeOf({ cluster, files: releaseFiles("4.19") });
    expect(result.blocking).toMatch(/no cgroup mode "v1". The pools infra, master, and worker would get no config of/);
  });

  test("a kubelet setting that is refused, at its line, until a change takes it out", () => {
    const result = upgradeOf({
      change: [kubelet("max-pods", { maxPods: 300, podPidsLimit: 8192, failSwapOn: false })],
    });
    expect(result.found).toContain("error upgrade-blocked: failSwapOn: false");
    expect(result.blockers).toHaveLength(1);
    const cluster = edited((all) => (find(all, "KubeletConfig", "max-pods").spec.kubeletConfig.failSwapOn = false));
    expect(upgradeOf({ cluster }).blockers).toHaveLength(1);
    expect(upgradeOf({ cluster, delete: ["KubeletConfig/max-pods"] }).blockers).toEqual([]);
  });

  test("an extension that is gone, and an Ignition version that an older release does not take", () => {
    const wasm = machineConfig("master", {});
    wasm.spec.extensions = ["wasm"];
    expect(upgradeOf({ change: [wasm], files: releaseFiles("4.22") }).blocking).toMatch(
      /no extension "wasm".*pool master/,
    );
    const back = upgradeOf({ files: releaseFiles("4.18") });
    expect(back.blocking).toMatch(/cannot go back[^]*3\.5\.0/);
    expect(back.doubts).toContain("older than the cluster's");
  });

  test("runc, only where a pool is on RHEL 10", () => {
    const references = parse(releaseFiles("5.0")["next/image-references"]);
    for (const name of ["rhel-coreos-10", "rhel-coreos-10-extensions"])
      references.spec.tags.push({
        name,
        from: { kind: "DockerImage", name: `registry.example.com/${name}@sha256:${"1".repeat(64)}` },
      });
    const gates = EXAMPLE["manifests/feature-gate.yaml"]
      .replace("    - name: OSStreams\n", "")
      .replace("KMSv1", "OSStreams");
    const files = releaseFiles("5.0", {
      "image-references": stringify(references),
      "manifests/feature-gate.yaml": gates,
    });
    const change = [runtime("runc", { defaultRuntime: "runc" })];
    const kept = upgradeOf({ change, files });
    expect(kept.blockers).toEqual([]);
    expect(JSON.stringify(kept.changed("worker", "osImageURL"))).not.toContain("rhel-coreos-10");
    const cluster = [...dump(), mco("OSImageStream", "cluster", { defaultStream: "rhel-10" })];
    expect(upgradeOf({ change, files, cluster }).blocking).toMatch(
      /worker has runc as its runtime, which its OS stream rhel-10/,
    );
  });

  const degrade = (all) =>
    (find(all, "MachineConfigPool", "infra").status.conditions = [{ type: "NodeDegraded", status: "True" }]);
  test.each([
    ["reports NodeDegraded", degrade],
    ["is paused", (all) => (find(all, "MachineConfigPool", "master").spec.paused = true)],
    ["named openshift", (all) => all.push({ ...POLICY, metadata: { name: "openshift" } })],
    ["CustomNoUpgrade", (all) => (find(all, "FeatureGate").spec = { featureSet: "CustomNoUpgrade" })],
    ["unmanaged override", (all) => (find(all, "ClusterVersion", "version").spec.overrides = [{ unmanaged: true }])],
  ])("a cluster that is not ready: %s", (words, edit) => {
    expect(upgradeOf({ cluster: edited(edit) }).blocking).toContain(words);
  });

  test("a Degraded pool does not keep a patch from starting", () => {
    expect(upgradeOf({ cluster: edited(degrade), files: releaseFiles("4.20", {}, "4.20.1") }).blockers).toEqual([]);
  });

  test("an unmanaged override keeps a patch from starting, up to 4.21", () => {
    const override = (all) => (find(all, "ClusterVersion", "version").spec.overrides = [{ unmanaged: true }]);
    const blocking = (minor) =>
      upgradeOf({ cluster: edited(override, dumpOf(minor)), files: releaseFiles(minor, {}, `${minor}.1`) }).blocking;
    expect([blocking("4.20"), blocking("4.22")]).toEqual([expect.stringContaining("refuses to start any upgrade"), ""]);
  });

  test("RHEL nodes, and old boot images", () => {
    const label = (all) => (find(all, "Node", "worker-0").metadata.labels["node.openshift.io/os_id"] = "rhel");
    expect(upgradeOf({ cluster: edited(label, dumpOf("4.18")), files: releaseFiles("4.19") }).blocking).toContain(
      "plain RHEL",
    );
    expect(upgradeOf({ cluster: edited(label) }).blockers).toEqual([]);
    const bootsFrom = (ocpVersion) => (all) => {
      find(all, "FeatureGate").status.featureGates[0].enabled.push({ name: "BootImageSkewEnforcement" });
      find(all, "MachineConfiguration").status = {
        bootImageSkewEnforcementStatus: { mode: "Manual", manual: { ocpVersion } },
      };
    };
    const blocking = (version) =>
      upgradeOf({ cluster: edited(bootsFrom(version), dumpOf("4.22")), files: releaseFiles("5.0") }).blocking;
    expect([blocking("4.9.3"), blocking("4.13.0")]).toEqual([expect.stringContaining("older than 4.13"), ""]);
  });
});

describe("overrides", () => {
  const overridesOf = (...change) =>
    upgradeOf({ change }).overrides.map(({ name, change, effect }) => `${effect} ${change} ${name}`);
  const UNIT = "/etc/systemd/system/node-ready.service";

  test("only of what the release changes, with the release's lines and not the user's", () => {
    const site = machineConfig("worker", { files: [file("/etc/node-role"), file("/etc/containers/storage.conf")] });
    const { overrides, changes } = upgradeOf({ change: [site] });
    expect(overrides).toMatchObject([
      {
        name: "/etc/containers/storage.conf",
        pools: ["infra", "worker"],
        file: "0.yaml",
        diff: expect.stringContaining("+skip_mount_home"),
      },
    ]);
    expect(changes.filter(({ name }) => /node-role|storage/.test(name))).toMatchObject([{ pools: ["master"] }]);
  });

  test("of a unit, as a unit, a file, a mask or a new command", () => {
    const name = "node-ready.service";
    const text = "[Service]\nExecStart=/bin/true\n";
    for (const site of [withUnit({ name, contents: text }), withUnit({ name, mask: true })])
      expect(overridesOf(site)).toEqual([`replaces added ${UNIT}`]);
    const asFile = upgradeOf({ change: [machineConfig("master", { files: [file(UNIT, text)] })] });
    expect(asFile.blocking).toMatch(
      /also written by an entry of systemd.units. The pool master would get no config of/,
    );
    const dropIn = (contents) => withUnit({ name, dropins: [{ name: "50-site.conf", contents }] });
    expect(overridesOf(dropIn("[Service]\nExecStart=\nExecStart=/bin/true\n"))).toEqual([
      `replaces-command added ${UNIT}`,
    ]);
    expect(overridesOf(dropIn("[Service]\nNice=1\n"))).toEqual([]);
  });

  test("of the OS image, and one that the release starts to win over", () => {
    const image = machineConfig("worker", {});
    image.spec.osImageURL = `registry.example.com/os@sha256:${"2".repeat(64)}`;
    expect(overridesOf(image)).toEqual(["replaces changed osImageURL"]);
    const early = { ...withUnit({ name: "node-ready.service", contents: "[Service]\nExecStart=/bin/true\n" }) };
    early.metadata.name = "00-site";
    expect(overridesOf(early)).toEqual([`loses added ${UNIT}`]);
  });

  test("never show the pull secret", () => {
    const template = EXAMPLE["templates/common/_base/files/pull-secret.yaml"].replace(
      "{{.PullSecret}}",
      "{{.PullSecret}}\n    {}",
    );
    const files = releaseFiles("4.21", { "templates/common/_base/files/pull-secret.yaml": template });
    const result = upgradeOf({
      files,
      change: [machineConfig("worker", { files: [file("/var/lib/kubelet/config.json", "{}")] })],
    });
    expect(result.overrides).toHaveLength(1);
    expect(JSON.stringify(result)).not.toContain("ZmFrZTpmYWtl");
  });
});

describe("what cannot be known", () => {
  test("a skipped minor leaves its defaults behind", () => {
    const cluster = without(dumpOf("4.16"), /ulimits|auto-sizing/);
    const result = upgradeOf({ cluster });
    expect(result.doubts).toMatch(/go through 4.17, 4.18, 4.19, and 4.20 first/);
    expect(result.doubts).toContain("root CA");
    expect(
      result.leftBehind.map(({ machineConfig }) => machineConfig).filter((name) => name.includes("worker")),
    ).toEqual([
      "00-override-worker-generated-crio-default-container-runtime",
      "00-override-worker-generated-crio-default-ulimits",
      "50-worker-auto-sizing-disabled",
    ]);
  });

  test("the way between two releases", () => {
    const route = (from, to) => {
      const { kind, skipped } = routeBetween(findRelease(from), findRelease(to));
      return [kind, ...skipped.map(({ minor }) => minor)].join(" ");
    };
    expect([
      route("4.22.3", "5.0.0"),
      route("4.21.0", "5.0.0"),
      route("4.20.9", "4.20.10"),
      route("4.20.10", "4.20.9"),
    ]).toEqual(["minor", "minor 4.22", "patch", "downgrade"]);
  });

  const early = JSON.parse(JSON.stringify(dump()).replace(/afed099\w+/g, commitsOf("4.20")[0]));
  test.each([
    ["A later patch of 4.20 adds", without(early, /ulimits|auto-sizing/)],
    [
      "cloud config",
      edited(
        (all) => (find(all, "ControllerConfig", "machine-config-controller").spec.cloudProviderConfig = "[Global]"),
      ),
    ],
    ["Other operators write 50-nto-worker", [...dump(), machineConfig("worker", {}, "50-nto-worker")]],
    [
      "an empty pull secret",
      edited(
        (all) => (find(all, "MachineConfig", "00-master").spec.config.storage.files[1].contents.source = "data:,x"),
      ),
    ],
  ])("%s", (words, cluster) => {
    expect(upgradeOf({ cluster })).toMatchObject({ fidelity: "approximate", doubts: expect.stringContaining(words) });
  });
});

test("the Markdown leads with blockers, then overrides", async () => {
  const change = Object.values(readTree(join(ROOT, "examples/upgrade/site"))).map((text) =>
    parse(text, { version: "1.1" }),
  );
  const result = upgradeOf({ change });
  const markdown = upgradeMarkdown(result, result.upgrade, false);
  await expect(markdown).toMatchFileSnapshot("../golden/upgrade.md");
});

test("a pool that the upgrade stops updates only for a change that comes first, and every form says so", () => {
  const paths = [join(ROOT, "examples/running-cluster/cluster.yaml")];
  const manifests = [join(ROOT, "examples/upgrade/site")];
  const result = plan(paths, { manifests, toRelease: join(ROOT, "examples/upgrade/release-4.21") });
  const masterOf = ({ pools }) => pools.find(({ name }) => name === "master");
  expect(masterOf(result)).toMatchObject({ blocked: "frozen", after: masterOf(plan(paths, { manifests })).after });
  const forms = [
    upgradeText(result, result.upgrade, false, (_, text) => text),
    upgradeMarkdown(result, result.upgrade, false),
    planHtml(result, { diagnostics: [] }),
  ];
  for (const text of forms) {
    expect(text).toContain("would get no config of 4.21.0");
    expect(text).toContain("reboot, then frozen");
    expect(text).toContain("Its new config is your change alone, made by 4.20.0 before the upgrade.");
  }
});
