import { describe, expect, test } from "vitest";
import { lint } from "../../../src/library";
import { scratch } from "../../support/cli";
import { config, found, text, yamlOf } from "./support";

const ON_4_20 = { payloadVersion: "4.20" };
const withUnits = (...units: object[]) => config("50-site", { systemd: { units } });
const service = (lines: string, more = {}) => ({
  name: "site.service",
  contents: `[Service]\nExecStart=/bin/true\n${lines}\n`,
  ...more,
});
const atBoot = (lines: string, name = "site.service", wantedBy = "multi-user.target") =>
  service(`[Unit]\n${lines}\n[Install]\nWantedBy=${wantedBy}`, { name, enabled: true });
const dropin = (name: string, contents: string) => ({ name, dropins: [{ name: "50-site.conf", contents }] });
const inUnits = (...units: object[]) => found([withUnits(...units)], ON_4_20);

describe("a line", () => {
  test.each([
    ["Execstop=/bin/true", "unit-key-unknown"],
    ["After=a.service", "unit-key-unknown"],
    ["[Instal]", "unit-key-unknown"],
    ["Restart=yes", "unit-value"],
    ["Type=simple # the default", "unit-value"],
    ["ExecStop=/bin/date +%F", "unit-value"],
    ["ExecStop=./stop.sh", "unit-value"],
    ["Environment=A=two words", "unit-value"],
    ["MemoryMax=512Mi", "unit-value"],
    ["ExecStart=/bin/false", "unit-refused"],
    ["Type=dbus", "unit-refused"],
  ])("%s is reported where it stands", (line, code) => {
    expect(inUnits(service(line))).toEqual([`warning ${code}: ${line}`]);
  });

  test.each(["X-Owner=a", "ExecStop=-true 100%% 'a b'", "ExecStart=\nExecStart=/bin/false", "RestartSec=1min 5s"])(
    "%j is fine",
    (line) => expect(inUnits(service(line))).toEqual([]),
  );

  test.each(["ExecStop=/bin/echo a > /tmp/a", "ExecStop=/bin/date +%Y"])("%s is valid, but is noted", (line) => {
    expect(inUnits(service(line))).toEqual([`note unit-program: ${line}`]);
  });

  test.each([
    "ExecStop=source /etc/site",
    "ExecStop=A=b /bin/true",
    "ExecStop=/home/core/stop.sh",
    "ExecStop=/root/stop.sh",
    "ExecStop=/usr/local/bin/stop.sh",
    "ExecStop=/bin/sh -c 'for i in a b; do echo ${i}; done'",
    "User=site",
  ])("%s fails once the unit starts", (line) => expect(inUnits(service(line))).toEqual([`note unit-program: ${line}`]));

  test.each([
    "ExecStop=-/usr/local/bin/stop.sh",
    "ExecStop=/home/core/.local/bin/stop.sh",
    "ExecStop=/root/bin/stop.sh",
    "ExecStartPre=/bin/cp /etc/a /usr/local/bin/stop.sh\nExecStop=/usr/local/bin/stop.sh",
    "ExecStop=/bin/sh -c 'for i in a b; do echo $i $${i} ${MAINPID}; done'",
    "User=site\nDynamicUser=yes",
    "User=core\nGroup=1000",
  ])("%j starts", (lines) => expect(inUnits(service(lines))).toEqual([]));

  test.each(["CPUSchedulingPolicy=1", "KillSignal=+9", "AmbientCapabilities=NET_ADMIN"])(
    "systemd takes %s without complaint",
    (line) => expect(inUnits(service(line))).toEqual([]),
  );

  test.each(["DynamicUser=maybe", "RootDirectory=-/var/a"])("%s makes systemd refuse the unit", (line) => {
    const { diagnostics } = lint([scratch({ "m.yaml": yamlOf([withUnits(service(line))]) })], ON_4_20);
    expect(diagnostics.map(({ message }) => message)).toEqual([expect.stringMatching(/refuses the unit\.$/)]);
  });

  test("a key of RHEL 10 is unknown to RHEL 9", () => {
    const manifests = [withUnits(service("RestartSteps=3"))];
    expect(found(manifests, ON_4_20)).toEqual(["warning unit-key-unknown: RestartSteps=3"]);
    expect(found(manifests, { payloadVersion: "5.0" })).toEqual([]);
  });

  test("only RHEL 10 takes a tag for a swap device", () => {
    const manifests = [withUnits({ name: "dev-disk-by\\x2dlabel-a.swap", contents: "[Swap]\nWhat=LABEL=a\n" })];
    expect(found(manifests, ON_4_20)).toEqual(["warning unit-value: What=LABEL=a"]);
    expect(found(manifests, { payloadVersion: "5.0" })).toEqual([]);
  });

  test("in a unit that is written as a file, the message names the line and quotes no value", () => {
    const contents = text("[Service]\nExecStart=/bin/true\nEnvironment=TOKEN=hunter2%zz\naHVudGVyMg==\n");
    const manifest = config("50-site", { storage: { files: [{ path: "/etc/systemd/system/a.service", contents }] } });
    const { diagnostics } = lint([scratch({ "m.yaml": yamlOf([manifest]) })], ON_4_20);
    expect(diagnostics.map(({ message }) => message)).toEqual([
      'In line 3 of "a.service", Environment= has a % before a letter or digit that is no specifier, so systemd ignores it.',
      'In line 4 of "a.service", [Service] has no such key, so systemd ignores it.',
    ]);
  });
});

