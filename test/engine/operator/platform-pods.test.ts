import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { BARE_METAL, hostedDns, step, VIPS } from "./fixtures";

const COREFILE = "baremetal/static-pod-resources/coredns/Corefile.tmpl";
const on = (type: string, section: object) => ({ platformStatus: { type, [type.toLowerCase()]: section } });
const balancer = (type: string) => ({ loadBalancer: { type } });

test.each([
  ["4.20.0", on("Nutanix", VIPS), ["nutanix coredns", "nutanix keepalived"]],
  ["4.20.0", on("OpenStack", { ...VIPS, ...balancer("") }), ["openstack coredns", "openstack keepalived"]],
  ["4.20.0", on("BareMetal", { ...VIPS, ...balancer("UserManaged") }), ["baremetal coredns"]],
  ["4.20.0", on("VSphere", { ...VIPS, ...balancer("UserManaged") }), []],
  ["4.20.0", on("VSphere", {}), []],
  ["4.17.0", on("VSphere", balancer("OpenShiftManagedDefault")), []],
  ["4.16.0", on("VSphere", balancer("OpenShiftManagedDefault")), ["vsphere coredns", "vsphere keepalived"]],
  ["4.20.0", on("GCP", {}), []],
  ["4.16.0", hostedDns("GCP"), ["gcp coredns"]],
  ["4.20.0", hostedDns("Azure"), []],
  ["4.21.0", hostedDns("Azure"), ["azure coredns"]],
])("%s on %j runs %j", (version, status, pods) => {
  const { files, yaml } = step({ version, status });
  const manifests = files.filter(({ path }) => /^(?!bootstrap)\w+\/manifests\//.test(path));
  expect(manifests.map(({ path }) => `${path.split("/")[0]} ${yaml(path).metadata.name}`)).toEqual(pods);
});

test("refuses a section of another platform", () => {
  expect(step({ status: { platformStatus: { type: "None", baremetal: VIPS } } }).found()).toEqual([
    "error platform-status Infrastructure status.platformStatus.baremetal",
  ]);
});

test("refuses hosted DNS without addresses", () => {
  expect(step({ status: hostedDns("GCP", null) }).found()).toEqual([
    "error hosted-dns-addresses Infrastructure status.platformStatus.gcp.cloudLoadBalancerConfig.dnsType",
  ]);
});

test("the monitor gets every VIP, and its namespace from the commit that added it", () => {
  const monitor = (commit: string) =>
    step({ version: "4.16.0", commit, status: BARE_METAL }).yaml("baremetal/manifests/keepalived.yaml").spec
      .containers[1];
  expect(monitor("6c5920917").command.join(" ")).toContain(
    "--api-vips 192.0.2.5,2001:db8::5 --ingress-vips 192.0.2.6,",
  );
  expect(monitor("6c5920917").env.at(-1).name).toBe("IS_BOOTSTRAP");
  expect(monitor("a4756652d").env.at(-1).name).toBe("POD_NAMESPACE");
});

test("keepalived's script is valid, and has nothing that the kubelet would expand", () => {
  const { command } = step({ status: BARE_METAL }).yaml("baremetal/manifests/keepalived.yaml").spec.containers[0];
  expect(spawnSync("bash", ["-n"], { input: command[2] }).status).toBe(0);
  expect(command[2]).not.toMatch(/\$[($]/);
});

test("the Corefile matches only the cluster's names, and keeps the fields of both later passes", () => {
  const corefile = step({ status: BARE_METAL }).text(COREFILE);
  const patterns = [...corefile.matchAll(/match (.*)/g)].map(([, pattern]) => new RegExp(pattern!));
  const matches = (name: string) => patterns.some((pattern) => pattern.test(`${name}.lab.example.com.`));
  expect(["api", "api-int", "a.b.apps", "myapi", "xapps", "master-0"].filter(matches)).toEqual([
    "api",
    "api-int",
    "a.b.apps",
  ]);
  expect(corefile).toContain("template IN {{ .Cluster.APIVIPRecordType }} lab.example.com {");
  expect(corefile).toContain('answer "{{ `{{ .Name }} 60 IN {{ .Type }}` }} 192.0.2.5"');
  expect(corefile).not.toContain("2001:db8");
});

test("an odd domain stays one name in the Corefile", () => {
  const corefile = step({ status: BARE_METAL, baseDomain: "a {{.X}}\n" }).text(COREFILE);
  expect(corefile).toContain(String.raw` a\032\123\123.x\125\125\010 {`);
});
