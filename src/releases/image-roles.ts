import type { Images, OsImages } from "../model/images";

/** Where an image runs. */
export type Need =
  | "everywhere"
  /** Platforms where the nodes hold the API and ingress addresses themselves. */
  | "self-hosted-vips"
  /** Platforms where the nodes answer for the cluster's DNS names. */
  | "self-hosted-dns"
  /** Those, and the platforms where no cloud tells a node its address. */
  | "node-networking"
  | "optional";

export interface ImageRole {
  readonly role: Exclude<keyof Images, keyof OsImages>;
  readonly tag: string;
  /** Upstream's deprecated flag, for the roles that had one. A new role gets none. */
  readonly flag?: string;
  readonly need: Need;
  readonly neededBy: string;
}

export const OPERATOR_TAG = "machine-config-operator";
/** On a tag of the release: the commit that its image was built from. */
export const COMMIT_ANNOTATION = "io.openshift.build.commit.id";

/** Every image but the OS's, whose tags depend on the era: see os-images.ts. */
export const IMAGE_ROLES: readonly ImageRole[] = [
  {
    role: "machineConfigOperator",
    tag: OPERATOR_TAG,
    flag: "machine-config-operator-image",
    need: "everywhere",
    neededBy: "the bootstrap pod and each node's first boot",
  },
  {
    role: "pod",
    tag: "pod",
    flag: "infra-image",
    need: "everywhere",
    neededBy: "CRI-O, as the pause image of every pod",
  },
  {
    role: "kubeRbacProxy",
    tag: "kube-rbac-proxy",
    flag: "kube-rbac-proxy-image",
    need: "everywhere",
    neededBy: "the CRI-O metrics proxy on each node",
  },
  {
    role: "baremetalRuntimeCfg",
    tag: "baremetal-runtimecfg",
    flag: "baremetal-runtimecfg-image",
    need: "node-networking",
    neededBy: "node IP selection and the DNS and VIP pods",
  },
  { role: "coredns", tag: "coredns", flag: "coredns-image", need: "self-hosted-dns", neededBy: "the CoreDNS pod" },
  {
    role: "keepalived",
    tag: "keepalived-ipfailover",
    flag: "keepalived-image",
    need: "self-hosted-vips",
    neededBy: "the keepalived pod",
  },
  {
    role: "haproxy",
    tag: "haproxy-router",
    flag: "haproxy-image",
    need: "self-hosted-vips",
    neededBy: "the API load balancer on the masters",
  },
  {
    role: "dockerRegistry",
    tag: "docker-registry",
    flag: "docker-registry-image",
    need: "optional",
    neededBy: "the registry of an InternalReleaseImage",
  },
];

export const OS_FLAGS = {
  base: "baseos-image",
  extensions: "baseos-extensions-image",
  wrapper: "machine-config-oscontent-image",
} as const;

export const REQUIRED_FLAGS: readonly string[] = ["machine-config-operator-image", "infra-image"];

/** Flags for images that no release from 4.16 on puts into its output. */
const UNUSED_FLAGS = [
  "operator-image",
  "oauth-proxy-image",
  "cluster-etcd-operator-image",
  "etcd-image",
  "kube-client-agent-image",
  "machine-config-controller-image",
  "machine-config-daemon-image",
  "machine-config-server-image",
  "mdns-publisher-image",
  "setup-etcd-env-image",
];

/** The per-image flags of every upstream release, without the dashes in front. */
export const IMAGE_FLAGS: readonly string[] = [
  ...IMAGE_ROLES.flatMap(({ flag }) => flag ?? []),
  ...Object.values(OS_FLAGS),
  ...UNUSED_FLAGS,
];
