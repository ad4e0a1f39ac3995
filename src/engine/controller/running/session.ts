// A change, one object after another: what the API server stores, and which controllers that wakes.
import { formatPath, type Path, textAt, type Value, valueAt } from "../../../formats/go/value";
import type { AppliedManifest } from "../../../load/change";
import { groupOf, ruleFor } from "../../../load/kinds";
import type { TemplateFolder } from "../../../load/template-folder";
import type { Diagnostic, Findings } from "../../../model/diagnostics/findings";
import { BUILT_IN_LABEL, MCO_GROUP } from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { kindAndName, type KubeObject, nameOf } from "../../../model/object";
import type { TuningAssets } from "../../../model/tuning";
import { ANNOTATIONS as PROFILE_ANNOTATIONS } from "../../tuning/profile";
import { poolSelects } from "../pools/select";
import { afterApply, altersAList, differ, leftovers, refusalsOf } from "./api-server";
import { type ClusterFacts, DUMP_FIX, hasOsStreams } from "./cluster";
import { onApiServer, onFeatureGate, onNodeConfig, onProxy, refill } from "./cluster-settings";
import { Controllers, REGISTRY_KINDS, type Substitutes } from "./controllers";
import { type ClusterObjects, kindOf, POOL_SETTINGS, type PoolSettings, syncStateOf } from "./objects";
import { profileOutputs } from "./profiles";
import { givenSuffix, rivalsIn, selectsPool } from "./suffixes";
import { hasNewPullSecret, PULL_SECRET } from "./templates";

/** Deleting an object is given as the object, at the place that names it. */
export type Step = { readonly apply: AppliedManifest } | { readonly remove: Manifest };

/** An object that the cluster now holds in another form, or no longer. */
export interface Edit {
  /** The manifest as stored, or the object that was deleted. */
  readonly cause: Manifest;
  readonly before?: Manifest;
  readonly after?: Manifest;
}

/** What the release that the cluster runs would add to its dump. */
export interface ReleaseFiles {
  readonly templates?: TemplateFolder;
  readonly tuningAssets?: TuningAssets;
}

/** Every cluster has one, which manifests rarely give in full. */
const SINGLETONS = ["APIServer", "FeatureGate", "Image", "Node", "Proxy", "MachineConfiguration"];
/** The kinds that the rules here account for. */
const MODELLED = [
  ...SINGLETONS,
  ...POOL_SETTINGS,
  ...REGISTRY_KINDS,
  "MachineConfig",
  "MachineConfigPool",
  "Machine",
  "MachineOSConfig",
  "PerformanceProfile",
];

/** The field of a kind's spec that the nodes' daemon acts on by itself. */
const PAST_THE_CONFIG: Readonly<Record<string, string>> = {
  Image: "additionalTrustedCA",
  MachineConfigPool: "pinnedImageSets",
};
const KUBERNETES_GROUP = /^[^.]*$|\.k8s\.io$/;

function reachesNodes(object: KubeObject, objects: ClusterObjects): boolean {
  const { apiVersion, kind, metadata } = object;
  if (kindOf(object) === "ConfigMap") {
    const named = [
      objects.get("Proxy")?.value.spec?.trustedCA?.name,
      objects.controllerConfig()?.value.spec.infra.spec?.cloudConfig?.name,
    ];
    return (
      metadata?.namespace === "openshift-config" &&
      ["user-ca-bundle", "cloud-provider-config", ...named].includes(metadata.name)
    );
  }
  const rule = ruleFor(kind);
  if (groupOf(apiVersion) === MCO_GROUP || kind === "CRIOCredentialProviderConfig") return true;
  if (kind === "Network" && groupOf(apiVersion) === "operator.openshift.io") return true;
  return !!rule?.reach && rule.apiVersions.some((known) => groupOf(known) === groupOf(apiVersion));
}

export class Session {
  readonly edits: Edit[] = [];
  readonly controllers: Controllers;
  /** Those that got their first MachineConfig in this change. */
  readonly #numbered: PoolSettings[] = [];

