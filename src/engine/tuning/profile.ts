// A PerformanceProfile as one version of the Node Tuning Operator sees it.
import { parseCpuList } from "../../formats/go/cpu-list";
import type { Findings } from "../../model/diagnostics/findings";
import type { Manifest } from "../../model/manifests";
import type { StringMap } from "../../model/object";
import type { PerformanceProfile, ProfileSpec } from "../../model/tuning";
import type { TuningBehaviour } from "../../releases/behaviour/tuning";

export const ANNOTATIONS = {
  kubelet: "kubeletconfig.experimental",
  paused: "performance.openshift.io/pause-reconcile",
  rps: "performance.openshift.io/enable-rps",
  physicalRps: "performance.openshift.io/enable-physical-dev-rps",
  execAffinity: "performance.openshift.io/exec-cpu-affinity",
  dra: "performance.openshift.io/dra-resource-management",
  ovsBalancing: "performance.openshift.io/cpu-load-balancing-ovs-dpdk",
} as const;

export interface Profile {
  readonly name: string;
  /** Without the fields that this operator lacks. */
  readonly spec: ProfileSpec;
  readonly annotations: StringMap;
  readonly at: Manifest["at"];
  readonly behaviour: TuningBehaviour;
}

/** What only the running operator applies. Its render step never sets these options. */
export interface RunningOptions {
  readonly sharedCpus?: string;
  readonly ovsDpdkCpus?: string;
  readonly isDraManaged?: boolean;
}

export function readProfile(
  { value, at }: Manifest<PerformanceProfile>,
  behaviour: TuningBehaviour,
  findings: Findings,
): Profile {
  const ifKnown = <T>(isKnown: boolean, given: T | undefined, ...path: string[]): T | undefined => {
    if (isKnown || given === undefined) return given;
    const message = `The Node Tuning Operator of this release has no setting ${path.join(".")}, so it is dropped.`;
    findings.warning("profile-field-unknown", at("spec", ...path), message, "Remove it, or use a later release.");
    return undefined;
  };
  const { cpu, kernelPageSize, ...rest } = value.spec ?? {};
  const spec = {
    ...rest,
    kernelPageSize: ifKnown(behaviour.hasKernelPageSize, kernelPageSize, "kernelPageSize"),
    cpu: cpu && { ...cpu, ovsDpdk: ifKnown(behaviour.hasOvsDpdk, cpu.ovsDpdk, "cpu", "ovsDpdk") },
  };
  const { name = "", annotations = {} } = value.metadata ?? {};
  return { name, spec, annotations, at, behaviour };
}

export function runningOptions({ spec, annotations, behaviour }: Profile, hasMixedCpusGate: boolean): RunningOptions {
  return {
    sharedCpus: (hasMixedCpusGate && spec.workloadHints?.mixedCpus && spec.cpu?.shared) || undefined,
    ovsDpdkCpus: spec.cpu?.ovsDpdk || undefined,
    isDraManaged: behaviour.hasDraAnnotation && /^(1|t|T|true|True|TRUE)$/.test(annotations[ANNOTATIONS.dra] ?? ""),
  };
}

/** The running operator leaves such a profile's objects as they are. An install does not ask. */
export function isReconcilePaused({ metadata }: PerformanceProfile): boolean {
  return metadata?.annotations?.[ANNOTATIONS.paused] === "true";
}

/** The CPUs of lists that have been validated. */
export function cpusOf(...lists: (string | undefined)[]): number[] {
  return lists.flatMap((list = "") => parseCpuList(list) ?? []);
}

/** The names of what the operator makes of a profile, by kind. */
export function outputNames(profileName: string): StringMap & Record<"MachineConfig" | "KubeletConfig", string> {
  return {
    MachineConfig: `50-performance-${profileName}`,
    KubeletConfig: `performance-${profileName}`,
    RuntimeClass: `performance-${profileName}`,
    Tuned: `openshift-node-performance-${profileName}`,
  };
}
