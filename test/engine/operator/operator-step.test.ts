import { describe, expect, test } from "vitest";
import { BARE_METAL, hostedDns, step } from "./fixtures";

const CONFIG = "bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml";
const withServices = (...serviceNetwork: string[]) => step({ network: { spec: { serviceNetwork } } });

describe("the ControllerConfig", () => {
  test("is written as it is returned, for the owner's eyes only", () => {
    const { controllerConfig, yaml, files, found } = step({ cloudConfig: "[Global]\n  key: 'x' # y\n\n" });
    expect(yaml(CONFIG)).toEqual(controllerConfig);
    expect(found()).toEqual([]);
    expect(files.filter((file) => file.secret).map((file) => file.path)).toEqual([
      CONFIG,
      "bootstrap/manifests/machineconfigcontroller-pull-secret",
    ]);
  });

  test.each([
    [["172.30.0.77/16"], "172.30.0.10", "IPv4"],
    [["10.0.0.0/28"], "10.0.0.10", "IPv4"],
    [["fd02::/112"], "fd02::a", "IPv6"],
    [["172.30.0.0/16", "fd02::/112"], "172.30.0.10", "DualStack"],
    [["fd02::/112", "172.30.0.0/16"], "fd02::a", "DualStackIPv6Primary"],
    [["fd02::/112", "junk"], "fd02::a", "DualStackIPv6Primary"],
  ])("takes its DNS address and families from %j", (networks, clusterDNSIP, ipFamilies) => {
    expect(withServices(...networks).spec).toMatchObject({ clusterDNSIP, ipFamilies });
  });

  test.each([[[]], [["172.30.0.0"]], [["10.0.0.0/29"]]])("refuses the service networks %j", (networks) => {
    expect(withServices(...networks).found()).toEqual(["error service-network Network spec.serviceNetwork[0]"]);
  });

  test.each([
    [{}, "None"],
    [{ platform: "AWS" }, "AWS"],
    [{ platform: "AWS", platformStatus: { aws: { region: "x" } } }, "None"],
  ])("fills in the platform of %j", (status, type) => {
    const { spec } = step({ status });
    expect([spec.platform, spec.infra.status.platformStatus]).toEqual([type.toLowerCase(), { type }]);
  });

  test("prefers the Network's status to its spec, and a migration to both", () => {
    const spec = { serviceNetwork: ["172.30.0.0/16"], networkType: "A" };
    const withStatus = (status: object) => step({ network: { spec, status } }).spec;
    expect(withStatus({ migration: { networkType: "C" } }).networkType).toBe("A");
    expect(withStatus({ networkType: "B" }).networkType).toBe("B");
    const migrating = withStatus({ networkType: "B", migration: { mtu: { machine: { to: 9000 } } } });
    expect([migrating.networkType, migrating.network]).toEqual([
      undefined,
      { mtuMigration: { machine: { to: 9000 } } },
    ]);
  });

  test("has a proxy only if the Proxy has a status", () => {
    expect(step({ proxy: { spec: { httpProxy: "http://p" }, status: { noProxy: "" } } }).spec.proxy).toBeNull();
    expect(step({ proxy: { status: { noProxy: "a" } } }).spec.proxy).toEqual({ noProxy: "a" });
  });

  test("holds only what the release's API has", () => {
    const status = { platformStatus: { type: "AWS", aws: { region: "r", ipFamily: "IPv4" } } };
    const [older, newer] = ["4.20.0", "4.21.0"].map((version) => step({ version, status }).spec);
    expect(older.infra.status.platformStatus.aws).toEqual({ region: "r" });
    expect(newer.infra.status.platformStatus.aws).toEqual({ region: "r", ipFamily: "IPv4" });
    expect([older.images.dockerRegistryImage, older.infra.metadata.creationTimestamp]).toEqual([undefined, null]);
    expect(newer.images.dockerRegistryImage).toBe("registry.example.com/dockerRegistry");
    expect(newer.infra.metadata).toEqual({ name: "cluster" });
  });

  test("refuses a value of the wrong type at its place", () => {
    expect(step({ status: { infrastructureName: 7 } }).found()).toEqual([
      "error cluster-config-type Infrastructure status.infrastructureName",
    ]);
  });

  test("refuses the characters that stop upstream, and gives up exactness for those that it alters", () => {
    expect(step({ cloudConfig: "a\x7f" }).found()).toEqual([
      "error cluster-config-character Infrastructure spec.cloudConfig",
    ]);
    expect(step({ cloudConfig: "a\x85b" }).findings.caveats).toHaveLength(1);
  });
});

describe("pools", () => {
  const status = { controlPlaneTopology: "HighlyAvailableArbiter" };

  test("an arbiter gets its own", () => {
    const { pools, yaml, found } = step({ status });
    expect(pools.map((pool) => pool.value.metadata?.name)).toEqual(["arbiter", "master", "worker"]);
    for (const pool of pools) expect(yaml(`bootstrap/manifests/${pool.fileName}`)).toEqual(pool.value);
    expect(found()).toEqual([]);
  });

  test("a release without arbiters renders as if there were none, with a warning", () => {
    const { pools, found } = step({ status, version: "4.16.0" });
    expect(pools.map((pool) => pool.value.metadata?.name)).toEqual(["master", "worker"]);
    expect(found()).toEqual(["warning release-lacks-feature Infrastructure status.controlPlaneTopology"]);
  });
});

test.each([
  [{ controlPlaneTopology: "DualReplica" }, "4.18.0", "4.19.0"],
  [hostedDns("AWS"), "4.17.0", "4.18.0"],
  [hostedDns("Azure"), "4.20.0", "4.21.0"],
])("%j warns on %s but not on %s", (status, older, newer) => {
  expect(step({ status, version: older }).found()).toEqual([expect.stringContaining("warning release-lacks-feature")]);
  expect(step({ status, version: newer }).found()).toEqual([]);
});

test.each([
  [undefined, ""],
  ["one\r\ntwo", "one\ntwo\n"],
  ["one\n\n\n", "one\n"],
])("the kube CA %j is published as %j", (given, published) => {
  const { yaml } = step({ kubeCA: given && Buffer.from(given) });
  expect(yaml("manifests/kube-apiserver-serving-ca-configmap.yaml").data).toEqual({ "ca-bundle.crt": published });
});

test("the bootstrap pod keeps an odd version as one argument", () => {
  const version = '4.20.0 "x": #y';
  const { spec } = step({ version, status: BARE_METAL }).yaml("bootstrap/machineconfigoperator-bootstrap-pod.yaml");
  expect(spec.containers[0].args).toEqual(["bootstrap", `--payload-version=${version}`]);
});

test.each([
  ["http://u:pa$s@p:1", BARE_METAL, ["warning proxy-breaks-script Proxy status.httpsProxy"]],
  ["http://u:w(rd@p:1", BARE_METAL, ["warning proxy-breaks-script Proxy status.httpsProxy"]],
  ["http://u:pa%24s!*@[fd00::1]:1", BARE_METAL, []],
  ["http://u:pa$s@p:1", {}, []],
])("the proxy %s in the scripts of %j", (httpsProxy, status, expected) => {
  expect(step({ status, proxy: { status: { httpsProxy } } }).found()).toEqual(expected);
});
