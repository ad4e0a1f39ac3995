import { describe, expect, test } from "vitest";
import { profileManifests, type TuningContext } from "../../../src/engine/tuning/manifests";
import { formatCpuList, parseCpuList } from "../../../src/formats/go/cpu-list";
import { decodeDataUrl } from "../../../src/formats/ignition/contents";
import { Findings } from "../../../src/model/diagnostics/findings";
import { named } from "../../../src/model/diagnostics/location";
import { findTuning, TUNING_TAG } from "../../../src/releases/behaviour/tuning";
import { findRelease } from "../../../src/releases/release";
import { MINORS } from "../../../src/releases/timeline";

const MCO = "machineconfiguration.openshift.io";
const KUBELET = "kubeletconfig.experimental";
const RPS = "performance.openshift.io/enable-rps";
const RPS_MASK = "/etc/sysctl.d/99-default-rps-mask.conf";
const RUNTIMES = "/etc/crio/crio.conf.d/99-runtimes.conf";
const WORKERS = { "node-role.kubernetes.io/worker": "" };
const CPU = { reserved: "0-1", isolated: "2-15" };
const POOL = {
  apiVersion: `${MCO}/v1`,
  kind: "MachineConfigPool",
  metadata: { name: "worker", labels: { pool: "worker" } },
  spec: {
    nodeSelector: { matchLabels: WORKERS },
    machineConfigSelector: { matchLabels: { [`${MCO}/role`]: "worker" } },
  },
};

type Options = Partial<TuningContext> & { minor?: string; commit?: string; annotations?: Record<string, string> };

/** A finding's place is the path in the profile that it points at. */
function make(spec: object = {}, { minor = "4.20", commit, annotations, ...more }: Options = {}) {
  const release = findRelease(minor);
  const tags = new Map([[TUNING_TAG, { annotations: { "io.openshift.build.commit.id": commit } }]]) as any;
  const value = {
    apiVersion: "performance.openshift.io/v2",
    kind: "PerformanceProfile",
    metadata: { name: "p", annotations },
    spec: { cpu: CPU, nodeSelector: WORKERS, ...spec },
  };
  const source = { value, fileName: "p.yaml", at: (...path: unknown[]) => named(path.join(".")) };
  const tuning = findTuning(release, { tags });
  const findings = new Findings();
  const context = { release, tuning, pools: [POOL], runtimeConfigs: [], isPartitioned: false, ...more };
  const output = profileManifests(source, context, findings);
  const node = output?.machineConfig.value.spec as any;
  const entries = (list: any[] = [], entry: (item: any) => [string, unknown]) => Object.fromEntries(list.map(entry));
  return {
    output,
    kernelType: node?.kernelType,
    files: entries(node?.config.storage.files, (file) => [file.path, decodeDataUrl(file.contents.source)!.toString()]),
    units: entries(node?.config.systemd.units, (unit) => [unit.name, unit.contents]),
    kubelet: output?.kubeletConfig.value.spec?.kubeletConfig as any,
    problems: findings.diagnostics.map(({ severity, code, location }) => `${severity} ${code} ${location?.file}`),
    caveats: findings.caveats.map(({ reason }) => reason),
  };
}

test.each([
  ["", ""],
  ["3,1,2,7-7,+09", "1-3,7,9"],
  ["0--0", "0"],
  ...["4..15", "0, 1", "3-1", "1,", "-1", "1-2-3", "0-99999999999"].map((text) => [text, undefined]),
])("the CPU list %j is %j", (text, shortest) => {
  const cpus = parseCpuList(text!);
  expect(cpus && formatCpuList(cpus)).toBe(shortest);
});

