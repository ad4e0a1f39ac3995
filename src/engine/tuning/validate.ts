// What the Node Tuning Operator's webhook refuses.
import { isDeepStrictEqual } from "node:util";
import { formatCpuList, parseCpuList } from "../../formats/go/cpu-list";
import type { Path } from "../../formats/go/value";
import type { Code } from "../../model/diagnostics/codes";
import type { Diagnostic, Findings } from "../../model/diagnostics/findings";
import type { Manifest } from "../../model/manifests";
import { isSubdomain, nameOf } from "../../model/object";
import type { PerformanceProfile } from "../../model/tuning";
import type { Profile } from "./profile";

const CPU_LISTS = ["reserved", "isolated", "offlined", "shared", "ovsDpdk"] as const;
const TOPOLOGY_POLICIES = ["none", "best-effort", "restricted", "single-numa-node"];
const USUAL_PAGE_SIZE = "4k";

type ProfileProblem = readonly [path: Path, message: string, fix: string];

function* cpuProblems({ spec: { cpu = {} } }: Profile): Generator<ProfileProblem> {
  const earlier = new Map<string, ReadonlySet<number>>();
  for (const name of CPU_LISTS) {
    const [path, text] = [["cpu", name], cpu[name] ?? ""];
    const cpus = parseCpuList(text);
    if (!cpus) {
      const fix = "Write numbers and rising ranges with commas between them and no spaces, as in 0-3,8.";
      yield [path, `cpu.${name} is ${JSON.stringify(text)}, which is not a list of CPUs.`, fix];
      continue;
    }
    if (cpus.length === 0 && (name === "reserved" || name === "isolated")) {
      yield [path, `The profile has no ${name} CPUs.`, `Give cpu.${name} at least one CPU.`];
    }
    for (const [other, others] of earlier) {
      const both = formatCpuList(cpus.filter((cpu) => others.has(cpu)));
      if (both) yield [path, `cpu.${other} and cpu.${name} both have ${both}.`, "Keep each CPU on one list."];
    }
    earlier.set(name, new Set(cpus));
  }
}

function* selectorProblems({ spec }: Profile): Generator<ProfileProblem> {
  for (const name of ["nodeSelector", "machineConfigLabel", "machineConfigPoolSelector"] as const) {
    if (Object.keys(spec[name] ?? {}).length > 1) yield [[name], `${name} has more than one label.`, "Keep one."];
  }
  const [key] = Object.keys(spec.nodeSelector ?? {});
  const fix = 'Select the nodes of one pool, as with node-role.kubernetes.io/worker: "".';
  const needsRole = !spec.machineConfigLabel || !spec.machineConfigPoolSelector;
  if (!spec.nodeSelector || (key === undefined && needsRole)) {
    yield [["nodeSelector"], "The profile selects no nodes.", fix];
  } else if (needsRole && key?.split("/").length !== 2) {
    const message = `The key ${JSON.stringify(key)} is not of the form domain/role, so it names no role.`;
    yield [["nodeSelector"], message, `${fix} Or give both machineConfigLabel and machineConfigPoolSelector.`];
  }
}

/** Each size of huge pages that the profile names. */
function sizesIn({ spec: { hugepages = {} } }: Profile): [Path, string][] {
  const { defaultHugepagesSize, pages = [] } = hugepages;
  const sizes = pages.map(({ size = "" }, index): [Path, string] => [["hugepages", "pages", index, "size"], size]);
  if (defaultHugepagesSize !== undefined) sizes.unshift([["hugepages", "defaultHugepagesSize"], defaultHugepagesSize]);
  return sizes;
}

