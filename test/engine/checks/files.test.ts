import { describe, expect, test } from "vitest";
import { lint } from "../../../src/library";
import { scratch } from "../../support/cli";
import { CONTAINERFILES, POLICIES, REGISTRIES } from "./file-cases";
import { config, found, text, yamlOf } from "./support";

const ON_4_20 = { payloadVersion: "4.20" };
const file = (path: string, contents: string, more = {}) => ({ path, contents: text(contents), ...more });
const withFiles = (...files: object[]) => config("99-zz", { storage: { files } });
const findings = (...documents: object[]) => lint([scratch({ "m.yaml": yamlOf(documents) })], ON_4_20).diagnostics;
const codes = (...documents: object[]) => findings(...documents).map(({ severity, code }) => `${severity} ${code}`);
const inFile = (path: string, contents: string, more = {}) => codes(withFiles(file(path, contents, more)));
const [REFUSED, LOST] = ["warning file-refused", "warning file-setting-ignored"];

describe.each([
  ["/etc/containers/registries.conf", REGISTRIES],
  ["/etc/containers/policy.json", POLICIES],
])("%s", (path, { taken, refused }) => {
  test.each(taken)("takes %j", (contents) => expect(inFile(path, contents)).toEqual([]));
  test.each(refused)("refuses %j", (contents) => expect(inFile(path, contents)).toContain(REFUSED));
});

describe("CRI-O", () => {
  const [FIRST, SECOND] = ["/etc/crio/crio.conf.d/50-a", "/etc/crio/crio.conf.d/60-b.conf"];
  test.each([
    ["pids_limit = 4096\ndefault_ulimits = ['nofile=1024:-1']\nmanage_ns_lifecycle = true", []],
    ["default_runtime = 'kata'\n[crio.runtime.runtimes.kata]\nruntime_type = 'vm'", []],
    ["[crio.runtime]", [REFUSED]],
    ["hooks_dir = []\nhooks_dir = []", ["note file-refused"]],
    ["pids_limit = '4096'", [REFUSED]],
    ["log_level = 'verbose'", [REFUSED]],
    ["log_size_max = 100", [REFUSED]],
    ["default_ulimits = ['memlock=unlimited']", [REFUSED]],
    ["default_sysctls = ['net.core.somaxconn = 1']", [REFUSED]],
    ["default_capabilities = ['CAP_CHOWN']", [REFUSED]],
    ["default_runtime = 'kata'", [REFUSED]],
    ["[crio.runtime.workloads.openshift-builder.resources]\ncpushares = 2", [REFUSED]],
    ["[crio.runtime.runtimes.other]\nruntime_type = 'kata'", [LOST]],
    ["pid_limit = 1", [LOST]],
    ["pause_command = '/pause'", [LOST]],
    ["timezone = 'UTC'", []],
    ["[crio.runtime.runtimes.other]\nexec_cpu_affinity = 'first'", ["note file-setting-ignored"]],
    ["something_of_next_year = 1", ["note file-setting-ignored"]],
  ])("%j", (lines, wanted) => expect(inFile(FIRST, `[crio.runtime]\n${lines}\n`)).toEqual(wanted));

  test.each([
    [FIRST, "[crio.image]\nshort_name_mode = 'disabled'\n", "4.20", "4.21"],
    ["/etc/containers/storage.conf", '[storage]\ndriver = "overlay"\n', "4.20", "4.21"],
    [FIRST, "crio = {\n  root = '/var/a',\n}\n", "4.21", "4.22"],
  ])("%s with %j is too new for %s, but not for %s", (path, contents, older, newer) => {
    const on = (payloadVersion: string) => found([withFiles(file(path, contents))], { payloadVersion });
    expect(on(older)).toHaveLength(1);
    expect(on(newer)).toEqual([]);
  });

  test("a later drop-in replaces a value, and may define the runtime", () => {
    const first = file(FIRST, "[crio.runtime]\nlog_level = 'verbose'\ndefault_runtime = 'kata'\n");
    const second = file(SECOND, "[crio.runtime]\nlog_level = 'info'\n[crio.runtime.runtimes.kata]\n");
    expect(codes(withFiles(first, second))).toEqual([]);
  });
});

