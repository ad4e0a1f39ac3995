// Profiles in a whole render. The names are held by the `profiles` cases, and the manifests by scripts/compare-tuning.ts.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { tuningStep } from "../../../src/engine/tuning/render-step";
import { tunedChange } from "../../../src/engine/tuning/tuned";
import { openFileCache } from "../../../src/host/disk";
import { readTuningAssets } from "../../../src/load/release-folder";
import { diff, lint, Refusal, render } from "../../../src/library";
import { Findings } from "../../../src/model/diagnostics/findings";
import { findTuning } from "../../../src/releases/behaviour/tuning";
import { findRelease } from "../../../src/releases/release";
import { explain } from "../../../src/views/explain";
import { CORPUS, readTree, ROOT } from "../../support/cli";
import { FOLDER, infrastructureOf, manifestsOf } from "../images/support";

const ASSETS = join(CORPUS, "stand-in-tuning-assets");
const EXAMPLE = join(ROOT, "examples/telco-single-node");
const PROFILE = readFileSync(join(EXAMPLE, "manifests/performance-profile.yaml"), "utf8");
const INSTALL_CONFIG = readFileSync(join(EXAMPLE, "install-config.yaml"), "utf8");
const PINNING = "/etc/kubernetes/openshift-workload-pinning";

const under = (folder: string, files: Record<string, string>) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

const REFERENCES = join(FOLDER, "image-references");

function referencesWith(commit: string) {
  const stream = JSON.parse(readFileSync(REFERENCES, "utf8"));
  const annotations = { "io.openshift.build.commit.id": commit };
  stream.spec.tags.push({ ...stream.spec.tags[0], name: "cluster-node-tuning-operator", annotations });
  return JSON.stringify(stream);
}

function rendered(manifests: Record<string, string> = {}, { files, commit = "3c4666584", ...options }: any = {}) {
  const { report, warnings } = render({
    release: FOLDER,
    installConfig: "site/install-config.yaml",
    rootCa: join(CORPUS, "tls/root-ca.crt"),
    manifests: ["site/day0"],
    tuningAssets: ASSETS,
    files: {
      [REFERENCES]: referencesWith(commit),
      "site/install-config.yaml": INSTALL_CONFIG,
      ...under("site/day0", { "profile.yaml": PROFILE, ...manifests }),
      ...files,
    },
    ...options,
  });
  const problems = warnings.map(({ severity, code, location }) => `${severity} ${code} ${location?.name}`);
  return { report, problems, fidelity: report.fidelity, name: report.pools[0].renderedConfig };
}

