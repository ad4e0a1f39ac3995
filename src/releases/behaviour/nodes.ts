import type { Timeline } from "../timeline";

/** One action of a node disruption policy. `Special` reloads CRI-O, after a drain if registries.conf needs one. */
export type Step =
  | { readonly type: "None" | "DaemonReload" | "Drain" | "Reboot" | "Special" }
  | { readonly type: "Reload" | "Restart"; readonly service: string };

type StepsByName = Readonly<Record<string, readonly Step[]>>;

export interface NodesBehaviour {
  /** The default policy, by path and by unit. */
  readonly filePolicies: StepsByName;
  readonly unitPolicies: StepsByName;
  /** A policy's path covers all that lies beneath it. */
  readonly policiesCoverFolders: boolean;
  /** For the files directly in these folders, where no policy applies. */
  readonly folderRules: StepsByName;
  /** Policies apply only while `name` is on. Otherwise the defaults do, with `filesWhileOff`. */
  readonly policyGate?: { readonly name: string; readonly filesWhileOff: StepsByName };
  /** The gate under which a user may waive changes to disks, file systems and RAID. */
  readonly waiverGate?: string;
  /** The daemon does not try to enable a unit that has no file. */
  readonly skipsMissingUnits: boolean;
}

const NONE = [{ type: "None" }] as const;
const RELOAD_CRIO = [{ type: "Reload", service: "crio.service" }] as const;
const DAEMON_RELOAD = { type: "DaemonReload" } as const;
const restart = (name: string): Step => ({ type: "Restart", service: `${name}.service` });

const ANCHORS = "/etc/pki/ca-trust/source/anchors";
const USER_CA_BUNDLE = `${ANCHORS}/openshift-config-user-ca-bundle.crt`;

const FIRST_FILES: StepsByName = {
  "/var/lib/kubelet/config.json": NONE,
  "/etc/machine-config-daemon/no-reboot/containers-gpg.pub": RELOAD_CRIO,
  "/etc/containers/policy.json": RELOAD_CRIO,
  "/etc/containers/registries.conf": [{ type: "Special" }],
};
const FIRST_FOLDERS = { "/etc/containers/registries.d": RELOAD_CRIO, "/etc/nmstate/openshift": NONE };
const WITH_FOLDERS = {
  ...FIRST_FILES,
  ...FIRST_FOLDERS,
  [USER_CA_BUNDLE]: [restart("coreos-update-ca-trust"), restart("crio")],
};
const WITH_CRIO_POLICIES = { ...WITH_FOLDERS, "/etc/crio/policies": RELOAD_CRIO };
const WITH_CREDENTIAL_PROVIDERS = {
  ...WITH_CRIO_POLICIES,
  "/etc/kubernetes/credential-providers": [restart("kubelet")],
  "/etc/systemd/system/kubelet.service.d/40-kubelet-crio-image-credential-provider.conf": [
    DAEMON_RELOAD,
    restart("kubelet"),
  ],
};
const WITH_REGISTRY = {
  ...WITH_CREDENTIAL_PROVIDERS,
  "/etc/iri-registry": [restart("iri-registry")],
  "/usr/local/bin/load-registry-image.sh": [restart("iri-registry")],
  [`${ANCHORS}/iri-root-ca.crt`]: [restart("coreos-update-ca-trust")],
};

export const NODES: Timeline<NodesBehaviour> = {
  oldest: {
    filePolicies: FIRST_FILES,
    unitPolicies: {},
    policiesCoverFolders: false,
    folderRules: FIRST_FOLDERS,
    skipsMissingUnits: false,
    policyGate: {
      name: "NodeDisruptionPolicy",
      filesWhileOff: { "/etc/kubernetes/kubelet-ca.crt": NONE, [USER_CA_BUNDLE]: [restart("crio")] },
    },
  },
  changes: [
    {
      from: "4.17",
      at: "3acda2037",
      set: { filePolicies: WITH_FOLDERS, policiesCoverFolders: true, folderRules: {}, policyGate: undefined },
    },
    { from: "4.18", at: "368422c15", set: { filePolicies: WITH_CRIO_POLICIES } },
    { from: "4.20", at: "fa31b1ca5", set: { waiverGate: "IrreconcilableMachineConfig" } },
    { from: "4.21", at: "b4ea81d68", backports: { "4.20": "d6ee32f27" }, set: { skipsMissingUnits: true } },
    { from: "4.22", at: "7663df131", set: { filePolicies: WITH_CREDENTIAL_PROVIDERS } },
    {
      from: "4.22",
      at: "28802ea0a",
      set: {
        filePolicies: WITH_REGISTRY,
        unitPolicies: { "iri-registry.service": [DAEMON_RELOAD, restart("iri-registry")] },
      },
    },
  ],
};