function* pageProblems(profile: Profile): Generator<ProfileProblem> {
  const { hugePageSizes, needsDefaultPageSize, allocatesAnySize } = profile.behaviour;
  const { defaultHugepagesSize, pages = [] } = profile.spec.hugepages ?? {};
  const known = [...new Set(Object.values(hugePageSizes).flatMap((sizes) => Object.values(sizes).flat()))];
  for (const [path, size] of sizesIn(profile).filter(([, size]) => !known.includes(size))) {
    yield [path, `This release has no huge pages of the size ${JSON.stringify(size)}.`, `Use ${oneOf(known)}.`];
  }
  if (needsDefaultPageSize && pages.length > 0 && defaultHugepagesSize === undefined) {
    yield [["hugepages"], "The profile has huge pages but no default size.", "Add hugepages.defaultHugepagesSize."];
  }
  const seen = new Set<string>();
  for (const [index, { size = "", node }] of pages.entries()) {
    const path = ["hugepages", "pages", index];
    const subject = `Pages of ${size} ${node === undefined ? "without a NUMA node" : `on NUMA node ${node}`}`;
    if (seen.has(subject)) yield [path, `${subject} are listed twice.`, "Add the two counts up in one entry."];
    seen.add(subject);
    if (!allocatesAnySize && node !== undefined && known.includes(size) && size !== "2M" && size !== "1G") {
      yield [path, `${subject} need a later build of this release.`, "Remove node, or use 2M or 1G."];
    }
  }
}

function* hintProblems({
  spec: { workloadHints: hints = {}, realTimeKernel, cpu },
}: Profile): Generator<ProfileProblem> {
  if (realTimeKernel?.enabled && hints.realTime === false) {
    const fix = "Remove the hint, or turn realTimeKernel off.";
    yield [["workloadHints", "realTime"], "The real-time kernel is on, but the realTime hint is off.", fix];
  }
  if (hints.highPowerConsumption && hints.perPodPowerManagement) {
    const message = "highPowerConsumption and perPodPowerManagement are both on.";
    yield [["workloadHints", "perPodPowerManagement"], message, "Turn one off."];
  }
  if (hints.mixedCpus && !cpu?.shared) {
    yield [["workloadHints", "mixedCpus"], "mixedCpus is on, but no CPU is shared.", "List some in cpu.shared."];
  }
}

function* otherProblems({ spec: { numa, net, hardwareTuning } }: Profile): Generator<ProfileProblem> {
  const policy = numa?.topologyPolicy;
  if (policy !== undefined && !TOPOLOGY_POLICIES.includes(policy)) {
    const message = `${JSON.stringify(policy)} is not a topology policy.`;
    yield [["numa", "topologyPolicy"], message, `Use ${oneOf(TOPOLOGY_POLICIES)}.`];
  }
  for (const [index, device] of (net?.devices ?? []).entries()) {
    const path = ["net", "devices", index];
    if (device.interfaceName === "")
      yield [path, "The device's interfaceName is empty.", "Name it, or remove the key."];
    for (const key of ["vendorID", "deviceID"] as const) {
      if (/^0x[0-9a-fA-F]{1,4}$/.test(device[key] ?? "0x0")) continue;
      yield [
        [...path, key],
        `${key} is not a PCI ID.`,
        'Write 0x and four hexadecimal digits in quotes, as in "0x8086".',
      ];
    }
    if (device.deviceID !== undefined && device.vendorID === undefined) {
      yield [[...path, "deviceID"], "The device has a deviceID but no vendorID.", "Add the vendorID."];
    }
  }
  for (const key of hardwareTuning ? (["isolatedCpuFreq", "reservedCpuFreq"] as const) : []) {
    if (hardwareTuning?.[key]) continue;
    yield [["hardwareTuning", key], `hardwareTuning.${key} is missing or 0.`, "Give both frequencies, in kHz."];
  }
}

