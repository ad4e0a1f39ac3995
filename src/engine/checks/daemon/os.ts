// What can be known of a pool's OS, and of what the user's own programs do to it.
import { perObject } from "../../../formats/memo";
import type { MachineOSConfig } from "../../../model/layering";
import { type Manifest, ofKind } from "../../../model/manifests";
import { systemdOf } from "../../../releases/node-programs";
import { OS_LINKS } from "../../../releases/os-files";
import { OVERRIDDEN_ANNOTATION } from "../../controller/pools/rendered-pool";
import type { NodeText, NodeView } from "../node";

const LINKED = new RegExp(`^(?:${Object.keys(OS_LINKS).join("|")})(?=/)`);

/** Where a path leads after the OS's own links. */
export function realPath(path: string): string {
  return path.replace(LINKED, (link) => OS_LINKS[link] ?? link);
}

export function osConfigOf({ manifests, pool }: NodeView): Manifest<MachineOSConfig> | undefined {
  return ofKind(manifests, "MachineOSConfig").findLast(({ value }) => value.spec.machineConfigPool.name === pool.name);
}

/** Such an image may hold any program, user or folder. */
export function hasOwnImage(node: NodeView): boolean {
  return Boolean(node.pool.config.metadata?.annotations?.[OVERRIDDEN_ANNOTATION] ?? osConfigOf(node));
}

/** Otherwise it is RHEL 10 or CentOS Stream, whose files may differ from our lists. */
export function isRhel9({ release, pool }: NodeView): boolean {
  return systemdOf(release, pool.stream) === 252;
}

/** The user's units, drop-ins and executable files. */
export const usersPrograms = perObject(({ files, units }: NodeView): NodeText[] => {
  const scripts = [...files.values()].filter(({ value }) => (value.mode ?? 0) & 0o111 || value.path.endsWith(".sh"));
  const ofUnits = [...units.values()].flatMap(({ contents, dropins }) => (contents ? [contents, ...dropins] : dropins));
  return [...new Set([...scripts.map(({ contents }) => contents), ...ofUnits])].filter(({ isUsers }) => isUsers);
});

/** Whether one of those, other than the file of that path, holds a text. */
export function isMentioned(text: string, node: NodeView): boolean {
  return usersPrograms(node).some(({ path, read }) => path !== text && read()?.includes(text));
}
