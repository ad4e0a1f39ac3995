import { type Behaviour, behaviourOf } from "./behaviour";
import { branchPointOf, commitsOf, findCommit, type Minor, MINORS, templatesDigestAt } from "./timeline";

export interface Release extends Behaviour {
  /** The payload's version, as given. */
  readonly version: string;
  /** The operator's commit, as given; empty if the ImageStream names none. */
  readonly commit: string;
  /** The minor whose behaviour this is. For messages only: behaviour is in the other members. */
  readonly minor: Minor;
  /** How the behaviour was chosen: by a known commit, by the minor's tip, or by the nearest minor's tip. */
  readonly matchedBy: "commit" | "minor" | "nearest";
  /** Undefined if the commit is not known. */
  readonly templatesDigest?: string;
  /**
   * Other minors whose installer this release may have. The installer's commits are not in our table, so on a day
   * before the minor branched it may still have done as the minor before, and a version may name yet another minor.
   */
  readonly neighbours: readonly Minor[];
}

export const OLDEST_MINOR = MINORS[0] as Minor;
export const NEWEST_MINOR = MINORS[MINORS.length - 1] as Minor;
/** With no release given, `lint` fails only for what this one minds too, so that a newer default breaks nobody's job. */
export const ESTABLISHED_MINOR: Minor = "4.22";

/** Orders versions by major and minor. Undefined for a name that does not start like a version. */
export function versionRank(version: string): number | undefined {
  const [, major, minor] = /^v?([1-9]\d*)\.(\d+)(?!\d)/.exec(version) ?? [];
  return major === undefined ? undefined : Number(major) * 1000 + Number(minor);
}

function nearestMinor(rank: number | undefined): Minor {
  if (rank === undefined) return NEWEST_MINOR;
  return MINORS.findLast((minor) => (versionRank(minor) ?? 0) <= rank) ?? OLDEST_MINOR;
}

/** A minor's place in the order in which they left main. Two that share a history are two names for one step. */
function stepOf(minor: Minor): number {
  return MINORS.findIndex((other) => commitsOf(other)[0] === commitsOf(minor)[0]);
}

/** Picks the behaviour for a payload version and the operator's commit. A known commit outranks the version. */
export function findRelease(version: string, commit = ""): Release {
  const rank = versionRank(version);
  const nearest = nearestMinor(rank);
  const point = findCommit(commit, nearest);
  if (point) {
    const { minor, index } = point;
    const before = index < branchPointOf(minor) ? MINORS[stepOf(minor) - 1] : undefined;
    const named = rank === versionRank(nearest) && nearest !== minor ? nearest : undefined;
    const neighbours = [before, named].filter((other) => other !== undefined);
    const templatesDigest = templatesDigestAt(point);
    return { ...behaviourOf(point), version, commit, minor, matchedBy: "commit", templatesDigest, neighbours };
  }
  const matchedBy = rank === versionRank(nearest) ? "minor" : "nearest";
  return {
    ...behaviourOf({ minor: nearest, index: Infinity }),
    version,
    commit,
    minor: nearest,
    matchedBy,
    neighbours: [],
  };
}

/** Undefined for a minor that we do not know. */
export function minorNamedBy(version: string): Minor | undefined {
  return MINORS.find((known) => versionRank(known) === versionRank(version));
}

/** The minor that an installer's version names, if we know it and this release cannot have that installer. */
export function otherInstallerMinor(installerVersion: string, release: Release): Minor | undefined {
  const minor = minorNamedBy(installerVersion);
  const own = [release.version, release.minor, ...release.neighbours];
  return own.some((version) => versionRank(version) === versionRank(installerVersion)) ? undefined : minor;
}

export function neighboursOf({ neighbours }: Release): Release[] {
  return neighbours.map((minor) => findRelease(minor));
}

// The way from one release to another.

export interface Route {
  readonly kind: "patch" | "minor" | "downgrade";
  /** The minors in between, each at its newest commit. A cluster has to run every one of them. */
  readonly skipped: readonly Release[];
}

/** Within one minor: by the patch number, and else by the operator's commit. */
function isOlderPatch(to: Release, from: Release): boolean {
  const [toPatch, fromPatch] = [to, from].map(({ version }) => Number(/^v?\d+\.\d+\.(\d+)/.exec(version)?.[1] ?? 0));
  if (toPatch !== fromPatch) return Number(toPatch) < Number(fromPatch);
  const [toIndex, fromIndex] = [to, from].map(({ commit, minor }) => findCommit(commit, minor)?.index);
  return toIndex !== undefined && fromIndex !== undefined && toIndex < fromIndex;
}

export function routeBetween(from: Release, to: Release): Route {
  const rankOf = ({ version, minor }: Release): number => versionRank(version) ?? versionRank(minor) ?? 0;
  const distance = rankOf(to) - rankOf(from);
  if (distance < 0 || (distance === 0 && isOlderPatch(to, from))) return { kind: "downgrade", skipped: [] };
  const between = MINORS.filter(
    (minor, index) => stepOf(minor) === index && stepOf(from.minor) < index && index < stepOf(to.minor),
  );
  return { kind: distance === 0 ? "patch" : "minor", skipped: between.map((minor) => findRelease(minor)) };
}
