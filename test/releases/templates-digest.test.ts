import { join } from "node:path";
import { expect, test } from "vitest";
import { Findings } from "../../src/model/diagnostics/findings";
import { findRelease } from "../../src/releases/release";
import { checkTemplates, templatesDigest } from "../../src/releases/templates-digest";
import { FOLDER, reasonsOf } from "../engine/images/support";
import { caseOptions, renderInProcess } from "../support/in-process";

const filesOf = (tree: Record<string, string>) =>
  Object.entries(tree).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
const TREE = { "worker/a/files/x.yaml": "x\n", "master/a/files/y.yaml": "y\n" };

test.each([
  ["the same files in another order", Object.fromEntries(Object.entries(TREE).reverse()), true],
  ["a file at the top, which is never read", { ...TREE, "README.md": "" }, true],
  ["other line endings", { ...TREE, "worker/a/files/x.yaml": "x\r\n" }, false],
  ["an added empty file, which removes a template", { ...TREE, "worker/b/files/x.yaml": "" }, false],
  ["a moved file", { "worker/a/units/x.yaml": "x\n", "master/a/files/y.yaml": "y\n" }, false],
])("%s: the commit's own is %s", (_, tree, isOwn) => {
  const findings = new Findings();
  checkTemplates(
    () => filesOf(tree),
    { ...findRelease("4.20"), templatesDigest: templatesDigest(filesOf(TREE)) },
    findings,
  );
  expect(reasonsOf(findings).includes("--templates")).toBe(!isOwn);
});

test("the digest's form is fixed, since the table of commits holds it", () => {
  expect(templatesDigest(filesOf(TREE))).toMatchInlineSnapshot(`"8aac12f82a09"`);
});

test("a release folder's templates are trusted, and the same files in --templates are not", () => {
  const { installConfig, rootCa } = caseOptions("none", "4.22", "install-config");
  const fidelity = (templates?: string) =>
    renderInProcess({ release: FOLDER, installConfig, rootCa, templates }).report.fidelity;
  expect([fidelity(), fidelity(join(FOLDER, "templates"))]).toEqual(["release", "approximate"]);
});
