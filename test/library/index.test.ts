import { appendFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { diff, lint, loadRelease, Refusal, render } from "../../src/library";
import { caseFlags, CORPUS, readTree, ROOT, run, scratch } from "../support/cli";
import { caseOptions } from "../support/in-process";

const options = (name: string) => caseOptions(name, "4.20", "install-config");

test("render gives the command's files, and writes them only when asked", () => {
  const [byCommand, byLibrary] = [scratch(), scratch()];
  run(["render", ...caseFlags("custom-pool"), `--dest-dir=${byCommand}`]);
  const { files } = render(options("custom-pool"));
  expect(Object.fromEntries(files.map(({ path, content }) => [path, content.toString()]))).toEqual(readTree(byCommand));

  render({ ...options("custom-pool"), destDir: byLibrary });
  expect(readTree(byLibrary)).toEqual(readTree(byCommand));
});

test("diff and lint give what the commands print as JSON", () => {
  const [before, after] = [scratch(), scratch()];
  render({ ...options("none"), destDir: before });
  render({ ...options("baremetal"), destDir: after });
  const printed = (...args: string[]) => JSON.parse(run([...args, "-o", "json"]).stdout);
  expect(diff(before, after)).toEqual({ ...printed("diff", before, after), differs: true, warnings: [] });

  const mistakes = join(ROOT, "examples/mistakes");
  expect(lint([mistakes])).toEqual({ ...printed("lint", mistakes), ok: false });
});

test("an empty option is no option, as an empty flag is", () => {
  const without = render({ ...options("none"), kubeCa: undefined });
  expect(render({ ...options("none"), kubeCa: "" }).report).toEqual(without.report);
});

test("a refusal carries the diagnostics, and its message says where and what to do", () => {
  const installConfig = join(scratch({ "install-config.yaml": "metadata:\n\tname: a\n" }), "install-config.yaml");
  const attempt = () => render({ ...options("none"), installConfig });
  expect(attempt).toThrow(Refusal);
  expect(attempt).toThrow(/install-config\.yaml:2:1: .* \[tab-indentation\]\n {2}fix: /);
  expect(attempt).toThrow(
    expect.objectContaining({ diagnostics: [expect.objectContaining({ code: "tab-indentation" })] }),
  );
});

test("a change to the templates is seen by the next render", () => {
  const templates = scratch();
  cpSync(join(CORPUS, "stand-in-templates"), templates, { recursive: true });
  const names = () => render({ ...options("none"), templates }).report.pools.map((pool) => pool.renderedConfig);
  const first = names();
  expect(names()).toEqual(first);

  const added = join(templates, "common/_base/files/added.yaml");
  writeFileSync(added, "path: /etc/added\ncontents: { inline: added }\n");
  const second = names();
  appendFileSync(added, "mode: 0600\n");
  expect(new Set([first, second, names()].flat()).size).toBe(3 * first.length);
});

test("one cluster's render leaves nothing behind in the next one's", () => {
  const reports = (names: string[]) => names.map((name) => render(options(name)).report);
  const names = ["baremetal", "none", "custom-pool"];
  expect(reports(names)).toEqual(reports(names.toReversed()).toReversed());
});

test("a string in a list's place is refused", () => {
  expect(() => lint("day0" as never)).toThrow("paths must be a list");
  expect(() => render({ ...options("none"), manifests: "day0" as never })).toThrow("manifests must be a list");
});

test("an unknown option is refused, with the one that was meant", () => {
  expect(() => render({ ...options("none"), redacted: true } as never)).toThrow(
    /"redacted".*\n.*Did you mean redact\?/,
  );
  expect(() => lint(["."], { stict: true } as never)).toThrow("Did you mean strict?");
  expect(() => diff("a", "b", { showSecret: true } as never)).toThrow("Did you mean showSecrets?");
  expect(() => render({ ...options("none"), rootCa: Buffer.from("") } as never)).toThrow("put them in `files`");
});

test("files in memory give what the same files on disk give", () => {
  const onDisk = options("custom-pool");
  const tree = Object.entries(readTree(join(CORPUS, "cases/custom-pool")));
  const files = Object.fromEntries(tree.map(([path, text]) => [`nowhere/${path}`, text]));
  const manifests = ["./nowhere/day0/", ...onDisk.manifests!.slice(1)];
  const inMemory = render({ ...onDisk, files, installConfig: "nowhere/install-config.yaml", manifests });
  expect(inMemory.files).toEqual(render(onDisk).files);
});

test("a loaded release needs its folder no longer", () => {
  const folder = scratch();
  cpSync(join(ROOT, "test/fixtures/release-folder-1"), folder, { recursive: true });
  const { installConfig, rootCa } = options("none");
  const [fromPath, release] = [render({ installConfig, rootCa, release: folder }), loadRelease(folder)];
  rmSync(folder, { recursive: true });
  expect(release.version).toBe("4.22.0");
  expect(render({ installConfig, rootCa, release }).files).toEqual(fromPath.files);
  expect(() => render({ installConfig, rootCa, release: { ...release } })).toThrow("not a loaded release");
});

test("diff takes renderings, and gives what it gives for their folders", () => {
  const [before, after] = [scratch(), scratch()];
  const [old, fresh] = [
    render({ ...options("none"), destDir: before }),
    render({ ...options("baremetal"), destDir: after }),
  ];
  expect(diff(old, fresh)).toEqual({ ...diff(before, after), differs: true });
  expect(diff(before, old).differs).toBe(false);
  expect(() => diff(old, fresh.report as never)).toThrow("after must be a path or a rendering");
});
