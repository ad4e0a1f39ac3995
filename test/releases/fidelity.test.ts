import { join } from "node:path";
import { expect, test } from "vitest";
import { Findings } from "../../src/model/diagnostics/findings";
import { findRelease } from "../../src/releases/release";
import { checkTemplates, templatesDigest } from "../../src/releases/identify";
import { IMAGE_ROLES } from "../../src/releases/image-roles";
import { commitsOf } from "../../src/releases/timeline";
import { fileOf, FOLDER, imageStream, reasonsOf, RHEL_TAGS, tipOf } from "../engine/images/support";
import { readTree, scratch } from "../support/cli";
import { caseOptions, renderInProcess } from "../support/in-process";

const EVERY_TAG = [...IMAGE_ROLES.map(({ tag }) => tag), ...RHEL_TAGS];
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

/** Why a case is not exact, from its install-config and a release folder with these facts. */
function doubtsOf(name: string, version: string, commit: string, facts = {}, options = {}) {
  const release = scratch({
    ...readTree(FOLDER),
    "image-references": JSON.stringify(imageStream(version, { commit, tags: EVERY_TAG })),
    "release.json": JSON.stringify({ formatVersion: 1, releaseImage: "registry.example.com/release:1", ...facts }),
  });
  const { installConfig, rootCa } = caseOptions(name, "4.20", "install-config");
  const { report } = renderInProcess({ release, installConfig, rootCa, ...options });
  return report.fidelity === "release" ? "" : report.fidelityReasons.map(({ reason }) => reason).join("\n");
}

test("a commit of main is exact, unless the installer's part changed during its minor", () => {
  const [early] = commitsOf("4.20");
  expect(doubtsOf("none", "4.20.0-ec.1", early)).toBe("");
  expect(doubtsOf("baremetal-dual-stack", "4.20.0-ec.1", early)).toContain("The installers of 4.19 and 4.20 differ");
});

test("the first months of the oldest minor are listed, and not matched", () => {
  expect(doubtsOf("none", "4.16.0-ec.1", commitsOf("4.16")[0])).toContain("so early in 4.16");
  expect(doubtsOf("none", "4.16.0-ec.6", "509a97df2")).toBe("");
});

test("a binary from another known commit than the annotation's is doubted", () => {
  const doubts = (operatorCommit: string) => doubtsOf("none", "4.20.0", tipOf("4.20"), { operatorCommit });
  expect([doubts(tipOf("4.19")), doubts("f".repeat(40))]).toEqual([expect.stringContaining("was built from"), ""]);
});

test("a release folder of another release is doubted, though the operator is the same", () => {
  const imageReferences = fileOf(imageStream("4.20.2", { commit: tipOf("4.20"), tags: EVERY_TAG }));
  expect(doubtsOf("none", "4.20.1", tipOf("4.20"), {}, { imageReferences })).toContain("for another release");
});
