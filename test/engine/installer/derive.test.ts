import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { CORPUS, scratch } from "../../support/cli";
import {
  AZURE,
  derive,
  DUAL_STACK,
  HOSTS,
  inCase,
  installConfigText,
  poolText,
  resolve,
  ROOT_CA,
  SSH_KEY,
} from "./support";

const withoutZeros = (value: unknown) => JSON.parse(JSON.stringify(value, (_key, member) => member || undefined));

describe("the corpus's install-configs give the installer's manifests", () => {
  const derivable = readdirSync(`${CORPUS}/cases`).filter(
    (name) =>
      JSON.parse(readFileSync(inCase(name, "case.json"), "utf8")).derivable && !existsSync(inCase(name, "day0")),
  );
  test.each(derivable)("%s", (name) => {
    const cloud = inCase(name, "cloud-config.yaml");
    const cloudConfigFile = existsSync(cloud) ? cloud : undefined;
    // That case's Infrastructure is as the installer wrote it before it added the VIPs to the machine networks.
    const version = name === "vsphere" ? "4.18.0" : undefined;
    const installConfig = inCase(name, "install-config.yaml");
    const ours = resolve({ installConfig, infraId: "lab-x7k2p", cloudConfigFile }, version);
    const theirs = resolve({ manifests: [inCase(name, "installer")], cloudConfigFile });
    expect([ours.errors, theirs.errors, ours.caveats]).toEqual([[], [], []]);
    expect(ours.names.toSorted()).toEqual(theirs.names.toSorted());
    for (const config of theirs.names) {
      expect(withoutZeros(ours.named(config).value)).toEqual(withoutZeros(theirs.named(config).value));
    }
    expect(ours.cluster.infrastructure.value).toMatchObject(theirs.cluster.infrastructure.value);
    expect(ours.cluster.proxy.value).toEqual(theirs.cluster.proxy.value);
    expect(ours.cluster.network.value.spec).toEqual(theirs.cluster.network.value.spec);
    expect(ours.cluster.trustBundle).toBe(theirs.cluster.trustBundle);
  });
});

