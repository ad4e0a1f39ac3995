import { expect, test } from "vitest";
import { duration } from "../../../src/formats/go/kube-types";

test.each([
  ["0", "0s"],
  ["1.5h", "1h30m0s"],
  ["100s", "1m40s"],
  ["-1500us", "-1.5ms"],
  ["1000ns", "1µs"],
  ["1d", undefined],
  ["5", undefined],
  ["9999999h", undefined],
  [5, undefined],
])("the duration %j is %j", (given, canonical) => {
  expect(duration.normalize(given)).toBe(canonical);
});
