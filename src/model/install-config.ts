// install-config.yaml, as far as it reaches nodes or the ControllerConfig. Even required keys are optional here,
// so that a file with one missing can still be checked for its other problems.
import type { ProxySettings, ServiceEndpoint } from "./cluster-config";
import type { Sourced } from "./diagnostics/location";
import type { StringMap } from "./object";

interface PowerMachines {
  readonly smtLevel?: string;
}

export interface MachinePool {
  readonly name?: string;
  readonly replicas?: number;
  readonly hyperthreading?: string;
  readonly architecture?: string;
  readonly platform?: { readonly powervs?: PowerMachines };
  readonly fencing?: { readonly credentials?: readonly object[] };
  readonly diskSetup?: readonly object[];
}

interface ClusterNetworkEntry {
  readonly cidr?: string;
  readonly hostPrefix?: number;
  readonly hostSubnetLength?: number;
}

export interface Networking {
  readonly networkType?: string;
  readonly machineNetwork?: readonly { readonly cidr?: string }[];
  readonly clusterNetwork?: readonly ClusterNetworkEntry[];
  readonly serviceNetwork?: readonly string[];
  readonly ovnKubernetesConfig?: { readonly ipv4?: { readonly internalJoinSubnet?: string } };
  readonly clusterNetworkMTU?: number;
  // The old spellings of the first four.
  readonly type?: string;
  readonly machineCIDR?: string;
  readonly clusterNetworks?: readonly ClusterNetworkEntry[];
  readonly serviceCIDR?: string;
}

export interface OnPremSettings {
  readonly apiVIPs?: readonly string[];
  readonly ingressVIPs?: readonly string[];
  readonly apiVIP?: string;
  readonly ingressVIP?: string;
  // oVirt's spellings.
  readonly api_vips?: readonly string[];
  readonly ingress_vips?: readonly string[];
  readonly api_vip?: string;
  readonly ingress_vip?: string;
  readonly loadBalancer?: { readonly type?: string };
  readonly dnsRecordsType?: string;
}

export interface VCenter {
  readonly server?: string;
  readonly port?: number;
  readonly datacenters?: readonly string[];
}

export interface FailureDomain {
  readonly name?: string;
  readonly region?: string;
  readonly zone?: string;
  readonly server?: string;
  readonly regionType?: string;
  readonly zoneType?: string;
  readonly topology?: {
    readonly hostGroup?: string;
    readonly datacenter?: string;
    readonly computeCluster?: string;
    readonly datastore?: string;
    readonly folder?: string;
    readonly resourcePool?: string;
    readonly template?: string;
    readonly networks?: readonly string[];
  };
}

export interface VSphereSettings extends OnPremSettings {
  readonly vcenters?: readonly VCenter[];
  readonly failureDomains?: readonly FailureDomain[];
  readonly nodeNetworking?: object;
  // The flat keys that came before vcenters and failureDomains.
  readonly vCenter?: string;
  readonly datacenter?: string;
  readonly cluster?: string;
  readonly network?: string;
  readonly defaultDatastore?: string;
  readonly folder?: string;
  readonly resourcePool?: string;
}

interface CloudSettings {
  readonly region?: string;
  readonly userProvisionedDNS?: string;
  readonly ipFamily?: string;
}

interface PrismEndpoint {
  readonly address?: string;
  readonly port?: number;
}

export interface Platforms {
  readonly aws?: CloudSettings & {
    readonly hostedZone?: string;
    readonly serviceEndpoints?: readonly ServiceEndpoint[];
    readonly userTags?: StringMap;
    readonly propagateUserTags?: boolean;
    readonly experimentalPropagateUserTags?: boolean;
  };
  readonly azure?: CloudSettings & {
    readonly cloudName?: string;
    readonly armEndpoint?: string;
    readonly resourceGroupName?: string;
    readonly networkResourceGroupName?: string;
    readonly userTags?: StringMap;
  };
  readonly baremetal?: OnPremSettings;
  readonly external?: { readonly platformName?: string; readonly cloudControllerManager?: string };
  readonly gcp?: CloudSettings & {
    readonly projectID?: string;
    readonly networkProjectID?: string;
    readonly computeSubnet?: string;
    readonly serviceEndpoints?: readonly ServiceEndpoint[];
    readonly userLabels?: readonly StringMap[];
    readonly userTags?: readonly StringMap[];
  };
  readonly ibmcloud?: {
    readonly region?: string;
    readonly resourceGroupName?: string;
    readonly serviceEndpoints?: readonly ServiceEndpoint[];
  };
  readonly none?: object;
  readonly nutanix?: OnPremSettings & {
    readonly prismCentral?: { readonly endpoint?: PrismEndpoint };
    readonly prismElements?: readonly { readonly name?: string; readonly endpoint?: PrismEndpoint }[];
  };
  readonly openstack?: OnPremSettings;
  readonly ovirt?: OnPremSettings;
  readonly powervs?: {
    readonly region?: string;
    readonly zone?: string;
    readonly powervsResourceGroup?: string;
    readonly defaultMachinePlatform?: PowerMachines;
    readonly serviceEndpoints?: readonly ServiceEndpoint[];
  };
  readonly vsphere?: VSphereSettings;
}

export type PlatformName = keyof Platforms;

export interface MirrorSource {
  readonly source?: string;
  readonly mirrors?: readonly string[];
  readonly sourcePolicy?: string;
}

export interface InstallConfig {
  readonly metadata?: { readonly name?: string };
  readonly baseDomain?: string;
  readonly platform?: Platforms;
  readonly networking?: Networking;
  readonly controlPlane?: MachinePool;
  readonly arbiter?: MachinePool;
  readonly compute?: readonly MachinePool[];
  readonly pullSecret?: string;
  readonly sshKey?: string;
  readonly fips?: boolean;
  readonly cpuPartitioningMode?: string;
  readonly proxy?: ProxySettings;
  readonly additionalTrustBundle?: string;
  readonly additionalTrustBundlePolicy?: string;
  readonly imageDigestSources?: readonly MirrorSource[];
  readonly imageContentSources?: readonly MirrorSource[];
  readonly publish?: string;
  readonly operatorPublishingStrategy?: { readonly apiserver?: string; readonly ingress?: string };
  readonly credentialsMode?: string;
  readonly bootstrapInPlace?: { readonly installationDisk?: string };
  readonly featureSet?: string;
  readonly featureGates?: readonly string[];
  readonly osImageStream?: string;
  readonly capabilities?: {
    readonly baselineCapabilitySet?: string;
    readonly additionalEnabledCapabilities?: readonly string[];
  };
}

export interface InstallConfigFile extends Sourced<InstallConfig> {
  /** The file has a key that the schema lacks, and that is left out of `value`. */
  readonly hasUnknownKeys?: boolean;
}