function refusalOf(step: () => unknown) {
  try {
    step();
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
  return "not refused";
}

/** The operator's files for a profile, with the zero values that Go adds to them. */
function outputFor(profile: string) {
  const [infrastructure, source] = manifestsOf(infrastructureOf({ cpuPartitioning: "AllNodes" }), parse(profile));
  const release = findRelease("4.22");
  const assets = readTuningAssets(ASSETS, "", openFileCache());
  const inputs = { infrastructure, manifests: [source], release, tuning: findTuning(release), assets };
  const made = tuningStep(inputs, new Findings()).filter(({ producer }) => producer);
  const [partitioning, , kubelet, node] = made.map(({ value }) => structuredClone(value) as any);
  Object.assign(node.spec, { osImageURL: "", fips: false, extensions: null, kernelArguments: null });
  Object.assign(node.spec.config, { passwd: {} });
  for (const file of node.spec.config.storage.files) Object.assign(file, { user: {}, group: {} });
  const data = `[variables]\n\nisolated_cores=${parse(profile).spec.cpu.isolated}\n`;
  const metadata = { name: "openshift-node-performance-radio" };
  return {
    [made[0].fileName]: stringify(partitioning),
    "radio_kubeletconfig.yaml": stringify({ ...kubelet, status: { conditions: null } }),
    "radio_machineconfig.yaml": stringify(node),
    "radio_tuned.yaml": stringify({
      apiVersion: "tuned.openshift.io/v1",
      kind: "Tuned",
      metadata,
      spec: { profile: [{ data }] },
    }),
  };
}

const exact = rendered();

test("a profile renders exactly, and each part is traced to its line", () => {
  expect(exact).toMatchObject({ fidelity: "release", problems: [] });
  const origin = exact.report.origins.find(({ name }) => name === "50-performance-radio")!;
  expect(origin.producer).toEqual({ kind: "generator", detail: "PerformanceProfile radio" });
  const { file, line } = origin.paths![PINNING];
  expect([file, PROFILE.split("\n")[line! - 1].trim()]).toEqual(["profile.yaml", "reserved: 0-1,32-33"]);
});

describe("the assets", () => {
  const files = readTree(ASSETS);

  test("come from the release folder, unless they are named", () => {
    const inRelease = under(join(FOLDER, "tuning-assets"), files);
    expect(rendered({}, { tuningAssets: undefined, files: inRelease })).toMatchObject({
      name: exact.name,
      fidelity: "release",
    });
    const edited = { ...inRelease, [join(FOLDER, "tuning-assets/configs/ovs.slice")]: "" };
    expect(rendered({}, { files: edited }).name).toBe(exact.name);
  });

  test("are found in a checkout, also one made on Windows", () => {
    const crlf = Object.entries(files).map(([path, text]) => [path, `\ufeff${text.replaceAll("\n", "\r\n")}`]);
    const checkout = under("clone/assets/performanceprofile", Object.fromEntries(crlf));
    expect(rendered({}, { tuningAssets: "clone", files: checkout }).name).toBe(exact.name);
  });

  test("are missed by an older release folder, whose result is approximate and cannot be installed", () => {
    const { fidelity, report } = rendered({}, { tuningAssets: undefined });
    expect([fidelity, report.fidelityReasons[0].fix]).toEqual([
      "approximate",
      expect.stringContaining("--tuning-assets"),
    ]);
    expect(refusalOf(() => rendered({}, { tuningAssets: undefined, inject: true }))).toContain("[not-installable]");
  });

  test("of a later release give an approximate result", () => {
    const later = under("a", { ...files, "configs/99-runtimes.conf": "x = {{ .NewSetting }}\n" });
    expect(rendered({}, { tuningAssets: "a", files: later }).fidelity).toBe("approximate");
  });

  test.each([
    [{ "notes.txt": "" }, /^a: These are not/],
    [{ "configs/x": "", "scripts/x": "" }, /hugepages-allocation.sh is missing/],
    [{ ...files, "configs/ovs.slice": "[Unit]\n{{ if }}" }, /^a.configs.ovs.slice:2: The template cannot be filled/],
  ])("are refused if they are broken: %#", (given, message) => {
    expect(refusalOf(() => rendered({}, { tuningAssets: "a", files: under("a", given) }))).toMatch(message);
  });
});

describe("the operator's own output among the manifests", () => {
  const output = outputFor(PROFILE);
  const stale = outputFor(PROFILE.replace("0-1,32-33", "0,32").replace("2-31,34-63", "1-31,33-63"));
  const renamed = (files: Record<string, string>) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`old-${name}`, text]));

  test.each([ASSETS, undefined])("counts once and draws no warning, with the assets %s", (tuningAssets) => {
    expect(rendered(output, { tuningAssets })).toMatchObject({ name: exact.name, fidelity: "release", problems: [] });
  });

  test("draws none from lint either, which is not told of the cluster", () => {
    const files = under("day0", { ...output, "profile.yaml": PROFILE });
    expect(lint(["day0"], { files, payloadVersion: "4.22", strict: true }).diagnostics).toEqual([]);
  });

  test("gives way to the profile once it is stale", () => {
    const problems = ["tuned", "machineconfig", "kubeletconfig"].map(
      (kind) => `warning profile-output-stale radio_${kind}.yaml`,
    );
    expect(rendered(stale)).toMatchObject({ name: exact.name, fidelity: "release", problems });
    expect(rendered(stale, { tuningAssets: undefined })).toMatchObject({ fidelity: "approximate", problems });
  });

  test("of an operator that we do not know is kept, as long as it has the profile's CPUs", () => {
    const newer = {
      ...output,
      "radio_machineconfig.yaml": output["radio_machineconfig.yaml"].replace("ovs.slice", "new.slice"),
    };
    const { report, problems, fidelity } = rendered(newer, { commit: "abc" });
    expect([problems, fidelity]).toEqual([[], "approximate"]);
    expect(JSON.stringify(report.origins)).toContain("new.slice");
    expect(rendered(stale, { commit: "abc" }).name).toBe(exact.name);
  });

  test("is not overwritten by an install if it has been renamed", () => {
    expect(rendered(renamed(output)).problems).toEqual(["note profile-output-copy old-radio_kubeletconfig.yaml"]);
    expect(rendered(renamed(stale))).toMatchObject({ name: exact.name, fidelity: "approximate" });
  });
});

