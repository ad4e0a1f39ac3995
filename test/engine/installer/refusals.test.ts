import fc from "fast-check";
import { expect, test } from "vitest";
import { derive, DUAL_STACK, HOSTS, ROOT_CA } from "./support";

const machines = (cidr: string) => ({ networking: { machineNetwork: [{ cidr }] } });
const pods = (...clusterNetwork: object[]) => ({ networking: { clusterNetwork } });
const metal = (apiVIPs: string[], ingressVIPs = ["10.0.0.7"]) => ({
  platform: { baremetal: { apiVIPs, ingressVIPs } },
});
const mirror = (entry: object) => ({ imageDigestSources: [{ source: "quay.io/a", ...entry }] });
const noProxy = (noProxy: string) => ({ proxy: { httpProxy: "http://p:1", noProxy } });

test.each([
  ["cluster-name-invalid", "Lab", { metadata: { name: "Lab" } }],
  ["cluster-name-invalid", "a.b", { metadata: { name: "a.b" }, platform: { vsphere: {} } }],
  ["cluster-name-invalid", "1a", { metadata: { name: "1a" }, platform: { azure: { region: "r" } } }],
  ["cluster-name-invalid", "a_b", { baseDomain: "a_b.com" }],
  ["platform-invalid", "none", { platform: { none: null } }],
  ["platform-invalid", "external", { platform: { none: {}, external: {} } }],
  ["network-invalid", "10.0.0.0", machines("10.0.0.0")],
  ["network-invalid", "10.0.0.5/16", machines("10.0.0.5/16")],
  ["network-invalid", "172.0.0.0/11", { networking: { serviceNetwork: ["172.0.0.0/11"] } }],
  ["network-invalid", "10.128", pods({ cidr: "10.128.0.0/14" })],
  ["network-invalid", "12", pods({ cidr: "10.128.0.0/14", hostPrefix: 12 })],
  ["network-invalid", "24", pods({ cidr: "10.128.0.0/14", hostPrefix: 23 }, { cidr: "10.132.0.0/14", hostPrefix: 24 })],
  ["network-overlap", "10.0.0.0/8", machines("10.0.0.0/8")],
  ["network-overlap", "100.64", machines("100.64.1.0/24")],
  ["network-family", "172.31", { networking: { serviceNetwork: ["172.30.0.0/16", "172.31.0.0/16"] } }],
  ["network-family", "10.0.0.0/16", { networking: { ...DUAL_STACK, machineNetwork: [{ cidr: "10.0.0.0/16" }] } }],
  ["network-family", "fd02", { networking: DUAL_STACK, platform: { aws: { region: "r" } } }],
  ["vip-invalid", "10.0.0.05", metal(["10.0.0.05"])],
  ["vip-invalid", "10.9.0.5", metal(["10.9.0.5"])],
  ["vip-invalid", "10.0.0.6", metal(["10.0.0.5", "10.0.0.6"])],
  ["vip-invalid", "10.0.0.7", metal(["10.0.0.7"])],
  ["vip-invalid", "2001:db8::5", { ...metal(["2001:db8::5"]), networking: DUAL_STACK }],
  ["vip-invalid", "apiVIP", { platform: { vsphere: { apiVIP: "10.0.0.5" } } }],
  ["proxy-invalid", "noProxy", { proxy: { noProxy: "a" } }],
  ["proxy-invalid", "httpProxy", { proxy: { httpProxy: "https://p:1" } }],
  ["proxy-invalid", "httpsProxy", { proxy: { httpsProxy: "http://172.30.0.9:1" } }],
  ["proxy-invalid", "a, b", noProxy("a, b")],
  ["proxy-invalid", "*.a", noProxy("*.a")],
  ["mirror-source-invalid", "m.io/a:1", mirror({ mirrors: ["m.io/a:1"] })],
  ["mirror-source-invalid", "https://", mirror({ mirrors: ["https://m.io"] })],
  ["mirror-source-invalid", "sourcePolicy", mirror({ sourcePolicy: "NeverContactSource" })],
  ["mirror-source-invalid", "q.io/old", { ...mirror({}), imageContentSources: [{ source: "q.io/old" }] }],
  ["ssh-key-invalid", "sshKey", { fips: true }],
  ["machine-pool-invalid", "replicas", { controlPlane: { replicas: 0 } }],
  ["machine-pool-invalid", "replicas", { controlPlane: { replicas: 2 } }],
  ["machine-pool-invalid", "infra", { compute: [{ name: "infra" }] }],
  [
    "machine-pool-invalid",
    "arm64",
    { controlPlane: { architecture: "amd64" }, compute: [{ name: "worker", architecture: "arm64" }] },
  ],
  ["setting-unsupported", "replicas", { arbiter: { replicas: 1 }, platform: { aws: { region: "r" } } }],
  ["setting-unsupported", "Internal", { publish: "Internal" }],
  ["feature-set-invalid", "A=true", { featureGates: ["A=true"] }],
  ["feature-set-invalid", "A=yes", { featureSet: "CustomNoUpgrade", featureGates: ["A=yes"] }],
  ["capability-invalid", "None", { capabilities: { baselineCapabilitySet: "None" } }],
  ["capability-invalid", "Consol", { capabilities: { additionalEnabledCapabilities: ["Consol"] } }],
  ["certificate-invalid", "additionalTrustBundle", { additionalTrustBundle: "nothing" }],
  ["certificate-invalid", "additionalTrustBundle", { additionalTrustBundle: `${ROOT_CA}more\n` }],
  ["certificate-invalid", "additionalTrustBundle", { additionalTrustBundle: ROOT_CA.replace(/\n.{64}/, "") }],
  ["private-key", "sshKey", { sshKey: "-----BEGIN OPENSSH PRIVATE KEY-----" }],
])("%s, at the line with %s", (code, text, changes) => {
  const { diagnostics, lines } = derive(changes);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  expect(errors.map((error) => error.code)).toEqual([code]);
  expect(lines[(errors[0]?.location?.line ?? 0) - 1]).toContain(text);
});

