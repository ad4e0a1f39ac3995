// What the Node Tuning Operator reads: a PerformanceProfile, and the files that it is built with.
import type { Location } from "./diagnostics/location";
import type { KubeObject, StringMap } from "./object";

export interface HugePage {
  readonly size?: string;
  readonly count?: number;
  readonly node?: number;
}

export interface ProfileSpec {
  readonly cpu?: {
    readonly reserved?: string;
    readonly isolated?: string;
    readonly offlined?: string;
    readonly shared?: string;
    readonly ovsDpdk?: string;
    readonly balanceIsolated?: boolean;
  };
  readonly hardwareTuning?: { readonly isolatedCpuFreq?: number; readonly reservedCpuFreq?: number };
  readonly hugepages?: { readonly defaultHugepagesSize?: string; readonly pages?: readonly HugePage[] };
  readonly machineConfigLabel?: StringMap;
  readonly machineConfigPoolSelector?: StringMap;
  readonly nodeSelector?: StringMap;
  readonly realTimeKernel?: { readonly enabled?: boolean };
  readonly kernelPageSize?: string;
  readonly additionalKernelArgs?: readonly string[];
  readonly numa?: { readonly topologyPolicy?: string };
  readonly net?: {
    readonly userLevelNetworking?: boolean;
    readonly devices?: readonly {
      readonly interfaceName?: string;
      readonly vendorID?: string;
      readonly deviceID?: string;
    }[];
  };
  readonly globallyDisableIrqLoadBalancing?: boolean;
  readonly workloadHints?: {
    readonly highPowerConsumption?: boolean;
    readonly realTime?: boolean;
    readonly perPodPowerManagement?: boolean;
    readonly mixedCpus?: boolean;
  };
}

export interface PerformanceProfile extends KubeObject {
  readonly spec?: ProfileSpec;
}

export const TUNING_ASSET_FOLDERS = ["configs", "scripts"] as const;

/** The operator's `assets/performanceprofile` folder. */
export interface TuningAssets {
  readonly location: Location;
  /** By path in the folder, such as `configs/ovs.slice`. */
  readonly files: ReadonlyMap<string, { readonly text: string; readonly location: Location }>;
}
