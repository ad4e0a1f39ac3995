import { existsSync } from "node:fs";
import { join } from "node:path";
import { parse as parseToml } from "smol-toml";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { builtInTemplates } from "../../../../../src/engine/controller/generators/built-in";
import { MINORS } from "../../../../../src/releases/timeline";
import { BARE_METAL, hostedDns, step, VIPS } from "../../../operator/fixtures";
import { ROOT } from "../../../../support/cli";

const POD_RESOURCES = "/etc/kubernetes/static-pod-resources";

function templates(options: object = {}) {
  const { controllerConfig, cluster, release, findings } = step(options);
  const context: any = { controllerConfig, release, findings, pullSecret: cluster.pullSecret.json, manifests: [] };
  const { components, file } = builtInTemplates(context);
  const spec = (name: string): any => components.find(({ value }) => value.metadata?.name === name)?.value.spec;
  const text = (pool: string, path: string) => file(pool, path)?.toString() as string;
  const kubeletUnit = (role: string) => spec(`01-${role}-kubelet`).config.systemd.units[0].contents;
  return { components, findings, spec, text, kubeletUnit };
}

test.each(MINORS)("the configuration of %s parses", (version) => {
  const { text } = templates({ version });
  for (const pool of ["master", "worker"]) {
    const kubelet = parse(text(pool, "/etc/kubernetes/kubelet.conf"));
    expect(kubelet).toMatchObject({ clusterDNS: ["172.30.0.10"], tlsMinVersion: "VersionTLS12", maxPods: 250 });
    const { crio }: any = parseToml(text(pool, "/etc/crio/crio.conf.d/00-default"));
    expect(crio.image.pause_image).toBe("registry.example.com/pod");
    expect(parseToml(text(pool, "/etc/containers/storage.conf"))).toMatchObject({ storage: { driver: "overlay" } });
    expect(JSON.parse(text(pool, "/etc/containers/policy.json")).default).toHaveLength(1);
  }
});

test("each role has the release's three components, marked as a preview", () => {
  const { components } = templates({ status: { controlPlaneTopology: "HighlyAvailableArbiter" } });
  expect(components.map(({ value }) => value.metadata?.name)).toEqual(
    ["arbiter", "master", "worker"].flatMap((role) => [
      `00-${role}`,
      `01-${role}-container-runtime`,
      `01-${role}-kubelet`,
    ]),
  );
  for (const { value } of components) expect(value.metadata?.annotations?.["mco-render/fidelity"]).toBe("preview");
});

test("each file and unit names the template behind it", () => {
  for (const { value, at } of templates({ status: BARE_METAL, proxy: { status: { noProxy: "a" } } }).components) {
    const { storage, systemd }: any = value.spec?.config ?? {};
    const places = [
      ...storage.files.map((_: unknown, index: number) => at("spec", "config", "storage", "files", index)),
      ...(systemd?.units ?? []).map((_: unknown, index: number) => at("spec", "config", "systemd", "units", index)),
    ];
    expect(places.filter(({ file }) => !file.endsWith(".hbs") || !existsSync(join(ROOT, file)))).toEqual([]);
  }
});

test("the user's text arrives whole, and secrets are private", () => {
  const proxy = { status: { httpProxy: "http://u:p$ w@proxy", noProxy: ".a,10.0.0.0/8" } };
  const { text, spec } = templates({ proxy, trustBundle: "PEM", cloudConfig: "[Global]\nkey = {{x}}\n" });
  expect(text("worker", "/etc/mco/proxy.env")).toContain(
    '\nHTTP_PROXY="http://u:p\\$ w@proxy"\nNO_PROXY=.a,10.0.0.0/8\n',
  );
  expect(text("worker", "/etc/kubernetes/cloud.conf")).toBe("[Global]\nkey = {{x}}");
  expect(text("worker", "/var/lib/kubelet/config.json")).toBe('{"auths":{"a b":{}}}\n');
  const privateFiles = spec("00-worker").config.storage.files.filter(({ mode }: any) => mode === 0o600);
  expect(privateFiles.map(({ path }: any) => text("worker", path))).toEqual(["PEM\n", '{"auths":{"a b":{}}}\n']);
});

