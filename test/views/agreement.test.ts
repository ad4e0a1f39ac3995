// Every command reads the same files the same way: random folders, held against what `render` makes of them.
import fc from "fast-check";
import { expect, test } from "vitest";
import { diff, lint, Refusal, render } from "../../src/library";
import { caseOptions } from "../support/in-process";
import { file, mc, pool, ROLE, yaml } from "./support";

const MCO = "machineconfiguration.openshift.io";
const { installConfig, imageReferences, rootCa, templates } = caseOptions("none", "4.20", "install-config");
const payloadVersion = "4.20.0";

const selecting = (role) => ({ matchLabels: { [`pools.operator.${MCO}/${role}`]: "" } });
const role = fc.constantFrom("worker", "worker", "master", "infra");
/** Faults are rare, so that most folders render. */
const mostly = (usual, ...rare) =>
  fc.oneof({ weight: 14, arbitrary: usual }, { weight: 1, arbitrary: fc.constantFrom(...rare) });

const config = fc
  .record({
    name: fc.constantFrom("10-a", "50-b", "99-z"),
    role,
    parts: mostly(
      fc.constantFrom(
        { files: [file("/etc/a", "one")] },
        { files: [file("/etc/a", "two")] },
        { files: [{ path: "/etc/a", contents: { source: "data:,one" } }] },
        { files: [file("/etc/b"), file("/etc/a", "one")] },
        { units: [{ name: "a.service", enabled: true }] },
        { spec: { kernelArguments: ["nosmt"] } },
        { spec: { kernelType: "default" } },
        {},
      ),
      { spec: { kernelType: "rt" } },
      { spec: { fips: "yes please" } },
      { files: [file("relative")] },
    ),
    type: mostly(fc.constant({}), { apiVersion: `${MCO}/v2` }, { kind: "Machineconfig" }, { kind: undefined }),
  })
  .map(({ name, role, parts, type }) => ({ ...mc(parts, name, role), ...type }));

const kubeletConfig = fc.tuple(role, mostly(fc.constantFrom(100, 200), "many")).map(([role, maxPods]) => ({
  apiVersion: `${MCO}/v1`,
  kind: "KubeletConfig",
  metadata: { name: "pods" },
  spec: { machineConfigPoolSelector: selecting(role), kubeletConfig: { maxPods } },
}));

const runtimeConfig = fc.tuple(role, mostly(fc.constantFrom("debug", "info"), "loud")).map(([role, logLevel]) => ({
  apiVersion: `${MCO}/v1`,
  kind: "ContainerRuntimeConfig",
  metadata: { name: "log" },
  spec: { machineConfigPoolSelector: selecting(role), containerRuntimeConfig: { logLevel } },
}));

const mirrorSet = fc.constantFrom("a.example/x", "b.example/x").map((mirror) => ({
  apiVersion: "config.openshift.io/v1",
  kind: "ImageDigestMirrorSet",
  metadata: { name: "mirror" },
  spec: { imageDigestMirrors: [{ source: "source.example/x", mirrors: [mirror] }] },
}));

const INFRA = {
  ...pool("infra", {
    machineConfigSelector: { matchExpressions: [{ key: ROLE, operator: "In", values: ["worker", "infra"] }] },
  }),
  metadata: { name: "infra", labels: selecting("infra").matchLabels },
};
const other = fc.constantFrom(INFRA, { apiVersion: "v1", kind: "Namespace", metadata: { name: "a" } });

const SAVED = {
  yaml: (objects) => yaml(...objects),
  windows: (objects) => `\ufeff${yaml(...objects).replaceAll("\n", "\r\n")}`,
  json: (objects) => objects.map((object) => JSON.stringify(object)).join("\n"),
  "without ---": (objects) => objects.map((object) => yaml(object)).join("...\n"),
};
const text = mostly(
  fc
    .tuple(
      fc.constantFrom(...Object.values(SAVED)),
      fc.array(fc.oneof(config, config, config, kubeletConfig, runtimeConfig, mirrorSet, other), {
        minLength: 1,
        maxLength: 2,
      }),
    )
    .map(([save, objects]) => save(objects)),
  "a: [",
  "# Notes\n\nNo manifest.\n",
  "",
);
const name = fc.constantFrom("a.yaml", "b.yml", "c.json", "D.YAML", "plain", "old.yaml.bak", ".hidden.yaml");
const files = fc.dictionary(name, text, { maxKeys: 3 });

