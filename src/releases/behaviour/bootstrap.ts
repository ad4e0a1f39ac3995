import type { Timeline } from "../timeline";

export interface BootstrapBehaviour {
  readonly hasArbiterPool: boolean;
  readonly knowsTwoNodeFencing: boolean;
  /** The clouds on which the bootstrap host can run CoreDNS in place of the cloud's DNS. */
  readonly hostedDnsClouds: readonly ("aws" | "azure" | "gcp")[];
  readonly privilegedCoreDns: boolean;
  /** keepalived's monitor is told its namespace, from which it learns the platform. */
  readonly monitorKnowsNamespace: boolean;
  /** On vSphere, naming the managed load balancer starts its pods even with no VIP. */
  readonly vsphereBalancesWithoutVips: boolean;
  /** The ControllerConfig lists the image of the registry that nodes can run. */
  readonly listsRegistryImage: boolean;
  /** The controller passes the APIServer on to the server. */
  readonly writesApiServer: boolean;
  /** Managed user-data has the label by which the operator finds it when the root CA rotates. */
  readonly labelsUserData: boolean;
  /** What the commit does otherwise than we render it, if anything. */
  readonly unmodelled: string | undefined;
}

export const BOOTSTRAP: Timeline<BootstrapBehaviour> = {
  oldest: {
    hasArbiterPool: false,
    knowsTwoNodeFencing: false,
    hostedDnsClouds: ["gcp"],
    privilegedCoreDns: true,
    monitorKnowsNamespace: false,
    vsphereBalancesWithoutVips: true,
    listsRegistryImage: false,
    writesApiServer: false,
    labelsUserData: false,
    unmodelled: "its cloud provider flags, kubelet feature gates and image policies",
  },
  changes: [
    { from: "4.16", at: "509a97df2", set: { unmodelled: undefined } },
    { from: "4.17", at: "6498d69df", backports: { "4.16": "a4756652d" }, set: { monitorKnowsNamespace: true } },
    { from: "4.17", at: "611cc6887", set: { vsphereBalancesWithoutVips: false } },
    { from: "4.17", at: "12627ea4e", set: { privilegedCoreDns: false } },
    { from: "4.17", at: "e7692c8fa", set: { writesApiServer: true } },
    { from: "4.18", at: "b21249049", set: { labelsUserData: true } },
    { from: "4.18", at: "9856ad111", set: { labelsUserData: false } },
    { from: "4.18", at: "9a8ee327e", set: { hostedDnsClouds: ["gcp", "aws"] } },
    { from: "4.19", at: "0082265a1", set: { hasArbiterPool: true } },
    { from: "4.19", at: "38fb1b8bd", set: { labelsUserData: true } },
    { from: "4.19", at: "198d79222", set: { knowsTwoNodeFencing: true } },
    { from: "4.21", at: "cd9b709c1", set: { hostedDnsClouds: ["gcp", "aws", "azure"] } },
    { from: "4.21", at: "8e6beb0a3", set: { listsRegistryImage: true } },
  ],
};

export interface ServerBehaviour {
  /** Built with Go 1.22 or later, whose JSON has `\b` and `\f` where earlier ones have `\u0008` and `\u000c`. */
  readonly shortControlEscapes: boolean;
  /** Even a config that needs no downgrade goes through the converter, which validates it and drops empty structs. */
  readonly convertsNewestSpec: boolean;
  /** A node's first annotations name the config that it first boots into. */
  readonly annotatesFirstPivot: boolean;
}

export const SERVER: Timeline<ServerBehaviour> = {
  oldest: { shortControlEscapes: false, convertsNewestSpec: false, annotatesFirstPivot: false },
  changes: [
    { from: "4.17", at: "d37b0a60c", set: { shortControlEscapes: true } },
    { from: "4.20", at: "24c3abeb9", set: { convertsNewestSpec: true } },
    { from: "4.22", at: "0202f8087", set: { annotatesFirstPivot: true } },
  ],
};
