// Which controllers an edit wakes, by its kind, and what is said where the rules here do not follow it.
import { groupOf, ruleFor } from "../../../load/kinds";
import { referencedBy, routeOf } from "../../../load/reach";
import { BUILT_IN_LABEL, MCO_GROUP } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { kindAndName, type KubeObject, nameOf } from "../../../model/object";
import { configObject } from "../../installer/install";
import { ANNOTATIONS as PROFILE_ANNOTATIONS } from "../../tuning/profile";
import { poolSelects } from "../pools/select";
import { differ } from "./api-server";
import { hasOsStreams } from "./cluster";
import { onApiServer, onFeatureGate, onNodeConfig, onProxy, refill } from "./cluster-settings";
import { REGISTRY_KINDS } from "./controllers";
import { type ClusterObjects, kindOf, POOL_SETTINGS, type PoolSettings, syncStateOf } from "./objects";
import { givenSuffix, poolsSelectedBy, rivalsIn, selectsPool } from "./pool-settings";
import { profileChanges } from "./profiles";
import type { Edit, Session } from "./session";
import { hasNewPullSecret, PULL_SECRET } from "./templates";

const REBUILD = `${MCO_GROUP}/rebuild`;
const DESIRED_CONFIG = `${MCO_GROUP}/desiredConfig`;

/** Every cluster has one, which manifests rarely give in full. */
export const SINGLETONS = ["APIServer", "FeatureGate", "Image", "Node", "Proxy", "MachineConfiguration"];
/** The kinds that the rules here account for. */
export const MODELLED = [
  ...SINGLETONS,
  ...POOL_SETTINGS,
  ...REGISTRY_KINDS,
  "MachineConfig",
  "MachineConfigPool",
  "Machine",
  "MachineOSConfig",
  "PerformanceProfile",
];

/** The annotations that a controller or a node acts on, by kind. A change to any other is no edit. */
export function annotationsActedOn(kind: string): string[] {
  if (kind === "PerformanceProfile") return Object.values(PROFILE_ANNOTATIONS);
  return kind === "MachineOSConfig" ? [REBUILD] : kind === "Machine" ? [DESIRED_CONFIG] : [];
}

const KUBERNETES_GROUP = /^[^.]*$|\.k8s\.io$/;

function reachesNodes(object: KubeObject, objects: ClusterObjects): boolean {
  const settings = [...objects.everything().map(({ value }) => value), objects.controllerConfig()?.value.spec.infra];
  return groupOf(object.apiVersion) === MCO_GROUP || routeOf(object, referencedBy(settings)) !== undefined;
}

/** Whether the edit sets this annotation, or gives it another value. */
function gains({ before, after }: Edit, annotation: string): boolean {
  const [old, fresh] = [before, after].map((side) => side?.value.metadata?.annotations?.[annotation]);
  return fresh !== undefined && fresh !== old;
}

export function react(session: Session, edit: Edit): void {
  const { cause, before, after } = edit;
  const kind = kindOf(cause.value);
  const isSpecChanged = !before || !after || differ(before.value, after.value, "spec");
  if (SINGLETONS.includes(kind) && nameOf(cause.value) !== "cluster") {
    return noEffect(session, cause, `The operator reads only the ${kind} named cluster.`, "Name it cluster.");
  }
  if (SINGLETONS.includes(kind) && !after)
    return session.unchecked(cause, "The cluster makes it again, with settings that the dump does not show");
  if (!before && (SINGLETONS.includes(kind) || kind === "Machine"))
    session.lacks(`the ${cause.value.kind} ${nameOf(cause.value)}, to which the manifest is applied`);

  const [aside, reboots] = ruleFor(kind)?.sideField ?? [];
  if (aside && reboots === false && differ(before?.value, after?.value, "spec", aside)) {
    const message = `Nodes get what ${aside} names without a MachineConfig and without a reboot, so it is not shown here.`;
    session.findings.warning("change-unchecked", cause.at("spec", aside), message, "Review it by itself.");
  }

  if (kind === "MachineConfig") onMachineConfig(session, edit);
  else if (kind === "MachineConfigPool") onPool(session, edit);
  else if (kind === "Image" || REGISTRY_KINDS.some((known) => known === kind)) onRegistries(session, edit);
  else if (kind === "PerformanceProfile") onProfile(session, edit);
  else if (kind === "RenderedConfig")
    session.unchecked(cause, "Nodes that run this config or are moving to it may become Degraded");
  else if (!MODELLED.includes(kind)) onOther(session, edit);
  else if (kind === "MachineOSConfig" && (isSpecChanged || gains(edit, REBUILD)))
    session.unchecked(cause, "It changes the OS image of its pool, whose nodes reboot");
  else if (kind === "Machine" && gains(edit, DESIRED_CONFIG))
    session.unchecked(cause, "The node takes the config that desiredConfig names, whatever its pool has");
  else if (!isSpecChanged) return;
  else if (POOL_SETTINGS.some((known) => known === kind)) onSettings(session, edit);
  else if (kind === "Node") onNodeConfig(session, before?.value, cause);
  else if (kind === "APIServer") onApiServer(session, before?.value, cause);
  else if (kind === "Proxy") onProxy(session, before?.value, cause);
  else if (kind === "FeatureGate") onFeatureGate(session, before?.value, cause);
}