describe("other files", () => {
  const ROOTS = '[storage]\nrunroot = "/run/a"\ngraphroot = "/var/a"\n';
  test.each([
    ["/etc/containers/registries.conf.d/a.conf", "[registries.block]\nregistries = []\n", [REFUSED]],
    ["/etc/containers/registries.conf.d/a.conf", '[[registries]]\nlocation = "a"\n', [REFUSED]],
    ["/etc/containers/registries.conf.d/a.conf", '[[registry]]\nlocation = "a"\nblock = true\n', [LOST]],
    ["/etc/crio/crio.conf.d/a", "\ufeff[crio]\n", []],
    ["/etc/containers/storage.conf", `${ROOTS}driver = "overlay"\ntransient_store = true\n`, []],
    ["/etc/containers/storage.conf", '[storage]\ndriver = "overlay"\n', [REFUSED]],
    ["/etc/containers/storage.conf", `${ROOTS}[storage.options.overlay]\nskip_mount_home = true\n`, [REFUSED]],
    ["/etc/containers/policy.json", '{"default": [{"type": "reject"}]}', ["note file-setting-ignored"]],
    ["/etc/containers/registries.d/a.yaml", "docker:\n  registry.redhat.io: {}\n", ["note file-refused"]],
    ["/etc/containers/registries.d/a.yaml", "docker: [\n", [REFUSED]],
    [
      "/etc/sysctl.d/99-a.conf",
      "; a\r\n-net.ipv4.conf.*.rp_filter = 2\r\n-net.ipv4.conf.lo.rp_filter\nvm/swappiness=1",
      [],
    ],
    ["/etc/sysctl.d/99-a.conf", "vm.swappiness: 1\nsysctl -w vm.swappiness=1\nswappiness = 1\n", [LOST, LOST, LOST]],
    ["/etc/sysctl.d/99-a.conf", 'net.ipv4.ip_local_port_range = "1024 65000"\n', [LOST]],
    ["/etc/sysctl.d/99-a.conf", "vm.max_map_count = 1048576\n", [LOST]],
    ["/etc/sysctl.d/a.conf", "net.ipv4.conf.eth0.100.rp_filter = 2\nnet.ipv4.conf.eth0/100.rp_filter = 2\n", [LOST]],
    ["/etc/sysctl.d/a.conf", "net.ipv4.tcp_congestion_control = bbr # fast\n", [LOST]],
    ["/etc/module-load.d/a.conf", "sctp\n", ["warning file-ignored"]],
    ["/etc/sysconfig/network-scripts/a.nmconnection", "", ["warning file-ignored"]],
    ["/etc/sysctl.d/zz-a.conf", "vm.max_map_count = 1048576\n", []],
    ["/etc/modules-load.d/a.conf", "sctp\nbonding max_bonds=2\n", [LOST]],
    ["/etc/modprobe.d/a.conf", "options bonding \\\n  max_bonds=2\nblacklist sctp\nsctp\n", [LOST]],
    ["/etc/modprobe.d/a.conf", "blacklist sctp\r\n", [LOST]],
    ["/etc/modprobe.d/a.alias", "alias a b\n", []],
    ["/etc/sysctl.d/a.conf", "s390.cmm_pages = 1\nkernel.sched_migration_cost_ns = 1\n", [LOST]],
    ["/etc/NetworkManager/conf.d/a.conf", "dns=none\n", [REFUSED]],
    ["/etc/sysctl.d/99-a", "vm.swappiness = 1\n", ["warning file-ignored"]],
    ["/etc/sysctl.d/README", "Hello\n", []],
    ["/etc/nmstate/openshift/cluster.yaml", "interfaces: []\n", ["warning file-ignored"]],
  ])("%s with %j", (path, contents, wanted) => expect(inFile(path, contents)).toEqual(wanted));

  test("two files may not set up one registry's signatures", () => {
    const files = ["a", "b"].map((name) => file(`/etc/containers/registries.d/${name}.yaml`, "docker:\n  a.io: {}\n"));
    expect(codes(withFiles(...files))).toEqual([REFUSED, REFUSED]);
  });

  test("a unit may read a file that its folder's program passes over", () => {
    const units = [{ name: "a.service", contents: "[Service]\nExecStart=/usr/sbin/sysctl -p /etc/sysctl.d/late\n" }];
    const storage = { files: [file("/etc/sysctl.d/late", "vm.swappiness = 1\n")] };
    expect(codes(config("50-a", { storage, systemd: { units } }))).toEqual([]);
  });

  test("a message names the line, and no finding quotes the contents", () => {
    const all = findings(
      withFiles(
        file("/etc/crio/crio.conf.d/a", "[crio]\nroot = hunter2\n"),
        file("/etc/containers/registries.conf.d/a.conf", '[[registry]]\nlocation = "https://me:hunter2@a.io"\n'),
        file("/etc/containers/policy.json", '{"default": hunter2}'),
        file("/etc/containers/registries.d/a.yaml", "a: *hunter2\n"),
        file("/etc/NetworkManager/system-connections/a.nmconnection", "[802-1x]\nhunter2\n", { mode: 0o600 }),
        file("/etc/sysctl.d/a.conf", "hunter2=\n"),
        file("/usr/local/bin/a", "#!/usr/bin/env TOKEN=hunter2 bash\n", { mode: 0o755 }),
      ),
    );
    expect(all).toHaveLength(7);
    expect(all[0]?.message).toBe(
      'CRI-O will not start: in line 2 of "/etc/crio/crio.conf.d/a", the text is not TOML (invalid value).',
    );
    expect(JSON.stringify(all)).not.toMatch(/hunter2/);
  });
});

