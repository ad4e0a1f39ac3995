// `lint`: what a render of the manifests finds, around stand-ins for all else. Nothing is written.
import { waivedIn } from "../../engine/checks/waivers";
import { poolSelects } from "../../engine/controller/pools/select";
import { validateMachineConfig } from "../../engine/controller/pools/validate";
import { buildContexts } from "../../engine/layering/contexts";
import { type Configs, renderConfigs } from "../../engine/render";
import { sideFieldOf } from "../../engine/rendering/unrendered";
import {
  type Described,
  reportUnmatched,
  standInInputs,
  statedBy,
  type Target,
  targetOf,
  type TargetOptions,
  withAssumption,
} from "../../engine/stand-ins";
import { outputNames } from "../../engine/tuning/profile";
import { compareStrings } from "../../formats/go/strings";
import {
  type Collection,
  type InputObject,
  loadCollection,
  manifestsOf,
  objectAt,
  quietManifests,
  replacingBuiltIn,
  withKind,
} from "../../load/collection";
import { isRendered, producerOf } from "../../load/dump";
import { readInstallConfig } from "../../load/install-config";
import { checkStandardInput, type FileCache } from "../../load/file-cache";
import { INSTALLER_FILES, installerManifest } from "../../load/installer-files";
import { installedDockerConfig } from "../../load/pull-secret";
import { referencedBy, routeOf } from "../../load/reach";
import { sayUnchecked } from "../../load/sources/unchecked";
import type { Code } from "../../model/diagnostics/codes";
import { type Diagnostic, Findings, refuse } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { accept, errorsOf, outcomeOf } from "../../model/diagnostics/outcome";
import { ofKind } from "../../model/manifests";
import { ESTABLISHED_MINOR, type Release } from "../../releases/release";
import { policyOf } from "../diff/disruption/policy";
import { type ObjectGroup, groupsOf, isAskedFor, unlessPoolIsUnchecked } from "./groups";
import { type LintResult, lintResult } from "./result";

/** Each member is the `lint` flag of the same name. */
export interface LintOptions extends TargetOptions {
  /** Make every finding an error, so that notes count too. */
  readonly strict?: boolean;
  /** Codes to leave out. */
  readonly disable?: readonly string[];
}

/** What only an install minds, and so is no fault in a running cluster. */
const AT_INSTALL_ONLY: readonly Code[] = [
  "cluster-config-conflict",
  "custom-pool-differs",
  "kubelet-config-duplicate",
  "manifest-not-modelled",
  "pre-built-image-missing",
  "profile-changes-in-cluster",
  "profile-output-copy",
  "profile-tuned",
  "runtime-config-duplicate",
];

/** Where `lint` minds more, or less, than a render. An agent-based install rightly has no hosts. */
const SEVERITIES: Partial<Record<Code, Diagnostic["severity"]>> = {
  "hosts-missing": "note",
  "kustomize-not-built": "warning",
};

/** What the operator generated is no user's mistake, and the render makes it again. */
function usersObjects({ objects, isDump }: Collection): readonly InputObject[] {
  return isDump
    ? objects.filter((object) => !isRendered(object) && !producerOf(object)).map(replacingBuiltIn)
    : objects;
}

/** A render leaves alone what no pool selects, but the pool may be in manifests that we were not shown. */
function checkUnselected({ components, manifests }: Configs, release: Release, findings: Findings): void {
  const pools = ofKind(manifests, "MachineConfigPool");
  const unselected = components.filter(({ value }) => !pools.some((pool) => poolSelects(pool.value, value)));
  const { diagnostics } = outcomeOf((own) => unselected.map((config) => validateMachineConfig(config, release, own)));
  for (const found of diagnostics) findings.add(found.severity === "error" ? { ...found, severity: "warning" } : found);
}

