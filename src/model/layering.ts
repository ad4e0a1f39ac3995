// The MachineOSConfig, and the build context that `render` writes for `build` to read.
import { MCO_GROUP } from "./machine-config";
import type { KubeObject } from "./object";

export const PRE_BUILT_IMAGE_ANNOTATION = `${MCO_GROUP}/pre-built-image`;
/** Beside a pre-built image: the `inputDigest` that it was built from. */
export const INPUT_DIGEST_ANNOTATION = "mco-render/input-digest";

interface Reference {
  readonly name: string;
}

export interface MachineOSConfig extends KubeObject {
  readonly spec: {
    readonly machineConfigPool: Reference;
    readonly renderedImagePushSecret: Reference;
    readonly renderedImagePushSpec: string;
    readonly containerFile?: readonly { readonly containerfileArch?: string; readonly content: string }[];
  };
  readonly status?: { readonly conditions?: readonly { readonly type?: string; readonly status?: string }[] };
}

export const ANY_ARCHITECTURE = "NoArch";

/** Each architecture by its name in Go and OCI, with what `uname -m` calls it. `containerfileArch` is in capitals. */
export const ARCHITECTURES = { amd64: "x86_64", arm64: "aarch64", ppc64le: "ppc64le", s390x: "s390x" } as const;
export type Architecture = keyof typeof ARCHITECTURES;

export const BUILD_PLAN_FILE = "build.json";
/** What a Containerfile copies from its context, under upstream's names. */
export const CONTEXT_FILES = {
  machineConfig: "machineconfig/machineconfig.json.gz",
  trustBundle: "openshift-config-user-ca-bundle.crt",
} as const;
/** The documents of the user's file that holds the MachineOSConfig. */
export const OS_CONFIG_FILE = "machineosconfig.yaml";
/** Where `build --push` leaves manifests, in a rendered folder. */
export const BUILT_FOLDER = "built";

/** What `build` needs to know of a context. It is part of a rendered folder, under the report's format version. */
export interface BuildPlan {
  /** The MachineOSBuild's name, which is the pushed image's tag too. */
  readonly name: string;
  /** Changes when the image would. Booting the pool from the built image does not change it. */
  readonly inputDigest: string;
  readonly baseImage: string;
  /** Where the image is pushed, without a tag. */
  readonly repository: string;
  readonly kernelType: string;
  /** The Containerfile for each architecture that has its own, and for `NoArch` unless only others have one. */
  readonly containerfiles: Readonly<Partial<Record<Architecture | typeof ANY_ARCHITECTURE, string>>>;
  /** The manifest that makes an install boot the image, and its file name. */
  readonly install: { readonly kind: "MachineOSConfig" | "MachineConfig"; readonly file: string };
}

export function buildFolder(pool: string): string {
  return `builds/${pool}`;
}

/** The MachineConfig that boots a pool from its image, in a release whose install ignores MachineOSConfigs. */
export function layeredImageName(pool: string): string {
  return `99-${pool}-layered-image`;
}
