import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caseFlags, ROOT, run, scratch } from "../support/cli";
import { KUBECONFIG, releaseFolder, under, upstreamNames } from "../support/installer";

/** Renders into `out`, and gives a way to run `ignition` beside it. */
function afterRender(flags: string[]) {
  // The stand-in templates pass for a release's own only in a release folder, which is trusted.
  const release = Object.entries(releaseFolder()).filter(([path]) => !path.startsWith("manifests/"));
  const cwd = scratch({
    kubeconfig: KUBECONFIG,
    "empty-kubeconfig": "clusters: []\n",
    ...under("release", Object.fromEntries(release)),
  });
  const trusted = flags.map((flag) => (flag.startsWith("--templates=") ? "--release=release" : flag));
  expect(run(["render", ...trusted, "--dest-dir=out"], { cwd }).status).toBe(0);
  return { cwd, ignition: (...args: string[]) => run(["ignition", ...args], { cwd }) };
}

function filesOf(config: string) {
  const { files } = JSON.parse(config).storage;
  return Object.fromEntries(files.map(({ path, contents }: any) => [path, contents.source]));
}

test("a custom pool gets its own config, then the server's files", () => {
  const { status, stdout, stderr } = afterRender(caseFlags("custom-pool")).ignition(
    "out",
    "infra",
    "--kubeconfig=kubeconfig",
  );
  expect([status, stderr, JSON.parse(stdout).ignition]).toEqual([0, "", { version: "3.5.0" }]);
  const files = filesOf(stdout);
  expect(Object.keys(files).slice(-5)).toEqual([
    "/etc/kubernetes/kubelet-ca.crt",
    "/etc/machine-config-daemon/node-annotations.json",
    "/etc/kubernetes/kubeconfig",
    "/etc/mcs-machine-config-content.json",
    "/etc/ignition-machine-config-encapsulated.json",
  ]);
  expect(decodeURIComponent(files["/etc/kubernetes/kubeconfig"])).toBe(`data:,${KUBECONFIG}`);
  const name = upstreamNames("custom-pool").find((name) => name.startsWith("rendered-infra-"));
  expect(files["/etc/machine-config-daemon/node-annotations.json"]).toContain(name);
});

test("-o changes nothing, and an empty --kubeconfig is none", () => {
  const { ignition } = afterRender(caseFlags("none"));
  expect(ignition("out", "worker", "-o", "json", "--kubeconfig=")).toEqual({ ...ignition("out", "worker"), status: 0 });
});

test("--spec-version takes a short or a full version, and defaults to the release's", () => {
  const { ignition } = afterRender(caseFlags("none", { release: "4.16" }));
  const served = (...flags: string[]) => JSON.parse(ignition("out", "master", ...flags).stdout).ignition.version;
  expect([served(), served("--spec-version=3.2"), served("--spec-version", "2.2.0")]).toEqual([
    "3.4.0",
    "3.2.0",
    "2.2.0",
  ]);
});

test("it warns of what would keep a node from joining, and still prints the config", async () => {
  const flags = caseFlags("none").filter((flag) => !/^--(kube-ca|manifests)/.test(flag));
  const { status, stdout, stderr } = afterRender(flags).ignition("out", "worker");
  expect([status, "/etc/kubernetes/kubeconfig" in filesOf(stdout)]).toEqual([0, false]);
  await expect(stderr).toMatchFileSnapshot("golden/ignition-warnings.txt");
});

test("what cannot be served is refused, with nothing on stdout", async () => {
  const fixture = `--manifests=${join(ROOT, "test/views/serve/fixtures/removed-argument.yaml")}`;
  const { cwd, ignition } = afterRender([...caseFlags("none"), fixture]);
  const results = [
    afterRender(caseFlags("none", { templates: false })).ignition("out", "master"),
    afterRender([...caseFlags("none"), "--redact"]).ignition("out", "master"),
    afterRender([...caseFlags("none"), "--operator-only"]).ignition("out", "master"),
    ignition(".", "master"),
    ignition("out", "infra"),
    ignition("out", "master", "--spec-version=3.0"),
    ignition("out", "master", "--spec-version=3.2"),
    ignition("out", "master", "--kubeconfig=absent"),
    ignition("out", "master", "--kubeconfig=empty-kubeconfig"),
  ];
  const configs = join(cwd, "out/machine-configs");
  appendFileSync(join(configs, readdirSync(configs).sort()[0]), "# edited\n");
  results.push(ignition("out", "master"));
  for (const { status, stdout } of results) expect([status, stdout]).toEqual([2, ""]);
  await expect(results.map(({ stderr }) => stderr).join("\n")).toMatchFileSnapshot("golden/ignition-errors.txt");
});
