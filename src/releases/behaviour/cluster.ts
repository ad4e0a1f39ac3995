// The installer and the steps before the operator's. They are other programs, which the operator's commit says nothing
// about, so their rows go by minor alone. Up to 4.19 each row is from that minor's source; later ones are from the
// installer's main branch, dated by its pull requests and by the release's feature gates.
import type { Timeline } from "../timeline";

/** Settings that some installers take only with a feature gate. */
export type GatedSetting =
  | "arbiter"
  | "awsHostedDns"
  | "azureHostedDns"
  | "diskSetup"
  | "dnsRecordsType"
  | "fencing"
  | "gcpEndpoints"
  | "gcpHostedDns"
  | "gcpLabels"
  | "osImageStream"
  | "vsphereDataDisks"
  | "vsphereHostGroups"
  | "vsphereNetworks"
  | "vsphereVCenters";

/** A rule that reached a minor in a patch release that we cannot name. */
export type UndatedRule = "azureVarPartition" | "dualStackArgument" | "sourcePolicy";

export interface ClusterBehaviour {
  /** A `--kube-ca` or `--cloud-provider-ca-file` that names no file counts as not given. */
  readonly toleratesAbsentCAFiles: boolean;
  readonly refusesEmptyCloudConfig: boolean;
  /** The Node Tuning Operator partitions the arbiter's CPUs too. */
  readonly partitionsArbiter: boolean;

  // What the installer takes.
  /** Its checks are carried over from an earlier minor, so it may take what they refuse. */
  readonly checksAreAssumed: boolean;
  readonly undatedRules: readonly UndatedRule[];
  /** Keys of the install-config that it does not know yet. `*` is any one key or index. */
  readonly unknownSettings: readonly string[];
  /** It is newer than our schema, so a key that we do not know may be one that it does. */
  readonly mayKnowMoreSettings: boolean;
  /** The gates that the Default set lacks and the preview sets have. */
  readonly gatedSettings: Readonly<Partial<Record<GatedSetting, string>>>;
  /** Each baseline set, with what it adds to the one before. */
  readonly capabilitySets: Readonly<Record<string, readonly string[]>>;
  readonly baremetalNeedsMachineApi: boolean;
  readonly arbiterPlatforms: readonly string[];
  readonly mixedArchitecturePlatforms: readonly string[];
  /** Where a single node needs no `bootstrapInPlace`. Undefined if the installer does not ask. */
  readonly singleNodePlatforms: readonly string[] | undefined;
  readonly refusesOvnRangeOverlap: boolean;
  readonly needsEqualHostPrefixes: boolean;

  // What it writes.
  /** The clouds whose Infrastructure has a DNS type. */
  readonly hostedDnsPlatforms: readonly string[];
  /** Two control plane nodes that fence each other are a topology of their own. */
  readonly hasDualReplica: boolean;
  /** Dual-stack nodes get `ip=dhcp,dhcp6` everywhere, not only on OpenStack and vSphere. */
  readonly dualStackArgumentEverywhere: boolean;
  /** The Infrastructure of AWS and Azure has an `ipFamily`. */
  readonly hasIpFamily: boolean;
  /** `OVNKubernetes` may be written in any letter case. */
  readonly correctsOvnName: boolean;
  /** Azure's masters get a partition for /var, through their pointer config. */
  readonly hasAzureVarPartition: boolean;
  /** OpenStack's load balancer has a default type, and a user's own gets no default VIPs. */
  readonly defaultsOpenStackLoadBalancer: boolean;
  /** Where the Infrastructure lists the service endpoints of PowerVS; those of a disconnected cluster go with the spec's. */
  readonly powerEndpoints: "status" | "spec" | "private in spec" | "private in both";
  /** A disconnected PowerVS cluster gets IBM's time server and routes. */
  readonly hasPowerRoutes: boolean;
  /** vSphere's cloud config is YAML wherever several vCenters are allowed. Otherwise it is INI. */
  readonly hasVsphereYaml: boolean;
  /** Each VIP is added to the Infrastructure's `machineNetworks`, and the fields for a single VIP are left out. */
  readonly vsphereVipsAreMachineNetworks: boolean;
  readonly vsphereTemplateNamedBy: "zone" | "name";
  /** GCP's cloud config has an empty line where it has no network project. */
  readonly gcpConfigKeepsEmptyLine: boolean;
}

