import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { plan } from "../../../src/library";
import { run } from "../../support/cli";
import {
  config,
  dump,
  dumpOf,
  find,
  GROUP,
  kubelet,
  machineConfig,
  mco,
  motd,
  node,
  planOf,
  pool,
  runtime,
  selecting,
} from "./support";

const BOTH = { maxPods: 400, podPidsLimit: 8192 };
const MISSES_INFRA = "warning change-no-effect: matchLabels:";
const changed = (result, name = "worker") => result.pool(name).changes.map(({ name }) => name);
const mirrors = (name: string, source: string, mirrorSourcePolicy?: string) =>
  config(
    "ImageDigestMirrorSet",
    { imageDigestMirrors: [{ source, mirrors: ["mirror.test/a"], mirrorSourcePolicy }] },
    name,
  );

describe("the command", () => {
  const args = ["plan", "examples/running-cluster/cluster.yaml"];
  // The names in these files are those that the operator's controller gave for the same change.
  test.each([
    ["json", "json"],
    ["markdown", "md"],
  ])("prints %s", async (format, extension) => {
    const { status, stdout } = run([...args, "--manifests", "examples/running-cluster/change", "-o", format]);
    expect(status).toBe(1);
    await expect(stdout).toMatchFileSnapshot(`../golden/plan.${extension}`);
  });

  test("exits 0 for no change, and 2 for what it cannot do", () => {
    expect(run(args)).toMatchObject({ status: 0, stderr: "" });
    expect(run([...args, "--delete", "kubeletconfigs/max-pod"])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("Did you mean kubeletconfigs/max-pods?"),
    });
    expect(run(["plan", "examples/running-cluster/change"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("[dump-incomplete]"),
    });
  });
});

describe("the dump", () => {
  test("may be a must-gather", () => {
    const folders = { MachineConfig: `${GROUP}/machineconfigs`, MachineConfigPool: `${GROUP}/machineconfigpools` };
    const placeOf = ({ apiVersion, kind }) =>
      folders[kind] ??
      (apiVersion === "v1" ? "core/nodes" : `${apiVersion.split("/")[0]}/${kind.toLowerCase().replace(/y$/, "ie")}s`);
    const files = Object.fromEntries(
      dump().map((object) => [
        `gather/image/cluster-scoped-resources/${placeOf(object)}/${object.metadata.name}.yaml`,
        stringify(object),
      ]),
    );
    const change = [motd(), node("worker-0", { "node-role.kubernetes.io/infra": "" })];
    const result = plan(["gather"], {
      files: { ...files, "change.yaml": change.map((value) => stringify(value)).join("---\n") },
      manifests: ["change.yaml"],
    });
    const { pools, moves } = planOf(change);
    expect(result).toMatchObject({ fidelity: "release", pools, moves });
  });

  test("that was censored keeps the cluster's names, and doubts new ones", () => {
    const cluster = JSON.parse(JSON.stringify(dump()).replaceAll("ZmFrZTpmYWtl", "censored"));
    expect(planOf([], { cluster })).toMatchObject({ differs: false, fidelity: "release" });
    const result = planOf([motd("master")], { cluster });
    expect([result.rendering, changed(result, "master")]).toEqual([["master"], ["/etc/motd"]]);
    expect(result.doubts).toContain("censored");
  });

  test("that we do not reproduce is approximate, and shows no change for it", () => {
    const cluster = dump();
    find(cluster, "Image").spec = { registrySources: { insecureRegistries: ["a.test"] } };
    cluster.push(motd("master"));
    const result = planOf([], { cluster });
    expect(result.doubts).toMatch(/do not give the 99-master-generated-registries[^]*pool master do not merge/);
    expect([result.differs, result.pools.filter(({ afterRestart }) => afterRestart)]).toEqual([false, []]);
  });

  test("of MachineConfigs and pools alone is enough only for a MachineConfig", () => {
    const cluster = dump().filter(({ kind }) => /^MachineConfig(Pool)?$/.test(kind));
    expect(planOf([motd()], { cluster })).toMatchObject({ fidelity: "release", pools: planOf([motd()]).pools });
    expect(planOf([kubelet("more", BOTH)], { cluster }).doubts).toContain(
      "lacks the KubeletConfig behind 99-worker-generated-kubelet",
    );
    expect(planOf([mirrors("a", "a.test/a")], { cluster }).doubts).toContain("lacks the Image config");
  });
});

