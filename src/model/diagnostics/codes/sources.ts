export const SOURCES_CODES = {
  butane: "Butane refuses a config, or warns of something in it.",
  "butane-stale": "The YAML beside a Butane config is not what Butane makes of it now.",
  kustomize: "Kustomize cannot build a kustomization.",
  "kustomize-not-built": "A kustomization needs the network or a plugin, so it is not built.",
  "kustomize-patch": "A Kustomize patch was given without its kustomization.",
  "kustomize-unlisted": "A file beside a kustomization has node configuration, but the kustomization does not list it.",
  "checked-apart": "Subfolders repeat an object, so `lint` takes each for a cluster of its own.",
  unchecked:
    "An object may reach nodes, but is partial, has an unfilled variable, or is made by a program we do not run.",
} as const;
