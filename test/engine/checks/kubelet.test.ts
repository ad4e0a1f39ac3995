import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { config, found, text, withFile } from "./support";

const HEAD = { apiVersion: "kubelet.config.k8s.io/v1beta1", kind: "KubeletConfiguration" };
const DROP_IN = "/etc/openshift/kubelet.conf.d/50-site.conf";

function kubeletConfig(settings: object) {
  const matchLabels = { "pools.operator.machineconfiguration.openshift.io/worker": "" };
  const spec = { machineConfigPoolSelector: { matchLabels }, kubeletConfig: settings };
  return {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "KubeletConfig",
    metadata: { name: "site" },
    spec,
  };
}

const file = (path: string, content: string) => withFile("99-zz-site", text(content), { path });
const on = (payloadVersion: string, ...manifests: object[]) => found(manifests, { payloadVersion });
const refusal = (line: string) => [`warning kubelet-refuses: ${line}`];
const IN_FILE = "source: data:";
const STATIC = { memoryManagerPolicy: "Static", reservedMemory: [{ numaNode: 0, limits: { memory: "1124Mi" } }] };

describe("a KubeletConfig", () => {
  test.each([
    [{ imageGCHighThresholdPercent: 75 }, "imageGCHighThresholdPercent: 75"],
    [{ ImageGCLowThresholdPercent: 90 }, "ImageGCLowThresholdPercent: 90"],
    [{ containerLogMaxSize: "1.5Gi" }, "containerLogMaxSize: 1.5Gi"],
    [{ serializeImagePulls: false, maxParallelImagePulls: 0 }, "maxParallelImagePulls: 0"],
    [{ evictionSoft: { "nodefs.available": "15%" } }, "nodefs.available: 15%"],
    [{ kubeReserved: { gpu: "1" } }, 'gpu: "1"'],
    [{ systemReserved: { memory: "-1Gi" } }, "memory: -1Gi"],
    [{ allowedUnsafeSysctls: ["net.*", "vm.swappiness"] }, "- vm.swappiness"],
    [{ enforceNodeAllocatable: ["kube-reserved"] }, "- kube-reserved"],
    [{ reservedSystemCPUs: "0, 1" }, "reservedSystemCPUs: 0, 1"],
    [{ cpuManagerPolicyOptions: { "full-pcpus-only": "true" } }, 'full-pcpus-only: "true"'],
    [{ memoryManagerPolicy: "Static" }, "memoryManagerPolicy: Static"],
    [{ memorySwap: { swapBehavior: "LimitedSwap" } }, "swapBehavior: LimitedSwap"],
    [{ ...STATIC, kubeReserved: { memory: "1Gi" } }, "- numaNode: 0"],
  ])("%j stops the kubelet", (settings, line) => expect(on("4.20", kubeletConfig(settings))).toEqual(refusal(line)));

  test("a quantity that the operator's check has reported is not reported again", () => {
    const manifest = kubeletConfig({ systemReserved: { memory: "2GB" } });
    expect(on("4.20", manifest)).toEqual(["warning kubelet-reserved-quantity: memory: 2GB"]);
  });

  test("another reservation counts only where no flag replaces it", () => {
    const manifest = kubeletConfig({ systemReserved: { pid: "lots" } });
    expect(on("4.20", manifest)).toEqual(["note kubelet-field-ignored: pid: lots"]);
    expect(on("5.0", manifest)).toEqual(refusal("pid: lots"));
  });

  test("a sizing file may leave out the disk's reservation", () => {
    const sizes = "NODE_SIZING_ENABLED=false\nSYSTEM_RESERVED_MEMORY=2GB\nSYSTEM_RESERVED_CPU=1\n";
    expect(on("4.20", file("/etc/node-sizing-enabled.env", sizes))).toEqual(refusal(IN_FILE));
  });

  test("an option needs its gate until the release in which it grew up", () => {
    const manifest = kubeletConfig({
      cpuManagerPolicy: "static",
      cpuManagerPolicyOptions: { "strict-cpu-reservation": "1" },
    });
    expect(on("4.19", manifest)).toEqual(refusal('strict-cpu-reservation: "1"'));
    expect(on("4.20", manifest)).toEqual([]);
  });

  test.each(["4.18", "4.20"])("in %s, a file stands in for the gate of the uncore cache option", (minor) => {
    const cpuManagerPolicyOptions = { "prefer-align-cpus-by-uncorecache": "true" };
    const manifest = kubeletConfig({ cpuManagerPolicy: "static", cpuManagerPolicyOptions });
    expect(on(minor, manifest)).toEqual(refusal('prefer-align-cpus-by-uncorecache: "true"'));
    expect(on(minor, manifest, file("/etc/kubernetes/openshift-llc-alignment", ""))).toEqual([]);
  });

  test("reserved memory is certain only while nodes do not size themselves", () => {
    expect(on("4.20", kubeletConfig(STATIC))).toEqual([]);
    expect(on("5.0", kubeletConfig(STATIC))).toEqual(["note kubelet-refuses: - numaNode: 0"]);
    expect(on("5.0", kubeletConfig({ ...STATIC, systemReserved: { memory: "1Gi" } }))).toEqual([]);
  });

  test("one hard threshold switches off the others, unless they are merged", () => {
    const evictionHard = { "memory.available": "1Gi" };
    expect(on("4.20", kubeletConfig({ evictionHard }))).toEqual(["note kubelet-default-lost: memory.available: 1Gi"]);
    expect(on("4.20", kubeletConfig({ evictionHard, mergeDefaultEvictionSettings: true }))).toEqual([]);
  });

  test("a flag of the user's own may replace the setting", () => {
    const contents = "[Service]\nExecStart=\nExecStart=/usr/bin/kubelet --image-gc-low-threshold=50\n";
    const flags = config("50-site", {
      systemd: { units: [{ name: "kubelet.service", dropins: [{ name: "a.conf", contents }] }] },
    });
    const manifest = kubeletConfig({ imageGCHighThresholdPercent: 75 });
    expect(on("4.20", manifest, flags)).toEqual(["note kubelet-refuses: imageGCHighThresholdPercent: 75"]);
  });
});

