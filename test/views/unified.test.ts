import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedDiff } from "../../src/views/diff/compare/unified";

const text = fc
  .array(fc.constantFrom("a\n", "b\n", "c\n", "\n", "-- d\n", "e"), { maxLength: 40, size: "max" })
  .map((l) => l.join(""));

test("a diff, applied to the old text, gives the new", () => {
  fc.assert(
    fc.property(text, text, (before, after) => {
      fc.pre(before !== after);
      expect(applyPatch(before, unifiedDiff("/f", before, after))).toBe(after);
    }),
  );
});

test("many scattered edits stay small, and a shuffle past the edit limit stays true", () => {
  const lines = Array.from({ length: 20_000 }, (_, index) => `line ${index}\n`);
  const edited = lines.map((line, index) => (index % 10 ? line : `new ${line}`)).join("");
  expect(unifiedDiff("/f", lines.join(""), edited).match(/^-line/gm)).toHaveLength(2000);
  const reversed = lines.toReversed().join("");
  expect(applyPatch(lines.join(""), unifiedDiff("/f", lines.join(""), reversed))).toBe(reversed);
});

test("a file past the line limit is named, not shown", () => {
  expect(unifiedDiff("/f", "", "\n".repeat(1_000_001))).toMatch(/Not shown: .* 1000000 lines\n$/);
});