describe("oc apply", () => {
  test("leaves a field that it has no record of, and null removes it", () => {
    expect(planOf([kubelet("max-pods", { maxPods: 300 })])).toMatchObject({
      differs: false,
      found: ["warning field-stays: maxPods: 300"],
    });
    const result = planOf([kubelet("max-pods", { maxPods: 300, podPidsLimit: null })]);
    expect(result.pool("worker").changes[0].diff).toContain("+podPidsLimit: 4096");
  });

  test("removes a field that it set itself", () => {
    const withArguments = { ...motd(), spec: { ...motd().spec, kernelArguments: ["nosmt"] } };
    expect(planOf([withArguments, motd()])).toMatchObject({ found: [], pools: planOf([motd()]).pools });
  });

  test("is not what a musthave policy does, which removes nothing and adds to lists", () => {
    const withArguments = (...kernelArguments: string[]) => ({ ...motd(), spec: { ...motd().spec, kernelArguments } });
    const policy = (objectDefinition: object) => ({
      apiVersion: "policy.open-cluster-management.io/v1",
      kind: "ConfigurationPolicy",
      metadata: { name: "a" },
      spec: { remediationAction: "enforce", "object-templates": [{ complianceType: "musthave", objectDefinition }] },
    });
    expect(changed(planOf([withArguments("nosmt"), policy(motd())]))).toContain("kernelArguments");
    expect(planOf([withArguments("nosmt"), policy(withArguments("quiet"))]).doubts).toContain("adds to the lists");
    const live = find(dump(), "KubeletConfig", "max-pods");
    const raised = planOf([policy(kubelet("max-pods", { maxPods: 333 }, live.spec.machineConfigPoolSelector))]);
    expect([raised.rendering, raised.doubts]).toEqual([expect.arrayContaining(["worker"]), planOf([motd()]).doubts]);
    const ssh = find(dump(), "MachineConfig", "99-worker-ssh");
    ssh.spec.config.passwd.users[0].sshAuthorizedKeys = ["ssh-ed25519 AAAA other"];
    expect(planOf([policy(ssh)])).toMatchObject({
      fidelity: "approximate",
      doubts: expect.stringContaining("musthave"),
    });
  });

  test("of what is there already changes nothing", () => {
    expect(
      planOf(dump().filter(({ metadata }) => ["max-pods", "99-worker-ssh", "infra"].includes(metadata.name))),
    ).toMatchObject({ differs: false, found: [] });
  });

  test.each([
    [mco("MachineConfig", "a", { kernelArguments: "nosmt" }), "kernelArguments: nosmt"],
    [{ ...motd(), apiVersion: `${GROUP}/v2` }, `apiVersion: ${GROUP}/v2`],
    [machineConfig("worker", {}, "A_b"), "name: A_b"],
    [mirrors("a", "a.test/a:1"), "- source: a.test/a:1"],
    [config("Node", { cgroupMode: "v1" }), "cgroupMode: v1"],
    [runtime("a", { logSizeMax: "5MB" }), "logSizeMax: 5MB"],
    [pool("alone", ["alone"]), "matchExpressions:"],
    [
      machineConfig("worker", { files: [{ path: "/etc/a", contents: { source: `data:,${"a".repeat(300_000)}` } }] }),
      `apiVersion: ${GROUP}/v1`,
    ],
  ])("is refused for one object, and goes on: %#", (object, line) => {
    expect(planOf([object, motd("master")])).toMatchObject({
      found: [`error object-refused: ${line}`],
      rendering: ["master"],
    });
  });

  test("is refused by one release where another fails later", () => {
    const unknown = [runtime("a", { defaultRuntime: "kata" })];
    expect(planOf(unknown).found).toEqual(["error object-refused: defaultRuntime: kata"]);
    expect(planOf(unknown, { cluster: dumpOf("4.19") }).found).toContain("error pool-frozen: defaultRuntime: kata");
  });
});

