// What needs no registry. test/e2e/extract.test.ts has the rest, with the real oc.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { FOLDER } from "../engine/images/support";
import { BIN, CORPUS, readTree, run, scratch } from "../support/cli";

const RELEASE = "127.0.0.1:1/ocp/release:4.20.0";

/** An environment whose only program is an `oc` that runs this script. */
function withOc(script: string) {
  const folder = scratch({ oc: `#!${process.execPath}\n${script}` });
  chmodSync(join(folder, "oc"), 0o755);
  return { PATH: folder };
}
const FAILS = 'console.error("error: manifest unknown"); process.exitCode = 1;';

test("without oc it says so, and leaves nothing", () => {
  const cwd = scratch();
  const { status, stderr } = run(["extract", RELEASE, "--to", "a/b"], { cwd, env: { PATH: scratch() } });
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr).toContain("runs oc, which is not on the PATH");
});

test("a failure shows oc's words, and leaves an earlier folder whole", () => {
  const to = scratch();
  cpSync(FOLDER, to, { recursive: true });
  const { status, stderr } = run(["extract", RELEASE, "--to", to], { env: withOc(FAILS) });
  expect([status, readTree(to), readdirSync(to)]).toEqual([2, readTree(FOLDER), readdirSync(FOLDER)]);
  expect(stderr).toContain("  | error: manifest unknown");
});

test.each([{ "notes.txt": "mine" }, { "release.json": "{}" }, { "templates/mine.yaml": "" }])(
  "a folder with %j is left alone",
  (files) => {
    const to = scratch(files as unknown as Record<string, string>);
    const { status, stderr } = run(["extract", RELEASE, "--to", to], { env: withOc(FAILS) });
    expect([status, readTree(to)]).toEqual([2, files]);
    expect(stderr).toContain("[extract-destination]");
  },
);

test("so is an earlier release folder that the user has added to", () => {
  const to = scratch();
  cpSync(FOLDER, to, { recursive: true });
  writeFileSync(join(to, "notes.txt"), "mine");
  expect(run(["extract", RELEASE, "--to", to], { env: withOc(FAILS) }).stderr).toContain('holds "notes.txt"');
});

test.each(["--help", "file://release", "4.20.0", "me:hunter2@127.0.0.1:1/release"])(
  "%s is no release image",
  (reference) => {
    const { status, stderr } = run(["extract", "--to", scratch(), "--", reference], { env: withOc(FAILS) });
    expect(status).toBe(2);
    expect(stderr).toContain("[image-reference-invalid]");
    expect(stderr).not.toContain("hunter2");
  },
);

test("a file with no mirror set is refused", () => {
  const cwd = scratch({ "idms.yaml": "apiVersion: v1\nkind: Namespace\n" });
  const { stderr } = run(["extract", RELEASE, "--to=out", "--idms-file=idms.yaml"], { cwd, env: withOc(FAILS) });
  expect(stderr).toMatch(/idms.yaml:1:1.*\[mirror-set-invalid\]/);
});

test.each(["SIGINT", "SIGTERM"] as const)("%s leaves nothing", async (signal) => {
  const [cwd, started] = [scratch(), join(scratch(), "started")];
  const env = withOc(`require("fs").writeFileSync(${JSON.stringify(started)}, ""); setInterval(() => {}, 1000);`);
  const child = spawn(process.execPath, [BIN, "extract", RELEASE, "--to=out"], { cwd, env, stdio: "ignore" });
  await vi.waitUntil(() => existsSync(started), { timeout: 30_000 });
  child.kill(signal);
  const [status] = await once(child, "exit");
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
});

test("a folder of format 1 renders at release fidelity", () => {
  const inputs = [
    `--install-config=${join(CORPUS, "cases/none/install-config.yaml")}`,
    `--root-ca=${join(CORPUS, "tls/root-ca.crt")}`,
  ];
  const { status, stdout, stderr } = run(["render", `--release=${FOLDER}`, ...inputs, `--dest-dir=${scratch()}`]);
  expect([status, stderr]).toEqual([0, ""]);
  expect(stdout).toMatch(/Fidelity +release/);
});
