import type { Timeline } from "../timeline";

/** Which optional parts the release's copy of the OpenShift API has. A field that it lacks is dropped unread. */
export interface ApiBehaviour {
  readonly awsLoadBalancerConfig: boolean;
  readonly azureLoadBalancerConfig: boolean;
  readonly vsphereAffinity: boolean;
  readonly ibmCloudSpecEndpoints: boolean;
  readonly gcpServiceEndpoints: boolean;
  readonly cloudIpFamily: boolean;
  readonly dnsRecordsType: boolean;
  readonly kmsEncryption: boolean;
  readonly tlsAdherence: boolean;
  readonly omitsEmptyInfrastructureTopology: boolean;
  readonly omitsEmptyRuleProfile: boolean;
  readonly omitsEmptyConditionStatus: boolean;
  /** Older releases write `creationTimestamp: null`. */
  readonly omitsZeroTimestamp: boolean;
}

export const API: Timeline<ApiBehaviour> = {
  oldest: {
    awsLoadBalancerConfig: false,
    azureLoadBalancerConfig: false,
    vsphereAffinity: false,
    ibmCloudSpecEndpoints: false,
    gcpServiceEndpoints: false,
    cloudIpFamily: false,
    dnsRecordsType: false,
    kmsEncryption: false,
    tlsAdherence: false,
    omitsEmptyInfrastructureTopology: false,
    omitsEmptyRuleProfile: true,
    omitsEmptyConditionStatus: false,
    omitsZeroTimestamp: false,
  },
  changes: [
    { from: "4.18", set: { awsLoadBalancerConfig: true } },
    { from: "4.19", backports: { "4.18": "42bf13fc3" }, set: { vsphereAffinity: true } },
    { from: "4.19", set: { ibmCloudSpecEndpoints: true, gcpServiceEndpoints: true, kmsEncryption: true } },
    { from: "4.20", set: { azureLoadBalancerConfig: true, omitsEmptyInfrastructureTopology: true } },
    { from: "4.20", set: { omitsEmptyRuleProfile: false, omitsEmptyConditionStatus: true } },
    { from: "4.21", set: { cloudIpFamily: true, dnsRecordsType: true, omitsZeroTimestamp: true } },
    { from: "4.22", set: { gcpServiceEndpoints: false, tlsAdherence: true } },
  ],
};
