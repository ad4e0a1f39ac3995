// Whether the kubelet starts: with its settings, and on a host with the config's sysctls and swap.
import { compareStrings } from "../../../formats/go/strings";
import { valueAt } from "../../../formats/go/value";
import type { Location } from "../../../model/diagnostics/location";
import { kubeletRulesOf } from "../../../releases/node-programs";
import type { NodeText, NodeView, Problem } from "../node";
import { blame, isEnabled, listOf, usersUnits } from "../units/load";
import { runsOf } from "../units/programs";
import { commandOf, DROP_IN_PATH, hasOwnUnit, isConfigured, notStarting, readKubelet } from "./config";
import { RESOURCE_RULES } from "./resources";
import { fault, type KubeletRule, SETTING_RULES } from "./settings";

/** Something about the host that stops the kubelet while a setting of its own is true. */
interface Obstacle {
  readonly setting: "protectKernelDefaults" | "failSwapOn";
  readonly location: Location | undefined;
  readonly cause: string;
  readonly fix: string;
  /** What else must hold, if anything. */
  readonly condition?: string;
}

/** The kubelet's setupKernelTunables. */
const PROTECTED_SYSCTLS = new Map([
  ["vm.overcommit_memory", 1],
  ["vm.panic_on_oom", 0],
  ["kernel.panic", 10],
  ["kernel.panic_on_oops", 1],
  ["kernel.keys.root_maxkeys", 1_000_000],
  ["kernel.keys.root_maxbytes", 25_000_000],
]);
const SYSCTL_FILE = /^\/(?:etc|usr\/local\/lib)\/sysctl\.d\/([^/]+\.conf)$/;
/**
 * The kubelet's package sets the six too: openshift.spec installs 50-kubelet.conf. In case some release gives that file
 * a later number, only a name from this one on is taken to win for certain.
 */
const LATE_SYSCTL_FILE = "99-kubelet.conf";

function sysctlObstacles({ files }: NodeView): Obstacle[] {
  const named: [string, NodeText][] = [];
  files.forEach((file, path) => {
    const name = file.isUsers && (path === "/etc/sysctl.conf" ? "99-sysctl.conf" : SYSCTL_FILE.exec(path)?.[1]);
    if (name && file.contents.isUsers) named.push([name, file.contents]);
  });
  const last = new Map<string, Obstacle | undefined>();
  for (const [name, file] of named.sort(([a], [b]) => compareStrings(a, b))) {
    for (const [index, line] of (file.read() ?? "").split("\n").entries()) {
      const [, given = "", value = ""] = /^-?([\w./]+)\s*=\s*(-?\d+)$/.exec(line.trim()) ?? [];
      const key = given.replaceAll("/", ".");
      const wanted = PROTECTED_SYSCTLS.get(key);
      if (wanted === undefined) continue;
      const obstacle: Obstacle = {
        setting: "protectKernelDefaults",
        location: file.atLine(index + 1),
        cause: `line ${index + 1} of ${JSON.stringify(file.path)} sets ${key} to ${value}, and protectKernelDefaults requires ${wanted}`,
        fix: `Remove the line: without protectKernelDefaults, the kubelet would set ${key} back itself.`,
        condition:
          compareStrings(name, LATE_SYSCTL_FILE) < 0 ? "no later file of the OS sets the value back" : undefined,
      };
      last.set(key, Number(value) === wanted ? undefined : obstacle);
    }
  }
  return [...last.values()].filter((obstacle) => obstacle !== undefined);
}

