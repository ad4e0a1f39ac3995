#!/usr/bin/env bash
# Stands in for bootkube.sh's mco-bootstrap step, and does no more than it. See docs/bootkube.md.
set -euo pipefail
# shellcheck source-path=SCRIPTDIR
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# But for the first, these are the flags that `machine-config-operator bootstrap` is given.
flags=(
  --operator-only
  --image-references=assets/image-references
  --config-file=/assets/manifests/cluster-config.yaml
  --pull-secret=/assets/manifests/openshift-config-secret-pull-secret.yaml
  --root-ca=/assets/tls/root-ca.crt
  --kube-ca=/assets/tls/kube-apiserver-complete-client-ca-bundle.crt
)
if [[ -f tls/cloud-ca-cert.pem ]]; then
  flags+=(--cloud-provider-ca-file=/assets/tls/cloud-ca-cert.pem)
fi
if [[ -f manifests/cloud-provider-config.yaml ]]; then
  flags+=(--cloud-config-file=/assets/config-bootstrap/cloud-provider-config-generated.yaml)
fi

render "${flags[@]}"
install_on_host
