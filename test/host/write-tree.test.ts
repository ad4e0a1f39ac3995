// Every moment of a write, on small trees. test/cli/safe-writes.test.ts has real processes and real signals.
import { cpSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sha256 } from "../../src/model/report";
import { replaceFile } from "../../src/host/write/safe-write";
import { writeRoot } from "../../src/host/write/write-root";
import { writeTree } from "../../src/host/write/write-tree";
import { readTree, scratch } from "../support/cli";

const disk = { beforeChange: () => {} };

beforeEach(() => {
  // fs-extra keeps three copies of the system calls: for its callers, for outputFileSync and for moveSync.
  const require = createRequire(import.meta.url);
  for (const fs of ["fs-extra", join(require.resolve("fs-extra"), "../fs"), "graceful-fs"].map((name) =>
    require(name),
  )) {
    for (const name of ["renameSync", "writeFileSync"]) {
      const real = fs[name];
      vi.spyOn(fs, name).mockImplementation((...args) => (disk.beforeChange(), real(...args)));
    }
  }
});

const stopWatching = () => (disk.beforeChange = () => {});
afterEach(stopWatching);

function tree(contents: Record<string, string>) {
  const files = Object.entries(contents).map(([path, content]) => ({ path, sha256: sha256(content) }));
  const report = { formatVersion: 1, release: {}, pools: [], origins: [], files };
  return { ...contents, "render-report.json": JSON.stringify(report) };
}

const write = (folder, contents: Record<string, string>) =>
  writeTree(
    folder,
    Object.entries(contents).map(([path, content]) => ({ path, content })),
  );

const MINE = { "a/mine": "mine" };
const EARLIER = tree({ "a/same": "1", "a/changed": "1", "a/stale": "1", "gone/deep/file": "1" });
const NEW = tree({ "a/same": "1", "a/changed": "2", "a/added": "2", "new/deep/one": "2", "new/two": "2" });
const THIRD = tree({ "a/changed": "3" });

/** What a kill would leave before each change that writing `contents` makes, less the dead run's work folder. */
function moments(folder, contents) {
  const parent = scratch();
  disk.beforeChange = () => {
    const copy = join(parent, String(readdirSync(parent).length));
    cpSync(folder, copy, { recursive: true, filter: (path) => !/^\.mco-render-\w+-\d/.test(basename(path)) });
  };
  write(folder, contents);
  stopWatching();
  return readdirSync(parent).map((name) => join(parent, name));
}

test("at every moment a tree with a report is whole, and later runs recover, even if they are killed too", () => {
  const killed = moments(scratch({ ...EARLIER, ...MINE }), NEW);
  expect(killed.length).toBeGreaterThan(10);
  for (const folder of killed) {
    if (existsSync(join(folder, "render-report.json"))) expect(readTree(folder)).toMatchObject(EARLIER);
    else expect(existsSync(join(folder, ".mco-render-journal"))).toBe(true);

    for (const twice of moments(folder, THIRD)) {
      expect(write(twice, THIRD)).toEqual([]);
      expect(readTree(twice)).toEqual({ ...THIRD, ...MINE });
      expect(readdirSync(twice).sort()).toEqual(["a", "render-report.json"]);
    }
  }
});

test("a failure at any moment leaves the earlier tree, and nothing else", () => {
  const count = moments(scratch({ ...EARLIER, ...MINE }), NEW).length;
  for (let failing = 1; failing <= count; failing++) {
    const folder = scratch({ ...EARLIER, ...MINE });
    let changes = 0;
    disk.beforeChange = () => {
      if (++changes === failing) throw Object.assign(new Error(), { syscall: "write", code: "ENOSPC" });
    };
    expect(() => write(folder, NEW)).toThrow("the disk is full. [write-failed]");
    stopWatching();
    expect(readTree(folder)).toEqual({ ...EARLIER, ...MINE });
    expect(readdirSync(folder).sort()).toEqual(["a", "gone", "render-report.json"]);
  }
});

test("a tree that is up to date is not touched", () => {
  expect(moments(scratch(NEW), NEW)).toEqual([]);
});

const NODE_FILES = ["etc/a", "etc/new/b", "usr/c"].map((path) => ({
  kind: "file" as const,
  path,
  mode: 0o644,
  bytes: Buffer.from(path),
}));

test.each([
  ["a node's files, beside the user's", (folder) => writeRoot(folder, NODE_FILES), 6],
  ["a node's files, in a new folder", (folder) => writeRoot(join(folder, "a/b"), NODE_FILES), 5],
  ["one file", (folder) => replaceFile({ folder, file: "etc/mine" }, (earlier) => `${earlier}!`), 2],
  ["one file, in a new folder", (folder) => replaceFile({ folder: join(folder, "a/b"), file: "c" }, () => ""), 2],
])("a failure at any moment of writing %s changes nothing", (_, writeTo, count) => {
  const folder = scratch({ "etc/mine": "mine" });
  const failAt = (failing: number) => {
    let changes = 0;
    disk.beforeChange = () => {
      if (++changes === failing) throw Object.assign(new Error(), { syscall: "write", code: "ENOSPC" });
    };
    writeTo(folder);
  };
  for (let failing = 1; failing <= count; failing++) {
    expect(() => failAt(failing)).toThrow("the disk is full. [write-failed]");
    expect([readdirSync(folder, { recursive: true }), readTree(folder)]).toEqual([
      ["etc", "etc/mine"],
      { "etc/mine": "mine" },
    ]);
  }
  failAt(count + 1);
  expect(readTree(folder)).not.toEqual({ "etc/mine": "mine" });
});

test("one file does not take the place of a link or a folder", () => {
  const folder = scratch({ "folder/mine": "mine" });
  symlinkSync("folder/mine", join(folder, "link"));
  for (const file of ["link", "folder"])
    expect(() => replaceFile({ folder, file }, () => "new")).toThrow("[output-conflict]");
  expect(readTree(folder)).toEqual({ "folder/mine": "mine", link: "mine" });
});
