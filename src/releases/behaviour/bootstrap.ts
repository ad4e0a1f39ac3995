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
  },
  changes: [
    { from: "4.17", backports: { "4.16": "a4756652d" }, set: { monitorKnowsNamespace: true } },
    { from: "4.17", set: { privilegedCoreDns: false, vsphereBalancesWithoutVips: false, writesApiServer: true } },
    { from: "4.18", set: { hostedDnsClouds: ["gcp", "aws"] } },
    { from: "4.19", set: { hasArbiterPool: true, knowsTwoNodeFencing: true, labelsUserData: true } },
    { from: "4.21", set: { hostedDnsClouds: ["gcp", "aws", "azure"], listsRegistryImage: true } },
  ],
};
