import { expect, test } from "vitest";
import { timestamp } from "../../../src/formats/go/kube-types";

test.each([
  ["2024-01-02T03:04:05.678+05:30", "2024-01-01T21:34:05Z"],
  ["1999-12-31T23:59:59-08:00", "2000-01-01T07:59:59Z"],
  ["0001-01-01T00:00:00Z", null],
  ["2023-02-30T00:00:00Z", undefined],
  ["2024-01-02", undefined],
  [5, undefined],
])("%j is written as %j", (given, written) => {
  expect(timestamp.normalize(given)).toBe(written);
});
