// What `oc get` prints, shaped on a real cluster's output.
import { expect, test } from "vitest";
import { openFileCache } from "../../src/host/disk";
import { diff, lint } from "../../src/library";
import { Findings } from "../../src/model/diagnostics/findings";
import { explain } from "../../src/views/explain";
import { listings, readShown } from "../../src/views/show";
import { run } from "../support/cli";
import { file, mc, pool, ROLE, yaml } from "./support";

const MCO = "machineconfiguration.openshift.io";
const COMMIT = "a4756652d07e380d7c6176af382f756d5c48281f";

const stored = (object, metadata = {}) => ({
  ...object,
  metadata: {
    creationTimestamp: "2024-08-05T16:24:56Z",
    generation: 1,
    ...object.metadata,
    resourceVersion: "9026",
    uid: "1a9db36e-b681-4c11-a7a3-3fb20371deeb",
    ...metadata,
  },
});
const madeBy = (kind, name, annotations = {}) => ({
  annotations: { [`${MCO}/generated-by-controller-version`]: COMMIT, ...annotations },
  ownerReferences: [
    { apiVersion: `${MCO}/v1`, blockOwnerDeletion: true, controller: true, kind, name, uid: "ad6ccc60" },
  ],
});
const kubeletConfig = (name) =>
  stored({
    apiVersion: `${MCO}/v1`,
    kind: "KubeletConfig",
    metadata: { name },
    spec: {
      machineConfigPoolSelector: { matchLabels: { [`pools.operator.${MCO}/worker`]: "" } },
      kubeletConfig: { maxPods: 9 },
    },
  });

// A user would be warned of this mode.
const BASE = stored(
  mc({ files: [file("/etc/motd", "base", { mode: 644 })] }, "00-worker"),
  madeBy("ControllerConfig", "machine-config-controller"),
);
const OWN = stored(mc({ files: [file("/etc/motd", "own")] }, "50-motd"));
const RENDERED = stored(mc({ files: [file("/etc/motd", "own")] }, "rendered-worker-1"), {
  labels: undefined,
  ...madeBy("MachineConfigPool", "worker", { [`${MCO}/release-image-version`]: "4.16.4" }),
});
const WORKER = stored(
  pool("worker", {
    configuration: { name: "rendered-worker-1" },
    machineConfigSelector: { matchLabels: { [ROLE]: "worker" } },
    paused: false,
  }),
  { labels: { [`${MCO}/mco-built-in`]: "", [`pools.operator.${MCO}/worker`]: "" } },
);
const CLUSTER = [BASE, OWN, RENDERED, WORKER, kubeletConfig("a"), kubeletConfig("b")];

const dump = (...items) => yaml({ apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } });
const codesOf = ({ diagnostics }) => diagnostics.map(({ severity, code }) => `${severity} ${code}`);
const lintText = (text) => lint(["dump.yaml"], { files: { "dump.yaml": text } });
const fileCacheOf = (text) => openFileCache().with({ "dump.yaml": text });

test("a healthy cluster is clean, for its own release, however often its objects appear", () => {
  expect(lintText(dump(...CLUSTER, ...CLUSTER))).toMatchObject({
    diagnostics: [],
    manifests: 6,
    release: { version: "4.16.4" },
  });
  expect(codesOf(lintText(Buffer.from(`\ufeff${dump(...CLUSTER)}`, "utf16le")))).toEqual([]);
});

test("a user's mistake in a dump is found at its line, in the object's latest state", () => {
  const broken = (resourceVersion) => stored(mc({ spec: { kernelType: "rt" } }, "50-motd"), { resourceVersion });
  const text = dump(broken("9999"), ...CLUSTER);
  const line = text.split("\n").findIndex((line) => line.includes("kernelType")) + 1;
  expect(lintText(text).diagnostics).toMatchObject([{ severity: "error", code: "kernel-type", line }]);
  expect(codesOf(lintText(dump(...CLUSTER, broken("1"))))).toEqual([]);
});

test("a must-gather is linted as its cluster", () => {
  const resources = `gather/image/cluster-scoped-resources/${MCO}`;
  const files = {
    [`${resources}/machineconfigs.yaml`]: dump(BASE, OWN),
    [`${resources}/machineconfigs/50-motd.yaml`]: yaml(OWN),
    [`${resources}/machineconfigs/50-rt.yaml`]: yaml(stored(mc({ spec: { kernelType: "rt" } }, "50-rt"))),
    "gather/image/namespaces/a/b.yaml": "a: [",
  };
  expect(codesOf(lint(["gather"], { files }))).toEqual(["error kernel-type"]);
});

test("a List that a user wrote is checked inside, and named as one that an install skips", () => {
  const files = {
    "day0/all.yaml": yaml({
      apiVersion: `${MCO}/v1`,
      kind: "MachineConfigList",
      items: [{ ...mc({ spec: { kernelType: "rt" } }), kind: undefined, apiVersion: undefined }],
    }),
    "day0/b.yaml": dump(mc({}, "b")),
  };
  expect(codesOf(lint(["day0/all.yaml"], { files }))).toEqual(["note manifest-skipped", "error kernel-type"]);
  expect(codesOf(lint(["day0"], { files }))).toEqual([
    "warning manifest-skipped",
    "error kernel-type",
    "warning manifest-skipped",
  ]);
});

test("explain tells the operator's configs from the user's, and needs more than a rendered one", () => {
  const ask = (text) => explain("dump.yaml", "/etc/motd", {}, fileCacheOf(text), new Findings());
  expect(ask(dump(...CLUSTER, OWN))?.pools[0].writers).toMatchObject([
    { machineConfig: "50-motd", producer: { kind: "manifest" }, status: "wins" },
    { machineConfig: "00-worker", producer: { kind: "template" }, status: "contributes" },
  ]);
  expect(() => ask(yaml(RENDERED))).toThrow("only the result of a merge");
});

test("explain renders manifests", () => {
  const answer = explain(
    "dump.yaml",
    "/etc/kubernetes/kubelet.conf",
    { pool: "worker" },
    fileCacheOf(yaml(kubeletConfig("a"))),
    new Findings(),
  );
  expect(answer?.pools[0].writers[0]).toMatchObject({
    producer: { detail: "KubeletConfig a" },
    source: { file: "dump.yaml" },
  });
});

test("the operator's configs without a rendered one are merged as they are", () => {
  const [listing] = listings(readShown("dump.yaml", {}, fileCacheOf(dump(BASE, OWN)), new Findings()));
  expect(listing).toMatchObject({ name: "worker", files: [{ path: "/etc/motd", size: 3 }] });
  const other = { ...BASE, spec: mc({ files: [file("/etc/other")] }).spec };
  const files = { "a.yaml": dump(BASE, OWN), "b.yaml": dump(other, OWN) };
  expect(diff("a.yaml", "b.yaml", { files }).differs).toBe(true);
});

test.each([
  ["lint", "-"],
  ["show", "-"],
  ["diff", "-", "examples/mistakes"],
  ["explain", "-", "core"],
])("%s refuses empty standard input", (...args) => {
  expect(run(args, { input: "\n" })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Standard input is empty"),
  });
});
