import {
  appendFileSync,
  chmodSync,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkTree as checkFiles, formatTreeDifference } from "../../src/views/diff/check-tree";
import { caseFlags, readTree, run, scratch } from "../support/cli";
import { file, folderOf, mc, rendered, rendering } from "./support";
import { plainFilesOf } from "../../src/host/disk";

const checkTree = (folder, files) => checkFiles(folder, files, plainFilesOf(folder));

const motd = (text) => ({ "motd.yaml": mc({ files: [file("/etc/motd", text)] }) });
const statuses = (difference) =>
  difference.files.map(({ status, path }) => `${status} ${path.replace(/[0-9a-f]{32}/, "X")}`);

test.each([false, true])("what git does to a tree is no difference (redact: %s)", (redact) => {
  const folder = rendered({}, { redact });
  for (const [path, text] of Object.entries(readTree(folder))) {
    writeFileSync(join(folder, path), text.replaceAll("\n", "\r\n"));
    chmodSync(join(folder, path), 0o664);
  }
  writeFileSync(join(folder, "README.md"), "Golden files.");
  expect(checkTree(folder, rendering({}, { redact }).files)).toBeUndefined();
  const changed = checkTree(folder, rendering(motd("a"), { redact }).files);
  expect(changed?.pools.flatMap(({ changes }) => changes.map(({ name }) => name))).toEqual(["/etc/motd"]);
});

test("lists changed, missing and stale files after the decoded diff", () => {
  const difference = checkTree(rendered(motd("old\n")), rendering(motd("new\n")).files);
  expect(statuses(difference).sort()).toEqual([
    "changed components/50-test.yaml",
    "changed machine-pools/worker.yaml",
    "changed render-report.json",
    "missing machine-configs/rendered-worker-X.yaml",
    "stale machine-configs/rendered-worker-X.yaml",
  ]);
  expect(formatTreeDifference(difference)).toMatch(/\n-old\n\+new\n[^]*Out of date: 5 files/);
});

test("shows a hand edit, and survives a broken config and a link", () => {
  const { files, report } = rendering();
  const folder = rendered();
  const [pod, config] = [
    "bootstrap/machineconfigoperator-bootstrap-pod.yaml",
    `machine-configs/${report.pools[0].renderedConfig}.yaml`,
  ];
  appendFileSync(join(folder, pod), "# edited\n");
  writeFileSync(join(folder, config), "<<<<<<< HEAD\n: [");
  const outside = join(scratch(), "worker.ign");
  renameSync(join(folder, "user-data/worker.ign"), outside);
  symlinkSync(outside, join(folder, "user-data/worker.ign"));
  const difference = checkTree(folder, files);
  expect(statuses(difference)).toEqual([
    `changed ${pod}`,
    "changed machine-configs/rendered-master-X.yaml",
    "missing user-data/worker.ign",
  ]);
  expect(formatTreeDifference(difference)).toContain("\n-# edited\n");
});

test("a secret that another release digested differently is out of date, and reboots nothing", () => {
  const inputs = motd("password=x\n");
  const folder = rendered(inputs, { redact: true });
  for (const [path, text] of Object.entries(readTree(folder))) {
    writeFileSync(join(folder, path), text.replace(/(?<=password%3Dredacted-)\w{32}/, "0".repeat(32)));
  }
  const difference = checkTree(folder, rendering(inputs, { redact: true }).files);
  expect(statuses(difference)).toContain("changed components/50-test.yaml");
  expect(difference?.pools.flatMap(({ changes }) => changes)).toEqual([]);
});

test("says so if only one side is redacted, or if there is no report", () => {
  const folder = rendered({}, { redact: true });
  const { files } = rendering();
  expect(checkTree(folder, files)).toMatchObject({ action: "none", notes: [expect.stringMatching(/with --redact/)] });
  rmSync(join(folder, "render-report.json"));
  expect(checkTree(folder, files)?.notes).toEqual([expect.stringMatching(/no readable render-report/)]);
});

test("render --check writes nothing, and answers by its exit status", () => {
  const golden = join(scratch(), "golden");
  const render = (...flags) => run(["render", ...caseFlags("none"), "--redact", `--dest-dir=${golden}`, ...flags]);
  expect([render("--check").status, existsSync(golden)]).toEqual([1, false]);
  render();
  const report = readFileSync(join(golden, "render-report.json"));
  const same = render("--check", "-o", "json");
  expect([same.status, JSON.parse(same.stdout)]).toMatchObject([0, { differs: false, files: [] }]);
  const changed = render("--check", "-o", "json", `--manifests=${folderOf(motd("new"))}`);
  expect([changed.status, JSON.parse(changed.stdout)]).toMatchObject([1, { differs: true, action: "reboot" }]);
  expect(readFileSync(join(golden, "render-report.json"))).toEqual(report);
});

test("a report from before inCluster is still up to date", () => {
  const folder = rendered({});
  const path = join(folder, "render-report.json");
  const report = JSON.parse(readFileSync(path, "utf8"));
  for (const pool of report.pools) expect(pool.inCluster && delete pool.inCluster).toBe(true);
  writeFileSync(path, `${JSON.stringify(report, undefined, 2)}\n`);
  expect(checkTree(folder, rendering({}).files)).toBeUndefined();
});

test("a report from before a kernel type had an origin is still up to date", () => {
  const manifests = { "realtime.yaml": mc({ spec: { kernelType: "realtime" } }) };
  const folder = rendered(manifests);
  const path = join(folder, "render-report.json");
  const report = JSON.parse(readFileSync(path, "utf8"));
  expect(report.origins.filter((origin) => origin.kernelType && delete origin.kernelType)).toHaveLength(1);
  writeFileSync(path, `${JSON.stringify(report, undefined, 2)}\n`);
  expect(checkTree(folder, rendering(manifests).files)).toBeUndefined();
});

test("a report's messages do not make it out of date, and its facts do", () => {
  const folder = rendered({});
  const path = join(folder, "render-report.json");
  const report = JSON.parse(readFileSync(path, "utf8"));
  const withReport = (changes) => {
    writeFileSync(path, `${JSON.stringify({ ...report, ...changes }, undefined, 2)}\n`);
    return checkTree(folder, rendering({}).files);
  };
  const diagnostics = [{ severity: "warning", code: "file-mode", message: "Older words.", fix: "An older fix." }];
  expect(withReport({ diagnostics, fidelityReasons: [{ reason: "Older words." }] })).toBeUndefined();
  const pools = report.pools.map((pool) => ({ ...pool, inCluster: "rendered-other" }));
  for (const changes of [{ fidelity: "preview" }, { pools }, { origins: [] }])
    expect(statuses(withReport(changes))).toEqual(["changed render-report.json"]);
});
