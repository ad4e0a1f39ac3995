// What the built-in templates put on a node. To add a file, add a row here and its text in templates/node/.
import type { NodeFacts } from "./node-facts";

interface TemplateRow {
  /** Its text: templates/node/<template>.hbs. */
  readonly template: string;
  /** Which nodes get it; all of them, unless given. */
  readonly when?: (node: NodeFacts) => boolean;
}

export interface FileRow extends TemplateRow {
  readonly path: string;
  /** 0644 unless given. */
  readonly mode?: number;
}

export interface UnitRow extends TemplateRow {
  readonly name: string;
  readonly enabled?: boolean;
  /** If given, the text is a drop-in of this name. */
  readonly dropin?: string;
}

export interface ConfigRows {
  /** The MachineConfig's name. */
  readonly name: string;
  readonly files: readonly FileRow[];
  readonly units: readonly UnitRow[];
  readonly extensions?: readonly string[];
}

const POD_RESOURCES = "/etc/kubernetes/static-pod-resources";

/** The MachineConfigs of a node's role, under the names that a release gives them. */
export function contentsFor(node: NodeFacts): ConfigRows[] {
  return [base(node), containerRuntime(node), kubelet(node)];
}

function base({ role, release, fenced, credentialProvider, onPremName }: NodeFacts): ConfigRows {
  const provider = `${credentialProvider}-credential-provider.yaml`;
  return {
    name: `00-${role}`,
    extensions: fenced ? release.fencingExtensions : [],
    files: [
      { path: "/etc/containers/storage.conf", template: "storage.conf" },
      { path: "/etc/kubernetes/apiserver-url.env", template: "apiserver-url.env" },
      { path: "/etc/kubernetes/ca.crt", template: "root-ca.crt", when: () => release.writesRootCA },
      {
        path: `/etc/kubernetes/credential-providers/${provider}`,
        template: provider,
        when: () => credentialProvider !== "",
      },
      { path: "/etc/mco/proxy.env", template: "proxy.env" },
      { path: "/etc/node-sizing-enabled.env", template: "node-sizing-enabled.env" },
      {
        path: "/etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt",
        mode: 0o600,
        template: "user-ca-bundle.crt",
      },
      { path: "/etc/systemd/system/kubelet.service.d/20-logging.conf", template: "kubelet-logging.conf" },
      { path: "/var/lib/kubelet/config.json", mode: 0o600, template: "pull-secret.json" },

      { path: "/etc/sysctl.d/arp.conf", template: "sysctl/arp.conf" },
      { path: "/etc/sysctl.d/enable-userfaultfd.conf", template: "sysctl/userfaultfd.conf" },
      {
        path: "/etc/sysctl.d/forward.conf",
        template: "sysctl/forward.conf",
        when: (node) => release.forwardsForSdn && node.networkType === "OpenShiftSDN",
      },
      { path: "/etc/sysctl.d/gc-thresh.conf", template: "sysctl/gc-thresh.conf" },
      { path: "/etc/sysctl.d/inotify.conf", template: "sysctl/inotify.conf" },
      { path: "/etc/sysctl.d/vm-max-map.conf", template: "sysctl/vm-max-map.conf" },

      {
        path: `/etc/NetworkManager/conf.d/99-${onPremName}.conf`,
        template: "unmanaged-resolv.conf",
        when: (node) => node.hasVips,
      },
      {
        path: `${POD_RESOURCES}/coredns/Corefile.tmpl`,
        template: "Corefile.tmpl",
        when: (node) => node.hasVips || node.hostedDns,
      },
      {
        path: `${POD_RESOURCES}/haproxy/haproxy.cfg.tmpl`,
        template: "haproxy.cfg.tmpl",
        when: (node) => node.managedLoadBalancer && release.haproxyRoles.includes(role),
      },
      {
        path: `${POD_RESOURCES}/keepalived/keepalived.conf.tmpl`,
        template: "keepalived.conf.tmpl",
        when: (node) => node.managedLoadBalancer,
      },
    ],
    units: [
      { name: "kubelet-dependencies.target", template: "kubelet-dependencies.target" },
      ...["crio.service", "kubelet.service", "rpm-ostreed.service"].map((name): UnitRow => ({
        name,
        dropin: "10-mco-default-env.conf",
        template: "proxy-dropin.conf",
        when: (node) => node.proxy !== null,
      })),
    ],
  };
}

function containerRuntime({ role }: NodeFacts): ConfigRows {
  return {
    name: `01-${role}-container-runtime`,
    files: [
      { path: "/etc/containers/policy.json", template: "policy.json" },
      { path: "/etc/containers/registries.conf", template: "registries.conf" },
      { path: "/etc/crio/crio.conf.d/00-default", template: "crio.conf" },
    ],
    units: [],
  };
}

function kubelet({ role }: NodeFacts): ConfigRows {
  return {
    name: `01-${role}-kubelet`,
    files: [
      { path: "/etc/kubernetes/cloud.conf", template: "cloud.conf" },
      { path: "/etc/kubernetes/kubelet.conf", template: "kubelet.conf" },
    ],
    units: [{ name: "kubelet.service", enabled: true, template: "kubelet.service" }],
  };
}
