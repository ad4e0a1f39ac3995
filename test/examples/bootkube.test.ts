// Runs the scripts of examples/bootkube/ in a folder like bootkube.sh's. test/e2e/container.test.ts does so with real images.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BIN, readTree, ROOT, scratch } from "../support/cli";
import { bootkubeFolder, corpusFile, RELEASE_IMAGE, TEMPLATES, under, upstreamNames } from "../support/installer";

/** In place of podman: the working directory plays the container's root, in which /assets is the only mount. */
const PODMAN = `#!/usr/bin/env bash
set -eu
shift
while [[ $1 == --* ]]; do
  case $1 in --entrypoint=*) entrypoint=\${1#*=} ;; --volume=*) [[ $1 == "--volume=$PWD:/assets:z" ]] ;; esac
  shift
done
cd ..
case "$1 \${entrypoint:-}" in
  "mco-render ") shift; exec "$NODE" "$BIN" "\${@/=\\/assets/=assets}" ;;
  "operator /usr/bin/machine-config-operator") echo "$BANNER" ;;
  "operator cp") [[ $3 == /etc/mcc/templates ]]; cp -R "$TEMPLATES" ".\${@: -1}" ;;
  "$RELEASE_IMAGE_DIGEST cat") [[ $2 == /release-manifests/image-references ]]; cat "$IMAGE_REFERENCES" ;;
  *) exit 125 ;;
esac
`;
const OPERATOR_VERSION = "v4.20.0-202510.p0.gafed099.assembly.stream.el9-dirty";

function bootstrapHost(name: string, { release = "4.20", files = {}, env = {} } = {}) {
  // The stage that the scripts replace is the one that writes this file.
  const { "image-references": images, ...folder } = bootkubeFolder(name, release);
  const host = scratch({ ...under("assets", { ...folder, ...files }), "bin/podman": PODMAN, "in-release": images });
  chmodSync(join(host, "bin/podman"), 0o755);
  const variables = {
    ...process.env,
    ...{ PATH: join(host, "bin") + delimiter + process.env.PATH, NODE: process.execPath, BIN, TEMPLATES },
    BANNER: `MachineConfigOperator ${OPERATOR_VERSION}-afed09939d80d86cafd38e9f733cc49ed16af092`,
    IMAGE_REFERENCES: join(host, "in-release"),
    MCO_RENDER_IMAGE: "mco-render",
    MACHINE_CONFIG_OPERATOR_IMAGE: "operator",
    RELEASE_IMAGE_DIGEST: RELEASE_IMAGE,
    VERSION: `${release}.0`,
    HOST_ROOT: host,
    ...env,
  };
  const options = { cwd: join(host, "assets"), env: variables, encoding: "utf8" } as const;
  return {
    run: (script: string, ...args: string[]) => spawnSync(join(ROOT, "examples/bootkube", script), args, options),
    tree: (folder: string) => readTree(join(host, folder)),
    list: (folder: string) => (existsSync(join(host, folder)) ? readdirSync(join(host, folder)).sort() : []),
  };
}

test.each(["operator-only.sh", "with-templates.sh"])("%s sets up the bootstrap host", async (script) => {
  const { run, tree } = bootstrapHost("vsphere");
  const { status, stderr } = run(script);
  expect([status, stderr]).toEqual([0, ""]);

  const etc = tree("etc");
  await expect(`${Object.keys(etc).join("\n")}\n`).toMatchFileSnapshot("golden/bootkube-etc.txt");
  expect(etc["mcc/bootstrap/99_feature-gate.yaml"]).toContain("version: 4.20.0");
  const { metadata, spec } = parse(etc["mcc/bootstrap/machineconfigcontroller-controllerconfig.yaml"]);
  expect(Object.values(metadata.annotations)).toEqual([OPERATOR_VERSION]);
  expect(spec.releaseImage).toBe(RELEASE_IMAGE);
  expect(spec.cloudProviderConfig).toContain("vcenter.example.com");
  expect(tree("assets/manifests")).toHaveProperty(["csr-bootstrap-role-binding.yaml"]);
});

test.each([
  ["none", "4.16"],
  ["gcp-hosted-dns", "4.20"],
  ["openstack-dual-stack", "4.22"],
])("both scripts give the host of %s on %s the same files", (name, release) => {
  const files = { "tls/cloud-ca-cert.pem": corpusFile("tls/kube-ca.crt") };
  const [first, second] = ["operator-only.sh", "with-templates.sh"].map((script) => {
    const { run, tree } = bootstrapHost(name, { release, files });
    expect(run(script).status).toBe(0);
    return tree("etc");
  });
  expect(second).toEqual(first);
  expect(first["mcc/bootstrap/image-references"]).toBe(corpusFile("releases", release, "image-references"));
});

test("--inject adds upstream's rendered configs for the cluster, and a second try changes nothing", () => {
  const { run, list, tree } = bootstrapHost("none-proxy-trust");
  expect(run("with-templates.sh", "--inject", "--strict").status).toBe(0);
  const injected = list("assets/manifests").filter((file) => file.startsWith("rendered-"));
  expect(injected).toEqual(upstreamNames("none-proxy-trust").map((name) => `${name}.yaml`));
  expect(list("etc/mcc/bootstrap")).not.toContain(injected[0]);

  const before = tree("assets/manifests");
  expect(run("with-templates.sh", "--inject", "--strict")).toMatchObject({ status: 0, stderr: "" });
  expect(tree("assets/manifests")).toEqual(before);
});

test("a managed Secret is installed unless the installer has written it", () => {
  const files = {
    "openshift/99_openshift-cluster-api_master-user-data-secret.yaml":
      "apiVersion: v1\nkind: Secret\nmetadata:\n  name: master-user-data-managed\n  namespace: openshift-machine-api\n",
    "openshift/99_openshift-cluster-api_worker-machineset-0.yaml":
      "apiVersion: machine.openshift.io/v1beta1\nkind: MachineSet\nspec:\n  userData:\n    name: worker-user-data-managed\n",
  };
  const { run, list } = bootstrapHost("baremetal", { files });
  expect(run("with-templates.sh").status).toBe(0);
  expect(list("assets/manifests").filter((file) => file.endsWith("-managed.yaml"))).toEqual([
    "99_worker-user-data-managed.yaml",
  ]);
});

test("a bad manifest stops the full render at its line, before the host is touched; the first step passes it by", () => {
  const { run, list } = bootstrapHost("refused-relative-path");
  const { status, stderr } = run("with-templates.sh");
  expect(stderr).toMatch(/^assets\/manifests\/[\w.-]+:\d+:\d+: error: /);
  expect([status, list("etc"), list("assets/mco-bootstrap")]).toEqual([2, [], []]);
  expect(run("operator-only.sh").status).toBe(0);
});

test.each([
  [{ BANNER: "MachineConfigOperator was-not-built-properly" }, "but it printed: MachineConfigOperator was-not"],
  [{ IMAGE_REFERENCES: "not-in-the-image" }, "not-in-the-image"],
  [{ MCO_RENDER_IMAGE: "" }, "MCO_RENDER_IMAGE: Set it to"],
])("%j stops the step", (env, complaint) => {
  const { run, list } = bootstrapHost("none", { env });
  const { status, stderr } = run("operator-only.sh");
  expect(stderr).toContain(complaint);
  expect([status, list("etc")]).toEqual([1, []]);
});
