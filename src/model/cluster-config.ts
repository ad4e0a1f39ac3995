// The cluster-wide configuration that the operator reads, and the ControllerConfig that it makes of it.
// Only the fields that we read are listed; releases/api/ has them all.
import type { KubeObject, StringMap } from "./object";
import type { Location } from "./diagnostics/location";

/** A list that Go writes as null when it has none. */
type Strings = readonly string[] | null;

export interface OnPremStatus {
  readonly apiServerInternalIP?: string;
  readonly apiServerInternalIPs?: Strings;
  readonly ingressIP?: string;
  readonly ingressIPs?: Strings;
  readonly machineNetworks?: Strings;
  readonly loadBalancer?: { readonly type?: string };
  readonly dnsRecordsType?: string;
}

export interface CloudStatus {
  readonly region?: string;
  readonly ipFamily?: string;
  readonly cloudLoadBalancerConfig?: {
    readonly dnsType?: string;
    readonly clusterHosted?: {
      readonly apiIntLoadBalancerIPs?: Strings;
      readonly apiLoadBalancerIPs?: Strings;
      readonly ingressLoadBalancerIPs?: Strings;
    };
  };
}

export interface ServiceEndpoint {
  readonly name?: string;
  readonly url?: string;
}

export interface PlatformStatus {
  readonly type?: string;
  readonly aws?: CloudStatus & { readonly serviceEndpoints?: readonly ServiceEndpoint[] };
  readonly azure?: CloudStatus & {
    readonly resourceGroupName?: string;
    readonly networkResourceGroupName?: string;
    readonly cloudName?: string;
    readonly armEndpoint?: string;
  };
  readonly gcp?: CloudStatus & { readonly projectID?: string };
  readonly baremetal?: OnPremStatus;
  readonly nutanix?: OnPremStatus;
  readonly openstack?: OnPremStatus;
  readonly ovirt?: OnPremStatus;
  readonly vsphere?: OnPremStatus;
  readonly external?: { readonly cloudControllerManager?: { readonly state?: string } };
}

export interface Infrastructure extends KubeObject {
  readonly spec?: {
    readonly cloudConfig?: { readonly name?: string; readonly key?: string };
    readonly platformSpec?: { readonly type?: string };
  };
  readonly status?: {
    readonly infrastructureName?: string;
    readonly platform?: string;
    readonly platformStatus?: PlatformStatus;
    readonly etcdDiscoveryDomain?: string;
    readonly apiServerURL?: string;
    readonly apiServerInternalURI?: string;
    readonly controlPlaneTopology?: string;
    readonly infrastructureTopology?: string;
    readonly cpuPartitioning?: string;
  };
}

export interface Network extends KubeObject {
  readonly spec?: {
    readonly clusterNetwork?: readonly { readonly cidr?: string; readonly hostPrefix?: number }[];
    readonly serviceNetwork?: readonly string[];
    readonly networkType?: string;
  };
  readonly status?: {
    readonly networkType?: string;
    readonly migration?: { readonly networkType?: string; readonly mtu?: object };
  };
}

export interface DNS extends KubeObject {
  readonly spec?: { readonly baseDomain?: string };
}

export interface ProxySettings {
  readonly httpProxy?: string;
  readonly httpsProxy?: string;
  readonly noProxy?: string;
}

export interface Proxy extends KubeObject {
  readonly spec?: ProxySettings & { readonly trustedCA?: { readonly name?: string } };
  readonly status?: ProxySettings;
}

export type IPFamilies = "IPv4" | "IPv6" | "DualStack" | "DualStackIPv6Primary";

/** As Go writes it in JSON: bytes are base64, and what is unset is null. */
export interface ControllerConfigSpec {
  readonly clusterDNSIP: string;
  readonly cloudProviderConfig: string;
  readonly platform?: string;
  readonly kubeAPIServerServingCAData: string | null;
  readonly rootCAData: string | null;
  readonly cloudProviderCAData: string | null;
  readonly additionalTrustBundle: string | null;
  readonly images: StringMap;
  readonly baseOSContainerImage: string;
  readonly baseOSExtensionsContainerImage: string;
  readonly osImageURL: string;
  readonly releaseImage: string;
  readonly proxy: ProxySettings | null;
  readonly infra: Infrastructure;
  readonly dns: DNS;
  readonly ipFamilies: IPFamilies;
  readonly networkType?: string;
}

export interface ControllerConfig extends KubeObject {
  readonly spec: ControllerConfigSpec;
}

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
