export const INSPECT_CODES = {
  "no-config": "A source holds no MachineConfig and no Ignition config, or lacks the one that a pool names.",
  "pool-not-found": "A source has no pool of the name that was asked for.",
  "pool-ambiguous": "A source holds several pools, or several configs for one pool, where one is needed.",
  "node-degraded": "A node of the cluster is Degraded or Unreconcilable, for the reason that is given.",
  "not-compared": "A manifest differs and may reach nodes, but its effect on them could not be rendered.",
  "built-in-templates": "What is shown of the operator's own files comes from the built-in templates.",
  "policy-invalid": "The API server would refuse this node disruption policy.",
  "policy-ignored": "The release does not apply this node disruption policy.",
  "not-in-config": "No file, unit or setting of that name is in the config.",
  "contents-unavailable": "A file's contents are remote or cannot be unpacked, so they cannot be shown.",
  "entry-not-written": "`show --root` left out an entry that has no safe place in the tree.",
  "secrets-hidden": "What `show` gave has digests in place of its secrets.",
} as const;
