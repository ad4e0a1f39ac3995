import { expect, test } from "vitest";
import { CASES } from "./kustomize-cases";
import { generatedMotd, golden, machineConfig, motd, RENDER, replaying, transcript } from "./support";

test.each(Object.keys(CASES))("a kustomization is built, and traced to its files: %s", async (name) => {
  const printed = transcript(...CASES[name], replaying(["kustomize"]).env);
  await expect(printed).toMatchFileSnapshot(golden(`kustomize-${name}`));
  expect(printed).not.toContain("hunter2");
});

const PLAIN = {
  "-site/kustomization.yaml": "resources: [a.yaml]\n",
  "-site/a.yaml": machineConfig("50-a", "kernelArguments: [nosmt]"),
};

test("oc stands in for kustomize, and gets no flag; with neither, lint cannot check", () => {
  const { env, calls } = replaying(["oc"]);
  expect(transcript(PLAIN, ["lint -- -site"], env)).toContain("[0]");
  expect(calls()).toEqual([expect.stringMatching(/^oc kustomize \/\S+\/-site$/)]);
  expect(transcript(PLAIN, ["lint -- -site"], replaying([]).env)).toMatch(/none of kustomize, oc and kubectl[^]*\[2]/);
});

test("a Butane config stands in for its YAML in a kustomization", () => {
  const files = {
    "site/kustomization.yaml": "resources: [motd.yaml]\n",
    "site/motd.bu": motd("two"),
    "site/motd.yaml": generatedMotd("data:,one"),
  };
  const printed = transcript(
    files,
    ["show site /etc/motd", "explain site /etc/motd"],
    replaying(["butane", "kustomize"]).env,
  );
  expect(printed).toMatch(/\[butane-stale][^]*\ntwo\[0][^]*site\/motd\.bu:9|\ntwo\[0][^]* motd\.bu:9/);
});

const URL = "https://127.0.0.1:9/a";
const BUILT_IN = `apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\npath: ${URL}\n`;

test.each([
  ["a file", `resources: [${URL}.yaml]`],
  ["a repository", "Bases: ['git@127.0.0.1:a/b']"],
  ["a component", "components: ['ssh://127.0.0.1:9/a']"],
  ["a patch", `patches: [{path: "${URL}"}]`],
  ["an old patch", `patchesStrategicMerge: ["${URL}"]`],
  ["a generator's file", `configMapGenerator: [{name: a, files: ["key=${URL}"]}]`],
  ["a schema", `openapi: {path: "${URL}"}`],
  ["a built-in plugin's file", `transformers: [${JSON.stringify(BUILT_IN)}]`],
  ["a Helm chart", "helmCharts: [{name: a}]"],
  ["a plugin", "generators: [plugin.yaml]"],
])("a base that needs %s from elsewhere is refused before Kustomize runs", (_, text) => {
  const { env, calls } = replaying(["kustomize"]);
  const files = {
    "site/kustomization.yaml": "resources: [../base]\n",
    "base/kustomization.yaml": `# The base.\n${text}\n`,
    "base/plugin.yaml": "apiVersion: policy.open-cluster-management.io/v1\nkind: PolicyGenerator\n",
  };
  const printed = transcript(files, [`${RENDER} --manifests site`], env);
  expect(printed).toMatch(/^base\/kustomization.yaml:2:\d+: error: .*\[kustomize-not-built][^]*\[2]/m);
  expect(calls()).toEqual([]);
});

test("lint names a kustomization that it cannot build, and checks the files beside it", async () => {
  const files = {
    "site/kustomization.yaml": "generators: [policies.yaml]\nresources: [a.yaml]\n",
    "site/policies.yaml": "apiVersion: ran.openshift.io/v1\nkind: PolicyGenTemplate\nmetadata: {name: group}\n",
    "site/a.yaml": machineConfig("50-a", "kernelType: realtim"),
  };
  await expect(transcript(files, ["lint site", "diff site site"], replaying([]).env)).toMatchFileSnapshot(
    golden("kustomize-plugin"),
  );
});

test("kustomizations that use each other are not all passed over", () => {
  const files = {
    "a/kustomization.yaml": "resources: [../b]\n",
    "b/kustomization.yaml": "resources: [../c]\n",
    "c/kustomization.yaml": "resources: [../a]\n",
  };
  expect(transcript(files, ["lint ."], replaying([]).env)).toMatch(/in a circle[^]*\[1]/);
});
