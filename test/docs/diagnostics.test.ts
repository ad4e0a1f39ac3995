import { join } from "node:path";
import { expect, test } from "vitest";
import { allCodes } from "../../src/model/diagnostics/codes";
import { readTree, ROOT } from "../support/cli";

const INTRODUCTION = `# Diagnostics

Every error and warning ends in a code in brackets. Codes are stable, so a program can match on them; the wording may change.
"The operator" is the Machine Config Operator.

\`--disable CODE\` leaves out a warning, and \`--strict\` makes the remaining ones count as errors. Only \`lint\` can leave out an
error. [Lint](lint.md) says more about the codes that concern manifests. \`internal-error\` is a bug in mco-render.
`;

test("the manual lists every code (`npm test -- -u` rewrites the page)", async () => {
  const entries = Object.entries(allCodes()).map(([code, meaning]) => `- \`${code}\`: ${meaning}\n`);
  await expect(`${INTRODUCTION}\n${entries.sort().join("")}`).toMatchFileSnapshot(join(ROOT, "docs/diagnostics.md"));
});

test("every code is used", () => {
  const source = Object.entries(readTree(join(ROOT, "src")))
    .flatMap(([path, text]) => (path.startsWith("diagnostics/codes") ? [] : text))
    .join("");
  expect(Object.keys(allCodes()).filter((code) => !source.includes(`"${code}"`))).toEqual([]);
});
