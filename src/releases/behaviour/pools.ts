import type { Timeline } from "../timeline";

export interface PoolsBehaviour {
  /** The Ignition version of everything that the release writes. */
  readonly ignitionVersion: "3.4.0" | "3.5.0";
}

export const POOLS: Timeline<PoolsBehaviour> = {
  oldest: { ignitionVersion: "3.4.0" },
  changes: [{ from: "4.19", set: { ignitionVersion: "3.5.0" } }],
};
