// What the kubelet, systemd and CRI-O of a release accept, and the units that its nodes boot with.
import type { SystemdVersion } from "../formats/systemd/unit-file";
import type { Release } from "./release";

/** OKD follows CentOS Stream, which is ahead of RHEL. The newer systemd takes all that the older does. */
export function systemdOf({ version }: Release, stream = "rhel-9"): SystemdVersion {
  return stream === "rhel-9" && !/scos|okd/.test(version) ? 252 : 257;
}

// In both tables, a row has a unit's name and then its settings, with commas for spaces. WantedBy and RequiredBy mean
// that it is enabled, and Sometimes that this depends on the platform.

/** The units that upstream's templates/ has in every release, for a pool that was rendered without those templates. */
export const RELEASE_UNITS = `
  NetworkManager-clean-initrd-state.service Wants=network-pre.target Before=network-pre.target
    WantedBy=network-online.target
  firstboot-osupdate.target Requires=basic.target WantedBy=multi-user.target
  kubelet-auto-node-size.service Wants=network-online.target After=network-online.target,firstboot-osupdate.target
    Before=kubelet-dependencies.target RequiredBy=kubelet-dependencies.target
  kubelet-cleanup.service Before=kubelet.service WantedBy=multi-user.target
  kubelet-dependencies.target Requires=basic.target,network-online.target
    Wants=NetworkManager-wait-online.service,crio-wipe.service,rpc-statd.service
  kubelet.service Type=notify Requires=crio.service,kubelet-dependencies.target
    After=kubelet-dependencies.target,kubens.service WantedBy=multi-user.target
  kubens.service
  machine-config-daemon-firstboot.service After=machine-config-daemon-pull.service Before=kubelet-dependencies.target
    RequiredBy=firstboot-osupdate.target
  machine-config-daemon-pull.service Wants=crio-wipe.service,NetworkManager-wait-online.service
    After=crio-wipe.service,NetworkManager-wait-online.service RequiredBy=machine-config-daemon-firstboot.service
  nmstate-configuration.service Requires=openvswitch.service
    After=NetworkManager-wait-online.service,openvswitch.service,nodeip-configuration.service
    Before=nmstate.service,kubelet-dependencies.target,ovs-configuration.service,node-valid-hostname.service
    WantedBy=network-online.target
  nmstate.service After=NetworkManager-wait-online.service Before=network-online.target
    Requires=NetworkManager.service WantedBy=NetworkManager.service
  node-valid-hostname.service Before=kubelet-dependencies.target WantedBy=kubelet-dependencies.target
  nodeip-configuration.service Sometimes=yes After=NetworkManager-wait-online.service,firstboot-osupdate.target
    Before=kubelet-dependencies.target,ovs-configuration.service RequiredBy=kubelet-dependencies.target
  ovs-configuration.service Requires=openvswitch.service
    After=firstboot-osupdate.target,NetworkManager-wait-online.service,openvswitch.service,nmstate.service
    Before=kubelet-dependencies.target,node-valid-hostname.service RequiredBy=kubelet-dependencies.target`;

/**
 * The OS's units that a boot passes through: from units/ of RHEL's systemd, data/ of NetworkManager, rhel/ of
 * Open vSwitch, examples/ of chrony, RHEL's openssh package and contrib/systemd/ of CRI-O, with what the release's
 * drop-ins add to crio.service. A row may lack an order that its unit has, which only hides a cycle. A row has Type=
 * only to say that its unit is not oneshot.
 */
