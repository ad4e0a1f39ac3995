// The installer's rules by release. The right values are from its source, and for 4.19 from its output.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { scratch } from "../../support/cli";
import { bootkubeFolder, installerFolder } from "../../support/installer";
import { AZURE, derive, DUAL_STACK, HOSTS, resolve, ROOT_CA, SSH_KEY } from "./support";

const on = (minor: string, changes: object) => derive(changes, {}, `${minor}.0`);
const PREVIEW = { featureSet: "TechPreviewNoUpgrade" };
const metal = (settings = {}) => ({
  baremetal: { apiVIPs: ["10.0.0.5"], ingressVIPs: ["10.0.0.7"], hosts: HOSTS, ...settings },
});
const aws = (settings = {}) => ({ platform: { aws: { region: "r", ...settings } } });
const gcp = (settings = {}) => ({ platform: { gcp: { region: "r", projectID: "p", ...settings } } });
const capabilities = (baselineCapabilitySet?: string, ...additionalEnabledCapabilities: string[]) => ({
  capabilities: { baselineCapabilitySet, additionalEnabledCapabilities },
});
const mirror = (source: string, rest = {}) => ({ imageDigestSources: [{ source, mirrors: ["m.io/a"], ...rest }] });
const joinSubnet = (internalJoinSubnet: string) => ({
  networking: { ovnKubernetesConfig: { ipv4: { internalJoinSubnet } } },
});
const IPV6_FIRST = Object.fromEntries(Object.entries(DUAL_STACK).map(([key, list]) => [key, list.toReversed()]));
const FENCING = { credentials: [{ hostName: "a" }, { hostName: "b" }] };
const VCENTER = { server: "vc", user: "u", password: "hunter2", datacenters: ["dc"] };
const topology = { datacenter: "dc", computeCluster: "/dc/host/c", datastore: "/dc/datastore/d", networks: ["n"] };
const DOMAIN = { name: "fd", region: "r", zone: "z", server: "vc", topology };
const vsphere = (settings = {}) => ({
  platform: { vsphere: { vcenters: [VCENTER], failureDomains: [DOMAIN], ...settings } },
});

test.each([
  [
    "baselineCapabilitySet",
    "lacks CloudCredential",
    { ...aws(), ...capabilities("v4.14", "Ingress", "CloudControllerManager", "OperatorLifecycleManager") },
  ],
  ["None", "lacks baremetal", { platform: metal(), ...capabilities("None", "Ingress") }],
  ["None", "lacks OperatorLifecycleManager", capabilities("None", "Ingress", "marketplace")],
  ["v4.19", "no such capability set", capabilities("v4.19")],
  ["additionalEnabled", "no baselineCapabilitySet", capabilities(undefined)],
  ["arm64", "cannot be mixed", { compute: [{ name: "worker", architecture: "arm64" }] }],
  ["Manual", "no use on none", { credentialsMode: "Manual" }],
  ["Mint", "not available on azure", { platform: AZURE, credentialsMode: "Mint" }],
  ["Mixed", "what is internal", { platform: AZURE, publish: "Mixed" }],
  ["ingress", "only for publish: Mixed", { operatorPublishingStrategy: { ingress: "Internal" } }],
  ["Default", "has no name", { featureSet: "Default" }],
  ["credentials", "only for two", { ...PREVIEW, controlPlane: { fencing: FENCING } }],
  ["credentials", "gate DualReplica", { controlPlane: { replicas: 2, fencing: FENCING } }],
  [
    "replicas: 1",
    "gate HighlyAvailableArbiter",
    { platform: metal(), controlPlane: { replicas: 2 }, arbiter: { replicas: 1 } },
  ],
  ["replicas", "single node", { platform: metal(), controlPlane: { replicas: 1 } }],
  ["type", "are for aws", { controlPlane: { platform: { aws: { type: "m5" } } } }],
  ["docker.io/busybox", "full name", mirror("docker.io/busybox")],
  ["*.example.com", "wildcard", mirror("*.example.com")],
  ["clusterNetworkMTU", "only for OVNKubernetes on aws", { networking: { clusterNetworkMTU: 1400 } }],
  ["clusterNetworkMTU", "out of range", { ...aws(), networking: { clusterNetworkMTU: 8902 } }],
  ["100.65", "too small for the 512 nodes", joinSubnet("100.65.0.0/23")],
  ["httpProxy", "join subnet", { ...joinSubnet("100.65.0.0/22"), proxy: { httpProxy: "http://100.65.0.9" } }],
  ["noProxy", "empty entry", { proxy: { httpProxy: "http://p:1", noProxy: "a," } }],
  ["additionalTrustBundle", "blank line", { additionalTrustBundle: `${ROOT_CA}\n` }],
  ["hostedZone", "without subnets or vpc.subnets", aws({ hostedZone: "Z" })],
  ["http://", "https URL", aws({ serviceEndpoints: [{ name: "s3", url: "http://s3.example.com" }] })],
  ["Name", "reserved", aws({ userTags: { Name: "a" } })],
  ["network", "without computeSubnet", gcp({ network: "vpc" })],
  ["region", "baseDomainResourceGroupName", { platform: { azure: { region: "r" } } }],
  ["loadBalancer", "no type", { platform: metal({ loadBalancer: {} }) }],
  ["server", "lacks password", vsphere({ vcenters: [{ ...VCENTER, password: "" }] })],
  ["other", "not among vcenters", vsphere({ failureDomains: [{ ...DOMAIN, server: "other" }] })],
  ["api_vip", "no longer supported", { platform: { ovirt: { api_vip: "10.0.0.5", ingress_vip: "10.0.0.7" } } }],
])("a warning at the line with %s says: %s", (text, cause, changes) => {
  const { diagnostics, errors, lines } = on("4.19", changes);
  const refusals = diagnostics.filter(({ message }) => message.endsWith("The installer refuses this."));
  expect([errors, refusals.map(({ message }) => message)]).toEqual([[], [expect.stringContaining(cause)]]);
  expect(lines[refusals[0].location.line - 1]).toContain(text);
});

