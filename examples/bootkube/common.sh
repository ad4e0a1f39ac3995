# shellcheck shell=bash
# What operator-only.sh and with-templates.sh share. Both run in bootkube.sh's folder, /opt/openshift.

: "${MCO_RENDER_IMAGE:?Set it to the image that the Containerfile builds.}"
# bootkube.sh has these three already.
: "${MACHINE_CONFIG_OPERATOR_IMAGE:?Set it to the machine-config-operator image of the release.}"
: "${RELEASE_IMAGE_DIGEST:?Set it to the pullspec of the release, by digest.}"
: "${VERSION:?Set it to the version of the release.}"

# Runs an image with this folder as /assets. Nothing here needs the network.
run_with_assets() {
  podman run --rm --quiet --network=none --user=0 --volume="$PWD:/assets:z" "$@"
}

# The release's controller refuses a ControllerConfig that names any version but its own.
operator_version() {
  local banner
  banner=$(run_with_assets --entrypoint=/usr/bin/machine-config-operator "$MACHINE_CONFIG_OPERATOR_IMAGE" version) ||
    return
  if [[ ! $banner =~ ^MachineConfigOperator\ (.+)-[0-9a-f]{7,}$ ]]; then
    echo "Expected the operator to print 'MachineConfigOperator VERSION-COMMIT', but it printed: $banner" >&2
    return 1
  fi
  echo "${BASH_REMATCH[1]}"
}

# Writes image-references and mco-bootstrap/ afresh. The arguments are further flags.
render() {
  local operator
  operator=$(operator_version)
  # No earlier stage of bootkube.sh writes the release's list of images.
  run_with_assets --entrypoint=cat "$RELEASE_IMAGE_DIGEST" /release-manifests/image-references >image-references
  rm -rf mco-bootstrap
  run_with_assets "$MCO_RENDER_IMAGE" bootstrap \
    --dest-dir=/assets/mco-bootstrap \
    --release-image="$RELEASE_IMAGE_DIGEST" \
    --payload-version="$VERSION" \
    --operator-version="$operator" \
    "$@"
}

# Puts the results where the kubelet, the controller and the server look. HOST_ROOT is for trying this off the host.
install_on_host() {
  local etc=${HOST_ROOT:-}/etc pods
  mkdir -p "$etc"/{mcc/bootstrap,mcs/bootstrap,ssl/mcs,kubernetes/{manifests,static-pod-resources}}

  # manifests/ comes after openshift/, because it has the completed FeatureGate.
  cp mco-bootstrap/bootstrap/manifests/* "$etc/mcc/bootstrap/"
  cp openshift/* "$etc/mcc/bootstrap/"
  cp manifests/* "$etc/mcc/bootstrap/"
  # A controller that has OS streams reads this. An older one passes over it.
  cp image-references "$etc/mcc/bootstrap/"

  cp auth/kubeconfig-kubelet "$etc/mcs/kubeconfig"
  cp tls/machine-config-server.crt "$etc/ssl/mcs/tls.crt"
  cp tls/machine-config-server.key "$etc/ssl/mcs/tls.key"

  # The kubelet starts a pod as soon as it appears, so the pods come after what they read.
  for pods in mco-bootstrap/*/static-pod-resources; do
    [[ -d $pods ]] || continue
    cp -R "$pods"/* "$etc/kubernetes/static-pod-resources/"
    cp "${pods%/*}"/manifests/* "$etc/kubernetes/manifests/"
  done
  cp mco-bootstrap/bootstrap/machineconfigoperator-bootstrap-pod.yaml "$etc/kubernetes/manifests/"

  # All of manifests/ is applied to the cluster later.
  cp mco-bootstrap/manifests/* manifests/
}
