// The changes that a running node refuses, by upstream's isConfigReconcilable.
import { usersObstacle } from "../../../engine/controller/running/reconcile";
import type { IgnitionConfig } from "../../../formats/ignition/types";
import type { Difference } from "../result";

export { blockingFiles } from "../../../engine/controller/running/reconcile";

const FIRST_BOOT_SECTIONS = ["kernelArguments", "storage.disks", "storage.filesystems", "storage.raid"];

/** Why a running node refuses a difference other than a file's; undefined if it does not. */
export function obstacleTo({ kind, name }: Difference, after: IgnitionConfig): string | undefined {
  const concerns = (entry: Difference["kind"], list: string): boolean =>
    kind === entry || (kind === "order" && name === list);
  const fixed = (subject: string): string => `${subject} can be set only when a node first boots`;
  if (kind === "fips") return fixed("FIPS mode");
  if (kind === "ignition" && FIRST_BOOT_SECTIONS.includes(name)) return fixed(`Ignition's ${name}`);
  if (concerns("group", "passwd.groups")) return fixed("groups");
  if (concerns("directory", "storage.directories")) return fixed("directories");
  if (concerns("link", "storage.links")) return after.storage?.links && fixed("links");
  return concerns("user", "passwd.users") ? usersObstacle(after.passwd?.users) : undefined;
}
