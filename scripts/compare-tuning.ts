// Holds our manifests for generated PerformanceProfiles against those of a real Node Tuning Operator:
// `npx tsx scripts/compare-tuning.ts OPERATOR_BINARY ASSETS_DIR MINOR [COUNT]`.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { parse } from "yaml";
import { tuningStep } from "../src/engine/tuning/render-step";
import { Findings } from "../src/model/diagnostics/findings";
import { madeAt, named } from "../src/model/diagnostics/location";
import type { KubeObject } from "../src/model/object";
import { findTuning } from "../src/releases/behaviour/tuning";
import { findRelease } from "../src/releases/release";

const [binary, folder, minor, count = "60"] = process.argv.slice(2);
if (!binary || !folder || !minor) {
  console.error("Usage: compare-tuning.ts OPERATOR_BINARY ASSETS_DIR MINOR [COUNT], with both from the branch's tip.");
  process.exit(2);
}

const MCO = "machineconfiguration.openshift.io";
const PLACE = named("generated");
const release = findRelease(minor);
const [tip] = findTuning(release).candidates;
const paths = ["configs", "scripts"].flatMap((part) =>
  readdirSync(join(folder, part)).map((name) => `${part}/${name}`),
);
const files = new Map(paths.map((path) => [path, { text: readFileSync(join(folder, path), "utf8"), location: PLACE }]));

const pick = <const T extends unknown[]>(...values: T): fc.Arbitrary<T[number]> => fc.constantFrom(...values);
const some = (model: Record<string, fc.Arbitrary<unknown>>): fc.Arbitrary<object> =>
  fc.record(model, { requiredKeys: [] });
const amount = pick("500Mi", "11Gi", "1G", "1.1Gi", "2e9", "1048576", "0", "1500M", "750Ki");
const size = pick(...new Set(Object.values(tip.hugePageSizes).flatMap((sizes) => Object.values(sizes).flat())));

const kubelet = some({
  maxPods: pick(0, 500),
  PodPidsLimit: pick(4096, null),
  podLogsDir: pick("/var/log/pods"),
  singleProcessOOMKill: fc.boolean(),
  madeUp: pick(1),
  allowedUnsafeSysctls: pick([], ["net.core.somaxconn"]),
  systemReserved: some({ memory: amount, cpu: pick("1") }),
  kubeReserved: some({ memory: amount }),
  evictionHard: some({ "memory.available": amount, "imagefs.inodesFree": pick("5%") }),
  cpuManagerPolicy: pick("none"),
  cpuManagerPolicyOptions: some({ "full-pcpus-only": pick("false"), "strict-cpu-reservation": pick("true") }),
  reservedMemory: pick([], [{ numaNode: 1, limits: { memory: "1024Mi" } }]),
  shutdownGracePeriod: pick("90s"),
  logging: some({ verbosity: pick(4), flushFrequency: pick("3s", 5) }),
});

const clusters = fc.record({
  role: pick("master", "worker", "cnf"),
  status: some({
    cpuPartitioning: pick("AllNodes", "None"),
    controlPlaneTopology: pick("SingleReplica", "HighlyAvailable", "HighlyAvailableArbiter"),
  }),
  runtime: pick(undefined, "crun", "runc"),
  namesItsPool: fc.boolean(),
  reserved: pick("0", "0-3", "1,0,33,32", "0-1,2-3,64-67", "+0,01", "0,300-301", "0-1,520"),
  cpu: some({
    offlined: pick("", "90-92,95"),
    shared: pick("80"),
    ovsDpdk: pick("70-71"),
    balanceIsolated: fc.boolean(),
  }),
  annotations: some({
    "kubeletconfig.experimental": kubelet.map((settings) => JSON.stringify(settings)),
    "performance.openshift.io/enable-rps": pick("true", "false", "enable", "disable"),
    "performance.openshift.io/enable-physical-dev-rps": pick("true", "false"),
    "performance.openshift.io/exec-cpu-affinity": pick("disable", "enable"),
    "performance.openshift.io/dra-resource-management": pick("true"),
    "performance.openshift.io/pause-reconcile": pick("true"),
  }),
  kernel: pick(
    {},
    { realTimeKernel: { enabled: true } },
    { realTimeKernel: { enabled: true }, kernelPageSize: "64k", workloadHints: { realTime: true } },
    { kernelPageSize: "64k" },
    { workloadHints: { realTime: false, perPodPowerManagement: true } },
    { workloadHints: { mixedCpus: true } },
  ),
  rest: some({
    numa: some({ topologyPolicy: pick("none", "best-effort", "restricted", "single-numa-node") }),
    additionalKernelArgs: pick(["nosmt"]),
    hugepages: fc.record({
      defaultHugepagesSize: size,
      pages: fc.uniqueArray(fc.record({ size, count: fc.nat(64), node: fc.nat(1) }, { requiredKeys: ["size"] }), {
        selector: (page) => `${page.size} ${page.node}`,
        maxLength: 3,
      }),
    }),
  }),
});

