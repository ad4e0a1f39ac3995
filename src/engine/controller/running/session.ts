// A change, one object after another: what the API server stores, and whether that is an edit to react to.
import { formatPath, type Path, valueAt } from "../../../formats/go/value";
import type { AppliedManifest } from "../../../load/change";
import type { TemplateFolder } from "../../../load/template-folder";
import type { Diagnostic, Findings } from "../../../model/diagnostics/findings";
import type { Manifest } from "../../../model/manifests";
import { kindAndName, type KubeObject } from "../../../model/object";
import type { TuningAssets } from "../../../model/tuning";
import { afterApply, altersAList, differ, leftovers, refusalsOf } from "./api-server";
import { type ClusterFacts, DUMP_FIX } from "./cluster";
import { Controllers, type Substitutes } from "./controllers";
import { type ClusterObjects, kindOf, type PoolSettings } from "./objects";
import { annotationsActedOn, MODELLED, react, SINGLETONS } from "./reactions";

/** Deleting an object is given as the object, at the place that names it. */
export type ChangeStep = { readonly apply: AppliedManifest } | { readonly remove: Manifest };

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

export class Session {
  readonly edits: Edit[] = [];
  readonly controllers: Controllers;
  /** The objects that got their first MachineConfig in this change. */
  readonly numbered: PoolSettings[] = [];

  constructor(
    facts: ClusterFacts,
    readonly objects: ClusterObjects,
    readonly given: ReleaseFiles & { readonly substitutes: Substitutes },
    readonly findings: Findings,
  ) {
    this.controllers = new Controllers(facts, objects, findings, given);
  }

  /** True if the cluster's objects have changed. */
  take(step: ChangeStep): boolean {
    const edit =
      "apply" in step ? this.#store(step.apply) : { cause: step.remove, before: this.objects.find(step.remove.value) };
    if (!edit || !(edit.before ?? edit.after)) return false;
    if (!edit.after) this.objects.remove(edit.cause.value);
    this.edits.push(edit);
    this.controllers.cause = edit.cause;
    react(this, edit);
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
    const parts: Path[] = [["spec"], ["data"], ["stringData"], ["binaryData"], ["metadata", "labels"]];
    for (const key of annotationsActedOn(kindOf(given))) parts.push(["metadata", "annotations", key]);
    const isChanged = !before || parts.some((path) => differ(before.value, after.value, ...path));
    return isChanged ? { cause: objects.find(given) ?? after, before, after } : undefined;
  }

  #reportLeftovers({ value, at }: Manifest, given: KubeObject): void {
    const kind = kindOf(value);
    const isPartial = SINGLETONS.includes(kind) || kind === "MachineConfigPool" || kind === "Machine";
    for (const path of leftovers(valueAt(value, "spec"), valueAt(given, "spec") ?? {}, ["spec"])) {
      if (isPartial && (path.length < 3 || path[1] === "configuration")) continue;
      this.findings.warning(
        "field-stays",
        at(...path),
        `${formatPath(path)} is not in this manifest, but stays on ${kindAndName(value)}: the cluster has no record that \`oc apply\` set it.`,
        "To remove it, set it to null. To keep it, write it in the manifest.",
      );
    }
  }

  /** Names an edit that can reach nodes in a way that is not modelled. */
  unchecked({ value, at }: Manifest, effect: string): void {
    const reason = `The change to ${kindAndName(value)} is not worked out. ${effect}.`;
    const fix = "Try it on a test cluster, and compare dumps from before and after with `mco-render diff`.";
    this.findings.warnAndApproximate("change-unchecked", at("kind"), reason, fix);
  }

  /** Names what the dump would need for the result to be exact. */
  lacks(what: string): void {
    this.findings.approximate(`The dump lacks ${what}.`, DUMP_FIX);
  }
}
