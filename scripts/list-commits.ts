// Rewrites src/releases/branches.ts from a clone of the operator: `npm run commits -- CLONE [NEW_MINOR…]`.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { templatesDigest } from "../src/releases/identify";
import { BRANCH_MARK, DIGEST_MARK, HASH_LENGTH, MINORS } from "../src/releases/timeline";

const TABLE = join(__dirname, "../src/releases/branches.ts");
/** The oldest minor's history starts where this one left main. */
const BEFORE_OLDEST = "4.15";
const LINE = /\S.{0,116}(?= |$)/g;

const [clone, ...newMinors] = process.argv.slice(2);
if (clone === undefined) {
  console.error("Usage: npm run commits -- CLONE [NEW_MINOR…], with a clone of openshift/machine-config-operator.");
  process.exit(2);
}

function gitBytes(args: readonly string[], input?: string): Buffer {
  return execFileSync("git", args, { cwd: clone, input, maxBuffer: 1 << 28 });
}

function git(args: readonly string[], input?: string): string[] {
  return gitBytes(args, input).toString().split("\n").filter(Boolean);
}

/** A fresh clone has the release branches only as the remote's. */
function branch(name: string): string {
  return git(["for-each-ref", "--format=%(refname)", `refs/remotes/origin/${name}`])[0] ?? name;
}

const blobs = new Map<string, Buffer>();

function digestOfTree(tree: string): string {
  const files = git(["ls-tree", "-r", "--format=%(objectname) %(path)", tree]).map((line) => {
    const blob = line.slice(0, line.indexOf(" "));
    const bytes = blobs.get(blob) ?? gitBytes(["cat-file", "blob", blob]);
    blobs.set(blob, bytes);
    return { path: line.slice(blob.length + 1), bytes };
  });
  return templatesDigest(files);
}

function branchPoint(minor: string): string {
  return git(["merge-base", branch("main"), branch(`release-${minor}`)]).join("");
}

function history(minor: string, start: string): string {
  const branched = branchPoint(minor);
  const commits = git(["rev-list", "--first-parent", "--reverse", branch(`release-${minor}`), `^${start}`]);
  const trees = git(["cat-file", "--batch-check=%(objectname)"], commits.map((id) => `${id}:templates\n`).join(""));
  const words = commits.map((commit, index) => {
    const tree = trees[index] ?? "";
    const digest = tree === trees[index - 1] ? "" : DIGEST_MARK + digestOfTree(tree);
    return commit.slice(0, HASH_LENGTH) + digest + (commit === branched ? ` ${BRANCH_MARK}` : "");
  });
  return `\`\n  ${words.join(" ").match(LINE)?.join("\n  ")}\``;
}

const minors = [...new Set([...MINORS, ...newMinors])];
const points = [BEFORE_OLDEST, ...minors].map(branchPoint);
const names = new Map<string, string>();
const members = minors.map((minor, index) => {
  // Two minors that left main together have the same commits before that.
  const start = points.findLast((point, place) => place <= index && point !== points[index + 1]) ?? "";
  const text = history(minor, start);
  if (!names.has(text)) names.set(text, `RELEASE_${minor.replace(".", "_")}`);
  return `  "${minor}": ${names.get(text)},\n`;
});

writeFileSync(
  TABLE,
  `// Each minor's first-parent commits, oldest first: those of main since the minor before it branched, "${BRANCH_MARK}", and then
// those of its own branch. After "${DIGEST_MARK}" stands the digest of templates/, where it changes.
// \`npm run commits\` writes this file.

${[...names].map(([text, name]) => `const ${name}: string = ${text};\n\n`).join("")}export const BRANCHES = {
${members.join("")}};
`,
);
