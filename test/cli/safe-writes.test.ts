import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BIN, caseFlags, readTree, ROOT, run, scratch } from "../support/cli";

const command = (name, out, ...more) => ["render", ...caseFlags(name), `--dest-dir=${out}`, ...more];

function rendered(name, out = join(scratch(), "out")) {
  expect(run(command(name, out)).status).toBe(0);
  return out;
}

test("an earlier run's files go, with their folders, and the user's stay", () => {
  const out = rendered("baremetal");
  writeFileSync(join(out, "manifests/mine.yaml"), "mine");
  rendered("none", out);
  expect(readTree(out)).toEqual({ ...readTree(rendered("none")), "manifests/mine.yaml": "mine" });
  expect(existsSync(join(out, "baremetal"))).toBe(false);
});

test("a file that we did not write is not replaced", () => {
  const out = scratch({ "machine-pools/worker.yaml": "mine" });
  const { status, stderr } = run(command("none", out));
  expect([status, readTree(out)]).toEqual([2, { "machine-pools/worker.yaml": "mine" }]);
  expect(stderr).toContain("[output-conflict]");
});

test("a link in place of a folder is not followed, to write or to remove", () => {
  const elsewhere = scratch({ "manifests/coredns.yaml": "theirs" });
  const out = rendered("baremetal");
  rmSync(join(out, "baremetal"), { recursive: true });
  symlinkSync(elsewhere, join(out, "baremetal"));
  expect(run(command("baremetal", out)).stderr).toContain("[output-conflict]");
  rendered("none", out);
  expect(readTree(elsewhere)).toEqual({ "manifests/coredns.yaml": "theirs" });
});

test("a link in place of one of our files is replaced, not written through", () => {
  const elsewhere = scratch({ target: "theirs" });
  const out = rendered("none");
  rmSync(join(out, "machine-pools/worker.yaml"));
  symlinkSync(join(elsewhere, "target"), join(out, "machine-pools/worker.yaml"));
  expect(readTree(rendered("none", out))).toEqual(readTree(rendered("none")));
  expect(readTree(elsewhere)).toEqual({ target: "theirs" });
});

test("a report that lists a path outside the folder is refused", () => {
  const parent = scratch({ victim: "theirs" });
  const out = rendered("none", join(parent, "out"));
  const report = JSON.parse(readFileSync(join(out, "render-report.json"), "utf8"));
  report.files.push({ path: "../victim", sha256: "" });
  writeFileSync(join(out, "render-report.json"), JSON.stringify(report));
  expect(run(command("none", out)).status).toBe(2);
  expect(readFileSync(join(parent, "victim"), "utf8")).toBe("theirs");
});

test("a file is removed only if it is as we wrote it, whatever the report lists", () => {
  const out = rendered("baremetal");
  const report = JSON.parse(readFileSync(join(out, "render-report.json"), "utf8"));
  report.files.push({ path: "notes.txt", sha256: report.files[0].sha256 });
  writeFileSync(join(out, "render-report.json"), JSON.stringify(report));
  const mine = { "notes.txt": "mine", "baremetal/manifests/coredns.yaml": "edited" };
  for (const [path, text] of Object.entries(mine)) writeFileSync(join(out, path), text);

  const { status, stderr } = run(command("none", out));
  expect([status, stderr.match(/\[output-kept\]/g)?.length]).toEqual([0, 2]);
  expect(readTree(out)).toEqual({ ...readTree(rendered("none")), ...mine });
});

test.runIf(existsSync("/proc/self"))("a folder that cannot be made is an error, not a wait", () => {
  expect(run(command("none", "/proc/mco-render/out")).stderr).toContain("[write-failed]");
});

test("a MachineConfig's name cannot place a file elsewhere", () => {
  const config = (name) => ({
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "MachineConfig",
    metadata: { name, labels: { "machineconfiguration.openshift.io/role": "worker" } },
  });
  const names = ["../../escape", "/absolute", "x".repeat(300), "twin", "twin"];
  const manifests = scratch({ "names.json": names.map((name) => JSON.stringify(config(name))).join("\n") });
  const parent = scratch();
  expect(run(command("none", join(parent, "out"), `--manifests=${manifests}`)).status).toBe(0);
  expect(readdirSync(parent)).toEqual(["out"]);
  const plain = readdirSync(join(rendered("none"), "components"));
  expect(readdirSync(join(parent, "out/components"))).toHaveLength(plain.length + names.length);
});

