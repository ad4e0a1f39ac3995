import { expect, test } from "vitest";
import { plan } from "../../../src/library";
import { ROOT } from "../../support/cli";
import { golden, indented, machineConfig, RENDER, transcript } from "./support";

const item = (text: string, width: number) => indented(text, width + 2).replace(/^ {2}( *)/, "$1- ");
const args = (name: string, argument: string) => machineConfig(name, `kernelArguments:\n  - ${argument}`);
const MISTAKE = machineConfig("50-rt", "kernelType: realtim");

const configurationPolicy = (spec: string) => `apiVersion: policy.open-cluster-management.io/v1
kind: ConfigurationPolicy
metadata:
  name: nodes
spec:
${indented(spec, 2)}`;

const templates = (objects: string[], type = "musthave") =>
  objects.map((object) => `- complianceType: ${type}\n  objectDefinition:\n${indented(object, 4)}`).join("");

const policy = (
  objects: string[],
  { type = "musthave", action = "enforce" } = {},
) => `apiVersion: policy.open-cluster-management.io/v1
kind: Policy
metadata:
  name: nodes
spec:
  remediationAction: ${action}
  policy-templates:
    - objectDefinition:
${indented(configurationPolicy(`object-templates:\n${templates(objects, type)}`), 8)}`;

const raw = (text: string) => configurationPolicy(`object-templates-raw: |\n${indented(text, 2)}`);

const syncSet = (name: string, objects: string[], rest = "") => `apiVersion: hive.openshift.io/v1
kind: SelectorSyncSet
metadata:
  name: ${name}
spec:
  resources:
${objects.map((object) => item(object, 2)).join("")}${rest}`;

const template = (objects: string[], value = "realtim") => `apiVersion: template.openshift.io/v1
kind: Template
parameters:
  - {name: KERNEL, value: ${value}}
  - {name: ROLE, required: true}
objects:
${objects.map((object) => item(object, 0)).join("")}`;

const configMap = (text: string) =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: extra\ndata:\n  a.yaml: |\n${indented(text, 4)}`;

const POOL =
  "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfigPool\nmetadata:\n  name: worker\nspec:\n  paused: true\n";

test.each([
  ["a Policy", policy([MISTAKE])],
  ["raw templates", raw(templates([MISTAKE]))],
  ["a sync set", syncSet("a", [MISTAKE])],
  ["a ConfigMap", configMap(`${args("50-a", "nosmt")}---\n${MISTAKE}`)],
  ["a ConfigMap saved with CRLF", configMap(MISTAKE).replaceAll("\n", "\r\n")],
  ["all of them", template([syncSet("a", [policy([configMap(MISTAKE)])])])],
])("a mistake in %s is found at its own line", (_, text) => {
  const lines = text.split("\n");
  const line = lines.findIndex((one) => one.includes("kernelType: realtim"));
  const place = `a.yaml:${line + 1}:${lines[line].indexOf("realtim") + 1}: error:`;
  expect(transcript({ "a.yaml": text }, ["lint a.yaml"])).toContain(place);
});

test("what is partial or has a variable is named, and is no mistake", async () => {
  const patch = `  patches:
  - {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, name: worker, patchType: merge, patch: '{"metadata":{"labels":{"big":""}}}'}\n`;
  const kubelet = `apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata: {name: pods}
