// A pool's units as systemd loads them: each one's file and drop-ins, read into the settings that take effect.
import { once, perKey, perObject } from "../../../formats/memo";
import { compareStrings } from "../../../formats/go/strings";
import { UNIT_FOLDER } from "../../../formats/ignition/rules/nodes";
import { keysOf, sectionsOf } from "../../../formats/systemd/keys";
import { stemOf, type SystemdVersion, typeOf, type UnitLine, unitLines } from "../../../formats/systemd/unit-file";
import { valueProblem } from "../../../formats/systemd/values";
import type { Location } from "../../../model/diagnostics/location";
import { nearest } from "../../../model/diagnostics/wording";
import { mayBeShipped, OS_UNITS, RELEASE_UNITS, systemdOf } from "../../../releases/node-programs";
import { type NodeText, type NodeUnit, type NodeView, type Problem } from "../node";

export interface Setting {
  readonly key: string;
  readonly value: string;
  /** Absent for a unit that we know only from our tables. */
  readonly text?: NodeText;
  readonly line: number;
}

export interface LoadedUnit extends Omit<NodeUnit, "dropins"> {
  readonly type: string;
  /** Its file first, if the config has it. */
  readonly texts: readonly NodeText[];
  /** In order, without those that systemd passes over. */
  readonly settings: readonly Setting[];
  /** What is wrong with single lines of the user's. */
  readonly problems: readonly Problem[];
  /** One of those makes systemd give up. */
  readonly isBroken: boolean;
}

type Parsed = Pick<LoadedUnit, "settings" | "problems" | "isBroken">;

function tableOf(rows: string): Map<string, Setting[]> {
  const table = new Map<string, Setting[]>();
  let settings: Setting[] = [];
  for (const word of rows.match(/\S+/g) ?? []) {
    const [key = "", value] = word.split("=");
    if (value === undefined) table.set(key, (settings = []));
    else settings.push({ key, value: value.replaceAll(",", " "), line: 0 });
  }
  return table;
}

export const releaseUnits = once(() => tableOf(RELEASE_UNITS));
export const knownUnits = once(() => tableOf(RELEASE_UNITS + OS_UNITS));

/** How a message names a unit file or drop-in. */
function titleOf({ path }: NodeText): string {
  return JSON.stringify(path.slice(UNIT_FOLDER.length + 1));
}

/** A line that continues another may be a secret, so only what looks like a key or a section is quoted. */
const LOOKS_LIKE_KEY = /^(?:[A-Z][a-z]{2,12}){1,5}$/;

function unknownKey(key: string, section: string, type: string, version: SystemdVersion): [string, string] {
  const meant = nearest(key, keysOf(section, version).keys());
  const cause = `[${section}] has no ${meant || LOOKS_LIKE_KEY.test(key) ? `key ${key}` : "such key"}`;
  const home = sectionsOf(type).find((other) => keysOf(other, version).has(key));
  if (home) return [cause, `Move it to [${home}].`];
  if (keysOf(section, 257).has(key)) return [`${cause} on RHEL 9`, "Remove it until the pool runs RHEL 10."];
  return [cause, meant ? `Did you mean ${meant}?` : "Remove it, or end the line before it with a backslash."];
}

/** A text that is no unit at all has a problem in every line. */
const MOST_PROBLEMS = 100;