function check(described: Described, target: Target, findings: Findings): void {
  const { release } = target.payload;
  const render = (inputs: Described): Configs | undefined =>
    findings.attempt(() => renderConfigs(standInInputs(inputs, target), findings));
  // The manifests are still worth checking beside an install-config or an Infrastructure that describes no cluster.
  const manifests = described.manifests.filter(({ value }) => value.kind !== "Infrastructure");
  const isDescribed = described.installConfig !== undefined || manifests.length < described.manifests.length;
  const configs = render(described) ?? (isDescribed && render({ ...described, manifests, installConfig: undefined }));
  if (!configs) return;
  checkUnselected(configs, release, findings);
  if (findings.hasErrors) return;
  // A build's warnings would be about the stand-in images.
  const builds = outcomeOf((own) => buildContexts({ ...configs, release, findings: own }));
  for (const error of errorsOf(builds)) findings.add(error);
}

function checkGroup(
  group: ObjectGroup,
  cluster: Omit<Described, "manifests">,
  target: Target,
  findings: Findings,
): void {
  const own = quietManifests(group.own);
  const pools = quietManifests(group.otherPools).filter((pool) => isAskedFor(pool, own));
  // A borrowed pool is judged with its own group.
  const isOwn = ({ location }: Diagnostic): boolean =>
    !pools.some(({ at }) => at().file === location?.file) || own.some(({ at }) => at().file === location?.file);
  const installConfig = group.hasInstallConfig ? cluster.installConfig : undefined;
  const installer = group.hasInstallConfig ? cluster.installer : undefined;
  const { diagnostics } = outcomeOf((found) =>
    check({ ...cluster, installConfig, installer, manifests: [...own, ...pools] }, target, found),
  );
  for (const found of diagnostics.filter(isOwn)) {
    if (!group.isForRunning || !AT_INSTALL_ONLY.includes(found.code)) findings.add(unlessPoolIsUnchecked(found, group));
  }
}

/** What only an assumed release minds is a note. It may have hidden what the established one minds. */
function softened(
  found: readonly Diagnostic[],
  established: () => readonly Diagnostic[],
  target: Target,
): readonly Diagnostic[] {
  // The limit on size is the same in every release, and a config near it is slow to render again.
  if (found.every(({ severity, code }) => severity === "note" || code === "config-size")) return found;
  const keyOf = ({ code, location }: Diagnostic): string => [code, location?.file, location?.line].join("\0");
  const older = established();
  const [olderKeys, ownKeys] = [new Set(older.map(keyOf)), new Set(found.map(keyOf))];
  const isNew = (one: Diagnostic): boolean => one.severity !== "note" && !olderKeys.has(keyOf(one));
  const wasStopped = found.some((one) => one.severity === "error" && isNew(one));
  return [
    ...found.map((one): Diagnostic => (isNew(one) ? { ...withAssumption(one, target), severity: "note" } : one)),
    ...(wasStopped ? older.filter((one) => !ownKeys.has(keyOf(one))) : []),
  ];
}

/** All that was read and not judged is named. In a wrapper that is usual, and elsewhere an install would choke on it. */
function nameUnchecked({ unchecked = [], isDump, objects: all }: Collection, findings: Findings): void {
  for (const one of unchecked) sayUnchecked(one, one.within.length > 0 ? "note" : "warning", findings);
  // Outside a cluster's list, a generated config is more likely a copy that someone has made their own.
  const copies = isDump && !all.some(isRendered) ? withKind(all, "MachineConfig") : [];
  for (const { document, kind, name } of copies.filter((object) => !object.isListed && producerOf(object))) {
    const cause = "its metadata says that a cluster's operator generated it";
    const fix = "If it is your own, keep only its name and labels under metadata.";
    sayUnchecked({ document, kind, name, within: [], location: document.at("metadata"), cause, fix }, "note", findings);
  }
}

/** What a render has its say on, though we do not model it. */
const NAMED_BY_RENDER = ["ControllerConfig", "InternalReleaseImage"];

