import { MCO_GROUP } from "./machine-config";
import type { KubeObject } from "./object";

export const PRE_BUILT_IMAGE_ANNOTATION = `${MCO_GROUP}/pre-built-image`;

interface Reference {
  readonly name: string;
}

export interface MachineOSConfig extends KubeObject {
  readonly spec: {
    readonly machineConfigPool: Reference;
    readonly imageBuilder: { readonly imageBuilderType: string };
    readonly baseImagePullSecret?: Reference;
    readonly renderedImagePushSecret: Reference;
    readonly renderedImagePushSpec: string;
    readonly containerFile?: readonly { readonly containerfileArch?: string; readonly content: string }[];
  };
  readonly status?: { readonly conditions?: readonly { readonly type?: string; readonly status?: string }[] };
}

export const ANY_ARCHITECTURE = "NoArch";
export const BUILD_PLAN_FILE = "build.json";

/** What `build` needs to know of a context. It is part of a rendered folder, under the report's format version. */
export interface BuildPlan {
  /** The MachineOSBuild's name, which is the pushed image's tag too. */
  readonly name: string;
  /** Changes when the image would. Booting the pool from the built image does not change it. */
  readonly inputDigest: string;
  readonly kernelType: string;
  /** The Containerfile for each architecture that has its own, and for `NoArch` unless only others have one. */
  readonly containerfiles: Readonly<Record<string, string>>;
  readonly machineOSConfig: MachineOSConfig;
  /** The name of the user's file, if it holds the MachineOSConfig and nothing else. */
  readonly machineOSConfigFile?: string;
}

export function buildFolder(pool: string): string {
  return `builds/${pool}`;
}