/** What the webhook refuses once the pool has a node of this architecture. */
function* problemsOn(architecture: string, profile: Profile): Generator<ProfileProblem> {
  const { kernelPageSize = USUAL_PAGE_SIZE, realTimeKernel } = profile.spec;
  const sizes = new Map(Object.entries(profile.behaviour.hugePageSizes[architecture] ?? {}));
  const allowed = sizes.get(kernelPageSize);
  if (!allowed) {
    const message = `${architecture} has no kernel with pages of ${JSON.stringify(kernelPageSize)}`;
    return yield [["kernelPageSize"], message, `Use ${oneOf([...sizes.keys()])}.`];
  }
  if (kernelPageSize !== USUAL_PAGE_SIZE && realTimeKernel?.enabled) {
    yield [["kernelPageSize"], `there is no real-time kernel with pages of ${kernelPageSize}`, "Keep one of the two."];
  }
  for (const [path, size] of sizesIn(profile).filter(([, size]) => !allowed.includes(size))) {
    const message = `${architecture} with kernel pages of ${kernelPageSize} has no huge pages of ${size}`;
    yield [path, message, `Use ${oneOf(allowed)}, or change kernelPageSize.`];
  }
}

/** Without a known architecture, a profile is at fault only if none would take it. */
function nodeProblems(profile: Profile, architecture: string | undefined): ProfileProblem[] {
  const { hugePageSizes, checksArchitecture } = profile.behaviour;
  const possible = Object.keys(hugePageSizes).filter((name) => (architecture ?? name) === name);
  const verdicts = checksArchitecture ? possible.map((name) => [...problemsOn(name, profile)]) : [];
  return verdicts.some((problems) => problems.length === 0) ? [] : (verdicts.at(-1) ?? []);
}

function oneOf(words: readonly string[]): string {
  return words.length > 1 ? `${words.slice(0, -1).join(", ")} or ${words.at(-1)}` : words.join();
}

function diagnosticsOf({ at }: Profile, code: Code, problems: Iterable<ProfileProblem>): Diagnostic[] {
  return [...problems].map(([path, message, fix]) => ({
    severity: "error",
    code,
    message,
    fix,
    location: at("spec", ...path),
  }));
}

export function profileErrors(profile: Profile): Diagnostic[] {
  return [
    ...diagnosticsOf(profile, "profile-cpus", cpuProblems(profile)),
    ...diagnosticsOf(profile, "profile-pool", selectorProblems(profile)),
    ...diagnosticsOf(profile, "profile-huge-pages", pageProblems(profile)),
    ...diagnosticsOf(profile, "profile-hints", hintProblems(profile)),
    ...diagnosticsOf(profile, "profile-invalid", otherProblems(profile)),
  ];
}

/** Only warnings: the webhook lets these pass while the pool has no node. */
export function architectureWarnings(profile: Profile, architecture: string | undefined): Diagnostic[] {
  return diagnosticsOf(profile, "profile-huge-pages", nodeProblems(profile, architecture)).map((found) => ({
    ...found,
    severity: "warning",
    message: `A cluster with nodes in this pool refuses the profile: ${found.message}.`,
  }));
}

/** The rules about names, and about what two profiles may not share. */
export function checkProfilesTogether(profiles: readonly Manifest<PerformanceProfile>[], findings: Findings): void {
  for (const [index, { value, at }] of profiles.entries()) {
    const name = nameOf(value);
    const earlier = profiles.slice(0, index);
    const namesake = earlier.find((other) => nameOf(other.value) === name);
    const selector = value.spec?.nodeSelector;
    const rival = selector && earlier.find((other) => isDeepStrictEqual(other.value.spec?.nodeSelector, selector));
    if (!isSubdomain(name)) {
      const fix = "Use lower-case letters, digits, '-' and '.', with a letter or digit at each end.";
      findings.error(
        "profile-invalid",
        at("metadata", "name"),
        `A profile cannot be named ${JSON.stringify(name)}.`,
        fix,
      );
    } else if (namesake && !isDeepStrictEqual(namesake.value.spec, value.spec)) {
      const message = `${namesake.fileName} has another profile named ${name}. An install renders the last, and a cluster keeps one.`;
      findings.warning("profile-invalid", at("metadata", "name"), message, "Delete or rename one of them.");
    } else if (rival && !namesake) {
      const message = `The profile ${nameOf(rival.value)} has the same nodeSelector, and a node takes one profile.`;
      findings.error(
        "profile-pool",
        at("spec", "nodeSelector"),
        message,
        "Join the two, or give each a pool of its own.",
      );
    }
  }
}
