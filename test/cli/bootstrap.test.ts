// `bootstrap` in place of `machine-config-operator bootstrap`.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readTree, run, scratch } from "../support/cli";
import { bootkubeFolder, corpusFile, RELEASE_IMAGE, TEMPLATES, under } from "../support/installer";

const FLAGS = {
  "root-ca": "assets/tls/root-ca.crt",
  "kube-ca": "assets/tls/kube-apiserver-complete-client-ca-bundle.crt",
  "config-file": "assets/manifests/cluster-config.yaml",
  "pull-secret": "assets/manifests/openshift-config-secret-pull-secret.yaml",
  "image-references": "assets/image-references",
  "dest-dir": "assets/mco-bootstrap",
  "release-image": RELEASE_IMAGE,
  "payload-version": "4.20.0",
  "operator-version": "v4.20",
};
const CONTROLLER_CONFIG = "bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml";

/** Runs bootkube.sh's command line. A flag set to undefined is left out. */
function bootstrap({ name = "baremetal", release = "4.20", flags = {}, args = [], files = {}, spaced = false }: any) {
  const cwd = scratch(under("assets", { ...bootkubeFolder(name, release), ...files }));
  const given = Object.entries<string>({ ...FLAGS, "payload-version": `${release}.0`, ...flags })
    .filter(([, value]) => value !== undefined)
    .flatMap(([flag, value]) => (spaced ? [`--${flag}`, value] : [`--${flag}=${value}`]));
  const result = run(["bootstrap", ...args, ...given], { cwd });
  const dest = join(cwd, FLAGS["dest-dir"]);
  const tree = existsSync(dest) ? readTree(dest) : {};
  const copied = Object.entries(tree).filter(([path]) => /^(bootstrap|manifests|baremetal)\//.test(path));
  return { ...result, tree, copied: Object.fromEntries(copied), config: parse(tree[CONTROLLER_CONFIG] ?? "") };
}

const firstStep = ({ args = [], ...rest }: any = {}) => bootstrap({ ...rest, args: ["--operator-only", ...args] });

test("--operator-only writes upstream's files and the report", async () => {
  const { status, stdout, stderr, tree } = firstStep();
  expect([status, stderr]).toEqual([0, ""]);
  await expect(`${stdout}\n${Object.keys(tree).join("\n")}\n`).toMatchFileSnapshot("golden/bootstrap-first-step.txt");
});

test.each([false, true])("empty values are no values (a space after the flag: %s)", (spaced) => {
  const empty = ["cloud-config-file", "cloud-provider-ca-file", "cloud-lb-config-file", "infra-image", "vmodule"];
  const flags = Object.fromEntries(empty.map((flag) => [flag, ""]));
  expect(firstStep({ spaced, flags })).toMatchObject({ status: 0, stderr: "", tree: firstStep().tree });
});

test.each([
  [["--v=4", "--logtostderr"]],
  [["-v", "4", "--alsologtostderr=false"]],
  [["-v=4", "--vmodule=render=5", "--stderrthreshold", "INFO"]],
])("the logging flags %j change nothing", (args) => {
  expect(firstStep({ args })).toMatchObject({ status: 0, stderr: "", tree: firstStep().tree });
});

test("what bootkube.sh copies is no preview, and is the same with either templates or none", () => {
  const preview = bootstrap({});
  expect(JSON.parse(preview.tree["render-report.json"]).fidelity).toBe("preview");
  expect(Object.values(preview.copied).join()).not.toContain("preview");
  expect(preview.copied).toEqual(firstStep().copied);
  expect(preview.copied).toEqual(bootstrap({ flags: { templates: TEMPLATES } }).copied);
});

test("the per-image flags stand in for the ImageStream, with one warning", () => {
  const { tags } = parse(corpusFile("releases/4.20/image-references")).spec;
  const image = (tag: string) => tags.find(({ name }: any) => name === tag).from.name;
  const flags = {
    "image-references": undefined,
    "machine-config-operator-image": image("machine-config-operator"),
    "machine-config-oscontent-image": "",
    "infra-image": image("pod"),
    "keepalived-image": image("keepalived-ipfailover"),
    "coredns-image": image("coredns"),
    "haproxy-image": image("haproxy-router"),
    "baremetal-runtimecfg-image": image("baremetal-runtimecfg"),
    "kube-rbac-proxy-image": image("kube-rbac-proxy"),
    "baseos-image": image("rhel-coreos"),
    "baseos-extensions-image": image("rhel-coreos-extensions"),
  };
  const { status, stderr, copied } = firstStep({ flags });
  expect([status, stderr.match(/\[[\w-]+\]$/gm)]).toEqual([0, ["[image-flags-deprecated]"]]);
  expect(copied).toEqual(firstStep().copied);
});

test("the ImageStream wins over a per-image flag", () => {
  const { stderr, copied } = firstStep({ flags: { "infra-image": "registry.example.com/other" } });
  expect(stderr).toContain("are ignored");
  expect(copied).toEqual(firstStep().copied);
});

test("leaving out the operator's version warns", () => {
  const { status, stderr } = firstStep({ flags: { "operator-version": undefined } });
  expect([status, stderr]).toEqual([0, expect.stringContaining("[operator-version-missing]")]);
});

test("the trust bundle is found beside the ConfigMap, and may be absent", () => {
  const name = "none-proxy-trust";
  expect(firstStep({ name }).config.spec.additionalTrustBundle).toEqual(expect.any(String));
  const { status, config } = firstStep({ name, flags: { "additional-trust-bundle-config-file": "absent" } });
  expect([status, config.spec.additionalTrustBundle]).toEqual([0, null]);
});

test("the cloud config is opened only if the Infrastructure names one", () => {
  const flags = { "cloud-config-file": "absent" };
  expect(firstStep({ flags }).status).toBe(0);
  expect(firstStep({ name: "azure", flags })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^absent: error/),
  });
});

test.each([
  ["kube-ca", "4.20", 2],
  ["cloud-provider-ca-file", "4.20", 2],
  ["cloud-provider-ca-file", "4.22", 0],
  ["root-ca", "4.22", 2],
  ["pull-secret", "4.22", 2],
  ["proxy-config-file", "4.22", 2],
])("a --%s that does not exist makes %s exit with %i", (flag, release, expected) => {
  const { status, stderr, tree } = firstStep({ release, flags: { [flag]: "absent" } });
  expect(status, stderr).toBe(expected);
  expect([stderr.startsWith("absent: error"), CONTROLLER_CONFIG in tree]).toEqual([expected === 2, expected === 0]);
});

test("nothing that upstream would not read stops the first step", () => {
  const files = { "manifests/cluster-config.yaml": "kind: ConfigMap\napiVersion: v1\n", "manifests/junk.yaml": "{" };
  expect(firstStep({ files })).toMatchObject({ status: 0, copied: firstStep().copied });
});

test.each(["words\n", "{}\n", "kind: Other\n"])("a --config-file of %j is only opened, as upstream", (text) => {
  const files = { "manifests/cluster-config.yaml": text };
  expect(firstStep({ files })).toMatchObject({ status: 0, stderr: "", tree: firstStep().tree });
});