const NEW_IN_4_22 = ["osImageStream"];
const NEW_FROM_4_21 = ["platform.*.ipFamily", "platform.*.dnsRecordsType", ...NEW_IN_4_22];
const NEW_FROM_4_20 = [
  "platform.azure.userProvisionedDNS",
  "controlPlane.diskSetup",
  "compute.*.diskSetup",
  "imageDigestSources.*.sourcePolicy",
  ...NEW_FROM_4_21,
];
const NEW_FROM_4_19 = [
  "controlPlane.fencing",
  "compute.*.fencing",
  "platform.aws.vpc",
  "platform.gcp.serviceEndpoints",
  "platform.vsphere.failureDomains.*.regionType",
  "platform.vsphere.failureDomains.*.zoneType",
  "platform.vsphere.failureDomains.*.topology.hostGroup",
  ...NEW_FROM_4_20,
];
const NEW_FROM_4_18 = [
  "networking.ovnKubernetesConfig",
  "platform.aws.userProvisionedDNS",
  "platform.baremetal.additionalNTPServers",
  "platform.vsphere.nodeNetworking",
  ...NEW_FROM_4_19,
];

const SETS_TO_4_16 = {
  None: [],
  "v4.11": ["baremetal", "MachineAPI", "marketplace", "openshift-samples"],
  "v4.12": ["Console", "CSISnapshot", "Insights", "Storage"],
  "v4.13": ["NodeTuning"],
  "v4.14": ["Build", "DeploymentConfig", "ImageRegistry"],
  "v4.15": ["CloudCredential", "OperatorLifecycleManager"],
  "v4.16": ["CloudControllerManager", "Ingress"],
};
const SETS_TO_4_18 = { ...SETS_TO_4_16, "v4.17": [], "v4.18": ["OperatorLifecycleManagerV1"] };

const GATED_IN_4_20_TO_4_22 = {
  awsHostedDns: "AWSClusterHostedDNSInstall",
  diskSetup: "MultiDiskSetup",
  gcpEndpoints: "GCPCustomAPIEndpointsInstall",
};
const GATED_IN_4_20_AND_4_21 = {
  ...GATED_IN_4_20_TO_4_22,
  azureHostedDns: "AzureClusterHostedDNSInstall",
  fencing: "DualReplica",
  vsphereHostGroups: "VSphereHostVMGroupZonal",
};

