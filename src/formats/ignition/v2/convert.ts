import type { Path } from "../../go/value";
import { parseUrl } from "../../go/net";
import { fatal, type IgnitionProblem, inexact } from "../types";
import { cleanPath, NODE_LISTS } from "../rules/nodes";
import { sourceAt } from "../rules/resources";
import type { Level } from "../table";
import type * as v3 from "../types";
import type * as v2 from "./spec";

// Spec 2 to spec 3, as the operator's removeIgnDuplicateFilesUnitsUsers and then ign-converter's v23tov30 do it.

const USE_SPEC_3 = "Rewrite the config for Ignition 3.2.0.";

export interface Upgraded {
  /** May hold empty and unknown members, which writing drops. */
  readonly config: v3.IgnitionConfig;
  /** Leads from a path in `config` back to the input, whose lists have another order. */
  readonly sourcePath: (path: Path) => Path;
}

export function upgradeV2({ ignition, passwd = {}, storage = {}, systemd }: v2.Config, level: Level): Upgraded {
  const files = storage.files ?? [];
  const units = systemd?.units ?? [];
  const sameFiles = groupBackwards(files, ({ path }) => path);
  const sameUnits = groupBackwards(units, ({ name }) => name);
  const reference = (old: v3.Resource): v3.Resource => upgradeResource(old, level);
  // Before 2.2, a mode that is left out is zero.
  const mode = level < 2.2 ? 0 : undefined;
  const config: v3.IgnitionConfig = {
    ignition: {
      ...ignition,
      config: {
        merge: ignition.config?.append?.map(reference),
        replace: ignition.config?.replace && reference(ignition.config.replace),
      },
    },
    passwd: {
      groups: passwd.groups?.map((group) => ({ name: "", ...group })),
      users: passwd.users && [joinUsers(passwd.users, level)],
    },
    storage: {
      directories: storage.directories?.map((old) => ({ mode, ...old, path: cleanPath(old.path ?? "") })),
      disks: storage.disks,
      files: sameFiles.map(({ entries }) => upgradeFile({ mode, ...entries[0] }, level)),
      links: storage.links?.map((old) => ({ target: "", ...old, path: cleanPath(old.path ?? "") })),
      raid: storage.raid?.map((old) => ({ ...old, name: old.name ?? "" })),
    },
    systemd: { units: sameUnits.map(({ entries }) => joinUnits(entries)) },
  };
  const sourcePath = (path: Path): Path => {
    const [section = "", key = "", index] = path;
    const group = typeof index === "number" && { files: sameFiles, units: sameUnits }[key]?.[index];
    return group ? [section, key, group.lastIndex, ...path.slice(3)] : path;
  };
  return { config, sourcePath };
}

/** The entries that share a key, last first. Upstream walks each list from its end, and so reverses it. */
function groupBackwards<T>(list: readonly T[], keyOf: (entry: T) => unknown): { lastIndex: number; entries: T[] }[] {
  const groups = new Map<unknown, { lastIndex: number; entries: T[] }>();
  for (const [index, entry] of [...list.entries()].reverse()) {
    const group = groups.get(keyOf(entry)) ?? { lastIndex: index, entries: [] };
    group.entries.push(entry);
    groups.set(keyOf(entry), group);
  }
  return [...groups.values()];
}

function upgradeResource(old: v3.Resource, level: Level): v3.Resource {
  return { ...old, source: sourceAt(level, old.source) };
}