test("IPv6 may come first on bare metal, but not without a platform", () => {
  expect(on("4.19", { networking: IPV6_FIRST }).warnings).toEqual(Array(3).fill("network-family"));
  const platform = metal({ apiVIPs: ["2001:db8::5"], ingressVIPs: ["2001:db8::7"] });
  expect(on("4.19", { networking: IPV6_FIRST, platform }).diagnostics).toEqual([]);
});

test.each([
  ["VIPs in either order", { networking: DUAL_STACK, platform: metal({ apiVIPs: ["2001:db8::5", "10.0.0.5"] }) }],
  ["comments among the SSH keys", { sshKey: `# the team\n${SSH_KEY}\n\n  # spare\n` }],
  [
    "a gate that is switched on by name",
    {
      controlPlane: { replicas: 2, fencing: FENCING },
      featureSet: "CustomNoUpgrade",
      featureGates: ["DualReplica=true"],
    },
  ],
  [
    "a single node in place",
    { platform: { external: {} }, controlPlane: { replicas: 1 }, bootstrapInPlace: { installationDisk: "/dev/sda" } },
  ],
  [
    "no hosts without the machine API",
    { platform: metal({ hosts: undefined }), ...capabilities("None", "Ingress", "baremetal") },
  ],
])("it takes %s", (_, changes) => {
  expect(on("4.19", changes)).toMatchObject({ diagnostics: [], caveats: [] });
});

test("a damaged key beside a whole one warns, and the result is still the install's", () => {
  const sshKey = `${SSH_KEY}\n${SSH_KEY.slice(0, 60)}`;
  expect(derive({ sshKey })).toMatchObject({ warnings: ["ssh-key-invalid"], caveats: [] });
});

test("an unknown key costs the label only where the installer is newer than the schema", () => {
  expect(["4.22", "5.0"].map((minor) => on(minor, { pki: {} }).caveats.length)).toEqual([0, 1]);
});

test("a misspelt switch is off, as in the installer, and warns", () => {
  const platform = { external: { cloudControllerManager: "external" } };
  const { cluster, errors, warnings } = derive({ cpuPartitioningMode: "allnodes", platform });
  expect([errors, warnings]).toEqual([[], ["setting-unsupported", "setting-unsupported"]]);
  expect(cluster.infrastructure.value.status).toMatchObject({
    cpuPartitioning: "None",
    platformStatus: { external: { cloudControllerManager: { state: "None" } } },
  });
});

test("hosts are counted by role", () => {
  const hosts = HOSTS.map((host) => ({ ...host, role: "worker" }));
  expect(derive({ platform: metal({ hosts }) }).diagnostics).toMatchObject([
    { code: "hosts-missing", message: expect.stringContaining("lacks 3") },
  ]);
});

test.each([
  ["4.18", "4.19", "network-overlap", { networking: { machineNetwork: [{ cidr: "100.64.1.0/24" }] } }],
  ["4.18", "4.17", "capability-invalid", capabilities("vCurrent", "OperatorLifecycleManagerV1")],
  ["5.0", "4.22", "capability-invalid", capabilities("v4.18", "ClusterAPI")],
])("%s takes what %s refuses as %s", (lenient, strict, code, changes) => {
  expect([on(lenient, changes).errors, on(strict, changes).errors]).toEqual([[], [code]]);
});

