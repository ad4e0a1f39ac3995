import { describe, expect, test } from "vitest";
import { lint } from "../../../src/library";
import { scratch } from "../../support/cli";
import { config, found, pool, ROLE, text, withFile, yamlOf } from "./support";

const check = (...documents: object[]) => found(documents, { payloadVersion: "4.20" });
const at = (path: string, more = {}, name = "50-a") => withFile(name, text("a\n"), { path, ...more });
const withUnit = (name: string, contents: string) => config("60-unit", { systemd: { units: [{ name, contents }] } });

describe("a path", () => {
  test.each([
    ["/data/a", "warning path-unwritable"],
    ["/run/a", "warning path-unwritable"],
    ["/var/run/a", "warning path-unwritable"],
    ["/sys/kernel/a", "warning path-unwritable"],
    ["/etc/sysctl.d", "warning path-conflict"],
    ["/etc/kubernetes", "warning path-conflict"],
    ["/etc/chrony.conf/a", "warning path-conflict"],
    ["/etc/kubernetes/kubelet.conf/a", "warning path-conflict"],
    ["/etc/resolv.conf", "warning file-rewritten"],
    ["/home/core/.ssh/authorized_keys", "note file-rewritten"],
    ["/etc/hosts", "note file-rewritten"],
    ["/etc/node-sizing.env", "warning file-rewritten"],
    ["/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "warning file-rewritten"],
    ["/etc/hostname", "note file-rewritten"],
  ])("%s", (path, finding) => expect(check(at(path))).toEqual([`${finding}: - path: ${path}`]));

  test.each(["/var/data/a", "/opt/a/b", "/root/a", "/etc/chrony.conf", "/etc/pki/ca-trust/extracted/site.pem"])(
    "%s is fine",
    (path) => {
      expect(check(at(path))).toEqual([]);
    },
  );

  test("meets another config's through the OS's links", () => {
    const wanted = (path: string) => [`warning path-conflict: - path: ${path}`];
    expect(check(at("/opt/a"), at("/var/opt/a/b", {}, "60-b"))).toEqual(wanted("/var/opt/a/b"));
    expect(check(at("/opt/a"), at("/var/opt/a", {}, "60-b"))).toEqual(wanted("/var/opt/a"));
  });

  test("a mount point at the top is a note once a unit unlocks /", () => {
    const mount = config("50-a", {
      systemd: { units: [{ name: "data.mount", contents: "[Mount]\nWhat=/dev/sdb\nWhere=/data\n" }] },
    });
    const unlock = withUnit("a.service", "[Service]\nExecStart=/usr/bin/chattr -i /\n");
    expect(check(mount)).toEqual(["warning path-unwritable: Where=/data"]);
    expect(check(mount, unlock)).toEqual(["note path-unwritable: Where=/data"]);
  });

  test("a mount point behind one of the OS's links", () => {
    const mount = (name: string, path: string) => withUnit(name, `[Mount]\nWhat=/dev/sdb\nWhere=${path}\n`);
    expect(check(mount("mnt-data.mount", "/mnt/data"))).toEqual(["warning unit-refused: Where=/mnt/data"]);
    expect(check(mount("opt.mount", "/opt"))).toEqual(["warning unit-refused: Where=/opt"]);
    expect(check(mount("var-mnt-data.mount", "/var/mnt/data"))).toEqual([]);
  });

  test("an owner", () => {
    expect(check(at("/etc/a", { user: { name: "core" }, group: { id: 4000 } }))).toEqual([]);
    expect(check(at("/etc/a", { group: { name: "site" } }))).toEqual(["note owner-unknown: name: site"]);
    expect(check(at("/etc/a", { user: { name: "1000" } }))).toEqual(['warning owner-unknown: name: "1000"']);
  });

  test("overwrite", () => {
    expect(check(at("/etc/a", { overwrite: false }))).toEqual([]);
    expect(check(at("/etc/chrony.conf", { overwrite: false }))).toEqual(["warning file-exists: overwrite: false"]);
    const link = (more = {}) =>
      config("50-a", { storage: { links: [{ path: "/etc/localtime", target: "/usr/share/zoneinfo/CET", ...more }] } });
    expect(check(link())).toEqual(["warning file-exists: - path: /etc/localtime"]);
    expect(check(link({ overwrite: true }))).toEqual([]);
    const onCentos = (one: object) => found([one], { payloadVersion: "4.20.0-okd-scos.1" });
    expect(onCentos(link())).toEqual([]);
    expect(onCentos(at("/etc/chrony.conf", { overwrite: false }))).toEqual(["note file-exists: overwrite: false"]);
  });

  test("the newest sizing script leaves its old file alone", () => {
    expect(found([at("/etc/node-sizing.env")], { payloadVersion: "5.0" })).toEqual([]);
  });

  test("NetworkManager can be told to leave resolv.conf alone", () => {
    const told = (line: string) =>
      withFile("60-b", text(`[main]\n${line}\n`), { path: "/etc/NetworkManager/conf.d/dns.conf" });
    expect(check(at("/etc/resolv.conf"), told("dns=none"))).toEqual([]);
    expect(check(at("/etc/resolv.conf"), told("rc-manager=unmanaged"))).toEqual([]);
    // An old name for symlink.
    expect(check(at("/etc/resolv.conf"), told("rc-manager=none"))).toHaveLength(1);
  });

  test("a unit that edits a file of the config", () => {
    const edits = (path: string) => `ExecStart=/usr/bin/sed -i s/a/b/ ${path}`;
    const unit = (path: string) => withUnit("a.service", `[Service]\n${edits(path)}\n`);
    expect(check(at("/etc/a"), unit("/etc/a"))).toEqual([`note file-rewritten: ${edits("/etc/a")}`]);
    expect(check(at("/etc/a"), unit("/etc/b"))).toEqual([]);
  });
});

describe("kernel arguments", () => {
  const given = (name: string, ...kernelArguments: string[]) => config(name, {}, { spec: { kernelArguments } });
  test.each([
    ['dyndbg="module nvme +p"', "warning kernel-argument"],
    ['a="b', "warning kernel-argument"],
    ["isolcpus=1, 2", "warning kernel-argument"],
    ["intel_iommu=on,iommu=pt", "warning kernel-argument"],
    ["fips=1", "warning kernel-argument"],
    ["systemd.unified_cgroup_hierarchy=0", "warning kernel-argument"],
    ["ipv6.disable=1", "note kernel-argument"],
    ["psi=1", "warning kernel-argument-conflict"],
    ["mitigations=off mitigations=auto", "warning kernel-argument-conflict"],
    ["hugepagesz=1GB hugepages=2 hugepages=4", "warning kernel-argument-conflict"],
    ["default_hugepagesz=1G default_hugepagesz=2M", "warning kernel-argument-conflict"],
    ["hugepagesz=1024", "warning kernel-argument-conflict"],
    ["hugepages=4 hugepagesz=1G", "note kernel-argument-conflict"],
  ])("%s", (text, finding) => expect(check(given("50-a", text))).toEqual([`${finding}: - ${text}`]));

  test.each([
    "console=tty0 console=ttyS0,115200n8 nosmt nosmt",
    "default_hugepagesz=1G hugepagesz=1G hugepages=4 hugepagesz=2M hugepages=0:8,1:8",
    "crashkernel=1G,high crashkernel=256M,low intel_iommu=on intel_iommu=sm_on",
    'a="b" ipv6.disable=0 fips=0',
    "isolcpus=1,2, iommu=pt selinux=off fips=on",
    "intel_pstate=passive intel_pstate=no_hwp nmi_watchdog=panic nmi_watchdog=1",
    "cgroup_no_v1=named amd_iommu=off amd_iommu=on",
    "hugepagesz=0x40000000 hugepages=4",
    "default_hugepagesz=1G hugepages=0 hugepagesz=2M hugepages=8 hugepagesz=1G hugepages=4",
  ])("%s is fine", (text) => expect(check(given("50-a", text))).toEqual([]));

  test("a later config may override the release, or another of the user's", () => {
    expect(check(given("99-a", "psi=1"))).toEqual([]);
    expect(check(given("50-a", "pti=on"), given("60-b", "pti=off"))).toEqual([
      "note kernel-argument-conflict: - pti=on",
    ]);
  });

  test.each([
    ["audit=0", "audit=1"],
    ["intel_pstate=disable", "intel_pstate=active"],
    ["nohz_full=2-5", "nohz_full=2-7"],
  ])("%s is not undone by %s", (first, second) => {
    expect(check(given("50-a", first), given("60-b", second))).toEqual([
      `warning kernel-argument-conflict: - ${second}`,
    ]);
  });

  test("no message has a value", () => {
    const yaml = yamlOf([given("50-a", 'a="hunter2 b"', '"hunter2 b"', "audit=hunter2 audit=1")]);
    const { diagnostics } = lint([scratch({ "m.yaml": yaml })]);
    expect(diagnostics).toHaveLength(3);
    expect(JSON.stringify(diagnostics)).not.toContain("hunter2");
  });
});

describe("a disruption policy", () => {
  const policy = (type: string, serviceName: string) => ({
    apiVersion: "operator.openshift.io/v1",
    kind: "MachineConfiguration",
    metadata: { name: "cluster" },
    spec: {
      nodeDisruptionPolicy: { files: [{ path: "/etc/a", actions: [{ type, [type.toLowerCase()]: { serviceName } }] }] },
    },
  });
  const own = withUnit("site.service", "[Service]\nExecStart=/bin/true\n");
  test.each([
    ["Reload", "chronyd.service", "warning"],
    ["Reload", "kubelet.service", "warning"],
    ["Reload", "site.service", "warning"],
    ["Restart", "auditd.service", "warning"],
    ["Restart", "chrony.service", "note"],
    ["Restart", "chronyd.service", undefined],
    ["Restart", "site.service", undefined],
    ["Reload", "crio.service", undefined],
    ["Reload", "sshd.service", undefined],
  ])("%s %s", (type, name, severity) => {
    expect(check(policy(type, name), own)).toEqual(
      severity ? [`${severity} policy-action-fails: serviceName: ${name}`] : [],
    );
  });
});

describe("a pool", () => {
  const selecting = (name: string, nodeSelector?: object, roles?: string[]) => {
    const plain = pool(name, roles);
    return { ...plain, spec: { ...plain.spec, nodeSelector } };
  };
  const labelled = (name: string, label: string, roles?: string[]) =>
    selecting(name, { matchLabels: { [`node-role.kubernetes.io/${label}`]: "" } }, roles);
  const codes = (...documents: object[]) =>
    check(...documents)
      .map((finding) => finding.split(":")[0])
      .filter((code) => !code?.includes("custom-pool-differs"));

  test("needs the worker's configs, and nodes of its own", () => {
    expect(codes(labelled("infra", "infra"))).toEqual([]);
    expect(codes(labelled("infra", "infra", ["infra"]))).toEqual(["warning pool-without-worker"]);
    expect(codes(labelled("infra", "master"))).toEqual(["warning pool-no-nodes"]);
    expect(codes(labelled("a", "infra"), labelled("b", "infra"))).toEqual(["warning pool-no-nodes"]);
  });

  test("is judged by what its nodeSelector asks for, however it is written", () => {
    const master = (operator: string) => ({ matchExpressions: [{ key: "node-role.kubernetes.io/master", operator }] });
    expect(codes(selecting("a", master("Exists")))).toEqual(["warning pool-no-nodes"]);
    expect(codes(selecting("a", master("DoesNotExist")))).toEqual([]);
    const narrower = selecting("a", { matchLabels: { "node-role.kubernetes.io/infra": "", gpu: "a100" } });
    expect(codes(narrower, labelled("b", "infra"))).toEqual(["warning pool-no-nodes"]);
    expect(codes(selecting("a"), selecting("b"))).toEqual([]);
    expect(codes(selecting("a"), withFile("50-a", text("a"), {}, "a"))).toEqual(["note pool-no-nodes"]);
  });

  test("without workers, a worker's config is noted unless the masters have its like", () => {
    const cluster = (replicas: number) => ({
      apiVersion: "v1",
      baseDomain: "example.com",
      metadata: { name: "lab" },
      platform: { none: {} },
      pullSecret: '{"auths":{"a.example.com":{"auth":"YTpi"}}}',
      compute: [{ name: "worker", replicas }],
    });
    const lines = (replicas: number, ...manifests: object[]) => {
      const files = { "install-config.yaml": yamlOf([cluster(replicas)]), "m.yaml": yamlOf(manifests) };
      const { diagnostics } = lint([scratch(files)], { payloadVersion: "4.20" });
      return diagnostics
        .filter(({ code }) => code === "pool-no-nodes")
        .map(({ line = 0 }) => files["m.yaml"].split("\n")[line - 1]?.trim());
    };
    const [worker, master] = ["worker", "master"].map((role) => withFile(`50-${role}`, text(role), {}, role)) as [
      object,
      object,
    ];
    expect(lines(0, worker)).toEqual([`${ROLE}: worker`]);
    expect(lines(2, worker)).toEqual([]);
    expect(lines(0, worker, master)).toEqual([]);
  });
});

describe("a kernel argument's value", () => {
  const given = (...kernelArguments: string[]) => check(config("50-a", {}, { spec: { kernelArguments } }));

  test.each(["isolcpus=2..5", "nohz_full=$CPUS", "hugepages=COUNT", "transparent_hugepage=off", "a='b c'"])(
    "%s is not read",
    (argument) => expect(given(argument)).toEqual([`warning kernel-argument: - ${argument}`]),
  );

  test("in the kernel's rarer forms is fine", () => {
    expect(given("isolcpus=nohz,domain,1,4-N:2/4", "rcu_nocbs", "nohz_full=all", "hugepages=0:4,1:4")).toEqual([]);
  });
});

test.each([
  ["/etc/systemd/journald.conf", "Storage=persistent\n", true],
  ["/etc/systemd/system.conf.d/a.conf", "[Service]\nCPUAffinity=0\n", true],
  ["/etc/systemd/system.conf.d/a.conf", "# Site\n[Manager]\nCPUAffinity=0\n", false],
])("a setting of systemd's own needs its section: %s, %j", (path, content, isIgnored) => {
  const expected = isIgnored ? ["warning file-setting-ignored: source: data:"] : [];
  expect(check(withFile("50-a", text(content), { path }))).toEqual(expected);
});
