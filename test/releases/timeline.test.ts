import { describe, expect, test } from "vitest";
import { TIMELINES } from "../../src/releases/behaviour";
import { BRANCHES } from "../../src/releases/branches";
import { findRelease } from "../../src/releases/release";
import { behaviourAt, branchPointOf, commitsOf, MINORS } from "../../src/releases/timeline";

const changes = Object.values(TIMELINES).flatMap((timeline) => timeline.changes as any[]);

describe.each(MINORS)("%s", (minor) => {
  const commits = commitsOf(minor);

  test("every change names a commit of main, and every back-port one of the branch", () => {
    const [main, branch] = [commits.slice(0, branchPointOf(minor) + 1), commits.slice(branchPointOf(minor) + 1)];
    expect(changes.filter(({ from, at }) => from === minor && at && !main.includes(at))).toEqual([]);
    expect(changes.filter(({ backports }) => backports?.[minor] && !branch.includes(backports[minor]))).toEqual([]);
  });

  test("every commit has a digest of its templates", () => {
    expect(findRelease(`${minor}.0`, commits[0]).templatesDigest).toMatch(/^[0-9a-f]{12}$/);
  });

  test("an unknown commit behaves as the tip", () => {
    const { commit: _, templatesDigest, ...tip } = findRelease(`${minor}.3`, commits.at(-1));
    expect(findRelease(`${minor}.3`, "f".repeat(40))).toMatchObject({ ...tip, matchedBy: "minor" });
  });
});

test("no short hash stands twice, but in minors that share a history", () => {
  const all = [...new Set(Object.values(BRANCHES))].flatMap((text) => text.match(/\b(?<!:)\w{9}\b/g)!);
  expect(new Set(all).size).toBe(all.length);
});

test("rows that set one trait are in the order of their commits on main", () => {
  const main = [...new Set(MINORS.flatMap(commitsOf))];
  for (const timeline of Object.values(TIMELINES)) {
    for (const trait of new Set(timeline.changes.flatMap(({ set }) => Object.keys(set)))) {
      const places = timeline.changes.flatMap(({ at, set }) => (at && trait in set ? main.indexOf(at) : []));
      expect(places, trait).toEqual(places.toSorted((a, b) => a - b));
    }
  }
});

test("a commit of main has the behaviour of its day, whichever release it is in", () => {
  const commits = commitsOf("4.19");
  const before = commits[commits.indexOf("3fa7adf80") - 1];
  for (const version of ["4.19.0-ec.3", "4.20.0-0.nightly-2025-03-26-000000"]) {
    expect(findRelease(version, before)).toMatchObject({ matchedBy: "commit", pools: { ignitionVersion: "3.4.0" } });
    expect(findRelease(version, "3fa7adf80")).toMatchObject({ minor: "4.19", pools: { ignitionVersion: "3.5.0" } });
  }
});

test("4.23 and 5.0 share their commits, and the version tells them apart", () => {
  const minors = ["4.23.1", "5.0.1"].map((version) => findRelease(version, commitsOf("5.0").at(-1)).minor);
  expect(minors).toEqual(["4.23", "5.0"]);
  expect(findRelease("5.0.0-ec.1", commitsOf("5.0")[0]).neighbours).toEqual(["4.22"]);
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
