// Plants a marker in every secret input, and looks for it in all that the commands print and write.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { main } from "../../../src/cli/main";
import { file, folderOf, mc, osConfig } from "../../views/support";
import { CORPUS, readTree } from "../../support/cli";
import { reveals } from "./encodings";

const MARKER = "Mark3rXyzzy";
const base64 = (text) => Buffer.from(text).toString("base64");
const SECRETS = [
  "pull",
  "proxy",
  "cloud",
  "hash",
  "kube",
  "token",
  "luks",
  "nested",
  "script",
  "unit",
  "arg",
  "pointer",
];

function inputs(suffix = "") {
  const secret = (name) => `${MARKER}${name}${suffix}`;
  const auths = (name) =>
    JSON.stringify({ auths: { "registry.example.com": { auth: base64(`user:${secret(name)}`) } } });
  const kubeconfig = (user) => `apiVersion: v1\nkind: Config\nclusters:\n- name: a\nusers:\n- user:\n    ${user}\n`;
  const installConfig = readFileSync(join(CORPUS, "cases/vsphere/install-config.yaml"), "utf8")
    .replace("password: fake", `password: ${secret("platform")}`)
    .replace(/^pullSecret: .*/m, `pullSecret: '${auths("pull")}'`);
  const packed = {
    compression: "gzip",
    source: `data:;base64,${base64(gzipSync(kubeconfig(`token: ${secret("token")}`)))}`,
  };
  const config = mc({
    users: [{ name: "core", passwordHash: `$6$salt$${secret("hash")}` }],
    files: [
      file("/etc/app/admin.conf", kubeconfig(`client-key-data: ${base64(secret("kube"))}`)),
      { path: "/etc/app/packed.conf", contents: packed },
      file("/etc/app/next.ign", JSON.stringify({ source: `data:,${encodeURIComponent(auths("nested"))}` })),
      file("/usr/local/bin/login", `#!/bin/sh\necho ${base64(gzipSync(auths("script")))} | base64 -d | gunzip\n`),
      file("/etc/app/windows.ini", Buffer.from(`password=${secret("wide")}\r\n`, "utf16le")),
    ],
    units: [{ name: "app.service", contents: `[Service]\nExecStart=/bin/login --password ${secret("unit")}\n` }],
    spec: { kernelArguments: [`rd.iscsi.password=${secret("arg")}`] },
  });
  const luks = [{ name: "data", device: "/dev/sdb", keyFile: { source: `data:,${secret("luks")}` } }];
  const layered = osConfig(`FROM configs AS final\nENV https_proxy=http://u:${secret("build")}@proxy\n`);
  const pushSecret = {
    apiVersion: "v1",
    kind: "Secret",
    metadata: { name: "push" },
    data: { key: base64(secret("push")) },
  };
  const cloudConfig = { "cloud.conf": `[Global]\npassword = "${secret("cloud")}"\n` };
  return folderOf({
    "install-config.yaml": `${installConfig}proxy:\n  httpProxy: http://svc:${secret("proxy")}@proxy.example.com:3128\n`,
    "pull-secret.json": auths("pull"),
    "cloud.yaml": { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "cloud" }, data: cloudConfig },
    "manifests/mc.yaml": config,
    "manifests/luks.yaml": mc({ spec: { config: { ignition: { version: "3.2.0" }, storage: { luks } } } }, "60-luks"),
    "manifests/os.yaml": [layered, pushSecret],
    "worker.ign": {
      ignition: { version: "3.2.0" },
      passwd: { users: [{ name: "core", passwordHash: secret("pointer") }] },
    },
    kubeconfig: kubeconfig(`token: ${secret("join")}`),
  });
}

/** All that a command line prints. */
async function say(...args: string[]) {
  const chunks: Buffer[] = [];
  const record = (data) => chunks.push(Buffer.from(data)) > 0;
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockImplementation(record));
  const status = await main(args).finally(() => spies.forEach((spy) => spy.mockRestore()));
  return { status, said: Buffer.concat(chunks).toString("latin1") };
}

const renderFlags = (folder, dest) => [
  "render",
  `--image-references=${join(CORPUS, "releases/4.20/image-references")}`,
  `--root-ca=${join(CORPUS, "tls/root-ca.crt")}`,
  `--templates=${join(CORPUS, "stand-in-templates")}`,
  `--install-config=${join(folder, "install-config.yaml")}`,
  `--cloud-config-file=${join(folder, "cloud.yaml")}`,
  `--manifests=${join(folder, "manifests")}`,
  `--pointer-ignition=worker=${join(folder, "worker.ign")}`,
  `--dest-dir=${dest}`,
];

async function expectSilence(status: number | undefined, ...args: string[]) {
  const result = await say(...args);
  expect(result.said).not.toContain("internal-error");
  expect(reveals(result.said, MARKER), `${args.join(" ")}\n${result.said}`).toBe(false);
  if (status !== undefined) expect(result.status, result.said).toBe(status);
  return result;
}

test("the search sees through each encoding", () => {
  const aligned = ["", "a", "ab"].map((lead) => base64(lead + MARKER + "tail"));
  const escaped = [...Buffer.from(MARKER)].map((byte) => `%${byte.toString(16)}`).join("");
  const nested = encodeURIComponent(`x: ${base64(gzipSync(`{"a":"${base64(escaped)}"}`))}`);
  for (const form of [...aligned, escaped, gzipSync(MARKER), nested]) expect(reveals(form, MARKER)).toBe(true);
  expect(reveals(base64("nothing of the kind"), MARKER)).toBe(false);
});