test("a user-managed load balancer waives the checks of VIP values", () => {
  const baremetal = {
    apiVIP: "192.0.2.5",
    ingressVIP: "192.0.2.5",
    loadBalancer: { type: "UserManaged" },
    hosts: HOSTS,
  };
  expect(derive({ platform: { baremetal } }).diagnostics).toEqual([]);
});

test("all problems are reported together, the schema's among them", () => {
  const { errors } = derive({
    baseDomain: undefined,
    publish: "Public",
    ...machines("10.0.0.5/16"),
    ...noProxy("*.a"),
  });
  expect(errors.toSorted()).toEqual(["invalid-value", "missing-field", "network-invalid", "proxy-invalid"]);
});

test("no finding shows a proxy's password", () => {
  const { diagnostics } = derive({
    proxy: { httpProxy: "ftp://user:hunter2@p", httpsProxy: "http://user:hunter2%@p" },
  });
  expect(diagnostics).toHaveLength(2);
  expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
});

test("odd values give diagnostics, never an exception", () => {
  const text = fc.constantFrom(
    "",
    "worker",
    "edge",
    "10.0.0.0/31",
    "::/0",
    "fd00::/64",
    "10.0.0.5",
    "::1",
    "__proto__",
    "a b",
    null,
  );
  const list = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 3 });
  const some = (model: Record<string, fc.Arbitrary<unknown>>) => fc.record(model, { requiredKeys: [] });
  const pool = some({ name: text, replicas: fc.integer({ min: -1, max: 3 }) });
  const subnets = list(some({ cidr: text, hostPrefix: fc.integer({ min: -1, max: 130 }) }));
  const settings = some({
    apiVIPs: list(text),
    ingressVIP: text,
    region: text,
    vcenters: list(some({ server: text })),
    failureDomains: list(some({ server: text })),
  });
  const platform = fc.constantFrom(
    "aws",
    "azure",
    "baremetal",
    "external",
    "gcp",
    "ibmcloud",
    "nutanix",
    "openstack",
    "ovirt",
    "powervc",
    "powervs",
    "vsphere",
  );
  const config = some({
    metadata: some({ name: text }),
    platform: fc.dictionary(platform, settings, { maxKeys: 2, noNullPrototype: true }),
    networking: some({ machineNetwork: subnets, clusterNetwork: subnets, serviceNetwork: list(text) }),
    proxy: some({ httpProxy: text, noProxy: text }),
    compute: list(pool),
    arbiter: pool,
    sshKey: text,
    imageDigestSources: list(some({ source: text, mirrors: list(text) })),
  });
  fc.assert(
    fc.property(config, (changes) => {
      const { cluster, errors } = derive(changes);
      return cluster !== undefined || errors.length > 0;
    }),
  );
});
