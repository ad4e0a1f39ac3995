// The installer and the steps before the operator's. They are other programs, which the operator's commit says nothing
// about, so their rows go by minor alone.
import type { Timeline } from "../timeline";

export interface ClusterBehaviour {
  /** A `--kube-ca` or `--cloud-provider-ca-file` that names no file counts as not given. */
  readonly toleratesAbsentCAFiles: boolean;
  readonly refusesEmptyCloudConfig: boolean;
  /** The clouds that take `userProvisionedDNS`, and whose Infrastructure has a DNS type. */
  readonly hostedDnsPlatforms: readonly string[];
  /** The platforms that take an arbiter. */
  readonly arbiterPlatforms: readonly string[];
  /** Two control plane nodes that fence each other are a topology of their own. */
  readonly hasDualReplica: boolean;
  /** The Node Tuning Operator partitions the arbiter's CPUs too. */
  readonly partitionsArbiter: boolean;
  /** Dual-stack nodes get `ip=dhcp,dhcp6` everywhere, not only on OpenStack and vSphere. */
  readonly dualStackArgumentEverywhere: boolean;
  /** AWS and Azure take `ipFamily`, and the on-premises platforms `dnsRecordsType`. */
  readonly hasIpFamilyAndDnsRecords: boolean;
  readonly refusesOvnRangeOverlap: boolean;
  readonly vsphereCloudConfigFormat: "ini" | "yaml";
  /** Each VIP is added to the Infrastructure's `machineNetworks`. */
  readonly vsphereVipsAreMachineNetworks: boolean;
  readonly takesOsImageStream: boolean;
}

export const CLUSTER: Timeline<ClusterBehaviour> = {
  oldest: {
    toleratesAbsentCAFiles: false,
    refusesEmptyCloudConfig: false,
    hostedDnsPlatforms: ["gcp"],
    arbiterPlatforms: [],
    hasDualReplica: false,
    partitionsArbiter: false,
    dualStackArgumentEverywhere: false,
    hasIpFamilyAndDnsRecords: false,
    refusesOvnRangeOverlap: false,
    vsphereCloudConfigFormat: "ini",
    vsphereVipsAreMachineNetworks: false,
    takesOsImageStream: false,
  },
  changes: [
    {
      from: "4.18",
      set: { hostedDnsPlatforms: ["aws", "gcp"], refusesOvnRangeOverlap: true, vsphereCloudConfigFormat: "yaml" },
    },
    {
      from: "4.19",
      set: { arbiterPlatforms: ["baremetal"], hasDualReplica: true, vsphereVipsAreMachineNetworks: true },
    },
    {
      from: "4.20",
      set: {
        hostedDnsPlatforms: ["aws", "azure", "gcp"],
        arbiterPlatforms: ["baremetal", "external", "none"],
        partitionsArbiter: true,
        dualStackArgumentEverywhere: true,
      },
    },
    { from: "4.21", set: { hasIpFamilyAndDnsRecords: true } },
    // The first two came with the operator's NewBootstrapDependencies.
    { from: "4.22", set: { toleratesAbsentCAFiles: true, refusesEmptyCloudConfig: true, takesOsImageStream: true } },
  ],
};