describe("what a profile gives", () => {
  test("units for pages on a NUMA node and for CPUs that go offline, each traced to its setting", () => {
    const hugepages = { defaultHugepagesSize: "1G", pages: [{ size: "2M" }, { size: "1G", count: 4, node: 1 }] };
    const { units, output } = make({ hugepages, cpu: { ...CPU, offlined: "16-17,20" } });
    expect(Object.keys(units).slice(0, 3)).toEqual([
      "hugepages-allocation-1048576kB-NUMA1.service",
      "cpuset-configure.service",
      "set-cpus-offline.service",
    ]);
    expect(units["set-cpus-offline.service"]).toContain("\nEnvironment=OFFLINE_CPUS=16,17,20\n");
    const placeOf = (index: number) => output!.machineConfig.at("spec", "config", "systemd", "units", index).file;
    expect([0, 2].map(placeOf)).toEqual(["spec.hugepages.pages.1", "spec.cpu.offlined"]);
  });

  test.each([
    [{}, "1100Mi"],
    [{ systemReserved: { memory: "11Gi" } }, "11864Mi"],
    [{ kubeReserved: { memory: "1G" } }, "1629145600"],
    [{ systemReserved: { memory: "1.1Gi" } }, "1810261606400m"],
    [{ reservedMemory: [{ limits: { memory: "1024Mi" } }] }, "1Gi"],
  ])("with %j the memory manager holds back %s", (settings, memory) => {
    const annotations = { [KUBELET]: JSON.stringify(settings) };
    const { kubelet } = make({ numa: { topologyPolicy: "restricted" } }, { annotations });
    expect(kubelet.reservedMemory).toEqual([{ numaNode: 0, limits: { memory } }]);
  });

  test("shared CPUs, DRA and Open vSwitch's CPUs only in a running cluster", () => {
    const running = { hasMixedCpusGate: true };
    const mixed = { cpu: { ...CPU, shared: "16" }, workloadHints: { mixedCpus: true } };
    expect(make(mixed).kubelet.reservedSystemCPUs).toBe("0-1");
    expect(make(mixed).problems).toEqual(["warning profile-changes-in-cluster spec.workloadHints.mixedCpus"]);
    expect(make(mixed, { running })).toMatchObject({ kubelet: { reservedSystemCPUs: "0-1,16" }, problems: [] });
    expect(make(mixed, { running }).files[RUNTIMES]).toContain('shared_cpuset = "16"');

    const dra = { minor: "4.22", annotations: { "performance.openshift.io/dra-resource-management": "true" } };
    expect([dra, { ...dra, running }].map((each) => make({}, each).kubelet.cpuManagerPolicy)).toEqual([
      "static",
      "none",
    ]);

    const dpdk = { cpu: { ...CPU, ovsDpdk: "16-17" } };
    expect(make(dpdk, { minor: "5.0", running }).problems).toEqual(["error profile-cpus spec.cpu.ovsDpdk"]);
    const { units } = make(dpdk, { minor: "5.0", running, isPartitioned: true });
    expect(units["clear-irqbalance-banned-cpus.service"]).toContain("Environment=OVS_DPDK_CPUS=30000\n");
  });

  test("nothing in a running cluster while it is paused", () => {
    const annotations = { "performance.openshift.io/pause-reconcile": "true" };
    expect(make({}, { annotations, running: { hasMixedCpusGate: true } })).toMatchObject({
      output: undefined,
      problems: [],
    });
    expect(make({}, { annotations }).output).toBeDefined();
  });
});

describe("by release", () => {
  test("every release has a Node Tuning Operator that we know", () => {
    expect(MINORS.filter((minor) => findTuning({ minor }).unknown)).toEqual([]);
  });

  test.each([
    ["4.18", [true, true, true]],
    ["4.19", [true, false, true]],
    ["4.20", [false, false, true]],
  ])("%s steers packets by default, for false and for enable: %j", (minor, expected) => {
    const steers = (asked: string) => RPS_MASK in make({}, { minor, annotations: { [RPS]: asked } }).files;
    expect(["", "false", "enable"].map(steers)).toEqual(expected);
  });

  test("up to 4.17 the runtime is the pool's, and two ContainerRuntimeConfigs are refused", () => {
    const spec = { machineConfigPoolSelector: {}, containerRuntimeConfig: { defaultRuntime: "crun" } };
    const crun = { apiVersion: `${MCO}/v1`, kind: "ContainerRuntimeConfig", spec };
    expect(make({}, { minor: "4.17", runtimeConfigs: [crun] }).files[RUNTIMES]).toContain("/usr/bin/crun");
    const problemsOn = (minor: string) => make({}, { minor, runtimeConfigs: [crun, crun] }).problems;
    expect(["4.17", "4.19"].map(problemsOn)).toEqual([["error profile-pool spec.nodeSelector"], []]);
  });

  test("the kubelet settings of 4.17 are those of the Kubernetes before", () => {
    const annotations = { [KUBELET]: '{"podLogsDir": "/logs"}' };
    expect(["4.17", "4.18"].map((minor) => make({}, { minor, annotations }).kubelet.podLogsDir)).toEqual([
      undefined,
      "/logs",
    ]);
  });

  test("a change within a branch goes by the commit, and without one counts only where it shows", () => {
    const arm = { kernelPageSize: "64k" };
    expect(make(arm, { minor: "4.18", commit: "c004ea7ea0" })).toMatchObject({
      kernelType: "default",
      problems: ["warning profile-field-unknown spec.kernelPageSize"],
      caveats: [],
    });
    expect(make(arm, { minor: "4.18", commit: "de97311420" })).toMatchObject({ kernelType: "64k-pages", caveats: [] });
    expect(make(arm, { minor: "4.18" }).caveats).toEqual([expect.stringContaining("changed during 4.18")]);
    expect(make({}, { minor: "4.16" }).caveats).toEqual([]);
    expect(make({}, { minor: "4.20", commit: "abc" }).caveats).toEqual([expect.stringContaining("at commit abc")]);

    const wide = (commit: string) =>
      make({ cpu: { ...CPU, reserved: "0,256" } }, { minor: "4.16", commit }).files[RPS_MASK];
    expect(wide("9a6f6b14a")).toContain(`= 10000000${",00000000".repeat(7)}\n`);
    expect(wide("492119f74")).toContain(`= 00000001${",00000000".repeat(7)},00000001\n`);
  });
});

