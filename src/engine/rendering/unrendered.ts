// What may reach nodes, though no rendered config shows how. Every command compares, stores or names these.
import { toJson } from "../../formats/go/json";
import { isList, isMapping, type Mapping, textAt, type Value, valueAt } from "../../formats/go/value";
import { configObjectsIn, INSTALLER_FILES } from "../../load/installer-files";
import { ruleFor } from "../../load/kinds";
import { dockerConfigIn } from "../../load/pull-secret";
import { isMachine, referencedBy, routeOf } from "../../load/reach";
import type { Unchecked } from "../../load/sources/unchecked";
import type { Unwrapped, Wrapped } from "../../load/sources/wrappers";
import type { Location } from "../../model/diagnostics/location";
import { type Manifest, singleton } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { sha256 } from "../../model/report";
import { digestOf } from "../../model/secrets/contents";
import { type SecretMarks, secretMarksOf } from "../../model/secrets/marks";
import { redact } from "../../model/secrets/redact";
import type { Configs } from "../render";

export interface Unrendered {
  /** Its kind, namespace and name, after those of any wrappers. */
  readonly name: string;
  /** The part of it that counts, or only a `digest` of that. */
  readonly value: Mapping;
  readonly location: Location;
  /** As in a `Route`. */
  readonly reboots?: false;
  /** It mostly changes along with a config, which then tells the change better. */
  readonly isSecondary?: boolean;
}

/** Of each, a render takes only the last. */
const SINGLETONS = ["APIServer", "FeatureGate", "Image", "Node"] as const;
const CONTENT_KEYS = ["data", "stringData", "binaryData"];

export function qualifiedName(object: unknown, within: readonly string[] = []): string {
  const isNamesake = textAt(object, "kind") === "Network" && textAt(object, "apiVersion")?.startsWith("operator.");
  const kind = isNamesake ? "Network.operator" : textAt(object, "kind");
  const [namespace, name] = ["namespace", "name"].map((key) => textAt(object, "metadata", key));
  return [...within, kind, namespace, name].filter(Boolean).join("/");
}

/** Without its metadata and status, which a cluster changes all the time. */
export function asWritten(object: unknown, location: Location): Unrendered {
  const kind = textAt(object, "kind");
  const data = CONTENT_KEYS.flatMap((key) => (valueAt(object, key) ? [[key, valueAt(object, key)] as const] : []));
  if (isMachine(object))
    return { name: qualifiedName(object), value: { labels: valueAt(object, "metadata", "labels") }, location };
  // Redaction knows a Secret by its kind.
  const value = data.length > 0 ? { kind, ...Object.fromEntries(data) } : { spec: valueAt(object, "spec") ?? {} };
  return { name: qualifiedName(object), value, location };
}

/** In place of what is not to be shown or stored. */
export function digested(value: Value): { readonly digest: string } {
  return { digest: textAt(value, "digest") ?? sha256(toJson(value)).slice(0, 32) };
}

/** In the installer's files and the cluster's settings, any other secret is too long to guess. */
const CHOSEN_SECRET = /password|:\/\/[^\s/]*@/i;

/** As a report or a snapshot may hold them. A quick digest would let a short password in one be guessed. */
export function withoutSecrets(list: readonly Unrendered[], marks: SecretMarks): Unrendered[] {
  const allMarks = [...marks, ...secretMarksOf(list.map(({ value }) => value))];
  return list.map((one) => {
    // Every render has some of these, and the search for secrets takes milliseconds to start.
    if (one.isSecondary && !CHOSEN_SECRET.test(toJson(one.value))) return { ...one, value: digested(one.value) };
    // Text that could not be parsed is known only by its digest, so no secret in it was found.
    const digest = textAt(one.value, "digest");
    return { ...one, value: digest ? { digest: digestOf(digest) } : redact(one.value, allMarks) };
  });
}

/** Of several with one name, none may hide another. */
export function numbered<T extends Unrendered>(list: readonly T[]): T[] {
  const uses = new Map<string, number>();
  return list.map((one) => {
    const count = (uses.get(one.name) ?? 0) + 1;
    uses.set(one.name, count);
    return count > 1 ? { ...one, name: `${one.name}/${count}` } : one;
  });
}

function isSet(value: Value | undefined): boolean {
  return isList(value) || isMapping(value) ? Object.values(value).some(isSet) : Boolean(value);
}

/** The field of an object that takes another way to nodes than the rest of it, if that is set. */
export function sideFieldOf(object: unknown, at: Manifest["at"]): Unrendered[] {
  const { sideField: [field, reboots] = [] } = ruleFor(textAt(object, "kind") ?? "") ?? {};
  const value = field && valueAt(object, "spec", field);
  // Nodes get that bundle whether the Proxy names it or not.
  if (!field || !isSet(value) || (field === "trustedCA" && textAt(value, "name") === "user-ca-bundle")) return [];
  const name = `${field} of ${qualifiedName(object)}`;
  return [{ name, value: { [field]: value }, location: at("spec", field), reboots }];
}