describe("a whole unit", () => {
  test.each(["kubelet.service", "crio.service"])("a drop-in for %s must clear the command first", (name) => {
    expect(inUnits(dropin(name, "[Service]\nExecStart=/bin/true\n"))).toEqual([
      "warning unit-refused: ExecStart=/bin/true",
    ]);
    expect(inUnits(dropin(name, "[Service]\nExecStart=\nExecStart=/bin/true\n"))).toEqual([]);
  });

  test("another config's drop-in completes it", () => {
    const completing = config("60-site", { systemd: { units: [dropin("site.service", "[Service]\nType=oneshot\n")] } });
    expect(found([withUnits(service("ExecStart=/bin/false")), completing], ON_4_20)).toEqual([]);
  });

  test("a mount is named after its path", () => {
    const contents = "[Mount]\nWhat=/dev/vdb\nWhere=/var/my-data\n";
    expect(inUnits({ name: "var-my-data.mount", contents })).toEqual(["warning unit-refused: Where=/var/my-data"]);
    expect(inUnits({ name: "var-my\\x2ddata.mount", contents })).toEqual([]);
  });

  test("masking needs enabled to be false, where the release enables the unit", () => {
    const name = "kubelet-cleanup.service";
    expect(inUnits({ name, mask: true })).toEqual(["warning unit-not-enabled: mask: true"]);
    expect(inUnits({ name, mask: true, enabled: false }, { name: "chronyd.service", mask: true })).toEqual([]);
  });

  test("the kubelet must start, and it starts CRI-O", () => {
    const [kubelet, crio] = ["kubelet.service", "crio.service"].map((name) => ({ name, enabled: false }));
    expect(inUnits(kubelet)).toEqual(["warning kubelet-not-started: enabled: false"]);
    expect(inUnits({ ...kubelet, mask: true })).toEqual(["warning kubelet-not-started: mask: true"]);
    expect(inUnits(kubelet, atBoot("Wants=kubelet.service"))).toEqual([]);
    expect(inUnits(kubelet, service("ExecStartPost=systemctl --no-block start kubelet"))).toEqual([]);
    expect(inUnits(crio)).toEqual([]);
    expect(inUnits({ ...crio, mask: true })).toEqual(["warning unit-dependency: mask: true"]);
  });

  test("a unit without contents stops only an older daemon, and may be the OS's", () => {
    const manifests = [
      withUnits({ name: "site.service", enabled: true, contents: "" }, { name: "iscsid.service", enabled: true }),
    ];
    expect(found(manifests, { payloadVersion: "4.19" })).toEqual(["warning unit-not-enabled: enabled: true"]);
    expect(found(manifests, ON_4_20)).toEqual(["note unit-not-enabled: enabled: true"]);
  });

  test("a name in [Install] matters once the unit is enabled", () => {
    const unit = atBoot("", "a.service", "multi-user");
    expect(inUnits(unit)).toEqual(["warning unit-not-enabled: WantedBy=multi-user"]);
    expect(inUnits({ ...unit, enabled: false })).toEqual([]);
  });

  test.each([
    [{ name: "crio.service", mask: true }, "warning unit-dependency: mask: true"],
    [atBoot("After=kublet.service"), "note unit-dependency: After=kublet.service"],
    [atBoot("Requires=other.service"), "note unit-dependency: Requires=other.service"],
    [{ name: "site.timer", contents: "[Timer]\nOnBootSec=1\n" }, "note unit-dependency: contents: |"],
    [dropin("cri-o.service", "[Service]\nNice=1\n"), "note unit-dependency: - name: cri-o.service"],
  ])("%j leads nowhere", (unit, finding) => expect(inUnits(unit)).toEqual([finding]));

  test("a drop-in that is a file needs its ending", () => {
    const path = "/etc/systemd/system/crio.service.d/override";
    const manifest = config("50-site", { storage: { files: [{ path, contents: text("[Service]\nNice=1\n") }] } });
    expect(found([manifest], ON_4_20)).toEqual([`warning unit-file-ignored: - path: ${path}`]);
  });

  test("what it needs is masked, or misspelt", () => {
    const masked = { name: "chronyd.service", mask: true };
    expect(inUnits(atBoot("Requires=chronyd.service"), masked)).toEqual([
      "warning unit-dependency: Requires=chronyd.service",
    ]);
    expect(inUnits(atBoot("", "a.service", "multiuser.target"))).toEqual([
      "note unit-dependency: WantedBy=multiuser.target",
    ]);
  });
});

