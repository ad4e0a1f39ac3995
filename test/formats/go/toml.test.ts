import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeToml, encodeToml, TomlProblem } from "../../../src/formats/go/toml";
import { bool, field, int64, map, optional, slice, string, struct, uint32 } from "../../../src/formats/go/types";

const leaf = struct(field("name", string), field("on", bool));
const type = struct(
  field("tables", slice(struct(field("inner", slice(leaf)), field("count", int64)))),
  field("labels", map(string)),
  field("list", slice(string)),
);

test("writes values before tables, and sets off arrays and outer tables", () => {
  const value = { tables: [{ inner: [{ name: "a" }] }], labels: { "b.c": "\x7f\n\x01é", 9: "", 10: "" }, list: [] };
  expect(encodeToml(type, value)).toBe(`list = []

[[tables]]
  count = 0

  [[tables.inner]]
    name = "a"
    on = false

[labels]
  10 = ""
  9 = ""
  "b.c" = "\\u007f\\n\\u0001é"
`);
});

test("omitempty keeps a zero integer and drops an empty struct", () => {
  const sparse = struct(
    optional("n", uint32),
    optional("s", string),
    optional("l", slice(string)),
    optional("t", leaf),
  );
  expect(encodeToml(sparse, { l: [], t: { name: "" } })).toBe("n = 0\n");
});

test("reads keys in any case and drops unknown ones", () => {
  expect(decodeToml(leaf, 'NAME = "a"\nother = 1')).toEqual({ name: "a" });
});

test.each(["n = -1", "n = 1.0", 'n = "1"', "n = "])("refuses %j", (text) => {
  expect(() => decodeToml(struct(field("n", uint32)), text)).toThrow(TomlProblem);
});

test("what is written reads back the same", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" }), fc.constant("__proto__"));
  const leaves = fc.array(fc.record({ name: text, on: fc.boolean() }), { maxLength: 3 });
  const count = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  const value = fc.record({
    tables: fc.array(fc.record({ inner: leaves, count }), { maxLength: 3 }),
    labels: fc.dictionary(text, text),
    list: fc.array(text),
  });
  fc.assert(fc.property(value, (given) => void expect(decodeToml(type, encodeToml(type, given))).toEqual(given)));
});
