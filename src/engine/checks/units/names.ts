// Names that lead nowhere: of units that are masked or missing, and of files that systemd does not read.
// We cannot list all of the OS's units, so a missing one is only ever a note.
import { once } from "../../../formats/memo";
import { stemOf } from "../../../formats/systemd/unit-file";
import type { Location } from "../../../model/diagnostics/location";
import { usersPrograms } from "../daemon/os";
import { type NodeView, type Problem } from "../node";
import { blame, isEnabled, knownUnits, lastOf, type LoadedUnit, loaderOf, mayExist, namesIn, usersUnits } from "./load";

const NEEDS = /^(?:Requires|Requisite|BindsTo|Unit)$/;
const KUBELET = "kubelet.service";
const STARTS = /^(?:Wants|Requires|BindsTo|Upholds|Unit)$/;
const STARTS_KUBELET = /\bsystemctl\b[^\n;|&]{0,200}\b(?:(?:re)?start|enable)\b[^\n;|&]{0,200}\bkubelet\b/;
const NAMES_UNITS = /^(?:Requires|Requisite|BindsTo|Unit|Wants|After|Before|WantedBy|RequiredBy)$/;
const IN_DROPIN_FOLDER = /^\/etc\/systemd\/system\/[^/]+\.d\/([^/]+)$/;

const lettersOf = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");
const byLetters = once(() => new Map([...knownUnits().keys()].map((name) => [lettersOf(name), name])));

/** One character is added, dropped or changed. */
function isOneSlip(a: string, b: string): boolean {
  if (Math.abs(a.length - b.length) > 1) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const rest = Math.max(a.length, b.length) - same - 1;
  return a.slice(a.length - rest) === b.slice(b.length - rest);
}

/** The well-known unit that a name is one slip away from. */
function meantBy(name: string, { units }: NodeView): string | undefined {
  if (units.get(name)?.contents || knownUnits().has(name)) return undefined;
  return byLetters().get(lettersOf(name)) ?? [...knownUnits().keys()].find((known) => isOneSlip(name, known));
}

function missing(location: Location | undefined, subject: string, name: string, meant: string | undefined): Problem {
  return {
    severity: "note",
    code: "unit-dependency",
    location,
    message: `${subject} ${JSON.stringify(name)}, and the config has no such unit.`,
    fix: meant ? `Did you mean ${meant}?` : "Add that unit, unless the OS image has it.",
  };
}

function* checkMissing(unit: LoadedUnit, node: NodeView): Iterable<Problem> {
  const title = JSON.stringify(unit.name);
  for (const setting of unit.settings.filter(({ key, text }) => text?.isUsers && NAMES_UNITS.test(key))) {
    for (const name of namesIn(setting, unit).filter((other) => !/[@%]/.test(other))) {
      const meant = meantBy(name, node);
      if (!meant && (!NEEDS.test(setting.key) || mayExist(name, node))) continue;
      yield missing(blame(setting), `In ${setting.key}=, ${title} names`, name, meant);
    }
  }
  const started = `${stemOf(unit.name)}.service`;
  if (
    unit.contents?.isUsers &&
    /^(?:timer|path)$/.test(unit.type) &&
    !lastOf(unit, "Unit") &&
    !mayExist(started, node)
  ) {
    yield missing(unit.contents.at(), `${title} starts`, started, undefined);
  }
  const [dropin] = unit.contents ? [] : unit.texts;
  const meant = dropin?.isUsers ? meantBy(unit.name, node) : undefined;
  if (meant) yield missing((unit.entry?.by("name") ?? dropin)?.at(), "This drop-in is for", unit.name, meant);
}

/** transaction_add_job_and_dependencies fails on a masked unit that is needed, but not on one that is wanted. */
function* checkMasks(users: readonly LoadedUnit[], node: NodeView): Iterable<Problem> {
  const masks = new Map(
    users.flatMap(({ name, entry }) => (entry?.value.mask ? [[name, entry.by("mask")] as const] : [])),
  );
  if (masks.size === 0) return;
  for (const unit of [...new Set([...node.units.keys(), ...knownUnits().keys()])].map(loaderOf(node))) {
    if (masks.has(unit.name) || !(unit.contents?.isUsers || isEnabled(unit))) continue;
    for (const setting of unit.settings.filter(({ key }) => NEEDS.test(key))) {
      for (const name of namesIn(setting, unit).filter((other) => masks.has(other))) {
        const message = `${JSON.stringify(unit.name)} cannot start: it needs ${JSON.stringify(name)}, which is masked.`;
        const location = blame(setting) ?? masks.get(name)?.at();
        yield { code: "unit-dependency", location, message, fix: "Remove the mask, or what needs the unit." };
      }
    }
  }
}

/**
 * The daemon's writeUnits disables or masks the kubelet like any unit, and no unit of upstream's templates/ pulls it in.
 * CRI-O needs no such rule: the kubelet requires it, so it starts though disabled, and `checkMasks` finds its mask.
 */
function* checkKubeletStarts(users: readonly LoadedUnit[], node: NodeView): Iterable<Problem> {
  const entry = node.units.get(KUBELET)?.entry;
  if (!entry || (!entry.value.mask && entry.value.enabled !== false)) return;
  const pullsItIn = (unit: LoadedUnit): boolean =>
    isEnabled(unit) &&
    unit.settings.some((setting) => STARTS.test(setting.key) && namesIn(setting, unit).includes(KUBELET));
  const [key, state] = entry.value.mask ? ["mask", "masked"] : ["enabled", "disabled"];
  const isStartedOtherwise = (): boolean =>
    users.some(pullsItIn) || usersPrograms(node).some(({ read }) => STARTS_KUBELET.test(read() ?? ""));
  if (!entry.by(key).isUsers || (key === "enabled" && isStartedOtherwise())) return;
  yield {
    code: "kubelet-not-started",
    location: entry.by(key).at(),
    message: `"${KUBELET}" is ${state}, so the node stays NotReady after it boots, and no later config can reach it.`,
    fix: "Leave out 'enabled' and 'mask' for this unit. A drop-in needs neither.",
  };
}

/** unit_file_find_dropin_paths lists only *.conf. A file there may also be one that the unit reads, such as its environment. */
function* checkDropinNames(node: NodeView): Iterable<Problem> {
  for (const [path, file] of node.files) {
    const name = file.isUsers ? IN_DROPIN_FOLDER.exec(path)?.[1] : undefined;
    if (!name || name.endsWith(".conf") || !/^\[(?:Unit|Service)\]/m.test(file.contents.read() ?? "")) continue;
    const message = `systemd ignores ${JSON.stringify(path)}: a drop-in's name must end in .conf.`;
    yield { code: "unit-file-ignored", location: file.by("path").at(), message, fix: "Rename it." };
  }
}

export function* checkUnitNames(node: NodeView): Iterable<Problem> {
  const users = usersUnits(node);
  for (const unit of users) yield* checkMissing(unit, node);
  yield* checkMasks(users, node);
  yield* checkKubeletStarts(users, node);
  yield* checkDropinNames(node);
}
