// From one PerformanceProfile to its MachineConfig and KubeletConfig, at install time or in a running cluster.
import { isDeepStrictEqual } from "node:util";
import { type Path, valueAt } from "../../formats/go/value";
import { type Findings, Refusal, refuse } from "../../model/diagnostics/findings";
import { outcomeOf } from "../../model/diagnostics/outcome";
import {
  FIDELITY_ANNOTATION,
  type MachineConfig,
  type MachineConfigPool,
  MCO_API_VERSION,
  ROLE_LABEL,
} from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import type { ContainerRuntimeConfig, KubeletConfig } from "../../model/node-settings";
import { type KubeObject, nameOf, selects, type StringMap } from "../../model/object";
import type { PerformanceProfile, TuningAssets } from "../../model/tuning";
import type { TuningBehaviour, TuningRelease } from "../../releases/behaviour/tuning";
import type { Release } from "../../releases/release";
import { GET_ASSETS, RUNTIMES_ASSET, variablesIn } from "./assets";
import { kubeletSettings } from "./kubelet-config";
import { machineConfigSpec } from "./machine-config";
import {
  ANNOTATIONS,
  isReconcilePaused,
  outputNames,
  type Profile,
  readProfile,
  runningOptions,
  type RunningOptions,
} from "./profile";
import { laterSettings } from "./tuned";
import { architectureWarnings, profileErrors } from "./validate";

export const OWNER_LABEL = "performance.openshift.io/weak-owner-reference-name";
const CPU_VARIABLES = ["ReservedCpus", "SharedCpus", "CrioSharedCPUsAnnotation"];

export interface TuningContext {
  readonly release: Release;
  /** From `findTuning`. */
  readonly tuning: TuningRelease;
  /** Without them, stand-ins take the place of the operator's scripts, and the MachineConfig is marked as a preview. */
  readonly assets?: TuningAssets;
  readonly pools: readonly MachineConfigPool[];
  readonly runtimeConfigs: readonly ContainerRuntimeConfig[];
  /** The Infrastructure's `cpuPartitioning` is AllNodes. */
  readonly isPartitioned: boolean;
  /** The architecture of a pool's nodes, such as amd64, for the pools where it is known. */
  readonly architectures?: ReadonlyMap<string, string>;
  /** Present for a running cluster, with the state of the gate MixedCPUsAllocation. */
  readonly running?: { readonly hasMixedCpusGate: boolean };
}

export interface ProfileOutput {
  /** The pool whose nodes the profile selects. */
  readonly pool: string;
  /** The version of the operator that made them. */
  readonly behaviour: TuningBehaviour;
  readonly machineConfig: Manifest<MachineConfig>;
  readonly kubeletConfig: Manifest<KubeletConfig>;
}

function poolOf({ spec, at }: Profile, pools: readonly MachineConfigPool[]): MachineConfigPool {
  const matching = pools.filter((pool) => selects(pool.spec?.nodeSelector, spec.nodeSelector));
  const [pool, second] = matching;
  if (pool && !second) return pool;
  const label = Object.entries(spec.nodeSelector ?? {}).map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const [subject, fix] = pool
    ? [`The pools ${matching.map(nameOf).join(" and ")} all select`, "Give each pool a nodeSelector of its own."]
    : ["No pool selects", "Add the MachineConfigPool to the manifests, or use the label of a pool's nodeSelector."];
  return refuse("profile-pool", at("spec", "nodeSelector"), `${subject} the nodes with ${label.join()}.`, fix);
}

/** Only some releases ask, in getContainerRuntimeName. */
function runtimeOf(profile: Profile, pool: MachineConfigPool, { runtimeConfigs }: TuningContext): string | undefined {
  if (!profile.behaviour.runtimeVariables.includes("RuntimePath")) return undefined;
  const matching = runtimeConfigs.filter(({ spec }) => selects(spec?.machineConfigPoolSelector, pool.metadata?.labels));
  if (matching.length > 1) {
    const message = `In this release, a pool with a profile takes one ContainerRuntimeConfig, but ${nameOf(pool)} has ${matching.map(nameOf).join(" and ")}.`;
    refuse("profile-pool", profile.at("spec", "nodeSelector"), message, "Put their settings into one.");
  }
  return matching[0]?.spec?.containerRuntimeConfig?.defaultRuntime;
}

