import { expect, test } from "vitest";
import { parseQuantity, quantity } from "../../../src/formats/go/kube-types";

test.each([
  ["1024Mi", "1Gi"],
  ["1.5Gi", "1536Mi"],
  ["0.5Ki", "512"],
  [0.5, "500m"],
  [1000, "1k"],
  ["+5", "+5"],
  ["12e2", "1200"],
  ["0.1n", "1n"],
  ["1K", undefined],
  ["1e999999999", undefined],
  [true, undefined],
])("the quantity %j is %j", (given, canonical) => {
  expect(quantity.normalize(given)).toBe(canonical);
});

test("the value rounds away from zero", () => {
  expect(parseQuantity("-1500m")).toMatchObject({ sign: -1, value: -2n });
});
