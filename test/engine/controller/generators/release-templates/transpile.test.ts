import { expect, test } from "vitest";
import {
  transpileFile,
  transpileUnit,
} from "../../../../../src/engine/controller/generators/release-templates/transpile";
import { BASE, fillTree, refusalOf } from "./support";

test.each([
  ["mode: 0644\noverwrite: false\nunknown: 1", { mode: 420 }],
  ["MODE: 0o600\nUser: {ID: 0, name: 007}\ngroup: {}", { mode: 384, user: { id: 0, name: "7" } }],
  ["contents:\n  inline: |", { contents: { source: "data:," } }],
  ["contents: {inline: yes, source: 'https://a'}", { contents: { source: "data:,true" } }],
  ["contents: {inline: 3.14159265358979}", { contents: { source: "data:,3.1415927" } }],
  ["contents: {inline: 1e6}", { contents: { source: "data:,1e%2B06" } }],
  ["contents: {inline: 1000000}", { contents: { source: "data:,1000000" } }],
  ["contents: {inline: ~, verification: {}}", {}],
  [
    "contents: {source: s, compression: '', verification: {hash: h}}",
    { contents: { compression: "", source: "s", verification: { hash: "h" } } },
  ],
  ["append: [{inline: a b}, null]\n---\nmode: 1", { append: [{ source: "data:,a%20b" }, {}] }],
])("a file with %j", (yaml, expected) => {
  expect(transpileFile(`path: /a\n${yaml}`)).toEqual({ overwrite: true, path: "/a", ...expected });
});

test("a unit keeps false and empty text, and drops an empty list", () => {
  expect(transpileUnit("name: a\nenabled: no\ncontents: ''\ndropins: []")).toEqual({
    name: "a",
    enabled: false,
    contents: "",
  });
});

test("templates for one path or unit merge in the place of the first", () => {
  const { configs, components } = fillTree({
    [`${BASE}/files/1`]: "{path: /a, mode: 1, contents: {inline: one}, append: [{inline: x}]}",
    [`${BASE}/files/2`]: "{path: /b}",
    [`${BASE}/files/3`]: "{path: /a, mode: 2, append: [{inline: x}]}",
    [`${BASE}/units/1`]: "{name: u, enabled: true, dropins: [{name: d, contents: one}]}",
    [`${BASE}/units/2`]: "{name: u, contents: c, dropins: [{name: e}, {name: d, contents: two}]}",
  });
  const { storage, systemd } = configs[0].spec.config;
  const appended = { source: "data:,x" };
  expect(storage.files).toEqual([
    { path: "/a", overwrite: true, mode: 2, contents: { source: "data:,one" }, append: [appended, appended] },
    { path: "/b", overwrite: true },
  ]);
  expect(systemd.units).toEqual([
    { name: "u", enabled: true, contents: "c", dropins: [{ name: "d", contents: "two" }, { name: "e" }] },
  ]);
  expect(components[0]!.at("spec", "config", "storage", "files", 0).name).toMatch(/files\/1$/);
});

test.each([
  [
    '{{"# é\\n\\n\\n"}}\npath: /a\nmode: "0644"',
    ":3 template-output The filled template cannot be read: mode must be an integer",
  ],
  ["path: /a\ncontents: text", ":2 template-output The filled template cannot be read: contents must be a mapping"],
  ["- a", "the whole must be a mapping"],
  ['path: /a\n\n{{"a: b: c"}}', ":3 template-output"],
  ['path: {{"\\xff"}}', "not UTF-8"],
])("%j is refused at the template's line", (template, refusal) => {
  expect(refusalOf(() => fillTree({ [`${BASE}/files/a.yaml`]: template }))).toEqual([expect.stringContaining(refusal)]);
});