test("a second profile or a KubeletConfig for the pool is refused", () => {
  expect(refusalOf(() => rendered({ "second.yaml": PROFILE.replace("name: radio", "name: second") }))).toMatch(
    /second.yaml:\d+:\d+: The profile radio has the same nodeSelector/,
  );
  const kubelet = outputFor(PROFILE)["radio_kubeletconfig.yaml"].replace("performance-radio", "pods");
  expect(refusalOf(() => rendered({ "pods.yaml": kubelet }))).toMatch(/kubeletconfig.experimental/);
});

describe("TuneD's kernel arguments", () => {
  test("are announced", () => {
    const profile = PROFILE.replace(/ *mco-render\/disable.*\n/, "");
    expect(rendered({ "profile.yaml": profile })).toMatchObject({
      fidelity: "release",
      problems: ["note profile-tuned profile.yaml"],
    });
  });

  test("make an install in place approximate, unless the host has supplied them", () => {
    const files = { "site/install-config.yaml": `${INSTALL_CONFIG}bootstrapInPlace:\n  installationDisk: /dev/sda\n` };
    expect(rendered({}, { files }).fidelity).toBe("approximate");
    const metadata = { name: "50-nto-master", labels: { "machineconfiguration.openshift.io/role": "master" } };
    const made = {
      apiVersion: "machineconfiguration.openshift.io/v1",
      kind: "MachineConfig",
      metadata,
      spec: { kernelArguments: ["nohz=on"] },
    };
    expect(rendered({ "kernelcmdargs_machineconfig_kargs.yaml": stringify(made) }, { files }).fidelity).toBe("release");
  });

  test.each([
    [{ cpu: { isolated: "2-31,34-62" } }, ["cpu.isolated"], true],
    [{ cpu: { isolated: "34-63,2-31" }, workloadHints: { realTime: true } }, [], false],
    [{ globallyDisableIrqLoadBalancing: true }, ["globallyDisableIrqLoadBalancing"], false],
  ])("after %j: %j", (spec, settings, reboots) => {
    const before = parse(PROFILE);
    expect(tunedChange(before, { ...before, spec: { ...before.spec, ...spec } })).toEqual({ settings, reboots });
  });
});

describe("the other commands", () => {
  const changesAfter = (from: string, to: string, profile = PROFILE) => {
    const files = { "a.yaml": profile, "b.yaml": profile.replace(from, to) };
    const { pools } = diff("a.yaml", "b.yaml", { files, payloadVersion: "4.22" });
    return pools.flatMap(({ name: pool, changes }) => changes.map(({ name, action }) => `${pool} ${name} ${action}`));
  };

  test.each([
    [
      "0-1,32-33",
      "0-1",
      ["master /etc/crio/crio.conf.d/99-runtimes.conf reboot", "master /etc/kubernetes/kubelet.conf reboot"],
    ],
    ["34-63", "34-61", ["master cpu.isolated reboot"]],
    ["2-31,34-63", "34-63,2-31", []],
    ["  numa:", "  globallyDisableIrqLoadBalancing: true\n  numa:", ["master globallyDisableIrqLoadBalancing none"]],
    ["  cpu:\n", "  workloadHints: {mixedCpus: true}\n  cpu:\n    shared: '64'\n", ["master cpu.shared reboot"]],
  ])("diff of %j and %j: %j", (from, to, changes) => {
    expect(changesAfter(from, to)).toEqual(changes);
  });

  test("diff takes a lone profile's pool at its word", () => {
    expect(changesAfter("34-63", "34-61", PROFILE.replace("/master", "/cnf"))).toEqual(["cnf cpu.isolated reboot"]);
  });

  test.each([
    ["isolcpus", "isolated: "],
    ["kernelType", "enabled: true"],
    ["/etc/kubernetes/kubelet.conf", "reserved: "],
    ["vfio_pci.enable_sriov", "- vfio_pci"],
    ["hugepages-allocation-1048576kB-NUMA0.service", "- size: 1G"],
  ])("explain %s leads to the profile's line", (subject, text) => {
    const fileCache = openFileCache().with({ "profile.yaml": PROFILE });
    const { source } = explain("profile.yaml", subject, {}, fileCache, new Findings())!.pools[0].writers[0];
    expect(PROFILE.split("\n")[source.line! - 1]).toContain(text);
  });
});
