import type { Value } from "../formats/go/value";
import type { KubeObject, LabelSelector } from "./object";

export interface TlsProfile {
  readonly type?: string;
  readonly custom?: { readonly ciphers?: readonly string[]; readonly minTLSVersion?: string };
}

export interface KubeletConfig extends KubeObject {
  readonly spec?: {
    readonly machineConfigPoolSelector?: LabelSelector;
    /** A KubeletConfiguration, not yet decoded. */
    readonly kubeletConfig?: Value;
    readonly autoSizingReserved?: boolean;
    readonly logLevel?: number;
    readonly tlsSecurityProfile?: TlsProfile;
  };
}

export interface Node extends KubeObject {
  readonly spec?: { readonly cgroupMode?: string; readonly workerLatencyProfile?: string };
}

export interface APIServer extends KubeObject {
  readonly spec?: { readonly tlsSecurityProfile?: TlsProfile };
}