/** What `url.String` is sure to leave as it is, but for the scheme. */
const STABLE_URL = /^(?:data:|\w+:\/\/(?=[\w/])[\w.:-]*(?:\/[\w./~-]*)?(?:\?[^#]*)?$)/i;

/** The URLs that spec 2.0 cannot take, or may rewrite. */
export function urlProblems({ ignition, storage }: v2.Config, level: Level): IgnitionProblem[] {
  if (level !== 2) return [];
  const { append = [], replace } = ignition.config ?? {};
  const resources: (readonly [Path, v3.Resource | undefined])[] = [
    [["ignition", "config", "replace"], replace],
    ...append.map((resource, index) => [["ignition", "config", "append", index], resource] as const),
    ...(storage?.files ?? []).map(
      ({ contents }, index) => [["storage", "files", index, "contents"], contents] as const,
    ),
  ];
  return resources.flatMap(([path, { source } = {}]) => {
    if (!source || STABLE_URL.test(source)) return [];
    const at = [...path, "source"];
    // The validator's reflection panics on the private fields of a url.Userinfo.
    return parseUrl(source)?.username === undefined
      ? inexact("version", at, "Ignition 2.0 may rewrite this URL", USE_SPEC_3)
      : fatal("invalid", at, "Ignition 2.0 cannot read a URL with a user name", USE_SPEC_3);
  });
}

function upgradeFile({ append, contents, overwrite = true, path = "", ...rest }: v2.File, level: Level): v3.File {
  const resource = upgradeResource(contents ?? {}, level);
  return {
    ...rest,
    ...(level === 2 && { user: { id: 0, ...rest.user }, group: { id: 0, ...rest.group } }),
    path: cleanPath(path),
    ...(append ? { append: [resource], overwrite: false } : { contents: resource, overwrite }),
  };
}

/** The last unit of a name wins, and gains the drop-ins that only earlier ones have. */
function joinUnits([last = {}, ...earlier]: readonly v2.Unit[]): v3.Unit {
  const dropins = [...(last.dropins ?? [])];
  const names = new Set(dropins.map(({ name }) => name));
  for (const dropin of earlier.flatMap((unit) => unit.dropins ?? [])) {
    if (names.size < names.add(dropin.name).size) dropins.push(dropin);
  }
  return { name: "", ...last, dropins, enabled: last.enabled ?? last.enable };
}

/** The last user wins, and gains the others' keys. */
function joinUsers(users: readonly v2.User[], level: Level): v3.User {
  const last = users.at(-1);
  const keys = new Set(users.toReversed().flatMap(({ sshAuthorizedKeys = [] }) => sshAuthorizedKeys));
  const passwordHash = level === 2 ? last?.passwordHash || undefined : last?.passwordHash;
  return { ...last, name: "core", passwordHash, sshAuthorizedKeys: [...keys] };
}

/** What is valid in spec 2 but cannot be upgraded. */
export function upgradeObstacles({ ignition, networkd, passwd, storage = {} }: v2.Config): IgnitionProblem[] {
  const problems: IgnitionProblem[] = [];
  const reject = (path: Path, message: string, fix = USE_SPEC_3): unknown =>
    problems.push(fatal("invalid", path, message, fix));
  if (networkd) reject(["networkd"], "networkd units cannot be upgraded", "Write them as storage.files.");
  // translateCfgRefs points every entry at its loop's one variable, so they come out as duplicates.
  if (ignition.config?.append?.[1]) reject(["ignition", "config", "append", 1], "only one config can be appended");
  passwd?.users?.forEach(({ name }, index) => {
    if (name !== "core") reject(["passwd", "users", index, "name"], "an Ignition 2 config may only name the user core");
  });
  storage.filesystems?.forEach(({ name }, index) => {
    if (name !== "root") reject(["storage", "filesystems", index], "only the filesystem named root can be upgraded");
  });
  storage.disks?.forEach(({ partitions }, index) => {
    if (partitions) reject(["storage", "disks", index, "partitions"], "partitions in sectors cannot be upgraded");
  });
  const links = storage.links?.map(({ path = "" }) => cleanPath(path)) ?? [];
  for (const key of links.length > 0 ? NODE_LISTS : []) {
    storage[key]?.forEach((node, index) => {
      // CheckPathUsesLink compares text, so the link /etc/a is also in the way of /etc/ab.
      const path = cleanPath(node.path ?? "");
      const link = links.find((candidate) => path !== candidate && path.startsWith(candidate));
      if (link === undefined) return;
      reject(["storage", key, index, "path"], `${JSON.stringify(path)} starts like the link ${JSON.stringify(link)}`);
    });
  }
  return problems;
}

// Spec 3 to spec 2.2, as ign-converter's v32tov22 does it.

/** The result may hold empty and unknown members, which writing drops. */
export function downgradeToV2({ ignition, passwd, storage = {}, systemd }: v3.IgnitionConfig): v2.Config {
  const { merge, replace } = ignition.config ?? {};
  const mountPaths = storage.filesystems?.flatMap(({ path }) => path || []) ?? [];
  const longestFirst = mountPaths.toSorted((a, b) => b.length - a.length);
  const onFilesystem = <T extends v3.Node>(node: T): T & v2.Node => {
    const mount = longestFirst.find((path) => node.path.startsWith(path));
    return { ...node, filesystem: mount ?? "root", path: node.path.slice(mount?.length) };
  };
  let unnamed = 0;
  return {
    ignition: {
      ...ignition,
      config: { append: merge, replace: replace?.source === undefined ? undefined : replace },
      version: "2.2.0",
    },
    passwd,
    storage: {
      directories: storage.directories?.map(onFilesystem),
      disks: storage.disks,
      files: storage.files?.map(onFilesystem).flatMap(splitFile),
      filesystems: storage.filesystems?.map(({ path, ...mount }) => ({ mount, name: path ?? String(++unnamed) })),
      links: storage.links?.map(onFilesystem),
      raid: storage.raid,
    },
    systemd,
  };
}

/** Spec 2 has one entry for the contents, and one for each thing appended. */
function splitFile({ append = [], contents, overwrite = false, ...node }: v3.File): v2.File[] {
  return [
    ...(contents?.source === undefined ? [] : [{ ...node, contents, overwrite }]),
    ...append.map((part) => ({ ...node, append: true, contents: part, overwrite: false })),
  ];
}
