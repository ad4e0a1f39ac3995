// What stops the kubelet as it sets up eviction, reservations and its CPU, memory and topology managers.
import { parseCpuList } from "../../../formats/go/cpu-list";
import { parseDuration, parseQuantity, type Quantity, sumOfQuantities } from "../../../formats/go/kube-types";
import { formatPath, listAt, type Mapping, type Path, textAt, valueAt } from "../../../formats/go/value";
import { DEFAULT_EVICTION, type Kubelet } from "./config";
import { type SettingFault, fault, type KubeletRule, needsGate, notAmong } from "./settings";

function entriesAt(settings: Mapping, ...path: Path): [key: string, text: string][] {
  return Object.entries(valueAt(settings, ...path) ?? {}).map(([key, value]) => [key, String(value)]);
}

const FILE_SYSTEMS = ["nodefs", "imagefs", "containerfs"];
const SIGNALS = [
  "memory.available",
  "allocatableMemory.available",
  "pid.available",
  ...FILE_SYSTEMS.flatMap((name) => [`${name}.available`, `${name}.inodesFree`]),
];
const RESOURCES = ["cpu", "memory", "ephemeral-storage", "pid"];

function percentOf(text: string): number {
  return /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?%+$/i.test(text) ? parseFloat(text) : NaN;
}

const signOf = (text: string): number => parseQuantity(text)?.sign ?? NaN;
const isThreshold = (text: string): boolean => signOf(text) > 0 || (percentOf(text) >= 0 && percentOf(text) <= 100);
const THRESHOLD = "a quantity above 0 such as 500Mi, or from 0% to 100%";
const RESERVATION = "a quantity such as 500m or 2Gi, and not negative";

/**
 * Each map's keys, whether a value will do, and what it must be: from ParseThresholdConfig, parseResourceList and
 * ParseQOSReserved.
 */
const MAPS: Readonly<Record<string, readonly [keys: string[], isValid: (text: string) => boolean, expected: string]>> =
  {
    evictionHard: [SIGNALS, isThreshold, THRESHOLD],
    evictionSoft: [SIGNALS, isThreshold, THRESHOLD],
    evictionSoftGracePeriod: [SIGNALS, (text) => (parseDuration(text) ?? -1n) >= 0n, "a duration such as 1m30s"],
    evictionMinimumReclaim: [
      SIGNALS,
      (text) => signOf(text) >= 0 || percentOf(text) > 0,
      "a quantity, or a percentage above 0%",
    ],
    kubeReserved: [RESOURCES, (text) => signOf(text) >= 0, RESERVATION],
    systemReserved: [RESOURCES, (text) => signOf(text) >= 0, RESERVATION],
    qosReserved: [["memory"], (text) => /^\+?\d+%+$/.test(text) && parseInt(text) <= 100, "a whole percentage"],
  };

const checkMaps: KubeletRule = function* ({ settings }) {
  for (const [name, [keys, isValid, expected]] of Object.entries(MAPS)) {
    for (const [key, text] of entriesAt(settings, name)) {
      // Reserved CPUs replace the amount before it is read.
      if (key === "cpu" && name.endsWith("Reserved") && name !== "qosReserved" && settings.reservedSystemCPUs) continue;
      if (!keys.includes(key))
        yield notAmong([name, key], key, keys, `${name} cannot have the key ${JSON.stringify(key)}`);
      else if (!isValid(text)) yield fault(`${key} in ${name} must be ${expected}`, "Correct it.", [name, key]);
    }
  }
};

/** ParseThresholdConfig, and loadConfigFile for the defaults. */
const checkEviction: KubeletRule = function* ({ settings }) {
  for (const [signal, text] of entriesAt(settings, "evictionSoft")) {
    const isOff = text === "0%" || text === "100%";
    if (isOff || !SIGNALS.includes(signal) || valueAt(settings, "evictionSoftGracePeriod", signal) !== undefined)
      continue;
    const fix = `Add "${signal}: 1m30s" or the like to evictionSoftGracePeriod.`;
    yield fault(`the soft eviction threshold ${signal} has no grace period`, fix, ["evictionSoft", signal]);
  }
  const lost = Object.entries(DEFAULT_EVICTION).filter(([signal]) => !valueAt(settings, "evictionHard", signal));
  // Older guides, and the Node Tuning Operator, know only the other four.
  if (lost.every(([signal]) => signal === "imagefs.inodesFree")) return;
  const cause = `Setting evictionHard switches off the default thresholds that it leaves out: ${lost.map(([signal]) => signal).join(", ")}.`;
  const fix = `To keep them, add ${lost.map(([signal, text]) => `"${signal}: ${text}"`).join(", ")}.`;
  yield { ...fault(cause, fix, "evictionHard"), noteCode: "kubelet-default-lost" };
};

