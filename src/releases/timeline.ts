import { BRANCHES } from "./branches";

export type Minor = keyof typeof BRANCHES;

export const MINORS = Object.keys(BRANCHES) as readonly Minor[];

/** A commit of a release branch, by its place in that branch's list. */
export interface Point {
  readonly minor: Minor;
  readonly index: number;
}

/** One change of upstream's behaviour, and where it arrived. */
export interface Change<T> {
  /** The first minor that had it from the day it branched. All later ones have it too. */
  readonly from?: Minor;
  /** For earlier minors that got it later: the first-parent commit that brought it, as `branches.ts` lists it. */
  readonly backports?: Readonly<Partial<Record<Minor, string>>>;
  readonly set: Partial<T>;
}

/** One area of behaviour: as it was when the oldest release branched, then each change. Later rows win. */
export interface Timeline<T> {
  readonly oldest: T;
  readonly changes: readonly Change<T>[];
}

export function commitsOf(minor: Minor): readonly string[] {
  return BRANCHES[minor].join(" ").split(/\s+/).filter(Boolean);
}

function hasArrived({ from, backports }: Change<unknown>, { minor, index }: Point): boolean {
  const backport = backports?.[minor];
  if (backport !== undefined) return commitsOf(minor).indexOf(backport) <= index;
  return from !== undefined && MINORS.indexOf(from) <= MINORS.indexOf(minor);
}

export function behaviourAt<T>({ oldest, changes }: Timeline<T>, point: Point): T {
  return changes.reduce((sum, change) => (hasArrived(change, point) ? { ...sum, ...change.set } : sum), oldest);
}
