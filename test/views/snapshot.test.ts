import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { diffLines } from "diff";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diff, lint, render } from "../../src/library";
import { sourceOf } from "../../src/load/source";
import { compareSnapshots } from "../../src/views/snapshot/check";
import { readBody, readSections, writeBody, writeSections } from "../../src/views/snapshot/format";
import { CORPUS, ROOT, run, scratch } from "../support/cli";

const MCO = "machineconfiguration.openshift.io";
const example = (path) => readFileSync(join(ROOT, "examples", path), "utf8");
const FIXTURE = readFileSync(join(ROOT, "test/fixtures/snapshot-1.txt"), "utf8");

const config = (role, ignition, spec = {}, annotations = {}) => ({
  apiVersion: `${MCO}/v1`,
  kind: "MachineConfig",
  metadata: { name: `50-${role}`, labels: { [`${MCO}/role`]: role }, annotations },
  spec: { config: { ignition: { version: "3.2.0" }, ...ignition }, ...spec },
});
const plain = (text) => ({ source: `data:;base64,${Buffer.from(text).toString("base64")}` });
const packed = (text, level = 9) => ({ ...plain(gzipSync(text, { level })), compression: "gzip" });
const file = (path, contents, more = {}) => ({ storage: { files: [{ path, contents, mode: 420, ...more }] } });
const worker = (...parts) => [config("worker", ...parts)];
const units = (...list) => ({ systemd: { units: list } });
const policy = (type) => ({
  apiVersion: "operator.openshift.io/v1",
  kind: "MachineConfiguration",
  metadata: { name: "cluster" },
  spec: {
    nodeDisruptionPolicy: {
      files: [{ path: "/etc/chrony.conf", actions: [{ type, restart: { serviceName: "chronyd.service" } }] }],
    },
  },
});
const pool = (name, spec = {}) => ({
  apiVersion: `${MCO}/v1`,
  kind: "MachineConfigPool",
  metadata: { name },
  spec: {
    machineConfigSelector: { matchExpressions: [{ key: `${MCO}/role`, operator: "In", values: ["worker", name] }] },
    nodeSelector: { matchLabels: { [`node-role.kubernetes.io/${name}`]: "" } },
    ...spec,
  },
});
const CHRONY = (server) =>
  `pool ${server} iburst\n${"driftfile /var/lib/chrony/drift\nmakestep 1.0 3\nrtcsync\n".repeat(4)}`;
const chrony = (server, role = "worker") => config(role, file("/etc/chrony.conf", packed(CHRONY(server))));

function rendered(
  manifests,
  { release = "4.20", installConfig = example("custom-pool/install-config.yaml"), ...more } = {},
) {
  const texts = manifests.map((manifest) => (typeof manifest === "string" ? manifest : JSON.stringify(manifest)));
  return render({
    files: {
      "install-config.yaml": installConfig,
      ...Object.fromEntries(texts.map((text, i) => [`day0/${i}.yaml`, text])),
    },
    installConfig: "install-config.yaml",
    manifests: [join(CORPUS, "releases", release, "manifests"), ...(texts.length > 0 ? ["day0"] : [])],
    imageReferences: join(CORPUS, "releases", release, "image-references"),
    rootCa: join(CORPUS, "tls/root-ca.crt"),
    templates: join(CORPUS, "stand-in-templates"),
    ...more,
  });
}

const compare = (before, after) => compareSnapshots(sourceOf("old.txt", before), sourceOf("new.txt", after));
const between = (before, after, options?) =>
  compare(rendered(before, options).snapshot, rendered(after, options).snapshot);
const changesOf = ({ pools }) =>
  pools.flatMap(({ name, changes }) => changes.map((c) => `${name} ${c.kind} ${c.name} ${c.action}`));

