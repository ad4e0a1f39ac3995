import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatPath } from "../../../src/formats/go/value";
import { parseIgnition } from "../../../src/formats/ignition/parse";
import { unitSyntaxProblem } from "../../../src/formats/systemd/unit-syntax";
import { CONFIG } from "../../../src/formats/ignition/spec";
import * as v2 from "../../../src/formats/ignition/v2/spec";
import { arbitraryOf } from "./arbitrary";

const parse = (version, rest: any = {}, newest: any = "3.5.0") =>
  parseIgnition({ ...rest, ignition: { ...rest.ignition, version } }, newest, { plainFileModes: true });
const summary = ({ problems }) => problems.map(({ severity, path }) => `${severity} ${formatPath(path)}`);
const file = (members) => ({ storage: { files: [{ path: "/a", ...members }] } });
const source = (url) => file({ contents: { source: url } });
const luks = (members) => ({ storage: { luks: [{ name: "l", device: "/d", ...members }] } });
const partitions = (...list) => ({ storage: { disks: [{ device: "/d", partitions: list }] } });
const filesystem = (members) => ({ storage: { filesystems: [{ device: "/d", ...members }] } });

describe("decoding", () => {
  test("matches keys in any case, and drops what is null or empty", () => {
    const { config, problems } = parseIgnition(
      { IGNITION: { Version: "3.02.0" }, passwd: { users: [] }, storage: { FILES: [{ Path: "/a", mode: null }] } },
      "3.4.0",
    );
    expect(problems).toEqual([]);
    expect(config).toEqual({ ignition: { version: "3.4.0" }, storage: { files: [{ path: "/a" }] } });
  });

  test("warns of a key that a later version added, and ignores it", () => {
    const parsed = parse("3.2.0", { kernelArguments: { shouldExist: ["a"] } });
    expect(parsed.config).toEqual({ ignition: { version: "3.5.0" } });
    expect(parsed.problems).toMatchObject([{ kind: "unknown-key", fix: expect.stringContaining("3.3.0") }]);
  });

  test("keeps all 64 bits of an integer", () => {
    const user = (uid) => ({ passwd: { users: [{ name: "core", uid }] } });
    expect(parse("3.2.0", user(2n ** 63n - 1n)).config?.passwd?.users?.[0]?.uid).toBe(2n ** 63n - 1n);
    expect(summary(parse("3.2.0", user(2n ** 63n)))).toEqual(["error passwd.users[0].uid"]);
  });

  test.each(["3.6.0", "3.2", 3.2, "3.2.1", "2.3.0", "1.0.0", "3.4.0-experimental", undefined])(
    "refuses the version %j",
    (version) => expect(summary(parse(version))).toEqual(["error ignition.version"]),
  );

  test("refuses a version newer than the caller's", () => {
    expect(summary(parse("3.5.0", {}, "3.4.0"))).toEqual(["error ignition.version"]);
  });

  test("never throws, and gives either a config or an error", () => {
    const versions = fc.constantFrom("2.0.0", "2.1.0", "2.2.0", "3.0.0", "3.2.0", "3.4.0", "3.5.0");
    const configs = fc.oneof(arbitraryOf(CONFIG, fc.jsonValue()), arbitraryOf(v2.CONFIG, fc.jsonValue()));
    const consistent = ({ config, problems }) => !config === problems.some(({ severity }) => severity === "error");
    fc.assert(fc.property(versions, configs, (version, rest) => consistent(parse(version, rest ?? {}))));
    fc.assert(fc.property(fc.anything(), (value) => consistent(parseIgnition(value, "3.5.0"))));
  });
});

