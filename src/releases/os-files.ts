// What a node has before any config is written to it, and what its programs write later. From the OS's own
// repositories (coreos/rhel-coreos-config, openshift/os), the packages that they list, and the release's templates.

/** Folders that are links, so that a file in one has two paths. */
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

/** All that / holds. It is immutable, so nothing can be added. */
export const TOP_FOLDERS =
  "bin boot dev etc home lib lib64 media mnt opt ostree proc root run sbin srv sys sysroot tmp usr var";

/** Files in /etc that every release's OS has. */
export const OS_FILES = `audit/auditd.conf audit/rules.d/audit.rules bashrc chrony.conf chrony.keys
  containers/policy.json containers/registries.conf containers/storage.conf crio/crio.conf crypto-policies/config
  dnsmasq.conf environment group hosts iscsi/iscsid.conf issue kdump.conf krb5.conf localtime login.defs logrotate.conf
  lvm/lvm.conf motd NetworkManager/NetworkManager.conf nfs.conf nfsmount.conf nsswitch.conf pam.d/sshd
  pam.d/system-auth pam.d/password-auth passwd profile security/limits.conf security/pwquality.conf selinux/config shadow
  ssh/ssh_config ssh/sshd_config ssh/sshd_config.d/40-rhcos-defaults.conf sudoers sudoers.d/coreos-sudo-group
  sysconfig/chronyd sysconfig/kdump sysconfig/sshd sysctl.conf systemd/coredump.conf systemd/journald.conf
  systemd/logind.conf systemd/system.conf containers/registries.d/default.yaml dnf/dnf.conf issue.net os-release
  pki/tls/certs/ca-bundle.crt pki/tls/openssl.cnf security/access.conf security/faillock.conf services shells
  sysconfig/nftables.conf sysconfig/openvswitch`;

/** Folders in /etc, besides those that hold `OS_FILES`. */
export const OS_FOLDERS = `containers/registries.conf.d containers/registries.d logrotate.d modprobe.d modules-load.d
  NetworkManager/conf.d NetworkManager/dispatcher.d NetworkManager/system-connections pki/ca-trust/source/anchors
  profile.d security/limits.d sysctl.d systemd/system tmpfiles.d udev/rules.d yum.repos.d`;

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
}

const CLUSTERS_OWN = "Leave this file to the cluster.";

/** By their paths after `OS_LINKS`. */
export const REWRITTEN: readonly Rewritten[] = [
  {
    paths: /^\/etc\/resolv\.conf$/,
    by: "NetworkManager rewrites",
    fix: "Set the servers in a NetworkManager profile, or under [global-dns-domain-*] in /etc/NetworkManager/conf.d.",
  },
  {
    paths: /^\/etc\/hosts$/,
    by: "The DNS operator's node-resolver adds to",
    fix: "Put the names into DNS, or add them from a unit.",
  },
  {
    paths: /^\/etc\/hostname$/,
    by: "On some platforms, the release's scripts set",
    fix: "Name nodes by DHCP or at install time: every node of the pool gets this file.",
    isSometimes: true,
  },
  {
    paths: /^\/etc\/node-sizing\.env$/,
    by: "kubelet-auto-node-size.service rewrites",
    fix: "Set systemReserved in a KubeletConfig.",
  },
  {
    paths: /^\/etc\/(?:passwd|group|g?shadow)$/,
    by: "systemd-sysusers and the daemon itself may edit",
    fix: "Set the keys and password of core under passwd.users.",
    isSometimes: true,
  },
  {
    paths: /^\/var\/home\/core\/\.ssh\/authorized_keys(?:\.d\/[^/]+)?$/,
    by: "When SSH keys change, the daemon replaces or removes",
    fix: "Give the keys as sshAuthorizedKeys of the user core.",
  },
  {
    paths: /^\/etc\/audit\/audit\.rules$/,
    by: "augenrules rewrites",
    fix: "Write /etc/audit/rules.d/NAME.rules instead.",
  },
  {
    paths: /^\/etc\/pki\/ca-trust\/extracted\//,
    by: "update-ca-trust rewrites",
    fix: "Put the certificate into /etc/pki/ca-trust/source/anchors.",
  },
  {
    paths: /^\/etc\/docker\/certs\.d\/[^/]+\//,
    by: "Unless the Image config has a CA for its registry, the daemon removes",
    fix: "Give the CA as additionalTrustedCA in the Image config.",
    isSometimes: true,
  },
  {
    paths: /^\/etc\/multipath\/(?:wwids|bindings)$/,
    by: "When it finds a new disk, multipathd rewrites",
    fix: "Name the disks in /etc/multipath.conf.",
    isSometimes: true,
  },
  {
    paths: /^\/etc\/sysconfig\/irqbalance$/,
    by: "With a PerformanceProfile, CRI-O edits",
    fix: "Set the variable in a drop-in of irqbalance.service.",
    isSometimes: true,
  },
  {
    paths: /^\/(?:etc\/kubernetes|var\/lib\/kubelet)\/kubeconfig$|^\/var\/lib\/kubelet\/(?:cpu|memory)_manager_state$/,
    by: "The kubelet or the daemon rewrites",
    fix: CLUSTERS_OWN,
  },
  { paths: /^\/etc\/machine-config-daemon\/current(?:config|image)$/, by: "The daemon rewrites", fix: CLUSTERS_OWN },
  {
    paths: /^\/etc\/kubernetes\/manifests\/(?:etcd|kube-(?:apiserver|controller-manager|scheduler))-pod\.yaml$/,
    by: "The pod's own operator rewrites",
    fix: CLUSTERS_OWN,
  },
  {
    paths: /^\/etc\/kubernetes\/cni\/net\.d\/(?:00-multus|10-ovn-kubernetes|80-openshift-network)\.conf$/,
    by: "The cluster's network rewrites or removes",
    fix: CLUSTERS_OWN,
  },
];

/** Services of the OS or the release that have no ExecReload=. */
export const WITHOUT_RELOAD = `chronyd kubelet irqbalance coreos-update-ca-trust ovs-configuration
  NetworkManager-dispatcher systemd-journald systemd-modules-load systemd-sysctl`;

/** Those with RefuseManualStop=yes. */
export const WITHOUT_RESTART = "auditd systemd-tmpfiles-setup";