function onMachineConfig(session: Session, { cause, before, after }: Edit): void {
  const name = nameOf(cause.value);
  if (before?.producer?.kind === "template" && session.controllers.facts.release.running.guardsTemplateConfigs) {
    session.objects.put(before);
    return noEffect(
      session,
      cause,
      `The operator owns ${name}, and puts it back at once.`,
      "Override its files in a MachineConfig of your own.",
    );
  }
  // updateMachineConfig queues only the pools that select it now.
  const left = session.objects
    .all("MachineConfigPool")
    .filter(({ value }) => before && after && poolSelects(value, before.value) && !poolSelects(value, after.value));
  for (const { value } of left) {
    const message = `The pool ${nameOf(value)} drops ${name} only at its next event, or after 20 to 40 minutes.`;
    session.findings.note(
      "renders-at-restart",
      cause.at("metadata", "labels"),
      message,
      "To have it at once, delete the MachineConfig first.",
    );
  }
}

/** An object of a kind that the controllers here do not read. */
function onOther(session: Session, { cause, before, after }: Edit): void {
  const { objects, controllers, findings } = session;
  const { apiVersion, kind } = cause.value;
  if (after && after.value === objects.get("Secret", PULL_SECRET)?.value) {
    if (hasNewPullSecret(objects, controllers.facts)) refill(session, cause, "pull secret");
  } else if (kind === "ClusterVersion" && differ(before?.value, after?.value, "spec", "desiredUpdate")) {
    session.unchecked(cause, "It starts an upgrade, which reboots every node: plan that with --to-release");
  } else if (reachesNodes(cause.value, objects)) {
    session.unchecked(cause, "It can reach nodes");
  } else if (
    !KUBERNETES_GROUP.test(groupOf(apiVersion)) &&
    session.edits.filter((edit) => edit.cause.value.kind === kind).length === 1
  ) {
    const message = `The Machine Config Operator does not read the kind ${kind}, so it is skipped.`;
    findings.note(
      "change-unchecked",
      cause.at("kind"),
      message,
      "If its own operator makes MachineConfigs from it, add those to the manifests.",
    );
  }
}

function onPool(session: Session, { cause, before, after }: Edit): void {
  const isBuiltIn = before?.value.metadata?.labels?.[BUILT_IN_LABEL] !== undefined;
  if (
    isBuiltIn &&
    ["machineConfigSelector", "nodeSelector"].some((key) => differ(before.value, after?.value, "spec", key))
  ) {
    session.unchecked(
      cause,
      "The operator puts its own pools and their selectors back, and nodes may update in the meantime",
    );
  }
  const lacksStreams = hasOsStreams(session.controllers.facts.gates) && !session.objects.get("OSImageStream");
  if (lacksStreams && differ(before?.value, after?.value, "spec", "osImageStream"))
    session.lacks("the OSImageStream, which names each stream's images");
  // An object that found no pool is tried again and again.
  const waiting = session.objects.poolSettings().filter((config) => syncStateOf(config) === "failed");
  for (const config of waiting) if (after && selectsPool(config, after.value)) syncSettings(session, config);
}

function onSettings(session: Session, { cause, after }: Edit): void {
  if (!after) return session.controllers.deleteSettings(cause);
  const { kind } = cause.value;
  const orphan = session.objects
    .components()
    .find(({ value }) =>
      value.metadata?.ownerReferences?.some(
        (owner) => owner.kind === kind && !session.objects.find({ ...cause.value, metadata: { name: owner.name } }),
      ),
    );
  if (orphan) session.lacks(`the ${kind} behind ${nameOf(orphan.value)}`);
  if (kind === "KubeletConfig" && !session.objects.get("Node"))
    session.lacks("the Node config, whose latency profile goes into kubelet.conf");
  syncSettings(session, cause);
}

function syncSettings(session: Session, config: PoolSettings): void {
  if (!session.controllers.syncSettings(config) || givenSuffix(config) !== undefined) return;
  const rivals = poolsSelectedBy(config, session.objects)
    .flatMap(({ value }) => rivalsIn(value, config.value.kind, session.objects))
    .map(({ value }) => kindAndName(value));
  const racer = session.numbered.find(
    ({ value }) => rivals.includes(kindAndName(value)) && nameOf(value) !== nameOf(config.value),
  );
  session.numbered.push(config);
  if (!racer) return;
  session.findings.approximate(
    `${kindAndName(racer.value)} and ${nameOf(config.value)} are both new to a pool. Applied together, they race for their suffixes, and one may overwrite the other.`,
    "Apply them in this order, and let the first succeed before the second.",
  );
}

function onProfile(session: Session, { cause, before, after }: Edit): void {
  const { objects, findings } = session;
  const context = { facts: session.controllers.facts, objects, assets: session.given.tuningAssets, findings };
  for (const change of profileChanges(before, after, cause, context)) {
    const made = change.after ?? change.before;
    if (!made) continue;
    if (change.after) objects.put(made);
    else objects.remove(made.value);
    if (made.value.kind !== "KubeletConfig") continue;
    const edit = { ...change, cause: made };
    session.edits.push(edit);
    session.controllers.cause = made;
    onSettings(session, edit);
  }
}

function onRegistries(session: Session, { cause }: Edit): void {
  const { objects, controllers } = session;
  if (!objects.get("Image")) {
    session.lacks("the Image config and the mirror sets, from which the registries' files are made");
    objects.put({ ...cause, value: configObject("Image", {}) });
  }
  if (!controllers.facts.releaseImage) session.lacks("the ClusterVersion, which names the release image");
  controllers.syncRegistries();
  if (
    controllers.failures.has("registries") &&
    [...controllers.writes.keys()].some((name) => name.endsWith("-generated-registries"))
  ) {
    session.findings.approximate(
      "Whether the registry settings before the faulty one take effect depends on how fast they are applied.",
      "Correct the faulty one.",
    );
  }
}

function noEffect(session: Session, { at }: Manifest, message: string, fix: string): void {
  session.findings.warning("change-no-effect", at("metadata", "name"), message, fix);
}