describe("the stored text alone gives the changes and actions that diff gives for whole renders", () => {
  const service = (line) => ({ name: "a.service", contents: `[Service]\nExecStart=/bin/${line}\n` });
  const mirrors = (...list) => ({
    apiVersion: "config.openshift.io/v1",
    kind: "ImageDigestMirrorSet",
    metadata: { name: "mirrors" },
    spec: { imageDigestMirrors: [{ source: "quay.example.com/a", mirrors: list }] },
  });
  const [profile, layer] = [
    example("telco-single-node/manifests/performance-profile.yaml"),
    example("layered-image/manifests/worker-os.yaml"),
  ];
  const telco = { installConfig: example("telco-single-node/install-config.yaml") };
  const marked = (text) => worker(file("/etc/id", plain(text)), {}, { "mco-render/secret": "/etc/id" });
  const [a, b] = ["a", "b"].map((name) => ({ ...service("true"), name: `${name}.service` }));
  const dropIn = (line) =>
    units({ name: "kubelet.service", dropins: [{ name: "20-a.conf", contents: `[Service]\n${line}\n` }] });

  test.each([
    ["a policy's restart", "restart", [policy("Restart"), chrony("a")], [policy("Restart"), chrony("b")]],
    ["a mode", "reboot", worker(file("/etc/a", plain("a"))), worker(file("/etc/a", plain("a"), { mode: 384 }))],
    ["a last line end", "reboot", worker(file("/etc/a", plain("a"))), worker(file("/etc/a", plain("a\n")))],
    ["a carriage return", "reboot", worker(file("/etc/a", plain("a\n"))), worker(file("/etc/a", plain("a\r\n")))],
    ["binary contents", "reboot", worker(file("/etc/a", plain("\0a"))), worker(file("/etc/a", plain("\0b")))],
    ["the packing alone", "reboot", ...[0, 9].map((level) => worker(file("/etc/a", packed(CHRONY("a"), level))))],
    ["an appended text", "irreconcilable", [], worker(file("/etc/a", plain(""), { append: [plain("a")] }))],
    ["a directory", "irreconcilable", [], worker({ storage: { directories: [{ path: "/etc/a" }] } })],
    ["a release's file", "none", [], worker(file("/var/lib/kubelet/config.json", plain('{"auths":{}}')))],
    ["a unit", "reboot", worker(units(service("true"))), worker(units(service("false")))],
    ["a drop-in of a release's unit", "reboot", worker(dropIn("Nice=1")), worker(dropIn("Nice=2"))],
    ["the order of units in 4.16", "reboot", worker(units(a, b)), worker(units(b, a)), { release: "4.16" }],
    ["a kernel argument", "reboot", worker({}, { kernelArguments: ["a=1"] }), worker({}, { kernelArguments: ["a=2"] })],
    ["a new mirror", "reload", [mirrors("m.example.com/a")], [mirrors("m.example.com/a", "n.example.com/a")]],
    ["a lost mirror", "drain", [mirrors("m.example.com/a", "n.example.com/a")], [mirrors("m.example.com/a")]],
    [
      "a password",
      "reboot",
      ...["hunter2", "hunter3"].map((word) => worker(file("/etc/a", plain(`password=${word}\n`)))),
    ],
    ["a marked file", "reboot", marked("hunter2"), marked("hunter3")],
    ["a setting of TuneD", "reboot", [profile], [profile.replace("vfio_pci.enable_sriov=1", "nosmt")], telco],
    ["a Containerfile", "reboot", [layer], [layer.replace("RUN ", "RUN true && ")]],
    ["a new pool", "reboot", [], [pool("infra")]],
  ])("%s", (_, action, before, after, options = {}) => {
    const [old, fresh] = [rendered(before, options), rendered(after, options)];
    const result = compare(old.snapshot, fresh.snapshot);
    expect(changesOf(result)).toEqual(changesOf(diff(old, fresh)));
    expect(changesOf(result)).not.toEqual([]);
    expect(result.action).toBe(action);
    expect(old.snapshot + fresh.snapshot + JSON.stringify(result)).not.toContain("hunter");
  });

  test("a mark that is added changes no node, and the stored text stays hidden", () => {
    const result = between(worker(file("/etc/id", plain("hunter2"))), marked("hunter2"));
    expect([result.differs, changesOf(result)]).toEqual([true, []]);
    const both = between(worker(file("/etc/id", plain("hunter2"))), marked("hunter3"));
    expect(changesOf(both)).toEqual(["worker file /etc/id reboot"]);
    expect(JSON.stringify([result, both])).not.toContain("hunter");
  });
});

