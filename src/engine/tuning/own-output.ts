// The Node Tuning Operator's own output among the manifests: whether it is still what its profile gives.
import { isDeepStrictEqual } from "node:util";
import { formatCpuList } from "../../formats/go/cpu-list";
import { isList, isMapping, listAt, textAt, type Value, valueAt } from "../../formats/go/value";
import { decodeDataUrl } from "../../formats/ignition/contents";
import type { Findings } from "../../model/diagnostics/findings";
import { BUILT_IN_LABEL } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { type KubeObject, nameOf } from "../../model/object";
import type { PerformanceProfile } from "../../model/tuning";
import { GET_ASSETS } from "./assets";
import { TUNED_UNIT } from "./machine-config";
import { otherOutputs, OWNER_LABEL, type ProfileOutput, type TuningContext } from "./manifests";
import { cpusOf, outputNames } from "./profile";

/** The settings in the operator's files that come from the profile or its pool. */
const SETTING = /\b(\w*cpuset|rps_default_mask|exec_cpu_affinity|runtime_path)"? ?[=:] "?([^\s"]+)/g;

/** An operator that we do not know may write anything, but hardly these in another way. */
const STABLE_PART = /^(reservedSystemCPUs|topologyManagerPolicy|kernelType|the pool)$|\/99-runtimes.conf$/;

export function isOutputOf(value: KubeObject, profile: PerformanceProfile): boolean {
  return new Map(Object.entries(outputNames(nameOf(profile)))).get(value.kind) === nameOf(value);
}

/** Go writes unset members as zero values, which say nothing. */
function withoutZeros(value: unknown): Value | undefined {
  if (isList(value)) return value.length > 0 ? value.map((item) => withoutZeros(item) ?? null) : undefined;
  if (!isMapping(value)) return value && value !== "0s" && value !== "0" ? (value as Value) : undefined;
  const members = Object.entries(value).map(([key, member]) => [key, withoutZeros(member)] as const);
  const set = members.filter(([, member]) => member !== undefined);
  return set.length > 0 ? Object.fromEntries(set) : undefined;
}

function settingsIn(file: Value): Value {
  const text = decodeDataUrl(textAt(file, "contents", "source") ?? "")?.toString() ?? "";
  return Object.fromEntries([...text.matchAll(SETTING)].map(([, key, value]) => [key, value]));
}

function labelsAt(object: KubeObject, ...path: string[]): object {
  const labels = Object.entries(valueAt(object, ...path) ?? {});
  return Object.fromEntries(labels.filter(([key]) => key !== OWNER_LABEL && key !== BUILT_IN_LABEL));
}

/** The parts that reach a node, by the name that a message gives each. */
function partsOf(object: KubeObject, hasAssets: boolean): Map<string, unknown> {
  const { config, kubeletConfig, machineConfigPoolSelector, ...rest } = (object as { spec?: object }).spec as Record<
    string,
    Value
  >;
  const parts = new Map<string, unknown>(Object.entries({ ...rest, ...(kubeletConfig as object) }));
  const [files, units] = [listAt(config, "storage", "files"), listAt(config, "systemd", "units")];
  for (const file of files) {
    parts.set(textAt(file, "path") ?? "", hasAssets ? file : { ...(file as object), contents: settingsIn(file) });
  }
  for (const unit of units) {
    const name = textAt(unit, "name") ?? "";
    parts.set(name, hasAssets || name !== TUNED_UNIT ? unit : { ...(unit as object), contents: "" });
  }
  parts.set("the Ignition config", config && { ...(config as object), storage: null, systemd: null });
  parts.set("the list of files", {
    ...(valueAt(config, "storage") as object),
    files: files.map((file) => valueAt(file, "path")),
  });
  const labels = machineConfigPoolSelector
    ? labelsAt(object, "spec", "machineConfigPoolSelector", "matchLabels")
    : labelsAt(object, "metadata", "labels");
  return new Map([...parts].map(([name, part]) => [name, withoutZeros(part)] as [string, unknown])).set(
    "the pool",
    labels,
  );
}

/** The parts in which a given MachineConfig or KubeletConfig is not ours. Without assets, not all can be told. */
function differences(given: KubeObject, ours: KubeObject, hasAssets: boolean): string[] {
  const [theirs, own] = [partsOf({ spec: {}, ...given } as KubeObject, hasAssets), partsOf(ours, hasAssets)];
  return [...own.keys(), ...theirs.keys()].filter((name) => !isDeepStrictEqual(theirs.get(name), own.get(name)));
}

export function isSameConfig({ value: given, foreign }: Manifest, { value: ours }: Manifest): boolean {
  return (
    !foreign &&
    given.kind === ours.kind &&
    nameOf(given) === nameOf(ours) &&
    differences(given, ours, true).length === 0
  );
}

/** We make no Tuned, but its isolated CPUs are plain to see. */
function tunedDifference(tuned: KubeObject, { spec }: PerformanceProfile): string | undefined {
  const given = /^isolated_cores=(.*)$/m.exec(textAt(tuned, "spec", "profile", 0, "data") ?? "")?.[1];
  const own = formatCpuList(cpusOf(spec?.cpu?.isolated, spec?.cpu?.ovsDpdk));
  return given === undefined || given === own ? undefined : "isolated_cores";
}

function warnOfStale({ value, at }: Manifest, profile: PerformanceProfile, part: string, findings: Findings): void {
  const message = `The ${value.kind} ${nameOf(value)} no longer matches the PerformanceProfile ${nameOf(profile)}: they differ in ${part}. The profile counts.`;
  findings.warning("profile-output-stale", at("metadata", "name"), message, "Delete it: an install makes it again.");
}

/**
 * Judges the copies of a profile's output, of which an install overwrites those with its own file names. Returns what to
 * go on with: our output or, where we lack the assets or do not know the operator, a copy that agrees with the profile.
 */
export function settleCopies(
  source: Manifest<PerformanceProfile>,
  output: ProfileOutput,
  context: TuningContext & { readonly manifests: readonly Manifest[] },
  findings: Findings,
): Manifest[] {
  const { assets, tuning } = context;
  const copies = context.manifests.filter(({ value }) => isOutputOf(value, source.value));
  const behaviours = copies.length > 0 ? tuning.candidates : [];
  const atInstall = otherOutputs(behaviours, source, context);
  const inCluster = otherOutputs(behaviours, source, { ...context, running: { hasMixedCpusGate: true } });
  for (const tuned of copies.filter(({ value }) => value.kind === "Tuned")) {
    const part = tunedDifference(tuned.value, source.value);
    if (part) warnOfStale(tuned, source.value, part, findings);
  }

  const settled = (["machineConfig", "kubeletConfig"] as const).map((kind) => {
    const ours: Manifest = output[kind];
    let chosen = ours;
    for (const copy of copies.filter(({ value }) => value.kind === ours.value.kind)) {
      const differing = (made: ProfileOutput): string[] =>
        tuning.unknown
          ? differences(copy.value, made[kind].value, false).filter((part) => STABLE_PART.test(part))
          : differences(copy.value, made[kind].value, assets !== undefined);
      const agrees = (made?: ProfileOutput): boolean => made !== undefined && differing(made).length === 0;
      const isRenamed = copy.fileName !== ours.fileName;
      if (atInstall.some(agrees) && (tuning.unknown || ours.producer?.usedStandIns)) {
        chosen = { ...ours, value: copy.value, producer: { kind: "generator", detail: ours.producer?.detail } };
      }
      if (![...atInstall, ...inCluster].some(agrees)) {
        warnOfStale(copy, source.value, differing(output)[0] ?? "", findings);
        const reason = `An install would use both ${copy.fileName} and what it makes of the profile ${nameOf(source.value)}. Here the first is left out.`;
        if (isRenamed) findings.approximate(reason, `Delete ${copy.fileName}.`);
      } else if (isRenamed && kind === "kubeletConfig" && !copy.value.metadata?.uid) {
        const message =
          "An install makes this KubeletConfig of the profile too, and stops if it is given both. Here it counts once.";
        const fix = `Keep the file from the installer, or name it ${ours.fileName}.`;
        findings.note("profile-output-copy", copy.at("metadata", "name"), message, fix);
      }
    }
    return chosen;
  });
  for (const { value } of settled.filter(({ producer }) => producer?.usedStandIns)) {
    const reason = `The Node Tuning Operator's scripts and templates were not given, so ${nameOf(value)} holds stand-ins for them.`;
    findings.approximate(reason, GET_ASSETS);
  }
  return settled;
}
