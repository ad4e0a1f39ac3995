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
  readonly kmsProvider: "none" | "aws" | "vault";
  readonly tlsAdherence: boolean;
  readonly omitsEmptyInfrastructureTopology: boolean;
  readonly omitsEmptyRuleProfile: boolean;
  readonly omitsEmptyConditionStatus: boolean;
  /** Older releases write `creationTimestamp: null`. */
  readonly omitsZeroTimestamp: boolean;
  readonly tlsGroups: boolean;
  readonly topologyInSpec: boolean;
  readonly bgpVips: boolean;
  readonly gcpUniverseDomain: boolean;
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
    kmsProvider: "none",
    tlsAdherence: false,
    omitsEmptyInfrastructureTopology: false,
    omitsEmptyRuleProfile: true,
    omitsEmptyConditionStatus: false,
    omitsZeroTimestamp: false,
    tlsGroups: false,
    topologyInSpec: false,
    bgpVips: false,
    gcpUniverseDomain: false,
  },
  changes: [
    { from: "4.18", at: "518286cf3", set: { awsLoadBalancerConfig: true } },
    { from: "4.19", at: "53cdf40bd", backports: { "4.18": "42bf13fc3" }, set: { vsphereAffinity: true } },
    { from: "4.19", at: "53e78f369", set: { gcpServiceEndpoints: true } },
    { from: "4.19", at: "f46921d1b", set: { ibmCloudSpecEndpoints: true } },
    { from: "4.19", at: "88b9bb6b8", set: { kmsProvider: "aws" } },
    { from: "4.20", at: "00ef4691f", set: { omitsEmptyInfrastructureTopology: true } },
    { from: "4.20", at: "00ef4691f", set: { omitsEmptyRuleProfile: false, omitsEmptyConditionStatus: true } },
    { from: "4.20", at: "1b20021e1", set: { azureLoadBalancerConfig: true } },
    { from: "4.21", at: "a1ac2178b", set: { cloudIpFamily: true, omitsZeroTimestamp: true } },
    { from: "4.21", at: "db39958fe", set: { dnsRecordsType: true } },
    { from: "4.22", at: "9e40c44f2", set: { gcpServiceEndpoints: false } },
    { from: "4.22", at: "a327c352e", set: { tlsAdherence: true } },
    { from: "4.23", at: "1d9692760", set: { kmsProvider: "vault" } },
    { from: "4.23", at: "20e825bbb", set: { tlsGroups: true } },
    { from: "4.23", at: "4d59cd4cf", set: { topologyInSpec: true } },
    { from: "4.23", at: "7f7a42ed8", set: { bgpVips: true } },
    { from: "4.23", at: "7f069a566", set: { gcpUniverseDomain: true } },
  ],
};
