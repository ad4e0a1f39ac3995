import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import schema from "../../schemas/fleet.schema.json";
import { render } from "../../src/library";
import { fleetResult } from "../../src/views/fleet/group";
import { fleetMarkdown } from "../../src/views/fleet/text";
import { readTree, ROOT, run, runProcess, scratch } from "../support/cli";
import { TEMPLATES } from "../support/installer";

/** A copy of the example, one folder below the working one. */
function example() {
  const cwd = scratch();
  cpSync(join(ROOT, "examples/ci"), join(cwd, "ci"), { recursive: true });
  const at = (path) => join(cwd, "ci", path);
  return {
    cwd,
    at,
    edit: (path, from, to) => writeFileSync(at(path), readFileSync(at(path), "utf8").replaceAll(from, to)),
    fleet: (command, ...more) => run(["fleet", command, "ci/fleet.yaml", ...more], { cwd }),
  };
}

const statusesOf = ({ stdout }) => JSON.parse(stdout).clusters.map(({ name, status }) => `${name} ${status}`);

test("each change is told once, a failure stops no other cluster, and threads change nothing", async () => {
  const { cwd, at, edit, fleet } = example();
  expect(fleet("check")).toMatchObject({ status: 1, stdout: expect.stringContaining("not known  3 clusters") });
  expect(fleet("render")).toMatchObject({ status: 0, stderr: "" });
  expect(fleet("check")).toMatchObject({ status: 0, stdout: expect.stringContaining("3 clusters: 3 up to date.") });
  const alone = {
    payloadVersion: "4.20",
    installConfig: at("clusters/edge-1/install-config.yaml"),
    manifests: [at("common")],
  };
  expect(readFileSync(at("golden/edge-1.txt"), "utf8")).toBe(render(alone).snapshot);

  edit("common/chrony.yaml", "time.example", "clock.example");
  edit("clusters/edge-2/install-config.yaml", "admin@", "operator@");
  const changed = fleet("check");
  expect(changed.status).toBe(1);
  await expect(changed.stdout).toMatchFileSnapshot("golden/fleet-check.txt");

  edit("clusters/lab/install-config.yaml", "baseDomain", "domain");
  const failed = fleet("check", "-o", "markdown");
  expect(failed.status).toBe(2);
  await expect(failed.stdout).toMatchFileSnapshot("golden/fleet-check.md");
  expect(fleet("check", "-o", "html").stdout).toContain("edge-2");
  const inThreads = (...args) => runProcess(["fleet", ...args, "ci/fleet.yaml", "--threads=2"], { cwd });
  expect(inThreads("check", "-o", "markdown")).toEqual(failed);

  expect(inThreads("render").status).toBe(2);
  expect(statusesOf(fleet("check", "-o", "json"))).toEqual(["lab failed", "edge-1 ok", "edge-2 ok"]);
});

test("every form gives each reason for an approximate fidelity once, with its clusters", () => {
  const { edit, fleet } = example();
  const inputs = { imageReferences: "examples/image-references.yaml", rootCa: "examples/root-ca.crt" };
  const lines = Object.entries(inputs).map(([key, path]) => `${key}: ${JSON.stringify(join(ROOT, path))}`);
  edit("fleet.yaml", 'payloadVersion: "4.20"', [...lines, `templates: ${JSON.stringify(TEMPLATES)}`].join("\n  "));
  const check = (format) => fleet("check", "--shard=2/2", "-o", format).stdout;
  expect(JSON.parse(fleet("render", "-o", "json").stdout).fidelityReasons).toContainEqual({
    reason: expect.stringContaining("No FeatureGate lists"),
    fix: expect.stringContaining("--release"),
    clusters: ["lab", "edge-1", "edge-2"],
  });
  for (const format of ["text", "markdown", "html"]) {
    expect(check(format)).toMatch(/No FeatureGate lists[^]*Pass --release/);
  }
});

