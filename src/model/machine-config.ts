import type { Location, Sourced } from "./diagnostics/location";
import type { KubeObject, LabelSelector } from "./object";

export const MCO_GROUP = "machineconfiguration.openshift.io";
export const MCO_API_VERSION = `${MCO_GROUP}/v1`;
export const ROLE_LABEL = `${MCO_GROUP}/role`;
/** A node has a label of this, followed by its role. */
export const NODE_ROLE = "node-role.kubernetes.io/";
export const BUILT_IN_LABEL = `${MCO_GROUP}/mco-built-in`;
export const RELEASE_VERSION_ANNOTATION = `${MCO_GROUP}/release-image-version`;
export const CONTROLLER_VERSION_ANNOTATION = `${MCO_GROUP}/generated-by-controller-version`;
/** Set to `preview` on what must never reach a cluster or a node. */
export const FIDELITY_ANNOTATION = "mco-render/fidelity";
/** Set on a manifest whose secrets were replaced by digests. */
export const REDACTED_ANNOTATION = "mco-render/redacted";

/** The pools that the operator makes itself. Any other is a custom one. */
export const STANDARD_POOLS: readonly string[] = ["master", "worker", "arbiter"];

export const PULL_SECRET_PATH = "/var/lib/kubelet/config.json";

export interface MachineConfigSpec {
  /** An Ignition config of any version, not yet validated. */
  readonly config?: unknown;
  readonly osImageURL?: string;
  readonly baseOSExtensionsContainerImage?: string;
  readonly kernelArguments?: readonly string[] | null;
  readonly kernelType?: string;
  readonly extensions?: readonly string[] | null;
  readonly fips?: boolean;
}

export interface MachineConfig extends KubeObject {
  readonly spec?: MachineConfigSpec;
}

export interface MachineConfigPool extends KubeObject {
  readonly spec?: {
    readonly machineConfigSelector?: LabelSelector;
    readonly nodeSelector?: LabelSelector;
    readonly osImageStream?: { readonly name?: string };
    readonly configuration?: { readonly name?: string };
  };
  readonly status?: { readonly configuration?: { readonly name?: string } };
}

/** Who made a MachineConfig. */
export interface Producer {
  readonly kind: "manifest" | "installer" | "template" | "generator";
  /** Which one, in a few words: "feature gates", "sshKey", "KubeletConfig max-pods". */
  readonly detail?: string;
  /** It lacked some of the files that it copies, so what it made must never reach a node. */
  readonly usedStandIns?: true;
}

/** A setting of a PerformanceProfile that is in no config of an install, but reaches the pool's nodes once they run. */
export interface LaterSetting {
  /** Its path under the profile's `spec`, or an annotation's key. */
  readonly name: string;
  readonly value: string;
  readonly reboots: boolean;
  readonly location: Location;
}

/**
 * A MachineConfig on its way into a merge. For one that we made, `at("spec", "config", "storage", "files", 3)`
 * names the template or the input behind that file.
 */
export interface Component extends Sourced<MachineConfig> {
  readonly producer: Producer;
  /** For a profile's MachineConfig. They reach the same pools. */
  readonly later?: readonly LaterSetting[];
}

/** The commit of the controller that generated a MachineConfig. A user's own has none. */
export function controllerVersionOf({ metadata }: KubeObject): string | undefined {
  return metadata?.annotations?.[CONTROLLER_VERSION_ANNOTATION];
}

/** A MachineConfig with the role label, which is all that most makers need. */
export function machineConfig(name: string, role: string, spec: MachineConfigSpec): MachineConfig {
  return {
    apiVersion: MCO_API_VERSION,
    kind: "MachineConfig",
    metadata: { name, labels: { [ROLE_LABEL]: role } },
    spec,
  };
}

// What the machine-config daemon on a running node insists on.

/** Its own file, which no config may write. */
export const FORCE_FILE = "/run/machine-config-daemon-force";
/** All that it manages of the user core. */
export const LIVE_USER_FIELDS: readonly string[] = ["name", "sshAuthorizedKeys", "passwordHash"];