describe("what is in no config is named", () => {
  const tuned = (value) => ({
    apiVersion: "tuned.openshift.io/v1",
    kind: "Tuned",
    metadata: { name: "extra", namespace: "tuning" },
    spec: { profile: [{ name: "extra", data: `[main]\n\n[bootloader]\ncmdline_extra=${value}\n` }] },
  });

  test.each([
    ["sriovnetwork.openshift.io/v1", "SriovNetworkNodePolicy", (numVfs) => ({ numVfs })],
    ["nmstate.io/v1", "NodeNetworkConfigurationPolicy", (mtu) => ({ desiredState: { interfaces: [{ mtu }] } })],
  ])("%s %s, which lint and diff name too, and a render does not", (apiVersion, kind, specOf) => {
    const [old, fresh] = [8, 16].map((size) => ({ apiVersion, kind, metadata: { name: "a" }, spec: specOf(size) }));
    const change = `worker manifest ${kind}/a reboot`;
    expect(changesOf(between([old], [fresh]))).toContain(change);
    const files = { "old/a.yaml": JSON.stringify(old), "new/a.yaml": JSON.stringify(fresh) };
    expect(changesOf(diff("old", "new", { files }))).toContain(change);
    expect(lint(["new"], { files }).diagnostics).toMatchObject([{ severity: "note", code: "unchecked" }]);

    const list = { apiVersion: "v1", kind: "List", items: [old] };
    const template = { apiVersion: "template.openshift.io/v1", kind: "Template", objects: [old] };
    const [withIt, without] = [rendered([old, list, template]), rendered([])];
    expect(withIt.warnings).toEqual(without.warnings);
    expect(withIt.report.pools).toEqual(without.report.pools);
    expect(withIt.report.fidelityReasons).toEqual(without.report.fidelityReasons);
  });

  test("a Tuned", () => {
    const result = between([tuned("a")], [tuned("b")]);
    expect(changesOf(result)).toContain("worker manifest Tuned/tuning/extra reboot");
    expect(result.pools[0].changes[0].diff).toContain("+      cmdline_extra=b");
  });

  test("a pool's settings", () => {
    expect(changesOf(between([pool("infra")], [pool("infra", { paused: true })]))).toEqual(["infra pool infra none"]);
    const moved = between([pool("infra")], [pool("infra", { nodeSelector: { matchLabels: { a: "b" } } })]);
    expect(changesOf(moved)).toEqual(["infra manifest MachineConfigPool/infra reboot"]);
  });

  test("the policy, and the API server's CA", () => {
    expect(between([policy("Restart")], [policy("None")]).notes).toEqual([
      "Changed policy.nodeDisruptionPolicy.files[0].actions[0].type: Restart -> None",
    ]);
    const { notes } = compare(
      rendered([]).snapshot,
      rendered([], { kubeCa: join(CORPUS, "tls/kube-ca.crt") }).snapshot,
    );
    expect(notes.join()).toContain("certificates.kubeCa");
  });
});

test.each([
  ["all pools", [chrony("b"), chrony("b", "master")]],
  ["only some pools", [chrony("b"), chrony("a", "master")]],
])("one line of chrony.conf, changed for %s, adds and removes at most eight lines", (_, after) => {
  const pools = ["infra", "storage", "edge"].map((name) => pool(name));
  const [old, fresh] = [[chrony("a"), chrony("a", "master")], after].map(
    (side) => rendered([...pools, ...side]).snapshot,
  );
  const changed = diffLines(old, fresh).filter(({ added, removed }) => added || removed);
  expect(changed.reduce((sum, { count }) => sum + count, 0)).toBeLessThanOrEqual(8);
  expect(fresh.match(/^file \/etc\/chrony\.conf.*/gm)).toEqual([
    "file /etc/chrony.conf (edge, infra, master, storage, worker)",
  ]);
});

test("the release's own files take one line, and the lines of an input do not count", () => {
  const motd = example("custom-pool/manifests/motd.yaml").replace("role: infra", "role: worker");
  const { snapshot } = rendered([motd]);
  expect(snapshot).toMatch(/^file \S+ \(master, worker\) from the release: [0-9a-f]{16}\n(?! )/m);
  expect(rendered([`# moved\n\n${motd}`]).snapshot).toBe(snapshot);
});