describe("a change without effect", () => {
  test("a newer KubeletConfig wins the whole file", () => {
    const result = planOf([kubelet("newer", { maxPods: 500 }), kubelet("max-pods", BOTH)]);
    expect(result.pool("worker").changes[0].diff).toMatch(/\+maxPods: 500[^]*\+podPidsLimit: 4096/);
    expect(result.said).toContain(
      "max-pods does not change /etc/kubernetes/kubelet.conf in the pool worker: KubeletConfig newer is newer",
    );
    expect(result.said).toContain("The pool loses podPidsLimit.");
  });

  test("a worker KubeletConfig misses a custom pool, unless that has its own", () => {
    expect(planOf([kubelet("max-pods", BOTH)])).toMatchObject({ rendering: ["worker"], found: [MISSES_INFRA] });
    expect(planOf([kubelet("max-pods", BOTH), kubelet("infra", BOTH, selecting("infra"))])).toMatchObject({
      rendering: ["infra", "worker"],
      found: [],
    });
  });

  test("a latency profile does not reach a file that a KubeletConfig made", () => {
    const medium = config("Node", { workerLatencyProfile: "MediumUpdateAverageReaction" });
    expect(planOf([medium])).toMatchObject({
      differs: false,
      said: expect.stringContaining("does not write it again"),
    });
    expect(planOf([medium, kubelet("max-pods", BOTH)]).pool("worker").changes[0].diff).toContain(
      "+nodeStatusUpdateFrequency: 20s",
    );
  });

  test("a MachineConfig of the templates comes back at once, or from 4.22 at the next start", () => {
    const options = { delete: ["mc/00-master"] };
    expect(planOf([], options)).toMatchObject({
      differs: false,
      found: ["warning change-no-effect: --delete mc/00-master"],
    });
    const { before, after, afterRestart } = planOf([], { ...options, cluster: dumpOf("4.22") }).pool("master");
    expect([after === before, afterRestart]).toEqual([false, before]);
  });

  test("mirror sets that contradict each other are only logged", () => {
    const result = planOf([mirrors("a", "a.test/a"), mirrors("b", "a.test/a", "NeverContactSource")]);
    expect(result.found).toEqual(["error generator-failed: mirrorSourcePolicy: NeverContactSource"]);
  });
});

describe("a pool that stops", () => {
  test("an invalid KubeletConfig freezes its own pools, and an empty selector all", () => {
    const change = [motd(), motd("master")];
    const invalid = planOf([kubelet("bad", { clusterDomain: "a" }), ...change]);
    expect(invalid).toMatchObject({
      rendering: ["infra", "master"],
      found: ["error pool-frozen: clusterDomain: a"],
      fidelity: "release",
    });
    expect(invalid.pool("worker").blocked).toBe("frozen");
    expect(planOf([kubelet("all", BOTH, {}), ...change])).toMatchObject({
      rendering: [],
      found: ["error pool-frozen: machineConfigPoolSelector: {}"],
    });
    expect(planOf([kubelet("none", BOTH, selecting("gpu")), ...change]).rendering).toHaveLength(3);
  });

  test("what comes before the faulty manifest may or may not get through", () => {
    expect(planOf([motd(), kubelet("bad", { clusterDomain: "a" })]).doubts).toContain(
      "applied slowly, the pool worker",
    );
  });

  test.each([
    [{ directories: [{ path: "/etc/a" }] }, "- path: /etc/a"],
    [{ files: [{ path: "etc/a", contents: { source: "data:,a" } }] }, "- path: etc/a"],
  ])("a config that a node cannot take degrades it: %#", (storage, line) => {
    const result = planOf([machineConfig("master", storage)]);
    expect(result).toMatchObject({ rendering: [], found: [`error pool-degraded: ${line}`] });
    expect(result.pool("master").blocked).toBe("degraded");
  });
});

describe("the controller's next start", () => {
  test("takes the workers' kubelet settings from a new pool", () => {
    const result = planOf([pool("gpu")]);
    const hashOf = (name: string) => name.split("-").at(-1);
    expect(hashOf(result.pool("gpu").after)).toBe(hashOf(result.pool("worker").after));
    expect(hashOf(result.pool("gpu").afterRestart)).toBe(hashOf(result.pool("infra").after));
    expect(result.found).toEqual(["warning renders-at-restart: name: gpu"]);
  });

  test("applies a jump of the latency profile", () => {
    const result = planOf([config("Node", { workerLatencyProfile: "LowUpdateSlowReaction" })], {
      delete: ["KubeletConfig/max-pods"],
    });
    expect(result.pool("worker").afterRestart).toMatch(/^rendered-worker-/);
    expect(result.said).toContain("ignores a jump");
  });
});

describe("where the cluster's own result varies", () => {
  test.each([
    [[kubelet("both", BOTH, { matchLabels: { [`${GROUP}/mco-built-in`]: "" } })], "whichever pool comes first"],
    [[runtime("a", { logLevel: "warn" }), runtime("b", { pidsLimit: 2048 })], "race for their suffixes"],
  ])("the plan is approximate: %#", (change, reason) => {
    expect(planOf(change)).toMatchObject({ fidelity: "approximate", doubts: expect.stringContaining(reason) });
  });
});

