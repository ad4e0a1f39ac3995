// What `explain -o json` prints. Programs read it: add fields, but never change or remove one.
import type { Producer } from "../../model/machine-config";
import type { StoredLocation } from "../../model/report";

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
  readonly kind: "path" | "unit" | "kernel-argument" | "os-image" | "setting" | "machine-config";
  /** For a MachineConfig, where it came from. */
  readonly source?: StoredLocation;
  /** The pools that have the subject; for a MachineConfig, those that it reaches. */
  readonly pools: readonly PoolExplanation[];
}
