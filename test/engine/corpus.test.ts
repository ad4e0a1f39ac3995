// Upstream's recorded results, for every release and case.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/model/diagnostics/findings";
import { CORPUS } from "../support/cli";
import { caseOptions, renderInProcess } from "../support/in-process";

const readJson = (...path) => JSON.parse(readFileSync(join(CORPUS, ...path), "utf8"));

function outcome(options) {
  try {
    const { files } = renderInProcess(options).report;
    const configs = files.filter(({ path }) => path.startsWith("machine-configs/"));
    return Object.fromEntries(configs.map(({ path, sha256 }) => [basename(path, ".yaml"), sha256]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isPlaced = ({ severity, location }) => severity === "error" && location?.line && /day0/.test(location.file);
    return error.diagnostics.some(isPlaced) ? "refused" : error.message;
  }
}

describe.each(readdirSync(join(CORPUS, "releases")))("%s", (release) => {
  // The real-* cases are other people's manifests, which are not in this repository.
  const cases = Object.entries<any>(readJson("expected", `${release}.json`)).filter(([name]) => !/^real-/.test(name));
  test.each(cases)("%s", (name, { standIn }) => {
    expect(outcome(caseOptions(name, release))).toEqual(standIn);
    if (readJson("cases", name, "case.json").derivable) {
      expect(outcome(caseOptions(name, release, "install-config"))).toEqual(standIn);
    }
  });
});