describe("conversions and defaults", () => {
  test("a minimal config draws no finding", () => {
    const { diagnostics, caveats, cluster, names } = derive();
    expect([diagnostics, caveats, names]).toEqual([[], [], ["99-master-ssh", "99-worker-ssh"]]);
    expect(cluster.dns.value.spec.baseDomain).toBe("lab.example.com");
    expect(cluster.infrastructure.value.status.infrastructureName).toMatch(/^lab-[b-z2-9]{5}$/);
  });

  test("old spellings of networking", () => {
    const clusterNetworks = [{ cidr: "10.4.0.0/14", hostSubnetLength: 9 }];
    const { cluster } = derive({
      networking: { type: "ovnkubernetes", serviceCIDR: "172.31.0.0/16", clusterNetworks },
    });
    expect(cluster.network.value.spec).toMatchObject({
      networkType: "OVNKubernetes",
      serviceNetwork: ["172.31.0.0/16"],
      clusterNetwork: [{ cidr: "10.4.0.0/14", hostPrefix: 23 }],
    });
  });

  test("keys match in any letter case, and unknown ones name the nearest", () => {
    const platform = { BareMetal: { apiVips: ["10.0.0.9"], ingressvip: "10.0.0.8", hosts: HOSTS } };
    const { cluster, diagnostics } = derive({ platform, fisp: true });
    expect(cluster.infrastructure.value.status.platformStatus.baremetal).toMatchObject({
      apiServerInternalIPs: ["10.0.0.9"],
      ingressIPs: ["10.0.0.8"],
    });
    expect(diagnostics).toMatchObject([{ code: "unknown-key", fix: "Did you mean fips?" }]);
  });

  test.each([
    [1, 0, "4.20.0", "SingleReplica", "SingleReplica"],
    [3, 0, "4.20.0", "HighlyAvailable", "HighlyAvailable"],
    [3, 1, "4.20.0", "HighlyAvailable", "SingleReplica"],
    [1, 2, "4.20.0", "SingleReplica", "HighlyAvailable"],
    [2, 0, "4.18.0", "SingleReplica", "SingleReplica"],
  ])("%i masters and %i workers on %s", (masters, workers, version, controlPlaneTopology, infrastructureTopology) => {
    const pools = { controlPlane: { replicas: masters }, compute: [{ name: "worker", replicas: workers }] };
    const { status } = derive(pools, {}, version).cluster.infrastructure.value;
    expect(status).toMatchObject({ controlPlaneTopology, infrastructureTopology });
  });

  test.each([
    [{ none: {} }, ""],
    [{ aws: { region: "us-east-1" } }, ".ec2.internal,169.254.169.254"],
    [{ azure: { region: "r", cloudName: "AzureChinaCloud" } }, "168.63.129.16,169.254.169.254"],
    [
      { gcp: { region: "r", projectID: "p" } },
      "169.254.169.254,metadata,metadata.google.internal,metadata.google.internal.",
    ],
  ])("noProxy on %j", (platform, extra) => {
    const common =
      ".cluster.local,.svc,10.0.0.0/16,10.128.0.0/14,127.0.0.1,172.30.0.0/16,api-int.lab.example.com,localhost";
    const { cluster } = derive({ platform, proxy: { httpProxy: "http://p:1", noProxy: "localhost" } });
    expect(cluster.proxy.value.status.noProxy).toBe(`${common},${extra}`.split(",").filter(Boolean).sort().join(","));
  });

  test("a noProxy of * stays as it is", () => {
    expect(derive({ proxy: { httpProxy: "http://p:1", noProxy: "*" } }).cluster.proxy.value.status.noProxy).toBe("*");
  });

  test("OpenStack's VIPs default to hosts 5 and 7, and Nutanix puts IPv4 first", () => {
    const status = (changes: object) => derive(changes).cluster.infrastructure.value.status.platformStatus;
    expect(status({ platform: { openstack: {} } }).openstack).toMatchObject({
      apiServerInternalIP: "10.0.0.5",
      ingressIP: "10.0.0.7",
    });
    const nutanix = { apiVIPs: ["2001:db8::5", "10.0.0.5"], ingressVIPs: ["2001:db8::7", "10.0.0.7"] };
    expect(status({ platform: { nutanix }, networking: DUAL_STACK }).nutanix.apiServerInternalIP).toBe("10.0.0.5");
  });

  test("the trust bundle loses the text between its certificates", () => {
    expect(derive({ additionalTrustBundle: `# one\n${ROOT_CA}# two\n${ROOT_CA.trim()}` }).cluster.trustBundle).toBe(
      ROOT_CA + ROOT_CA,
    );
  });

  test("custom feature gates keep their order, and get no status", () => {
    const { value } = derive({ featureSet: "CustomNoUpgrade", featureGates: ["B=true", "C=false", "A=1"] }).named(
      "cluster",
    );
    expect(value.spec.customNoUpgrade).toEqual({ enabled: ["B", "A"], disabled: ["C"] });
    expect(value.status).toBeUndefined();
  });

  test("the ConfigMap form derives too, with the file's own lines", () => {
    const data = { "install-config": installConfigText({ fips: true, sshKey: undefined }) };
    const { named, lines } = derive(stringify({ apiVersion: "v1", kind: "ConfigMap", data }));
    const { line, column } = named("99-master-fips").at();
    expect(lines[line - 1]?.slice(column - 1)).toBe("true");
  });
});

