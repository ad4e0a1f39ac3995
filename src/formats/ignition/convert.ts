import { type Directory, fatal, type IgnitionConfig, type IgnitionProblem, type Luks, type Storage } from "./types";
import { existsAt, type Level, levelOf, type Members, type Shape, validate } from "./table";
import { formatPath, type Mapping, type Path } from "../go/value";
import { CONFIG } from "./spec";
import { downgradeToV2 } from "./v2/convert";
import * as v2 from "./v2/spec";
import { writeIgnition, writeStruct } from "./codec";

// From one spec 3 version to a later one. Most fields only carry over.

const SPECIAL_MODE_BITS = 0o7000;

export function upgrade(
  config: IgnitionConfig,
  from: Level,
  version: string,
  keepsSpecialBits = false,
): IgnitionConfig {
  const upgraded = { ...config, ignition: { ...config.ignition, version } };
  const kept = crossesAdvertisementGap(from, levelOf(version)) ? withoutAdvertisements(upgraded) : upgraded;
  return kept.storage && from < 3.4 ? { ...kept, storage: upgradeStorage(kept.storage, from, keepsSpecialBits) } : kept;
}

function upgradeStorage(storage: Storage, from: Level, keepsSpecialBits: boolean): Storage {
  const { directories, files, luks } = storage;
  return {
    ...storage,
    ...(directories && !keepsSpecialBits && { directories: directories.map(withoutSpecialBits) }),
    ...(files && !keepsSpecialBits && { files: files.map(withoutSpecialBits) }),
    ...(luks && from === 3.2 && { luks: luks.map(withWholeCustomPin) }),
  };
}

/** Ignition ignored these bits before 3.4, so an upgrade must not bring them to life. */
export function withoutSpecialBits<T extends Directory>(node: T): T {
  return typeof node.mode === "number" && node.mode & SPECIAL_MODE_BITS
    ? { ...node, mode: node.mode & ~SPECIAL_MODE_BITS }
    : node;
}

/** In 3.2 these two are plain strings, so an upgrade sets them even if they are empty. */
function withWholeCustomPin(luks: Luks): Luks {
  const custom = luks.clevis?.custom;
  return custom ? { ...luks, clevis: { ...luks.clevis, custom: { config: "", pin: "", ...custom } } } : luks;
}

/** Both 3.4 and 3.5 have a Tang advertisement, but translateTang forgets it between them, in either direction. */
function crossesAdvertisementGap(from: Level, to: Level): boolean {
  return from >= 3.5 !== to >= 3.5;
}

function withoutAdvertisements(config: IgnitionConfig): IgnitionConfig {
  const luks = config.storage?.luks?.map((volume) => {
    const tang = volume.clevis?.tang?.map(({ advertisement, ...server }) => server);
    return tang ? { ...volume, clevis: { ...volume.clevis, tang } } : volume;
  });
  return luks ? { ...config, storage: { ...config.storage, luks } } : config;
}

/** A warning for each advertisement that `upgrade` drops. */
export function upgradeLosses({ storage }: IgnitionConfig, from: Level, version: string): IgnitionProblem[] {
  if (!crossesAdvertisementGap(from, levelOf(version))) return [];
  const paths = (storage?.luks ?? []).flatMap(({ clevis }, volume) =>
    (clevis?.tang ?? []).flatMap(({ advertisement }, server) =>
      advertisement ? [["storage", "luks", volume, "clevis", "tang", server, "advertisement"]] : [],
    ),
  );
  const message = `the Tang advertisement is lost in the upgrade to Ignition ${version}`;
  const fix = `Set ignition.version to ${version}.`;
  return paths.map((path) => ({ severity: "warning", kind: "version", path, message, fix }));
}

// Writes a config for an older Ignition, as ign-converter does.

const ASK_FOR_NEWER = "Ask for a newer spec version.";

/** The JSON of a config in `version`, which is 2.2.0 or a spec 3 version, or the reasons why there is none. */
export function downgradeIgnition(
  newer: IgnitionConfig,
  version: string,
): { readonly json?: Mapping; readonly problems: readonly IgnitionProblem[] } {
  const level = levelOf(version);
  const config = crossesAdvertisementGap(levelOf(newer.ignition.version), level) ? withoutAdvertisements(newer) : newer;
  // Spec 2.2 lacks all that 3.0 lacks, and more.
  const lost = [...newerFields(CONFIG, config, Math.max(level, 3), []), ...newerValues(config, level)];
  const problems = [
    ...validate(CONFIG, config, Math.max(level, 3)),
    ...lost.map((path) => fatal("version", path, `${formatPath(path)} cannot be said in ${version}`, ASK_FOR_NEWER)),
  ];
  if (problems.length > 0) return { problems };
  if (level >= 3) return { json: writeIgnition({ ...config, ignition: { ...config.ignition, version } }), problems };
  const json = writeStruct(v2.CONFIG, downgradeToV2(config), level);
  const inV2 = validate(v2.CONFIG, json, level);
  return inV2.length > 0 ? { problems: inV2 } : { json, problems };
}

function newerFields(shape: Shape, value: unknown, level: Level, path: Path): Path[] {
  if (typeof shape === "string") return [];
  if (shape.kind === "list") {
    return (value as unknown[]).flatMap((entry, index) => newerFields(shape.of, entry, level, [...path, index]));
  }
  return [...shape.fields].flatMap(([key, field]) => {
    const member = (value as Members)[key];
    if (member === undefined) return [];
    if (existsAt(field, level)) return newerFields(field.shape, member, level, [...path, key]);
    return field.expendable?.(member) ? [] : [[...path, key]];
  });
}

/** Fields that the older version has, but not with this meaning. */
function newerValues({ storage = {} }: IgnitionConfig, level: Level): Path[] {
  const specialModes = (["directories", "files"] as const).flatMap((key) =>
    (storage[key] ?? []).flatMap(({ mode = 0 }, index) => (mode > 0o777 ? [["storage", key, index, "mode"]] : [])),
  );
  const sizesInMiB = (storage.disks ?? []).flatMap(({ partitions }, index) =>
    partitions?.some(({ sizeMiB, startMiB }) => (sizeMiB ?? startMiB) !== undefined)
      ? [["storage", "disks", index, "partitions"]]
      : [],
  );
  return [...(level < 3.4 ? specialModes : []), ...(level < 3 ? sizesInMiB : [])];
}
