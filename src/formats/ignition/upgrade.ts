// From one spec 3 version to a later one. Most fields only carry over.
import type { IgnitionProblem } from "./problem";
import { type Level, levelOf } from "./table";
import type { Directory, IgnitionConfig, Luks, Storage } from "./types";

const SPECIAL_MODE_BITS = 0o7000;

export function upgrade(config: IgnitionConfig, from: Level, version: string): IgnitionConfig {
  const upgraded = { ...config, ignition: { ...config.ignition, version } };
  const kept = crossesAdvertisementGap(from, levelOf(version)) ? withoutAdvertisements(upgraded) : upgraded;
  return kept.storage && from < 3.4 ? { ...kept, storage: upgradeStorage(kept.storage, from) } : kept;
}

function upgradeStorage(storage: Storage, from: Level): Storage {
  const { directories, files, luks } = storage;
  return {
    ...storage,
    ...(directories && { directories: directories.map(withoutSpecialBits) }),
    ...(files && { files: files.map(withoutSpecialBits) }),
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
export function crossesAdvertisementGap(from: Level, to: Level): boolean {
  return from >= 3.5 !== to >= 3.5;
}

export function withoutAdvertisements(config: IgnitionConfig): IgnitionConfig {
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
