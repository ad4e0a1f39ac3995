// What a node has before any config is written to it, and what its programs write later. From
// coreos/rhel-coreos-config, openshift/os, the packages that they list, and the release's templates.
import type { Release } from "./release";

/** Folders that are links, so that a file in one has two paths: rpm-ostree's composepost.rs, and systemd's var.conf. */
export const OS_LINKS: Readonly<Record<string, string>> = {
  "/usr/local": "/var/usrlocal",
  "/opt": "/var/opt",
  "/home": "/var/home",
  "/root": "/var/roothome",
  "/srv": "/var/srv",
  "/mnt": "/var/mnt",
  "/media": "/run/media",
  "/var/run": "/run",
};

/** All that / holds. ostree_sysroot_deployment_set_mutable locks it, so nothing can be added. */
export const TOP_FOLDERS =
  "bin boot dev etc home lib lib64 media mnt opt ostree proc root run sbin srv sys sysroot tmp usr var";

/** Files in /etc, by the spec files of RHEL 9's packages, CRI-O's Makefile, and the OS's overlays and scripts. */
export const OS_FILES = `audit/auditd.conf audit/rules.d/audit.rules bashrc chrony.conf chrony.keys
  containers/policy.json containers/registries.conf containers/storage.conf crio/crio.conf crypto-policies/config
  dnsmasq.conf environment group hosts iscsi/iscsid.conf issue kdump.conf krb5.conf localtime login.defs logrotate.conf
  lvm/lvm.conf motd NetworkManager/NetworkManager.conf nfs.conf nfsmount.conf nsswitch.conf pam.d/sshd
  pam.d/system-auth pam.d/password-auth passwd profile security/limits.conf security/pwquality.conf selinux/config shadow
  ssh/ssh_config ssh/sshd_config ssh/sshd_config.d/40-rhcos-defaults.conf sudoers sudoers.d/coreos-sudo-group
  sysconfig/chronyd sysconfig/kdump sysconfig/sshd sysctl.conf systemd/coredump.conf systemd/journald.conf
  systemd/logind.conf systemd/system.conf containers/registries.d/default.yaml dnf/dnf.conf issue.net os-release
  pki/tls/certs/ca-bundle.crt pki/tls/openssl.cnf security/access.conf security/faillock.conf services shells
  sysconfig/nftables.conf`;

/** The link that only RHEL 9's image has (manifest-el9-shared.yaml). */
export const LOCAL_TIME = { path: "/etc/localtime", target: "../usr/share/zoneinfo/UTC" };

/** Folders in /etc, from the same sources, besides those that hold `OS_FILES`. */
export const OS_FOLDERS = `containers/registries.conf.d containers/registries.d logrotate.d modprobe.d modules-load.d
  NetworkManager/conf.d NetworkManager/dispatcher.d NetworkManager/system-connections pki/ca-trust/source/anchors
  profile.d security/limits.d sysctl.d systemd/system tmpfiles.d udev/rules.d yum.repos.d`;

// The files passwd and group of rhel-coreos-config, and the user that every config names.
const USERS_AND_GROUPS = `root core bin daemon adm lp mail games ftp rpcuser rpc tcpdump tss sshd dbus nobody ceph
  avahi-autoipd containers systemd-journal-remote dnsmasq clevis gluster systemd-coredump unbound openvswitch chrony sssd
  kube dockerroot etcd polkitd nfsnobody`;

export const OS_OWNERS = {
  user: `${USERS_AND_GROUPS} sync shutdown halt operator`,
  group: `${USERS_AND_GROUPS} sys tty disk mem kmem wheel cdrom man sudo dialout floppy utmp tape utempter video dip lock
    audio users input systemd-journal printadmin render hugetlbfs cgred ssh_keys`,
};

export interface Rewritten {
  readonly paths: RegExp;
  /** Who changes the file, and how. */
  readonly by: string;
  readonly fix: string;
  /** It happens only on some platforms, or with some settings. */
  readonly isSometimes?: boolean;
  readonly isIn?: (release: Release) => boolean;
}

const CLUSTERS_OWN = "Leave this file to the cluster.";

