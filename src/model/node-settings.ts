// The objects from which the controller's generators make MachineConfigs.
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

// The objects that configure CRI-O, registries and signature checks.

interface Store {
  readonly path?: string;
}

export interface RuntimeSettings {
  readonly pidsLimit?: number | bigint;
  readonly logLevel?: string;
  readonly logSizeMax?: string | number | bigint;
  readonly overlaySize?: string | number | bigint;
  readonly defaultRuntime?: string;
  readonly additionalLayerStores?: readonly Store[];
  readonly additionalImageStores?: readonly Store[];
  readonly additionalArtifactStores?: readonly Store[];
}

export interface ContainerRuntimeConfig extends KubeObject {
  readonly spec?: {
    readonly machineConfigPoolSelector?: LabelSelector;
    readonly containerRuntimeConfig?: RuntimeSettings;
  };
}

export interface SourceMirrors {
  readonly source?: string;
  readonly mirrors?: readonly string[];
  readonly mirrorSourcePolicy?: string;
}

export interface ImageContentSourcePolicy extends KubeObject {
  readonly spec?: { readonly repositoryDigestMirrors?: readonly Omit<SourceMirrors, "mirrorSourcePolicy">[] };
}

export interface ImageDigestMirrorSet extends KubeObject {
  readonly spec?: { readonly imageDigestMirrors?: readonly SourceMirrors[] };
}

export interface ImageTagMirrorSet extends KubeObject {
  readonly spec?: { readonly imageTagMirrors?: readonly SourceMirrors[] };
}

export interface RegistrySources {
  readonly insecureRegistries?: readonly string[];
  readonly blockedRegistries?: readonly string[];
  readonly allowedRegistries?: readonly string[];
  readonly containerRuntimeSearchRegistries?: readonly string[];
}

export interface Image extends KubeObject {
  readonly spec?: { readonly registrySources?: RegistrySources };
}

/** Every member named `…Data` is base64. */
export interface RootOfTrust {
  readonly policyType?: string;
  readonly publicKey?: { readonly keyData?: string; readonly rekorKeyData?: string };
  readonly fulcioCAWithRekor?: {
    readonly fulcioCAData?: string;
    readonly rekorKeyData?: string;
    readonly fulcioSubject?: { readonly oidcIssuer?: string; readonly signedEmail?: string };
  };
  readonly pki?: {
    readonly caRootsData?: string;
    readonly caIntermediatesData?: string;
    readonly pkiCertificateSubject?: { readonly email?: string; readonly hostname?: string };
  };
}

export interface SignedIdentity {
  readonly matchPolicy?: string;
  readonly exactRepository?: { readonly repository?: string };
  readonly remapIdentity?: { readonly prefix?: string; readonly signedPrefix?: string };
}

export interface ImagePolicy extends KubeObject {
  readonly spec?: {
    readonly scopes?: readonly string[];
    readonly policy?: { readonly rootOfTrust?: RootOfTrust; readonly signedIdentity?: SignedIdentity };
  };
}

export type ClusterImagePolicy = ImagePolicy;
