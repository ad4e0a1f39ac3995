// However an input was saved, the result is the clean file's or, where upstream's differs, upstream's and a warning.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CORPUS, readTree, run, scratch } from "../support/cli";

const fromCorpus = (path: string) => readFileSync(join(CORPUS, path), "utf8");

const config = (name: string) => `apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: ${name}
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  config:
    ignition:
      version: 3.2.0
    systemd:
      units:
      - name: ${name}.service
        contents: |
          [Unit]
          Description=größe
          [Service]
          ExecStart=/bin/true
`;
const [FIRST, SECOND] = [config("50-first"), config("50-second")];

const CLEAN = {
  "install-config.yaml": fromCorpus("cases/none/install-config.yaml"),
  "image-references": fromCorpus("releases/4.20/image-references"),
  "pull-secret.json": '{"auths":{"a.example":{"auth":"ZmFrZTpmYWtl"}}}\n',
  "ca.crt": fromCorpus("tls/root-ca.crt"),
  "day0/a.yaml": `${FIRST}---\n${SECOND}`,
};

function render(changes = {}) {
  const files = Object.entries({ ...CLEAN, ...changes }).filter(([, content]) => content !== undefined);
  const cwd = scratch(Object.fromEntries(files));
  const inputs = "--install-config=install-config.yaml --image-references=image-references --root-ca=ca.crt";
  const flags = `${inputs} --pull-secret=pull-secret.json --manifests=day0 --dest-dir=out`.split(" ");
  const { status, stderr } = run(["render", ...flags], { cwd });
  const tree = (folder: string) => (existsSync(join(cwd, "out")) ? readTree(join(cwd, "out", folder)) : undefined);
  const codes = Array.from(stderr.matchAll(/ \[([a-z-]+)\]$/gm), ([, code]) => code);
  return { status, codes, configs: tree("machine-configs"), controller: tree("controller-config") };
}

let cleanResult;
const clean = () => (cleanResult ??= render());

const crlf = (text: string) => text.replaceAll("\n", "\r\n");
const utf16 = (text: string) => Buffer.from(`\ufeff${crlf(text)}`, "utf16le");
const each = (names: string[], save) => Object.fromEntries(names.map((name) => [name, save(CLEAN[name])]));
const YAML = ["install-config.yaml", "image-references", "day0/a.yaml"];
const TEXT = [...YAML, "pull-secret.json"];

test.each([
  ["CRLF", each(TEXT, crlf), []],
  ["a byte-order mark", each(TEXT, (text) => `\ufeff${text}`), []],
  ["UTF-16", each([...TEXT, "ca.crt"], utf16), ["file-encoding", "file-encoding"]],
  ["big-endian UTF-16", each(TEXT, (text) => utf16(text).swap16()), ["file-encoding"]],
  ["markers, comments and empty documents", each(YAML, (text) => `# a\n---\n--- # b\n${text}...\n---\n# c\n`), []],
  ["an upper-case extension", { "day0/a.yaml": undefined, "day0/A.YML": CLEAN["day0/a.yaml"] }, []],
  ["joined files, each with a byte-order mark", { "day0/a.yaml": `\ufeff${FIRST}---\n\ufeff${SECOND}` }, []],
  ["Kind for kind", each(["day0/a.yaml"], (text) => text.replace("kind:", "Kind:")), []],
  ["a duplicate key", each(["install-config.yaml"], (text) => `baseDomain: b.example\n${text}`), ["duplicate-key"]],
])("%s: the clean file's result", (_, changes, codes) => {
  expect(clean()).toMatchObject({ status: 0, codes: [] });
  expect(render(changes)).toEqual({ ...clean(), codes });
});

test.each([
  ["a List", `${FIRST}---\napiVersion: v1\nkind: List\nitems:\n- ${SECOND.replaceAll("\n", "\n  ")}`],
  ["a document after ... without ---", `${FIRST}...\n${SECOND}`],
  ["a second document in a file with bare CRs", CLEAN["day0/a.yaml"].replaceAll("\n", "\r")],
])("%s is skipped, as upstream skips it, with a warning", (_, text) => {
  const without = render({ "day0/a.yaml": FIRST });
  expect(without.configs).not.toEqual(clean().configs);
  expect(render({ "day0/a.yaml": text })).toEqual({ ...without, codes: ["manifest-skipped"] });
});

test.each([
  ["CRLF", crlf(CLEAN["ca.crt"])],
  ["a byte-order mark", `\ufeff${CLEAN["ca.crt"]}`],
  ["text around it", `subject=CN = root\n${CLEAN["ca.crt"]}The end\n`],
  ["no final newline", CLEAN["ca.crt"].trimEnd()],
])("PEM with %s keeps its bytes, as upstream does, with a warning", (_, text) => {
  const { status, codes, controller } = render({ "ca.crt": text });
  expect([status, codes]).toEqual([0, ["certificate-layout"]]);
  expect(Object.values(controller!).join()).toContain(`rootCAData: ${Buffer.from(text).toString("base64")}\n`);
});

test.each([
  ["a YAML directive", `%YAML 1.1\n---\n${FIRST}`, "syntax"],
  ["text after ---", `--- !!map\n${FIRST}`, "syntax"],
  ["a tab in the indentation", FIRST.replace("  name", "\tname"), "tab-indentation"],
])("a manifest with %s is refused, as upstream refuses it", (_, text, code) => {
  expect(render({ "day0/a.yaml": text })).toEqual({ status: 2, codes: [code] });
});

const json = (kind: string, spec: string) =>
  `{"apiVersion": "machineconfiguration.openshift.io/v1", "kind": "${kind}", "spec": ${spec},
    "metadata": {"name": "a", "labels": {"machineconfiguration.openshift.io/role": "worker"}}}`;
const withFile = (member: string) =>
  json(
    "MachineConfig",
    `{"config": {"ignition": {"version": "3.2.0"}, "storage": {"files": [{"path": "/etc/a", "contents": {"source": "data:,a"}, ${member}}]}}}`,
  );

test.each([
  ["a mode", withFile('"mode": 420.0'), 2, ["ignition-invalid"]],
  ["a mode, after blank lines", `\n\n${withFile('"mode": 4.2e2')}`, 2, ["ignition-invalid"]],
  ["a key that Ignition ignores", withFile('"mood": 420.0'), 0, ["ignition-unknown-key"]],
  ["a file that a marker makes YAML", `---\n${withFile('"mode": 420.0')}`, 0, []],
  ["a file that a byte-order mark makes YAML", `\ufeff${withFile('"mode": 420.0')}`, 0, []],
  ["a pool", json("MachineConfigPool", '{"maxUnavailable": 1.0}'), 2, ["wrong-type"]],
  ["pidsLimit", json("ContainerRuntimeConfig", '{"containerRuntimeConfig": {"pidsLimit": 1e3}}'), 2, ["wrong-type"]],
])("a JSON integer with a point or an exponent, in %s", (_, text, status, codes) => {
  expect(render({ "day0/b.json": text })).toMatchObject({ status, codes });
});
