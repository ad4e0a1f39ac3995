// kube-apiserver judges every object that a render writes.
import { resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { caseFlags, CORPUS, readTree, ROOT } from "../support/cli";
import { type ApiServer, startApiServer } from "./api-server";
import { EXAMPLE_NAMES, exampleFlags, rendered } from "./rendered";

let server: ApiServer;
beforeAll(async () => {
  const folder = process.env.MCO_RENDER_CRDS;
  if (!folder) throw new Error("Set MCO_RENDER_CRDS to a folder with openshift/api's machineconfiguration CRDs.");
  const crds = Object.values(readTree(resolve(ROOT, folder)));
  server = await startApiServer();
  for (const crd of crds) await server.addCrd(crd);
});
afterAll(() => server?.stop());

/** What the server says against the objects of a rendered folder, by file. */
async function complaintsAbout(tree: Record<string, string>) {
  const complaints: string[] = [];
  // api-server/ is the user's own APIServer, whose CRD is of another group.
  const files = Object.entries(tree).filter(([path]) => /\.yaml$|pull-secret$/.test(path) && !/^api-server/.test(path));
  expect(files.length).toBeGreaterThan(10);
  for (const [path, text] of files) {
    for (const document of text.split(/^---\n/m)) {
      const { metadata } = parse(document);
      const namespace = { apiVersion: "v1", kind: "Namespace", metadata: { name: metadata.namespace } };
      if (metadata.namespace) await server.create(stringify(namespace));
      const { status, body, warning } = await server.create(asInCluster(path, document), { dryRun: true });
      if (status !== 201 || warning) complaints.push(`${path}: ${warning ?? body.message}`);
    }
  }
  return complaints;
}

/** Two kinds of file are upstream's to the byte and never reach a cluster. All else in them must still pass. */
function asInCluster(path: string, text: string) {
  if (path.startsWith("machine-configs/")) return text.replace(/^ {4}uid: ""$/m, "    uid: assigned-later");
  // The installer writes this whatever the feature set, but 4.20's Default CRD lacks it.
  return /controller-?config/.test(path) ? text.replace(/^( +)cloudLoadBalancerConfig:\n(\1 .*\n)+/m, "") : text;
}

test.each([
  "aws-proxy-fips",
  "azure",
  "baremetal-arbiter",
  "baremetal-dual-stack",
  "custom-pool",
  "gcp-hosted-dns",
  "image-policy",
  "node-and-api-server",
  "nutanix",
  "openstack-dual-stack",
  "pre-built-image",
  "single-node-partitioned",
  "vsphere",
])("it accepts all of %s, with --inject", async (name) => {
  expect(await complaintsAbout(readTree(rendered([...caseFlags(name), "--inject"])))).toEqual([]);
});

test.each(EXAMPLE_NAMES)("it accepts the preview of examples/%s", async (name) => {
  // The CRD requires the kube CA, which an install always has.
  const out = rendered([...exampleFlags(name), `--kube-ca=${CORPUS}/tls/kube-ca.crt`]);
  expect(await complaintsAbout(readTree(out))).toEqual([]);
});

test("it accepts the MachineOSBuild of a build that has yet to run", async () => {
  const tree = readTree(rendered([...exampleFlags("layered-image"), "--build-only"]));
  const { status, body } = await server.create(tree["builds/worker/machineosbuild.yaml"]);
  expect([status, body.kind], body.message).toEqual([201, "MachineOSBuild"]);
});

test.each(["awkward-text", "storage-layout"])("an injected config of %s is stored as it is served", async (name) => {
  const tree = readTree(rendered([...caseFlags(name), "--inject"]));
  const file = `${JSON.parse(tree["render-report.json"]).pools[0].renderedConfig}.yaml`;
  const served = tree[`machine-configs/${file}`];
  // This is why the injected copy has no owner.
  expect((await server.create(served)).body.message).toContain("metadata.ownerReferences.uid");
  expect((await server.create(tree[`manifests/${file}`])).status).toBe(201);
  expect((await server.read(parse(served))).body.spec).toEqual(parse(served).spec);
});

test("the validation is strict", async () => {
  const tree = readTree(rendered(caseFlags("none")));
  for (const path of [
    "bootstrap/manifests/master.machineconfigpool.yaml",
    "bootstrap/machineconfigoperator-bootstrap-pod.yaml",
  ]) {
    const { body } = await server.create(tree[path].replace("\nspec:\n", "\nspec:\n  mistake: 1\n"), { dryRun: true });
    expect(body.message).toContain('unknown field "spec.mistake"');
  }
});
