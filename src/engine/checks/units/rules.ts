// What systemd, or the daemon's `systemctl enable`, makes of one whole unit.
import {
  commandsOf,
  escapePath,
  isTrue,
  isUnitName,
  stemOf,
  typeOf,
  unescapePath,
} from "../../../formats/systemd/unit-file";
import { valueProblem } from "../../../formats/systemd/values";
import type { Location } from "../../../model/diagnostics/location";
import type { NodeView, Problem } from "../node";
import {
  blame,
  isEnabled,
  isSometimes,
  mayExist,
  lastOf,
  listOf,
  type LoadedUnit,
  namesIn,
  releaseUnits,
  type Setting,
  usersUnits,
} from "./load";
import { checkUnitNames } from "./names";

/** Why systemd will not load a unit, the fix, and the settings to blame, likeliest first. */
type UnitFault = readonly [cause: string, fix: string, ...blamed: (Setting | undefined)[]];

/** mount_point_is_api and mount_point_ignore. */
const API_MOUNT =
  /^\/(?:dev(?:\/(?:pts|shm|console))?|proc(?:\/(?:kmsg|sys))?|run(?:\/host(?:\/.*)?)?|sys(?:\/fs\/(?:bpf|cgroup(?:\/.*)?|pstore|selinux)|\/kernel\/security|\/firmware\/efi\/efivars)?)$/;

const TWO_COMMANDS = "it has more than one ExecStart=, which only Type=oneshot may";
const CLEAR_FIRST = "Put an empty 'ExecStart=' line before this one, to clear the earlier command.";

function serviceFault(unit: LoadedUnit): UnitFault | undefined {
  const starts = listOf(unit, "ExecStart").flatMap((setting) => commandsOf(setting.value)?.map(() => setting) ?? []);
  const [stated, restart, exitType] = ["Type", "Restart", "ExitType"].map((key) => lastOf(unit, key));
  const type = stated?.value ?? (lastOf(unit, "BusName") ? "dbus" : starts.length > 0 ? "simple" : "oneshot");
  if (starts.length === 0) {
    const hasAction = (lastOf(unit, "SuccessAction")?.value ?? "none") !== "none";
    const onlyStops = lastOf(unit, "ExecStop") && isTrue(lastOf(unit, "RemainAfterExit")?.value);
    const fix = "Add ExecStart=. A unit that only stops something needs Type=oneshot and RemainAfterExit=yes.";
    const cleared = unit.settings.findLast(({ key }) => key === "ExecStart");
    if (type !== "oneshot" || !(hasAction || onlyStops)) return ["it has no ExecStart=", fix, cleared, stated];
  }
  if (type !== "oneshot" && starts.length > 1) {
    const fix = starts[0]?.text === starts[1]?.text ? "Set Type=oneshot, or use ExecStartPre=." : CLEAR_FIRST;
    return [TWO_COMMANDS, fix, starts[1], stated, starts[0]];
  }
  if (type === "oneshot" && restart && ["always", "on-success"].includes(restart.value)) {
    return [
      `Type=oneshot cannot have Restart=${restart.value}`,
      "Use Restart=on-failure, or a timer.",
      restart,
      stated,
    ];
  }
  if (type === "oneshot" && exitType?.value === "cgroup") {
    return ["Type=oneshot cannot have ExitType=cgroup", "Remove one of the two.", exitType, stated];
  }
  if (type === "dbus" && !lastOf(unit, "BusName"))
    return ["Type=dbus needs BusName=", "Add it, or use another type.", stated];
  return undefined;
}

/** A mount, automount or swap unit is named after its path. */
function nameFault({ name, type }: LoadedUnit, path: Setting | undefined): UnitFault | undefined {
  if (!path || path.value.includes("%") || !path.value.startsWith("/")) return undefined;
  const wanted = `${escapePath(path.value)}.${type}`;
  return wanted === name ? undefined : [`its name is not that of its ${path.key}= path`, `Name it ${wanted}.`, path];
}

function mountFault(unit: LoadedUnit): UnitFault | undefined {
  const where = lastOf(unit, "Where");
  if (API_MOUNT.test(unescapePath(stemOf(unit.name)))) {
    return ["systemd mounts that path itself", "Remount it from a service instead.", where];
  }
  return nameFault(unit, where) ?? lacking(unit, /^What$/, "What=");
}

function lacking(unit: LoadedUnit, keys: RegExp, example: string): UnitFault | undefined {
  return listOf(unit, keys).length > 0 ? undefined : [`it has no ${example}`, "Add one."];
}

function socketFault(unit: LoadedUnit): UnitFault | undefined {
  const accept = lastOf(unit, "Accept");
  const other = listOf(unit, /^Listen/).find(({ key }) => !/Stream|Sequential/.test(key)) ?? lastOf(unit, "Service");
  if (other && isTrue(accept?.value)) return [`Accept=yes cannot go with ${other.key}=`, "Remove one.", accept, other];
  return lacking(unit, /^Listen/, "ListenStream= or other address");
}

