// Which release and which pools a command is about.
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { type Location, named } from "../../model/diagnostics/location";
import { compareStrings } from "../../formats/go/strings";
import { findRelease, NEWEST_MINOR, OLDEST_MINOR, type Release, versionRank } from "../../releases/release";
import type { ConfigSource } from "./types";

/** `sources` are asked in order. With no version at all, the newest release's rules apply. */
export function chooseRelease(
  asked: string | undefined,
  sources: readonly ConfigSource[],
  findings: Findings,
): Release {
  if (asked !== undefined && versionRank(asked) === undefined) {
    const message = `${JSON.stringify(asked)} is not a release version.`;
    refuse("flag-invalid", named("--payload-version"), message, `Write it as ${NEWEST_MINOR} or ${NEWEST_MINOR}.0.`);
  }
  const { version, commit } = sources.find(({ release }) => release)?.release ?? { version: "" };
  const release = asked === undefined ? findRelease(version, commit) : findRelease(asked);
  if (release.matchedBy === "nearest" && versionRank(release.version) !== undefined) {
    const message = `Release ${release.version} is outside ${OLDEST_MINOR} to ${NEWEST_MINOR}; the rules are ${release.minor}'s.`;
    findings.warning("release-not-matched", undefined, message, "Treat the result as a guide.");
  }
  return release;
}

/** The pools in name order, or only the one that was asked for. */
export function choosePools(names: Iterable<string>, asked: string | undefined, location?: Location): string[] {
  const pools = [...new Set(names)].sort(compareStrings);
  if (pools.length === 0) refuse("no-config", location, "There is no MachineConfig here.", "Check the path.");
  if (asked === undefined) return pools;
  if (pools.includes(asked)) return [asked];
  refuse("pool-not-found", location, `There is no pool ${JSON.stringify(asked)}.`, `Use one of ${pools.join(", ")}.`);
}

export function refuseSeveralPools(pools: readonly string[], location: Location, cause: string): never {
  refuse("pool-ambiguous", location, cause, `Add --pool with one of ${pools.join(", ")}.`);
}
