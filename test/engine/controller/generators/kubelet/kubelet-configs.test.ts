import { describe, expect, test } from "vitest";
import { CONF, generate, kubeletConfig, SIZING } from "./support";

const apply = (settings: string, version = "4.20.0") =>
  generate([kubeletConfig(`kubeletConfig: {${settings}}`)], { version });

describe("the merge", () => {
  test("joins maps, replaces lists and respells durations and quantities", () => {
    const { settings, problems } = apply(
      "MAXPODS: 500, evictionHard: {__proto__: 1%}, tlsCipherSuites: [C], syncFrequency: 90s, reservedMemory: [{limits: {memory: 1024Mi}}]",
    );
    expect(settings()).toMatchObject({
      maxPods: 500,
      tlsCipherSuites: ["C"],
      syncFrequency: "1m30s",
      reservedMemory: [{ numaNode: 0, limits: { memory: "1Gi" } }],
    });
    expect(Object.keys(settings().evictionHard)).toEqual(["__proto__", "memory.available"]);
    expect(problems).toEqual([]);
  });

  test.each([
    ["maxPods: 0", { maxPods: 250 }],
    ["rotateCertificates: false", { rotateCertificates: true }],
    ["enableSystemLogQuery: false", { enableSystemLogQuery: true }],
    ["tlsCipherSuites: []", { tlsCipherSuites: ["A", "B"] }],
    ["logging: {options: {json: {infoBufferSize: 1Mi}}}", { logging: { options: { json: { infoBufferSize: "0" } } } }],
  ])("passes over %s, with a warning", (setting, kept) => {
    const { settings, problems } = apply(setting);
    expect(settings()).toMatchObject(kept);
    expect(problems).toEqual(["warning kubelet-field-ignored 6"]);
  });

  test("says nothing of the zeros that Go writes for unset settings", () => {
    const { settings, problems } = apply("nodeStatusUpdateFrequency: 0s, logging: {flushFrequency: 0, verbosity: 0}");
    expect([settings(), problems]).toEqual([apply("").settings(), []]);
  });

  test("takes a zero where the default is an unset pointer", () => {
    expect(apply("cpuCFSQuota: false, healthzPort: 0").settings()).toMatchObject({
      cpuCFSQuota: false,
      healthzPort: 0,
    });
  });

  test.each([
    ["0s", "0s"],
    ["90s", "1m30s"],
    ["5000", 5000],
  ])("keeps the form of flushFrequency %s", (given, written) => {
    expect(apply(`logging: {flushFrequency: ${given}}`).settings().logging.flushFrequency).toBe(written);
  });

  test("keeps every digit of a 64-bit number", () => {
    expect(apply("podPidsLimit: 9223372036854775807").text("99-worker")).toContain(
      "podPidsLimit: 9223372036854775807\n",
    );
  });

  test("turns protectKernelDefaults off from YAML and compact JSON, but not from JSON with spaces", () => {
    const manifest = {
      apiVersion: "machineconfiguration.openshift.io/v1",
      kind: "KubeletConfig",
      spec: {
        machineConfigPoolSelector: { matchLabels: { pool: "worker" } },
        kubeletConfig: { protectKernelDefaults: false },
      },
    };
    expect(apply("protectKernelDefaults: false").settings()).not.toHaveProperty("protectKernelDefaults");
    expect(generate([JSON.stringify(manifest)]).settings()).not.toHaveProperty("protectKernelDefaults");
    const spaced = generate([JSON.stringify(manifest, null, 2)]);
    expect(spaced.settings().protectKernelDefaults).toBe(true);
    expect(spaced.problems).toEqual(["warning kubelet-field-ignored 11"]);
  });

  test("puts the TLS profile under the explicit settings", () => {
    const { settings } = generate([
      kubeletConfig("tlsSecurityProfile: {type: Modern}\n  kubeletConfig: {tlsCipherSuites: [C]}"),
    ]);
    expect(settings()).toMatchObject({ tlsMinVersion: "VersionTLS13", tlsCipherSuites: ["C"] });
  });
});

