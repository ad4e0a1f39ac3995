import { type DecodeOptions, spellingOf } from "../go/codec";
import { type Mapping, type Path, type Value, valueAt } from "../go/value";
import { decodeIgnition, writeIgnition } from "./codec";
import {
  fatal,
  type IgnitionConfig,
  type IgnitionProblem,
  isFatal,
  SPEC_VERSIONS,
  type SpecVersion,
  V2_VERSIONS,
} from "./types";
import { CONFIG } from "./spec";
import { type Level, validate, versionOf } from "./table";
import { upgrade, upgradeLosses } from "./convert";
import * as v2 from "./v2/spec";
import { upgradeObstacles, upgradeV2, urlProblems } from "./v2/convert";

export interface ParsedIgnition {
  /** Upgraded to the newest version. Absent if any problem is an error. */
  readonly config?: IgnitionConfig;
  readonly problems: readonly IgnitionProblem[];
  /** Leads from a path in `config` to the same place in the input. Upgrading spec 2 reorders files and units. */
  readonly sourcePath: (path: Path) => Path;
}

export interface ParseOptions {
  /** Refuse a file whose mode has the setuid, setgid or sticky bit, unless its spec 3 version drops them. */
  readonly plainFileModes?: boolean;
  /** An upgrade no longer drops those bits. */
  readonly keepsSpecialModeBits?: boolean;
  /** For a config that Ignition gets as it was typed. */
  readonly isFloat?: DecodeOptions["isFloat"];
}

const samePath = (path: Path): Path => path;

/** Decodes, validates and upgrades a config of any version up to `newest`. It never throws. */
export function parseIgnition(value: unknown, newest: SpecVersion, options: ParseOptions = {}): ParsedIgnition {
  const level = declaredLevel(value, newest);
  if (typeof level !== "number") return { problems: [level], sourcePath: samePath };
  const decoded = decodeIgnition(level < 3 ? v2.CONFIG : CONFIG, value as Mapping, level, options.isFloat);
  if (decoded.problems.some(isFatal)) return { problems: decoded.problems, sourcePath: samePath };
  const { config, problems, sourcePath } =
    level < 3 ? checkV2(decoded.value as v2.Config, level) : checkV3(decoded.value as IgnitionConfig, level);
  const all = [...decoded.problems, ...problems, ...modeProblems(decoded.value as v2.Config, level, options)];
  if (!config || all.some(isFatal)) return { problems: all, sourcePath };
  return {
    config: upgrade(config, level, newest, options.keepsSpecialModeBits),
    problems: [...all, ...upgradeLosses(config, level, newest)],
    sourcePath,
  };
}

function declaredLevel(value: unknown, newest: SpecVersion): Level | IgnitionProblem {
  const declared = memberOf(memberOf(value, "ignition"), "version");
  const known = [...V2_VERSIONS, ...SPEC_VERSIONS].filter((version) => version <= newest);
  // go-semver reads 3.02.0 and 3.2.0- as 3.2.0.
  const [, major, minor] = /^0*(\d)\.0*(\d)\.0+-?\+?$/.exec(typeof declared === "string" ? declared : "") ?? [];
  if (known.includes(`${major}.${minor}.0`)) return Number(`${major}.${minor}`);
  const isScalar = typeof declared === "string" || typeof declared === "number";
  const message = isScalar ? `Ignition version ${declared} is not supported` : "the config has no ignition.version";
  return fatal("version", ["ignition", "version"], message, `Use one of ${known.slice(2).join(", ")}.`);
}

/** Ignition reads its keys in any letter case. */
export function memberOf(value: unknown, key: string): Value | undefined {
  return valueAt(value, spellingOf(value, key) ?? key);
}

function checkV3(config: IgnitionConfig, level: Level): ParsedIgnition {
  return { config, problems: validate(CONFIG, config, level), sourcePath: samePath };
}

function checkV2(old: v2.Config, level: Level): ParsedIgnition {
  const problems = [...validate(v2.CONFIG, old, level), ...upgradeObstacles(old)];
  if (problems.length > 0) return { problems, sourcePath: samePath };
  const { config: rough, sourcePath } = upgradeV2(old, level);
  const config = writeIgnition({ ...rough, ignition: { ...rough.ignition, version: "3.0.0" } });
  const atSource = validate(CONFIG, config, 3).map((problem): IgnitionProblem => {
    // The converter validates as 3.0, where a link needs no target and a config to merge no source.
    const tolerated = problem.kind === "missing" && problem.path[1] !== "security";
    return { ...problem, path: sourcePath(problem.path), severity: tolerated ? "warning" : "error" };
  });
  return { config, problems: [...atSource, ...urlProblems(old, level)], sourcePath };
}

function modeProblems({ storage }: v2.Config, level: Level, options: ParseOptions): IgnitionProblem[] {
  const dropsBits = level < 3.4 && !options.keepsSpecialModeBits;
  const problems: IgnitionProblem[] = [];
  for (const key of ["directories", "files"] as const) {
    storage?.[key]?.forEach(({ mode = 0, path }, index) => {
      if (mode <= 0o777 || mode > 0o7777) return;
      const at = ["storage", key, index, "mode"];
      const subject = `the mode of ${JSON.stringify(path)} is ${mode}, or 0${mode.toString(8)} in octal`;
      const fix = /^[0-7]{3}$/.test(String(mode))
        ? `Write 0${mode}, with a leading zero, or ${parseInt(String(mode), 8)} in decimal.`
        : "Leave out the setuid, setgid and sticky bits.";
      if (options.plainFileModes && key === "files" && (level < 3 || !dropsBits)) {
        problems.push(fatal("mode", at, `${subject}, which is above 0777`, fix));
      } else if (dropsBits) {
        const message = `${subject}, which Ignition ${versionOf(level)} cuts to 0${(mode & 0o777).toString(8)}`;
        problems.push({ severity: "warning", kind: "mode", path: at, message, fix });
      }
    });
  }
  return problems;
}
