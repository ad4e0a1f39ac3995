// What the annotation marks has no sign of being a secret. No view may show it, from any kind of source.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { openFileCache } from "../../../src/host/disk";
import { Findings } from "../../../src/model/diagnostics/findings";
import { checkTree } from "../../../src/views/diff/check-tree";
import { explain } from "../../../src/views/explain";
import { entriesNamed, listings, readShown, treeOf } from "../../../src/views/show";
import { ROOT, run, scratch } from "../../support/cli";
import { diffPaths, file, folderOf, mc, rendering } from "../../views/support";
import { reveals } from "./encodings";

const MARKER = "Mark3rXyzzy";
const annotations = { "mco-render/secret": "/etc/app/id, app.service, app.id=" };

function config(edition: string, metadata: object = { annotations }) {
  const contents = `[Service]\nExecStart=${MARKER}${edition}/run\n`;
  return mc({
    metadata,
    files: [file("/etc/app/id", MARKER + edition), file("/etc/app/plain", `plain ${edition}`)],
    units: [{ name: "app.service", contents, dropins: [{ name: "1.conf", contents }] }],
    spec: { kernelArguments: [`app.id=${MARKER}${edition}`] },
  });
}

const asText = (value) =>
  JSON.stringify(value, (_, part) => (part?.type === "Buffer" ? `${Buffer.from(part.data)}` : part));
const expectHidden = (value) => expect(reveals(asText(value), MARKER), asText(value)).toBe(false);

let made;
const plainFiles = () => (made ??= rendering({ "a.yaml": config("1") }).files);
const worker = () => plainFiles().find(({ path }) => path.startsWith("machine-configs/rendered-worker"))!;
const folderWith = (files) => folderOf(Object.fromEntries(files.map(({ path, content }) => [path, String(content)])));

test.each([
  ["manifests", () => folderOf({ "a.yaml": config("1") })],
  ["one manifest", () => join(folderOf({ "a.yaml": config("1") }), "a.yaml")],
  ["a rendered folder", () => folderWith(plainFiles())],
  ["a file of a rendered folder", () => join(folderWith(plainFiles()), worker().path)],
  [
    "a dump",
    () => folderOf({ "mc.json": { apiVersion: "v1", kind: "List", items: [parse(worker().content), config("1")] } }),
  ],
])("diff and show hide it in %s", (_, make) => {
  const source = make();
  const findings = new Findings();
  const shown = readShown(source, { pool: "worker" }, openFileCache(), findings);
  const subjects = ["/etc/app/id", "app.service"].map((subject) => entriesNamed(subject, shown, findings));
  expectHidden([listings(shown), subjects, treeOf(shown, findings), findings.diagnostics]);
  expect(asText(entriesNamed("/etc/app/id", { ...shown, showSecrets: true }, findings))).toContain(MARKER);

  // The mark of one side hides the other's too.
  const { pools } = diffPaths(source, folderOf({ "a.yaml": config("2", {}) }), { pool: "worker" });
  expectHidden(pools);
  expect(pools[0].changes.map(({ name }) => name)).toEqual(expect.arrayContaining(["/etc/app/id", "app.service"]));
  expect(asText(pools)).toContain("+plain 2");
});

test("a finding about marked contents has its kind and its place, and quotes nothing", () => {
  const units = [{ name: "app.service", contents: `[Service]\nExecStart=/bin/true\nXyzzy=1\n` }];
  const warningsWith = (metadata) => rendering({ "a.yaml": mc({ metadata, units }) }).warnings;
  expect(asText(warningsWith({}))).toContain("Xyzzy");
  const warnings = warningsWith({ annotations: { "mco-render/secret": "*" } });
  expect(warnings).toMatchObject([{ severity: "warning", code: "unit-key-unknown", location: { name: "a.yaml" } }]);
  expect(asText(warnings)).not.toContain("Xyzzy");
});