test("nor can a pool's name, or a unit's", () => {
  const head = (kind, name) => ({
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind,
    metadata: { name, labels: { "machineconfiguration.openshift.io/role": "worker" } },
  });
  const machineConfigSelector = { matchLabels: { "machineconfiguration.openshift.io/role": "worker" } };
  const systemd = { units: [{ name: "../../../escape.service", contents: "[Unit]" }] };
  for (const manifest of [
    { ...head("MachineConfigPool", "../../escape"), spec: { machineConfigSelector } },
    { ...head("MachineConfig", "50-unit"), spec: { config: { ignition: { version: "3.2.0" }, systemd } } },
  ]) {
    const parent = scratch();
    const manifests = scratch({ "a.json": JSON.stringify(manifest) });
    const { stderr } = run(command("none", join(parent, "a/b/out"), `--manifests=${manifests}`));
    expect(stderr).not.toContain("internal-error");
    expect(Object.keys(readTree(parent)).filter((path) => !path.startsWith("a/b/out/"))).toEqual([]);
  }
});

test("files with secrets are for their owner alone", () => {
  const out = rendered("none");
  const holders = Object.entries(readTree(out)).filter(([, text]) => /ZmFrZTpmYWtl|dockerconfigjson/.test(text));
  expect(holders.length).toBeGreaterThan(2);
  for (const [path] of holders) expect([path, statSync(join(out, path)).mode & 0o777]).toEqual([path, 0o600]);
});

test("a write that fails for lack of room leaves the earlier output", () => {
  const out = rendered("none");
  const before = readTree(out);
  const limited = ["-c", 'ulimit -f 2; exec "$@"', "sh", process.execPath, BIN, ...command("baremetal", out)];
  const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
  expect([status, readTree(out)]).toEqual([2, before]);
  expect(stderr).toContain("[write-failed]");
});

test("nor does show --root leave half a tree", () => {
  const [out, parent] = [rendered("none"), scratch()];
  const show = [BIN, "show", out, "--pool=master", `--root=${join(parent, "a/root")}`];
  const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 1; exec "$@"', "sh", process.execPath, ...show]);
  expect([status, readdirSync(parent)]).toEqual([2, []]);
  expect(String(stderr)).toContain("[write-failed]");
});

test.each([
  [["render", ...caseFlags("none"), "--dest-dir"]],
  [["show", join(ROOT, "examples/custom-pool/manifests/motd.yaml"), "--pool=worker", "--root"]],
  [["extract", "127.0.0.1:1/release:1", "--to"]],
])("%# neither - nor nothing names a folder", (args) => {
  const cwd = scratch();
  expect(run([...args, "-"], { cwd }).stderr).toContain("cannot be standard output. [flag-invalid]");
  expect(run([...args, ""], { cwd }).stderr).toContain("is empty. [flag-missing]");
  expect(readdirSync(cwd)).toEqual([]);
});

test.each([
  ["writeFileSync", 3, "earlier"],
  ["renameSync", 1, "earlier"],
  ["renameSync", 6, "unreported"],
  ["unlinkSync", 1, "new"],
  ["rmSync", 1, "new"],
])("a run killed at %s number %i leaves the %s tree, and the next recovers", (call, count, left) => {
  const killer = `const fs = require("fs"), real = fs.${call}; let calls = 0;
    fs.${call} = (...args) => ++calls === ${count} ? process.kill(process.pid, "SIGKILL") : real(...args);`;
  const out = rendered("baremetal");
  const trees = { earlier: readTree(out), new: readTree(rendered("vsphere")) };
  const env = { NODE_OPTIONS: `--require=${join(scratch({ "killer.cjs": killer }), "killer.cjs")}` };
  expect(run(command("vsphere", out), { env }).status).toBe(null);

  const visible = Object.fromEntries(Object.entries(readTree(out)).filter(([path]) => !path.startsWith(".")));
  if (left === "unreported") expect(visible).not.toHaveProperty(["render-report.json"]);
  else expect(visible).toEqual(trees[left]);
  expect(readTree(rendered("none", out))).toEqual(readTree(rendered("none")));
});

test("runs on one folder take turns", async () => {
  const out = join(scratch(), "out");
  mkdirSync(out);
  const names = ["none", "baremetal", "vsphere", "nutanix"];
  const runs = names.map((name) =>
    once(spawn(process.execPath, [BIN, ...command(name, out)], { stdio: "ignore" }), "exit"),
  );
  expect((await Promise.all(runs)).map(([status]) => status)).toEqual([0, 0, 0, 0]);
  expect(names.map((name) => readTree(rendered(name)))).toContainEqual(readTree(out));
});

test("show --root finishes its write on Ctrl-C", () => {
  const sender = `const fs = require("fs"), real = fs.chmodSync;
    fs.chmodSync = (...args) => (process.kill(process.pid, "SIGINT"), real(...args));`;
  const env = { NODE_OPTIONS: `--require=${join(scratch({ "sender.cjs": sender }), "sender.cjs")}` };
  const root = scratch();
  const show = ["show", "examples/custom-pool/manifests/motd.yaml", "--pool=worker", `--root=${root}`];
  expect([run(show, { env }).status, Object.keys(readTree(root))]).toEqual([0, ["etc/motd"]]);
});