describe("MachineConfigs", () => {
  test("each points at the setting that caused it", () => {
    const { named, lines } = derive({ compute: [{ name: "worker", hyperthreading: "Disabled" }] });
    const config = named("99-worker-disable-hyperthreading");
    expect(config.value.spec.kernelArguments).toEqual(["nosmt", "smt-enabled=off"]);
    expect(config.producer).toEqual({ kind: "installer", detail: "compute[0].hyperthreading" });
    expect(lines[config.at("spec").line - 1]).toContain("hyperthreading");
    expect(named("99-master-disable-hyperthreading")).toBeUndefined();
  });

  test("a file that ends in its SSH key without a newline gives the installer's bytes, and a warning", () => {
    const text = `${installConfigText({ sshKey: undefined })}sshKey: |\n  ${SSH_KEY}`;
    const { named, warnings } = derive(text);
    expect(named("99-master-ssh").value.spec.config.passwd.users[0].sshAuthorizedKeys).toEqual([SSH_KEY]);
    expect([warnings, derive(`${text}\n`).warnings]).toEqual([["ssh-key-newline"], []]);
  });

  test("the dual-stack argument reaches every platform from 4.20", () => {
    expect(derive({ networking: DUAL_STACK }, {}, "4.19.0").names).not.toContain("99-dual-stack-master");
    expect(derive({ networking: DUAL_STACK }, {}, "4.20.0").names).toContain("99-dual-stack-master");
  });

  test("a user's file of the installer's name replaces it", () => {
    const own = "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nmetadata:\n  name: mine\n";
    const manifests = [scratch({ "99_openshift-machineconfig_99-master-ssh.yaml": own })];
    expect(derive({}, { manifests }).names).toEqual(["mine", "99-worker-ssh"]);
  });

  test("a disconnected Power cluster", () => {
    const { named, errors } = derive({
      platform: { powervs: { zone: "z" } },
      publish: "Internal",
      networking: { machineNetwork: [{ cidr: "192.168.9.0/24" }] },
      controlPlane: { platform: { powervs: { smtLevel: 4 } } },
      imageDigestSources: [{ source: "quay.io/a", mirrors: ["m.example.com:5000"] }],
    });
    const unit = (name: string) => named(name).value.spec.config.systemd.units[0].contents;
    expect(errors).toEqual([]);
    expect(unit("99-master-powersmt")).toContain("--smt=4\n");
    expect(unit("99-worker-routes")).toContain("add 161.26.0.0/16 via 192.168.9.1\n\n[Install]");
    expect(named("99-worker-chrony").value.spec.config.storage.files[0].path).toBe("/etc/chrony.conf");
    expect(named("99-worker-multipath").value.spec.kernelArguments).toContain("rd.multipath=default");
  });

  test("CPU partitioning covers supplied pools, and the arbiter from 4.20", () => {
    const platform = { baremetal: { apiVIP: "10.0.0.5", ingressVIP: "10.0.0.7" } };
    const config = {
      cpuPartitioningMode: "AllNodes",
      platform,
      controlPlane: { replicas: 2 },
      arbiter: { replicas: 1 },
    };
    const pools = (version: string) =>
      derive(config, { manifests: [scratch({ "p.yaml": poolText("infra") })] }, version).names.flatMap(
        (name) => /^01-(.*)-cpu-partitioning$/.exec(name)?.[1] ?? [],
      );
    expect(pools("4.19.0")).toEqual(["infra", "master", "worker"]);
    expect(pools("4.20.0")).toEqual(["arbiter", "infra", "master", "worker"]);
  });

  test("a single node that brings the pinning file is partitioned", () => {
    const config = {
      ignition: { version: "3.2.0" },
      storage: { files: [{ path: "/etc/kubernetes/openshift-workload-pinning" }] },
    };
    const own = {
      apiVersion: "machineconfiguration.openshift.io/v1",
      kind: "MachineConfig",
      metadata: { name: "02-pin" },
      spec: { config },
    };
    const manifests = [scratch({ "pin.yaml": stringify(own) })];
    expect(derive({ controlPlane: { replicas: 1 } }, { manifests }).names).toContain("01-master-cpu-partitioning");
    expect(derive({}, { manifests }).names).not.toContain("01-master-cpu-partitioning");
  });
});