describe("validation", () => {
  test.each([
    ["storage.files[0].path", file({ path: "a" })],
    ["storage.files[0].path", file({ path: "/a//b" })],
    ["storage.files[0].mode", file({ mode: "0644" })],
    ["storage.files[0].mode", file({ mode: 4096 })],
    ["storage.files[0].mode", file({ mode: 644 })],
    ["storage.files[0].overwrite", file({ overwrite: true })],
    ["storage.files[0].user", file({ user: { id: 0, name: "root" } })],
    ["storage.files[0].contents.source", source("plain text")],
    ["storage.files[0].contents.source", source("data:;base64,aGk=\n")],
    ["storage.files[0].contents.source", source("s3://bucket/key?versionId=")],
    ["storage.files[0].contents.source", source("arn:aws:s3:::bucket")],
    ["storage.files[0].contents.compression", file({ contents: { compression: "xz" } })],
    ["storage.files[0].contents.httpHeaders", file({ contents: { source: "data:,", httpHeaders: [{ name: "A" }] } })],
    [
      "storage.files[0].append[0].verification.hash",
      file({ append: [{ source: "data:,", verification: { hash: "" } }] }),
    ],
    ["storage.files[0]", { storage: { directories: [{ path: "/a" }], files: [{ path: "/a" }] } }],
    ["storage.files[0].path", { storage: { links: [{ path: "/a", target: "/t" }], files: [{ path: "/a/b" }] } }],
    ["storage.links[0].target", { storage: { links: [{ path: "/a" }] } }],
    [
      "storage.links[0].target",
      { storage: { directories: [{ path: "/d" }], links: [{ path: "/a", target: "../d", hard: true }] } },
    ],
    ["storage.disks[0].partitions[0]", partitions({})],
    ["storage.disks[0].partitions[0].label", partitions({ label: "a:b" })],
    [
      "storage.disks[0].partitions[1]",
      partitions({ number: 1, startMiB: 1, sizeMiB: 9 }, { number: 2, startMiB: 9, sizeMiB: 0 }),
    ],
    ["storage.disks[0].partitions[1]", partitions({ number: 1, shouldExist: false }, { label: "a" })],
    ["storage.filesystems[0].format", filesystem({ path: "/var" })],
    ["storage.filesystems[0].label", filesystem({ format: "xfs", label: "é".repeat(7) })],
    ["storage.raid[0].spares", { storage: { raid: [{ name: "r", level: "raid0", devices: ["/d"], spares: 1 }] } }],
    ["storage.luks[0].cex", luks({ cex: { enabled: true }, clevis: { tpm2: true } })],
    ["storage.luks[0].clevis.tang[0].thumbprint", luks({ clevis: { tang: [{ url: "http://t" }] } })],
    ["kernelArguments.shouldNotExist[0]", { kernelArguments: { shouldExist: ["a"], shouldNotExist: ["a"] } }],
    ["ignition.config.merge[0].source", { ignition: { config: { merge: [{}] } } }],
    ["ignition.proxy.httpProxy", { ignition: { proxy: { httpProxy: "proxy:3128" } } }],
    ["systemd.units[0].name", { systemd: { units: [{ name: "kubelet" }] } }],
    ["systemd.units[0].dropins[0].name", { systemd: { units: [{ name: "a.service", dropins: [{ name: "a" }] }] } }],
    [
      "storage.files[0].path",
      {
        ...file({ path: "/etc/systemd/system/a.service" }),
        systemd: { units: [{ name: "a.service", contents: "[Unit]" }] },
      },
    ],
  ])("case %# is refused at %s", (path, config) => expect(summary(parse("3.5.0", config))).toEqual([`error ${path}`]));

  test.each([
    ["3.0.0", "3.1.0", file({ contents: { source: "data:,", verification: { hash: `sha256-${"a".repeat(64)}` } } })],
    ["3.1.0", "3.2.0", source("gs://bucket/key")],
    ["3.2.0", "3.3.0", filesystem({ format: "none" })],
    ["3.2.0", "3.3.0", luks({ clevis: { custom: {}, tpm2: true } })],
    ["3.3.0", "3.4.0", source("arn:aws:s3:::bucket/key")],
  ])("case %# is refused by %s and read by %s", (older, newer, config) => {
    expect(parse(older, config).config).toBeUndefined();
    expect(parse(newer, config).problems).toEqual([]);
  });

  test("keeps keys and contents out of its messages", () => {
    const users = [{ name: "core", sshAuthorizedKeys: ["SECRET", "SECRET"] }];
    const { problems } = parse("3.2.0", { ...source("data:,a SECRET"), passwd: { users } });
    expect(problems).toHaveLength(2);
    expect(JSON.stringify(problems)).not.toContain("SECRET");
  });

  const long = `A=${"x".repeat(2100)}\n`;
  test.each([
    ["text before a section", "anything\n[Unit]\nA=b", undefined],
    ["continued lines", "[Unit]\nA=b \\\n c\n# d \\ \ne\n", undefined],
    ["a line without =", "[Unit]\nA=b\nc\n", 3],
    ["a continuation before CRLF", "[Unit]\r\nA=b\\\r\nc\r\n", 3],
    ["text after a section", "[Unit] x\n", 1],
    ["a long line", `[Unit]\n${long}`, 2],
    ["a long line that straddles Go's buffer", `[Unit]\n${"B=1\n".repeat(750)}${long}`, undefined],
  ])("a unit with %s", (_, contents, line) => expect(unitSyntaxProblem(contents)?.line).toBe(line));
});

