// The kubelet settings of `performance-<profile>`: the profile's own, over those of its annotation.
import { encode } from "../../formats/go/codec";
import { formatCpuList } from "../../formats/go/cpu-list";
import { type Document, SyntaxProblem } from "../../formats/go/document";
import { parseJson, toJson } from "../../formats/go/json";
import { parseQuantity, sumOfQuantities } from "../../formats/go/kube-types";
import { formatPath, isMapping, type Mapping, type Path, type Value } from "../../formats/go/value";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { nearest } from "../../model/diagnostics/wording";
import type { StringMap } from "../../model/object";
import { kubeletConfigurationType } from "../../releases/kubelet-type";
import type { Release } from "../../releases/release";
import { decodeSettings } from "../controller/generators/kubelet/settings";
import { ANNOTATIONS, cpusOf, type Profile, type RunningOptions } from "./profile";

const KUBELET_ANNOTATION: Path = ["metadata", "annotations", ANNOTATIONS.kubelet];
const SUBJECT = `The annotation ${ANNOTATIONS.kubelet}`;
const POLICY: Path = ["spec", "numa", "topologyPolicy"];
const RESERVED_MEMORY = { memory: "500Mi" };
const EVICTION = {
  "memory.available": "100Mi",
  "nodefs.available": "10%",
  "imagefs.available": "15%",
  "nodefs.inodesFree": "5%",
};
const MANAGED_BY_DRA = {
  cpuManagerPolicy: "none",
  cpuManagerPolicyOptions: {},
  topologyManagerPolicy: "none",
  memoryManagerPolicy: "None",
};

function parseAnnotation({ annotations, at }: Profile): Document {
  try {
    return parseJson(annotations[ANNOTATIONS.kubelet] ?? "{}");
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    const fix = 'Write the kubelet\'s settings as one JSON object, as in {"maxPods": 300}.';
    return refuse("profile-invalid", at(...KUBELET_ANNOTATION), `${SUBJECT} is not JSON: ${error.message}.`, fix);
  }
}

function* numbersIn(value: Value | undefined, path: Path = []): Generator<readonly [Path, number]> {
  if (typeof value === "number") yield [path, value];
  if (typeof value !== "object" || value === null) return;
  const members = isMapping(value) ? Object.entries(value) : value.entries();
  for (const [step, member] of members) yield* numbersIn(member, [...path, step]);
}

function annotatedSettings(profile: Profile, release: Release, findings: Findings): Mapping {
  const location = profile.at(...KUBELET_ANNOTATION);
  const document = parseAnnotation(profile);
  const { settings, problems, unknown } = decodeSettings(document.value, release, "json");
  for (const { path, expected } of problems.slice(0, 1)) {
    const subject = path.length > 0 ? `In the annotation ${ANNOTATIONS.kubelet}, ${formatPath(path)}` : SUBJECT;
    refuse("profile-invalid", location, `${subject} must be ${expected}.`, "Correct the value.");
  }
  const known = kubeletConfigurationType(release).fields.map(({ key }) => key);
  for (const path of unknown) {
    const meant = path.length === 1 && nearest(String(path[0]), known);
    const message = `The Node Tuning Operator of this release knows no kubelet setting ${formatPath(path)}, so it is dropped.`;
    findings.warning("kubelet-field-unknown", location, message, meant ? `Did you mean ${meant}?` : "Remove it.");
  }
  // Go adds a repeated key's members to the first one's, and takes 100.0 for no integer.
  const keys = Object.keys(isMapping(document.value) ? document.value : {}).map((key) => key.toLowerCase());
  const isOdd = ([path, number]: readonly [Path, number]): boolean =>
    Number.isInteger(number) && document.scalarText(path) !== toJson(number);
  if (
    document.duplicates.length > 0 ||
    new Set(keys).size < keys.length ||
    [...numbersIn(document.value)].some(isOdd)
  ) {
    findings.approximate(
      `${SUBJECT} of the profile ${profile.name} repeats a key, or spells a whole number with a point or an exponent.`,
      "Give each setting once, and write whole numbers in digits alone.",
    );
  }
  return settings;
}