describe("validation", () => {
  const pages = (...list: object[]) => ({ hugepages: { defaultHugepagesSize: "2M", pages: list } });
  test.each([
    [{ cpu: { reserved: "0" } }, "error profile-cpus spec.cpu.isolated"],
    [{ cpu: { ...CPU, offlined: "15-16" } }, "error profile-cpus spec.cpu.offlined"],
    [{ cpu: { ...CPU, shared: "a" } }, "error profile-cpus spec.cpu.shared"],
    [{ nodeSelector: undefined }, "error profile-pool spec.nodeSelector"],
    [{ nodeSelector: { cnf: "" } }, "error profile-pool spec.nodeSelector"],
    [{ nodeSelector: { "node-role.kubernetes.io/cnf": "" } }, "error profile-pool spec.nodeSelector"],
    [{ machineConfigLabel: { a: "", b: "" } }, "error profile-pool spec.machineConfigLabel"],
    [{ machineConfigLabel: { a: "" } }, "warning profile-pool spec.machineConfigLabel"],
    [pages({ size: "1Gi" }), "error profile-huge-pages spec.hugepages.pages.0.size"],
    [
      pages({ size: "2M", node: 0 }, { size: "2M" }, { size: "2M", node: 0 }),
      "error profile-huge-pages spec.hugepages.pages.2",
    ],
    [pages({ size: "512M" }), "warning profile-huge-pages spec.hugepages.pages.0.size"],
    [{ kernelPageSize: "64k", realTimeKernel: { enabled: true } }, "warning profile-huge-pages spec.kernelPageSize"],
    [
      { realTimeKernel: { enabled: true }, workloadHints: { realTime: false } },
      "error profile-hints spec.workloadHints.realTime",
    ],
    [
      { workloadHints: { highPowerConsumption: true, perPodPowerManagement: true } },
      "error profile-hints spec.workloadHints.perPodPowerManagement",
    ],
    [{ workloadHints: { mixedCpus: true } }, "error profile-hints spec.workloadHints.mixedCpus"],
    [{ numa: { topologyPolicy: "strict" } }, "error profile-invalid spec.numa.topologyPolicy"],
    [{ net: { devices: [{ deviceID: "0x1592" }] } }, "error profile-invalid spec.net.devices.0.deviceID"],
    [{ net: { devices: [{ vendorID: "8086" }] } }, "error profile-invalid spec.net.devices.0.vendorID"],
    [{ hardwareTuning: { isolatedCpuFreq: 1 } }, "error profile-invalid spec.hardwareTuning.reservedCpuFreq"],
  ])("%j: %s", (spec, problem) => {
    expect(make(spec).problems).toEqual([problem]);
  });

  test("page sizes go by the nodes' architecture where that is known, and need a default from 4.21", () => {
    const on = (name: string) => make(pages({ size: "32M" }), { architectures: new Map([["worker", name]]) }).problems;
    expect(["arm64", "amd64"].map((name) => on(name).length)).toEqual([0, 1]);
    const bare = { hugepages: { pages: [{ size: "2M" }] } };
    expect(["4.20", "4.21"].map((minor) => make(bare, { minor }).problems.length)).toEqual([0, 1]);
  });

  test.each([
    ["maxPods: 1", "error profile-invalid"],
    ["[]", "error profile-invalid"],
    ['{"maxPods": "1"}', "error profile-invalid"],
    ['{"systemReserved": {"memory": 1}}', "error profile-invalid"],
    ['{"evictionHard": {"memory.available": "5%"}}', "error profile-invalid"],
    ['{"maxPod": 1}', "warning kubelet-field-unknown"],
    ['{"cpuManagerPolicy": "none"}', "warning kubelet-field-ignored"],
  ])("the annotation %s: %s", (text, problem) => {
    const { problems } = make({ numa: { topologyPolicy: "restricted" } }, { annotations: { [KUBELET]: text } });
    expect(problems).toEqual([`${problem} metadata.annotations.${KUBELET}`]);
  });
});