spec: {machineConfigPoolSelector: {matchLabels: {big: ""}}, kubeletConfig: {maxPods: 400}}`;
  const files = {
    "in/hub.yaml": policy([machineConfig("50-a", `kernelType: '{{hub fromConfigMap "" "a" "b" hub}}'`), POOL]),
    "in/removes.yaml": policy([MISTAKE], { type: "mustnothave" }),
    "in/raw.yaml": raw(`{{ range $role := list "a" "b" }}\n${templates([MISTAKE])}{{ end }}`),
    "in/patch.yaml": syncSet("a", [kubelet], patch),
    "in/template.yaml": template([machineConfig("50-b", "kernelType: ${KERNEL}", "${ROLE}")]),
    "in/work.yaml": `apiVersion: work.open-cluster-management.io/v1\nkind: ManifestWork\nspec:\n  workload:\n    manifests:\n${item(MISTAKE, 4)}`,
    "repo/chart/a.yaml": `{{- if .Values.rt }}\n${MISTAKE}{{- end }}\n`,
    "repo/chart/values.yaml": "rt: true\n",
    "repo/crs/a.yaml": machineConfig("50-$mcp", "fips: true", "$mcp"),
    "repo/crs/tuned.yaml": "apiVersion: tuned.openshift.io/v1\nkind: Tuned\nmetadata: {name: a}\n",
  };
  await expect(transcript(files, ["lint in", "lint repo"])).toMatchFileSnapshot(golden("unchecked"));
});

test("sync sets and sibling folders may repeat a name, and share a pool", () => {
  const pool = POOL.replace("worker", "infra").replace(
    "paused: true",
    "machineConfigSelector: {matchExpressions: [{key: machineconfiguration.openshift.io/role, operator: In, values: [worker, infra]}]}\n  nodeSelector: {matchLabels: {infra: ''}}",
  );
  const infra = (argument: string) => machineConfig("50-a", `kernelArguments: [${argument}]`, "infra");
  const files = {
    "r/sets.yaml": `${syncSet("a", [infra("nosmt")])}---\n${syncSet("b", [infra("quiet")])}`,
    "r/pools/a.yaml": pool,
    "r/int/a.yaml": infra("nosmt"),
    "r/prod/a.yaml": infra("quiet"),
  };
  const printed = transcript(files, ["lint r"]);
  expect(printed).toMatch(/\[checked-apart][^]*\[0]/);
  expect(printed).not.toMatch(/duplicate|no-pool/);
});

test("no change in a wrapper passes for none", async () => {
  const [a, b] = [args("50-a", "quiet"), args("50-a", "nosmt")];
  const kernel = machineConfig("50-k", "kernelType: ${KERNEL}");
  const pairs = {
    object: [policy([a]), policy([b])],
    action: [policy([a], { action: "inform" }), policy([a])],
    partial: [policy([POOL]), policy([POOL.replace("true", "false")])],
    parameter: [template([kernel], "default"), template([kernel], "realtime")],
    namesake: [`${syncSet("a", [a])}---\n${syncSet("b", [a])}`, `${syncSet("a", [a])}---\n${syncSet("b", [b])}`],
    text: [raw(`{{ if true }}\n${templates([a])}{{ end }}`), raw(`{{ if true }}\n${templates([b])}{{ end }}`)],
  };
  const files = Object.fromEntries(
    Object.entries(pairs).flatMap(([name, sides]) => sides.map((text, index) => [`${name}${index}.yaml`, text])),
  );
  const printed = transcript(
    files,
    Object.keys(pairs).map((name) => `diff ${name}0.yaml ${name}1.yaml --pool worker`),
  );
  await expect(printed).toMatchFileSnapshot(golden("wrappers-diff"));
  expect(printed.match(/^\[\d]$/gm)).toEqual(Array(6).fill("[1]"));
});

test("show and explain look inside, and render says that an install does not", async () => {
  const files = { "a.yaml": policy([args("50-a", "nosmt"), POOL]), "partial.yaml": policy([POOL]) };
  const lines = [
    "show a.yaml",
    "explain a.yaml nosmt",
    "show partial.yaml",
    `${RENDER} --manifests a.yaml`,
    "explain out nosmt",
  ];
  await expect(transcript(files, lines)).toMatchFileSnapshot(golden("wrappers-views"));
});

test("plan applies what a policy holds, and names what it cannot", () => {
  const planOf = (text: string) =>
    plan([`${ROOT}/examples/running-cluster/cluster.yaml`], {
      manifests: ["change.yaml"],
      files: { "change.yaml": text },
    });
  const [bare, wrapped] = [planOf(args("50-a", "nosmt")), planOf(policy([args("50-a", "nosmt"), POOL]))];
  expect(wrapped.differs).toBe(true);
  expect(wrapped.pools).toEqual(bare.pools);
  expect(wrapped.fidelity).toBe("approximate");
  expect(wrapped.diagnostics).toContainEqual(expect.objectContaining({ code: "unchecked", severity: "warning" }));
  const informing = planOf(policy([args("50-a", "nosmt")], { action: "inform" }));
  expect(informing.diagnostics.map(({ message }) => message)).toContainEqual(expect.stringContaining("only informs"));
});

test("the secrets of an object that is compared as written stay hidden", () => {
  const config = (secret: string) =>
    machineConfig(
      "50-a",
      `kernelType: '{{hub x hub}}'
config:
  ignition: {version: 3.2.0}
  storage:
    files:
      - {path: /etc/luks/root.key, contents: {source: "data:,${secret}"}}
      - {path: /etc/site, contents: {source: "data:,${secret}"}}`,
    ).replace("  labels:", "  annotations: {mco-render/secret: /etc/site}\n  labels:");
  const printed = transcript({ "a.yaml": policy([config("hunter1")]), "b.yaml": policy([config("hunter2")]) }, [
    "diff a.yaml b.yaml",
  ]);
  expect(printed).toMatch(/not-compared[^]*\[1]/);
  expect(printed).not.toContain("hunter");
});

test("a node disruption policy is checked too, wrapped or not", () => {
  const text = `apiVersion: operator.openshift.io/v1
kind: MachineConfiguration
metadata: {name: cluster}
spec: {nodeDisruptionPolicy: {files: [{path: /etc/a, actions: [{type: Relod}]}]}}`;
  const printed = transcript({ "a.yaml": text, "b.yaml": policy([text]) }, ["lint a.yaml", "lint b.yaml"]);
  expect(printed.match(/Did you mean Reload/g)).toHaveLength(2);
});