export const OS_UNITS = `
  multi-user.target Requires=basic.target After=basic.target
  basic.target Requires=sysinit.target Wants=sockets.target,timers.target,paths.target
    After=sysinit.target,sockets.target,paths.target
  sysinit.target Wants=local-fs.target,swap.target After=local-fs.target,swap.target
  local-fs.target DefaultDependencies=no After=local-fs-pre.target
  local-fs-pre.target
  remote-fs.target DefaultDependencies=no After=remote-fs-pre.target WantedBy=multi-user.target
  remote-fs-pre.target
  network-pre.target
  network.target After=network-pre.target
  network-online.target After=network.target
  paths.target
  sockets.target
  swap.target
  timers.target DefaultDependencies=no
  time-sync.target
  systemd-modules-load.service DefaultDependencies=no Before=sysinit.target WantedBy=sysinit.target
  systemd-remount-fs.service DefaultDependencies=no Wants=local-fs-pre.target
    Before=local-fs-pre.target,local-fs.target WantedBy=local-fs.target
  systemd-sysctl.service DefaultDependencies=no After=systemd-modules-load.service Before=sysinit.target
    WantedBy=sysinit.target
  systemd-tmpfiles-setup.service DefaultDependencies=no After=local-fs.target Before=sysinit.target
    WantedBy=sysinit.target
  systemd-journald.service Type=notify DefaultDependencies=no Before=sysinit.target WantedBy=sysinit.target
  systemd-udevd.service Type=notify DefaultDependencies=no Before=sysinit.target WantedBy=sysinit.target
  NetworkManager.service Type=dbus Wants=network.target After=network-pre.target Before=network.target
    WantedBy=multi-user.target
  NetworkManager-wait-online.service Requires=NetworkManager.service After=NetworkManager.service
    Before=network-online.target WantedBy=network-online.target
  openvswitch.service After=network-pre.target Before=network.target
  chronyd.service Type=forking WantedBy=multi-user.target
  sshd.service Type=notify After=network.target WantedBy=multi-user.target
  crio-wipe.service Before=crio.service
  crio.service Type=notify Wants=network-online.target Requires=kubelet-dependencies.target
    After=network-online.target,kubelet-dependencies.target,kubens.service Before=kubelet.service`;

/** How the names start of the other units that the OS, its extensions or some platform's templates bring. */
const OTHER_UNITS = `
  afterburn alibaba auditd aws- azure- bootc bootupd chrony clevis console- coreos- corosync crio ctrl-alt-del dbus
  debug-shell dnsmasq docker fstrim gcp- getty gssproxy ha-0 ipsec iri- irqbalance iscsi kdump logrotate lvm2
  mdmonitor mtu- multipathd network NetworkManager nfs nftables nis- nm- nodeip- nvme nvmf on-prem- openshift-
  openstack- openvswitch ostree ovs pacemaker pcsd podman powervs- qemu- rpc rpm-ostree selinux serial-getty sshd sssd
  stalld sys- sysstat systemd- tuned usbguard vgauthd vmtoolsd vsphere- wait-for- zincati`;

/** Targets and devices come from many places, and generators make mounts and swap. */
export function mayBeShipped(unit: string): boolean {
  const starts = OTHER_UNITS.trim().split(/\s+/);
  return !/\.(?:service|socket|timer|path)$/.test(unit) || starts.some((start) => unit.startsWith(start));
}

export interface KubeletRules {
  /** The gates that the checks read, and their state where the kubelet's config does not name them. */
  readonly gates: Readonly<Record<string, boolean>>;
  /** Those that OpenShift's Default feature set decides, and the operator then writes into the config. */
  readonly defaultSetGates: Readonly<Record<string, boolean>>;
  /** Each option of a manager's policy, with the gate that it needs or else "". */
  readonly cpuOptions: Readonly<Record<string, string>>;
  readonly topologyOptions: Readonly<Record<string, string>>;
  /** A file that stands in for an option's gate, in OpenShift's kubelet alone (checkPolicyOptionHasEnablementFile). */
  readonly optionFiles: Readonly<Record<string, string>>;
  readonly swapBehaviors: readonly string[];
  readonly enforcements: readonly string[];
  /** Flags that it once had, and that a copy of an older unit may still pass. */
  readonly removedFlags: readonly string[];
  readonly refusesRepeatedEnforcement: boolean;
  readonly refusesRunOnce: boolean;
  readonly refusesSwapOnCgroupV1: boolean;
  readonly refusesNegativeMinimumAge: boolean;
  /** The one value that showHiddenMetricsForVersion takes. */
  readonly previousVersion: string;
}

const LONG_REMOVED_FLAGS = `allow-privileged alsologtostderr cni-bin-dir cni-conf-dir container-runtime docker-endpoint
  dynamic-config-dir image-pull-progress-deadline log-dir log-file logtostderr network-plugin`;

const UNCORE_CACHE = "prefer-align-cpus-by-uncorecache";

/**
 * From kube_features.go, the managers' policy_options.go and cmd/kubelet/app/options of openshift/kubernetes. For 1.29
 * to 1.31, from what those kubelets take. `defaultSetGates` are from features.go of openshift/api.
 */