test("a PerformanceProfile's annotation is blamed for what it sets", () => {
  const annotations = { "kubeletconfig.experimental": '{"allowedUnsafeSysctls":["vm.swappiness"]}' };
  const spec = {
    cpu: { reserved: "0-1", isolated: "2-7" },
    nodeSelector: { "node-role.kubernetes.io/worker": "" },
    numa: { topologyPolicy: "restricted" },
  };
  const profile = {
    apiVersion: "performance.openshift.io/v2",
    kind: "PerformanceProfile",
    metadata: { name: "site" },
    spec,
  };
  const ofKubelet = (manifest: object) => on("4.20", manifest).filter((line) => line.includes(" kubelet-"));
  expect(ofKubelet(profile)).toEqual([]);
  expect(ofKubelet({ ...profile, metadata: { name: "site", annotations } })).toEqual([
    expect.stringMatching(/^warning kubelet-refuses: kubeletconfig.experimental: /),
  ]);
});

describe("a file", () => {
  const dropIn = (settings: object) => file(DROP_IN, stringify({ ...HEAD, ...settings }));

  test("a drop-in is laid over the KubeletConfig", () => {
    const manifest = kubeletConfig({ imageGCHighThresholdPercent: 75 });
    expect(on("4.21", manifest, dropIn({ imageGCLowThresholdPercent: 70 }))).toEqual([]);
    expect(on("4.21", dropIn({ imageGCLowThresholdPercent: 90 }))).toEqual(refusal(IN_FILE));
  });

  test("a relative podLogsDir will do in the config, but not in a drop-in", () => {
    expect(on("4.21", kubeletConfig({ podLogsDir: "logs" }))).toEqual([]);
    expect(on("4.21", dropIn({ podLogsDir: "logs" }))).toEqual(refusal(IN_FILE));
  });

  test.each([
    { tlsCurvePreferences: [29, 0] },
    { logging: { flushFrequency: "-5s" } },
    { logging: { options: { json: { infoBufferSize: "1Ki" } } } },
  ])("%j stops it", (settings) => {
    expect(on("5.0", dropIn(settings))).toEqual(refusal(IN_FILE));
  });

  test("a release that reads no drop-ins ignores one", () => {
    expect(on("4.20", dropIn({ maxPods: -1 }))).toEqual([`warning kubelet-file-ignored: - path: ${DROP_IN}`]);
  });

  test.each(["", "maxPods: 1\n", "a: [", stringify({ ...HEAD, maxPods: "250" })])("%j cannot be loaded", (content) => {
    expect(on("4.20", file("/etc/kubernetes/kubelet.conf", content))).toEqual(refusal(IN_FILE));
  });

  test("an unknown setting is ignored", () => {
    expect(on("4.21", dropIn({ maxpods: 1 }))).toEqual([`warning kubelet-field-unknown: ${IN_FILE}`]);
  });
});