describe("the rollout", () => {
  const worker = (spec: object) => mco("MachineConfigPool", "worker", spec);

  test.each([
    [1, 1, 6],
    ["50%", 3, 2],
    ["10%", 1, 6],
    [4, 4, 2],
  ])("with maxUnavailable %s", (given, maxUnavailable, waves) => {
    expect(planOf([worker({ maxUnavailable: given }), motd()]).pool("worker")).toMatchObject({
      nodes: 6,
      updating: 6,
      maxUnavailable,
      waves,
    });
  });

  test("waits while the pool is paused", () => {
    expect(planOf([worker({ paused: true }), motd()]).pool("worker")).toMatchObject({
      paused: true,
      action: "reboot",
      updating: 0,
      waves: 0,
    });
  });

  test("starts when a pool that is behind is unpaused", () => {
    const cluster = dump();
    const [behind, infra] = ["worker", "infra"].map((name) => find(cluster, "MachineConfigPool", name));
    behind.spec.paused = true;
    behind.status.configuration.name = infra.spec.configuration.name;
    for (const { metadata } of cluster.filter(({ metadata }) => /^worker-\d/.test(metadata.name)))
      metadata.annotations[`${GROUP}/desiredConfig`] = infra.spec.configuration.name;
    expect(planOf([], { cluster }).differs).toBe(false);
    const result = planOf([worker({ paused: false })], { cluster });
    expect(result).toMatchObject({ differs: true, rendering: [] });
    expect(result.pool("worker")).toMatchObject({ action: "reboot", updating: 6, waves: 3 });
  });

  test("does not start while too many nodes are out", () => {
    const cluster = dump();
    find(cluster, "Node", "master-1").spec.unschedulable = true;
    expect(planOf([motd("master")], { cluster }).said).toContain("master will not start to update");
  });

  test("moves a node to another pool, and back when that is deleted", () => {
    const result = planOf([node("worker-0", { "node-role.kubernetes.io/infra": "" })]);
    expect(result).toMatchObject({
      differs: true,
      action: "reboot",
      moves: [{ nodes: ["worker-0"], from: "worker", to: "infra" }],
    });
    expect(result.pools.map(({ nodes, updating }) => [nodes, updating])).toEqual([
      [3, 1],
      [3, 0],
      [5, 0],
    ]);
    expect(planOf([], { delete: ["mcp/infra"] }).moves).toMatchObject([
      { nodes: ["infra-0", "infra-1"], to: "worker" },
    ]);
  });

  test("follows a disruption policy that comes with the change", () => {
    const files = [{ path: "/etc/motd", actions: [{ type: "None" }] }];
    const policy = {
      ...config("MachineConfiguration", { nodeDisruptionPolicy: { files } }),
      apiVersion: "operator.openshift.io/v1",
    };
    expect(planOf([policy, motd()])).toMatchObject({ differs: true, action: "none" });
  });
});

describe("a change that fills the templates again", () => {
  const proxy = config("Proxy", { httpsProxy: "http://user:hunter2@proxy.test:3128", noProxy: "a.test" });
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "pull-secret", namespace: "openshift-config" },
    stringData: { ".dockerconfigjson": '{"auths":{"a.test":{"auth":"aHVudGVyMg=="}}}' },
  };
  const template = (path: string, text: string) => stringify({ mode: 420, path, contents: { inline: text } });
  const files = Object.fromEntries(
    ["master", "worker"].flatMap((role) => [
      [
        `templates/${role}/00-${role}/_base/files/a.yaml`,
        template(
          "/etc/mco/proxy.env",
          "{{if .Proxy}}HTTPS_PROXY={{.Proxy.HTTPSProxy}}\nNO_PROXY={{.Proxy.NoProxy}}{{end}}\n",
        ),
      ],
      [
        `templates/${role}/00-${role}/_base/files/b.yaml`,
        template("/var/lib/kubelet/config.json", "{{.PullSecret}}\n"),
      ],
    ]),
  );

  test.each([proxy, secret, config("APIServer", { tlsSecurityProfile: { type: "Old" } })])(
    "asks for the release: $kind",
    (object) => {
      expect(() => planOf([object])).toThrow(/Pass --release/);
    },
  );

  test("gives the new files, without their secrets", () => {
    const result = planOf([proxy, secret], { files, templates: "templates" });
    const text = JSON.stringify(result);
    expect(changed(result)).toEqual(expect.arrayContaining(["/etc/mco/proxy.env", "/var/lib/kubelet/config.json"]));
    expect(text).toContain("+NO_PROXY=.cluster.local,.svc,127.0.0.1,a.test,api-int.lab.example.com,localhost");
    expect(text).not.toMatch(/hunter2|aHVudGVyMg|ZmFrZTpmYWtl/);
    expect(result.doubts).toMatch(/templates do not give the 00-master[^]*machine networks/);
  });
});

