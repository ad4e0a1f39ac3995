import { linkSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Findings } from "../../src/model/diagnostics/findings";
import { readShown, treeOf } from "../../src/views/show";
import { layOut } from "../../src/views/show/entries";
import { file, folderOf, mc } from "./support";
import { openFileCache } from "../../src/host/disk";
import { writeRoot } from "../../src/host/write/write-root";

function setUp(parts) {
  const folder = folderOf({ "mc.yaml": mc(parts), "outside/kept": "kept" });
  const [root, outside, findings] = [join(folder, "root"), join(folder, "outside"), new Findings()];
  const write = (options = {}) => {
    const tree = treeOf(readShown(join(folder, "mc.yaml"), options, openFileCache(), findings), findings);
    writeRoot(root, tree);
    return tree.length;
  };
  return { folder, root, outside, write, codes: () => findings.diagnostics.map(({ code }) => code) };
}

test("writes files, units and links with their modes, and can be run again", () => {
  const { root, write } = setUp({
    version: "3.4.0",
    files: [file("/usr/bin/tool", "\0\x01", { mode: 0o4755 }), file("/etc/auth.json", "secret", { mode: 0o644 })],
    links: [
      { path: "/etc/soft", target: "/usr/bin/tool" },
      { path: "/etc/hard", target: "/usr/bin/tool", hard: true },
    ],
    units: [{ name: "a.service", mask: true, dropins: [{ name: "b.conf", contents: "[Unit]\n" }] }],
  });
  expect([write({ showSecrets: true }), write({ showSecrets: true })]).toEqual([6, 6]);
  const modeOf = (path) => statSync(join(root, path)).mode & 0o7777;
  expect(["", "usr/bin/tool", "etc/auth.json"].map(modeOf)).toEqual([0o700, 0o755, 0o600]);
  for (const path of ["etc/soft", "etc/hard"]) expect(readFileSync(join(root, path), "utf8")).toBe("\0\x01");
  expect(readlinkSync(join(root, "etc/systemd/system/a.service"))).toBe("../../../dev/null");
  expect(readFileSync(join(root, "etc/systemd/system/a.service.d/b.conf"), "utf8")).toBe("[Unit]\n");
});

test("a config's names and links stay inside", () => {
  const { folder, root, outside, write, codes } = setUp({
    links: [
      { path: "/up", target: "../outside" },
      { path: "/hard", target: "../outside/kept", hard: true },
    ],
    units: ["../../../../outside/a.service", "../../../up/b.service"].map((name) => ({ name, contents: "[Unit]\n" })),
  });
  write();
  expect(readdirSync(folder).sort()).toEqual(["mc.yaml", "outside", "root"]);
  expect(readdirSync(outside)).toEqual(["kept"]);
  expect(readlinkSync(join(root, "up"))).toBe("outside");
  expect(codes()).toEqual(["entry-not-written", "entry-not-written"]);
});

test.each([
  ["a link in place of a folder", (root, outside) => symlinkSync(outside, join(root, "etc"))],
  ["a link in place of the file", (root, outside) => symlinkSync(join(outside, "kept"), join(root, "z"))],
  ["a dangling link", (root, outside) => symlinkSync(join(outside, "new"), join(root, "z"))],
  ["a hard link", (root, outside) => linkSync(join(outside, "kept"), join(root, "z"))],
])("refuses %s before it writes anything", (_, plant) => {
  const { root, outside, write } = setUp({ files: [file("/a"), file("/etc/kept"), file("/z")] });
  mkdirSync(root);
  plant(root, outside);
  expect(write).toThrow(/output-conflict/);
  expect(readdirSync(root)).toHaveLength(1);
  expect([readdirSync(outside), readFileSync(join(outside, "kept"), "utf8")]).toEqual([["kept"], "kept"]);
});

test("no link climbs above the root or is climbed through, whatever the config says", () => {
  const path = fc.array(fc.constantFrom("a", "b", "..", ".", ""), { maxLength: 5 }).map((steps) => steps.join("/"));
  const entry = fc.record({ kind: fc.constantFrom("link", "hard-link", "directory"), path, target: path });
  fc.assert(
    fc.property(fc.array(entry), (entries) => {
      const layout = layOut(entries, () => undefined);
      for (const placed of layout) {
        expect(placed.path).toMatch(/^[ab](\/[ab])*$/);
        if (placed.kind !== "link") continue;
        expect(layout.filter((other) => other.path.startsWith(`${placed.path}/`))).toEqual([]);
        expect(`${placed.target}/`).toMatch(/^(\.\/|(\.\.\/)*([ab]\/)*)$/);
        expect(placed.target.match(/\.\./g)?.length ?? 0).toBeLessThan(placed.path.split("/").length);
      }
    }),
  );
});
