// Names that are missing, invalid or made to deceive, in all that the commands print.
import { expect, test } from "vitest";
import { caseFlags, run, scratch } from "../support/cli";

const GROUP = "machineconfiguration.openshift.io";
const object = (kind: string, metadata: object, spec: object) => ({ apiVersion: `${GROUP}/v1`, kind, metadata, spec });
const labels = { [`${GROUP}/role`]: "worker" };
const ofWorkers = { matchLabels: { [`pools.operator.${GROUP}/worker`]: "" } };

const withFile = (metadata: object, file: object = {}) =>
  object("MachineConfig", metadata, {
    osImageURL: "registry.example.com/os:latest",
    config: {
      ignition: { version: "3.2.0" },
      storage: { files: [{ path: "/etc/a", mode: 644, contents: { source: "data:,a" }, ...file }] },
    },
  });

function folderOf(objects: object[], fileName = "a.json") {
  return scratch({ [`in/${fileName}`]: objects.map((one) => JSON.stringify(one)).join("\n") });
}

function said(cwd: string, ...args: string[]) {
  const { stdout, stderr } = run(args, { cwd });
  expect(stderr).not.toContain("internal-error");
  return stdout + stderr;
}

/** All that the commands say of the manifests in `in`. */
function transcript(cwd: string) {
  const render = ["render", ...caseFlags("none")];
  return [
    said(cwd, ...render, "--dest-dir=plain"),
    said(cwd, ...render, "--manifests=in", "--dest-dir=out"),
    said(cwd, ...render, "--manifests=in", "--dest-dir=plain", "--check"),
    said(cwd, "lint", "--payload-version=4.20", "in"),
    said(cwd, "diff", "plain", "out"),
    said(cwd, "show", "out", "--pool=worker"),
    said(cwd, "show", "in"),
    said(cwd, "explain", "out", "/etc/a"),
    said(cwd, "explain", "out", "/etc/kubernetes/kubelet.conf", "--pool=worker"),
  ].join("\n");
}

test("no name starts a line of its own", () => {
  const name = "a\n::error::forged";
  const objects = [
    withFile({ name, labels }),
    withFile({ name: "50-b", labels }, { path: `/etc/${name}` }),
    object("KubeletConfig", { name }, { machineConfigPoolSelector: ofWorkers, kubeletConfig: { maxPods: 300 } }),
  ];
  const text = transcript(folderOf(objects, `${name}.json`));
  expect(text).toContain("a\\n::error::forged");
  expect(text).not.toMatch(/^\s*::error/m);
});

test("an object without a name leaves no hole", () => {
  const text = transcript(
    folderOf([
      withFile({}),
      withFile({ labels }),
      withFile({ labels }, { contents: { source: "data:,b" } }),
      withFile({ labels: { [`${GROUP}/role`]: "gpu" } }),
      object("KubeletConfig", {}, { kubeletConfig: { maxPods: 300 } }),
    ]),
  );
  expect(text).toContain("This MachineConfig has no role label");
  expect(text).toContain("In a MachineConfig without a name, the mode");
  expect(text).toContain("KubeletConfig (no name) has no machineConfigPoolSelector");
  const messages = text.match(/(?:error|warning|note|fix): .*/g)!;
  expect(messages.filter((message) => / [ ,]| \.( |$)/.test(message))).toEqual([]);
});

test.each(["a..b", "a.-b", "a-.b"])("the API server's refusal of a pool named %s is foreseen", (name) => {
  const cwd = folderOf([object("MachineConfigPool", { name }, { machineConfigSelector: { matchLabels: labels } })]);
  expect(said(cwd, "lint", "--payload-version=4.20", "in")).toContain("[pool-name]");
});

test.each([
  ["master", `matchLabels "${GROUP}/role: master"`],
  ["worker", `matchLabels "${GROUP}/role: worker"`],
  ["infra", "In [worker, infra]"],
])("the selector that is offered for the pool %s", (name, fix) => {
  const cwd = folderOf([object("MachineConfigPool", { name }, {})], `${name}.machineconfigpool.yaml`);
  expect(said(cwd, "lint", "--payload-version=4.20", "in")).toContain(fix);
});
