// Bad input, as its author sees it: every problem at once, and nothing written.
import { spawnSync } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { BIN, CORPUS, run, scratch } from "../support/cli";

const SECRET = "c2VjcmV0LW1hcmtlcg";
const HEAD = "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\n";
const GOOD = {
  "install-config.yaml": readFileSync(join(CORPUS, "cases/none/install-config.yaml")),
  "image-references": readFileSync(join(CORPUS, "releases/4.20/image-references")),
  "ca.crt": readFileSync(join(CORPUS, "tls/root-ca.crt")),
  "day0/.keep": "",
};
const FLAGS =
  "--install-config=install-config.yaml --image-references=image-references --root-ca=ca.crt --manifests=day0";

const CASES: Record<string, [files: object, ...flags: string[]]> = {
  together: [
    {
      "install-config.yaml": `apiVersion: v1
baseDomain: example.com
metadata:
  name: My_Cluster
netwroking: {}
networking:
  machineNetwork:
  - cidr: 10.0.0.5/16
platform:
  none: {}
publish: external
`,
      "day0/tab.yaml": `${HEAD}metadata:\n\tname: a\n`,
      "day0/types.yaml": `${HEAD}metadata:\n  name: a\n  name: b\nspec:\n  fips: "true"\n  kernelArguments: nosmt\n`,
      "day0/butane.yaml": "variant: fcos\nversion: 4.20.0\n",
    },
  ],
  "missing-files": [{}, "--install-config=a", "--image-references=b", "--root-ca=c", "--manifests=d", "--templates=e"],
  "swapped-files": [{}, "--install-config=image-references", "--image-references=ca.crt", "--root-ca=image-references"],
  "stdin-twice": [{}, "--install-config=-", "--root-ca=-"],
  pasted: [
    {
      "day0/comment.json": '// by hand\n{"kind": "MachineConfig"}\n',
      "day0/conflict.yaml": `${HEAD}<<<<<<< HEAD\nspec: {}\n=======\n>>>>>>> other\n`,
      "day0/fence.yaml": `\`\`\`yaml\n${HEAD}\`\`\`\n`,
      "day0/latin1.yaml": Buffer.from(`${HEAD}# größe\n`, "latin1"),
      "day0/no-break.yaml": `${HEAD}metadata:\n\u00a0\u00a0name:\u00a0a\nspec: {}\n`,
      "day0/template.yaml": `${HEAD}metadata:\n  name: {{ name }}\n`,
    },
  ],
  secrets: [
    {
      "install-config.yaml": `apiVersion: v1
baseDomain: example.com
metadata: {name: a}
platform: {none: {}}
proxy:
  httpProxy: socks://user:${SECRET}@proxy.example.com
pulSecret: '{"auths":{"a":{"auth":"${SECRET}"}}}'
sshKey: "-----BEGIN OPENSSH PRIVATE KEY----- ${SECRET}"
`,
      "day0/header.yaml": `${HEAD}spec:\n  kernelType: [Bearer ${SECRET}]\n`,
      "day0/open-quote.yaml": `apiVersion: v1\nkind: Secret\ndata:\n  anything: "${SECRET}\n`,
      "day0/source.yaml": `${HEAD}spec:\n  config:\n    source: data:;base64,${SECRET}: x\n`,
    },
  ],
  "control-characters": [
    {
      "day0/\x1b[2Jname.yaml": `${HEAD}"\\e[31mkey\\n::error::": 1\nspec: {fips: "\u202ea"}\n`,
      "day0/raw.yaml": `${HEAD}metadata:\n  name: \x1b]0;title\x07\n`,
    },
  ],
};

test.each(Object.entries(CASES))("%s", async (name, [files, ...flags]) => {
  const cwd = scratch({ ...GOOD, ...files });
  const { status, stdout, stderr } = run(["render", ...FLAGS.split(" "), ...flags, "--dest-dir=out"], { cwd });
  expect([status, stdout]).toEqual([2, ""]);
  expect(readdirSync(cwd)).not.toContain("out");
  expect(stderr).not.toContain(SECRET);
  expect(stderr).not.toMatch(/(?!\n)\p{Cc}|\u202e/u);
  await expect(stderr).toMatchFileSnapshot(`golden/refusal-${name}.txt`);
});

test("nor can the summary of a render drive a terminal", () => {
  const cwd = scratch(GOOD);
  const { stdout } = run(["render", ...FLAGS.split(" "), "--payload-version=4.20.0\x1b[2J", "--dest-dir=out"], { cwd });
  expect(stdout).toContain("4.20.0\\u001b[2J");
});

test.each(["", "-"])("%j is no folder to write to", (folder) => {
  const cwd = scratch(GOOD);
  const before = readdirSync(cwd);
  for (const command of [`render ${FLAGS} --dest-dir`, "extract 127.0.0.1:1/release:1 --to"]) {
    const { status, stderr } = run([...command.split(" "), folder], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/^error: --(dest-dir|to) .*\[flag-/)]);
  }
  expect(readdirSync(cwd)).toEqual(before);
});

test("a result that cannot be printed is an error that says so", () => {
  const readOnly = openSync(BIN, "r");
  onTestFinished(() => closeSync(readOnly));
  const { status, stderr } = spawnSync(process.execPath, [BIN, "--version"], { stdio: ["ignore", readOnly, "pipe"] });
  expect([status, String(stderr)]).toEqual([2, expect.stringContaining("Cannot print the result")]);
});

test("an install-config among the manifests is recognised", () => {
  const args = ["render", ...FLAGS.split(" "), "--manifests=install-config.yaml", "--dest-dir=out"];
  expect(run(args, { cwd: scratch(GOOD) }).stderr).toContain("This looks like an install-config");
});