type Cluster = typeof clusters extends fc.Arbitrary<infer T> ? T : never;

function objectsOf({
  role,
  status,
  runtime,
  namesItsPool,
  reserved,
  cpu,
  annotations,
  kernel,
  rest,
}: Cluster): KubeObject[] {
  const [nodeSelector, poolLabel] = [
    { [`node-role.kubernetes.io/${role}`]: "" },
    { [`pools.operator.${MCO}/${role}`]: "" },
  ];
  const object = (apiVersion: string, kind: string, metadata: object, more: object): KubeObject =>
    JSON.parse(JSON.stringify({ apiVersion, kind, metadata, ...more })) as KubeObject;
  const lists = {
    ...(JSON.stringify(kernel).includes("mixedCpus") && { shared: "80" }),
    ...cpu,
    reserved,
    isolated: "4-31",
  };
  const spec = {
    ...kernel,
    ...rest,
    cpu: lists,
    nodeSelector,
    ...(namesItsPool && { machineConfigPoolSelector: poolLabel }),
  };
  const pool = {
    nodeSelector: { matchLabels: nodeSelector },
    machineConfigSelector: { matchLabels: { [`${MCO}/role`]: role } },
  };
  const crio = {
    machineConfigPoolSelector: { matchLabels: poolLabel },
    containerRuntimeConfig: { defaultRuntime: runtime },
  };
  return [
    object("config.openshift.io/v1", "Infrastructure", { name: "cluster" }, { status }),
    object("performance.openshift.io/v2", "PerformanceProfile", { name: "generated", annotations }, { spec }),
    role === "cnf" &&
      object(`${MCO}/v1`, "MachineConfigPool", { name: role, labels: { ...poolLabel, site: "a" } }, { spec: pool }),
    runtime && object(`${MCO}/v1`, "ContainerRuntimeConfig", { name: "runtime" }, { spec: crio }),
  ].filter((each) => !!each);
}

/** Go writes the unset members of a MachineConfig as zero values. The kubelet's settings are compared whole. */
function essence(value: unknown, key = ""): unknown {
  if (key === "kubeletConfig" || /labels$/i.test(key)) return value;
  if (Array.isArray(value)) return value.map((item) => essence(item));
  if (typeof value !== "object" || value === null) return value || undefined;
  const members = Object.entries(value).flatMap(([name, member]) => {
    const kept = essence(member, name);
    return kept === undefined ? [] : [[name, kept]];
  });
  return members.length > 0 ? Object.fromEntries(members) : undefined;
}

function theirs(operator: string, objects: readonly KubeObject[]): Record<string, unknown> {
  const root = mkdtempSync(join(tmpdir(), "compare-tuning-"));
  const [input, output] = [join(root, "in"), join(root, "out")];
  mkdirSync(input);
  for (const object of objects) writeFileSync(join(input, `${object.kind}.json`), JSON.stringify(object));
  const run = spawnSync(operator, ["render", `--asset-input-dir=${input}`, `--asset-output-dir=${output}`]);
  if (run.error) throw run.error;
  const names = run.status === 0 ? readdirSync(output).filter((name) => name.endsWith("config.yaml")) : [];
  const made = names.map((name) => [name, essence(parse(readFileSync(join(output, name), "utf8")))]);
  rmSync(root, { recursive: true });
  return Object.fromEntries(made);
}

function ours(objects: readonly KubeObject[]): Record<string, unknown> {
  const manifests = objects.map((value) => ({ ...madeAt(value, PLACE), fileName: `${value.kind}.json` }));
  const [infrastructure = process.exit(2)] = manifests;
  const tuning = { candidates: [tip] } as const;
  const inputs = {
    infrastructure,
    manifests,
    release,
    tuning,
    assets: { files, location: PLACE },
  };
  const made = tuningStep(inputs, new Findings()).filter(({ producer }) => producer);
  return Object.fromEntries(made.map(({ fileName, value }) => [fileName, essence(value)]));
}

let [same, manifests] = [0, 0];
for (const objects of fc.sample(clusters, { seed: 1, numRuns: Number(count), unbiased: true }).map(objectsOf)) {
  const [expected, actual] = [theirs(binary, objects), ours(objects)];
  const names = Object.keys({ ...expected, ...actual });
  const differing = names.filter((name) => !isDeepStrictEqual(expected[name], actual[name]));
  for (const name of differing)
    console.log(JSON.stringify({ name, objects, expected: expected[name], actual: actual[name] }));
  same += differing.length === 0 && names.length > 0 ? 1 : 0;
  manifests += names.length;
}
console.log(`${same} of ${count} profiles give the same manifests (${manifests} were compared).`);
process.exitCode = same === Number(count) ? 0 : 1;
