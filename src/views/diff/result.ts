// What `diff -o json` prints. Programs read it: add fields, but never change or remove one.

/** From the mildest to the worst. */
export const ACTIONS = ["none", "reload", "restart", "drain", "reboot", "irreconcilable"] as const;

export type Action = (typeof ACTIONS)[number];

export type ChangeKind =
  | "file"
  | "directory"
  | "link"
  | "unit"
  | "kernel-arguments"
  | "extensions"
  | "kernel-type"
  | "fips"
  | "user"
  | "group"
  | "os-image"
  | "extensions-image"
  | "containerfile"
  | "ignition"
  | "order"
  | "name"
  | "manifest"
  | "tuning"
  | "pool";

export interface Difference {
  readonly kind: ChangeKind;
  /** The path, unit, user or field. */
  readonly name: string;
  readonly change: "added" | "removed" | "changed";
  /** What differs, other than text: "mode: 0644 -> 0600". */
  readonly details: readonly string[];
  /** A unified diff of the decoded text. */
  readonly diff?: string;
  /** For a `tuning` setting, whether it takes a reboot. False for a `manifest` that is known to take none. */
  readonly reboots?: boolean;
  /** The input of a render that such a difference usually comes from. */
  readonly likelyInput?: string;
}

export interface Consequence {
  readonly action: Action;
  /** What the node does, in order: "drain", "restart crio.service". */
  readonly steps: readonly string[];
  /** The rule that decided it. */
  readonly reason: string;
}

export interface Change extends Difference, Consequence {}

export interface PoolDiff extends Omit<Consequence, "reason"> {
  readonly name: string;
  /** The names of the two configs, where they have one. */
  readonly before?: string;
  readonly after?: string;
  /** Only for a pool with a layered OS image. */
  readonly needsNewImage?: boolean;
  readonly changes: readonly Change[];
  readonly notes: readonly string[];
}

export interface DiffResult {
  /** Whether any pool has a change. */
  readonly differs: boolean;
  /** The worst of the pools' actions. */
  readonly action: Action;
  /** The minor release whose rules gave the actions. */
  readonly release: string;
  readonly pools: readonly PoolDiff[];
  /** The subfolders of the sources that were not read, if there are any. */
  readonly unreadFolders?: readonly string[];
  /** The objects of one source that may reach nodes, and of which the other can say nothing, if there are any. */
  readonly uncompared?: readonly string[];
}

export function worstOf(items: readonly { readonly action: Action }[]): Action {
  return ACTIONS.findLast((action) => items.some((item) => item.action === action)) ?? "none";
}