/** systemd's service_verify, and its like for the other types. */
const FAULTS: Readonly<Record<string, (unit: LoadedUnit) => UnitFault | undefined>> = {
  service: serviceFault,
  mount: mountFault,
  socket: socketFault,
  automount: (unit) => nameFault(unit, lastOf(unit, "Where")),
  swap: (unit) => nameFault(unit, lastOf(unit, "What")),
  path: (unit) => lacking(unit, /^(?:Path[A-Z]|DirectoryNotEmpty)/, "PathChanged= or other path"),
  timer: (unit) => lacking(unit, /^On(?:Calendar|\w+Sec|\w+Change)$/, "OnCalendar= or other time"),
  slice: ({ name }) =>
    /^-[^.]|--|[^-]-\.slice$/.test(name) ? ["a '-' in its name has no part beside it", "Rename it."] : undefined,
};

/** Of a unit whose file is the OS's, we know at most that it has one command already. */
function dropinFault(unit: LoadedUnit): UnitFault | undefined {
  const [type, first] = [lastOf(unit, "Type"), unit.settings.find(({ key }) => key === "ExecStart")];
  if (!type || type.text || !first?.value) return undefined;
  if (listOf(unit, "ExecStart")[0] !== first) return undefined;
  return [TWO_COMMANDS, CLEAR_FIRST, first];
}

/** unit_name_is_valid and unit_type_may_template, before the type's own rules. */
function* checkLoading(unit: LoadedUnit): Iterable<Problem> {
  const { name, type, contents, entry, texts } = unit;
  if (contents?.isUsers && (!isUnitName(name) || (name.includes("@") && /mount|swap|slice/.test(type)))) {
    const message = `systemd takes no unit with the name ${JSON.stringify(name)}.`;
    const fix = "Use only letters, digits and ':', '-', '_', '.' or '\\'. `systemd-escape` gives a name for any text.";
    return yield { code: "unit-refused", location: (entry?.by("name") ?? contents).at(), message, fix };
  }
  if (unit.isBroken || contents?.read() === "") return;
  const fault = contents ? FAULTS[type]?.(unit) : dropinFault(unit);
  if (!fault) return;
  const [cause, fix, ...blamed] = fault;
  const location = blame(...blamed) ?? texts.find((text) => text.isUsers)?.at();
  const message = `systemd refuses ${JSON.stringify(name)}: ${cause}.`;
  if (location) yield { code: "unit-refused", location, message, fix };
}

/** Why `systemctl enable` fails on a unit's [Install] section (install_info_symlink_wants and _alias). */
function installFault(unit: LoadedUnit): UnitFault | undefined {
  for (const setting of unit.settings.filter(({ key }) => /^(?:WantedBy|RequiredBy|Alias)$/.test(key))) {
    const problem = valueProblem("units", setting.value, 257);
    if (problem) return [`${setting.key}= ${problem.cause}`, problem.fix ?? "Correct the name.", setting];
  }
  const alias = listOf(unit, "Alias").find((setting) =>
    namesIn(setting, unit).some((name) => typeOf(name) !== unit.type),
  );
  if (alias) return ["an alias must have the unit's own type", `End it with .${unit.type}.`, alias];
  if (!unit.name.includes("@.") || lastOf(unit, "DefaultInstance")) return undefined;
  const wanter = listOf(unit, /^(?:Wanted|Required)By$/).find(({ value }) =>
    value.split(/\s+/).some((name) => !name.includes("@")),
  );
  return wanter && ["it is a template, and names no instance", "Enable an instance, or add DefaultInstance=.", wanter];
}

/** The daemon's writeUnits, which fails when `systemctl enable` or `disable` does. */
function* checkEnabling(unit: LoadedUnit, node: NodeView): Iterable<Problem> {
  const { name, entry, contents } = unit;
  if (!entry) return;
  const failing = (location: Location | undefined, cause: string, fix: string): Problem => {
    const message = `The node's daemon cannot enable ${JSON.stringify(name)}, and degrades: ${cause}.`;
    return { code: "unit-not-enabled", location, message, fix };
  };
  const { enabled, mask, contents: given } = entry.value;
  const author = [entry.by("mask"), entry.by("enabled")].find(({ isUsers }) => isUsers);
  const isCertain = releaseUnits().has(name) && !isSometimes(unit, node);
  if (mask) {
    const fix = "Set 'enabled: false' beside 'mask: true'.";
    if (author && (enabled ?? (isCertain && isEnabled(unit)))) yield failing(author.at(), "it is masked too", fix);
  } else if (enabled && contents) {
    const [cause, fix, setting] = installFault(unit) ?? [];
    const location = blame(setting);
    if (cause && fix && location) yield failing(location, cause, fix);
  } else if (enabled !== undefined && entry.by("enabled").isUsers && !mayExist(name, node)) {
    const [location, fix] = [entry.by("enabled").at(), "Give the unit its contents, or check its name."];
    const skips = node.release.nodes.skipsMissingUnits;
    if (enabled && given === "" && !skips) return yield failing(location, "it writes no file for empty contents", fix);
    const outcome = skips ? "skips it" : `cannot ${enabled ? "enable" : "disable"} it, and degrades`;
    const message = `${JSON.stringify(name)} has no contents. Unless the OS image has it, the node's daemon ${outcome}.`;
    if (enabled || !skips) yield { severity: "note", code: "unit-not-enabled", location, message, fix };
  }
}

export function* checkUnits(node: NodeView): Iterable<Problem> {
  for (const unit of usersUnits(node)) {
    if (!unit.entry?.value.mask) {
      yield* unit.problems;
      yield* checkLoading(unit);
    }
    yield* checkEnabling(unit, node);
  }
  yield* checkUnitNames(node);
}
