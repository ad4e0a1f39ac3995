import type { Location } from "./diagnostics/location";
import type { KubeObject } from "./object";

export interface FeatureGate extends KubeObject {
  readonly spec?: {
    readonly featureSet?: string;
    readonly customNoUpgrade?: { readonly enabled?: readonly string[]; readonly disabled?: readonly string[] };
  };
  readonly status?: {
    readonly featureGates?: readonly {
      readonly version?: string;
      readonly enabled?: readonly { readonly name: string }[];
      readonly disabled?: readonly { readonly name: string }[];
    }[];
  };
}

/** The gates of the release being rendered. */
export interface FeatureGates {
  /** Every known gate, and whether it is on. */
  readonly states: ReadonlyMap<string, boolean>;
  readonly location: Location;
}

export const CUSTOM_SET = "CustomNoUpgrade";
/** The installer's name for the manifest. */
export const FEATURE_GATE_FILE = "99_feature-gate.yaml";