/** ValidateKubeletConfiguration. */
const checkEnforcement: KubeletRule = function* ({ settings, rules }) {
  const name = "enforceNodeAllocatable";
  const targets = listAt(settings, name).map(String);
  for (const [index, target] of targets.entries()) {
    const path = [name, index];
    const cgroup = /^(system|kube)-/.exec(target)?.[1]?.concat("ReservedCgroup");
    const isRepeated = rules.refusesRepeatedEnforcement && targets.indexOf(target) < index;
    if (!rules.enforcements.includes(target)) yield notAmong(path, target, rules.enforcements);
    else if (isRepeated || targets.includes(`${target}-compressible`)) {
      yield fault(`${name} enforces ${target} twice`, "Keep one of the two.", path);
    } else if (target === "none") {
      if (targets.length > 1) yield fault(`${name} has none beside other entries`, "Keep one or the other.", path);
    } else if (cgroup && !settings[cgroup]) {
      yield fault(`${name} has ${target}, which needs ${cgroup}`, `Set ${cgroup}, or remove ${target}.`, path, cgroup);
    } else if (!settings.cgroupsPerQOS) {
      yield fault(`${name} has ${target}, which needs cgroupsPerQOS`, "Leave cgroupsPerQOS on.", "cgroupsPerQOS");
    }
  }
};

const isBoolean = (text: string): boolean => /^(?:[01tTfF]|true|True|TRUE|false|False|FALSE)$/.test(text);
const isOn = (text: string | undefined): boolean => /^[1tT]/.test(text ?? "");

/** CheckPolicyOptionAvailable, of the CPU manager and of the topology manager. */
function* checkOptions(
  kubelet: Kubelet,
  name: string,
  known: Readonly<Record<string, string>>,
): Iterable<SettingFault> {
  for (const [option, text] of entriesAt(kubelet.settings, name)) {
    const [path, gate, file] = [[name, option], known[option], kubelet.rules.optionFiles[option]];
    if (!Object.hasOwn(known, option)) {
      yield notAmong(
        path,
        option,
        Object.keys(known),
        `this release has no option ${JSON.stringify(option)} in ${name}`,
      );
    } else if (gate && kubelet.gate(gate) === false && !(file && kubelet.hasFile(file))) {
      const refusal = needsGate(`the option ${option}`, gate, path);
      yield file ? { ...refusal, fix: `Write the empty file ${file} with a MachineConfig, which allows it.` } : refusal;
    } else if (option === "max-allowable-numa-nodes") {
      if (!/^\+?\d+$/.test(text) || Number(text) < 8) yield fault(`${option} must be 8 or more`, "Correct it.", path);
    } else if (!isBoolean(text)) {
      yield fault(`the option ${option} must be "true" or "false"`, "Correct it.", path);
    }
  }
}

/** NewStaticPolicyOptions. */
const RIVAL_OPTIONS = [
  ["distribute-cpus-across-cores", "full-pcpus-only"],
  ["distribute-cpus-across-cores", "distribute-cpus-across-numa"],
  ["prefer-align-cpus-by-uncorecache", "distribute-cpus-across-cores"],
  ["prefer-align-cpus-by-uncorecache", "distribute-cpus-across-numa"],
] as const;

