import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeIgnition } from "../../../src/formats/ignition/codec";
import { downgradeIgnition } from "../../../src/formats/ignition/convert";
import { mergeIgnition } from "../../../src/formats/ignition/merge";
import { CONFIG } from "../../../src/formats/ignition/spec";
import { validate } from "../../../src/formats/ignition/table";
import { writeIgnition } from "../../../src/formats/ignition/codec";
import { arbitraryOf } from "./arbitrary";

const ignition = { version: "3.5.0" };
const merge = (...parts): any => mergeIgnition(parts.map((part) => ({ ...part, ignition })));
const duplicates = (config) => validate(CONFIG, config, 3.5).filter(({ kind }) => kind === "duplicate");

/** Any config without repeated keys, which is all that a merge asks of it. */
const configs = arbitraryOf(CONFIG).map((value) => {
  const config: any = decodeIgnition(CONFIG, { ...value, ignition: { ...value.ignition, ...ignition } }, 3.5).value;
  for (const { path } of duplicates(config).reverse()) {
    path
      .slice(0, -1)
      .reduce((part, step) => part[step], config)
      .splice(path.at(-1), 1);
  }
  return writeIgnition(config);
});

describe("merging", () => {
  test("merges an entry in its place, and appends new ones", () => {
    const parent = { storage: { files: [{ path: "/a", mode: 1, append: [{ source: "1" }] }, { path: "/b" }] } };
    const child = { storage: { files: [{ path: "/c" }, { path: "/a", overwrite: false, append: [{ source: "1" }] }] } };
    expect(merge(parent, child).storage.files).toEqual([
      { path: "/a", mode: 1, overwrite: false, append: [{ source: "1" }, { source: "1" }] },
      { path: "/b" },
      { path: "/c" },
    ]);
  });

  test("forgets a file that a link replaced, even if it comes back", () => {
    const first = { storage: { files: [{ path: "/a", mode: 1 }, { path: "/b" }] } };
    const merged = merge(first, { storage: { links: [{ path: "/a" }] } }, { storage: { files: [{ path: "/a" }] } });
    expect(merged.storage).toEqual({ files: [{ path: "/b" }, { path: "/a" }] });
  });

  test("lets a header without a value delete the parent's", () => {
    const withHeaders = (...httpHeaders) => ({ storage: { files: [{ path: "/a", contents: { httpHeaders } }] } });
    const merged = merge(withHeaders({ name: "A", value: "1" }), withHeaders({ name: "A" }, { name: "B" }));
    expect(merged.storage).toEqual(withHeaders({ name: "B" }).storage);
  });

  test("many at once is the same as pair by pair, and repeats no key", () => {
    fc.assert(
      fc.property(fc.array(configs, { minLength: 1, maxLength: 4 }), (list) => {
        const atOnce = writeIgnition(mergeIgnition(list));
        expect(writeIgnition(list.reduce((parent, child) => mergeIgnition([parent, child])))).toEqual(atOnce);
        expect(duplicates(atOnce)).toEqual([]);
      }),
      { numRuns: 60 },
    );
  });

  test("an empty config changes nothing, on either side", () => {
    const holds = (config) =>
      void expect([merge(config, {}), merge({}, config)]).toEqual([merge(config), merge(config)]);
    fc.assert(fc.property(configs, holds), { numRuns: 60 });
  });
});

describe("downgrading", () => {
  const downgrade = (rest, version): any => downgradeIgnition({ ignition, ...rest }, version);
  const luks = (members) => ({ storage: { luks: [{ name: "l", device: "/d", ...members }] } });

  test.each([
    ["3.4.0", "3.3.0", luks({ discard: true })],
    ["3.4.0", "3.3.0", { storage: { directories: [{ path: "/a", mode: 0o1777 }] } }],
    ["3.3.0", "3.2.0", { kernelArguments: { shouldExist: ["a"] } }],
    ["3.2.0", "3.1.0", { passwd: { users: [{ name: "a", shouldExist: false }] } }],
    ["3.1.0", "2.2.0", { storage: { disks: [{ device: "/d", partitions: [{ number: 1, sizeMiB: 0 }] }] } }],
  ])("case %# reaches %s but not %s", (reached, refused, config) => {
    expect(downgrade(config, reached).json).toEqual({ ...config, ignition: { version: reached } });
    expect(downgrade(config, refused)).toEqual({ problems: [expect.objectContaining({ severity: "error" })] });
  });

  test("drops cex and Tang advertisements on the way down from 3.5", () => {
    const tang = { url: "http://t", thumbprint: "t" };
    const config = luks({ cex: { enabled: false }, clevis: { tang: [{ ...tang, advertisement: "{}" }] } });
    expect(downgrade(config, "3.3.0").json.storage).toEqual(luks({ clevis: { tang: [tang] } }).storage);
  });

  test("puts a file on its filesystem for 2.2, with an entry for each part", () => {
    const files = [
      { path: "/var/a", overwrite: true, contents: { source: "data:,1" }, append: [{ source: "data:,2" }] },
    ];
    const { json } = downgrade(
      { storage: { files, filesystems: [{ device: "/d", format: "xfs", path: "/var" }] } },
      "2.2.0",
    );
    expect(json.storage).toEqual({
      files: [
        { filesystem: "/var", path: "/a", overwrite: true, contents: { source: "data:,1" } },
        { filesystem: "/var", path: "/a", overwrite: false, append: true, contents: { source: "data:,2" } },
      ],
      filesystems: [{ name: "/var", mount: { device: "/d", format: "xfs" } }],
    });
  });
});
