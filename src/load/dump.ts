// A running cluster's objects, as `oc get` prints them or as `oc adm must-gather` and the installer's log bundle file them.
import { join } from "node:path";
import { compareStrings } from "../formats/go/strings";
import { listAt, textAt, valueAt } from "../formats/go/value";
import { refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import {
  CONTROLLER_VERSION_ANNOTATION,
  MCO_GROUP,
  type Producer,
  RELEASE_VERSION_ANNOTATION,
  ROLE_LABEL,
} from "../model/machine-config";
import type { Stated } from "../releases/identify";
import type { InputObject } from "./collection";
import { groupOf, KINDS } from "./kinds";
import { hasManifestExtension } from "./manifest-stream";
import type { FileCache } from "./file-cache";

const CLUSTER_SIDE = "cluster-scoped-resources";
const NODE_SIDE = "machine_config_ondisk";
export const NODE_FILE = "mcs-machine-config-content.json";
/** Only some versions of must-gather take it, but it can be copied there. */
export const CURRENT_CONFIG_FILE = "currentconfig";
/** What the installer's bootstrap-cluster-gather.sh saves of the kinds that we read. */
const BUNDLED = ["machineconfigs", "machineconfigpools", "nodes", "clusterversion"].map((name) =>
  join("resources", `${name}.json`),
);
const BUNDLED_ASSETS = join("rendered-assets", "openshift");
/** `oc adm must-gather` writes must-gather.local.N/IMAGE/, and an archive may add a folder of its own. */
const DEEPEST = 3;

/** The machines, which have no row in the table of kinds. */
const NODES = "core/nodes";
const NAMESPACED = ["config.openshift.io/imagepolicies", "tuned.openshift.io/tuneds"];
/** The defaults that the controller writes once, with no owner and no annotation. */
export const PINNED_NAME = /^00-override-.+-generated-crio-|^50-.+-auto-sizing-disabled$/;

const RENDERED_NAME = /^rendered-(.+)-([^-]+)$/;
/** The API groups of the objects from which a cluster's operators make MachineConfigs and KubeletConfigs. */
const OWNER_GROUPS = [MCO_GROUP, "config.openshift.io", "performance.openshift.io"];

/** As `openshift-install gather bootstrap` packs it. */
function isLogBundle(folder: string, fileCache: FileCache): boolean {
  return fileCache.exists(join(folder, "gather.log")) && fileCache.isFolder(join(folder, BUNDLED_ASSETS));
}

/** A request that failed leaves an empty file, and an API server that never answered leaves none. */
function bundledFiles(bundle: string, flag: string, fileCache: FileCache): string[] {
  const files = BUNDLED.map((file) => join(bundle, file)).filter(
    (path) => fileCache.readOptional(path, flag)?.bytes.length,
  );
  if (files[0] === join(bundle, BUNDLED[0] ?? "")) return files;
  const message = "This log bundle has no MachineConfigs: the cluster did not answer, or its operator had not started.";
  refuse("no-config", named(bundle), message, `To see what the install was given, name its ${BUNDLED_ASSETS} folder.`);
}

/** The folders at or under `folder` that one gathering image each has filled, or that are a log bundle. */
export function gatheredFolders(folder: string, flag: string, fileCache: FileCache, depth = DEEPEST): string[] {
  if ([CLUSTER_SIDE, NODE_SIDE].some((side) => fileCache.isFolder(join(folder, side)))) return [folder];
  if (isLogBundle(folder, fileCache)) return [folder];
  const inside = depth === 0 ? [] : fileCache.entries(folder, flag);
  return inside
    .filter(({ name, kind }) => kind === "folder" && !name.startsWith("."))
    .flatMap(({ name }) => gatheredFolders(join(folder, name), flag, fileCache, depth - 1));
}

/** Only those of the kinds in our table: a must-gather may hold gigabytes of others. */
export function gatheredFiles(
  folders: readonly string[],
  flag: string,
  fileCache: FileCache,
): { cluster: string[]; nodes: string[] } {
  const inside = (folder: string): ReturnType<FileCache["list"]> =>
    fileCache.isFolder(folder) ? fileCache.list(folder, flag) : { files: [], folders: [] };
  const resources = Object.values(KINDS).flatMap(({ apiVersions: [apiVersion = ""], resource }) =>
    resource ? join(CLUSTER_SIDE, groupOf(apiVersion), resource) : [],
  );
  resources.push(join(CLUSTER_SIDE, NODES));
  // A resource is gathered as one list, or as a folder of objects.
  const cluster = folders
    .flatMap((folder) => [
      ...resources.map((resource) => join(folder, resource)),
      ...inside(join(folder, "namespaces")).folders.flatMap((namespace) =>
        NAMESPACED.map((resource) => join(namespace, resource)),
      ),
    ])
    .flatMap((path) => [`${path}.yaml`, ...inside(path).files.filter(hasManifestExtension)]);
  const nodes = folders
    .flatMap((folder) => inside(join(folder, NODE_SIDE)).folders)
    .flatMap((node) => [join(node, NODE_FILE), join(node, CURRENT_CONFIG_FILE)]);
  for (const bundle of folders.filter((folder) => isLogBundle(folder, fileCache))) {
    cluster.push(...bundledFiles(bundle, flag, fileCache));
    nodes.push(join(bundle, "bootstrap", "mcs", NODE_FILE));
  }
  const exists = (path: string): boolean => fileCache.exists(path);
  return { cluster: cluster.filter(exists), nodes: nodes.filter(exists) };
}

/** The pool that a MachineConfig was rendered for; undefined for one that goes into a merge. */
export function renderedPoolOf(config: unknown): string | undefined {
  const owner = (key: string): string | undefined => textAt(config, "metadata", "ownerReferences", 0, key);
  if (owner("kind") === "MachineConfigPool") return owner("name");
  const [, pool, suffix = ""] = RENDERED_NAME.exec(textAt(config, "metadata", "name") ?? "") ?? [];
  // A user's own config has a role, and its name may start like that too: rendered-chrony-conf.
  const isUsers = textAt(config, "metadata", "labels", ROLE_LABEL) !== undefined && /[^0-9a-f]/.test(suffix);
  return isUsers ? undefined : pool;
}

export function isRendered({ kind, document }: InputObject): boolean {
  return kind === "MachineConfig" && renderedPoolOf(document.value) !== undefined;
}

/** Oldest first. */
export function renderedConfigsIn(objects: readonly InputObject[]): InputObject[] {
  const created = ({ document }: InputObject): string => textAt(document.value, "metadata", "creationTimestamp") ?? "";
  return objects.filter(isRendered).sort((a, b) => compareStrings(created(a), created(b)));
}

/** What made an object in a cluster; undefined if a user did. */
export function producerOf({ kind, name, document: { value } }: InputObject): Producer | undefined {
  if (kind === "ControllerConfig") return { kind: "generator" };
  if (kind !== "MachineConfig" && kind !== "KubeletConfig") return undefined;
  const owner = listAt(value, "metadata", "ownerReferences").find((reference) =>
    OWNER_GROUPS.includes(groupOf(textAt(reference, "apiVersion") ?? "")),
  );
  const ownerKind = textAt(owner, "kind");
  if (ownerKind === "ControllerConfig") return { kind: "template" };
  if (ownerKind) return { kind: "generator", detail: `${ownerKind} ${textAt(owner, "name") ?? ""}`.trim() };
  if (PINNED_NAME.test(name) && textAt(value, "metadata", "uid")) return { kind: "generator" };
  if (textAt(value, "metadata", "annotations", CONTROLLER_VERSION_ANNOTATION) === undefined) return undefined;
  return { kind: /^0[01]-/.test(name) ? "template" : "generator" };
}

function wasStored({ document }: InputObject): boolean {
  return ["resourceVersion", "uid"].some((key) => textAt(document.value, "metadata", key));
}

/**
 * Manifests for an install are often saved from a cluster, and `render --inject` leaves rendered configs among them.
 * So a folder must show more than one file that was named alone.
 */
export function isDump(objects: readonly InputObject[], isOneFile: boolean): boolean {
  const rendered = objects.filter(isRendered);
  if (isOneFile) return rendered.length > 0 || objects.some(wasStored);
  if (objects.some((object) => wasStored(object) && (object.isListed || producerOf(object)))) return true;
  const has = (kind: string, ...path: string[]): boolean =>
    objects.some((object) => object.kind === kind && valueAt(object.document.value, ...path));
  return (
    rendered.length > 0 &&
    (rendered.length === objects.filter(({ kind }) => kind === "MachineConfig").length ||
      rendered.some(({ document }) => valueAt(document.value, "metadata", "ownerReferences")) ||
      has("MachineConfigPool", "spec", "configuration", "name"))
  );
}

/** What tells one object of a cluster from all others. */
export function idOf({ kind, apiVersion, name, document }: InputObject): string {
  return [groupOf(apiVersion), kind, textAt(document.value, "metadata", "namespace"), name].join("/");
}

/** `oc get mc,mcp,mc` and a must-gather both repeat objects. The latest state of each stays. */
export function distinct(objects: readonly InputObject[]): InputObject[] {
  const revision = ({ document }: InputObject): number => Number(textAt(document.value, "metadata", "resourceVersion"));
  const latest = new Map<string | InputObject, InputObject>();
  for (const object of objects) {
    const id = object.name ? idOf(object) : object;
    const earlier = latest.get(id);
    if (!(earlier && revision(earlier) > revision(object))) latest.set(id, object);
  }
  return [...latest.values()];
}

/** The release that rendered the newest of these configs. */
export function releaseStatedIn(objects: readonly InputObject[]): Stated[] {
  const newest =
    renderedConfigsIn(objects).at(-1) ?? objects.findLast((object) => producerOf(object)?.kind === "template");
  const annotation = (key: string): string | undefined =>
    textAt(newest?.document.value, "metadata", "annotations", key);
  const [version = "", commit] = [RELEASE_VERSION_ANNOTATION, CONTROLLER_VERSION_ANNOTATION].map(annotation);
  return version || commit ? [{ version, commit }] : [];
}