test("golden folders work in a fleet, and a cluster with no output fails", () => {
  const { at, edit, fleet } = example();
  edit("fleet.yaml", "snapshot: golden/lab.txt", "destDir: golden/lab\n  redact: true");
  edit("fleet.yaml", "  snapshot: golden/edge-1.txt\n", "");
  expect(fleet("render").stdout).toMatch(/ci\/fleet.yaml:\d+:3: error: This cluster has neither snapshot nor destDir/);
  expect(Object.values(readTree(at("golden"))).join()).not.toContain("ZXhhbXBsZTpleGFtcGxl");
  expect(fleet("check", "--cluster=lab").status).toBe(0);
  rmSync(at("golden/lab/user-data/worker.ign"));
  const { status, stdout } = fleet("check", "--cluster=lab");
  expect([status, stdout]).toEqual([1, expect.stringContaining("user-data/worker.ign is missing")]);
});

test("lint tells a shared finding once, and the shards part the clusters", () => {
  const { at, edit, fleet } = example();
  edit("common/chrony.yaml", "0644", "644");
  const { status, stdout } = fleet("lint", "-o", "json");
  const found = JSON.parse(stdout).findings.map(({ file, line, clusters }) => `${file}:${line} ${clusters}`);
  expect([status, ...found]).toEqual([1, ...[14, 31].map((line) => `ci/common/chrony.yaml:${line} lab,edge-1,edge-2`)]);
  expect(existsSync(at("golden"))).toBe(false);
  const shards = ["1/2", "2/2", "4/4"].map((shard) => statusesOf(fleet("lint", "-ojson", `--shard=${shard}`)));
  expect(shards).toEqual([["lab differs", "edge-2 differs"], ["edge-1 differs"], []]);
});

test.each([
  ["  manifests: [common]", "  manifest: [common]", /fleet.yaml:6:3: error: Unknown key[^]*Did you mean manifests/],
  ["name: edge-2", "name: edge-1", /fleet.yaml:15:9: error: The cluster edge-1 has this name already/],
  ["golden/edge-2.txt", "golden/../golden/lab.txt", /error: The cluster lab has this snapshot already/],
  ['"4.20"', "4.20", /fleet.yaml:5:19: error: .*must be text[^]*in quotes/],
  ["formatVersion: 1", "formatVersion: 2", /format-too-new/],
  ["- name: lab\n ", "-", /error: clusters\[0\].name is missing/],
  ["[common]", "[common]\n  disable: [no-such-code]", /fleet.yaml:7:12: error: There is no diagnostic/],
  ["edge-1", "edge-3", /The fleet has no cluster "edge-1"/],
])("a fleet file with %j as %j is refused whole", (from, to, says) => {
  const { at, edit, fleet } = example();
  edit("fleet.yaml", from, to);
  expect(fleet("render", "--cluster=edge-1")).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(says) });
  expect(existsSync(at("golden"))).toBe(false);
});

test("the fleet file takes the library's options", () => {
  const refusal = (() => {
    try {
      return render({ ["?".repeat(40)]: 1 });
    } catch (error) {
      return error.diagnostics[0].fix;
    }
  })();
  const options = refusal.replace(/^Use one of |\.$/g, "").split(", ");
  const wanted = ["name", ...options.filter((name) => !["files", "imageFlags"].includes(name))];
  expect(Object.keys(schema.definitions.options.properties).sort()).toEqual(wanted.sort());
});

test("a thousand clusters that all differ fit one comment, with the worst first", () => {
  const outcomes = Array.from({ length: 1000 }, (_, number) => {
    const action = number === 999 ? "reboot" : "restart";
    const change = (name, diff) => ({
      kind: "file",
      name,
      change: "changed",
      details: [],
      diff,
      action,
      steps: [],
      reason: "",
    });
    const changes = [change("/etc/all", "+all\n"), change("/etc/own", `+${"`".repeat(5)}${number}\n`.repeat(50))];
    const summary = { name: `site-${number}`, status: "differs", action, pools: [] };
    return { summary, findings: [], pools: [{ name: "master", action, steps: [], changes, notes: [] }] };
  });
  const result = fleetResult("check", outcomes);
  expect(result.changes.slice(0, 3).map(({ clusters }) => clusters.length)).toEqual([1, 999, 1]);
  const comment = fleetMarkdown(result);
  expect(comment.length).toBeLessThan(65_000);
  expect(comment).toMatch(/\*\*reboot\*\* \| 1 \| `site-999`[^]*and 989 more[^]*Left out for length: \d+ more parts/);
});
