import { join } from "node:path";
import { expect, test } from "vitest";
import { CORPUS, readTree, run, scratch } from "../../support/cli";
import { installConfigText, ROOT_CA_PATH } from "./support";

function render(changes: object) {
  const cwd = scratch({ "install-config.yaml": installConfigText(changes) });
  const images = join(CORPUS, "releases/4.20/image-references");
  const flags = ["--install-config=install-config.yaml", `--image-references=${images}`, `--root-ca=${ROOT_CA_PATH}`];
  return { ...run(["render", ...flags, "--dest-dir=out"], { cwd }), files: readTree(cwd) };
}

test.each([
  ["azure", { region: "r" }, "AzurePublicCloud"],
  ["baremetal", {}, "10.0.0.5"],
  ["gcp", { region: "r", projectID: "p", userProvisionedDNS: "Enabled" }, "192.0.2.2"],
  ["ibmcloud", { region: "r" }, "providerType: VPC"],
  ["nutanix", {}, "10.0.0.5"],
  ["ovirt", { api_vip: "10.0.0.8", ingress_vips: ["10.0.0.9"] }, "10.0.0.8"],
  ["ovirt", { api_vip: "10.0.0.8", ingress_vips: ["10.0.0.9"] }, "type: oVirt"],
  ["powervs", { zone: "dal10" }, "zone: dal10"],
])("%s renders from the three inputs alone", (name, settings, expected) => {
  const { status, stderr, files } = render({ platform: { [name]: settings } });
  expect(status, stderr).toBe(0);
  expect(files["out/bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml"]).toContain(expected);
});

test("a refused install-config names each problem once, and nothing is written", () => {
  const { status, stderr, files } = render({
    baseDomain: "a b",
    networking: { serviceNetwork: ["172.30.0.0"] },
    imageDigestSources: [{ source: "quay.io/a:1", mirrors: ["m.example.com/a"] }],
  });
  expect(status).toBe(2);
  expect(stderr.match(/install-config\.yaml:\d+:\d+: error/g)).toHaveLength(3);
  expect(Object.keys(files)).toEqual(["install-config.yaml"]);
});