describe("NetworkManager", () => {
  const PROFILE = "/etc/NetworkManager/system-connections/a.nmconnection";
  const ETHERNET = "[connection]\nid=a\ntype=ethernet\n";
  // Each verdict is that of `nmcli --offline` 1.42.
  test.each([
    [`${ETHERNET}[ipv4]  \r\n  method = manual\r\naddress1=10.0.0.3/24,10.0.0.1\r\n`, []],
    ["[connection]\nid=a\n[ethernet]\nmtu=9000\n", []],
    [`${ETHERNET}master=bond0\nslave-type=bond\n`, []],
    [`${ETHERNET}[ipv4]\nmethod=auto\naddress1=\ngateway=0.0.0.0\n`, []],
    [`${ETHERNET}[ipv4]\nmethod=disabled\ndns=;\n`, []],
    ["[connection]\nid=a\n", [REFUSED]],
    ["[connection]\ntype=bond\n", [REFUSED]],
    ["[connection]\ntype=vlan\n[vlan]\nid=3\n", [REFUSED]],
    [`\ufeff${ETHERNET}`, [REFUSED]],
    [`${ETHERNET}; why\n`, [REFUSED]],
    [`${ETHERNET}uuid=abc\n`, [REFUSED]],
    [`${ETHERNET}master=bond0\n`, [REFUSED]],
    [`${ETHERNET}interface-name=abcdefghijklmnop\n`, [REFUSED]],
    [`${ETHERNET}[ipv4]\nmethod=static\n`, [REFUSED]],
    [`${ETHERNET}[ipv4]\nmethod=auto \n`, [REFUSED]],
    [`${ETHERNET}[ipv4]\nmethod=manual\naddress1=10.0.0.300/24\n`, [REFUSED]],
    [`${ETHERNET}[ipv4]\nmethod=auto\ngateway=10.0.0.1\n`, [REFUSED]],
    [`${ETHERNET}[ipv6]\nmethod=disabled\naddress1=fd00::1/64\n`, [REFUSED]],
  ])("%j", (contents, wanted) => expect(inFile(PROFILE, contents, { mode: 0o600 })).toEqual(wanted));

  test("a profile is for root alone, and a dispatcher script must be executable", () => {
    const script = (name: string, mode: number) => file(`/etc/NetworkManager/dispatcher.d/${name}`, "true\n", { mode });
    const files = [file(PROFILE, ETHERNET), script("a", 0o644), script("pre-up.d/b", 0o775), script("c", 0o700)];
    expect(found([withFiles(...files)], ON_4_20)).toEqual([
      `warning file-ignored: - path: ${PROFILE}`,
      "warning file-ignored: mode: 420",
      "warning file-ignored: mode: 509",
    ]);
  });
});