describe("fidelity", () => {
  test.each([
    ["1e40", "+Inf"],
    ["1234567.5", "1.2345675e+06"],
    ["10000000", "10000000"],
    ["yes", "true"],
  ])("the unquoted %s becomes the text %s", (given, text) => {
    expect(apply(`providerID: ${given}`).settings().providerID).toBe(text);
  });

  test("keys match under Go's case folding", () => {
    expect(apply("maxPod\u017f: 9, \u212aubeAPIBurst: 7").settings()).toMatchObject({ maxPods: 9, kubeAPIBurst: 7 });
  });

  test("every generated file overwrites, whatever an earlier MachineConfig said", () => {
    const { files } = apply("systemReserved: {cpu: 1}");
    const all = ["97-worker", "98-worker", "99-worker"].flatMap(files);
    expect(all.map(({ overwrite }) => overwrite)).toEqual([true, true, true, true]);
  });

  test.each([
    ["qosReserved: {a: x}, QOSRESERVED: {b: x}", true],
    ["qosReserved: {a: x, A: x}", false],
    ["providerID: 😀, address: 1", true],
    ["providerID: 😀", false],
    ["registerWithTaints: [{timeAdded: '0001-01-01T00:00:00Z'}]", true],
    ["registerWithTaints: [{timeAdded: null}]", false],
  ])("%s is approximate: %s", (setting, approximate) => {
    expect(apply(setting).findings.caveats.some(({ reason }) => reason.startsWith("KubeletConfig"))).toBe(approximate);
  });
});

describe("reservations", () => {
  test("move to the sizing file, and each file names the line behind it", () => {
    const { text, settings, files, component } = generate([
      kubeletConfig("logLevel: 4\n  kubeletConfig: {\n    systemReserved: {cpu: 2, pid: '100'}}"),
    ]);
    expect(text("99-worker", SIZING)).toContain("SYSTEM_RESERVED_MEMORY=1Gi\nSYSTEM_RESERVED_CPU=2\n");
    expect(settings().systemReserved).toEqual({ pid: "100" });
    const lineOf = (index: number) => component("99-worker").at("spec", "config", "storage", "files", index).line;
    expect(files("99-worker").map(({ path }, index) => [path, lineOf(index)])).toEqual([
      [SIZING, 8],
      ["/etc/systemd/system/kubelet.service.d/20-logging.conf", 6],
      [CONF, 7],
    ]);
  });

  test("can be automatic", () => {
    const { text } = generate([kubeletConfig("autoSizingReserved: true")]);
    expect(text("99-worker", SIZING)).toMatch(/^NODE_SIZING_ENABLED=true\n/);
  });

  test.each([
    ["4.21.0", "reservedSystemCPUs: 0-1", "/system.slice", ["pods", "system-reserved-compressible"]],
    ["4.22.0", "reservedSystemCPUs: 0-1", undefined, ["pods"]],
    [
      "4.22.0",
      "reservedSystemCPUs: 0-1, enforceNodeAllocatable: [kube-reserved]",
      undefined,
      ["pods", "kube-reserved"],
    ],
    ["4.22.0", "enforceNodeAllocatable: [pods]", undefined, ["pods"]],
    ["4.22.0", "enforceNodeAllocatable: [system-reserved]", "/system.slice", ["system-reserved"]],
  ])("are enforced on %s with %s", (version, setting, cgroup, enforced) => {
    const { systemReservedCgroup, enforceNodeAllocatable } = apply(setting, version).settings();
    expect([systemReservedCgroup, enforceNodeAllocatable]).toEqual([cgroup, enforced]);
  });
});