export function kubeletRulesOf({ kubelet: { kubernetesMinor: minor } }: Release): KubeletRules {
  /** An option, by the minors in which it came and in which it left the alpha gate. */
  const option = (name: string, came: number, grown: number, gate: string): Record<string, string> =>
    minor < came ? {} : { [name]: minor < grown ? gate : "" };
  const recent = Object.entries({
    "keep-terminated-pod-volumes": 31,
    "cloud-config": 34,
    "pod-infra-container-image": 35,
  });
  const alpha = "CPUManagerPolicyAlphaOptions";
  const compressible = minor >= 32 ? ["system-reserved-compressible", "kube-reserved-compressible"] : [];
  return {
    gates: {
      CPUManagerPolicyAlphaOptions: false,
      CustomCPUCFSQuotaPeriod: minor >= 36,
      GracefulNodeShutdown: true,
      GracefulNodeShutdownBasedOnPodPriority: true,
      ImageMaximumGCAge: minor >= 30,
      KubeletCrashLoopBackOffMax: minor >= 35,
      KubeletEnsureSecretPulledImages: minor >= 35,
      LoggingAlphaOptions: false,
      MemoryQoS: false,
      NodeLogQuery: true,
      NodeSwap: minor >= 30,
      RotateKubeletServerCertificate: true,
    },
    defaultSetGates: minor < 34 ? { NodeSwap: false } : {},
    cpuOptions: {
      "full-pcpus-only": "",
      "align-by-socket": alpha,
      ...option("distribute-cpus-across-numa", 0, 33, alpha),
      ...option("distribute-cpus-across-cores", 31, Infinity, alpha),
      ...option("strict-cpu-reservation", 32, 33, alpha),
      // OpenShift had it a minor before Kubernetes did.
      ...option(UNCORE_CACHE, 31, 34, alpha),
    },
    optionFiles: { [UNCORE_CACHE]: "/etc/kubernetes/openshift-llc-alignment" },
    topologyOptions: { "prefer-closest-numa-nodes": "", ...option("max-allowable-numa-nodes", 31, 31, "") },
    swapBehaviors: ["LimitedSwap", minor >= 30 ? "NoSwap" : "UnlimitedSwap"],
    enforcements: ["pods", "system-reserved", "kube-reserved", ...compressible, "none"],
    removedFlags: [...LONG_REMOVED_FLAGS.split(/\s+/), ...recent.flatMap(([flag, gone]) => (minor < gone ? [] : flag))],
    refusesRepeatedEnforcement: minor >= 31,
    refusesRunOnce: minor >= 32,
    refusesSwapOnCgroupV1: minor >= 30,
    refusesNegativeMinimumAge: minor >= 36,
    previousVersion: `1.${minor - 1}`,
  };
}

/** The keys of CRI-O's pkg/config that its branches have from each minor on. `*` stands for a runtime's table. */
const NEW_CRIO_KEYS = {
  30: "runtime.timezone image.auto_reload_registries",
  31: "runtime.min_injected_gomaxprocs *.default_annotations *.inherit_default_runtime *.no_sync_log",
  33: "runtime.privileged_seccomp_profile image.oci_artifact_mount_support",
  34: "image.namespaced_auth_dir image.short_name_mode *.exec_cpu_affinity *.seccomp_profile *.stream_websockets",
  35: "api.tls_cipher_suites api.tls_min_version runtime.additional_artifact_stores *.container_create_timeout",
  36: "network.cni_status_grace_period",
};

export interface CrioRules {
  /** Those that only a later CRI-O has. */
  readonly laterKeys: readonly string[];
  /** It has BurntSushi/toml 1.6. */
  readonly readsToml11: boolean;
  /** Its containers/storage has defaults for the runroot and graphroot that a storage.conf leaves out. */
  readonly fillsInRoots: boolean;
}

/** CRI-O has the minor version of Kubernetes. */
export function crioRulesOf({ kubelet: { kubernetesMinor: minor } }: Release): CrioRules {
  return {
    laterKeys: Object.entries(NEW_CRIO_KEYS).flatMap(([came, keys]) => (minor < Number(came) ? keys.split(" ") : [])),
    readsToml11: minor >= 35,
    fillsInRoots: minor >= 34,
  };
}
