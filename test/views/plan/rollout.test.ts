import { expect, test } from "vitest";
import { dump, find, machineConfig, planOf } from "./support";

test.each([
  ["Ready", "Unknown", 1],
  ["DiskPressure", "True", 1],
  ["NetworkUnavailable", "Unknown", 1],
  ["DiskPressure", "False", 0],
  ["MemoryPressure", "True", 0],
])("a node whose %s is %s counts as %i against maxUnavailable", (type, status, unavailable) => {
  const cluster = dump();
  find(cluster, "Node", "worker-0").status = { conditions: [{ type, status }] };
  expect(planOf([], { cluster }).pool("worker").unavailable).toBe(unavailable);
});

test("a Degraded node holds up its pool, unless it failed on its way to a config that is now replaced", () => {
  const cluster = dump();
  const { annotations } = find(cluster, "Node", "master-1").metadata;
  const change = [machineConfig("master", { files: [{ path: "/etc/a", contents: { source: "data:,a" } }] })];
  annotations["machineconfiguration.openshift.io/state"] = "Degraded";
  expect(planOf(change, { cluster }).said).toContain("master will not start to update");
  annotations["machineconfiguration.openshift.io/desiredConfig"] = "rendered-master-0";
  expect(planOf(change, { cluster }).pool("master")).toMatchObject({ unavailable: 0, updating: 3 });
});