function machineConfigLabels({ spec }: Profile): StringMap {
  const [key = ""] = Object.keys(spec.nodeSelector ?? {});
  return spec.machineConfigLabel ?? { [ROLE_LABEL]: key.split("/")[1] ?? "" };
}

/** An install goes on, and the running operator then stops with a degraded profile. */
function checkBinding(profile: Profile, pool: MachineConfigPool, context: TuningContext, findings: Findings): void {
  const report = (key: string, cause: string, fix: string): void => {
    const message = `${cause}, so the cluster's Node Tuning Operator will not apply the profile.`;
    const location = profile.at("spec", key in profile.spec ? key : "nodeSelector");
    if (context.running) refuse("profile-pool", location, message, fix);
    findings.warning("profile-pool", location, message, fix);
  };
  const name = nameOf(pool);
  if (Object.keys(pool.metadata?.labels ?? {}).length === 0) {
    const fix = `Give the pool the label pools.operator.machineconfiguration.openshift.io/${name}: "".`;
    report("nodeSelector", `The pool ${name} has no labels`, fix);
  }
  if (!selects(pool.spec?.machineConfigSelector, machineConfigLabels(profile))) {
    const fix = "Set machineConfigLabel to a label that the pool's machineConfigSelector takes.";
    report("machineConfigLabel", `The pool ${name} does not select the profile's MachineConfig`, fix);
  }
}

function checkRunningOptions(
  { at }: Profile,
  { sharedCpus, isDraManaged, ovsDpdkCpus }: RunningOptions,
  isReserved: boolean,
): void {
  if (sharedCpus && isDraManaged) {
    const message = `mixedCpus and the annotation ${ANNOTATIONS.dra} rule each other out.`;
    refuse("profile-hints", at("spec", "workloadHints", "mixedCpus"), message, "Keep one of the two.");
  }
  if (ovsDpdkCpus && !isReserved) {
    const message = "cpu.ovsDpdk needs CPU partitioning, or the CPU manager's option strict-cpu-reservation.";
    const fix = `Add {"cpuManagerPolicyOptions": {"strict-cpu-reservation": "true"}} to the annotation ${ANNOTATIONS.kubelet}.`;
    refuse("profile-cpus", at("spec", "cpu", "ovsDpdk"), message, fix);
  }
}

function warnOfRunningOptions(profile: Profile, findings: Findings): void {
  const { sharedCpus, ovsDpdkCpus, isDraManaged } = runningOptions(profile, true);
  const warn = (isSet: unknown, subject: string, ...path: string[]): void => {
    if (!isSet) return;
    const message = `An install leaves out ${subject}, which the running cluster applies, so the pool's config then changes.`;
    const fix = "Apply it after the install, which fails if the control plane's config changes during it.";
    findings.warning("profile-changes-in-cluster", profile.at(...path), message, fix);
  };
  warn(sharedCpus, "the shared CPUs of mixedCpus", "spec", "workloadHints", "mixedCpus");
  warn(ovsDpdkCpus, "the Open vSwitch setup for cpu.ovsDpdk", "spec", "cpu", "ovsDpdk");
  warn(isDraManaged, "DRA resource management", "metadata", "annotations", ANNOTATIONS.dra);
}

