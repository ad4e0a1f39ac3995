// Day-2 must-gathers and log bundles, laid out as gather_machineconfig_ondisk and installer-gather.sh do it.
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { openFileCache } from "../../src/host/disk";
import { Findings } from "../../src/model/diagnostics/findings";
import { diffSources } from "../../src/views/diff";
import { explain } from "../../src/views/explain";
import { readShown } from "../../src/views/show";
import { dump, find, GROUP, machineConfig } from "./plan/support";

const list = (items) => ({ apiVersion: "v1", items, kind: "List", metadata: { resourceVersion: "" } });
const ofKind = (objects, kind) => objects.filter((one) => one.kind === kind && one.metadata.name !== "cluster");
const targetOf = (objects, pool) =>
  find(objects, "MachineConfig", find(objects, "MachineConfigPool", pool).spec.configuration.name);

function clusterWith(nodes: Record<string, object>, objects = dump()) {
  for (const [name, said] of Object.entries(nodes))
    for (const [key, value] of Object.entries(said))
      find(objects, "Node", name).metadata.annotations[`${GROUP}/${key}`] = value;
  return objects;
}

/** As a node has it: without its type, and with one other file. */
function onNode(pool, name, path = "/etc/only-on-the-node") {
  const { metadata, spec } = targetOf(dump(), pool);
  spec.config.storage.files.push({ path, mode: 420, overwrite: true, contents: { source: "data:,x" } });
  return JSON.stringify({ metadata: { ...metadata, name }, spec });
}

function mustGather(objects, onDisk = {}) {
  const top = "in/must-gather.local.5310/quay-io-openshift-release-dev-ocp-v4-0-art-dev-sha256-0a1b";
  const folders = {
    MachineConfig: `${GROUP}/machineconfigs`,
    MachineConfigPool: `${GROUP}/machineconfigpools`,
    Node: "core/nodes",
  };
  return Object.fromEntries([
    ["in/must-gather.local.5310/timestamp", "2026-03-02 14:00:00 +0000 UTC m=+0.1\n"],
    ["in/must-gather.local.5310/event-filter.html", "<html></html>"],
    [`${top}/version`, "openshift/must-gather\n4.20.0\n"],
    [`${top}/namespaces/default/core/events.yaml`, "items: [cut off"],
    [`${top}/machine_config_termination_logs/worker-1/daemon.log`, "E0302 Marking Degraded\n"],
    ...Object.entries(folders).flatMap(([kind, folder]) =>
      ofKind(objects, kind).map((one) => [
        `${top}/cluster-scoped-resources/${folder}/${one.metadata.name}.yaml`,
        `---\n${stringify(one)}`,
      ]),
    ),
    ...Object.entries(onDisk).map(([path, text]) => [`${top}/machine_config_ondisk/${path}`, text]),
  ]);
}

function logBundle(objects, more = {}) {
  const resources = objects && {
    "resources/machineconfigs.json": JSON.stringify(list(ofKind(objects, "MachineConfig"))),
    "resources/machineconfigpools.json": JSON.stringify(list(ofKind(objects, "MachineConfigPool"))),
    "resources/nodes.json": JSON.stringify(list(ofKind(objects, "Node"))),
    "resources/clusterversion.json": "",
    "resources/pods.json": '{"items": [',
    "resources/masters.list": "master-0\n",
  };
  const files = {
    "gather.log": "Gathering bootstrap service records ...\n",
    "failed-units.txt": "0 loaded units listed.\n",
    "bootstrap/services/bootkube.json": '[{"phase":"service start"}]',
    "control-plane/10.0.0.5/journals/kubelet.log": "-- No entries --\n",
    "rendered-assets/openshift/mco-bootstrap.done": "",
    "rendered-assets/openshift/openshift/99-site.yaml": stringify(machineConfig("master", {})),
    ...resources,
    ...more,
  };
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`in/log-bundle-20260302140000/${path}`, text]),
  );
}

function run(command, files) {
  const findings = new Findings();
  const result = command(openFileCache().with(files), findings);
  return { result, said: findings.diagnostics.map(({ code, message }) => `${code}: ${message}`) };
}
const diffOf = (files) => run((fileCache, findings) => diffSources("in", undefined, {}, fileCache, findings), files);
const showOf = (files) => run((fileCache, findings) => readShown("in", {}, fileCache, findings), files);
const explainOf = (files, subject) =>
  run((fileCache, findings) => explain("in", subject, {}, fileCache, findings), files);
const changesIn = ({ result }) =>
  result.pools.flatMap(({ name, changes }) => changes.map((one) => `${name}: ${one.change} ${one.name}`));

const DRIFT =
  'unexpected on-disk state validating against rendered-worker-1: content mismatch for file "/etc/kubernetes/kubelet.conf"';
const degraded = (reason) => ({ state: "Degraded", reason });