  constructor(
    facts: ClusterFacts,
    readonly objects: ClusterObjects,
    readonly given: ReleaseFiles & { readonly substitutes: Substitutes },
    readonly findings: Findings,
  ) {
    this.controllers = new Controllers(facts, objects, findings, given);
  }

  /** True if the cluster's objects have changed. */
  take(step: Step): boolean {
    const edit =
      "apply" in step ? this.#store(step.apply) : { cause: step.remove, before: this.objects.find(step.remove.value) };
    if (!edit || !(edit.before ?? edit.after)) return false;
    if (!edit.after) this.objects.remove(edit.cause.value);
    this.edits.push(edit);
    this.controllers.cause = edit.cause;
    this.#react(edit);
    return true;
  }

  #store(applied: AppliedManifest): Edit | undefined {
    const { objects, findings } = this;
    const { value: given } = applied.manifest;
    const isRefused = (refusals: readonly Diagnostic[] = []): boolean => {
      for (const { location, message, fix } of refusals) {
        findings.error("object-refused", location, `The API server refuses ${kindAndName(given)}: ${message}`, fix);
      }
      return refusals.length > 0;
    };
    if (isRefused(applied.errors)) return undefined;
    const before = objects.find(given);
    const after = afterApply(applied, before);
    const isOurs = MODELLED.includes(kindOf(given));
    if (isOurs && isRefused(refusalsOf(after, before?.value, this.controllers.facts))) return undefined;

