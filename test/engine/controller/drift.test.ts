// The names are those of the operator's own controller, started on each case's manifests.
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { render } from "../../../src/library";
import { likelyInputOf } from "../../../src/views/diff/likely-input";
import { caseOptions } from "../../support/in-process";
import { config, kubelet, motd } from "../../views/plan/support";

function renderCase(name: string, objects: object[] = [], release = "4.20") {
  const options = caseOptions(name, release) as any;
  const files = Object.fromEntries(objects.map((object, index) => [`more/zz-${index}.yaml`, stringify(object)]));
  const { report, warnings } = render({ ...options, files, manifests: [...options.manifests, ...Object.keys(files)] });
  const drifting = report.pools.filter(({ renderedConfig, inCluster }) => inCluster !== renderedConfig);
  return {
    drift: Object.fromEntries(drifting.map(({ name, inCluster }) => [name, inCluster])),
    said: warnings
      .filter(({ code }) => code.endsWith("-differs"))
      .map(({ severity, message }) => `${severity}: ${message}`),
  };
}

test("most installs keep their names", () => {
  expect(renderCase("kubelet-config")).toEqual({ drift: {}, said: [] });
});

test("a custom pool gets another, which is only a note", () => {
  expect(renderCase("custom-pool")).toMatchObject({
    drift: { infra: "rendered-infra-1bd6af5acfb60c2ed3da07af79baf622" },
    said: [expect.stringMatching(/^note: .*cgroup kernel arguments into 97-infra-generated-kubelet/)],
  });
});

test("a field that the API server drops fails the install", () => {
  const { drift, said } = renderCase("gcp-hosted-dns");
  expect(drift.master).toBe("rendered-master-0c0cdace644d5b830996d5f984c87343");
  expect(said[0]).toMatch(/^warning: The install will fail .* drops cloudLoadBalancerConfig/);
});

test.each([
  [
    [motd("master"), { ...motd("master"), spec: { kernelArguments: ["a"] } }],
    "holds only one MachineConfig named 60-master-site",
  ],
  [
    [{ ...motd("master"), metadata: { ...motd("master").metadata, name: "A_b" } }],
    "API server refuses MachineConfig A_b",
  ],
  [
    [config("Image", { registrySources: { insecureRegistries: ["a.test"] } }, "other")],
    "makes another 99-master-generated-registries",
  ],
  [[kubelet("all", { maxPods: 300 }, {})], "empty selector of KubeletConfig all"],
])("so does what only bootstrap takes: %#", (objects, cause) => {
  const { drift, said } = renderCase("none", objects);
  expect(drift).toHaveProperty("master");
  expect(said[0]).toMatch(new RegExp(`^warning: (?=.*install will fail).*${cause}`));
});

test("diff tells a custom pool's cgroup arguments from another mode", () => {
  const inputOf = (...details: string[]) =>
    likelyInputOf({ kind: "kernel-arguments", name: "kernelArguments", change: "changed", details });
  expect(inputOf("removed: systemd.unified_cgroup_hierarchy=1")).toMatch(/^a custom pool/);
  expect(inputOf("removed: systemd.unified_cgroup_hierarchy=1", "added: systemd.unified_cgroup_hierarchy=0")).toMatch(
    /cgroupMode$/,
  );
  expect(inputOf("added: cgroup.memory=nokmem")).toBeUndefined();
});
