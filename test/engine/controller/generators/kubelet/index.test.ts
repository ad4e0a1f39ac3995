import { describe, expect, test } from "vitest";
import { clusterObject, generate, kubeletConfig, SIZING } from "./support";

const node = (spec: string) => clusterObject("Node", `spec:\n  ${spec}`);

describe("kubelet.conf", () => {
  test("is indented JSON in Go's field order on 4.16", () => {
    const text = generate([], { version: "4.16.0" }).text("98-master");
    expect(text).toMatch(
      /^{\n {2}"kind": "KubeletConfiguration",\n {2}"apiVersion": ".*",\n {2}"syncFrequency": "0s",/,
    );
    expect(text).toMatch(/"containerRuntimeEndpoint": ""\n}\n$/);
  });

  test("is sorted YAML later, with the empty structs of each release's Kubernetes", () => {
    const [older, newer] = ["4.17.0", "4.19.0"].map((version) => generate([], { version }));
    expect(older?.text("98-master")).toMatch(/^apiVersion: kubelet.config.k8s.io\/v1beta1\nauthentication:\n/);
    expect(older?.settings("98-master").logging).toEqual({
      flushFrequency: 0,
      options: { json: { infoBufferSize: "0" }, text: { infoBufferSize: "0" } },
      verbosity: 0,
    });
    expect(older?.settings("98-master")).not.toHaveProperty("crashLoopBackOff");
    expect(newer?.settings("98-master").crashLoopBackOff).toEqual({});
  });

  test("lays the cluster's gates over the template's", () => {
    const { settings } = generate([], { template: "featureGates: {Kept: true, SigstoreImageVerification: false}" });
    expect(settings("98-infra").featureGates).toEqual({ Kept: true, SigstoreImageVerification: true });
  });

  test.each(["", "maxPods: many", "a: [", "- 1"])("is refused from the template %j", (template) => {
    expect(generate([], { template }).problems).toEqual(["error kubelet-template undefined"]);
  });
});

describe("the Node config", () => {
  test.each([
    ["4.16.0", "6c5920917", ["psi=1"]],
    ["4.16.0", "08b8f5d68", ["psi=0"]],
    ["4.20.0", "", ["psi=0"]],
    ["4.21.0", "", []],
  ])("defaults to cgroup v2 on %s %s", (version, commit, psi) => {
    const { kernelArguments } = generate([], { version, commit }).component("97-master").value.spec!;
    expect(kernelArguments).toEqual(["systemd.unified_cgroup_hierarchy=1", 'cgroup_no_v1="all"', ...psi]);
  });

  test("has cgroup v1 until 4.18", () => {
    const { value, at } = generate([node("cgroupMode: v1")], { version: "4.18.0" }).component("97-infra");
    expect(value.spec?.kernelArguments).toContain("systemd.legacy_systemd_cgroup_controller=1");
    expect(at("spec", "kernelArguments", 0)).toMatchObject({ name: "0.yaml", line: 5 });
    expect(generate([node("cgroupMode: v1")], { version: "4.19.0" }).problems).toEqual(["error node-cgroup-mode 5"]);
  });

  test("gives its latency profile to the worker pool alone", () => {
    const { settings } = generate([node("workerLatencyProfile: LowUpdateSlowReaction"), kubeletConfig("logLevel: 2")]);
    const frequencies = ["97-worker", "98-worker", "99-worker", "98-infra", "98-master"].map(
      (name) => settings(name).nodeStatusUpdateFrequency,
    );
    expect(frequencies).toEqual(["1m0s", "1m0s", "1m0s", "0s", "0s"]);
  });

  test("is refused with an unknown latency profile", () => {
    expect(generate([node("workerLatencyProfile: toString")]).problems).toEqual(["error node-latency-profile 5"]);
  });
});

describe("auto-sizing", () => {
  test.each([
    ["4.20.0", "0984b6ae3", []],
    ["4.20.0", "0a8e1230d", ["master", "worker", "infra"]],
    ["4.20.0", "a271df11d", ["master", "worker"]],
    ["4.21.0", "", []],
  ])("is disabled on %s %s for %j", (version, commit, pools) => {
    const names = generate([], { version, commit }).names.filter((name) => name?.startsWith("50-"));
    expect(names).toEqual(pools.map((pool) => `50-${pool}-auto-sizing-disabled`));
  });

  test("leaves fixed reservations", () => {
    expect(generate([]).text("50-worker", SIZING)).toBe(
      "NODE_SIZING_ENABLED=false\nSYSTEM_RESERVED_MEMORY=1Gi\nSYSTEM_RESERVED_CPU=500m\nSYSTEM_RESERVED_ES=1Gi\n",
    );
  });
});