/** The installer's two folders, or one of the user's. Each has one manifest for certain. */
const folder = fc.oneof(
  files.map((own) => ({ ...own, "z.yaml": yaml(mc({}, "60-z")) })),
  fc.tuple(files, files).map(([first, second]) => ({
    ...under("manifests", { ...first, "z.yaml": yaml(mc({}, "60-z")) }),
    ...under("openshift", { ...second, ".keep": "" }),
  })),
);

function under(parent, tree) {
  return Object.fromEntries(Object.entries(tree).map(([path, content]) => [`${parent}/${path}`, content]));
}

/** Undefined if `render` refuses. */
function namesOf(tree) {
  const manifests = "z.yaml" in tree ? ["in-memory"] : ["in-memory/manifests", "in-memory/openshift"];
  const options = { installConfig, imageReferences, rootCa, templates, payloadVersion };
  try {
    const { pools } = render({ ...options, manifests, files: under("in-memory", tree) }).report;
    return pools
      .map(({ renderedConfig }) => renderedConfig)
      .sort()
      .join();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return undefined;
  }
}

/** Most pairs are one edit apart, since two random folders nearly always differ. */
const edited = fc.tuple(folder, name, text, fc.nat(3)).map(([before, name, text, edit]) => {
  const path = "z.yaml" in before ? name : `${edit % 2 ? "manifests" : "openshift"}/${name}`;
  const { [path]: _replaced, ...rest } = before;
  return [before, edit === 0 ? rest : { ...rest, [path]: text }];
});

/** Each reaches nodes, and is in no rendered name. */
const BESIDE = [1, 2].flatMap((n) => {
  const data = { ".dockerconfigjson": btoa(JSON.stringify({ auths: { "a.example": { auth: `${n}` } } })) };
  const secret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "pull-secret", namespace: "openshift-config" },
    data,
  };
  return [
    secret,
    {
      apiVersion: "hive.openshift.io/v1",
      kind: "SyncSet",
      metadata: { name: "a" },
      spec: {
        resources: [
          {
            apiVersion: "v1",
            kind: "ConfigMap",
            metadata: { name: "user-ca-bundle" },
            data: { "ca-bundle.crt": `${n}` },
          },
        ],
      },
    },
    {
      apiVersion: "tuned.openshift.io/v1",
      kind: "Tuned",
      metadata: { name: "a" },
      spec: { profile: [{ data: `${n}` }] },
    },
  ];
});
const beside = fc.constantFrom(undefined, ...BESIDE);
/** Mostly the same on both sides. */
const besides = fc.oneof(
  { weight: 3, arbitrary: beside.map((one) => [one, one]) },
  { weight: 1, arbitrary: fc.tuple(beside, beside) },
);

function withBeside(tree, object) {
  return object ? { ...tree, ["z.yaml" in tree ? "y.yaml" : "manifests/y.yaml"]: yaml(object) } : tree;
}

test("diff finds a difference exactly when the names or the objects beside them differ, and lint an error exactly when render refuses", () => {
  const seen = new Set();
  fc.assert(
    fc.property(edited, besides, (trees, objects) => {
      const sides = trees.map((tree, index) => withBeside(tree, objects[index]));
      const names = sides.map(namesOf);
      const [before, after] = sides;
      const files = { ...under("before", before), ...under("after", after) };
      const { diagnostics } = lint(["after"], { files, payloadVersion });
      expect(diagnostics.some(({ severity }) => severity === "error")).toBe(names[1] === undefined);
      if (names.includes(undefined)) return void seen.add("refused");
      const { differs } = diff("before", "after", { files, payloadVersion });
      expect(differs).toBe(names[0] !== names[1] || objects[0] !== objects[1]);
      seen.add(differs);
    }),
    { numRuns: Number(process.env.FUZZ_RUNS ?? 60) },
  );
  expect(seen).toEqual(new Set(["refused", true, false]));
});
