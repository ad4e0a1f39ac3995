import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT, run, scratch } from "../support/cli";
import { caseOptions } from "../support/in-process";
import { mc, yaml } from "../views/support";

const { installConfig } = caseOptions("none", "4.20", "install-config");
const CLUSTER = join(ROOT, "examples/running-cluster/cluster.yaml");
const CONFIG = yaml(mc({}, "99-x"));
const SILENT = {
  "site/a.yaml": yaml(mc({}, "60-a")),
  "site/.gitignore": "out/\n",
  "site/.git/x.yaml": CONFIG,
  "site/.a.yaml.swp": `b0VIM 9.0\0\0\n${CONFIG}`,
  "site/._a.yaml": "\0\x05\x16\x07\0\x02\0\0Mac OS X        ",
  "site/.yamllint.yaml": "extends: default\n",
  "site/.gitlab-ci.yml": `test:\n  before_script: !reference [.a, b]\n  script: |\n${CONFIG.replace(/^/gm, "    ")}`,
  "site/.namespace.yaml": "apiVersion: v1\nkind: Namespace\nmetadata: {name: a}\n",
  "site/.mco-render-a-1-00/x.yaml": CONFIG,
};

/** The hidden files that a command names. */
function namedBy(args, files) {
  const { stdout, stderr } = run(args, { cwd: scratch({ ...SILENT, ...files }) });
  return [...`${stdout}${stderr}`.matchAll(/^site\/(\S*?): warning: .*starts with a dot/gm)].map(([, name]) => name);
}

test.each([
  ["render", `--install-config=${installConfig}`, "--payload-version=4.20.0", "--manifests=site", "--dest-dir=out"],
  ["lint", "site"],
  ["diff", "site", "site"],
  ["show", "site"],
  ["explain", "site", "/etc/kubernetes/kubelet.conf"],
  ["plan", CLUSTER, "--manifests=site"],
])("%s names a hidden manifest, and no other hidden file", (...args) => {
  expect(namedBy(args, { "site/.99-x.yaml": CONFIG })).toEqual([".99-x.yaml"]);
});

test("so is one that is broken, a Butane config, in a List or in a subfolder", () => {
  const files = {
    "site/.broken.yaml": `${CONFIG}a: [\n`,
    "site/.list.json": JSON.stringify({ apiVersion: "v1", kind: "List", items: [mc({}, "99-x")] }),
    "site/.x.bu": "variant: openshift\nversion: 4.20.0\n",
    "site/more/.x.yaml": CONFIG,
  };
  expect(namedBy(["lint", "site"], files)).toEqual([".broken.yaml", ".list.json", ".x.bu", "more/.x.yaml"]);
});

test("one that is named is read", () => {
  expect(namedBy(["lint", "site", "site/.99-x.yaml"], { "site/.99-x.yaml": CONFIG })).toEqual([]);
});

test("a plan that leaves one out is approximate", () => {
  const fidelityOf = (files) =>
    JSON.parse(run(["plan", CLUSTER, "--manifests=site", "-o", "json"], { cwd: scratch(files) }).stdout).fidelity;
  expect([SILENT, { ...SILENT, "site/.99-x.yaml": CONFIG }].map(fidelityOf)).toEqual(["release", "approximate"]);
});
