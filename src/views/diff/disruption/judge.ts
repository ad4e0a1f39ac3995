// What a running node does about each difference.
import { posix } from "node:path";
import { parse, TomlError } from "smol-toml";
import { REGISTRIES_CONF } from "../../../engine/controller/generators/runtime/template-files";
import { listAt, textAt, type Value, valueAt } from "../../../formats/go/value";
import type { IgnitionConfig } from "../../../formats/ignition/types";
import type { Step } from "../../../releases/behaviour/nodes";
import type { Release } from "../../../releases/release";
import { type Action, type Change, type ChangeKind, type Consequence, type Difference, worstOf } from "../result";
import { fileText } from "../../file-contents";
import { defaultRule, type DisruptionPolicy, type DisruptionRule } from "./policy";
import { isMarked, type SecretMarks } from "../../../model/secrets/marks";
import { blockingFiles, usersObstacle } from "../../../engine/controller/running/reconcile";

export interface ConfigUpdate {
  readonly before: IgnitionConfig;
  readonly after: IgnitionConfig;
  readonly release: Release;
  readonly policy: DisruptionPolicy;
  /** There is no other node to move pods to, so none is drained. */
  readonly singleNode: boolean;
  /** What a reason may not quote. */
  readonly hidden?: SecretMarks;
}

const ALWAYS_REBOOT: readonly ChangeKind[] = [
  "kernel-arguments",
  "extensions",
  "kernel-type",
  "os-image",
  "containerfile",
];

const ACTION_OF: Readonly<Record<Step["type"], Action>> = {
  None: "none",
  DaemonReload: "reload",
  Reload: "reload",
  Special: "reload",
  Restart: "restart",
  Drain: "drain",
  Reboot: "reboot",
};

const rebooting = (reason: string): DisruptionRule => ({ steps: [{ type: "Reboot" }], reason });
const harmless = (reason: string): DisruptionRule => ({ steps: [], reason });

/** The policy with the longest path that is the file's, or a folder above it. */
function fileRule(path: string, { policy, release: { nodes } }: ConfigUpdate): DisruptionRule | undefined {
  const exact = policy.files.get(path);
  if (exact) return exact;
  const folder = posix.dirname(path);
  const fixed = nodes.folderRules[folder];
  if (!nodes.policiesCoverFolders) return fixed && defaultRule(folder, fixed);
  const above = [...policy.files].filter(([prefix]) =>
    path.startsWith(`${posix.normalize(prefix).replace(/\/$/, "")}/`),
  );
  return above.sort(([a], [b]) => b.length - a.length)[0]?.[1];
}

function disruptionRuleFor({ kind, name, reboots }: Difference, update: ConfigUpdate): DisruptionRule {
  const { policy } = update;
  if (kind === "file") return fileRule(name, update) ?? rebooting("no policy covers this path");
  if (kind === "unit") return policy.units.get(name) ?? rebooting("no policy covers this unit");
  if (kind === "user") return policy.passwd;
  if (kind === "manifest" && reboots === false) return harmless("nodes get it outside their configs");
  if (kind === "manifest") return rebooting("assumed, as the worst case: only a render shows what it does");
  if (kind === "tuning") {
    return reboots
      ? rebooting("the running cluster makes kernel arguments or files of it, in a later config")
      : harmless("TuneD applies it to a running node");
  }
  if (ALWAYS_REBOOT.includes(kind)) return rebooting("it takes effect only at boot");
  if (name === "systemd.units" && !policy.isEnabled) return rebooting("this release compares the whole list of units");
  return harmless("a running node does not act on it");
}

/** Spells out the `Special` step of registries.conf. */
function withRegistriesSteps(rule: DisruptionRule, { before, after, hidden = [] }: ConfigUpdate): DisruptionRule {
  if (!rule.steps.some(({ type }) => type === "Special")) return rule;
  const hazard = registriesHazard(fileText(before, REGISTRIES_CONF), fileText(after, REGISTRIES_CONF));
  const cause = isMarked(REGISTRIES_CONF, hidden) ? "the file is marked secret, so the cause is hidden" : hazard;
  const reload: Step = { type: "Reload", service: "crio.service" };
  return hazard
    ? { steps: [{ type: "Drain" }, reload], reason: `unsafe for running pods: ${cause}` }
    : { steps: [reload], reason: "safe for running pods: nothing is taken away, and new mirrors are digest-only" };
}

function wordsFor(step: Step): string {
  if (step.type === "DaemonReload") return "reload systemd";
  return "service" in step ? `${ACTION_OF[step.type]} ${step.service}` : ACTION_OF[step.type];
}

export function consequenceOf({ steps, reason }: DisruptionRule, singleNode: boolean): Consequence {
  const drains = !singleNode && steps.some(({ type }) => type === "Drain" || type === "Reboot");
  const others = steps.filter(({ type }) => type !== "None" && type !== "Drain");
  const taken: Step[] = drains ? [{ type: "Drain" }, ...others] : others;
  const isSpared = singleNode && steps.some(({ type }) => type === "Drain");
  return {
    action: worstOf(taken.map(({ type }) => ({ action: ACTION_OF[type] }))),
    steps: taken.map(wordsFor),
    reason: isSpared ? `${reason}; a single node is never drained` : reason,
  };
}