test("an arbiter beside three masters makes an ordinary cluster, and a warning", () => {
  const { cluster, warnings } = derive({ platform: metal({ hosts: [...HOSTS, {}] }), arbiter: { replicas: 1 } });
  expect(cluster.infrastructure.value.status.controlPlaneTopology).toBe("HighlyAvailable");
  expect(warnings).toEqual(["machine-pool-invalid"]);
});

test.each([
  ["4.19", undefined, ["setting-unsupported"], 0],
  ["4.20", "NeverContactSource", [], 1],
  ["4.21", "NeverContactSource", [], 0],
])("sourcePolicy on %s", (minor, policy, expectedWarnings, caveatCount) => {
  const { named, warnings, caveats } = on(minor, mirror("q.io/a", { sourcePolicy: "NeverContactSource" }));
  expect(named("image-digest-mirror").value.spec.imageDigestMirrors[0].mirrorSourcePolicy).toBe(policy);
  expect([warnings, caveats.length]).toEqual([expectedWarnings, caveatCount]);
});

test("PowerVS: only the masters take the default smtLevel, and 4.18 has no routes yet", () => {
  const changes = {
    platform: { powervs: { zone: "mad02", defaultMachinePlatform: { smtLevel: "4" } } },
    publish: "Internal",
    ...mirror("q.io/a"),
  };
  const { named, cluster } = on("4.19", changes);
  expect(named("99-master-powersmt").value.spec.config.systemd.units[0].contents).toContain("--smt=4");
  expect(named("99-worker-powersmt")).toBeUndefined();
  expect(cluster.infrastructure.value.status.platformStatus.powervs).toMatchObject({
    region: "mad",
    serviceEndpoints: expect.arrayContaining([{ name: "VPC", url: "https://eu-es.private.iaas.cloud.ibm.com" }]),
  });
  expect(on("4.18", changes).names).not.toContain("99-master-routes");
});

test("the Infrastructure's defaults", () => {
  const status = (minor: string, changes: object) =>
    on(minor, changes).cluster.infrastructure.value.status.platformStatus;
  const openstack = { platform: { openstack: {} } };
  expect(status("4.19", openstack).openstack.loadBalancer).toEqual({ type: "OpenShiftManagedDefault" });
  expect(status("4.18", openstack).openstack.loadBalancer).toBeUndefined();
  const vips = vsphere({ apiVIP: "10.0.0.5", ingressVIP: "10.0.0.7" });
  expect([status("4.18", vips).vsphere.ingressIP, status("4.19", vips).vsphere.ingressIP]).toEqual([
    "10.0.0.7",
    undefined,
  ]);
  const tags = aws({ userTags: { a: "b" }, experimentalPropagateUserTags: true });
  expect(status("4.19", tags).aws.resourceTags).toEqual([{ key: "a", value: "b" }]);
});

describe("cloud configs", () => {
  test.each([
    ["4.18", {}, "subnetwork-name = s\n\n\n"],
    ["4.19", {}, "subnetwork-name = s\n\n"],
    ["4.19", { serviceEndpoints: [{ name: "Compute", url: "https://c" }] }, "= s\napi-endpoint = https://c\n\n"],
  ])("GCP's on %s with %j", (minor, settings, end) => {
    expect(on(minor, gcp({ computeSubnet: "s", ...settings })).cluster.cloudConfig.slice(-end.length)).toBe(end);
  });

  test("vSphere's is INI until several vCenters are allowed, and then YAML with every field", () => {
    expect(on("4.17", vsphere()).cluster.cloudConfig).toContain('[VirtualCenter "vc"]\ndatacenters = "dc"\n\n');
    const yaml = on("4.17", { ...vsphere(), ...PREVIEW }).cluster.cloudConfig;
    expect(yaml).toMatch(/^global:\n {2}user: ""\n {2}password: ""\n {2}server: ""\n {2}port: 0\n/);
    expect(yaml).toContain("    port: 443\n    insecureFlag: true\n    datacenters:\n    - dc\n");
    expect(yaml).toMatch(/ipFamily: \[\]\nlabels:\n {2}zone: ""\n {2}region: ""\n$/);
  });
});

