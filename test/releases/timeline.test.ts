import { describe, expect, test } from "vitest";
import { behaviourOf, TIMELINES } from "../../src/releases/behaviour";
import { BRANCHES } from "../../src/releases/branches";
import { findRelease } from "../../src/releases/release";
import { behaviourAt, commitsOf, MINORS } from "../../src/releases/timeline";

const changes = Object.values(TIMELINES).flatMap((timeline) => timeline.changes as any[]);

describe.each(MINORS)("%s", (minor) => {
  const commits = commitsOf(minor);

  test("every back-port names a commit of the branch", () => {
    const named = changes.flatMap(({ backports }) => backports?.[minor] ?? []);
    expect(named.filter((commit) => !commits.includes(commit))).toEqual([]);
  });

  test("the commits of a group behave alike (after a change to a timeline, run `npm run commits`)", () => {
    for (const group of BRANCHES[minor]) {
      const [first, ...rest] = group.split(/\s+/).map((hash) => behaviourOf({ minor, index: commits.indexOf(hash) }));
      for (const behaviour of rest) expect(behaviour).toEqual(first);
    }
  });

  test("an unknown commit behaves as the tip", () => {
    const { commit: _, ...tip } = findRelease(`${minor}.3`, commits.at(-1));
    expect(findRelease(`${minor}.3`, "f".repeat(40))).toMatchObject({ ...tip, matchedBy: "minor" });
  });
});

test("no short hash stands twice", () => {
  const all = MINORS.flatMap(commitsOf);
  expect(new Set(all).size).toBe(all.length);
});

test("a change arrives with its back-port, and in later minors from the start", () => {
  const timeline = {
    oldest: { on: false },
    changes: [{ from: "4.20" as const, backports: { "4.18": commitsOf("4.18")[5] }, set: { on: true } }],
  };
  const at = (minor, index) => behaviourAt(timeline, { minor, index }).on;
  expect([at("4.18", 4), at("4.18", 5), at("4.19", 50), at("4.20", 0), at("4.22", 0)]).toEqual([
    false,
    true,
    false,
    true,
    true,
  ]);
});
