import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toJson } from "../../../../src/formats/go/json";
import { parseYaml } from "../../../../src/formats/go/yaml/read";
import { findUnwritable, toYaml } from "../../../../src/formats/go/yaml/write";
import { awkwardText, values } from "../arbitraries";

const words = (count: number) => Array(count).fill("123456789").join(" ");

describe("toYaml", () => {
  test("lays out collections", () => {
    const value = { b: [{ y: 1, x: [[1, 2], []] }, null], a: { c: {}, gone: undefined } };
    expect(toYaml(value)).toBe('a:\n  c: {}\nb:\n- x:\n  - - 1\n    - 2\n  - []\n  "y": 1\n- null\n');
  });

  test("sorts digits as numbers, and letters last", () => {
    const keys = ["_", "B", "a", "a-", "a2", "a02", "a10", "aa"];
    const value = Object.fromEntries(keys.toReversed().map((key) => [key, 1]));
    expect(toYaml(value)).toBe(keys.map((key) => `${key}: 1\n`).join(""));
  });

  test("tells apart mappings whose keys begin alike, before and after it forgets them", () => {
    const alike = [{ b: 1, a: 2 }, { b: 1 }, { b: 1, a: 2, c: 3 }];
    const written = "- a: 2\n  b: 1\n- b: 1\n- a: 2\n  b: 1\n  c: 3\n";
    expect(toYaml(alike)).toBe(written);
    toYaml(Array.from({ length: 21_000 }, (_, index) => ({ [`k${index}`]: 1 })));
    expect(toYaml(alike)).toBe(written);
  });

  test.each([
    ["", '""'],
    ["on", '"on"'],
    ["0644", '"0644"'],
    ["1_000", '"1_000"'],
    ["12:30", '"12:30"'],
    ["2024-02-29", '"2024-02-29"'],
    ["2023-02-29", "2023-02-29"],
    ["3.2.0", "3.2.0"],
    ["99-ssh", "99-ssh"],
    ["1-e5", "1-e5"],
    ["99-ssh:", "'99-ssh:'"],
    ["data:,a%20b", "data:,a%20b"],
    ["it's: x", "'it''s: x'"],
    ["*.example.com", "'*.example.com'"],
    ["a\tb", '"a\\tb"'],
    ["é😀", '"é\\U0001F600"'],
    ["\ufeffa", '"\\uFEFF\\x61"'],
    ["a \x85 b", "a b"],
    ["a\ud800", "a\ufffd"],
    ["a\n\nb\n", "|\n  a\n\n  b"],
    [" a\nb", "|2-\n   a\n  b"],
    ["a\n\n", "|+\n  a\n"],
    ["a \nb", '"a \\nb"'],
    [words(10), `${words(8)}\n  ${words(2)}`],
    [`\t${words(8)}  x`, `"\\t${words(8)}\n  \\ x"`],
    [1234567, "1234567"],
    [1234567.5, "1.2345675e+06"],
    [0.00001, "1e-05"],
    [1e20, "1e+20"],
    [2n ** 64n - 1n, "18446744073709551615"],
  ])("writes case %#", (value, written) => {
    expect(toYaml({ k: value })).toBe(`k: ${written}\n`);
  });

  test("puts a long key after a question mark", () => {
    const key = "k".repeat(129);
    expect(toYaml({ [key]: [1, 2] })).toBe(`? ${key}\n: - 1\n  - 2\n`);
  });

  test("what it writes reads back", () => {
    // Go leaves the key << unquoted, so that it reads as a merge; the yaml package takes U+2028 for no line break.
    const text = awkwardText.filter((each) => each !== "<<" && !/[\u2028\u2029]/.test(each));
    fc.assert(fc.property(values(text), (value) => toJson(parseYaml(toYaml(value))[0].value) === toJson(value)));
  });

  test("line separators in values read back", () => {
    fc.assert(fc.property(awkwardText, (text) => parseYaml(toYaml([text]))[0].value[0] === text));
  });
});

test("findUnwritable finds what Go fails on", () => {
  expect(findUnwritable({ a: ["\x1b\x85é"] })).toBeUndefined();
  expect(findUnwritable({ a: ["", "x\x7f"] })).toEqual({ path: ["a", 1], cause: "the control character U+007F" });
  expect(findUnwritable({ ["k".repeat(1022)]: 1 })).toBeUndefined();
  expect(findUnwritable({ ["k".repeat(1023)]: 1 })?.cause).toContain("key longer");
});