describe("the host", () => {
  test("an old unit's flag is gone", () => {
    const line = "ExecStart=/usr/bin/kubelet --container-runtime=remote";
    const units = [{ name: "kubelet.service", contents: `[Service]\n${line}\n` }];
    expect(on("4.20", config("50-site", { systemd: { units } }))).toEqual(refusal(line));
  });

  test("cgroup v1 rules out a setting", () => {
    const v1 = config("99-zz-site", {}, { spec: { kernelArguments: ["systemd.unified_cgroup_hierarchy=0"] } });
    const manifest = kubeletConfig({ failCgroupV1: true });
    expect(on("4.18", manifest)).toEqual([]);
    expect(on("4.18", manifest, v1)).toContain(refusal("failCgroupV1: true")[0]);
  });

  test("swap in /etc/fstab counts, unless it is noauto", () => {
    expect(on("4.20", file("/etc/fstab", "/dev/b none swap defaults 0 0\n"))).toContain(refusal(IN_FILE)[0]);
    expect(on("4.20", file("/etc/fstab", "/dev/b none swap noauto 0 0\n"))).not.toContain(refusal(IN_FILE)[0]);
  });

  test.each([
    ["99-site.conf", "vm/overcommit_memory = 2", refusal(IN_FILE)],
    ["50-site.conf", "kernel.panic=0", [`note kubelet-refuses: ${IN_FILE}`]],
    ["99-site.conf", "kernel.panic=0\nkernel.panic = 10\n# vm.panic_on_oom=1", []],
  ])("the sysctl file %s with %j", (name, content, expected) => {
    expect(on("4.20", file(`/etc/sysctl.d/${name}`, content))).toEqual(expected);
  });

  test("a sysctl stops no kubelet that does not protect it", () => {
    const manifests = [
      file("/etc/sysctl.d/99-site.conf", "kernel.panic=0"),
      kubeletConfig({ protectKernelDefaults: false }),
    ];
    expect(on("4.20", ...manifests)).toEqual([]);
  });

  test("swap needs failSwapOn to be false", () => {
    const unit = {
      name: "var-a.swap",
      enabled: true,
      contents: "[Swap]\nWhat=/var/a\n[Install]\nWantedBy=swap.target\n",
    };
    const swap = config("50-site", { systemd: { units: [unit] } });
    expect(on("4.20", swap)).toEqual(refusal("contents: |"));
    expect(on("4.20", swap, kubeletConfig({ failSwapOn: false }))).toEqual([]);
    expect(on("4.21", swap)).toEqual([]);
    const unwanted = { ...unit, contents: "[Swap]\nWhat=/var/a\n" };
    expect(on("4.20", config("50-site", { systemd: { units: [unwanted] } }))).toEqual([
      "note unit-not-installable: enabled: true",
    ]);
  });
});