describe("a script's first line", () => {
  const withScript = (contents: string, command: string) =>
    config("50-a", {
      storage: { files: [file("/usr/local/bin/a.sh", contents, { mode: 0o755 })] },
      systemd: { units: [{ name: "a.service", contents: `[Service]\nExecStart=${command}\n` }] },
    });
  const FAILS = ["warning script-first-line"];
  test.each([
    ["#! /bin/bash -eu \n", [], []],
    ["#!/usr/bin/env bash\n", [], []],
    ["#!/usr/bin/env -S bash -e\n", [], []],
    ["\x7fELF", [], []],
    ["#!/bin/sh\r\n", FAILS, FAILS],
    ["#!/bin/bash -euo pipefail\n", FAILS, FAILS],
    ["#!/usr/bin/env bash -e\n", FAILS, FAILS],
    ["true\n", FAILS, []],
    ["\n#!/bin/sh\n", FAILS, []],
    ["\ufeff#!/bin/sh\n", FAILS, []],
    ["#!/bin/zsh\n", ["note script-first-line"], ["note script-first-line"]],
  ])("%j", (contents, whenRun, whenNot) => {
    expect(codes(withScript(contents, "/usr/local/bin/a.sh"))).toEqual(whenRun);
    expect(codes(withScript(contents, "/bin/true"))).toEqual(whenNot);
  });

  test("matters less where a unit names the interpreter, unless it spoils a shell's commands", () => {
    const command = "/bin/bash /usr/local/bin/a.sh";
    expect(codes(withScript("#!/bin/bash -euo pipefail\n", command))).toEqual(["note script-first-line"]);
    expect(codes(withScript("#!/bin/bash\r\n", command))).toEqual(FAILS);
  });
});

describe("a Containerfile", () => {
  const inContainerfile = (lines: string) => {
    const spec = {
      machineConfigPool: { name: "worker" },
      imageBuilder: { imageBuilderType: "Job" },
      renderedImagePushSecret: { name: "push" },
      renderedImagePushSpec: "registry.example.com/os/worker:latest",
      containerFile: [{ content: `FROM configs AS final\n${lines}\n` }],
    };
    const apiVersion = "machineconfiguration.openshift.io/v1";
    const all = found([{ apiVersion, kind: "MachineOSConfig", metadata: { name: "worker" }, spec }], ON_4_20);
    return all.filter((finding) => !finding.includes("pre-built-image"));
  };
  const NEWER = ["RUN <<EOF\nsome text\nEOF", "RUN cat > /a << EOF\nsome text\nEOF", "COPY <<EOF /a\nsome text\nEOF"];
  test.each([...CONTAINERFILES.taken, ...NEWER, "COPY --from=a.io/b /c /c", "RUN dnf -y install a"])(
    "takes %j",
    (lines) => expect(inContainerfile(lines)).toEqual([]),
  );
  test.each(CONTAINERFILES.refused)("refuses %j", (lines) => {
    expect(inContainerfile(lines)[0]).toBe(`warning containerfile-invalid: ${lines.split("\n").at(-1)?.trim()}`);
  });
  test.each(["RUN dnf install a", "FROM a.io/b"])("notes %j", (lines) => {
    expect(inContainerfile(lines)).toEqual([`note containerfile-invalid: ${lines}`]);
  });
});