const SWAP_IN_FSTAB = /^\s*[^#\s]\S*\s+\S+\s+swap(?!\S|\s+\S*noauto)/;

/** NewContainerManager. */
function swapObstacles(node: NodeView): Obstacle[] {
  const obstacle = (location: Location | undefined, source: string, condition?: string): Obstacle => ({
    setting: "failSwapOn",
    location,
    cause: `${JSON.stringify(source)} turns swap on, and failSwapOn is true`,
    fix: node.release.kubelet.refusesSwapSettings
      ? "Turn swap on only for workers, whose kubelets allow it."
      : "Set 'failSwapOn: false' in a KubeletConfig for this pool.",
    condition,
  });
  const found: Obstacle[] = [];
  for (const unit of usersUnits(node).filter(isEnabled)) {
    const run = runsOf(unit).find(
      ({ setting }) => /^ExecStart/.test(setting.key) && /\bswapon [-/]/.test(setting.value),
    );
    const isPulledIn = listOf(unit, /^(?:Wanted|Required)By$/).length > 0;
    if (unit.type === "swap" && unit.contents?.isUsers && isPulledIn)
      found.push(obstacle(unit.contents.at(), unit.name));
    else if (run)
      found.push(obstacle(blame(run.setting), unit.name, "that happens before the kubelet starts or restarts"));
  }
  const fstab = node.files.get("/etc/fstab")?.contents;
  const line = fstab?.isUsers ? (fstab.read() ?? "").split("\n").findIndex((text) => SWAP_IN_FSTAB.test(text)) : -1;
  return fstab && line >= 0 ? [...found, obstacle(fstab.atLine(line + 1), fstab.path)] : found;
}

function* checkFlags(node: NodeView): Iterable<Problem> {
  const { flags, setting } = commandOf(node);
  const { removedFlags } = kubeletRulesOf(node.release);
  for (const flag of setting?.text?.isUsers ? flags.keys() : []) {
    if (!removedFlags.includes(flag)) continue;
    yield notStarting(blame(setting), `it no longer has the flag --${flag}`, "Start from this release's own command.");
  }
}

function* checkUnreadFiles(node: NodeView): Iterable<Problem> {
  const { flags, hasOwnFlags, dropInFolder: folder } = commandOf(node);
  for (const [path, file] of hasOwnFlags || !flags.has("config") ? [] : node.files) {
    const isInside = folder !== undefined && path.startsWith(folder);
    if (!file.isUsers || !(isInside ? !path.endsWith(".conf") : DROP_IN_PATH.test(path))) continue;
    const cause = isInside
      ? "its name does not end in .conf"
      : `it reads ${folder ? `drop-ins only from ${folder}` : "no drop-ins on this pool's nodes"}`;
    const fix = folder ? `Name it ${folder}NAME.conf.` : "Put the settings into a KubeletConfig.";
    const message = `The kubelet ignores ${JSON.stringify(path)}: ${cause}.`;
    yield { code: "kubelet-file-ignored", location: file.by("path").at(), message, fix };
  }
}

function bootsCgroupV1({ kernelArguments }: NodeView): boolean {
  const settings = kernelArguments.flatMap(({ text }) => text.match(/\bsystemd\.unified_cgroup_hierarchy=\w+/g) ?? []);
  return settings.at(-1)?.endsWith("=0") ?? false;
}

/** validateKubeletOSConfiguration, and the kubelet's `run` for swap. */
const checkCgroupV1: KubeletRule = function* ({ settings, rules }) {
  const needsV2 = {
    failCgroupV1: true,
    singleProcessOOMKill: false,
    ...(rules.refusesSwapOnCgroupV1 && { "memorySwap.swapBehavior": "LimitedSwap" }),
  };
  for (const [name, value] of Object.entries(needsV2)) {
    if (valueAt(settings, ...name.split(".")) !== value) continue;
    yield fault(`${name}: ${value} needs cgroup v2, and the pool boots with v1`, "Remove it, or move to v2.", name);
  }
};

function noteIf(condition: string | undefined, location: Location, cause: string, fix: string): Problem {
  const problem = notStarting(location, cause, fix);
  return condition
    ? { ...problem, severity: "note", message: `The kubelet will not start if ${condition}: ${cause}.` }
    : problem;
}

export function* checkKubelet(node: NodeView): Iterable<Problem> {
  const obstacles = [...sysctlObstacles(node), ...swapObstacles(node)];
  if (hasOwnUnit(node)) yield* checkFlags(node);
  if (obstacles.length === 0 && !isConfigured(node)) return;
  yield* checkUnreadFiles(node);
  const kubelet = yield* readKubelet(node);
  if (!kubelet) return;

  const unlessFlags = kubelet.hasOwnFlags ? "no flag of its unit replaces the setting" : undefined;
  const rules = [...SETTING_RULES, ...RESOURCE_RULES, ...(bootsCgroupV1(node) ? [checkCgroupV1] : [])];
  for (const rule of rules) {
    for (const { cause, fix, paths, noteCode } of rule(kubelet)) {
      const location = kubelet.blame(paths);
      if (!location) continue;
      yield noteCode
        ? { severity: "note", code: noteCode, location, message: cause, fix }
        : noteIf(unlessFlags, location, cause, fix);
    }
  }
  for (const { setting, location, cause, fix, condition } of obstacles) {
    if (location && kubelet.settings[setting]) yield noteIf(condition ?? unlessFlags, location, cause, fix);
  }
}