/** The CPU manager's NewManager and ValidateStaticPolicyOptions. */
const checkCpus: KubeletRule = function* (kubelet) {
  const { settings, rules } = kubelet;
  const [name, cpus] = ["cpuManagerPolicyOptions", textAt(settings, "reservedSystemCPUs")];
  if (cpus && !parseCpuList(cpus)) {
    yield fault("reservedSystemCPUs is no list of CPUs", 'Write it as "0-3,8", without spaces.', "reservedSystemCPUs");
  }
  if ((settings.topologyManagerPolicy || "none") !== "none") {
    yield* checkOptions(kubelet, "topologyManagerPolicyOptions", rules.topologyOptions);
  }
  if ((settings.cpuManagerPolicy || "none") === "none" && entriesAt(settings, name).length > 0) {
    yield fault(`${name} needs the static CPU manager`, "Add 'cpuManagerPolicy: static'.", name, "cpuManagerPolicy");
  }
  if (settings.cpuManagerPolicy !== "static") return;

  yield* checkOptions(kubelet, name, rules.cpuOptions);
  const has = (option: string): boolean => isOn(textAt(settings, name, option));
  for (const [one, other] of RIVAL_OPTIONS.filter((pair) => pair.every(has))) {
    yield fault(`the option ${one} cannot go with ${other}`, "Remove one of the two.", [name, one], [name, other]);
  }
  if (has("align-by-socket") && settings.topologyManagerPolicy === "single-numa-node") {
    const cause = "the option align-by-socket cannot go with the topology policy single-numa-node";
    yield fault(cause, "Change one of the two.", [name, "align-by-socket"], "topologyManagerPolicy");
  }
  if (!cpus && ["systemReserved", "kubeReserved"].every((map) => signOf(textAt(settings, map, "cpu") ?? "0") === 0)) {
    const fix = "Set reservedSystemCPUs, or cpu in systemReserved.";
    yield fault("the static CPU manager needs some CPU to be reserved", fix, "systemReserved.cpu", "cpuManagerPolicy");
  }
};

/** validateReservedMemoryConfiguration, then the memory manager's validateReservedMemory and NewPolicyStatic. */
const checkMemory: KubeletRule = function* ({ settings, isAutoSized }) {
  const isStatic = settings.memoryManagerPolicy === "Static";
  const [reserved, seen]: [Quantity[], Set<string>] = [[], new Set()];
  for (const [index, entry] of listAt(settings, "reservedMemory").entries()) {
    const numaNode = Number(valueAt(entry, "numaNode") ?? 0);
    for (const [kind, text] of entriesAt(settings, "reservedMemory", index, "limits")) {
      const path = ["reservedMemory", index, "limits", kind];
      const refuse = (cause: string, fix: string): SettingFault => fault(`${formatPath(path)} ${cause}`, fix, path);
      const amount = parseQuantity(text);
      if (kind !== "memory" && (isStatic || !kind.startsWith("hugepages-")))
        yield refuse("cannot be reserved", "Reserve only memory.");
      else if (amount?.sign === 0) yield refuse("may not be zero", "Leave that NUMA node out.");
      else if (seen.has(`${numaNode} ${kind}`)) yield refuse(`is given twice for NUMA node ${numaNode}`, "Keep one.");
      if (kind === "memory" && amount) reserved.push(amount);
      seen.add(`${numaNode} ${kind}`);
    }
  }
  if (!isStatic) return;

  const paths = [
    ["systemReserved", "memory"],
    ["kubeReserved", "memory"],
    ["evictionHard", "memory.available"],
  ];
  const texts = paths.map((path) => textAt(settings, ...path) ?? "0").map((text) => text.replace(/^(?:10)?0%$/, "0"));
  const terms = texts.flatMap((text) => parseQuantity(text) ?? []);
  const isKnown = !isAutoSized && terms.length === texts.length;
  const rule = "systemReserved, kubeReserved and evictionHard's memory.available";
  const blamed = ["reservedMemory", ...paths, "memoryManagerPolicy"];
  const total = (amounts: Quantity[]): bigint => amounts.reduce((sum, { nanos }) => sum + nanos, 0n);
  if (reserved.length === 0) {
    const fix = `Add reservedMemory that equals the sum of ${rule}${isKnown ? `: ${sumOfQuantities(terms)}` : ""}.`;
    yield fault("the Static memory manager needs reservedMemory", fix, "memoryManagerPolicy");
  } else if (isKnown && total(reserved) !== total(terms)) {
    const cause = `reservedMemory is ${sumOfQuantities(reserved)} in all, but must equal the sum of ${rule}: ${texts.join(" + ")}`;
    yield fault(cause, `Make it ${sumOfQuantities(terms)} in all.`, ...blamed);
  } else if (isAutoSized || texts[2]?.endsWith("%")) {
    const cause = `The kubelet starts only where reservedMemory equals the sum of ${rule}, and that sum depends on each node's size.`;
    const fix = isAutoSized
      ? "Set memory in systemReserved, which turns automatic sizing off."
      : "Give memory.available as a quantity.";
    yield { ...fault(cause, fix, ...blamed), noteCode: "kubelet-refuses" };
  }
};

export const RESOURCE_RULES = [checkMaps, checkEviction, checkEnforcement, checkCpus, checkMemory];
