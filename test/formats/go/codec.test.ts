import { expect, test } from "vitest";
import { decode, encode, marshalJson } from "../../../src/formats/go/codec";
import { duration } from "../../../src/formats/go/kube-types";
import {
  bool,
  bytes,
  field,
  float32,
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
      { path: ["maxPods"], expected: "an integer from -2147483648 to 2147483647" },
      { path: ["inner", "items", 1], expected: "a string" },
      { path: ["data"], expected: "base64 text" },
    ],
    unknown: [["inner", "extra"]],
  });
});

test("decode ignores case only when asked", () => {
  expect(decode(type, { MAXPODS: 1 }).value).toEqual({});
  expect(decode(type, { MAXPODS: 1 }, { ignoreCase: true }).value).toEqual({ maxPods: 1 });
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
  expect(marshalJson(slice(float32), [0.123456789, 3205942.25])).toBe("[0.12345679,3205942.2]");
});
