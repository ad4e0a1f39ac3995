import { rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { openFileCache } from "../../src/host/disk";
import { readTemplateFolder } from "../../src/load/template-folder";
import { scratch } from "../support/cli";

test("what was read, listed or missed stays as it was", () => {
  const folder = scratch({ a: "old" });
  const fileCache = openFileCache();
  const look = () => [
    fileCache.list(folder, "").files,
    ...["a", "b"].map((name) => fileCache.readOptional(join(folder, name), "")?.text),
  ];
  const first = look();
  for (const name of ["a", "b"]) writeFileSync(join(folder, name), "new");
  expect([first, look()]).toEqual(Array(2).fill([[join(folder, "a")], "old", undefined]));
});

test("file caches that share their files give one Source until its file changes", () => {
  const [path, earlier] = [join(scratch({ a: "old" }), "a"), new Map()];
  const read = () => openFileCache(earlier).read(path, "");
  expect(read()).toBe(read());
  writeFileSync(path, "new");
  expect(read().text).toBe("new");
});

test("files in memory join a folder on disk, and hide their namesakes", () => {
  const folder = scratch({ a: "disk", b: "disk" });
  const fileCache = openFileCache().with({ [`${folder}/./b`]: "memory", [`${folder}/c/d`]: Buffer.from("") });
  const { files, folders } = fileCache.list(folder, "");
  expect([files.map((file) => fileCache.read(file, "").text), folders]).toEqual([
    ["disk", "memory"],
    [join(folder, "c")],
  ]);
});

test("templates are read whole before any is asked for, and parsed once", () => {
  const [folder, earlier] = [scratch({ "master/a/_base/files/x.yaml": "x" }), new Map()];
  const [first, second] = [1, 2].map(() => readTemplateFolder(folder, openFileCache(earlier)));
  rmSync(join(folder, "master"), { recursive: true });
  const [template] = first.filesIn("master/a/_base/files");
  expect(template.source).toBe("x");
  expect(second.filesIn("master/a/_base/files")[0]).toBe(template);
});

test("a file that had long been still is seen to change, though its size stays", () => {
  const [path, earlier] = [join(scratch({ a: "old" }), "a"), new Map()];
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => clock.mockRestore());
  const read = () => openFileCache(earlier).readOptional(path, "")?.text;
  expect([read(), read()]).toEqual(["old", "old"]);
  writeFileSync(path, "new");
  utimesSync(path, 1, 1);
  expect(read()).toBe("new");
  rmSync(path);
  expect(read()).toBeUndefined();
});
