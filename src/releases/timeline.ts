import { perKey } from "../formats/memo";
import { BRANCHES } from "./branches";

export type Minor = keyof typeof BRANCHES;

export const MINORS = Object.keys(BRANCHES) as readonly Minor[];

/** A commit, by its place in a minor's history. An index of Infinity is the tip. */
export interface Point {
  readonly minor: Minor;
  readonly index: number;
}

/** One change of upstream's behaviour, and where it arrived. Commits are first parents, as `branches.ts` lists them. */
export interface Change<T> {
  /** The first minor that had it on the day it branched. All later ones have it too. */
  readonly from?: Minor;
  /** The commit that brought it to main. Without one, every commit of `from` has it. */
  readonly at?: string;
  /** For earlier minors that got it after they branched: the commit that brought it. */
  readonly backports?: Readonly<Partial<Record<Minor, string>>>;
  readonly set: Partial<T>;
}

/** One area of behaviour: as it was before the oldest release's first commit, then each change. Later rows win. */
export interface Timeline<T> {
  readonly oldest: T;
  readonly changes: readonly Change<T>[];
}

export const HASH_LENGTH = 9;
/** Stands between the commits of main and those of the branch. */
export const BRANCH_MARK = "|";
/** Follows a commit that changed `templates/`, before the new digest. */
export const DIGEST_MARK = ":";

interface History {
  readonly entries: readonly string[];
  readonly commits: readonly string[];
  /** The index of the commit at which the branch left main. */
  readonly branched: number;
}

/** A minor's text is split only when it is asked for. */
const historyOf = perKey((minor: Minor): History => {
  const words = BRANCHES[minor].trim().split(/\s+/);
  const entries = words.filter((word) => word !== BRANCH_MARK);
  const commits = entries.map((entry) => entry.slice(0, HASH_LENGTH));
  return { entries, commits, branched: words.indexOf(BRANCH_MARK) - 1 };
});

/** Those of main since the minor before it branched, and then those of its own branch. */
export function commitsOf(minor: Minor): readonly string[] {
  return historyOf(minor).commits;
}

export function branchPointOf(minor: Minor): number {
  return historyOf(minor).branched;
}

/** Two minors may share a history, so the one that the release names is tried first. */
export function findCommit(commit: string, likeliest: Minor): Point | undefined {
  const short = commit.slice(0, HASH_LENGTH);
  if (short.length < HASH_LENGTH) return undefined;
  for (const minor of [likeliest, ...MINORS]) {
    const index = BRANCHES[minor].includes(short) ? commitsOf(minor).indexOf(short) : -1;
    if (index >= 0) return { minor, index };
  }
  return undefined;
}

export function templatesDigestAt({ minor, index }: Point): string | undefined {
  const marked = historyOf(minor).entries.findLast((entry, place) => place <= index && entry.includes(DIGEST_MARK));
  return marked?.slice(HASH_LENGTH + DIGEST_MARK.length);
}

function hasArrived({ from, at, backports = {} }: Change<unknown>, { minor, index }: Point): boolean {
  const named = [at, ...Object.values(backports)].find((commit) => commit && BRANCHES[minor].includes(commit));
  if (named) return commitsOf(minor).indexOf(named) <= index;
  return from !== undefined && MINORS.indexOf(from) <= MINORS.indexOf(minor);
}

export function behaviourAt<T>({ oldest, changes }: Timeline<T>, point: Point): T {
  const arrived = changes.filter((change) => hasArrived(change, point));
  return Object.assign({}, oldest, ...arrived.map(({ set }) => set)) as T;
}