test("any name and text comes back as it was, for each pool", () => {
  const pieces = [
    "\n",
    "\r",
    " ",
    "\t",
    "a",
    "|",
    '"',
    "\\",
    "-- ",
    "[a] ",
    "end",
    "\u202e",
    "\u{e0001}",
    "\u00a0",
    "(",
    "é",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(""));
  fc.assert(
    fc.property(text, text, text, (name, one, other) => {
      const texts = { a: `1\n2\n3\n${one}`, b: `1\n2\n3\n${other}`, c: other };
      const bodies = Object.entries(texts).map(([key, text]) => [
        key,
        writeBody({ settings: {}, texts: [{ label: "", text }] }),
      ]);
      const written = writeSections([{ kind: "file", name, bodies: new Map(bodies) }]);
      expect(written).not.toMatch(/[ \t]$|[\r\u202e]/m);
      const sections = readSections(sourceOf("a.txt", written));
      const read = sections.flatMap((s) => [...s.bodies].map(([key, body]) => [key, readBody(body).texts[0].text]));
      expect([sections[0].name, Object.fromEntries(read)]).toEqual([name, texts]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

// Never write this fixture again: it stands for the files that users have committed.
test("a snapshot of format 1 is read whole", () => {
  const edited = FIXTURE.replace(/(rendered-\w+-)\w{4}/g, "$10000")
    .replace("[worker] | pool b", "[worker] | pool c")
    .replace("| Nice=1", "| Nice=2")
    .replace("RUN ", "RUN true && ")
    .replace("cpu.isolated: 2-31", "cpu.isolated: 4-31")
    .replace("cmdline_extra=a", "cmdline_extra=b")
    .replace('|"one \\r"', "| one");
  const result = compare(FIXTURE, edited);
  expect(changesOf(result)).toMatchInlineSnapshot(`
    [
      "master file /etc/a name reboot",
      "master unit kubelet.service reboot",
      "master manifest Tuned/tuning/extra reboot",
      "master tuning cpu.isolated reboot",
      "worker file /etc/a name reboot",
      "worker file /etc/chrony.conf restart",
      "worker unit kubelet.service reboot",
      "worker manifest Tuned/tuning/extra reboot",
      "worker containerfile NoArch reboot",
    ]
  `);
  expect(result.pools[0].changes[0].diff).toContain("-one \r\n+one\n");
});

describe("render --snapshot", () => {
  const FLAGS = [
    "render",
    `--install-config=${ROOT}/examples/single-node/install-config.yaml`,
    `--image-references=${ROOT}/examples/image-references.yaml`,
    `--root-ca=${ROOT}/examples/root-ca.crt`,
    "--snapshot=golden/edge.txt",
  ];
  const written = () => {
    const cwd = scratch({ "chrony.yaml": JSON.stringify(chrony("a", "master")) });
    const path = join(cwd, "golden/edge.txt");
    expect(run(FLAGS, { cwd }).stdout).toContain("Wrote     golden/edge.txt\n");
    return {
      cwd,
      path,
      text: readFileSync(path, "utf8"),
      check: (...more) => run([...FLAGS, "--check", ...more], { cwd }),
    };
  };

  test("--check says what nodes would do, however git or an editor saved the file", () => {
    const { cwd, path, text, check } = written();
    const crlf = text.replaceAll("\n", "\r\n");
    for (const saved of [text, Buffer.from(`\ufeff${crlf}`, "utf16le"), crlf]) {
      writeFileSync(path, saved);
      expect(check()).toMatchObject({ status: 0, stdout: "Up to date: golden/edge.txt\n" });
      const { status, stdout } = check("--manifests=chrony.yaml");
      expect(stdout).toMatch(/\+pool a iburst[^]*master {2}reboot \(1 change\)[^]*changed {2}golden\/edge.txt\n$/);
      expect(status).toBe(1);
    }
    run(FLAGS, { cwd });
    expect(readFileSync(path, "utf8")).toBe(crlf);
    expect(JSON.parse(check("--dest-dir=out", "--manifests=chrony.yaml", "-ojson").stdout)).toMatchObject({
      action: "reboot",
      files: expect.arrayContaining([
        { path: "golden/edge.txt", status: "changed" },
        { path: "render-report.json", status: "missing" },
      ]),
    });
  });

  test("a damaged snapshot is refused by --check and replaced by a render; any other file is left alone", () => {
    const { cwd, path, text, check } = written();
    for (const [saved, says, isReplaced] of [
      [text.replace("\npool master", "\n<<<<<<< HEAD\npool master"), /edge.txt:\d+: error: .*merge conflict/, true],
      [text.slice(0, text.indexOf("\nunit ")), /last line is not "end"/, true],
      [text.replace("singleNode: true", "singleNode: [true]"), /edge.txt:3: error: .*were edited/, true],
      [text.replace("format 2", "format 3"), /format-too-new/, false],
      ["apiVersion: v1\n", /not-a-snapshot/, false],
    ]) {
      writeFileSync(path, saved);
      expect(check()).toMatchObject({ status: 2, stderr: expect.stringMatching(says) });
      expect(run(FLAGS, { cwd }).status).toBe(isReplaced ? 0 : 2);
      expect(readFileSync(path, "utf8")).toBe(isReplaced ? text : saved);
    }
  });

  test("no other command takes it for a source", () => {
    expect(() => diff(join(ROOT, "test/fixtures/snapshot-1.txt"), rendered([]))).toThrow("This is a snapshot");
  });

  test("a missing snapshot is out of date, and a part of a render has none", () => {
    const cwd = scratch();
    expect(run([...FLAGS, "--check"], { cwd })).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("missing"),
    });
    expect(run([...FLAGS, "--operator-only"], { cwd }).stderr).toContain("A snapshot needs the MachineConfigs");
  });
});
