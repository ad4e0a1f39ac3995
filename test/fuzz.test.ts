// Damaged inputs give a result or diagnostics, and nothing else. For a long run, set FUZZ_SEED and FUZZ_RUNS.
import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { type Diagnostic, Findings, Refusal } from "../src/model/diagnostics/findings";
import { readImageStream } from "../src/load/image-stream";
import { openConfigFile, readInstallConfig } from "../src/load/install-config";
import { manifestsIn } from "../src/load/manifests";
import { readCertificates } from "../src/load/pem";
import { readPullSecret } from "../src/load/pull-secret";
import { sourceOf } from "../src/load/source";
import { CORPUS, ROOT, scratch } from "./support/cli";
import { applyDamage, byteDamage, damage } from "./support/damage";
import { caseOptions, renderInProcess } from "./support/in-process";

const RUNS = fc.readConfigureGlobal().numRuns!;
const CASES = readdirSync(join(CORPUS, "cases"));
const RELEASE_FOLDER = join(ROOT, "test/fixtures/release-folder-1");

const filesUnder = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .filter((path) => statSync(path).isFile())
    .sort();
const caseFiles = (pattern: RegExp) => filesUnder(join(CORPUS, "cases")).filter((path) => pattern.test(path));

function expectOnlyDiagnostics(step: () => readonly Diagnostic[]) {
  let diagnostics: readonly Diagnostic[];
  try {
    diagnostics = step();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    diagnostics = error.diagnostics;
    expect(diagnostics.map(({ severity }) => severity)).toContain("error");
  }
  for (const { message, fix, location } of diagnostics) {
    expect(`${message} ${fix}`).not.toMatch(/\bundefined\b|\[object |\bNaN\b/);
    expect(location?.excerpt ?? "").not.toMatch(/\p{Cc}/u);
  }
}

test.each([
  ["manifests", caseFiles(/(day0|installer)\//), manifestsIn],
  [
    "install-configs",
    caseFiles(/(install|cluster)-config\.yaml/),
    (source, findings) => readInstallConfig(openConfigFile(source), findings),
  ],
  ["image references", [join(CORPUS, "releases/4.20/image-references")], readImageStream],
  ["certificates", [join(CORPUS, "tls/root-ca.crt")], (source, findings) => readCertificates(source, false, findings)],
  ["pull secrets", [join(CORPUS, "pull-secret.yaml")], (source, findings) => readPullSecret(source, false, findings)],
])("the reader of %s", (_, files, read) => {
  const changes = fc.array(fc.oneof(byteDamage, damage), { minLength: 1, maxLength: 4 });
  const encoding = fc.constantFrom<BufferEncoding>("utf8", "utf8", "utf8", "utf8", "latin1", "utf16le");
  fc.assert(
    fc.property(fc.constantFrom(...files), changes, encoding, (file, changes, encoding) => {
      const source = sourceOf("a.yaml", Buffer.from(applyDamage(readFileSync(file, "utf8"), changes), encoding));
      const findings = new Findings();
      expectOnlyDiagnostics(() => findings.guard(() => (read(source, findings), findings.diagnostics)));
    }),
  );
});

const cluster = fc.record({
  name: fc.constantFrom(...CASES),
  release: fc.constantFrom("4.16", "4.18", "4.20", "4.22"),
  preview: fc.boolean(),
  redact: fc.boolean(),
});

/** `prepare` gives the files of which one is damaged, in a copy of the corpus, and the options that read them. */
function fuzzRenders(from: string, prepare: (options, copy: string) => readonly [files: string[], more?: object]) {
  const copy = scratch();
  cpSync(CORPUS, copy, { recursive: true });
  cpSync(RELEASE_FOLDER, join(copy, basename(RELEASE_FOLDER)), { recursive: true });
  const changes = fc.array(damage, { minLength: 1, maxLength: 2 });
  const property = fc.property(cluster, fc.nat(), changes, ({ name, release, preview, redact }, which, changes) => {
    const options = JSON.parse(JSON.stringify(caseOptions(name, release, from)).replaceAll(CORPUS, copy));
    const [files, more] = prepare(options, copy);
    const file = files[which % files.length];
    fc.pre(file !== undefined && existsSync(file));
    const clean = readFileSync(file, "utf8");
    writeFileSync(file, applyDamage(clean, changes));
    try {
      const templates = preview ? undefined : options.templates;
      expectOnlyDiagnostics(() => renderInProcess({ ...options, templates, redact, ...more }).warnings);
    } finally {
      writeFileSync(file, clean);
    }
  });
  fc.assert(property, { numRuns: Math.ceil(RUNS / 10) });
}

const POINTER = {
  ignition: { version: "3.2.0", config: { merge: [{ source: "https://api-int.a.example:22623/config/worker" }] } },
  storage: { files: [{ path: "/etc/a", mode: 420, contents: { source: "data:,a" } }] },
};

test.each([
  ["install-config", "install-config", ({ installConfig }) => [[installConfig]]],
  ["installer's manifest", "installer", ({ manifests }) => [filesUnder(manifests[0])]],
  ["day-0 manifest", "installer", ({ manifests }) => [manifests.slice(1, -1).flatMap(filesUnder)]],
  [
    "release",
    "installer",
    ({ imageReferences, manifests, pullSecret }) => [[imageReferences, pullSecret, ...filesUnder(manifests.at(-1))]],
  ],
  ["template", "installer", ({ templates }) => [filesUnder(templates), { templates }]],
  [
    "release folder",
    "install-config",
    (_, copy) => {
      const release = join(copy, basename(RELEASE_FOLDER));
      return [filesUnder(release), { release, imageReferences: undefined, templates: undefined, manifests: [] }];
    },
  ],
  [
    "pointer config",
    "installer",
    (_, copy) => {
      const worker = join(copy, "worker.ign");
      writeFileSync(worker, JSON.stringify(POINTER));
      return [[worker], { pointerIgnition: { worker } }];
    },
  ],
])("a render with a damaged %s", (_, from, prepare) => fuzzRenders(from, prepare));

test.each([
  ["replicas past 2^53", "controlPlane: {replicas: 9007199254740993}"],
  [
    "a subnet length past 2^53",
    "networking: {clusterNetwork: [{cidr: 10.128.0.0/14, hostSubnetLength: 9007199254740993}]}",
  ],
])("an install-config with %s is refused", (_, setting) => {
  const text = `apiVersion: v1\nbaseDomain: a.example\nmetadata: {name: a}\nplatform: {none: {}}\n${setting}\n`;
  const installConfig = join(scratch({ "a.yaml": text }), "a.yaml");
  expect(() => renderInProcess({ ...caseOptions("none", "4.20", "install-config"), installConfig })).toThrow(Refusal);
});

test("a template with a mode past 2^53 is refused", () => {
  const templates = scratch({ "common/_base/files/odd.yaml": "path: /etc/odd\nmode: 9007199254740993\n" });
  cpSync(join(CORPUS, "stand-in-templates"), templates, { recursive: true });
  expect(() => renderInProcess({ ...caseOptions("none"), templates })).toThrow(Refusal);
});
