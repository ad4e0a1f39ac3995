export const LINT_CODES = {
  "base64-unmarked": "A data URL holds base64 but does not say so, and the node gets the undecoded text.",
  "compression-false": "A file's `compression` does not fit its contents.",
  "compression-inherited": "A file takes its contents from one MachineConfig and its `compression` from another.",
  "hash-mismatch": "A file's `verification.hash`, its own or an inherited one, is not that of its contents.",
  "source-empty": "A file's source is the empty string, which a node cannot decode.",
  "source-remote": "A file or config is to be fetched from a URL, which only a node's first boot can do.",
  "file-append": "A file uses `append`, which the node's daemon refuses.",
  "path-unwritable":
    "A path is read-only, is in a new top-level folder, does not survive a reboot, or is the daemon's force file.",
  "user-not-core": "A MachineConfig sets more than the keys and password of `core`, which blocks later key changes.",
  "unit-not-installable": "A unit is enabled but has no `[Install]` section, so enabling it does nothing.",
  "machine-config-name": "A MachineConfig's name is one that the API server refuses.",
  "role-label-missing": "A MachineConfig has no role label, and no pool selects it.",
  "machine-config-no-pool": "No pool selects a MachineConfig's role.",
  "override-loses": "A MachineConfig is overridden by another that it seems meant to override.",
  "custom-pool-differs": "The cluster renders a pool differently from bootstrap.",
  "config-size": "A pool's rendered MachineConfig is near or past the size that the cluster can store.",
} as const;
