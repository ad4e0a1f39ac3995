import { expect, test } from "vitest";
import { dump, find, planOf } from "./support";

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
