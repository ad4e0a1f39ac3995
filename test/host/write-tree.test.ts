// Every moment of a write, on small trees. test/cli/safe-writes.test.ts has real processes and real signals.
import fs, { cpSync, existsSync, readdirSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { sha256 } from "../../src/model/report";
import { writeTree } from "../../src/host/write/write-tree";
import { readTree, scratch } from "../support/cli";

const disk = { beforeChange: () => {} };

beforeEach(() => {
  for (const name of ["renameSync", "writeFileSync"] as const) {
    const real: any = fs[name];
    vi.spyOn(fs, name).mockImplementation((...args) => (disk.beforeChange(), real(...args)));
  }
  syncBuiltinESMExports();
  return () => (vi.restoreAllMocks(), syncBuiltinESMExports());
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