/** What one version of the operator makes. Throws a Refusal. */
function outputBy(
  behaviour: TuningBehaviour,
  source: Manifest<PerformanceProfile>,
  context: TuningContext,
  findings: Findings,
): ProfileOutput {
  const { release, assets, isPartitioned, running } = context;
  const profile = readProfile(source, behaviour, findings);
  const errors = profileErrors(profile);
  if (errors.length > 0) throw new Refusal(errors);
  const pool = poolOf(profile, context.pools);
  checkBinding(profile, pool, context, findings);
  for (const warning of architectureWarnings(profile, context.architectures?.get(nameOf(pool)))) findings.add(warning);

  if (!running) warnOfRunningOptions(profile, findings);
  const options = running ? runningOptions(profile, running.hasMixedCpusGate) : {};
  const kubelet = kubeletSettings(profile, options, release, findings);
  const isStrict = valueAt(kubelet.settings, "cpuManagerPolicyOptions", "strict-cpu-reservation") === "true";
  checkRunningOptions(profile, options, isPartitioned || isStrict);
  const runtime = runtimeOf(profile, pool, context);
  const node = machineConfigSpec(profile, { ...options, assets, isPartitioned, runtime });

  const { name, spec, at } = profile;
  const producer = { kind: "generator", detail: `PerformanceProfile ${name}` } as const;
  const made = <T extends KubeObject>(value: T, causeOf: (path: Path) => Path | undefined): Manifest<T> => ({
    value,
    fileName: `${name}_${value.kind.toLowerCase()}.yaml`,
    producer,
    at: (...path) => at(...(causeOf(path) ?? ["metadata", "name"])),
  });
  const names = outputNames(name);
  const owner = running ? undefined : { [OWNER_LABEL]: name };
  const machineConfig = {
    apiVersion: MCO_API_VERSION,
    kind: "MachineConfig",
    metadata: {
      name: names.MachineConfig,
      labels: { ...machineConfigLabels(profile), ...owner },
      ...(!assets && { annotations: { [FIDELITY_ANNOTATION]: "preview" } }),
    },
    spec: node.spec,
  };
  const matchLabels = spec.machineConfigPoolSelector ?? pool.metadata?.labels ?? {};
  const kubeletConfig = {
    apiVersion: MCO_API_VERSION,
    kind: "KubeletConfig",
    metadata: { name: names.KubeletConfig, ...(owner && { labels: owner }) },
    spec: { machineConfigPoolSelector: { matchLabels }, kubeletConfig: kubelet.settings },
  };
  const selector = ["spec", spec.machineConfigPoolSelector ? "machineConfigPoolSelector" : "nodeSelector"];
  return {
    pool: nameOf(pool),
    behaviour,
    machineConfig: {
      ...made(machineConfig, node.causeOf),
      later: laterSettings(source, running ? {} : runningOptions(profile, true)),
      ...(!assets && { producer: { ...producer, usedStandIns: true } }),
    },
    kubeletConfig: made(kubeletConfig, ([, part, key]) =>
      part === "machineConfigPoolSelector" ? selector : part ? kubelet.causeOf(key) : undefined,
    ),
  };
}

/** The outputs of the other versions that the release's operator may be. Undefined for one that refuses. */
export function otherOutputs(
  behaviours: readonly TuningBehaviour[],
  source: Manifest<PerformanceProfile>,
  context: TuningContext,
): (ProfileOutput | undefined)[] {
  return behaviours.map((behaviour) => outcomeOf((findings) => outputBy(behaviour, source, context, findings)).value);
}

/** A template that reads a variable rules out the versions of the operator that do not supply it. */
function fittingAssets({ tuning, assets }: TuningContext): TuningBehaviour[] {
  const read = variablesIn(assets, RUNTIMES_ASSET).filter((name) => !CPU_VARIABLES.includes(name));
  return tuning.candidates.filter(({ runtimeVariables }) =>
    read.every((name) => runtimeVariables.some((own) => own === name)),
  );
}

/**
 * What the Node Tuning Operator makes of a profile. Undefined if it makes nothing: the errors are then in `findings`,
 * unless the profile is paused in a running cluster. Where the operator's version is in doubt, the result is approximate.
 */
export function profileManifests(
  source: Manifest<PerformanceProfile>,
  context: TuningContext,
  findings: Findings,
): ProfileOutput | undefined {
  const { tuning, release, running } = context;
  if (running && isReconcilePaused(source.value)) return undefined;
  const fitting = fittingAssets(context);
  const [likeliest = tuning.candidates[0], ...others] = fitting;
  const output = findings.attempt(() => outputBy(likeliest, source, context, findings));
  if (!output) return undefined;

  if (fitting.length === 0) {
    findings.approximate("The Node Tuning Operator's templates are from another release than this one.", GET_ASSETS);
  }
  if (tuning.unknown) {
    const reason = `The Node Tuning Operator ${tuning.unknown} is not known to mco-render, so the profile is rendered by the rules of the newest known one.`;
    findings.approximate(reason, "Use a newer mco-render.");
  }
  const valuesOf = (made?: ProfileOutput): unknown => [made?.machineConfig.value, made?.kubeletConfig.value];
  if (otherOutputs(others, source, context).some((other) => !isDeepStrictEqual(valuesOf(other), valuesOf(output)))) {
    findings.approximate(
      `What the Node Tuning Operator makes of the profile ${nameOf(source.value)} changed during ${release.minor}, and its commit is not given.`,
      "Give --release, or --image-references whose cluster-node-tuning-operator tag has the annotation io.openshift.build.commit.id.",
    );
  }
  return output;
}
