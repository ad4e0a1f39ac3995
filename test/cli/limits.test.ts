// Past each limit of docs/inputs.md, the refusal names it. The heap is kept small, so that a greedy reader fails.
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { caseFlags, CORPUS, run, scratch } from "../support/cli";

const MIB = 1 << 20;
const env = { NODE_OPTIONS: "--max-old-space-size=384" };

function refusal(...flags: string[]) {
  const out = join(scratch(), "out");
  const { status, stderr } = run(["render", ...caseFlags("none"), `--dest-dir=${out}`, ...flags], { env });
  expect([status, existsSync(out)], stderr).toEqual([2, false]);
  return stderr;
}

const laughs = Array.from({ length: 50 }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level}, *a${level}]\n`);

test.each([
  ["nesting in YAML", () => `a: ${"[".repeat(MIB)}`, "limit of 200 levels"],
  ["nesting in JSON", () => `{"a": ${"[".repeat(10 * MIB)}${"]".repeat(10 * MIB)}}`, "limit of 200 levels"],
  ["aliases", () => `a0: &a0 x\n${laughs.join("")}`, "limit of 500000 values or"],
  ["lines", () => "\r\n".repeat(3 * MIB), "limit of 1000000 lines"],
  ["documents", () => "a: 1\n---\n".repeat(30_000), "limit of 20000 documents"],
  ["lines in a text", () => `a: "${"\\n".repeat(2_000_001)}"`, "limit of 2000000 lines"],
  ["lines by aliases", () => `a: &a "${"\\n".repeat(1000)}"\nb: [${"*a,".repeat(2000)}]`, "limit of 2000000 lines"],
  ["values in YAML", () => `a: [${"1,".repeat(2 * MIB)}]`, "limit of 500000 values"],
  ["values in JSON", () => `{"a": [${"1,".repeat(2 * MIB)}1]}`, "limit of 500000 values"],
  ["unusual YAML", () => `a: !!str b\nc:\n${"- d\n".repeat(100_000)}`, "limit of 100000 tokens"],
])("%s", (_, content, limit) => {
  const stderr = refusal(`--manifests=${scratch({ "a.yaml": content() })}`);
  expect(stderr).toMatch(new RegExp(`a\\.yaml\\S* error: .*${limit}.*\\[limit-exceeded\\]`));
});

test("file size, also of a file without an end", () => {
  const file = join(scratch({ "a.yaml": "" }), "a.yaml");
  truncateSync(file, 64 * MIB + 1);
  const stderr = refusal(`--manifests=${file}`, "--root-ca=/dev/zero");
  expect(stderr.match(/file size limit of 64 MiB/g)).toHaveLength(2);
});

test.each([
  ["recursion", '{{define "a"}}{{template "a" .}}{{end}}{{template "a" .}}', "levels of template recursion"],
  ["nesting", "{{if 1}}".repeat(10_000), "levels of nested actions"],
  ["a runaway loop", "{{range 1000000000}}{{range 1000000000}}{{end}}{{end}}", "steps and iterations"],
  ["runaway output", `{{range 100000}}${"x".repeat(1000)}{{end}}`, "MiB of output"],
  ["text that doubles", '{{$a := "x"}}{{range 60}}{{$a = print $a $a}}{{end}}', "passed through functions"],
  ["size", "x".repeat(2 * MIB), "MiB for one template"],
])("a template's %s", (_, template, limit) => {
  const templates = scratch();
  cpSync(join(CORPUS, "stand-in-templates"), templates, { recursive: true });
  writeFileSync(join(templates, "common/_base/files/odd.yaml"), template);
  expect(refusal(`--templates=${templates}`)).toMatch(new RegExp(`odd\\.yaml\\S* error: .*${limit}.*limit-exceeded`));
});

test("unpacked size: a command that needs the contents refuses, and render, which does not, warns", () => {
  // Members of a gzip file may follow one another, which makes 1 GiB cheap to build.
  const packed = Buffer.concat(Array(1024).fill(gzipSync(Buffer.alloc(MIB))));
  const contents = { compression: "gzip", source: `data:;base64,${packed.toString("base64")}` };
  const config = {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name: "50-big", labels: { "machineconfiguration.openshift.io/role": "worker" } },
    spec: { config: { ignition: { version: "3.2.0" }, storage: { files: [{ path: "/etc/big", contents }] } } },
  };
  const cwd = scratch({ "big.json": JSON.stringify(config) });
  const named = expect.stringMatching(/limit of 64 MiB.*\[limit-exceeded\]/);
  expect(run(["show", "big.json", "/etc/big"], { cwd, env })).toMatchObject({ status: 2, stdout: "" });
  const flags = [...caseFlags("none"), "--manifests=big.json", "--dest-dir=out"];
  expect(run(["render", ...flags], { cwd, env })).toMatchObject({ status: 0, stderr: named });
});

test("a flood of one mistake is cut short, and counted", () => {
  const head = "apiVersion: machineconfiguration.openshift.io/v1\nkind: MachineConfig\nspec:\n  kernelArguments:\n";
  const stderr = refusal(`--manifests=${scratch({ "a.yaml": head + "  - 1\n".repeat(5000) })}`);
  expect(stderr.match(/\[wrong-type\]/g)).toHaveLength(100);
  expect(stderr).toContain("not shown: 4900.");
});

test("a pipe in a folder is not waited on, nor a circle of links followed", () => {
  const [withPipe, withCircle] = [scratch(), scratch()];
  expect(spawnSync("mkfifo", [join(withPipe, ".pipe")]).status).toBe(0);
  symlinkSync(".pipe", join(withPipe, "a.yaml"));
  symlinkSync("b.yaml", join(withCircle, "b.yaml"));
  const stderr = refusal(`--manifests=${withPipe}`, `--manifests=${withCircle}`);
  expect(stderr).toMatch(/a\.yaml: .*not a regular file[^]*b\.yaml: .*round in a circle/);
});

test("a long string of escapes needs no memory for each of them", () => {
  const cwd = scratch({ "a.yaml": `apiVersion: a/v1\nkind: Other\na: "${"\\e".repeat(4 * MIB)}"\n` });
  const flags = [...caseFlags("none"), "--manifests=a.yaml", "--dest-dir=out"];
  expect(run(["render", ...flags], { cwd, env: { NODE_OPTIONS: "--max-old-space-size=96" } }).status).toBe(0);
});

test("past the first problems, each has its place but no excerpt", () => {
  const stderr = refusal(`--manifests=${scratch({ "a.yaml": "a: 1\n---\n".repeat(400) })}`);
  expect([stderr.match(/^\S*a\.yaml:\d+:1: error/gm)?.length, stderr.match(/\| a: 1/g)?.length]).toEqual([400, 300]);
});

test("a folder that we wrote is past no limit of ours", () => {
  const config = {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name: "50-long", labels: { "machineconfiguration.openshift.io/role": "worker" } },
    spec: { kernelArguments: [`a${"\n".repeat(1_000_001)}b`] },
  };
  const cwd = scratch({ "long.json": JSON.stringify(config) });
  const render = ["render", ...caseFlags("none"), "--manifests=long.json", "--dest-dir=out"];
  expect(run(render, { cwd }).status).toBe(0);
  expect(run(["lint", "out/components/50-long.yaml"], { cwd }).stdout).toContain("limit of 1000000 lines");
  for (const args of [
    ["show", "out", "/etc/kubernetes/kubelet.conf", "--pool=worker"],
    ["ignition", "out", "worker"],
  ]) {
    expect(run(args, { cwd })).toMatchObject({ status: 0 });
  }
});

function lintOf(config: object) {
  const manifest = {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name: "50-long", labels: { "machineconfiguration.openshift.io/role": "worker" } },
    spec: { config: { ignition: { version: "3.2.0" }, ...config } },
  };
  return run(["lint", "a.json"], { cwd: scratch({ "a.json": JSON.stringify(manifest) }) });
}

test("a unit or a drop-in that no cluster could store is refused", () => {
  const contents = "# a line\n".repeat(MIB / 4);
  const units = [{ name: "a.service", contents, dropins: [{ name: "b.conf", contents }] }];
  const { status, stdout } = lintOf({ systemd: { units } });
  expect(status).toBe(1);
  for (const name of ["a.service", "b.conf"]) expect(stdout).toContain(`"${name}" is past the limit of 2 MiB`);
});

test.each(["\n", "\r"])("the node checks name a text past their limit, and still read the others", (lineEnd) => {
  const file = (path: string, text: string) => ({
    path,
    contents: { compression: "gzip", source: `data:;base64,${gzipSync(text).toString("base64")}` },
  });
  const files = [file("/etc/sysctl.d/a.conf", `x${lineEnd}`.repeat(200_001)), file("/etc/sysctl.d/b.conf", "x\n")];
  const { stdout } = lintOf({ storage: { files } });
  expect(stdout).toMatch(/"\/etc\/sysctl.d\/a.conf" were not checked: .* 200000 lines/);
  expect(stdout).toMatch(/line 1 of "\/etc\/sysctl.d\/b.conf"/);
});
