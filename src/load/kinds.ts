import { MCO_API_VERSION, MCO_GROUP } from "../model/machine-config";
import type { Kinds } from "../model/manifests";

export interface KindRule {
  readonly schema: string;
  readonly apiVersions: readonly string[];
  /** Its name is also that of an unrelated kind, so another API group is no mistake. */
  readonly hasNamesakes?: boolean;
}

const CONFIG = ["config.openshift.io/v1"];
const MCO = [MCO_API_VERSION];
const POLICY = [...CONFIG, "config.openshift.io/v1alpha1"];

export const KINDS: Readonly<Record<keyof Kinds, KindRule>> = {
  APIServer: { schema: "api-server", apiVersions: CONFIG, hasNamesakes: true },
  ClusterImagePolicy: { schema: "cluster-image-policy", apiVersions: POLICY, hasNamesakes: true },
  ConfigMap: { schema: "config-map", apiVersions: ["v1"], hasNamesakes: true },
  ContainerRuntimeConfig: { schema: "container-runtime-config", apiVersions: MCO },
  DNS: { schema: "dns", apiVersions: CONFIG, hasNamesakes: true },
  FeatureGate: { schema: "feature-gate", apiVersions: CONFIG },
  Image: { schema: "image", apiVersions: CONFIG, hasNamesakes: true },
  ImageContentSourcePolicy: { schema: "image-content-source-policy", apiVersions: ["operator.openshift.io/v1alpha1"] },
  ImageDigestMirrorSet: { schema: "image-digest-mirror-set", apiVersions: CONFIG },
  ImagePolicy: { schema: "image-policy", apiVersions: POLICY, hasNamesakes: true },
  ImageTagMirrorSet: { schema: "image-tag-mirror-set", apiVersions: CONFIG },
  Infrastructure: { schema: "infrastructure", apiVersions: CONFIG },
  KubeletConfig: { schema: "kubelet-config", apiVersions: MCO },
  MachineConfig: { schema: "machine-config", apiVersions: MCO },
  MachineConfigPool: { schema: "machine-config-pool", apiVersions: MCO },
  MachineOSConfig: { schema: "machine-os-config", apiVersions: MCO },
  Network: { schema: "network", apiVersions: CONFIG, hasNamesakes: true },
  Node: { schema: "node", apiVersions: CONFIG, hasNamesakes: true },
  OSImageStream: { schema: "os-image-stream", apiVersions: [`${MCO_GROUP}/v1alpha1`, ...MCO] },
  Proxy: { schema: "proxy", apiVersions: CONFIG, hasNamesakes: true },
  Scheduler: { schema: "scheduler", apiVersions: CONFIG, hasNamesakes: true },
  Secret: { schema: "secret", apiVersions: ["v1"], hasNamesakes: true },
};

export function ruleFor(kind: string): KindRule | undefined {
  return Object.hasOwn(KINDS, kind) ? KINDS[kind as keyof Kinds] : undefined;
}