/** By their paths after `OS_LINKS`. The daemon's checkV3Files finds the change. */
export const REWRITTEN: readonly Rewritten[] = [
  {
    // nm-dns-manager.c
    paths: /^\/etc\/resolv\.conf$/,
    by: "NetworkManager rewrites",
    fix: "Set the servers in a NetworkManager profile, or under [global-dns-domain-*] in /etc/NetworkManager/conf.d.",
  },
  {
    // update-node-resolver.sh, once the registry's service has an address.
    paths: /^\/etc\/hosts$/,
    by: "In a cluster with its own image registry, the DNS operator adds to",
    fix: "Put the names into DNS, or add them from a unit.",
    isSometimes: true,
  },
  {
    // The templates' mco-hostname and afterburn-hostname.service.
    paths: /^\/etc\/hostname$/,
    by: "On some platforms, the release's scripts set",
    fix: "Name nodes by DHCP or at install time: every node of the pool gets this file.",
    isSometimes: true,
  },
  {
    // The templates' dynamic-system-reserved-calc.sh.
    paths: /^\/etc\/node-sizing\.env$/,
    by: "kubelet-auto-node-size.service rewrites",
    fix: "Set systemReserved in a KubeletConfig.",
    isIn: ({ kubelet }) => kubelet.writesSizingEnv,
  },
  {
    // SetPasswordHash runs usermod.
    paths: /^\/etc\/(?:passwd|group|g?shadow)$/,
    by: "systemd-sysusers and the daemon itself may edit",
    fix: "Set the keys and password of core under passwd.users.",
    isSometimes: true,
  },
  {
    // updateSSHKeys
    paths: /^\/var\/home\/core\/\.ssh\/authorized_keys(?:\.d\/[^/]+)?$/,
    by: "When SSH keys change, the daemon replaces or removes",
    fix: "Give the keys as sshAuthorizedKeys of the user core.",
    isSometimes: true,
  },
  {
    // auditd.service runs it at each boot, or audit-rules.service on RHEL 10.
    paths: /^\/etc\/audit\/audit\.rules$/,
    by: "augenrules rewrites",
    fix: "Write /etc/audit/rules.d/NAME.rules instead.",
  },
  {
    // coreos-update-ca-trust.service runs it at each boot.
    paths: /^\/etc\/pki\/ca-trust\/extracted\/(?:pem\/(?:tls|email|objsign)-ca-bundle\.pem|java\/cacerts)$/,
    by: "update-ca-trust rewrites",
    fix: "Put the certificate into /etc/pki/ca-trust/source/anchors.",
  },
  {
    // syncControllerConfigHandler
    paths: /^\/etc\/docker\/certs\.d\/[^/]+\//,
    by: "Unless the Image config has a CA for its registry, the daemon removes",
    fix: "Give the CA as additionalTrustedCA in the Image config.",
    isSometimes: true,
  },
  {
    // The same function.
    paths: /^\/etc\/kubernetes\/kubeconfig$/,
    by: "When the API server's CA changes, the daemon rewrites",
    fix: CLUSTERS_OWN,
    isSometimes: true,
  },
  {
    // remember_wwid and allocate_binding
    paths: /^\/etc\/multipath\/(?:wwids|bindings)$/,
    by: "When it finds a new disk, multipathd rewrites",
    fix: "Name the disks in /etc/multipath.conf.",
    isSometimes: true,
  },
  {
    // high_performance_hooks_linux.go
    paths: /^\/etc\/sysconfig\/irqbalance$/,
    by: "With a PerformanceProfile, CRI-O edits",
    fix: "Set the variable in a drop-in of irqbalance.service.",
    isSometimes: true,
  },
  {
    // storeCurrentConfigOnDisk
    paths: /^\/etc\/machine-config-daemon\/current(?:config|image)$/,
    by: "The daemon rewrites",
    fix: CLUSTERS_OWN,
  },
  {
    // The templates' kubelet-cleanup.service and cleanup-cni.conf.
    paths:
      /^\/var\/lib\/kubelet\/(?:cpu|memory)_manager_state$|^\/etc\/kubernetes\/cni\/net\.d\/10-ovn-kubernetes\.conf$/,
    by: "Each boot removes",
    fix: CLUSTERS_OWN,
  },
];

/** Services whose unit files, in their projects or the release's templates, have no ExecReload=. */
export const WITHOUT_RELOAD = `chronyd kubelet irqbalance coreos-update-ca-trust ovs-configuration
  NetworkManager-dispatcher systemd-journald systemd-modules-load systemd-sysctl`;

/** Those with RefuseManualStop=yes. */
export const WITHOUT_RESTART = "auditd systemd-tmpfiles-setup";
