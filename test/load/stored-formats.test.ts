// A folder of each format, as the release that introduced it wrote it. Never regenerate one: migrate it in src/.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { caseFlags, readTree, ROOT, run, scratch } from "../support/cli";

describe.each(["rendered-folder-1"])("%s", (name) => {
  const folder = join(ROOT, "test/fixtures", name);
  const copy = () => {
    const path = scratch();
    cpSync(folder, path, { recursive: true });
    return path;
  };

  test("show and explain read it", () => {
    expect(run(["show", folder, "/etc/motd", "--pool=infra"]).stdout).toBe("An infrastructure node.\n");
    expect(run(["explain", folder, "/etc/motd", "--pool=infra"]).stdout).toMatch(/motd\.yaml:\d+/);
  });

  test("diff finds its changes, and none against itself", () => {
    const now = scratch();
    run(["render", ...caseFlags("none"), `--dest-dir=${now}`]);
    expect(run(["diff", folder, now, "--pool=worker"]).stdout).toContain("removed file /etc/motd");
    expect(run(["diff", folder, copy()]).status).toBe(0);
  });

  test("ignition serves it", () => {
    const { storage } = JSON.parse(run(["ignition", folder, "infra"]).stdout);
    expect(storage.files.map(({ path }) => path)).toContain("/etc/motd");
  });

  test("build gets as far as its builder", () => {
    expect(run(["build", copy(), "worker"], { env: { PATH: scratch() } }).stderr).toContain("[program-missing]");
  });

  test("a new render replaces it whole", () => {
    const [earlier, empty] = [copy(), scratch()];
    for (const out of [earlier, empty]) run(["render", ...caseFlags("none"), `--dest-dir=${out}`]);
    expect(readTree(earlier)).toEqual(readTree(empty));
  });
});
