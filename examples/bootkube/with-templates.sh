#!/usr/bin/env bash
# Stands in for bootkube.sh's mco-bootstrap step, and renders every pool too: a bad manifest stops the install here,
# with its file and line. The arguments go to mco-render, such as --inject or --strict. See docs/bootkube.md.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# On bare metal the installer writes some of these Secrets itself, and its copies may hold the user's edits.
install_managed_secrets() {
  local secret name secrets
  mapfile -t secrets < <(grep -lE '^kind: "?Secret"?\s*$' openshift/* manifests/*)
  for secret in mco-bootstrap/user-data/*-user-data-managed.yaml; do
    name=$(basename "$secret" .yaml)
    if ! grep -qE "^\s+name: \"?$name\"?\s*$" "${secrets[@]}" </dev/null; then
      cp "$secret" "manifests/99_$name.yaml"
    fi
  done
}

# bootkube.sh runs again after a failure, so clear what an earlier try left.
rm -rf mco-templates
run_with_assets --entrypoint=cp "$MACHINE_CONFIG_OPERATOR_IMAGE" -R /etc/mcc/templates /assets/mco-templates

render --asset-dir=/assets --templates=/assets/mco-templates "$@"
install_on_host
install_managed_secrets
