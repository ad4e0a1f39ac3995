/** What a node's own programs refuse. docs/node-checks.md has an entry for each. */
export const NODE_CODES = {
  "kubelet-refuses": "The kubelet will not start with a pool's settings, sysctls or swap.",
  "kubelet-default-lost": "Setting `evictionHard` switches off the default thresholds that it leaves out.",
  "kubelet-file-ignored": "A drop-in for the kubelet is in a folder, or has a name, that the kubelet does not read.",
  "unit-syntax": "A line of a unit is neither a section nor a setting in one.",
  "unit-key-unknown": "A unit has a section or key that systemd does not know, and ignores.",
  "unit-value": "systemd cannot read the value of a unit's setting.",
  "unit-refused": "systemd will not load a unit: its name is wrong, or a setting is missing or contradicts another.",
  "unit-not-enabled": "A unit is enabled, but is masked, has no contents, or has an `[Install]` section that fails.",
  "unit-dependency": "A unit needs one that is masked, or names one that seems to be missing.",
  "unit-file-ignored": "A drop-in's name does not end in `.conf`, so systemd does not read it.",
  "unit-program": "A unit cannot run its program, or gives it other arguments than were meant.",
  "unit-cycle": "Units wait for each other in a circle, so systemd leaves one of them out of the boot.",
} as const;
