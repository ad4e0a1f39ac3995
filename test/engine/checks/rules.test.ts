import { createHash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { base64, config, found, pool, ROLE, text, withFile, yamlOf } from "./support";

const packed = { ...base64(gzipSync("packed\n")), compression: "gzip" };
const hashOf = (content: string) => ({ hash: `sha256-${createHash("sha256").update(content).digest("hex")}` });
const unit = (name: string, entry: object) => config(name, { systemd: { units: [{ name: "a.service", ...entry }] } });
const INFRA_NOTE = "note custom-pool-differs: name: infra";

describe("one file", () => {
  test.each<[string, object | undefined, object, string?]>([
    ["plain text", text("a=1\n"), { mode: 420 }],
    ["an empty file", { source: "data:," }, {}],
    ["gzip", packed, {}],
    ["a packed file that is to stay so", base64(gzipSync("a")), { path: "/etc/a.gz" }],
    ["a word that could be base64", text("disabled"), {}],
    ["a key in base64", { source: "data:,3q2+78r+ur7wDfAN3q2+7w==" }, {}],
    ["the hash of the unpacked bytes", { ...packed, verification: hashOf("packed\n") }, {}],
    ["a script in /usr/local", text("a"), { path: "/usr/local/bin/a", mode: 493 }],
    ["mode 400", text("a"), { mode: 400 }, "file-mode: mode: 400"],
    ["an empty source", { source: "" }, {}, 'source-empty: source: ""'],
    ["a remote source", { source: "https://a.test/a" }, {}, "source-remote: source: https://a.test/a"],
    ["unmarked base64", { source: "data:text/plain;charset=utf-8,c2N0cA==" }, {}, "base64-unmarked: source: data:"],
    ["a marker after the comma", { source: "data:,base64,3q2+7w==" }, {}, "base64-unmarked: source: data:"],
    ["text said to be gzip", { ...text("a"), compression: "gzip" }, {}, "compression-false: compression: gzip"],
    ["gzip not said to be", base64(gzipSync("a")), {}, "compression-false: source: data:"],
    [
      "gzip cut short",
      { ...base64(gzipSync("a").subarray(0, 12)), compression: "gzip" },
      {},
      "compression-false: compression: gzip",
    ],
    ["a wrong hash", { ...text("a"), verification: hashOf("b") }, {}, `hash-mismatch: hash: ${hashOf("b").hash}`],
    ["append", text("a"), { append: [text("b")] }, "file-append: - source: data:"],
    ["a file in /usr", text("a"), { path: "/usr/bin/a" }, "path-unwritable: - path: /usr/bin/a"],
    [
      "the force file",
      text("a"),
      { path: "/run/machine-config-daemon-force" },
      "path-unwritable: - path: /run/machine-config-daemon-force",
    ],
  ])("%s", (_, contents, file, finding) => {
    expect(found([withFile("50-a", contents, file)])).toEqual(finding ? [`warning ${finding}`] : []);
  });

  test("a mode typed in octal is taken as meant, whatever its value", () => {
    expect(found([yamlOf([withFile("50-a", text("a"), { mode: 400 })]).replace("400", "0620")])).toEqual([]);
  });

  test("a directory's mode is checked where Ignition keeps the special bits", () => {
    const directories = [755, 1023].map((mode) => ({ path: `/etc/${mode}`, mode }));
    expect(found([config("50-a", { storage: { directories } })])).toEqual(["warning file-mode: mode: 755"]);
  });

  test("a spec 2 file is placed at its own line, though the upgrade reorders files", () => {
    const file = (path: string, mode: number) => ({ filesystem: "root", path, mode, contents: text("a") });
    const storage = { files: [file("/etc/a", 440), file("/etc/b", 420)] };
    expect(found([config("50-a", { ignition: { version: "2.2.0" }, storage })])).toEqual([
      "warning file-mode: mode: 440",
    ]);
  });
});

describe("one MachineConfig", () => {
  const users = (...list: object[]) => config("50-a", { passwd: { users: list } });
  const labelled = (metadata: object) => config("50-a", {}, { metadata });
  test.each<[string, object, ...string[]]>([
    ["core's keys", users({ name: "core", sshAuthorizedKeys: ["ssh-ed25519 AAAA"] })],
    ["another user", users({ name: "ops" }), "warning user-not-core: - name: ops"],
    ["core's shell", users({ name: "core", shell: "/bin/sh" }), "warning user-not-core: shell: /bin/sh"],
    ["a unit of the OS, enabled", unit("50-a", { name: "iscsid.service", enabled: true })],
    [
      "a unit without [Install], enabled",
      unit("50-a", { enabled: true, contents: "[Service]\nExecStart=true\n" }),
      "note unit-not-installable: enabled: true",
    ],
    [
      "a config to merge",
      config("50-a", { ignition: { version: "3.4.0", config: { merge: [{ source: "https://a.test" }] } } }),
      "warning source-remote: - source: https://a.test",
    ],
    ["storage beside config", config("50-a", {}, { spec: { storage: {} } }), "warning unknown-key: storage: {}"],
    ["files without storage", config("50-a", { files: [] }), "warning ignition-unknown-key: files: []"],
    ["an underscore in the name", config("50_a"), "warning machine-config-name: name: 50_a"],
    ["no labels", labelled({ labels: undefined }), "warning role-label-missing: name: 50-a"],
    ["a short label", labelled({ labels: { role: "worker" } }), "warning role-label-missing: role: worker"],
    ["an unknown role", config("50-a", {}, { role: "gpu" }), `warning machine-config-no-pool: ${ROLE}: gpu`],
    ["the arbiter's role", config("50-a", {}, { role: "arbiter" })],
    ["what --inject wrote", labelled({ name: `rendered-worker-${"a".repeat(32)}`, labels: undefined })],
    [
      "an error that no pool selects",
      config("50-a", {}, { role: "gpu", spec: { kernelType: "rt" } }),
      `warning machine-config-no-pool: ${ROLE}: gpu`,
      "warning kernel-type: kernelType: rt",
    ],
  ])("%s", (_, document, ...findings) => expect(found([document])).toEqual(findings));

  test("the release decides", () => {
    const documents = [config("50-a", { ignition: { version: "3.5.0" } }), config("50-b", {}, { role: "arbiter" })];
    expect(found(documents, { payloadVersion: "4.16" })).toEqual([
      "error ignition-version: version: 3.5.0",
      `warning machine-config-no-pool: ${ROLE}: arbiter`,
    ]);
  });
});

describe("what a file inherits", () => {
  const over = (contents: object | undefined, file = {}) => [
    withFile("50-a", packed),
    withFile("60-b", contents, file),
  ];
  test.each<[string, object[], string, ...string[]]>([
    ["plain over gzip", over(text("b")), "4.19", "warning compression-inherited: source: data:"],
    ["plain over gzip", over(text("b")), "4.20", "note compression-inherited: source: data:"],
    ["plain that says so", over({ ...text("b"), compression: "" }), "4.19"],
    ["only a mode over gzip", over(undefined, { mode: 384 }), "4.19"],
    ["only a mode over gzip", over(undefined, { mode: 384 }), "4.20", "warning compression-inherited: - path: /etc/a"],
    [
      "a hash",
      [withFile("50-a", { ...text("a"), verification: hashOf("a") }), withFile("60-b", text("b"))],
      "4.20",
      "warning hash-mismatch: source: data:",
    ],
  ])("%s (%#)", (_, documents, payloadVersion, ...findings) => {
    expect(found(documents, { payloadVersion })).toEqual(findings);
  });
});

describe("overrides", () => {
  test.each([
    ["50-a", "60-b"],
    ["99-a", "99-a-override"],
    ["99-a", "99-zz-b"],
    ["chrony", "ntp"],
    ["100-a", "99-b", "warning"],
    ["99-a", "chrony", "warning"],
    ["99-a", "99-b", "note"],
  ])("%s under %s", (loser, winner, severity?) => {
    const documents = [withFile(loser, text("a")), withFile(winner, text("b"))];
    expect(found(documents)).toEqual(severity ? [`${severity} override-loses: - path: /etc/a`] : []);
  });

  test("the same bytes in another encoding lose nothing", () => {
    expect(found([withFile("100-a", text("a")), withFile("99-b", base64(Buffer.from("a")))])).toEqual([]);
  });

  test("a generated file wins until the name sorts after it", () => {
    const settings = text("apiVersion: kubelet.config.k8s.io/v1beta1\nkind: KubeletConfiguration\n");
    const kubelet = (name: string) => withFile(name, settings, { path: "/etc/kubernetes/kubelet.conf" });
    expect(found([kubelet("50-a")])).toEqual(["warning override-loses: - path: /etc/kubernetes/kubelet.conf"]);
    expect(found([kubelet("99-a")])).toEqual([]);
  });

  test("units, drop-ins and the OS image can lose too", () => {
    const claims = (name: string) => ({
      ...unit(name, {
        contents: `[Service]\nExecStart=${name}\n`,
        dropins: [{ name: "a.conf", contents: `# ${name}\n` }],
      }),
    });
    const image = (name: string, digit: string) =>
      config(name, {}, { spec: { osImageURL: `a.test/os@sha256:${digit.repeat(64)}` } });
    expect(found([claims("100-a"), claims("99-b"), image("100-c", "1"), image("99-d", "2")])).toEqual([
      "warning override-loses: - name: a.service",
      "warning override-loses: - name: a.conf",
      `warning override-loses: osImageURL: a.test/os@sha256:${"1".repeat(64)}`,
    ]);
  });

  test("an OS image under an early name loses to the templates', where the release lets those count", () => {
    const osImageURL = `a.test/os@sha256:${"1".repeat(64)}`;
    const under = (name: string, payloadVersion: string) =>
      found([config(name, {}, { spec: { osImageURL } })], { payloadVersion });
    expect(under("00-a", "4.20")).toEqual([`warning override-loses: osImageURL: ${osImageURL}`]);
    expect([...under("50-a", "4.20"), ...under("00-a", "4.21")]).toEqual([]);
  });

  test("a custom role beats a higher number of the worker's", () => {
    const under = (name: string) => [
      withFile(name, text("a")),
      withFile("50-b", text("b"), {}, "infra"),
      pool("infra"),
    ];
    expect(found(under("99-a"))).toEqual(["note override-loses: - path: /etc/a", INFRA_NOTE]);
    expect(found(under("50-a"))).toEqual([INFRA_NOTE]);
  });
});

describe("custom pools", () => {
  test("one that selects only the worker's configs renders the same in the cluster", () => {
    expect(found([pool("infra", ["worker"])])).toEqual([]);
  });

  test("registries that only bootstrap generates replace the user's", () => {
    const mirrors = {
      apiVersion: "config.openshift.io/v1",
      kind: "ImageDigestMirrorSet",
      metadata: { name: "a" },
      spec: { imageDigestMirrors: [{ source: "a.test/a", mirrors: ["b.test/a"] }] },
    };
    const own = withFile("99-worker-zz", text("a"), { path: "/etc/containers/registries.conf" });
    expect(found([pool("infra"), mirrors])).toEqual([INFRA_NOTE]);
    expect(found([pool("infra"), mirrors, own])).toContain("warning custom-pool-differs: name: infra");
  });

  test("a master pool that selects a custom role fails the install", () => {
    expect(found([pool("infra"), pool("master", ["master", "infra"])])).toEqual([
      INFRA_NOTE,
      "warning custom-pool-differs: matchExpressions:",
    ]);
  });
});

test("the size is the pool's, and its largest file is named", () => {
  const sized = (name: string, length: number, role = "worker") =>
    withFile(name, text("-".repeat(length)), { path: `/etc/${name}` }, role);
  expect(found([sized("50-a", 600_000), sized("50-b", 700_000, "master")])).toEqual([]);
  expect(found([sized("50-a", 600_000), sized("50-b", 700_000)])).toEqual(["warning config-size: - path: /etc/50-b"]);
  const many = Array.from({ length: 30 }, (_, index) => sized(`50-${index + 10}`, 45_000));
  expect(found(many)).toEqual([expect.stringMatching(/^warning config-size: apiVersion/)]);
});

describe("switching off", () => {
  const waiving = (codes: string, name = "50-a") =>
    config(name, { files: [] }, { metadata: { annotations: { "mco-render/disable": codes } } });

  test("an annotation covers its own manifest, and not the next in the file", () => {
    const documents = [config("40_a"), waiving("ignition-unknown-key, machine-config-name", "50_a"), config("60_a")];
    expect(found(documents)).toEqual(["40_a", "60_a"].map((name) => `warning machine-config-name: name: ${name}`));
  });

  test("a mistyped code in an annotation is a finding", () => {
    expect(found([waiving("ignition-unknown-key,file-mod")])).toEqual([
      "warning invalid-value: mco-render/disable: ignition-unknown-key,file-mod",
    ]);
  });

  test("the option covers errors too", () => {
    const documents = [config("50_a", {}, { spec: { kernelType: "rt" } })];
    expect(found(documents, { disable: ["kernel-type,machine-config-name"] })).toEqual([]);
  });
});