function parse(text: NodeText, type: string, version: SystemdVersion): Parsed {
  const settings: Setting[] = [];
  const problems: Problem[] = [];
  let isBroken = false;
  const report = (code: Problem["code"], { line }: UnitLine, cause: string, fix: string, isFatal = false): void => {
    const givesUp = text.path.includes(".d/") ? "stops reading there" : "refuses the unit";
    const message = `In line ${line} of ${titleOf(text)}, ${cause}, so systemd ${isFatal ? givesUp : "ignores it"}.`;
    if (text.isUsers) problems.push({ code, location: text.atLine(line), message, fix });
    isBroken ||= isFatal;
  };

  const sections = sectionsOf(type);
  let section: string | undefined;
  for (const entry of unitLines(text.read() ?? "")) {
    if (problems.length === MOST_PROBLEMS) return { settings, problems, isBroken: true };
    if (entry.kind === "broken section") {
      report("unit-syntax", entry, "the section's name does not end the line with ']'", "Write only [Name].", true);
    } else if (entry.kind === "section") {
      section = entry.name;
      if (sections.includes(section) || section.startsWith("X-")) continue;
      const meant = nearest(section, sections);
      const cause = `a ${type} unit has no ${meant || LOOKS_LIKE_KEY.test(section) ? `section [${section}]` : "such section"}`;
      report("unit-key-unknown", entry, cause, meant ? `Did you mean [${meant}]?` : `Use [${sections.join("], [")}].`);
    } else if (section === undefined) {
      report("unit-syntax", entry, "the text is in no section", `Put [Unit] or [${sections[1]}] above it.`);
    } else if (!sections.includes(section)) {
      continue;
    } else if (entry.kind !== "setting") {
      const fix = "Add the '=', or end the line before it with a backslash, with nothing after that.";
      report("unit-syntax", entry, "the text is not KEY=VALUE", fix);
    } else if (!entry.key.startsWith("X-")) {
      const { key, value, line } = entry;
      const kind = keysOf(section, version).get(key);
      // Only `systemctl enable` reads the values of [Install].
      const problem = kind && text.isUsers && section !== "Install" ? valueProblem(kind, value, version) : undefined;
      if (!kind) report("unit-key-unknown", entry, ...unknownKey(key, section, type, version));
      else if (!problem) settings.push({ key, value, text, line });
      else {
        const fix = /\s#/.test(value) ? "Give the comment a line of its own." : (problem.fix ?? "Correct the value.");
        report("unit-value", entry, `${key}= ${problem.cause}`, fix, problem.isFatal);
      }
    }
  }
  return { settings, problems, isBroken };
}

/** Many pools share a MachineConfig. */
const parsedTexts = new WeakMap<object, Map<string, Parsed>>();

/** The clusters of a fleet share most units. One without problems holds no place but its lines, so its settings carry over. */
const soundTexts = new Map<
  string,
  { readonly contents?: string; readonly settings: readonly Omit<Setting, "text">[] }
>();
const MOST_SOUND_TEXTS = 2000;

function parsedBefore(text: NodeText, type: string, version: SystemdVersion): Parsed {
  const [key, contents] = [`${version} ${type} ${text.isUsers} ${text.path}`, text.read()];
  const known = soundTexts.get(key);
  if (known && known.contents === contents) {
    return {
      settings: known.settings.map(({ key, value, line }) => ({ key, value, text, line })),
      problems: [],
      isBroken: false,
    };
  }
  const result = parse(text, type, version);
  if (soundTexts.size > MOST_SOUND_TEXTS) soundTexts.clear();
  if (result.problems.length === 0 && !result.isBroken) {
    soundTexts.set(key, { contents, settings: result.settings.map(({ key, value, line }) => ({ key, value, line })) });
  }
  return result;
}

function parsed(text: NodeText, type: string, version: SystemdVersion): Parsed {
  const ofConfig = parsedTexts.get(text.config) ?? new Map<string, Parsed>();
  const result = ofConfig.get(version + text.path) ?? parsedBefore(text, type, version);
  parsedTexts.set(text.config, ofConfig.set(version + text.path, result));
  return result;
}

/**
 * The names whose drop-ins apply to a unit (unit_file_find_dropin_paths), least specific first: "service",
 * "a-.service", "a-b@.service", itself.
 */
function dropinOwners(name: string): string[] {
  const [stem, type] = [stemOf(name), typeOf(name)];
  const starts = [...stem.matchAll(/[-@](?=.)/g)].map(({ index }) => `${stem.slice(0, index + 1)}.${type}`);
  return [type, ...starts, name];
}

export type Loader = (name: string) => LoadedUnit;

