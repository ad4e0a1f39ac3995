// Works out whose word stands, given what each MachineConfig says about one thing.
import type { Producer } from "../../model/machine-config";
import type { StoredLocation } from "../../model/report";
import { hasWorkerRole } from "../../engine/controller/pools/select";
import type { Member } from "../source/types";

// These three are what `explain -o json` prints. Programs read it: add fields, but never change or remove one.

/** A MachineConfig that has a say in the subject. */
export interface Writer {
  readonly machineConfig: string;
  readonly producer: Producer;
  /** The input file and line, the template or the generator. */
  readonly source: StoredLocation;
  /** `wins` is the last whose word stands. One that `contributes` has a part that stands beside it. */
  readonly status: "wins" | "contributes" | "overridden";
  /** The parts of it that are in the result: "contents", "mode 0644". */
  readonly kept: readonly string[];
  readonly overridden: readonly string[];
  /** Why it is merged after the next writer in the list. */
  readonly order?: string;
}

export interface PoolExplanation {
  readonly name: string;
  /** From the last in the merge to the first. */
  readonly writers: readonly Writer[];
  readonly notes: readonly string[];
}

export interface Explanation {
  readonly subject: string;
  readonly kind: "path" | "unit" | "kernel-argument" | "os-image" | "setting" | "machine-config" | "node";
  /** For a MachineConfig, where it came from. */
  readonly source?: StoredLocation;
  /** The pools that have the subject; for a MachineConfig, those that it reaches. */
  readonly pools: readonly PoolExplanation[];
}

/** One thing that a MachineConfig sets of the subject: its contents, say, or its mode. */
export interface Aspect {
  readonly label: string;
  /** A later one with the same key replaces this one. Without a key, they add up. */
  readonly key?: string;
}

export interface Statement {
  readonly member: Member;
  readonly source?: StoredLocation;
  readonly aspects: readonly Aspect[];
  /** A later statement of another shape removes this one whole, as a link does a file. */
  readonly shape?: string;
  /** The merge passes over it. */
  readonly isIgnored?: boolean;
}

function whyAfter(later: Member, earlier: Member): string {
  const [name, other] = [later.origin.name, earlier.origin.name];
  if (hasWorkerRole(earlier.component().value) && !hasWorkerRole(later.component().value)) {
    return `${other} has the worker role, and that role's configs are merged first, whatever their names`;
  }
  if (name === other) return "the two have one name, and this one was read later";
  return `configs are merged in name order, and ${name} sorts after ${other}`;
}

/** `statements` are in merge order, and the result is the other way round. */
export function writersOf(statements: readonly Statement[]): Writer[] {
  const latestFirst = statements.toReversed();
  const taken = new Set<string | undefined>();
  let [hasWinner, isRemoved] = [false, false];
  return latestFirst.map(({ member, source = member.origin.source, aspects, shape, isIgnored }, index) => {
    isRemoved ||= shape !== latestFirst[0]?.shape;
    const stands = ({ key }: Aspect): boolean => !isRemoved && !isIgnored && (key === undefined || !taken.has(key));
    const [kept, overridden] = [aspects.filter(stands), aspects.filter((aspect) => !stands(aspect))];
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
