import type { Timeline } from "../timeline";

export interface ServerBehaviour {
  /** Built with Go 1.22 or later, whose JSON has `\b` and `\f` where earlier ones have `\u0008` and `\u000c`. */
  readonly shortControlEscapes: boolean;
  /** Even a config that needs no downgrade goes through the converter, which validates it and drops empty structs. */
  readonly convertsNewestSpec: boolean;
  /** A node's first annotations name the config that it first boots into. */
  readonly annotatesFirstPivot: boolean;
}

export const SERVER: Timeline<ServerBehaviour> = {
  oldest: { shortControlEscapes: false, convertsNewestSpec: false, annotatesFirstPivot: false },
  changes: [
    { from: "4.17", set: { shortControlEscapes: true } },
    { from: "4.20", set: { convertsNewestSpec: true } },
    { from: "4.22", set: { annotatesFirstPivot: true } },
  ],
};
