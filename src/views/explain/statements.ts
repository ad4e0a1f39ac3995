// What each MachineConfig of a pool says about a path, a unit, an argument or a setting.
import type { Directory, File, IgnitionConfig, Link, Unit } from "../../formats/ignition/types";
import type { MachineConfigSpec } from "../../model/machine-config";
import { ignitionOf } from "../../engine/controller/pools/ignition-of";
import { imageSetter } from "../../engine/controller/pools/merge";
import { SPECIAL_KERNELS } from "../../engine/controller/pools/validate";
import type { Release } from "../../releases/release";
import { redactArgument, redactText } from "../../model/secrets/redact";
import type { SecretMarks } from "../../model/secrets/marks";
import { octal } from "../diff/compare/fields";
import type { Member } from "../source/types";
import type { Aspect, Statement } from "./writers";

type Said = Pick<Statement, "aspects" | "shape">;

const aspect = (key: string, isSet: unknown, label = key): Aspect[] => (isSet === undefined ? [] : [{ key, label }]);

/** An entry that only names a thing still makes it exist. */
const orEntry = (aspects: readonly Aspect[], noun: string): readonly Aspect[] =>
  aspects.length ? aspects : aspect(noun, true);

function pathAspects({ storage }: IgnitionConfig, path: string): Said | undefined {
  const lists = { file: storage?.files, directory: storage?.directories, link: storage?.links };
  for (const [shape, list] of Object.entries<readonly (File & Directory & Link)[] | undefined>(lists)) {
    const entry = list?.find((entry) => entry.path === path);
    if (!entry) continue;
    const aspects = [
      ...aspect("contents", entry.contents?.source),
      ...(entry.append ? [{ label: "appended contents" }] : []),
      ...aspect("target", entry.target, `link to ${entry.target}`),
      ...aspect("mode", entry.mode, `mode ${octal(entry.mode ?? 0)}`),
      ...aspect("user", entry.user),
      ...aspect("group", entry.group),
    ];
    return { shape, aspects: orEntry(aspects, shape) };
  }
  return undefined;
}

/** A statement for each file that writes to the unit: several templates may go into one MachineConfig's. */
function statementsOnUnit(member: Member, unit: Unit, onlyDropIn: string | undefined): Statement[] {
  const { name, contents, enabled, mask, dropins = [] } = unit;
  const own = [
    ...aspect("contents", contents),
    ...aspect("enabled", enabled, enabled ? "enabled" : "disabled"),
    ...aspect("mask", mask, mask ? "masked" : "unmasked"),
  ];
  const source = member.origin.units?.[name];
  const statements = new Map<string | undefined, Statement>();
  if (onlyDropIn === undefined && (own.length > 0 || dropins.length === 0)) {
    statements.set(source?.file, { member, source, aspects: orEntry(own, "unit") });
  }
  for (const dropIn of dropins.filter(({ name }) => onlyDropIn === undefined || name === onlyDropIn)) {
    const place = member.origin.dropIns?.[`${name}.d/${dropIn.name}`] ?? source;
    const statement = statements.get(place?.file) ?? { member, source: place, aspects: [] };
    // A drop-in that is named without contents keeps those that it had.
    const said = aspect(`drop-in ${dropIn.name}${dropIn.contents === undefined ? " (no contents)" : ""}`, true);
    statements.set(place?.file, { ...statement, aspects: [...statement.aspects, ...said] });
  }
  return [...statements.values()];
}

export function pathStatements(members: readonly Member[], path: string, release: Release): Statement[] {
  return members.flatMap((member) => {
    const source = member.origin.paths?.[path];
    const config = source && ignitionOf(member.component(), release);
    const said = config && pathAspects(config, path);
    return said ? [{ member, source, ...said }] : [];
  });
}

export function unitStatements(
  members: readonly Member[],
  name: string,
  release: Release,
  dropIn?: string,
): Statement[] {
  return members.flatMap((member) => {
    const { units = {} } = member.origin;
    if (!Object.hasOwn(units, name)) return [];
    const unit = ignitionOf(member.component(), release)?.systemd?.units?.find((unit) => unit.name === name);
    return unit ? statementsOnUnit(member, unit, dropIn) : [];
  });
}

/** The best known of the kernel arguments that TuneD makes of a profile's settings. */
const TUNED_ARGUMENTS: Readonly<Record<string, readonly string[]>> = {
  "cpu.isolated": ["isolcpus", "nohz_full", "rcu_nocbs", "systemd.cpu_affinity"],
  "hugepages.defaultHugepagesSize": ["default_hugepagesz"],
  "hugepages.pages": ["hugepages", "hugepagesz"],
};

/** `subject` is an argument, the key before its `=`, or `kernelArguments` for all. */
export function argumentStatements(members: readonly Member[], subject: string, marks: SecretMarks): Statement[] {
  const matches = (entry: string): boolean =>
    subject === "kernelArguments" ||
    [entry, ...entry.split(/\s+/)].some((word) => word === subject || word.startsWith(`${subject}=`));
  return members.flatMap((member) => {
    const places = member.origin.kernelArguments;
    const entries = places ? (member.component().value.spec?.kernelArguments ?? []) : [];
    const found = [...entries.entries()].filter(([, entry]) => matches(entry));
    const aspects = found.map(([, entry]) => ({ label: redactArgument(entry, marks) }));
    const own = found[0] ? [{ member, source: places?.[found[0][0]], aspects }] : [];
    const later = (member.origin.later ?? []).filter(
      ({ name, value, reboots }) =>
        name === subject ||
        TUNED_ARGUMENTS[name]?.includes(subject) ||
        (reboots && matches(name === "additionalKernelArgs" ? value : "")),
    );
    const laterAspects = ({ name, value }: (typeof later)[number]): Aspect[] => [
      { label: `${name}: ${value}, once the node runs` },
    ];
    return [...own, ...later.map((setting) => ({ member, source: setting.source, aspects: laterAspects(setting) }))];
  });
}

export function imageStatements(members: readonly Member[], release: Release): Statement[] {
  return members
    .filter(({ origin }) => origin.osImageURL)
    .map((member) => ({
      member,
      source: member.origin.osImageURL,
      aspects: aspect("image", true, redactText(member.component().value.spec?.osImageURL ?? "")),
      isIgnored: !imageSetter([member.component()], "osImageURL", release),
    }));
}

function settingAspects(spec: MachineConfigSpec, config: IgnitionConfig | undefined, subject: string): Aspect[] {
  const { kernelType = "", fips, extensions } = spec;
  if (subject === "kernelType") return SPECIAL_KERNELS.includes(kernelType) ? aspect(subject, true, kernelType) : [];
  if (subject === "fips") return fips ? [{ label: "fips: true" }] : [];
  const user = config?.passwd?.users?.find(({ name }) => name === subject);
  return [
    ...(extensions ?? []).filter((name) => [name, "extensions"].includes(subject)).map((label) => ({ label })),
    ...(user?.sshAuthorizedKeys ? [{ label: "SSH keys" }] : []),
    ...aspect("password hash", user?.passwordHash),
  ];
}

/** `subject` is `kernelType`, `fips`, `extensions`, one extension, or a user. */
export function settingStatements(members: readonly Member[], subject: string, release: Release): Statement[] {
  return members.flatMap((member) => {
    const component = member.component();
    const aspects = settingAspects(component.value.spec ?? {}, ignitionOf(component, release), subject);
    const source = subject === "kernelType" ? member.origin.kernelType : undefined;
    return aspects.length > 0 ? [{ member, source, aspects }] : [];
  });
}