test("the OS image and extensions follow the release", () => {
  const status = { controlPlaneTopology: "DualReplica" };
  const { spec } = templates({ status });
  expect(spec("00-master")).toMatchObject({ osImageURL: "registry.example.com/os", extensions: ["two-node-ha"] });
  expect(spec("00-worker").extensions).toBeUndefined();
  expect(templates({ status, version: "4.18.0" }).spec("00-master").extensions).toBeUndefined();
  expect(templates({ version: "4.22.0" }).spec("00-master").osImageURL).toBeUndefined();
});

test.each([
  ["5edd33dbd", ["master", "worker", "infra"]],
  ["4a8a503c3", []],
  ["854231271", ["worker", "infra"]],
])("at 4.21's commit %s, auto-sizing is on for %j", (commit, pools) => {
  const { text } = templates({ version: "4.21.0", commit });
  const isOn = (pool: string) => text(pool, "/etc/node-sizing-enabled.env").includes("ENABLED=true");
  expect(["master", "worker", "infra"].filter(isOn)).toEqual(pools);
});

test("the kubelet's flags follow the platform, the role and the address families", () => {
  const aws = templates({ status: { platformStatus: { type: "AWS" } } });
  expect(aws.kubeletUnit("worker")).toContain("--cloud-provider=external \\\n");
  expect(aws.kubeletUnit("worker")).not.toContain("taints");
  const provider = /--image-credential-provider-config=(\S+)/.exec(aws.kubeletUnit("worker"))![1]!;
  expect(parse(aws.text("worker", provider)).providers[0].name).toBe("ecr-credential-provider");

  const network = { spec: { serviceNetwork: ["172.30.0.0/16", "fd02::/112"] } };
  const master = templates({ status: BARE_METAL, network }).kubeletUnit("master");
  for (const flag of ["--cloud-provider=", "--node-ip=${KUBELET_NODE_IPS}", "--address=${KUBELET_NODE_IP}"]) {
    expect(master).toContain(`${flag} \\\n`);
  }
});

test.each([
  [{}, "master", []],
  [BARE_METAL, "master", ["coredns", "haproxy", "keepalived"]],
  [BARE_METAL, "worker", ["coredns", "keepalived"]],
  [
    { platformStatus: { type: "Nutanix", nutanix: { ...VIPS, loadBalancer: { type: "UserManaged" } } } },
    "master",
    ["coredns"],
  ],
  [hostedDns("GCP"), "master", ["coredns"]],
])("on %j, a %s has settings for %j", (status, role, programs) => {
  const paths: string[] = templates({ status })
    .spec(`00-${role}`)
    .config.storage.files.map(({ path }: any) => path);
  expect(paths.filter((path) => path.startsWith(POD_RESOURCES)).map((path) => path.split("/")[4])).toEqual(programs);
});

test("nodes answer for both address families, unless the records are the user's", () => {
  const corefile = (dnsRecordsType: string) =>
    templates({
      version: "4.21.0",
      status: { platformStatus: { type: "BareMetal", baremetal: { ...VIPS, dnsRecordsType } } },
    }).text("worker", `${POD_RESOURCES}/coredns/Corefile.tmpl`);
  expect(corefile("Internal")).toContain('2001:db8::6"');
  expect(corefile("External")).not.toContain("template IN");
});

test.each([
  [{ apiServerInternalURI: "" }, "api-server-url"],
  [{ platformStatus: { type: "BareMetal" } }, "platform-status"],
])("refuses %j, on which a release's templates fail", (status, code) => {
  expect(templates({ status }).findings.diagnostics.map((diagnostic) => diagnostic.code)).toEqual([code]);
});

test.each([
  ["697b90991", "runc"],
  ["089ca7ab5", "crun"],
])("at 4.20's commit %s, an arbiter runs %s", (commit, runtime) => {
  const { crio }: any = parseToml(templates({ commit }).text("arbiter", "/etc/crio/crio.conf.d/00-default"));
  expect(crio.runtime.default_runtime).toBe(runtime);
});

test("before 4.19, only on-prem workers take custom labels, and nodes do not host a cloud's DNS", () => {
  const version = "4.18.0";
  const { kubeletUnit } = templates({ version, status: BARE_METAL });
  const units = [kubeletUnit("worker"), kubeletUnit("master"), templates({ version }).kubeletUnit("worker")];
  expect(units.map((unit) => unit.includes("CUSTOM_KUBELET_LABELS"))).toEqual([true, false, false]);
  const { text } = templates({ version, status: hostedDns("GCP") });
  expect(text("master", `${POD_RESOURCES}/coredns/Corefile.tmpl`)).toBeUndefined();
});
