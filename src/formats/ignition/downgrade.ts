// Writes a config for an older Ignition, as ign-converter does.
import { formatPath, type Mapping, type Path } from "../go/value";
import { fatal, type IgnitionProblem } from "./problem";
import { CONFIG } from "./spec";
import { existsAt, type Level, levelOf, type Members, type Shape } from "./table";
import type { IgnitionConfig } from "./types";
import { crossesAdvertisementGap, withoutAdvertisements } from "./upgrade";
import { downgradeToV2 } from "./v2/downgrade";
import * as v2 from "./v2/spec";
import { validate } from "./validate";
import { writeIgnition, writeStruct } from "./write";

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