describe("pool selection", () => {
  test("reaches every pool that matches", () => {
    const { names } = generate([
      kubeletConfig("logLevel: 2", "{matchExpressions: [{key: pool, operator: NotIn, values: [master]}]}"),
    ]);
    expect(names.filter((name) => name?.startsWith("99"))).toEqual([
      "99-worker-generated-kubelet",
      "99-infra-generated-kubelet",
    ]);
  });

  test.each(["null", "{}", "{matchLabels: {role: worker}}"])("warns that %s reaches no pool", (selector) => {
    const { names, problems } = generate([kubeletConfig("logLevel: 2", selector)]);
    expect(names).not.toContain("99-worker-generated-kubelet");
    expect(problems).toEqual(["warning kubelet-config-no-pool 5"]);
  });

  test("lets a value that cannot be written pass where no pool is selected", () => {
    const { problems } = generate([kubeletConfig('kubeletConfig: {providerID: "\\x7f"}', "{}")]);
    expect(problems).toEqual(["warning kubelet-config-no-pool 5"]);
  });

  test("refuses an invalid selector", () => {
    const { problems } = generate([kubeletConfig("logLevel: 2", "{matchExpressions: [{key: a, operator: Is}]}")]);
    expect(problems).toEqual(["error kubelet-config-selector 5"]);
  });

  test("refuses a second KubeletConfig for a pool", () => {
    const { findings } = generate([kubeletConfig("logLevel: 2"), kubeletConfig("logLevel: 3")]);
    expect(findings.diagnostics).toMatchObject([
      { code: "kubelet-config-duplicate", location: { name: "1.yaml", line: 5 } },
    ]);
  });
});

describe("validation", () => {
  test.each([
    ["4.16.0", "clusterDNS: [10.0.0.1]", "error kubelet-field-forbidden"],
    ["4.16.0", "featureGates: {A: false}", "error kubelet-field-forbidden"],
    ["4.16.0", "cgroupDriver: '', featureGates: {}", undefined],
    ["4.20.0", "failSwapOn: false", undefined],
    ["4.21.0", "failSwapOn: false", "error kubelet-field-forbidden"],
    ["4.21.0", "memorySwap: {swapBehavior: LimitedSwap}", "error kubelet-field-forbidden"],
    ["4.19.0", "systemReserved: {cpu: 1}", "error kubelet-field-invalid"],
    ["4.20.0", "systemReserved: {cpu: 1}", undefined],
    ["4.20.0", "systemReserved: {memory: 2GB}", "warning kubelet-reserved-quantity"],
    ["4.20.0", "kind: 5", "error kubelet-field-invalid"],
    ["4.20.0", "maxPods: '500'", "error kubelet-field-invalid"],
    ["4.20.0", "maxPods: 2147483648", "error kubelet-field-invalid"],
    ["4.20.0", "syncFrequency: null", "error kubelet-field-invalid"],
    ["4.20.0", "cpuCFSQuotaPeriod: null", undefined],
    ["4.16.0", 'providerID: "\\x7f"', undefined],
    ["4.17.0", 'providerID: "\\x7f"', "error kubelet-field-invalid"],
    ["4.17.0", "failCgroupV1: true", "warning kubelet-field-unknown"],
    ["4.18.0", "failCgroupV1: true", undefined],
    ["4.21.0", "systemCgroups: /other", undefined],
    ["4.22.0", "systemCgroups: /other", "error kubelet-reserved-cgroup"],
    ["4.22.0", "systemCgroups: /a, systemReservedCgroup: /b", "error kubelet-reserved-cgroup"],
  ])("on %s, %s gives %s", (version, setting, problem) => {
    expect(apply(setting, version).problems).toEqual(problem ? [`${problem} 6`] : []);
  });

  test.each([
    ["4.21.0", "logLevel: 0", ["error kubelet-log-level 6"]],
    ["4.22.0", "logLevel: 0", []],
    ["4.22.0", "logLevel: 11", ["error kubelet-log-level 6"]],
    ["4.22.0", "kubeletConfig: text", ["error kubelet-field-invalid 6"]],
    [
      "4.22.0",
      "autoSizingReserved: true\n  kubeletConfig: {systemReserved: {pid: '1'}}",
      ["error kubelet-reserved-conflict 6"],
    ],
  ])("on %s, %j gives %j", (version, spec, problems) => {
    expect(generate([kubeletConfig(spec)], { version }).problems).toEqual(problems);
  });

  test("suggests the nearest setting", () => {
    expect(apply("logging: {verbosty: 2}").findings.diagnostics).toMatchObject([{ fix: "Did you mean verbosity?" }]);
  });
});