    objects.put(after);
    if (isOurs) this.#reportLeftovers(after, given);
    if (applied.merges && altersAList(valueAt(before?.value, "spec"), valueAt(given, "spec"))) {
      const reason = `A musthave policy adds to the lists of ${kindAndName(given)}, where this plan replaces them.`;
      findings.approximate(reason, "Use complianceType: mustonlyhave.");
    }
    const parts: Path[] = [["spec"], ["data"], ["stringData"], ["metadata", "labels"]];
    // A profile's annotations hold settings too.
    for (const key of kindOf(given) === "PerformanceProfile" ? Object.values(PROFILE_ANNOTATIONS) : [])
      parts.push(["metadata", "annotations", key]);
    const isChanged = !before || parts.some((path) => differ(before.value, after.value, ...path));
    return isChanged ? { cause: objects.find(given) ?? after, before, after } : undefined;
  }

  #reportLeftovers({ value, at }: Manifest, given: KubeObject): void {
    const kind = kindOf(value);
    const isPartial = SINGLETONS.includes(kind) || kind === "MachineConfigPool" || kind === "Machine";
    for (const path of leftovers(valueAt(value, "spec"), valueAt(given, "spec") ?? ({} as Value), ["spec"])) {
      if (isPartial && (path.length < 3 || path[1] === "configuration")) continue;
      this.findings.warning(
        "field-stays",
        at(...path),
        `${formatPath(path)} is not in this manifest, but stays on ${kindAndName(value)}: the cluster has no record that \`oc apply\` set it.`,
        "To remove it, set it to null. To keep it, write it in the manifest.",
      );
    }
  }

  #react(edit: Edit): void {
    const { cause, before, after } = edit;
    const kind = kindOf(cause.value);
    const isSpecChanged = !before || !after || differ(before.value, after.value, "spec");
    if (SINGLETONS.includes(kind) && nameOf(cause.value) !== "cluster") {
      return this.#noEffect(cause, `The operator reads only the ${kind} named cluster.`, "Name it cluster.");
    }
    if (SINGLETONS.includes(kind) && !after)
      return this.unchecked(cause, "The cluster makes it again, with settings that the dump does not show");
    if (!before && (SINGLETONS.includes(kind) || kind === "Machine"))
      this.lacks(`the ${cause.value.kind} ${nameOf(cause.value)}, to which the manifest is applied`);

    const aside = textAt(PAST_THE_CONFIG, kind);
    if (aside && differ(before?.value, after?.value, "spec", aside)) {
      const message = `Nodes get what ${aside} names without a MachineConfig and without a reboot, so it is not shown here.`;
      this.findings.warning("change-unchecked", cause.at("spec", aside), message, "Review it by itself.");
    }

    if (kind === "MachineConfig") this.#onMachineConfig(edit);
    else if (kind === "MachineConfigPool") this.#onPool(edit);
    else if (kind === "Image" || REGISTRY_KINDS.some((known) => known === kind)) this.#onRegistries();
    else if (kind === "PerformanceProfile") this.#onProfile(edit);
    else if (kind === "RenderedConfig")
      this.unchecked(cause, "Nodes that run this config or are moving to it may become Degraded");
    else if (!MODELLED.includes(kind)) this.#onOther(edit);
    else if (!isSpecChanged) return;
    else if (POOL_SETTINGS.some((known) => known === kind)) this.#onSettings(edit);
    else if (kind === "Node") onNodeConfig(this, before?.value, cause);
    else if (kind === "APIServer") onApiServer(this, before?.value, cause);
    else if (kind === "Proxy") onProxy(this, before?.value, cause);
    else if (kind === "FeatureGate") onFeatureGate(this, before?.value, cause);
    else if (kind === "MachineOSConfig")
      this.unchecked(cause, "It changes the OS image of its pool, whose nodes reboot");
  }

  #onMachineConfig({ cause, before, after }: Edit): void {
    const name = nameOf(cause.value);
    if (before?.producer?.kind === "template" && this.controllers.facts.release.running.guardsTemplateConfigs) {
      this.objects.put(before);
      return this.#noEffect(
        cause,
        `The operator owns ${name}, and puts it back at once.`,
        "Override its files in a MachineConfig of your own.",
      );
    }
    // updateMachineConfig queues only the pools that select it now.
    const left = this.objects
      .all("MachineConfigPool")
      .filter(({ value }) => before && after && poolSelects(value, before.value) && !poolSelects(value, after.value));
    for (const { value } of left) {
      const message = `The pool ${nameOf(value)} drops ${name} only at its next event, or after 20 to 40 minutes.`;
      this.findings.note(
        "renders-at-restart",
        cause.at("metadata", "labels"),
        message,
        "To have it at once, delete the MachineConfig first.",
      );
    }
  }

  /** An object of a kind that the controllers here do not read. */
  #onOther({ cause, before, after }: Edit): void {
    const { objects, controllers, findings } = this;
    const { apiVersion, kind } = cause.value;
    if (after && after.value === objects.get("Secret", PULL_SECRET)?.value) {
      if (hasNewPullSecret(objects, controllers.facts)) refill(this, cause, "pull secret");
    } else if (kind === "ClusterVersion" && differ(before?.value, after?.value, "spec", "desiredUpdate")) {
      this.unchecked(cause, "It starts an upgrade, which reboots every node: plan that with --to-release");
    } else if (reachesNodes(cause.value, objects)) {
      this.unchecked(cause, "It can reach nodes");
    } else if (
      !KUBERNETES_GROUP.test(groupOf(apiVersion)) &&
      this.edits.filter((edit) => edit.cause.value.kind === kind).length === 1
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

  #onPool({ cause, before, after }: Edit): void {
    const isBuiltIn = before?.value.metadata?.labels?.[BUILT_IN_LABEL] !== undefined;
    if (
      isBuiltIn &&
      ["machineConfigSelector", "nodeSelector"].some((key) => differ(before.value, after?.value, "spec", key))
    ) {
      this.unchecked(
        cause,
        "The operator puts its own pools and their selectors back, and nodes may update in the meantime",
      );
    }
    const lacksStreams = hasOsStreams(this.controllers.facts) && !this.objects.get("OSImageStream");
    if (lacksStreams && differ(before?.value, after?.value, "spec", "osImageStream"))
      this.lacks("the OSImageStream, which names each stream's images");
    // An object that found no pool is tried again and again.
    const waiting = POOL_SETTINGS.flatMap((kind): PoolSettings[] => this.objects.all(kind)).filter(
      (config) => syncStateOf(config) === "failed",
    );
    for (const config of waiting) if (after && selectsPool(config, after.value)) this.#sync(config);
  }

  #onSettings({ cause, after }: Edit): void {
    if (!after) return this.controllers.deleteSettings(cause);
    const { kind } = cause.value;
    const orphan = this.objects
      .components()
      .find(({ value }) =>
        value.metadata?.ownerReferences?.some(
          (owner) => owner.kind === kind && !this.objects.find({ ...cause.value, metadata: { name: owner.name } }),
        ),
      );
    if (orphan) this.lacks(`the ${kind} behind ${nameOf(orphan.value)}`);
    if (kind === "KubeletConfig" && !this.objects.get("Node"))
      this.lacks("the Node config, whose latency profile goes into kubelet.conf");
    this.#sync(cause);
  }

  #sync(config: PoolSettings): void {
    if (!this.controllers.syncSettings(config) || givenSuffix(config) !== undefined) return;
    const pools = this.objects.all("MachineConfigPool").filter(({ value }) => selectsPool(config, value));
    const rivals = pools
      .flatMap(({ value }) => rivalsIn(value, config.value.kind, this.objects))
      .map(({ value }) => kindAndName(value));
    const racer = this.#numbered.find(
      ({ value }) => rivals.includes(kindAndName(value)) && nameOf(value) !== nameOf(config.value),
    );
    this.#numbered.push(config);
    if (!racer) return;
    this.findings.approximate(
      `${kindAndName(racer.value)} and ${nameOf(config.value)} are both new to a pool. Applied together, they race for their suffixes, and one may overwrite the other.`,
      "Apply them in this order, and let the first succeed before the second.",
    );
  }

  #onProfile({ cause, before, after }: Edit): void {
    const { objects, findings } = this;
    const context = { facts: this.controllers.facts, objects, assets: this.given.tuningAssets, findings };
    for (const output of profileOutputs(before, after, cause, context)) {
      const made = output.after ?? output.before;
      if (!made) continue;
      if (output.after) objects.put(made);
      else objects.remove(made.value);
      if (made.value.kind !== "KubeletConfig") continue;
      const edit = { ...output, cause: made };
      this.edits.push(edit);
      this.controllers.cause = made;
      this.#onSettings(edit);
    }
  }

  #onRegistries(): void {
    const { objects, controllers } = this;
    if (!objects.get("Image")) {
      this.lacks("the Image config and the mirror sets, from which the registries' files are made");
      objects.put({
        ...(controllers.cause as Manifest),
        value: { apiVersion: "config.openshift.io/v1", kind: "Image", metadata: { name: "cluster" } },
      });
    }
    if (!controllers.facts.releaseImage) this.lacks("the ClusterVersion, which names the release image");
    controllers.syncRegistries();
    if (
      controllers.failures.has("registries") &&
      [...controllers.writes.keys()].some((name) => name.endsWith("-generated-registries"))
    ) {
      this.findings.approximate(
        "Whether the registry settings before the faulty one take effect depends on how fast they are applied.",
        "Correct the faulty one.",
      );
    }
  }

  #noEffect({ at }: Manifest, message: string, fix: string): void {
    this.findings.warning("change-no-effect", at("metadata", "name"), message, fix);
  }

  unchecked({ value, at }: Manifest, effect: string): void {
    const reason = `The change to ${kindAndName(value)} is not worked out. ${effect}.`;
    const fix = "Try it on a test cluster, and compare dumps from before and after with `mco-render diff`.";
    this.findings.warning("change-unchecked", at("kind"), reason, fix);
    this.findings.approximate(reason, fix);
  }

  lacks(what: string): void {
    this.findings.approximate(`The dump lacks ${what}.`, DUMP_FIX);
  }
}
