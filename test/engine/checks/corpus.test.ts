import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { LINT_CODES, NODE_CODES } from "../../../src/model/diagnostics/codes";
import { type Diagnostic, Refusal } from "../../../src/model/diagnostics/findings";
import { lint } from "../../../src/library";
import { CORPUS, ROOT } from "../../support/cli";
import { caseOptions, renderInProcess } from "../../support/in-process";

const CASES = readdirSync(join(CORPUS, "cases"));
const inCase = (name: string, path: string) => join(CORPUS, "cases", name, path);

function rendering(name: string, release: string): readonly Diagnostic[] {
  try {
    return renderInProcess({ ...caseOptions(name, release), releaseImage: undefined }).warnings;
  } catch (error) {
    if (error instanceof Refusal) return error.diagnostics;
    throw error;
  }
}

test.each(CASES)("the installer's manifests of %s give no finding", (name) => {
  expect(lint([inCase(name, "installer")], { strict: true }).diagnostics).toEqual([]);
});

test.each(readdirSync(join(CORPUS, "releases")))("the manifests of %s give no finding, and name it", (release) => {
  const result = lint([join(CORPUS, "releases", release, "manifests")], { strict: true });
  expect([result.diagnostics, result.release.behaviour]).toEqual([[], release.slice(0, 4)]);
});

describe.each(["4.16", "4.17", "4.18", "4.19", "4.20", "4.21", "4.22"])("%s", (payloadVersion) => {
  const known = JSON.parse(readFileSync(join(CORPUS, "expected", `${payloadVersion}.json`), "utf8"));
  const cases = CASES.filter((name) => name in known && existsSync(inCase(name, "day0")));

  test.each(cases.filter((name) => /^(pitfall|refused)-/.test(name)))("%s is placed at a line", (name) => {
    const { ok, diagnostics } = lint([inCase(name, "day0")], { payloadVersion, strict: true });
    expect(ok).toBe(false);
    expect(diagnostics.filter(({ file, line }) => !line || !file?.startsWith(inCase(name, "day0")))).toEqual([]);
  });

  test.each(cases)("lint and render find the same in %s", (name) => {
    const folders = [inCase(name, "day0"), join(CORPUS, "releases", payloadVersion, "manifests")];
    const linted = lint(folders, { payloadVersion }).diagnostics;
    const rendered = rendering(name, payloadVersion).map((diagnostic) => ({ ...diagnostic, ...diagnostic.location }));
    const inDay0 = (list: readonly any[]) =>
      list
        .filter(({ file }) => file?.includes("day0"))
        // In 4.16 this follows from the ciphers in the stand-in templates, which lint does not read.
        .filter(({ message }) => !message.includes("only the cluster writes the default TLS profile"))
        .map(({ severity, code, file, line }) => `${severity} ${code} ${file}:${line}`)
        .sort();
    expect(inDay0(linted)).toEqual(inDay0(rendered));
  });
});

test.each(Object.keys(LINT_CODES))("the manual has an entry for %s", (code) => {
  expect(readFileSync(join(ROOT, "docs/lint.md"), "utf8")).toMatch(new RegExp(`^### .*\`${code}\``, "m"));
});

test.each(Object.keys(NODE_CODES))("the manual has an entry for the node check %s", (code) => {
  expect(readFileSync(join(ROOT, "docs/lint.md"), "utf8")).toMatch(new RegExp(`^### .*\`${code}\``, "m"));
});
