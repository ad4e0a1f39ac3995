# yaml-language-server: $schema=node_modules/mco-render/schemas/fleet.schema.json
formatVersion: 1
defaults:
  # A preview. For your clusters' own configs, write `release:` (from `mco-render extract`) and `rootCa:` in its place.
  payloadVersion: "4.20"
  manifests: [common]
clusters:
- name: lab
  installConfig: clusters/lab/install-config.yaml
  manifests: [clusters/lab/manifests]
  snapshot: golden/lab.txt
- name: edge-1
  installConfig: clusters/edge-1/install-config.yaml
  snapshot: golden/edge-1.txt
- name: edge-2
  installConfig: clusters/edge-2/install-config.yaml
  snapshot: golden/edge-2.txt