function reservedCpus({ spec: { cpu = {} }, behaviour }: Profile, { sharedCpus }: RunningOptions): string | undefined {
  if (!sharedCpus && !behaviour.hasOvsDpdk) return cpu.reserved;
  return formatCpuList(cpusOf(cpu.reserved, cpu.ovsDpdk, sharedCpus));
}

/** The memory manager must be told what is held back, and the operator puts all of it on the first NUMA node. */
function reservedMemory({ at }: Profile, amounts: StringMap): Value {
  const terms = Object.entries(amounts).map(([name, amount]) => {
    const message = `In the annotation ${ANNOTATIONS.kubelet}, ${name} must be a quantity under this topology policy.`;
    const fix = "Write an amount such as 500Mi, or set reservedMemory too.";
    return parseQuantity(amount) ?? refuse("profile-invalid", at(...KUBELET_ANNOTATION), message, fix);
  });
  return [{ numaNode: 0, limits: { memory: sumOfQuantities(terms) } }];
}

function managedSettings(profile: Profile, given: Mapping, options: RunningOptions): Mapping {
  const over = <T extends StringMap>(defaults: T, key: string): T => ({ ...defaults, ...(given[key] as StringMap) });
  const policy = profile.spec.numa?.topologyPolicy ?? "best-effort";
  const settings = {
    cpuManagerPolicy: "static",
    cpuManagerReconcilePeriod: "5s",
    topologyManagerPolicy: policy,
    reservedSystemCPUs: reservedCpus(profile, options),
    evictionHard: over(EVICTION, "evictionHard"),
    kubeReserved: over(RESERVED_MEMORY, "kubeReserved"),
    systemReserved: over(RESERVED_MEMORY, "systemReserved"),
  };
  if (policy !== "restricted" && policy !== "single-numa-node") return settings;
  const amounts = {
    "kubeReserved.memory": settings.kubeReserved.memory,
    "systemReserved.memory": settings.systemReserved.memory,
    "evictionHard's memory.available": settings.evictionHard["memory.available"],
  };
  return {
    ...settings,
    memoryManagerPolicy: "Static",
    reservedMemory: given.reservedMemory ?? reservedMemory(profile, amounts),
    ...(policy === "single-numa-node" && {
      cpuManagerPolicyOptions: over({ "full-pcpus-only": "true" }, "cpuManagerPolicyOptions"),
    }),
  };
}

/** The settings as Go writes them, and for each, the part of the profile that is behind it. */
export function kubeletSettings(
  profile: Profile,
  options: RunningOptions,
  release: Release,
  findings: Findings,
): { settings: Value; causeOf: (key: unknown) => Path | undefined } {
  const { kubernetesMinor } = profile.behaviour;
  const vendored = { ...release, kubelet: { ...release.kubelet, kubernetesMinor, retriesAsYaml: false } };
  const given = annotatedSettings(profile, vendored, findings);
  const managed: Mapping = options.isDraManaged ? MANAGED_BY_DRA : managedSettings(profile, given, options);
  for (const [key, value] of Object.entries(managed)) {
    if (typeof value !== "string" || (given[key] ?? value) === value) continue;
    const message = `${SUBJECT} sets ${key}, which the profile replaces with ${value}.`;
    findings.warning(
      "kubelet-field-ignored",
      profile.at(...KUBELET_ANNOTATION),
      message,
      "Remove it from the annotation.",
    );
  }
  const whole = { ...given, ...managed, kind: "KubeletConfiguration", apiVersion: "kubelet.config.k8s.io/v1beta1" };
  const causeOf = (key: unknown): Path | undefined => {
    // The settings as a whole: every profile reserves CPUs, and few have the annotation.
    if (key === "reservedSystemCPUs" || key === undefined) return ["spec", "cpu", "reserved"];
    if (String(key) in given) return KUBELET_ANNOTATION;
    return /^(topologyManager|memoryManager|reservedMemory|cpuManagerPolicyOptions)/.test(String(key))
      ? POLICY
      : undefined;
  };
  return { settings: encode(kubeletConfigurationType(vendored), whole), causeOf };
}
