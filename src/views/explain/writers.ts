// Works out whose word stands, given what each MachineConfig says about one thing.
import type { StoredLocation } from "../../model/report";
import type { Writer } from "./result";
import { type Member, whyAfter } from "./stack";

export interface Part {
  readonly label: string;
  /** A later part with the same key replaces this one. Without a key, parts add up. */
  readonly key?: string;
}

export interface Claim {
  readonly member: Member;
  readonly source?: StoredLocation;
  readonly parts: readonly Part[];
  /** A later claim of another shape removes this one whole, as a link does a file. */
  readonly shape?: string;
  /** The merge passes over it. */
  readonly isIgnored?: boolean;
}

/** `claims` are in merge order, and the result is the other way round. */
export function writersOf(claims: readonly Claim[]): Writer[] {
  const latestFirst = claims.toReversed();
  const taken = new Set<string | undefined>();
  let [hasWinner, isRemoved] = [false, false];
  return latestFirst.map(({ member, source = member.origin.source, parts, shape, isIgnored }, index) => {
    isRemoved ||= shape !== latestFirst[0]?.shape;
    const stands = ({ key }: Part): boolean => !isRemoved && !isIgnored && (key === undefined || !taken.has(key));
    const [kept, overridden] = [parts.filter(stands), parts.filter((part) => !stands(part))];
    for (const { key } of kept) taken.add(key);
    const addsUp = kept.every(({ key }) => key === undefined);
    const status = kept.length === 0 ? "overridden" : hasWinner || addsUp ? "contributes" : "wins";
    hasWinner ||= status === "wins";
    const earlier = latestFirst[index + 1];
    return {
      machineConfig: member.origin.name,
      producer: member.origin.producer,
      source,
      status,
      kept: kept.map(({ label }) => label),
      overridden: overridden.map(({ label }) => label),
      order: earlier && earlier.member !== member ? whyAfter(member, earlier.member) : undefined,
    };
  });
}