describe("nothing passes in silence", () => {
  test("the checks of a render run on what the change brings", () => {
    const decimal = machineConfig("worker", {
      files: [{ path: "/etc/a", mode: 644, contents: { source: "data:,a" } }],
    });
    expect(planOf([decimal]).found).toEqual(["warning file-mode: mode: 644"]);
    expect(planOf([motd("wroker")]).found).toEqual([`warning machine-config-no-pool: ${GROUP}/role: wroker`]);
    expect(planOf([motd("master")], { cluster: [...dump(), decimal] }).found).toEqual([]);
  });

  test.each([
    [{ apiVersion: "tuned.openshift.io/v1", kind: "Tuned", metadata: { name: "a" }, spec: {} }, "warning"],
    [mco("PinnedImageSet", "a", {}), "warning"],
    [config("ClusterVersion", { desiredUpdate: { version: "4.21.0" } }, "version"), "warning"],
    [config("FeatureGate", { featureSet: "TechPreviewNoUpgrade" }), "warning"],
    [
      { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "user-ca-bundle", namespace: "openshift-config" } },
      "warning",
    ],
    [
      { apiVersion: "sriovnetwork.openshift.io/v1", kind: "SriovNetworkPoolConfig", metadata: { name: "a" } },
      "warning",
    ],
    [{ apiVersion: "sriovnetwork.openshift.io/v1", kind: "SriovNetwork", metadata: { name: "a" } }, "note"],
  ])("what is not worked out is named: %#", (object, severity) => {
    expect(planOf([object]).found).toEqual([`${severity} change-unchecked: kind: ${object.kind}`]);
  });

  const layered = mco("MachineOSConfig", "worker", {
    machineConfigPool: { name: "worker" },
    imageBuilder: { imageBuilderType: "Job" },
    renderedImagePushSecret: { name: "push" },
    renderedImagePushSpec: "registry.example.com/os/worker:latest",
  });
  test.each([
    [layered, "rebuild", ""],
    [node("extra", { "node-role.kubernetes.io/worker": "" }), "desiredConfig", "rendered-worker-0"],
  ])("an annotation that makes nodes update is named, and no other: %#", (object, key, value) => {
    const foundWith = (annotations: object) =>
      planOf([{ ...object, metadata: { ...object.metadata, annotations } }], { cluster: [...dump(), object] }).found;
    expect(foundWith({ [`${GROUP}/${key}`]: value })).toEqual([`warning change-unchecked: kind: ${object.kind}`]);
    expect(foundWith({ owner: "lab" })).toEqual([]);
  });

  test.each(["3", "all", -1])("maxUnavailable: %j stalls the pool", (maxUnavailable) => {
    const { found } = planOf([mco("MachineConfigPool", "worker", { maxUnavailable })]);
    expect(found).toEqual([expect.stringMatching(/^warning rollout-stalled: maxUnavailable/)]);
  });

  test("a PerformanceProfile gives its configs, and names TuneD's reboot", () => {
    const spec = { cpu: { reserved: "0-1", isolated: "2-7" }, nodeSelector: { "node-role.kubernetes.io/infra": "" } };
    const result = planOf([
      { apiVersion: "performance.openshift.io/v2", kind: "PerformanceProfile", metadata: { name: "fast" }, spec },
    ]);
    expect(result.rendering).toEqual(["infra"]);
    expect(JSON.stringify(result.pool("infra"))).toContain("+reservedSystemCPUs: 0-1");
    expect(result.doubts).toMatch(/TuneD applies cpu.isolated[^]*Stand-ins/);
  });

  test("unpausing a PerformanceProfile names what TuneD may not have applied yet", () => {
    const profile = (paused: string) => ({
      apiVersion: "performance.openshift.io/v2",
      kind: "PerformanceProfile",
      metadata: { name: "fast", annotations: { "performance.openshift.io/pause-reconcile": paused } },
      spec: { cpu: { reserved: "0-1", isolated: "2-7" }, nodeSelector: { "node-role.kubernetes.io/infra": "" } },
    });
    const result = planOf([profile("false")], { cluster: [...dump(), profile("true")] });
    expect(result.said).toMatch(/fast was paused/);
    expect(result.doubts).toMatch(/fast was paused/);
  });

  test("a file that a manifest marks as secret stays hidden", () => {
    const marked = machineConfig(
      "worker",
      { files: [{ path: "/etc/a", contents: { source: "data:,hunter2" } }] },
      "60-a",
      { annotations: { "mco-render/secret": "/etc/a" } },
    );
    expect(JSON.stringify(planOf([marked]))).not.toContain("hunter2");
    expect(JSON.stringify(planOf([marked], { showSecrets: true }))).toContain("hunter2");
  });
});