/** The objects and fields that reach nodes past the render, unless that has already warned of them. */
function nameUnmodelled(objects: readonly InputObject[], isDump: boolean, findings: Findings): void {
  const referenced = referencedBy(objects.map(({ document }) => document.value));
  const conflicts = isDump ? [] : findings.diagnostics.filter(({ code }) => code === "cluster-config-conflict");
  const inConflict = new Set(conflicts.map(({ location }) => objectAt(objects, location)));
  const ownTuneds = withKind(objects, "PerformanceProfile").map(({ name }) => outputNames(name).Tuned);
  const installersFiles: readonly string[] = Object.values(INSTALLER_FILES);
  for (const object of objects.filter((one) => !inConflict.has(one))) {
    const { document, kind, name, fileName, within } = object;
    const say = (subject: string, location: Location): void => {
      const [cause, fix] = ["what it does to nodes is not modelled", "Review it by hand."];
      sayUnchecked({ document, kind: subject, name, within: [], location, cause, fix }, "note", findings);
    };
    const { reach, installerFile } = routeOf(document.value, referenced) ?? {};
    const isData = kind === "ConfigMap" || kind === "Secret";
    const isUnread = reach === "file" && (isData || within !== undefined) && !installersFiles.includes(fileName);
    const isKnown = NAMED_BY_RENDER.includes(kind) || (kind === "Tuned" && ownTuneds.includes(name));
    if (isUnread || (reach === "unmodelled" && !isKnown && !installerFile?.test(fileName)))
      say(kind, document.at("kind"));
    else
      for (const { value, location } of sideFieldOf(document.value, document.at))
        say(`The ${Object.keys(value).join()} of ${kind}`, location);
  }
}

/** The result, and its diagnostics with the lines that they quote. Throws a `Refusal` only if it cannot check. */
export function lint(
  paths: readonly string[],
  options: LintOptions,
  fileCache: FileCache,
): { result: LintResult; diagnostics: Diagnostic[] } {
  if (paths.length === 0) refuse("flag-missing", undefined, "There is nothing to lint.", "Name a file or a folder.");
  checkStandardInput(paths);
  const findings = new Findings(options.disable);
  const collection = loadCollection(paths, { flag: "PATH", readsSubfolders: true }, fileCache, findings);
  const { objects, isDump, installer, installConfig: configFile } = collection;
  const target = targetOf(options, statedBy(objects, isDump), fileCache);
  const { release } = target.payload;
  reportUnmatched(release, "note", findings);

  const own = usersObjects(collection);
  const manifests = manifestsOf(own, findings);
  const installConfig = configFile && findings.attempt(() => readInstallConfig(configFile, findings));
  const pullSecret = isDump ? undefined : installerManifest(manifests, "pullSecret", "Secret");
  if (pullSecret) findings.attempt(() => installedDockerConfig(pullSecret));
  const groups = groupsOf(own, collection, findings);
  const checkFor = (one: Target): readonly Diagnostic[] =>
    outcomeOf((found) => groups.map((group) => checkGroup(group, { installConfig, installer, isDump }, one, found)))
      .diagnostics;
  const established = (): readonly Diagnostic[] =>
    checkFor(targetOf({ ...options, payloadVersion: ESTABLISHED_MINOR }, [], fileCache));
  const checked = checkFor(target);
  for (const found of target.isAssumed ? softened(checked, established, target) : checked) findings.add(found);
  for (const { document } of isDump ? [] : withKind(own, "MachineConfiguration")) {
    // No render reads it. Its gates are taken to be on, as the manifests may not say.
    accept(
      outcomeOf((found) => policyOf(document, release, () => true, found)),
      findings,
    );
  }
  nameUnchecked(collection, findings);
  // In a whole cluster's dump, these have had their effect.
  if (!isDump || !objects.some(isRendered)) nameUnmodelled(own, isDump, findings);

  // Here an error can be switched off too: what an install refuses may be fine on a running cluster.
  const isWaived = waivedIn(manifests, findings);
  const unwanted: readonly string[] = ["not-known-offline", ...findings.disabled, ...(isDump ? AT_INSTALL_ONLY : [])];
  const diagnostics = findings.diagnostics
    .filter((found) => !unwanted.includes(found.code) && !isWaived(found))
    .map((found): Diagnostic => ({ ...found, severity: SEVERITIES[found.code] ?? found.severity }))
    .map((found): Diagnostic => (options.strict ? { ...found, severity: "error" } : found))
    .sort(byPlace);
  return { result: lintResult(diagnostics, release, objects.length), diagnostics };
}

function byPlace({ location: a }: Diagnostic, { location: b }: Diagnostic): number {
  return compareStrings(a?.file ?? "", b?.file ?? "") || (a?.line ?? 0) - (b?.line ?? 0);
}
