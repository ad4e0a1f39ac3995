import { describe, expect, test } from "vitest";
import { caseFlags, run, scratch } from "../support/cli";
import { file, folderOf, ignition, mc, policy, rendered, yaml } from "./support";

const transcript = (cwd, ...lines: string[]) =>
  lines
    .map((line) => {
      const { status, stdout, stderr } = run(line.split(" "), { cwd });
      return `$ mco-render ${line}\n${stderr}${stdout}[exit ${status}]\n`;
    })
    .join("\n");

const unit = (restart, dropins) => ({
  name: "app.service",
  enabled: true,
  contents: `[Service]\nRestart=${restart}\n`,
  dropins,
});
const before = mc({
  files: [
    file("/etc/chrony.conf", "pool a\nrtcsync\n", { mode: 0o644 }),
    file("/opt/blob", "\0\x01"),
    file("/etc/gone", "bye\n"),
  ],
  units: [unit("no", [])],
  users: [{ name: "core", sshAuthorizedKeys: ["ssh-ed25519 OLD"] }],
  spec: { kernelArguments: ["quiet"] },
});
const after = mc({
  files: [
    file("/etc/chrony.conf", "pool b\nrtcsync\n", { mode: 0o600 }),
    file("/opt/blob", "\0\x02"),
    file("/etc/`odd`|\x1b[2J", "```\n\x1b[31mred\r\n"),
    { path: "/etc/remote", contents: { source: "https://user:pw@example.com/a" } },
  ],
  units: [unit("always", [{ name: "10-env.conf", contents: "[Service]\nEnvironment=A=1\n" }])],
  users: [{ name: "core", sshAuthorizedKeys: ["ssh-ed25519 NEW"], passwordHash: "$6$a$b" }],
  spec: { kernelArguments: ["nosmt"], extensions: ["usbguard"], kernelType: "realtime", osImageURL: "example.com/os" },
});
const storage = {
  disks: [{ device: "/dev/sdb", wipeTable: true, partitions: [{ number: 1, label: "a", startMiB: 1, sizeMiB: 0 }] }],
  raid: [{ name: "md", level: "raid1", devices: ["/dev/sdb1", "/dev/sdc1"] }],
  luks: [
    {
      name: "var",
      device: "/dev/md/md",
      clevis: { tpm2: true, tang: [{ url: "http://u:pw@tang.example", thumbprint: "a" }] },
    },
    { name: "keyed", device: "/dev/sdd", keyFile: { source: "data:,secret" } },
  ],
  filesystems: [{ device: "/dev/mapper/var", format: "xfs", path: "/var/data", wipeFilesystem: true }],
};
const restart = { type: "Restart", restart: { serviceName: "chronyd.service" } };
const files = () =>
  folderOf({
    "a.yaml": before,
    "b.yaml": after,
    "policy.yaml": policy({ files: [{ path: "/etc/chrony.conf", actions: [restart] }] }),
    "broken.yaml": mc({ files: [file("relative")] }),
    "butane.yaml": { variant: "fcos", version: "4.20.0" },
    "storage.yaml": mc({ spec: { config: { ignition: { version: "3.2.0" }, storage } } }),
    "plain.ign": ignition({ files: [file("/a")] }),
    "two/a.yaml": [before, mc({}, "m", "master")],
  });

describe("diff", () => {
  test.each(["text", "json", "markdown"])("prints %s", async (format) => {
    const line = `diff a.yaml b.yaml --policy policy.yaml --payload-version 4.20 -o ${format}`;
    await expect(transcript(files(), line)).toMatchFileSnapshot(`golden/diff-${format}.txt`);
  });

  test("reads standard input, and exits 0 for equal sources", () => {
    const result = run(["diff", "a.yaml", "-"], {
      cwd: files(),
      input: `\ufeff${yaml(before).replaceAll("\n", "\r\n")}`,
    });
    expect(result).toEqual({ status: 0, stdout: "No differences.\n", stderr: "" });
  });

  test("refuses what it cannot compare", async () => {
    const lines = [
      "diff missing.yaml butane.yaml",
      "diff a.yaml broken.yaml",
      "diff a.yaml",
      "diff - -",
      "diff plain.ign two",
      "diff two two --pool infra",
      "diff a.yaml b.yaml --payload-version latest",
      "diff a.yaml b.yaml --policy a.yaml",
    ];
    await expect(transcript(files(), ...lines)).toMatchFileSnapshot("golden/diff-errors.txt");
  });
});

test("show", async () => {
  const lines = [
    "show b.yaml",
    "show b.yaml app.service",
    "show two /etc/chrony.conf",
    "show b.yaml /opt/blob -o json",
    "show plain.ign -o json",
    "show b.yaml /etc/remote",
    "show b.yaml /etc/crony.conf",
    "show two --root tree",
    "show storage.yaml",
    "show storage.yaml -o json",
  ];
  await expect(transcript(files(), ...lines)).toMatchFileSnapshot("golden/show.txt");
});

test("explain", async () => {
  const folder = rendered({
    "10-base.yaml": before,
    "60-more.yaml": mc(
      {
        ...after.spec.config.systemd,
        files: [{ path: "/etc/chrony.conf", mode: 0o600 }],
        spec: { kernelArguments: ["quiet=1"], osImageURL: "example.com/os" },
      },
      "60-more",
    ),
    "70-link.yaml": mc({ links: [{ path: "/etc/gone", target: "/dev/null" }] }, "70-link"),
    "80-stray.yaml": mc({}, "80-stray", "wroker"),
    "90-twins.yaml": ["master", "worker"].map((role) => mc({ files: [file("/etc/twin")] }, "90-twin", role)),
  });
  const subjects = [
    "/etc/chrony.conf",
    "/etc/gone",
    "/etc/twin",
    "app.service",
    "/etc/systemd/system/app.service.d/10-env.conf -o json",
    "quiet",
    "core --pool worker",
    "50-test",
    "80-stray",
    "/etc/crony.conf",
  ];
  await expect(transcript(folder, ...subjects.map((subject) => `explain . ${subject}`))).toMatchFileSnapshot(
    "golden/explain.txt",
  );
  const { pools } = JSON.parse(run(["explain", folder, "os-image", "-o", "json"]).stdout);
  expect(pools[0].notes).toEqual([expect.stringMatching(/the release's/)]);
  expect(pools[1].writers[0]).toMatchObject({ machineConfig: "60-more", status: "wins", kept: ["example.com/os"] });
});

test("explain places each drop-in at the template that wrote it", () => {
  const folder = scratch();
  run(["render", ...caseFlags("none"), `--dest-dir=${folder}`]);
  const from = (subject: string) =>
    JSON.parse(run(["explain", folder, subject, "--pool=worker", "-o", "json"]).stdout).pools[0].writers.map(
      ({ source }) => source.file.split("/").at(-1),
    );
  expect(from("/etc/systemd/system/stand-in-agent.service.d/10-proxy.conf")).toEqual(["agent.service-proxy.yaml"]);
  expect(from("stand-in-agent.service")).toEqual(["agent.yaml", "agent.service-proxy.yaml", "agent.service.yaml"]);
});
