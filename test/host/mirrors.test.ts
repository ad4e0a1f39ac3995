import { expect, test } from "vitest";
import { parseFullReference } from "../../src/model/image-reference";
import { placesOf } from "../../src/host/extract/mirrors";

const image = parseFullReference(`a.example/ocp/release@sha256:${"ab".repeat(32)}`)!;

test.each([
  [[], ["a.example/ocp/release"]],
  [[{ source: "a.example/oc", mirrors: ["m.example"] }], ["a.example/ocp/release"]],
  [[{ source: "a.example/ocp", mirrors: ["m.example/x"] }], ["m.example/x/release", "a.example/ocp/release"]],
  [[{ source: "*.example", mirrors: ["m.test"], mirrorSourcePolicy: "NeverContactSource" }], ["m.test/ocp/release"]],
  [
    [
      { source: "a.example", mirrors: ["far.example"] },
      { source: "a.example/ocp/release", mirrors: ["one.example/r"] },
      { source: "a.example/ocp/release", mirrors: ["one.example/r", "two.example/r"] },
    ],
    ["one.example/r", "two.example/r", "a.example/ocp/release"],
  ],
])("%j leads to %j", (rules, names) => {
  expect(placesOf(image, rules).map(({ name }) => name)).toEqual(names);
});

test("a tag is not mirrored", () => {
  const tagged = parseFullReference("a.example/ocp/release:4.20")!;
  expect(placesOf(tagged, [{ source: "a.example", mirrors: ["m.example"] }])).toEqual([tagged]);
});