test("explain hides it", () => {
  const explanation = explain(folderWith(plainFiles()), "app.id", {}, openFileCache(), new Findings());
  expect(asText(explanation)).toContain("app.id=redacted-");
  expectHidden(explanation);
});

test("--redact and --check hide it, and the folder still compares equal", () => {
  const { files, report } = rendering({ "a.yaml": config("1") }, { redact: true });
  for (const { path, content } of files) expect(reveals(content, MARKER), path).toBe(false);
  expect(report.secrets).toEqual(["/etc/app/id", "/etc/systemd/system/app.service", "app.id="]);
  expect(diffPaths(folderWith(files), folderWith(plainFiles())).differs).toBe(false);

  const stored = (path) => plainFiles().flatMap((file) => (file.path === path ? [Buffer.from(file.content)] : []))[0];
  for (const changed of [config("2", {}), config("1", {})]) {
    const difference = checkTree("golden", rendering({ "a.yaml": changed }).files, stored);
    expect(difference?.differs).toBe(true);
    expectHidden(difference);
  }
});

test.each([
  [{ annotations: { "mco-render/secret": "/etc/app/di" } }, /"\/etc\/app\/di" .* names no file/, "/etc/app/id"],
  [{ annotations: { "mco-render/secrets": "*" } }, /is not known/, "mco-render/secret"],
])("an annotation that hides nothing is reported: %j", (metadata, message, meant) => {
  expect(rendering({ "a.yaml": config("1", metadata) }).warnings).toContainEqual(
    expect.objectContaining({
      code: "secret-annotation",
      message: expect.stringMatching(message),
      fix: `Did you mean ${meant}?`,
    }),
  );
});

test("no report holds a secret, whether its name or the annotation gives it away", () => {
  const cwd = scratch();
  cpSync(join(ROOT, "examples/ci"), cwd, { recursive: true });
  const plant = (edition: string, path: string) => {
    const files = [
      file("/etc/app/id", MARKER + edition),
      file("/etc/app/settings", `password = ${MARKER}${edition}\nedition = plain${edition}\n`),
    ];
    const units = [
      { name: "app.service", contents: `[Service]\nExecStart=/bin/true\nRestart=${MARKER}${edition}\n` },
      { name: "db.service", contents: `[Service]\nExecStart=/bin/true\nEnviroment=DB_PASSWORD=${MARKER}${edition}\n` },
    ];
    const spec = { kernelArguments: [`app.id=${MARKER}${edition}`] };
    writeFileSync(join(cwd, path), JSON.stringify(mc({ metadata: { annotations }, files, units, spec }), null, 2));
  };
  const expectClean = (line: string, shown: string) => {
    const { stdout, stderr } = run(line.split(" "), { cwd });
    expect(stdout + stderr, line).toContain(shown);
    expect(reveals(stdout + stderr, MARKER), line).toBe(false);
  };
  cpSync(join(ROOT, "examples/running-cluster/cluster.yaml"), join(cwd, "cluster.yaml"));
  plant("1", "old.json");
  plant("1", "common/app.json");
  expectClean("fleet render fleet.yaml --cluster=lab", "");
  const snapshot = readFileSync(join(cwd, "golden/lab.txt"), "utf8");
  expect([snapshot.includes("plain1"), reveals(snapshot, MARKER)]).toEqual([true, false]);

  plant("2", "common/app.json");
  for (const format of ["text", "json", "markdown", "html"]) {
    expectClean(`fleet check fleet.yaml --cluster=lab -o ${format}`, "/etc/app/settings");
    expectClean(`plan cluster.yaml --manifests common/app.json -o ${format}`, "/etc/app/settings");
    expectClean(`diff old.json common/app.json -o ${format}`, "/etc/app/settings");
  }
  for (const format of ["sarif", "github"]) expectClean(`lint common/app.json -o ${format}`, "unit-key-unknown");
});