describe("cloud configs", () => {
  test("AWS needs nothing made up, and gains a section for each endpoint", () => {
    const serviceEndpoints = [{ name: "s3", url: "https://s3.example.com" }];
    const { cluster, caveats } = derive({ platform: { aws: { region: "r", serviceEndpoints } } });
    expect(caveats).toEqual([]);
    expect(cluster.cloudConfig).toBe(
      '[Global]\n\n[ServiceOverride "0"]\n\tService = s3\n\tRegion = r\n\tURL = https://s3.example.com\n\tSigningRegion = r\n',
    );
  });

  test("the infrastructure ID is a caveat only where it reaches a node", () => {
    const platform = { gcp: { projectID: "p", region: "r" } };
    expect(derive({ platform }).caveats.join()).toContain("infrastructure ID");
    const given = derive({ platform }, { infraId: "lab-abcde" });
    expect(given.caveats.join()).not.toContain("infrastructure ID");
    expect(given.cluster.cloudConfig).toContain("node-tags       = lab-abcde-worker\n");
  });

  test.each([
    ["4.18.0", []],
    ["4.19.0", ["192.0.2.5/32", "2001:db8::5/128", "10.0.0.7/32", "2001:db8::7/128"]],
  ])("vSphere's VIPs as machine networks, in %s", (version, added) => {
    const vsphere = { apiVIPs: ["192.0.2.5", "2001:db8::5"], ingressVIPs: ["10.0.0.7", "2001:db8::7"] };
    const { cluster } = derive({ platform: { vsphere }, networking: DUAL_STACK }, {}, version);
    const { spec, status } = cluster.infrastructure.value;
    const expected = ["10.0.0.0/16", "2001:db8::/64", ...added];
    expect(spec.platformSpec.vsphere.machineNetworks).toEqual(expected);
    expect(status.platformStatus.vsphere.machineNetworks).toEqual(expected);
  });

  test("overlaps are found among many networks, in any order", () => {
    const apart = Array.from({ length: 3000 }, (_, n) => `11.${n >> 8}.${n & 255}.0/24`).reverse();
    const machineNetwork = ["11.3.7.128/25", ...apart, "11.9.9.0/24", "b00::/64"].map((cidr) => ({ cidr }));
    expect(derive({ networking: { machineNetwork } }).diagnostics.map(({ message }) => message)).toEqual([
      "The machine network 11.3.7.0/24 overlaps the machine network 11.3.7.128/25.",
      "The machine network 11.9.9.0/24 overlaps the machine network 11.9.9.0/24.",
    ]);
  });

  test("vSphere's flat keys become one vCenter and one failure domain", () => {
    const vsphere = {
      vCenter: "vc",
      password: "hunter2",
      datacenter: "dc",
      cluster: "c",
      network: "n",
      defaultDatastore: "ds",
    };
    const { cluster } = derive({ platform: { vsphere } }, {}, "4.16.0");
    expect(cluster.infrastructure.value.spec.platformSpec.vsphere).toMatchObject({
      vcenters: [{ server: "vc", port: 443, datacenters: ["dc"] }],
      failureDomains: [{ name: "generated-failure-domain", server: "vc", topology: { computeCluster: "/dc/host/c" } }],
    });
    expect(cluster.cloudConfig).toContain('default-datastore = "/dc/datastore/ds"\n');
    expect(JSON.stringify(cluster.infrastructure.value) + cluster.cloudConfig).not.toContain("hunter2");
    expect(derive({ platform: { vsphere } }).cluster.cloudConfig).toContain("vcenter:\n  vc:\n");
  });
});

describe("what a preview can do without", () => {
  test.each([
    ["pull-secret-placeholder", { pullSecret: undefined }],
    ["pull-secret-placeholder", { pullSecret: '{"auths": ...}' }],
    ["pull-secret-placeholder", { pullSecret: "{}" }],
    ["ssh-key-invalid", { sshKey: "ssh-ed25519 AAAA..." }],
    ["ssh-key-invalid", { sshKey: "# none yet\n" }],
    ["network-type-dropped", { networking: { networkType: "OpenShiftSDN" } }],
    ["not-known-offline", { platform: { baremetal: { hosts: HOSTS } } }],
    ["not-known-offline", { platform: AZURE }],
    [
      "not-known-offline",
      { platform: { aws: { region: "r", userProvisionedDNS: "Enabled" } }, featureSet: "TechPreviewNoUpgrade" },
    ],
    ["not-known-offline", { controlPlane: { diskSetup: [{ type: "etcd" }] }, featureSet: "TechPreviewNoUpgrade" }],
  ])("%s: %j", (code, changes) => {
    const { errors, warnings, caveats } = derive(changes);
    expect([errors, new Set(warnings)]).toEqual([[], new Set([code])]);
    expect(caveats).not.toEqual([]);
  });

  test("no SSH key warns, but nothing is made up", () => {
    expect(derive({ sshKey: undefined })).toMatchObject({ warnings: ["ssh-key-missing"], caveats: [], names: [] });
  });
});
