// Renders the sides of a comparison together, and leaves out of all what stops the render of one.
import { type Configs, renderConfigs } from "../../engine/render";
import { type Described, standInInputs, type Target, withAssumption } from "../../engine/stand-ins";
import { valueAt } from "../../formats/go/value";
import {
  type Collection,
  type InputObject,
  manifestsOf,
  objectAt,
  quietManifests,
  withKind,
} from "../../load/collection";
import { idOf, isRendered } from "../../load/dump";
import { configFileOf, readInstallConfig } from "../../load/install-config";
import { INSTALLER_FILES } from "../../load/installer-files";
import { routeOf } from "../../load/reach";
import type { Code } from "../../model/diagnostics/codes";
import type { Diagnostic, Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { errorsOf, type Outcome, outcomeOf } from "../../model/diagnostics/outcome";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";

export interface ManifestSide {
  readonly collection: Collection;
  readonly location: Location;
  /** Unlike a folder, one file is no whole cluster: a role's pool may well be defined elsewhere. */
  readonly isFile: boolean;
}

/** The warnings of a render that name what it passed over. The others are for `lint` to give. */
const PASSED_OVER: readonly Code[] = [
  "kubelet-config-no-pool",
  "runtime-config-no-pool",
  "image-config-replaced",
  "image-policy-skipped",
  "runtime-setting-ignored",
  "os-stream-ignored",
  // A backup beside a manifest is merged too, and may undo a change.
  "machine-config-duplicate",
  "profile-field-unknown",
  "profile-output-stale",
];

/** A side on its way to a render. */
export interface DraftSide extends ManifestSide {
  readonly objects: readonly InputObject[];
  readonly installConfig: Described["installConfig"];
}

/**
 * An install takes its pull secret and trust bundle from files that it knows by name, and a running cluster takes them
 * from any. Where no such file and no install-config gives one, the object counts as that file.
 */
function underInstallersNames(objects: readonly InputObject[]): readonly InputObject[] {
  const files = { "pull-secret": INSTALLER_FILES.pullSecret, "user-ca-bundle": INSTALLER_FILES.trustBundle };
  const renamed = new Map<InputObject | undefined, string>();
  for (const [name, file] of Object.entries(files)) {
    if (objects.some(({ fileName }) => fileName === file)) continue;
    renamed.set(
      objects.findLast((object) => object.name === name && routeOf(object.document.value)?.reach === "file"),
      file,
    );
  }
  return objects.map((object) => ({ ...object, fileName: renamed.get(object) ?? object.fileName }));
}

/** The installer's copy of the install-config, where nothing else describes the cluster. */
function storedInstallConfig(objects: readonly InputObject[]): Described["installConfig"] {
  const stored = objects.findLast(({ name, document }) => name === "cluster-config-v1" && routeOf(document.value));
  if (!stored || withKind(objects, "Infrastructure").length > 0) return undefined;
  const read = outcomeOf((own) => readInstallConfig(configFileOf(stored.document, "config-map"), own));
  return errorsOf(read).length > 0 ? undefined : read.value;
}

export function draftOf(side: ManifestSide, findings: Findings): DraftSide {
  const { objects: all, installConfig } = side.collection;
  // What `render --inject` leaves among manifests is the result of the last render, and no input.
  const objects = all.filter((object) => !isRendered(object) || valueAt(object.document.value, "metadata", "labels"));
  manifestsOf(objects, findings);
  return {
    ...side,
    objects: installConfig ? objects : underInstallersNames(objects),
    installConfig: installConfig && findings.attempt(() => readInstallConfig(installConfig, findings)),
  };
}

function renderDraft(
  draft: DraftSide,
  more: readonly Manifest[],
  leftOut: ReadonlySet<string>,
  target: Target,
): Outcome<Configs> {
  const { collection } = draft;
  const objects = draft.objects.filter((object) => !leftOut.has(idOf(object)));
  const stored = draft.installConfig ? undefined : storedInstallConfig(objects);
  const installConfig = draft.installConfig ?? stored;
  const given = quietManifests(objects).map((manifest) =>
    stored && nameOf(manifest.value) === "cluster-config-v1"
      ? { ...manifest, fileName: INSTALLER_FILES.config }
      : manifest,
  );
  const defined = new Set(ofKind(given, "MachineConfigPool").map(({ value }) => nameOf(value)));
  const manifests = [...given, ...more.filter(({ value }) => !defined.has(nameOf(value)))];
  const { installer, isDump } = collection;
  return outcomeOf((findings) =>
    renderConfigs(standInInputs({ manifests, installConfig, installer, isDump }, target), findings),
  );
}

/**
 * A running cluster takes some things that an install refuses, such as two KubeletConfigs for one pool. So an object
 * that stops the render is named and left out, on every side alike. Only MachineConfigs and pools cannot be spared.
 */
export function renderAll(
  drafts: readonly DraftSide[],
  more: readonly Manifest[],
  target: Target,
  findings: Findings,
): { renders: Configs[]; leftOut: ReadonlySet<string> } {
  const leftOut = new Set<string>();
  for (;;) {
    const outcomes = drafts.map((draft) => renderDraft(draft, more, leftOut, target));
    const errors = outcomes.flatMap((outcome, index) =>
      errorsOf(outcome).map((error): [Diagnostic, InputObject?] => [
        withAssumption(error, target),
        objectAt(drafts[index]?.objects ?? [], error.location),
      ]),
    );
    const renders = outcomes.flatMap(({ value }) => value ?? []);
    if (errors.length === 0) {
      for (const { diagnostics } of outcomes)
        for (const found of diagnostics) if (PASSED_OVER.includes(found.code)) findings.add(found);
      return { renders, leftOut };
    }
    const canSpare = (object?: InputObject): object is InputObject =>
      object !== undefined && !/^MachineConfig(Pool)?$/.test(object.kind) && !leftOut.has(idOf(object));
    if (!errors.some(([, object]) => canSpare(object))) {
      for (const [error] of errors) findings.add(error);
      findings.stop();
    }
    const spared = errors.filter(([, object]) => canSpare(object));
    for (const [error, object] of spared) {
      if (object) leftOut.add(idOf(object));
      // `diff` compares a MachineOSConfig itself, and needs no image of it.
      if (error.code === "pre-built-image-missing") continue;
      findings.add({
        ...error,
        severity: "warning",
        message: `${error.message} So this ${object?.kind} is not rendered.`,
      });
    }
  }
}
