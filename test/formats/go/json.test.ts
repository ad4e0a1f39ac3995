import fc from "fast-check";
import { expect, test } from "vitest";
import { SyntaxProblem } from "../../../src/formats/go/document";
import { parseJson, toJson, toJsonInOrder } from "../../../src/formats/go/json";
import { values } from "./arbitraries";

test("writes as encoding/json", () => {
  expect(toJson({ b: "<&>\u2028", 10: 1e21, 9: 1e-7, a: -0, gone: undefined })).toBe(
    '{"10":1e+21,"9":1e-7,"a":-0,"b":"\\u003c\\u0026\\u003e\\u2028"}',
  );
  expect(toJson(["\ud800", "\\ud800"])).toBe('["\ufffd","\\\\ud800"]');
  expect(toJsonInOrder({ b: [1], a: {} }, "  ")).toBe('{\n  "b": [\n    1\n  ],\n  "a": {}\n}');
});

test("keeps big integers, and mends lone surrogates", () => {
  expect(parseJson('[9007199254740993, "\\ud800"]').value).toEqual([9007199254740993n, "\ufffd"]);
});

test("gives positions and duplicates", () => {
  const document = parseJson('{"a": [1.0]}');
  expect([document.offsetOf(["a"], "key"), document.offsetOf(["a", 0])]).toEqual([1, 7]);
  expect(document.scalarText(["a", 0])).toBe("1.0");
  expect(parseJson('{"a":1,"a":2}')).toMatchObject({ value: { a: 2 }, duplicates: [{ path: ["a"], offset: 7 }] });
});

test.each([
  ['{"a":1,}', 7, "syntax"],
  ['["a', 1, "syntax"],
  ["1 2", 2, "syntax"],
  ["1e999", 0, "syntax"],
  ["[".repeat(50_000) + "]".repeat(50_000), 200, "limit"],
])("refuses case %#", (text, offset, kind) => {
  expect(() => parseJson(text)).toThrow(expect.objectContaining({ offset, kind }));
});

test("what it writes reads back", () => {
  fc.assert(fc.property(values(), (value) => toJson(parseJson(toJson(value, " ")).value) === toJson(value)));
});

test("throws nothing but a SyntaxProblem", () => {
  const damaged = (value, cut: number) => {
    const text = toJson(value);
    try {
      parseJson(text.slice(0, cut % text.length) + text.slice((cut % text.length) + 1)).offsetOf([0]);
    } catch (problem) {
      expect(problem).toBeInstanceOf(SyntaxProblem);
    }
  };
  fc.assert(fc.property(values(), fc.nat(), damaged));
});