test("no message, report, diff or redacted tree holds a secret", async () => {
  const [first, second] = [inputs(), inputs("2")];
  const [plain, other, safe, root] = ["plain", "other", "safe", "root"].map((name) => join(first, name));
  await expectSilence(0, ...renderFlags(first, plain));
  await expectSilence(0, ...renderFlags(second, other), "-o", "json");
  await expectSilence(0, ...renderFlags(first, safe), "--redact");
  await expectSilence(0, "show", plain, "--pool=worker", `--root=${root}`);
  // A masked unit is a link to nothing.
  rmSync(join(root, "etc/systemd/system/stand-in-unused.socket"));

  const written = Object.values(readTree(plain)).join("\n");
  for (const name of [...SECRETS, "build", "push"]) expect(reveals(written, MARKER + name), name).toBe(true);
  expect(Object.keys(readTree(safe))).toContain("builds/worker/machineconfig/machineconfig.json.gz");
  for (const [path, text] of Object.entries({ ...readTree(safe), ...readTree(root) })) {
    expect(reveals(text.replaceAll("\0", ""), MARKER), path).toBe(false);
  }

  for (const format of ["text", "json"]) {
    await expectSilence(1, "diff", plain, other, "-o", format);
    await expectSilence(1, "diff", join(first, "manifests"), join(second, "manifests/luks.yaml"), "-o", format);
    await expectSilence(1, ...renderFlags(second, plain), "--check", "-o", format);
    await expectSilence(0, "show", plain, "-o", format);
    for (const subject of ["core", "rd.iscsi.password", "app.service", "/etc/app/admin.conf", "50-test"]) {
      await expectSilence(0, "explain", plain, subject, "-o", format);
    }
  }
  await expectSilence(1, "diff", safe, other, "-o", "markdown", "--show-secrets");
  await expectSilence(1, ...renderFlags(second, safe), "--check", "--redact");
  await expectSilence(0, "diff", safe, plain);
  for (const subject of ["/var/lib/kubelet/config.json", "/etc/app/packed.conf", "app.service"]) {
    await expectSilence(0, "show", plain, subject);
    expect(reveals((await say("show", plain, subject, "--show-secrets")).said, MARKER)).toBe(true);
  }

  const shown = (await say("diff", plain, other, "--show-secrets")).said;
  for (const name of SECRETS.filter((name) => name !== "hash"))
    expect(reveals(shown, `${MARKER}${name}2`), name).toBe(true);
  // Each changed secret is still a change once both sides are redacted.
  const names = async (before) =>
    JSON.parse((await say("diff", before, other, "-o", "json")).said).pools.map(({ changes }) =>
      changes.map(({ name }) => name),
    );
  expect(await names(safe)).toEqual(await names(plain));
});

/** Ways to spoil the line that holds a secret. */
const MISTAKES = {
  tab: (line) => `\t${line}`,
  indent: (line) => `  ${line}`,
  "no colon": (line) => line.replace(":", " "),
  "misspelt key": (line) => line.replace(/(\w)\w(\w*"?:)/, "$1$2"),
  "wrong type": (line) => line.replace(/:\s?(.*)/, ": [$1]"),
  "open quote": (line) => line.replace(/:\s?/, ': "'),
  "cut short": (line) => line.slice(0, -3),
  "stray space": (line) => `${line.slice(0, -9)} %${line.slice(-9)}`,
  twice: (line) => `${line}\n${line}`,
};

test.each([
  "install-config.yaml",
  "pull-secret.json",
  "cloud.yaml",
  "manifests/mc.yaml",
  "manifests/luks.yaml",
  "manifests/os.yaml",
  "worker.ign",
  "kubeconfig",
])("no error about %s holds a secret", async (name) => {
  const folder = inputs();
  const [path, out] = [join(folder, name), join(folder, "out")];
  const pullSecret = name === "pull-secret.json" ? [`--pull-secret=${path}`] : [];
  await say(...renderFlags(folder, out));
  const commands =
    name === "kubeconfig"
      ? [["ignition", out, "worker", `--kubeconfig=${path}`]]
      : [
          [...renderFlags(folder, out), ...pullSecret, "--check"],
          ["lint", path],
          ["lint", path, "-o", "sarif"],
          ["show", path],
        ];
  const lines = readFileSync(path, "utf8").split("\n");
  let refusals = 0;
  for (const index of [...lines.keys()].filter((index) => reveals(lines[index], MARKER))) {
    for (const spoil of Object.values(MISTAKES)) {
      const spoilt = spoil(lines[index]);
      writeFileSync(path, lines.with(index, spoilt).join("\n"));
      for (const command of commands) {
        const { status, said } = await say(...command);
        if (status === 2) refusals++;
        // A served config holds secrets by design, and no rule can find one whose key was spoilt into valid text.
        const isResult = status !== 2 && command[0] !== "lint";
        const message = isResult ? said.replace(/^(?:===|--- |\{"ignition)[^]*/m, "") : said;
        expect.soft(reveals(message, MARKER), `${command[0]}\n${message}`).toBe(false);
      }
    }
  }
  expect(refusals).toBeGreaterThan(0);
});