export function judge(differences: readonly Difference[], update: ConfigUpdate): Change[] {
  if (differences.length === 0) return [];
  const blocking = blockingFiles(update.after);
  const changedFiles = new Set(differences.filter(({ kind }) => kind === "file").map(({ name }) => name));
  const details = ["unchanged, but it blocks every update"];
  const unchanged = [...blocking.keys()]
    .filter((path) => !changedFiles.has(path))
    .map((name): Difference => ({ kind: "file", name, change: "changed", details }));

  return [...differences, ...unchanged].map((difference) => {
    const { kind, name } = difference;
    if (kind === "ignition" && update.policy.waived.includes(name)) {
      return { ...difference, action: "none", steps: [], reason: "waived by your policy: only new nodes get it" };
    }
    const reason = kind === "file" ? blocking.get(name) : obstacleTo(difference, update.after);
    if (reason) return { ...difference, action: "irreconcilable", steps: [], reason };
    const rule = withRegistriesSteps(disruptionRuleFor(difference, update), update);
    return { ...difference, ...consequenceOf(rule, update.singleNode) };
  });
}

/** One reboot stands in for every other step, and a refused update takes none. */
export function verdictOf(changes: readonly Change[]): Omit<Consequence, "reason"> {
  const action = worstOf(changes);
  const deciding =
    action === "reboot" || action === "irreconcilable" ? changes.filter((c) => c.action === action) : changes;
  const steps = new Set(deciding.flatMap(({ steps }) => steps));
  return { action, steps: [...(steps.delete("drain") ? ["drain"] : []), ...steps] };
}

// The changes that a running node refuses, by upstream's isConfigReconcilable.

const FIRST_BOOT_SECTIONS = ["kernelArguments", "storage.disks", "storage.filesystems", "storage.raid"];

/** Why a running node refuses a difference other than a file's; undefined if it does not. */
function obstacleTo({ kind, name }: Difference, after: IgnitionConfig): string | undefined {
  const concerns = (entry: Difference["kind"], list: string): boolean =>
    kind === entry || (kind === "order" && name === list);
  const fixed = (subject: string): string => `${subject} can be set only when a node first boots`;
  if (kind === "fips") return fixed("FIPS mode");
  if (kind === "ignition" && FIRST_BOOT_SECTIONS.includes(name)) return fixed(`Ignition's ${name}`);
  if (concerns("group", "passwd.groups")) return fixed("groups");
  if (concerns("directory", "storage.directories")) return fixed("directories");
  if (concerns("link", "storage.links")) return after.storage?.links && fixed("links");
  return concerns("user", "passwd.users") ? usersObstacle(after.passwd?.users) : undefined;
}

// Whether running pods can stay through a change of registries.conf, by upstream's isSafeContainerRegistryConfChanges.

const FIXED_KEYS = ["prefix", "location", "blocked", "insecure"];

function registriesOf(conf: unknown): Map<string, Value> {
  const scopeOf = (registry: Value): string => textAt(registry, "prefix") || (textAt(registry, "location") ?? "");
  return new Map(listAt(conf, "registry").map((registry) => [scopeOf(registry), registry]));
}

/** Each mirror's location, with its `pull-from-mirror`. */
function mirrorsOf(registry: Value): Map<string, string> {
  const mirrors = listAt(registry, "mirror");
  return new Map(mirrors.map((entry) => [textAt(entry, "location") ?? "", textAt(entry, "pull-from-mirror") ?? ""]));
}

function isByDigest(registry: Value): boolean {
  return valueAt(registry, "mirror-by-digest-only") === true;
}

function newRegistryHazard(scope: string, registry: Value): string | undefined {
  const pulls = [...mirrorsOf(registry).values()];
  // With mirrors, allDigestOnlyMirror asks each of them and overlooks mirror-by-digest-only.
  const isSafe = pulls.length === 0 ? isByDigest(registry) : pulls.every((pull) => pull === "digest-only");
  return isSafe ? undefined : `the registry ${scope} is new, and has more than digest-only mirrors`;
}

function keptRegistryHazard(scope: string, before: Value, after: Value): string | undefined {
  const key = FIXED_KEYS.find((key) => (valueAt(before, key) || "") !== (valueAt(after, key) || ""));
  if (key) return `${key} changes for the registry ${scope}`;
  const [old, fresh] = [mirrorsOf(before), mirrorsOf(after)];
  const lost = [...old.keys()].find((location) => !fresh.has(location));
  if (lost !== undefined) return `the mirror ${lost} is removed`;
  const [widened] =
    [...fresh].find(([location, pull]) => {
      if (pull === "digest-only") return false;
      return old.has(location) ? old.get(location) !== pull : !isByDigest(after);
    }) ?? [];
  return widened === undefined ? undefined : `the mirror ${widened} now serves tags`;
}

function hazardBetween(before: unknown, after: unknown): string | undefined {
  const searched = (conf: unknown): readonly Value[] => listAt(conf, "unqualified-search-registries");
  if (searched(before).some((name, index) => name !== searched(after)[index])) {
    return "the search registries change, other than at their end";
  }
  const [old, fresh] = [registriesOf(before), registriesOf(after)];
  const removed = [...old.keys()].find((scope) => !fresh.has(scope));
  if (removed !== undefined) return `the registry ${removed} is removed`;
  const hazards = [...fresh].map(([scope, registry]) => {
    const kept = old.get(scope);
    return kept === undefined ? newRegistryHazard(scope, registry) : keptRegistryHazard(scope, kept, registry);
  });
  return hazards.find(Boolean);
}

/** Why the change needs a drain; undefined if it is safe. */
function registriesHazard(before: string, after: string): string | undefined {
  try {
    return hazardBetween(parse(before), parse(after));
  } catch (error) {
    if (error instanceof TomlError) return "one side is not valid TOML, which stops the update";
    throw error;
  }
}
