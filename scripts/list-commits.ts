// Rewrites src/releases/branches.ts from a clone of the operator: `npm run commits -- CLONE [NEW_MINOR…]`.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { TIMELINES } from "../src/releases/behaviour";
import { type Minor, MINORS } from "../src/releases/timeline";

const TABLE = join(__dirname, "../src/releases/branches.ts");
const HASH_LENGTH = 9;
const HASHES_PER_LINE = 11;

const [clone, ...newMinors] = process.argv.slice(2);
if (clone === undefined) {
  console.error("Usage: npm run commits -- CLONE [NEW_MINOR…], with a clone of openshift/machine-config-operator.");
  process.exit(2);
}

function git(...args: string[]): string[] {
  return execFileSync("git", args, { cwd: clone, encoding: "utf8" }).split("\n").filter(Boolean);
}

/** A fresh clone has the release branches only as the remote's. */
function branch(name: string): string {
  return git("for-each-ref", "--format=%(refname)", `refs/remotes/origin/${name}`)[0] ?? name;
}

function firstParents(minor: string): string[] {
  const [main, tip] = [branch("main"), branch(`release-${minor}`)];
  const commits = [...git("merge-base", main, tip), ...git("rev-list", "--first-parent", "--reverse", tip, `^${main}`)];
  return commits.map((commit) => commit.slice(0, HASH_LENGTH));
}

function areasChangedAt(minor: string, commit: string): string[] {
  return Object.entries(TIMELINES)
    .filter(([, { changes }]) => changes.some(({ backports }) => backports?.[minor as Minor] === commit))
    .map(([area]) => area);
}

function groupText(minor: string, commits: readonly string[]): string {
  const areas = areasChangedAt(minor, commits[0] ?? "");
  const lines = commits.flatMap((_, index) =>
    index % HASHES_PER_LINE === 0 ? commits.slice(index, index + HASHES_PER_LINE).join(" ") : [],
  );
  const heading = areas.length > 0 ? `Changes ${areas.join(", ")}` : "As it branched";
  return `    // ${heading}\n    \`${lines.join("\n     ")}\`,\n`;
}

function branchText(minor: string): string {
  const groups: string[][] = [];
  for (const commit of firstParents(minor)) {
    if (groups.length === 0 || areasChangedAt(minor, commit).length > 0) groups.push([]);
    groups.at(-1)?.push(commit);
  }
  return `  "${minor}": [\n${groups.map((commits) => groupText(minor, commits)).join("")}  ],\n`;
}

writeFileSync(
  TABLE,
  `// The first-parent commits of each release branch, oldest first, from the one at which it left main.
// The commits of a group behave alike; a group starts at a commit that a timeline in behaviour/ names.
// \`npm run commits\` writes this file.
export const BRANCHES = {
${[...new Set([...MINORS, ...newMinors])].map(branchText).join("")}} as const;
`,
);