test.each([
  [0o644, "", ["warning unit-program: mode: 420"]],
  [undefined, "", ["warning unit-program: - path: /usr/local/bin/site"]],
  [0o700, "", []],
  [0o700, "User=core", ["warning unit-program: mode: 448"]],
  [0o644, "ExecStartPre=/bin/chmod +x /usr/local/bin/site", []],
])("a program with the mode %s, and %j", (mode, line, expected) => {
  const files = [{ path: "/usr/local/bin/site", mode, contents: text("#!/bin/sh\n") }];
  const units = [service(`ExecStop=site\n${line}`)];
  expect(found([config("50-site", { storage: { files }, systemd: { units } })], ON_4_20)).toEqual(expected);
});

describe("ordering", () => {
  test.each([
    ["After=kubelet.service", "Before=crio.service"],
    ["After=network-online.target", "Before=NetworkManager.service"],
    ["After=multi-user.target", "Before=kubelet.service"],
    ["After=ovs-configuration.service", "Before=NetworkManager-wait-online.service"],
    ["Before=local-fs.target", ""],
  ])("%s with %j is a cycle", (first, second) => {
    expect(inUnits(atBoot(`${first}\n${second}`))).toEqual([`warning unit-cycle: ${first}`]);
  });

  test.each([
    "After=network-online.target\nBefore=kubelet.service",
    "After=multi-user.target",
    "Before=local-fs.target\nDefaultDependencies=no",
  ])("%j is none", (lines) => expect(inUnits(atBoot(lines))).toEqual([]));

  test("another network plugin's nodes do not configure Open vSwitch", () => {
    const cluster = {
      apiVersion: "v1",
      baseDomain: "example.com",
      metadata: { name: "lab" },
      networking: { networkType: "Cilium" },
      platform: { none: {} },
      pullSecret: '{"auths":{"a.example.com":{"auth":"YTpi"}}}',
    };
    const unit = atBoot("After=ovs-configuration.service\nBefore=NetworkManager-wait-online.service");
    const folder = scratch({ "install-config.yaml": yamlOf([cluster]), "m.yaml": yamlOf([withUnits(unit)]) });
    expect(lint([folder], ON_4_20).diagnostics.find(({ code }) => code === "unit-cycle")?.severity).toBe("note");
  });

  test("a target waits for what it wants", () => {
    const unit = atBoot("After=crio.service", "a.service", "kubelet-dependencies.target");
    expect(inUnits(unit)).toEqual(["warning unit-cycle: After=crio.service"]);
  });

  test("a unit that no boot starts is in no cycle", () => {
    expect(inUnits({ ...atBoot("Before=local-fs.target"), enabled: false })).toEqual([]);
  });

  test("a local mount cannot wait for an instance of an ordinary service", () => {
    const contents =
      "[Unit]\nRequires=mkfs@b.service\nAfter=mkfs@b.service\n[Mount]\nWhat=/dev/b\n[Install]\nWantedBy=local-fs.target\n";
    const mount = { name: "var-b.mount", enabled: true, contents };
    const mkfs = (lines: string) => service(lines, { name: "mkfs@.service" });
    expect(inUnits(mount, mkfs(""))).toEqual(["warning unit-cycle: After=mkfs@b.service"]);
    expect(inUnits(mount, mkfs("[Unit]\nDefaultDependencies=no"))).toEqual([]);
  });
});
