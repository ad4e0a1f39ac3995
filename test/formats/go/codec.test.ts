import { expect, test } from "vitest";
import { decode, encode, marshalJson } from "../../../src/formats/go/codec";
import { shortestFloat32 } from "../../../src/formats/go/numbers";
import { duration } from "../../../src/formats/go/kube-types";
import {
  bool,
  bytes,
  field,
  int32,
  map,
  optional,
  pointer,
  slice,
  string,
  struct,
} from "../../../src/formats/go/types";

const type = struct(
  field("name", string),
  optional("maxPods", int32),
  optional("enabled", pointer(bool)),
  optional("wait", duration),
  optional("inner", struct(optional("items", slice(string)))),
  optional("labels", map(string)),
  field("data", bytes),
);

test("decode normalises, and lists what is wrong or unknown", () => {
  const given = { name: null, maxPods: 2 ** 31, wait: "90s", inner: { items: [null, 1], extra: 1 }, data: "a" };
  expect(decode(type, given)).toEqual({
    value: { wait: "1m30s", inner: { items: ["", ""] } },
    problems: [
      { path: ["maxPods"], type: int32, expected: "an integer from -2147483648 to 2147483647" },
      { path: ["inner", "items", 1], type: string, expected: "a string" },
      { path: ["data"], type: bytes, expected: "base64 text" },
    ],
    unknown: [["inner", "extra"]],
    repeated: [],
  });
});

test("decode ignores case only when asked", () => {
  expect(decode(type, { MAXPODS: 1 }).value).toEqual({});
  expect(decode(type, { MAXPODS: 1 }, { ignoreCase: true }).value).toEqual({ maxPods: 1 });
});

test("decode reads a second spelling over the first, as Go does", () => {
  const given = { Labels: { a: "1" }, "label\u017f": { b: "2" }, Enabled: true, enabled: null, NAME: "x", name: null };
  expect(decode(type, given, { ignoreCase: true })).toMatchObject({
    value: { labels: { a: "1", b: "2" }, name: "x" },
    repeated: [["enabled"], ["label\u017f"], ["name"]],
  });
  expect(decode(type, given, { ignoreCase: true }).value).not.toHaveProperty("enabled");
});

test("decode takes scalars for text and refuses a JSON float only where it is told", () => {
  const { value, problems } = decode(
    type,
    { name: 1e21, labels: { a: true }, maxPods: 5, wait: null },
    { passesForText: ([key]) => key === "name", isFloat: () => true },
  );
  expect(value.name).toBe("1e+21");
  expect(problems.map(({ path, isFloat }) => [path.join("."), isFloat])).toEqual([
    ["labels.a", undefined],
    ["maxPods", true],
    ["wait", undefined],
  ]);
});

test("omitempty keeps structs and pointers to zero", () => {
  expect(marshalJson(type, { labels: { 9: "", 10: "" }, enabled: false, maxPods: 0 })).toBe(
    '{"name":"","enabled":false,"wait":"0s","inner":{},"labels":{"10":"","9":""},"data":null}',
  );
});

test("omitzero keeps a struct that holds an empty list", () => {
  const zero = struct({ key: "inner", type: struct(optional("items", slice(string))), omit: "zero" });
  expect([encode(zero, { inner: {} }), encode(zero, { inner: { items: [] } })]).toEqual([{}, { inner: {} }]);
});

test("a float32 has its fewest digits, and a tie goes to the even one", () => {
  expect([0.123456789, 3205942.25].map(shortestFloat32)).toEqual([0.12345679, 3205942.2]);
});