describe("upgrading", () => {
  test("drops special mode bits below 3.4, and says what was meant", () => {
    const { config, problems } = parse("3.3.0", file({ mode: 644 }));
    expect(config?.storage?.files?.[0]?.mode).toBe(0o204);
    expect(problems).toMatchObject([{ severity: "warning", fix: expect.stringContaining("0644") }]);
  });

  test("loses a Tang advertisement between 3.4 and 3.5, with a warning", () => {
    const config = luks({ clevis: { tang: [{ url: "http://t", thumbprint: "t", advertisement: "{}" }] } });
    const advertisement = (parsed) => parsed.config.storage.luks[0].clevis.tang[0].advertisement;
    expect(advertisement(parse("3.4.0", config, "3.4.0"))).toBe("{}");
    expect(advertisement(parse("3.4.0", config))).toBeUndefined();
    expect(summary(parse("3.4.0", config))).toEqual(["warning storage.luks[0].clevis.tang[0].advertisement"]);
  });

  test("reverses spec 2's files and units, and keeps the last of each", () => {
    const root = (path, mode) => ({ filesystem: "root", path, mode });
    const { config, sourcePath } = parse("2.2.0", {
      storage: { files: [root("/a", 1), root("/b/", 2), root("/a", 3)] },
      systemd: {
        units: [
          { name: "a.service", dropins: [{ name: "1.conf" }] },
          { name: "a.service", enable: true },
        ],
      },
      passwd: {
        users: [
          { name: "core", sshAuthorizedKeys: ["1", "2"] },
          { name: "core", sshAuthorizedKeys: ["2"] },
        ],
      },
    });
    expect(config?.storage?.files).toEqual([
      { path: "/a", mode: 3, overwrite: true, contents: { source: "" } },
      { path: "/b", mode: 2, overwrite: true, contents: { source: "" } },
    ]);
    expect(config?.systemd?.units).toEqual([{ name: "a.service", enabled: true, dropins: [{ name: "1.conf" }] }]);
    expect(config?.passwd?.users).toEqual([{ name: "core", sshAuthorizedKeys: ["2", "1"] }]);
    expect(sourcePath(["storage", "files", 0, "mode"])).toEqual(["storage", "files", 2, "mode"]);
  });

  test("gives a 2.0 file its zero mode and owner, and a normal URL", () => {
    expect(parse("2.0.0", file({ filesystem: "root", contents: { source: "HTTP://h/" } })).config?.storage).toEqual(
      file({ mode: 0, overwrite: true, user: { id: 0 }, group: { id: 0 }, contents: { source: "http://h/" } }).storage,
    );
    expect(summary(parse("2.0.0", file({ filesystem: "root", contents: { source: "DATA:,x" } })))).toEqual([]);
    expect(summary(parse("2.0.0", { passwd: { groups: [{ gid: -1 }] } }))).toEqual(["error passwd.groups[0].gid"]);
  });

  test.each([
    ["passwd.users[0].create.uid", { passwd: { users: [{ name: "core", create: { uid: -1 } }] } }],
    ["storage.files[0].contents.source", file({ filesystem: "root", contents: { source: "http://user@h/" } })],
    [
      "storage.filesystems[0].mount.format",
      { storage: { filesystems: [{ name: "root", mount: { device: "/d", format: "swap" } }] } },
    ],
  ])("refuses 2.0, but not 2.1, at %s", (path, config) => {
    expect([summary(parse("2.0.0", config)), summary(parse("2.1.0", config))]).toEqual([[`error ${path}`], []]);
  });

  test.each([
    ["storage.files[0].filesystem", file({})],
    ["storage.files[0].mode", file({ filesystem: "root", mode: 0o1777 })],
    ["passwd.users[0].name", { passwd: { users: [{ name: "admin" }] } }],
    ["networkd", { networkd: { units: [{ name: "a.network" }] } }],
    ["storage.disks[0].partitions", partitions({ number: 1 })],
    ["storage.filesystems[0]", { storage: { filesystems: [{ name: "var", path: "/var" }] } }],
    [
      "ignition.config.append[1]",
      { ignition: { config: { append: [{ source: "http://a" }, { source: "http://b" }] } } },
    ],
  ])("refuses spec 2 at %s", (path, config) => expect(summary(parse("2.2.0", config))).toEqual([`error ${path}`]));
});