describe("a day-2 must-gather", () => {
  // The file of a node's first boot says nothing about a node that has updated since.
  const firstBoot = {
    "worker-1/mcs-machine-config-content.json": onNode("worker", "rendered-worker-0", "/etc/first-boot"),
  };

  test("gives each command a Degraded node's reason and the file's owner, once for nodes that agree", () => {
    const files = mustGather(clusterWith({ "worker-1": degraded(DRIFT), "worker-2": degraded(DRIFT) }), firstBoot);
    for (const { said } of [diffOf(files), showOf(files), explainOf(files, "/etc/node-role")]) {
      expect(said).toEqual([
        expect.stringMatching(
          /^node-degraded: The nodes worker-1 and worker-2 are Degraded: unexpected .* comes from 99-worker-generated-kubelet, which is made from KubeletConfig max-pods/,
        ),
      ]);
    }
    expect(changesIn(diffOf(files))).toEqual(["worker: changed /etc/kubernetes/kubelet.conf"]);
    expect(diffOf(mustGather(dump(), firstBoot))).toMatchObject({ result: { differs: false }, said: [] });
  });

  test("compares the config that a node's annotation names, or its currentconfig unless that is the emptied one", () => {
    const old = {
      apiVersion: `${GROUP}/v1`,
      kind: "MachineConfig",
      ...JSON.parse(onNode("worker", "rendered-worker-1", "/etc/old")),
    };
    const objects = [...clusterWith({ "worker-1": { currentConfig: "rendered-worker-1" } }), old];
    const withCurrent = (text) =>
      changesIn(diffOf(mustGather(objects, { ...firstBoot, "worker-1/currentconfig": text })));
    expect(withCurrent(onNode("worker", "rendered-worker-2"))).toEqual(["worker: removed /etc/only-on-the-node"]);
    const emptied = { metadata: { name: "rendered-worker-1" }, spec: { config: { ignition: { version: "3.5.0" } } } };
    expect(withCurrent(JSON.stringify(emptied))).toEqual(["worker: removed /etc/old"]);
  });

  const site = machineConfig("worker", { files: [{ path: "/etc/kubernetes/kubelet.conf", mode: 384 }] }, "99-zz-site");
  site.spec.kernelArguments = ["nosmt", "iscsi_password=hunter2hunter2"];
  site.spec.config.systemd = {
    units: [{ name: "site.service", enabled: true, contents: "[Service]\nExecStart=/bin/true\n" }],
  };
  test.each([
    [DRIFT, "kubelet.conf comes from 99-worker-generated-kubelet"],
    ['mode mismatch for file: "/etc/kubernetes/kubelet.conf"; expected: -rw-------/384/0600', "comes from 99-zz-site"],
    [
      'could not stat file "/etc/systemd/system/site.service": lstat: no such file',
      "site.service comes from 99-zz-site",
    ],
    ['unit "site.service" expected enabled=true, but systemd reports "disabled"', "site.service comes from 99-zz-site"],
    ["missing expected kernel arguments: [nosmt iscsi_password=hunter2hunter2]", "nosmt comes from 99-zz-site"],
    ['content mismatch for file "/etc/gone"', "/etc/gone is in none of the pool's present MachineConfigs"],
    ["failed to drain node: worker-1 after 1 hour.", "fix: Read the log of the machine-config-daemon pod on worker-1"],
  ])("explains a node that says: %s", (reason, answer) => {
    const files = { "in/all.json": JSON.stringify(list([...clusterWith({ "worker-1": degraded(reason) }), site])) };
    const { result, said } = explainOf(files, "worker-1");
    expect(result.pools[0].notes.join("\n")).toContain(answer);
    expect(JSON.stringify([result, said, showOf(files).said])).not.toContain("hunter2");
  });
});

describe("a log bundle", () => {
  const lost = {
    ...degraded('machineconfig.machineconfiguration.openshift.io "rendered-master-0" not found'),
    currentConfig: "rendered-master-0",
  };
  const objects = clusterWith({ "master-0": lost });

  test("is shown and explained as its cluster", () => {
    const { result, said } = showOf(logBundle(objects));
    expect(result.configs.map(([pool]) => pool)).toEqual(["infra", "master", "worker"]);
    expect(said).toEqual([expect.stringContaining("The node master-0 is Degraded: machineconfig.")]);
    expect(explainOf(logBundle(objects), "/etc/node-role").result.pools[1].writers[0].machineConfig).toBe("00-master");
  });

  test("is compared with the served config if it has that, and otherwise says where to get it", () => {
    const served = { "bootstrap/mcs/mcs-machine-config-content.json": onNode("master", "rendered-master-0") };
    expect(changesIn(diffOf(logBundle(objects, served)))).toEqual(["master: removed /etc/only-on-the-node"]);
    expect(() => diffOf(logBundle(objects))).toThrow(/master-0 runs rendered-master-0, which is not in this source/);
  });

  test("of a cluster that never answered points to the install's manifests", () => {
    expect(() => showOf(logBundle(undefined))).toThrow(/no MachineConfigs[^]*rendered-assets/);
  });
});