describe("Azure's partition for /var", () => {
  const NAME = "99-installer-ignition-master";
  const count = ({ names }: { names: string[] }) => names.filter((name) => name === NAME).length;
  const fromFolder = (files: Record<string, string>, minor = "4.20") =>
    resolve({ assetDir: scratch(files) }, `${minor}.0`);
  const userData = (text: string) => ({
    "openshift/99_openshift-cluster-api_master-user-data-secret.yaml": stringify({
      apiVersion: "v1",
      kind: "Secret",
      metadata: { name: "master-user-data" },
      data: { userData: btoa(text) },
    }),
  });

  test("comes with 4.17, and only for the masters", () => {
    const { config } = on("4.18", { platform: AZURE }).named(NAME).value.spec;
    expect(config.storage.disks[0].partitions).toEqual([{ label: "var", number: 5, sizeMiB: 0, startMiB: 50000 }]);
    expect(config.systemd.units[0].contents).toMatch(/^\n\[Unit\]\nRequires=systemd-fsck@dev-disk-by\\x2dpartlabel/);
    expect(config.ignition.security.tls.certificateAuthorities[0].source).toContain(btoa(ROOT_CA));
    expect([count(on("4.16", { platform: AZURE })), count(derive(aws()))]).toEqual([0, 0]);
    expect(on("4.17", { platform: AZURE }).caveats.join()).toContain("partition for /var");
  });

  test("is added to the installer's folder, and never twice", () => {
    const made = fromFolder(installerFolder("azure"));
    expect([count(made), made.caveats]).toEqual([1, []]);
    const again = fromFolder({ ...installerFolder("azure"), "openshift/mine.yaml": stringify(made.named(NAME).value) });
    expect(count(again)).toBe(1);
  });

  test("the folder's own copy of master.ign says whether this installer adds it", () => {
    const outcome = (text: string) => fromFolder({ ...installerFolder("azure"), ...userData(text) }, "4.17");
    expect(outcome("{}")).toMatchObject({ caveats: [], names: expect.not.arrayContaining([NAME]) });
    expect(outcome('"/dev/disk/by-partlabel/var"')).toMatchObject({
      caveats: [],
      names: expect.arrayContaining([NAME]),
    });
  });

  test("the bootstrap host's folder gets nothing added, and a missing one is a caveat", () => {
    const result = fromFolder(bootkubeFolder("azure"));
    expect([count(result), result.caveats]).toEqual([0, [expect.stringContaining(NAME)]]);
  });
});

describe("a manifest that the bootstrap host does not read", () => {
  const object = (kind: string, content: object) => ({
    apiVersion: "config.openshift.io/v1",
    kind,
    metadata: { name: "cluster" },
    ...content,
  });
  const inConfig = (kind: string, name: string, data: object) => ({
    apiVersion: "v1",
    kind,
    metadata: { name, namespace: "openshift-config" },
    data,
  });
  const beside = (manifest: object, fileName = "mine.yaml") => {
    const text = stringify(manifest);
    const folder = scratch({ ...installerFolder("none"), [`day0/${fileName}`]: text });
    return { ...resolve({ assetDir: folder, manifests: [join(folder, "day0")] }), lines: text.split("\n") };
  };

  test.each([
    ["httpProxy", object("Proxy", { spec: { httpProxy: "http://u:hunter2@p:1" } })],
    ["name: corp", object("Proxy", { spec: { trustedCA: { name: "corp" } } })],
    ["172.31", object("Network", { spec: { serviceNetwork: ["172.31.0.0/16"] } })],
    ["baseDomain", object("DNS", { spec: { baseDomain: "other.example.com" } })],
    ["SingleReplica", object("Infrastructure", { status: { controlPlaneTopology: "SingleReplica" } })],
    ["ca-bundle.crt", inConfig("ConfigMap", "user-ca-bundle", { "ca-bundle.crt": ROOT_CA })],
    ["[Global]", inConfig("ConfigMap", "cloud-provider-config", { config: "[Global]" })],
    ["dockerconfigjson", inConfig("Secret", "pull-secret", { ".dockerconfigjson": btoa("{}") })],
  ])("warns at %s, and costs the label", (text, manifest) => {
    const { diagnostics, caveats, lines } = beside(manifest);
    expect(diagnostics).toMatchObject([{ code: "cluster-config-conflict", location: { name: "mine.yaml" } }]);
    expect(lines[diagnostics[0].location.line - 1]).toContain(text);
    expect(caveats).toHaveLength(1);
    expect(JSON.stringify([diagnostics, caveats])).not.toContain("hunter2");
  });

  test("one that agrees is no finding", () => {
    const same = object("Network", { spec: { serviceNetwork: ["172.30.0.0/16"], externalIP: {} } });
    expect(beside(same)).toMatchObject({ diagnostics: [], caveats: [] });
  });

  test("the Proxy in use is a finding if its spec was edited without its status", () => {
    const edited = object("Proxy", { spec: { httpsProxy: "http://p:1" }, status: {} });
    expect(beside(edited, "cluster-proxy-01-config.yaml").caveats).toEqual([
      expect.stringContaining("spec.httpsProxy"),
    ]);
  });
});
