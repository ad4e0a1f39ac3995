import type { Timeline } from "../timeline";

/** What matters only to a cluster that goes from one release to another. */
export interface UpgradeBehaviour {
  /** Nodes may run plain RHEL, and not only CoreOS. */
  readonly allowsRhelNodes: boolean;
  /** The oldest boot images with which the operator lets a cluster leave this minor, where it checks them. */
  readonly oldestBootImage: { readonly ocpVersion: string; readonly rhcosVersion: string } | undefined;
  /** The nodes' root CA is a bundle that the operator rotates, and no longer the installer's certificate. */
  readonly rotatesRootCa: boolean;
  /** The MachineConfigs that OKD's controller deletes when it starts (migrateRuncToCrun). */
  readonly okdDeletes: readonly string[];
}

const RUNC_PINS = ["master", "worker"].map((pool) => `00-override-${pool}-generated-crio-default-container-runtime`);

export const UPGRADE: Timeline<UpgradeBehaviour> = {
  oldest: { allowsRhelNodes: true, oldestBootImage: undefined, rotatesRootCa: false, okdDeletes: [] },
  changes: [
    { from: "4.19", set: { allowsRhelNodes: false } },
    { from: "4.19", at: "38fb1b8bd", set: { rotatesRootCa: true } },
    { from: "4.21", at: "71ee88ea1", backports: { "4.20": "2a29ea49e" }, set: { okdDeletes: RUNC_PINS } },
    { from: "4.22", set: { oldestBootImage: { ocpVersion: "4.13", rhcosVersion: "9.2" } } },
    { from: "4.23", at: "17014017b", set: { okdDeletes: [] } },
  ],
};
