// What the machine-config daemon on a running node insists on.

/** Its own file, which no config may write. */
export const FORCE_FILE = "/run/machine-config-daemon-force";
/** All that it manages of the user core. */
export const LIVE_USER_FIELDS: readonly string[] = ["name", "sshAuthorizedKeys", "passwordHash"];