export const CLUSTER: Timeline<ClusterBehaviour> = {
  oldest: {
    toleratesAbsentCAFiles: false,
    refusesEmptyCloudConfig: false,
    partitionsArbiter: false,
    checksAreAssumed: false,
    undatedRules: [],
    unknownSettings: NEW_FROM_4_18,
    mayKnowMoreSettings: false,
    gatedSettings: {
      gcpHostedDns: "GCPClusterHostedDNS",
      gcpLabels: "GCPLabelsTags",
      vsphereVCenters: "VSphereMultiVCenters",
    },
    capabilitySets: { ...SETS_TO_4_16, vCurrent: [] },
    baremetalNeedsMachineApi: true,
    arbiterPlatforms: [],
    mixedArchitecturePlatforms: [],
    singleNodePlatforms: undefined,
    refusesOvnRangeOverlap: false,
    needsEqualHostPrefixes: false,
    hostedDnsPlatforms: ["gcp"],
    hasDualReplica: false,
    dualStackArgumentEverywhere: false,
    hasIpFamily: false,
    correctsOvnName: false,
    hasAzureVarPartition: false,
    defaultsOpenStackLoadBalancer: false,
    powerEndpoints: "status",
    hasPowerRoutes: false,
    hasVsphereYaml: false,
    vsphereVipsAreMachineNetworks: false,
    vsphereTemplateNamedBy: "zone",
    gcpConfigKeepsEmptyLine: true,
  },
  changes: [
    {
      from: "4.17",
      set: {
        undatedRules: ["azureVarPartition"],
        gatedSettings: { gcpHostedDns: "GCPClusterHostedDNS", vsphereVCenters: "VSphereMultiVCenters" },
        capabilitySets: { ...SETS_TO_4_16, "v4.17": [], vCurrent: [] },
        baremetalNeedsMachineApi: false,
        mixedArchitecturePlatforms: ["aws", "gcp"],
        hasAzureVarPartition: true,
        powerEndpoints: "spec",
        hasVsphereYaml: true,
      },
    },
    {
      from: "4.18",
      set: {
        undatedRules: [],
        unknownSettings: NEW_FROM_4_19,
        gatedSettings: {
          awsHostedDns: "AWSClusterHostedDNS",
          gcpHostedDns: "GCPClusterHostedDNS",
          vsphereNetworks: "VSphereMultiNetworks",
        },
        capabilitySets: { ...SETS_TO_4_18, vCurrent: [] },
        singleNodePlatforms: ["aws", "azure", "gcp", "none", "powervs"],
        hostedDnsPlatforms: ["aws", "gcp"],
        powerEndpoints: "private in spec",
      },
    },
    {
      from: "4.19",
      set: {
        unknownSettings: NEW_FROM_4_20,
        gatedSettings: {
          arbiter: "HighlyAvailableArbiter",
          awsHostedDns: "AWSClusterHostedDNS",
          fencing: "DualReplica",
          gcpEndpoints: "GCPCustomAPIEndpoints",
          gcpHostedDns: "GCPClusterHostedDNS",
          vsphereDataDisks: "VSphereMultiDisk",
          vsphereHostGroups: "VSphereHostVMGroupZonal",
          vsphereNetworks: "VSphereMultiNetworks",
        },
        arbiterPlatforms: ["baremetal"],
        singleNodePlatforms: ["aws", "azure", "gcp", "ibmcloud", "none", "powervs"],
        refusesOvnRangeOverlap: true,
        needsEqualHostPrefixes: true,
        hasDualReplica: true,
        correctsOvnName: true,
        defaultsOpenStackLoadBalancer: true,
        powerEndpoints: "private in both",
        hasPowerRoutes: true,
        vsphereVipsAreMachineNetworks: true,
        vsphereTemplateNamedBy: "name",
        gcpConfigKeepsEmptyLine: false,
      },
    },
    {
      from: "4.20",
      set: {
        partitionsArbiter: true,
        checksAreAssumed: true,
        // The installer's pull requests 9865 and 10050.
        undatedRules: ["dualStackArgument", "sourcePolicy"],
        unknownSettings: NEW_FROM_4_21,
        gatedSettings: { ...GATED_IN_4_20_AND_4_21, gcpHostedDns: "GCPClusterHostedDNSInstall" },
        arbiterPlatforms: ["baremetal", "external", "none"],
        mixedArchitecturePlatforms: ["aws", "baremetal", "gcp"],
        hostedDnsPlatforms: ["aws", "azure", "gcp"],
        dualStackArgumentEverywhere: true,
      },
    },
    {
      from: "4.21",
      set: {
        undatedRules: [],
        unknownSettings: NEW_IN_4_22,
        gatedSettings: { ...GATED_IN_4_20_AND_4_21, dnsRecordsType: "OnPremDNSRecords" },
        hasIpFamily: true,
      },
    },
    {
      from: "4.22",
      set: {
        // These two came with the operator's NewBootstrapDependencies.
        toleratesAbsentCAFiles: true,
        refusesEmptyCloudConfig: true,
        unknownSettings: [],
        gatedSettings: { ...GATED_IN_4_20_TO_4_22, dnsRecordsType: "OnPremDNSRecords", osImageStream: "OSStreams" },
      },
    },
    {
      from: "4.23",
      set: {
        mayKnowMoreSettings: true,
        gatedSettings: {
          diskSetup: "MultiDiskSetup",
          dnsRecordsType: "OnPremDNSRecords",
          gcpEndpoints: "GCPCustomAPIEndpointsInstall",
        },
        capabilitySets: { ...SETS_TO_4_18, vCurrent: ["ClusterAPI", "CompatibilityRequirements"] },
      },
    },
  ],
};
