import { existsSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { caseFlags, run } from "../support/cli";
import { folderOf, mc } from "./support";

/** Members of a gzip file may follow one another, which makes a large one cheap to build. */
function packed(path: string, mebibytes: number) {
  const bytes = Buffer.concat(Array(mebibytes).fill(gzipSync(Buffer.alloc(1 << 20))));
  return { path, contents: { compression: "gzip", source: `data:;base64,${bytes.toString("base64")}` } };
}

describe.each([
  ["one file", [packed("/etc/a", 65)], "64 MiB for one file"],
  ["all files", ["a", "b", "c", "d"].map((name) => packed(`/etc/${name}`, 60)), "128 MiB for all files together"],
])("past the unpacked size limit for %s", (_, files, limit) => {
  const render = ["render", ...caseFlags("none"), "--manifests=big", "--dest-dir=out"];

  test.each([
    ["show of a file", ["show", "big/big.yaml", "/etc/a"], 2],
    ["show --root", ["show", "big", "--root=out"], 2],
    ["diff", ["diff", "small.yaml", "big"], 2],
    ["lint", ["lint", "big"], 1],
    ["render --redact", [...render, "--redact"], 2],
  ])("%s names it at a line, and writes nothing", (_, args, expected) => {
    const cwd = folderOf({ "big/big.yaml": mc({ files }), "small.yaml": mc() });
    const { status, stdout, stderr } = run(args, { cwd });
    expect([status, existsSync(join(cwd, "out"))]).toEqual([expected, false]);
    expect(stdout + stderr).toMatch(new RegExp(`big\\.yaml:\\d+.*limit of ${limit}.*\\[limit-exceeded\\]`));
  });
});
