import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import explainers from "virtual:explainers";
import { parseYaml } from "../../src/formats/go/yaml/read";
import { documentAt } from "../../src/load/documents";
import { ruleFor } from "../../src/load/kinds";
import { decodeDocument } from "../../src/load/schema";
import { sourceOf } from "../../src/load/source";
import { Findings } from "../../src/model/diagnostics/findings";
import { CORPUS } from "../support/cli";
import { slotsIn } from "../support/damage";

const ODD_VALUES = [undefined, null, "", "a b", true, -1, 0.5, 1e12, [], [null], [[null]], ["a b"], {}, { a: null }];

/** For each schema, the corpus's documents that have a field which those before them lack. */
function samples() {
  const folder = join(CORPUS, "cases");
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => /\.ya?ml$/.test(path));
  const seen = new Set<string>();
  return paths.sort().flatMap((path) =>
    parseYaml(readFileSync(join(folder, path), "utf8")).flatMap(({ value }: any) => {
      const schema = value?.baseDomain ? "install-config" : ruleFor(value?.kind)?.schema;
      const known = seen.size;
      for (const [, key] of schema ? slotsIn(value) : []) seen.add(`${schema} ${key}`);
      return seen.size > known ? [{ schema: schema!, value }] : [];
    }),
  );
}

test("a document is valid just where the whole schema says so, though most never meet it", () => {
  const wholeSchemas = Object.fromEntries(Object.entries(explainers).map(([name, make]) => [name, make()]));
  const source = sourceOf("a.yaml", "");
  const verdicts = { valid: 0, invalid: 0, wrong: [] as string[] };
  for (const { schema, value } of samples()) {
    for (const [parent, key] of slotsIn(value)) {
      const original = parent[key];
      for (const odd of ODD_VALUES) {
        parent[key] = odd === undefined && Array.isArray(parent) ? null : odd;
        const decoded = decodeDocument(schema, documentAt(value, source, source), new Findings());
        verdicts[decoded.isValid ? "valid" : "invalid"]++;
        if (decoded.isValid !== wholeSchemas[schema](decoded.value))
          verdicts.wrong.push(`${schema}: ${key}: ${JSON.stringify(odd)}`);
      }
      parent[key] = original;
    }
  }
  expect(verdicts.wrong).toEqual([]);
  expect(Math.min(verdicts.valid, verdicts.invalid)).toBeGreaterThan(1000);
});
