import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Findings } from "../../src/model/diagnostics/findings";
import { manifestFiles, manifestsIn } from "../../src/load/manifests";
import { MAX_FILE_BYTES } from "../../src/load/file-cache";
import { sourceOf } from "../../src/load/source";
import { scratch } from "../support/cli";
import { openFileCache } from "../../src/host/disk";

const CLEAN = `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-motd
spec:
  config:
    systemd:
      units:
      - name: a.service
        contents: |
          [Unit]
          Description=größe
`;

const readManifests = (paths, findings) =>
  manifestFiles(paths, openFileCache(), findings).flatMap((file) => manifestsIn(file, findings));

function read(files) {
  const findings = new Findings();
  const manifests = readManifests([scratch(files)], findings);
  const found = findings.diagnostics.map(({ severity, code, location }) => `${severity} ${code}:${location?.line}`);
  return { values: manifests.filter(({ foreign }) => !foreign).map(({ value }) => value), found, findings };
}

const clean = () => read({ "a.yaml": CLEAN }).values;
const utf16 = Buffer.from(`\ufeff${CLEAN}`, "utf16le");

test.each([
  ["CRLF", "a.yaml", CLEAN.replaceAll("\n", "\r\n"), []],
  ["a byte-order mark", "a.yaml", `\ufeff${CLEAN}`, []],
  ["no final newline", "a.yaml", CLEAN.trimEnd(), []],
  ["markers, comments and empty documents", "a.yaml", `# top\n---\n---\n${CLEAN}...\n---\n# end\n`, []],
  ["an upper-case extension", "A.YAML", CLEAN, []],
  ["no extension", "motd", CLEAN, []],
  ["null members", "a.yaml", `${CLEAN}  fips: null\n  extensions:\n`, []],
  ["UTF-16", "a.yaml", utf16, ["warning file-encoding:1"]],
  ["big-endian UTF-16", "a.yaml", Buffer.from(utf16).swap16(), ["warning file-encoding:1"]],
  ["a duplicate key", "a.yaml", CLEAN.replace("  name: 50", "  name: x\n  name: 50"), ["warning duplicate-key:5"]],
])("%s gives the clean file's result", (_, name, content, found) => {
  expect(read({ [name]: content })).toMatchObject({ values: clean(), found });
});

test("JSON objects may follow one another", () => {
  const json = JSON.stringify(clean()[0], undefined, 2);
  expect(read({ "a.json": `\ufeff${json}\r\n${json}` }).values).toEqual([...clean(), ...clean()]);
  expect(read({ "a.json": `${json}${json}\n\n${json}` }).values).toHaveLength(3);
});

test("a duplicate key in JSON costs fidelity, since Go may merge its values", () => {
  const { findings } = read({ "a.json": JSON.stringify(clean()[0]).replace("{", '{"spec":{"fips":true},') });
  expect(findings.caveats).toHaveLength(1);
});

test.each([
  [
    "a List",
    JSON.stringify({ apiVersion: "v1", kind: "List", items: [{ kind: "MachineConfig" }] }),
    "warning manifest-skipped:1",
  ],
  ["a wrong apiVersion", CLEAN.replace("/v1", "/v2"), "warning manifest-skipped:1"],
  ["a mistyped kind", CLEAN.replace("MachineConfig", "Machineconfig"), "warning manifest-skipped:2"],
  ["a tab", CLEAN.replace("  name: 50", "\tname: 50"), "error tab-indentation:4"],
  ["Latin-1", Buffer.from(CLEAN, "latin1"), "error not-text:12"],
  ["UTF-16 without a byte-order mark", Buffer.from(CLEAN.replace("größe", "a"), "utf16le"), "error not-text:1"],
  ["a Butane config for another system", "variant: fcos\nversion: 4.20.0\n", "error not-a-manifest:1"],
  ["a number for a name", CLEAN.replace("50-motd", "50"), "error wrong-type:4"],
  ["deep nesting", `a: ${"[".repeat(5000)}`, "error limit-exceeded:1"],
])("%s is not read, and says why", (_, content, found) => {
  expect(read({ "a.yaml": content })).toMatchObject({ values: [], found: [found] });
});

test("an unknown key warns with the nearest known one", () => {
  const { findings } = read({ "a.yaml": `${CLEAN}  kernelArgument: [a]\n` });
  expect(findings.diagnostics).toMatchObject([
    { code: "unknown-key", fix: "Did you mean kernelArguments?", location: { line: 13, column: 3 } },
  ]);
});

test("a README beside the manifests is skipped with a warning, and a .keep in silence", () => {
  const { values, found } = read({ "a.yaml": CLEAN, "README.md": "# Notes\n\nSome: text: here\n", ".keep": "x" });
  expect([values, found]).toEqual([clean(), ["warning manifest-skipped:undefined"]]);
});

test("a later file replaces an earlier one of the same name", () => {
  const findings = new Findings();
  const folders = [scratch({ "a.yaml": CLEAN }), scratch({ "a.yaml": CLEAN.replace("motd", "later") })];
  expect(readManifests(folders, findings).map(({ value }) => value.metadata?.name)).toEqual(["50-later"]);
  expect(findings.diagnostics).toMatchObject([{ code: "manifest-replaced" }]);
});

test("a file past the size limit is refused by that name", () => {
  const folder = scratch({ "a.yaml": "" });
  truncateSync(join(folder, "a.yaml"), MAX_FILE_BYTES + 1);
  const findings = new Findings();
  readManifests([folder], findings);
  expect(findings.diagnostics).toMatchObject([{ code: "limit-exceeded", message: expect.stringContaining("64 MiB") }]);
});

test("a damaged file gives manifests or diagnostics, and throws nothing", () => {
  const edit = fc.tuple(
    fc.nat(CLEAN.length),
    fc.nat(8),
    fc.string({ unit: fc.constantFrom(..."\n\t :-[]{}&*!|>'\"#~0a\0é") }),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 4 }), (edits) => {
      const text = edits.reduce((sum, [at, cut, put]) => sum.slice(0, at) + put + sum.slice(at + cut), CLEAN);
      const findings = new Findings();
      manifestsIn(sourceOf("a.yaml", text), findings);
      for (const { location } of findings.diagnostics) expect(location?.excerpt).toBeTypeOf("string");
    }),
  );
});
