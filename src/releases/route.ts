// The way from one release to another.
import { findRelease, type Release, versionRank } from "./release";
import { commitsOf, findCommit, type Minor, MINORS } from "./timeline";

export interface Route {
  readonly kind: "patch" | "minor" | "downgrade";
  /** The minors in between, each at its newest commit. A cluster has to run every one of them. */
  readonly skipped: readonly Release[];
}

/** Two minors that share a history are two names for one step. */
function stepOf(minor: Minor): number {
  return MINORS.findIndex((other) => commitsOf(other)[0] === commitsOf(minor)[0]);
}

/** Within one minor: by the patch number, and else by the operator's commit. */
function isOlderPatch(to: Release, from: Release): boolean {
  const [fresh, old] = [to, from].map(({ version }) => Number(/^v?\d+\.\d+\.(\d+)/.exec(version)?.[1] ?? 0));
  if (fresh !== old) return Number(fresh) < Number(old);
  const [later, earlier] = [to, from].map(({ commit, minor }) => findCommit(commit, minor)?.index);
  return later !== undefined && earlier !== undefined && later < earlier;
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
