// Whether an object reaches nodes. Mostly its kind decides that, but of a ConfigMap or a Secret, its name does.
import { isMapping, textAt, valueAt } from "../formats/go/value";
import { groupOf, type KindRule, ruleFor } from "./kinds";

/** How an object gets to nodes. */
export interface Route {
  readonly reach: NonNullable<KindRule["reach"]>;
  /** Set where it is known that no running node reboots or restarts anything for it. */
  readonly reboots?: false;
  /** The file in which the installer writes it, from the install-config. */
  readonly installerFile?: RegExp;
}

const CONFIG = "openshift-config";
const MANAGED = "openshift-config-managed";
const MCO = "openshift-machine-config-operator";

const FILE: Route = { reach: "file" };
const UNMODELLED: Route = { reach: "unmodelled" };
/** The daemon's certificate writer or the server hands it on, outside any MachineConfig. */
const DIRECT: Route = { reach: "unmodelled", reboots: false };
const USER_DATA: Route = { ...DIRECT, installerFile: /^99_openshift-cluster-api_\w+-user-data-secret\.yaml$/ };

/** What upstream's syncRenderConfig, syncControllerConfig, its controllers and its daemon get by name. */
const BY_NAME = new Map<string, readonly [namespace: string, route: Route]>([
  ["Secret/pull-secret", [CONFIG, FILE]],
  ["Secret/internal-release-image-tls", [MCO, UNMODELLED]],
  ["Secret/internal-release-image-registry-auth", [MCO, UNMODELLED]],
  ["ConfigMap/user-ca-bundle", [CONFIG, FILE]],
  ["ConfigMap/cloud-provider-config", [CONFIG, FILE]],
  ["ConfigMap/root-ca", ["kube-system", FILE]],
  ["ConfigMap/cluster-config-v1", ["kube-system", { ...UNMODELLED, installerFile: /^cluster-config\.yaml$/ }]],
  ["ConfigMap/kube-cloud-config", [MANAGED, UNMODELLED]],
  ["ConfigMap/image-registry-ca", [MANAGED, DIRECT]],
  ["ConfigMap/kube-apiserver-client-ca", [MANAGED, DIRECT]],
  ["ConfigMap/kube-apiserver-server-ca", [MANAGED, UNMODELLED]],
  ["ConfigMap/initial-kube-apiserver-server-ca", [CONFIG, DIRECT]],
  ["ConfigMap/kube-apiserver-to-kubelet-client-ca", ["openshift-kube-apiserver-operator", DIRECT]],
  ["ConfigMap/machine-config-server-ca", [MCO, { ...UNMODELLED, installerFile: /^machine-config-server-ca-/ }]],
  ["ConfigMap/kubeconfig-data", [MCO, UNMODELLED]],
  ["ConfigMap/machine-config-osimageurl", [MCO, UNMODELLED]],
  ["ConfigMap/machine-config-operator-images", [MCO, UNMODELLED]],
  ["ConfigMap/coreos-bootimages", [MCO, DIRECT]],
  ["ConfigMap/crio-default-container-runtime", [MCO, UNMODELLED]],
  ["ConfigMap/crio-default-ulimits", [MCO, UNMODELLED]],
]);

/** The fields that name a ConfigMap of openshift-config. */
const REFERENCES = new Map<string, readonly [field: string, route: Route]>([
  ["APIServer", ["clientCA", DIRECT]],
  ["Image", ["additionalTrustedCA", DIRECT]],
  ["Infrastructure", ["cloudConfig", UNMODELLED]],
  ["Proxy", ["trustedCA", UNMODELLED]],
]);

/** The ConfigMaps that some objects name. */
export type Referenced = ReadonlyMap<string, Route>;

export function referencedBy(objects: readonly unknown[]): Referenced {
  const referenced = new Map<string, Route>();
  for (const object of objects) {
    const [field, route] = REFERENCES.get(textAt(object, "kind") ?? "") ?? [];
    const name = field && textAt(object, "spec", field, "name");
    if (name && route && referenced.get(name) !== UNMODELLED) referenced.set(name, route);
  }
  return referenced;
}

/** What names it is often kept elsewhere. An identity provider's CA, under ca.crt, stays off the nodes. */
function holdsNodeCAs(configMap: unknown): boolean {
  const data = valueAt(configMap, "data");
  const isCA = (key: string): boolean => key !== "ca.crt" && !!textAt(data, key)?.includes("BEGIN CERTIFICATE");
  if (valueAt(configMap, "binaryData")) return true;
  return isMapping(data) && Object.keys(data).some((key) => key === "ca-bundle.crt" || isCA(key));
}

/** A namespace that is left out may be given to `oc apply`. */
export function routeByName(kind: string, name: string, namespace?: string): Route | undefined {
  const isUserData = kind === "Secret" && /-user-data(-managed)?$/.test(name);
  const [own, route] = isUserData ? ["openshift-machine-api", USER_DATA] : (BY_NAME.get(`${kind}/${name}`) ?? []);
  return (namespace || own) === own ? route : undefined;
}

/** A node itself, and not the config of that kind's name. */
export function isMachine(object: unknown): boolean {
  return textAt(object, "kind") === "Node" && textAt(object, "apiVersion") === "v1";
}

/** Undefined for an object that changes nothing on a node. */
export function routeOf(object: unknown, referenced?: Referenced): Route | undefined {
  const kind = textAt(object, "kind") ?? "";
  const group = groupOf(textAt(object, "apiVersion") ?? "");
  if (group === "" && (kind === "ConfigMap" || kind === "Secret")) {
    const [name = "", namespace] = ["name", "namespace"].map((key) => textAt(object, "metadata", key));
    const route = routeByName(kind, name, namespace);
    if (route || kind === "Secret" || (namespace && namespace !== CONFIG)) return route;
    return referenced?.get(name) ?? (namespace && holdsNodeCAs(object) ? UNMODELLED : undefined);
  }
  // Its labels decide which pool it is in.
  if (isMachine(object)) return valueAt(object, "metadata", "labels") ? UNMODELLED : undefined;
  // The network operator makes MachineConfigs for IPsec, and starts migrations of the MTU.
  if (kind === "Network" && group === "operator.openshift.io") return UNMODELLED;
  const reach = ruleFor(kind, group)?.reach;
  return reach && { reach };
}
