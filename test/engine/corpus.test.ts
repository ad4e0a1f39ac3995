// Upstream's recorded results. Each case runs on every third release, in turn, and so each release on a third of the
// cases. The conformance check in CI runs every pair, and so does CORPUS=all.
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

const STRIDE = process.env.CORPUS === "all" ? 1 : 3;
const [RELEASES, CASES] = ["releases", "cases"].map((folder) => readdirSync(join(CORPUS, folder)).sort());
const EXPECTED = RELEASES.map((release) => readJson("expected", `${release}.json`));

describe.each(RELEASES)("%s", (release) => {
  // The real-* cases are other people's manifests, which are not in this repository.
  const cases = Object.entries<any>(readJson("expected", `${release}.json`)).filter(([name]) => !/^real-/.test(name));
  const isItsTurn = ([name]: [string, any]) => (RELEASES.indexOf(release) + CASES.indexOf(name)) % STRIDE === 0;
  // A case that only a few releases have could otherwise miss them all.
  const isRare = ([name]: [string, any]) => EXPECTED.filter((known) => name in known).length < RELEASES.length / 2;
  test.each(cases.filter((one) => isItsTurn(one) || isRare(one)))("%s", (name, { standIn }) => {
    expect(outcome(caseOptions(name, release))).toEqual(standIn);
    if (readJson("cases", name, "case.json").derivable) {
      expect(outcome(caseOptions(name, release, "install-config"))).toEqual(standIn);
    }
  });
});
