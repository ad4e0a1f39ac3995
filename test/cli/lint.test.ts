import Ajv from "ajv";
import addFormats from "ajv-formats";
import { readFileSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { config, pool, yamlOf } from "../engine/checks/support";
import { caseFlags, ROOT, run, scratch } from "../support/cli";

const lint = (args: string[], options: Parameters<typeof run>[1] = {}) =>
  run(["lint", ...args], { ...options, env: { GITHUB_WORKSPACE: "", ...options.env } });
const MISTAKES = ["--payload-version", "4.20", "examples/mistakes"];
const BAD_NAME = yamlOf([config("50_a")]);
const codesIn = (stdout: string) => JSON.parse(stdout).diagnostics.map(({ code }) => code);

test.each(["text", "json", "github"])("-o %s prints findings, and exits 1", async (format) => {
  const { status, stdout, stderr } = lint([...MISTAKES, "-o", format]);
  expect([status, stderr]).toEqual([1, ""]);
  await expect(stdout).toMatchFileSnapshot(`golden/lint-${format}.txt`);
});

test("a clean run is silent", () => {
  expect(lint(["--strict", "examples/single-node"])).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("a note counts only under --strict", () => {
  const input = yamlOf([pool("infra")]);
  expect(lint(["-"], { input })).toMatchObject({ status: 0, stdout: expect.stringContaining("<stdin>:4:9: note:") });
  expect(lint(["-", "--strict"], { input })).toMatchObject({ status: 1, stdout: expect.stringContaining(": error:") });
});

test("a file that does not parse is a finding, and the others are still checked", () => {
  const { status, stdout } = lint([scratch({ "a.yaml": "a: [", "b.yaml": BAD_NAME }), "-o", "json"]);
  expect([status, codesIn(stdout)]).toEqual([1, ["syntax", "machine-config-name"]]);
});

test("subfolders are read once each, and their namesakes all count", () => {
  const folder = scratch({ "a/x.yaml": BAD_NAME, "b/c/x.yaml": yamlOf([config("50_b")]), "b/README.md": "# B" });
  symlinkSync(folder, join(folder, "b/loop"));
  const { stdout } = lint([".", "a/x.yaml", "-o", "json"], { cwd: folder });
  expect(JSON.parse(stdout).diagnostics.map(({ file }) => file)).toEqual(["a/x.yaml", "b/c/x.yaml"]);
});

test("golden files and a release folder beside the manifests are passed over", () => {
  const ours = ["golden/render-report.json", "release/release.json", "release/image-references"];
  const files = { "day0/x.yaml": BAD_NAME, "golden/components/x.yaml": BAD_NAME, "release/templates/x.yaml": "{{" };
  const cwd = scratch({ ...files, ...Object.fromEntries(ours.map((path) => [path, "{}"])) });
  const { stdout } = lint([".", "-o", "json"], { cwd });
  expect(JSON.parse(stdout).diagnostics.map(({ file }) => file)).toEqual(["day0/x.yaml"]);
});

test("an install-config among the files is checked as one", () => {
  const good = readFileSync(join(ROOT, "examples/single-node/install-config.yaml"), "utf8");
  const { stdout } = lint([scratch({ "install-config.yaml": `${good}\nfipz: true\n` }), "-o", "json"]);
  expect(codesIn(stdout)).toEqual(["unknown-key"]);
});

test("a release folder picks the release", () => {
  const { status, stdout } = lint(["--release=test/fixtures/release-folder-1", "examples/mistakes", "-o", "json"]);
  expect([status, JSON.parse(stdout).release.version]).toEqual([1, "4.22.0"]);
  expect(codesIn(stdout)).toEqual(["file-mode", "override-loses", "machine-config-no-pool"]);
});

test.each([
  [["nowhere"], /nowhere: error: Cannot read/],
  [["--payload-version=newest", "examples/mistakes"], /"newest" is not a version/],
  [["--release=examples", "examples/mistakes"], /not a release folder/],
  [["--disable=file-mod", "examples/mistakes"], /Did you mean file-mode\?/],
  [[], /missing required argument/],
])("%j cannot be done", (args, message) => {
  expect(lint(args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("--disable is repeatable, and takes commas", () => {
  const disable = ["--disable=file-mode,override-loses", "--disable=machine-config-no-pool"];
  expect(lint([...MISTAKES, ...disable])).toMatchObject({ status: 0, stdout: "" });
});

describe("render", () => {
  const render = (...args: string[]) => run(["render", ...caseFlags("none"), `--dest-dir=${scratch()}`, ...args]);

  test("shows the same warnings", () => {
    const { status, stderr } = render("--manifests=examples/mistakes");
    const headlines = (output: string) => output.match(/^examples.*/gm)?.sort();
    expect([status, headlines(stderr)]).toEqual([0, headlines(lint(MISTAKES).stdout)]);
  });

  test("refuses an unknown code", () => {
    expect(render("--disable=overide-loses")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Did you mean override-loses?"),
    });
  });

  test("follows the annotation for warnings, but not for errors", () => {
    const metadata = { annotations: { "mco-render/disable": "machine-config-name,kernel-type" } };
    const manifests = (spec: object) => scratch({ "a.yaml": yamlOf([config("50_a", {}, { metadata, spec })]) });
    expect(render("--strict", "--manifests", manifests({})).status).toBe(0);
    expect(render("--manifests", manifests({ kernelType: "rt" })).status).toBe(2);
  });
});

test("GitHub annotations are escaped, and name files from the workspace", () => {
  const workspace = scratch({ "site/a,b: 100%.yaml": yamlOf([config("a\n::error::b", {}, { role: "gpu" })]) });
  const { stdout } = lint([".", "-o", "github"], {
    cwd: join(workspace, "site"),
    env: { GITHUB_WORKSPACE: workspace },
  });
  const starts = stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(",line=")[0]);
  expect(starts).toEqual(Array(2).fill("::warning file=site/a%2Cb%3A 100%25.yaml"));
});

test("past GitHub's ten annotations, a notice comes first, and the log has each place", () => {
  const linesFor = (count: number) => {
    const cwd = scratch({ "a.yaml": yamlOf(Array.from({ length: count }, (_, n) => config(`50_a${n}`))) });
    return lint([".", "-o", "github"], { cwd, env: { GITHUB_WORKSPACE: cwd } })
      .stdout.trimEnd()
      .split("\n");
  };
  expect(linesFor(10)).toHaveLength(10);
  const [notice, ...findings] = linesFor(12);
  expect(notice).toMatch(/^::notice .*::12 findings in all.* 2 more /);
  expect(findings).toEqual(Array(12).fill(expect.stringMatching(/^::warning .*line=(\d+),.*::a\.yaml:\1: /)));
});

describe("SARIF", () => {
  // The schema is of draft 4, and uses nothing that later drafts changed but these two keywords.
  const { $schema, id, ...schema } = createRequire(import.meta.url)(
    "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json",
  );
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  const logOf = (args: string[], options = {}) => {
    const log = JSON.parse(lint([...args, "-o", "sarif"], options).stdout);
    expect(validate(log) ? [] : validate.errors).toEqual([]);
    return log;
  };
  const uris = (log) => log.runs[0].results.map(({ locations }) => locations[0]?.physicalLocation.artifactLocation.uri);

  test("has a rule and a place for each finding", async () => {
    const log = logOf(MISTAKES);
    await expect(`${JSON.stringify(log.runs[0].results, undefined, 2)}\n`).toMatchFileSnapshot("golden/lint-sarif.txt");
    for (const { ruleId, ruleIndex } of log.runs[0].results) {
      expect(log.runs[0].tool.driver.rules[ruleIndex].id).toBe(ruleId);
    }
    log.runs[0].results[0].level = "fatal";
    expect(validate(log)).toBe(false);
  });

  test("is valid with no finding, with standard input, and with a finding that has no place", () => {
    expect(logOf(["examples/single-node"]).runs[0].results).toEqual([]);
    expect(uris(logOf(["-", "--payload-version=4.12"], { input: BAD_NAME }))).toEqual(["stdin", "stdin"]);
    const [placeless] = logOf([".", "--payload-version=4.12"], { cwd: scratch({ "a.yaml": yamlOf([config("50-a")]) }) })
      .runs[0].results;
    expect(placeless.locations).toEqual([
      { physicalLocation: { artifactLocation: { uri: "a.yaml" }, region: { startLine: 1 } } },
    ]);
  });

  test("has URIs for odd names, and for files elsewhere", () => {
    const folder = scratch({ "in/a b#ü.yaml": BAD_NAME, "out.yaml": yamlOf([config("50_b")]) });
    expect(uris(logOf([".", "../out.yaml"], { cwd: join(folder, "in") }))).toEqual([
      expect.stringMatching(/^file:\/\/\/.*\/out\.yaml$/),
      "a%20b%23%C3%BC.yaml",
    ]);
  });
});

test("a field of the spec that was indented into config is sent back there", () => {
  const input = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata: { name: 50-a, labels: { machineconfiguration.openshift.io/role: worker } }
spec:
  config:
    ignition: { version: 3.2.0 }
    kernelArguments: [nosmt]
`;
  expect(run(["lint", "-"], { input }).stdout).toContain("fix: Move it out of config, to spec.kernelArguments.");
});

test("a Scheduler that would stop the install is an error, and the installer's own is none", () => {
  const scheduler = (value: string) => `apiVersion: config.openshift.io/v1
kind: Scheduler
metadata: { creationTimestamp: null, name: cluster }
spec: { mastersSchedulable: ${value}, policy: { name: "" }, profileCustomizations: { dynamicResourceAllocation: "" } }
status: {}
`;
  expect(run(["lint", "--strict", "-"], { input: scheduler("false") })).toMatchObject({ status: 0, stdout: "" });
  expect(run(["lint", "-"], { input: scheduler('"false"') }).stdout).toMatch(/<stdin>:4:\d+: error: .*\[wrong-type\]/);
});

describe("with no release given", () => {
  const runc = {
    apiVersion: "machineconfiguration.openshift.io/v1",
    kind: "ContainerRuntimeConfig",
    metadata: { name: "runc" },
    spec: {
      machineConfigPoolSelector: { matchLabels: { "pools.operator.machineconfiguration.openshift.io/worker": "" } },
      containerRuntimeConfig: { defaultRuntime: "runc" },
    },
  };
  const HINT = "5.0 is assumed: name yours with --payload-version";

  test("what only the newest minds is a note that names the assumption", () => {
    const cwd = scratch({ "runc.json": JSON.stringify(runc) });
    expect(lint(["."], { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining(HINT) });
    expect(run(["show", "."], { cwd }).stderr).toContain(HINT);
    const named = lint([".", "--payload-version=5.0"], { cwd });
    expect([named.status, named.stdout.includes(HINT)]).toEqual([1, false]);
  });

  test("it hides no other fault", () => {
    const cwd = scratch({ "runc.json": JSON.stringify(runc), "a.yaml": BAD_NAME });
    const { status, stdout } = lint([".", "-o", "json"], { cwd });
    expect([status, codesIn(stdout)]).toEqual([1, ["machine-config-name", "runc-unavailable"]]);
  });
});

test("bare metal without hosts passes, since an agent-based install has none", () => {
  const { status, stdout } = lint(["test/corpus/cases/baremetal/install-config.yaml", "-o", "json"]);
  expect([status, codesIn(stdout)]).toEqual([0, ["hosts-missing"]]);
});

test("a copy of a generated config is named as unchecked", () => {
  const annotations = { "machineconfiguration.openshift.io/generated-by-controller-version": "abc" };
  const copy = config("99-worker-copy");
  const cwd = scratch({ "a.yaml": yamlOf([{ ...copy, metadata: { ...copy.metadata, uid: "1", annotations } }]) });
  expect(codesIn(lint([".", "-o", "json"], { cwd }).stdout)).toEqual(["unchecked"]);
});