/** Loads each unit when it is first asked for. An instance gets its template's file. */
export const loaderOf = perObject((node: NodeView): Loader => {
  const version = systemdOf(node.release, node.pool.stream);
  const hasSharedDropins = [...node.units.keys()].some((name) => /^[a-z]+$|[-@]\./.test(name));
  const load = (name: string): LoadedUnit => {
    const own = node.units.get(name);
    const type = name.includes(".") ? typeOf(name) : name;
    const contents = own?.contents ?? node.units.get(name.replace(/@.*\./, "@."))?.contents;
    const all = (hasSharedDropins ? dropinOwners(name) : [name]).flatMap(
      (owner) => node.units.get(owner)?.dropins ?? [],
    );
    const assumed = contents ? [] : (knownUnits().get(name) ?? []);
    // Most of a boot's units are the OS's, untouched.
    if (!contents && all.length === 0) {
      return { name, type, entry: own?.entry, contents, texts: all, settings: assumed, problems: [], isBroken: false };
    }
    const byName = new Map(all.map((dropin) => [dropin.path.slice(dropin.path.lastIndexOf("/")), dropin]));
    const dropins = [...byName].sort(([a], [b]) => compareStrings(a, b)).map(([, dropin]) => dropin);
    const texts = contents ? [contents, ...dropins] : dropins;
    const parts = texts.map((text) => parsed(text, type, version));
    return {
      name,
      type,
      entry: own?.entry,
      contents,
      texts,
      settings: [...assumed, ...parts.flatMap(({ settings }) => settings)],
      problems: parts.flatMap(({ problems }) => problems),
      isBroken: parts.some(({ isBroken }) => isBroken) || texts.some((text) => text.read() === undefined),
    };
  };
  return perKey(load);
});

/** The units in which the user has a part. */
export const usersUnits = perObject((node: NodeView): LoadedUnit[] => {
  return [...node.units.values()]
    .filter(
      ({ entry, contents, dropins }) => entry?.isUsers || contents?.isUsers || dropins.some((text) => text.isUsers),
    )
    .map(({ name }) => loaderOf(node)(name));
});

/** The settings of some keys that form one list, which an empty value clears. */
export function listOf({ settings }: LoadedUnit, keys: RegExp | string): Setting[] {
  const given = settings.filter(({ key }) => (typeof keys === "string" ? key === keys : keys.test(key)));
  return given.slice(given.findLastIndex(({ value }) => value === "") + 1);
}

export function lastOf({ settings }: LoadedUnit, key: string): Setting | undefined {
  const last = settings.findLast((setting) => setting.key === key);
  return last?.value ? last : undefined;
}

/** The units that a setting names, with the specifiers for the unit's own name filled in. */
export function namesIn({ value }: Setting, { name }: LoadedUnit): string[] {
  const filled = (_: string, letter: string): string => {
    const [p = "", i = ""] = stemOf(name).split("@");
    return { i, p, n: name }[letter] ?? stemOf(name);
  };
  const names = (value.includes("%") ? value.replace(/%([ipnN])/g, filled) : value).match(/\S+/g) ?? [];
  return names.map((other) => (other === "default.target" ? "multi-user.target" : other));
}

/** By its entry or, where the release's templates are not at hand, by our table. */
export function isEnabled({ name, entry }: LoadedUnit): boolean {
  return (
    entry?.value.enabled ??
    knownUnits()
      .get(name)
      ?.some(({ key }) => key.endsWith("edBy")) ??
    false
  );
}

/** Whether the release enables one of its units depends on a platform or a network that this cluster may not have. */
export function isSometimes(unit: LoadedUnit, { controllerConfig }: NodeView): boolean {
  if (unit.name !== "ovs-configuration.service" || unit.contents) return lastOf(unit, "Sometimes") !== undefined;
  return (controllerConfig?.spec.networkType || "OVNKubernetes") !== "OVNKubernetes";
}

/** The first of these settings that the user wrote. */
export function blame(...settings: (Setting | undefined)[]): Location | undefined {
  const setting = settings.find((candidate) => candidate?.text?.isUsers);
  return setting?.text?.atLine(setting.line);
}

/** The config has the unit's file, or the OS or the release is likely to. */
export function mayExist(name: string, node: NodeView): boolean {
  const isLinked = node.links.has(`${UNIT_FOLDER}/${name}`);
  return loaderOf(node)(name).contents !== undefined || isLinked || knownUnits().has(name) || mayBeShipped(name);
}