export function uncheckedIn(unchecked: readonly Unchecked[] = []): Unrendered[] {
  return unchecked.map(({ document: { value }, within, kind, name, location, isOpaque }) => ({
    name: [...within, kind, name].filter(Boolean).join("/"),
    value: isOpaque || !isMapping(value) ? digested(value) : value,
    location,
  }));
}

export function wrappedIn(wrapped: readonly Wrapped[]): Unrendered[] {
  return wrapped.map(({ document: { value, at }, within }) => ({
    name: qualifiedName(value, within),
    value: value as Mapping,
    location: at("kind"),
  }));
}

/** Whether the render has used the contents of one of the installer's ConfigMaps or Secrets. */
function isUsed({ value, fileName }: Manifest, { cluster }: Configs): boolean {
  const text = (key: string): string | undefined => textAt(value, "data", key);
  const name = nameOf(value);
  if (name === "pull-secret") return dockerConfigIn(value)?.equals(cluster.pullSecret.json) === true;
  if (name === "user-ca-bundle") return text("ca-bundle.crt") === cluster.trustBundle;
  if (name === "root-ca") return text("ca.crt") === cluster.rootCA.toString();
  const isNamed = name === cluster.infrastructure.value.spec?.cloudConfig?.name;
  return isNamed && fileName === INSTALLER_FILES.cloudConfig;
}

/** Settings that a render reads, but of whose effect it may show only a part. */
function partlyShown({ cluster, manifests, controllerConfig, preview }: Configs): Unrendered[] {
  const { infra, dns, networkType, ipFamilies, cloudProviderConfig } = controllerConfig.spec;
  const network = valueAt(controllerConfig.spec, "network");
  const gate = singleton(manifests, "FeatureGate");
  const { httpProxy, httpsProxy, noProxy } = cluster.proxy.value.spec ?? {};
  const given = configObjectsIn(manifests);
  const version = manifests.findLast(({ value }) => value.kind === "ClusterVersion");
  const infrastructure = {
    ...(given.infrastructure && { platformSpec: valueAt(given.infrastructure.value, "spec", "platformSpec") }),
    ...(preview && { status: infra.status, cloudProviderConfig }),
  };
  // A render reads an object's status, which the cluster writes again from its spec. The built-in templates are far
  // fewer than a release's, and a preview may lack the image policy that an override keeps out.
  const settings = [
    ["FeatureGate/cluster", gate, gate?.value.spec],
    ["Proxy/cluster", given.proxy, { httpProxy, httpsProxy, noProxy }],
    ["Infrastructure/cluster", cluster.infrastructure, infrastructure],
    ["Network/cluster", preview && cluster.network, { networkType, network, ipFamilies }],
    ["DNS/cluster", preview && cluster.dns, { baseDomain: dns?.spec?.baseDomain }],
    ["ClusterVersion/version", preview && version, { overrides: valueAt(version?.value, "spec", "overrides") }],
  ] as const;
  return settings.flatMap(([name, object, value]) =>
    object && isSet(value as Value)
      ? [{ name: `settings of ${name}`, value: value as Mapping, location: object.at(), isSecondary: true }]
      : [],
  );
}

/** `wrapped` is what an install hands to the cluster unopened. */
export function unrenderedIn(configs: Configs, wrapped?: Unwrapped): Unrendered[] {
  const { manifests } = configs;
  const given = manifests.filter(({ producer }) => !producer);
  const referenced = referencedBy([configs.cluster.infrastructure.value, ...given.map(({ value }) => value)]);
  const taken = new Set<unknown>([
    ...Object.values(configObjectsIn(manifests)),
    ...SINGLETONS.map((kind) => singleton(manifests, kind)),
  ]);
  const own = given.flatMap((manifest): Unrendered[] => {
    const { value, at, fileName, foreign } = manifest;
    const { reach, reboots, installerFile } = routeOf(value, referenced) ?? {};
    const isOutranked = !foreign && nameOf(value) === "cluster" && SINGLETONS.some((kind) => kind === value.kind);
    const isRendered =
      taken.has(manifest) || (reach === "render" ? !isOutranked : reach === "file" && isUsed(manifest, configs));
    // A pool's settings are stored and compared with the pool.
    if (!reach || isRendered) return value.kind === "MachineConfigPool" ? [] : sideFieldOf(value, at);
    return [{ ...asWritten(value, at("kind")), reboots, isSecondary: installerFile?.test(fileName) || undefined }];
  });
  const { objects = [], settings = [], unchecked } = wrapped ?? {};
  const inside = [...wrappedIn([...objects, ...settings]), ...uncheckedIn(unchecked)];
  return numbered([...own, ...inside, ...partlyShown(configs)]);
}
