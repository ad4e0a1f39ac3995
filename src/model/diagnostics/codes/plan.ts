export const PLAN_CODES = {
  "dump-incomplete": "The cluster's dump lacks a kind, or an object, that the answer depends on.",
  "delete-target": "`--delete` names no object of the cluster, or several.",
  "object-refused": "The API server refuses a manifest, so the cluster stays as it is.",
  "field-stays": "A field is not in the manifest, but `oc apply` leaves it on the cluster's object.",
  "change-no-effect": "The cluster accepts a change, and some or all of its nodes never get it.",
  "change-unchecked": "A manifest or a deletion can reach nodes in a way that `plan` does not work out.",
  "settings-displaced": "A KubeletConfig takes the place of another, whose settings the pool loses.",
  "generator-failed": "The operator makes no MachineConfig from an object, and holds up no pool for it.",
  "pool-frozen":
    "A failed KubeletConfig or ContainerRuntimeConfig stops pools from rendering, with no condition on them.",
  "pool-degraded": "A pool cannot render its MachineConfigs, reports `RenderDegraded`, and keeps its config.",
  "renders-at-restart":
    "A pool renders again, and its nodes update, only later: when the controller next starts or looks at it.",
  "rollout-stalled": "Nodes cannot take a new config: too many are unavailable, or one is in two custom pools.",
  "upgrade-blocked": "The cluster refuses to start this upgrade, or a pool cannot render under the new release.",
  "upgrade-deletes": "The new release's controller deletes a MachineConfig that the nodes have now.",
  "cluster-differs": "Once the cluster runs, it renders a pool differently from the install, or not at all.",
} as const;
