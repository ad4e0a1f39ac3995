// Spec 3 to spec 2.2, as ign-converter's v32tov22 does it.
import type * as v3 from "../types";
import type * as v2 from "./spec";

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
