// The changes that a running node refuses, by upstream's isConfigReconcilable.
import type { IgnitionConfig, User } from "../../../formats/ignition/types";
import { FORCE_FILE, LIVE_USER_FIELDS } from "../../../model/machine-config";
import type { Difference } from "../result";

const FIRST_BOOT_SECTIONS = ["kernelArguments", "storage.disks", "storage.filesystems", "storage.raid"];

function usersObstacle(users: readonly User[] = []): string | undefined {
  if (users.some(({ name }) => name !== "core")) return "a running node manages no user but core";
  const core = users.at(-1);
  if (!core) return undefined;
  if (!core.sshAuthorizedKeys && core.passwordHash === undefined) return "core needs an SSH key or a password hash";
  const field = Object.keys(core).find((key) => !LIVE_USER_FIELDS.includes(key));
  return field && `a running node changes only core's SSH keys and password hash, and ${field} is set`;
}

/** The files that block every update to this config, whether or not they changed, each with the reason. */
export function blockingFiles({ storage }: IgnitionConfig): Map<string, string> {
  const blocking = new Map<string, string>();
  for (const { path, append } of storage?.files ?? []) {
    if (append) blocking.set(path, "a running node cannot append to a file");
    else if (path === FORCE_FILE) blocking.set(path, "this file is the daemon's own");
  }
  return blocking;
}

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
