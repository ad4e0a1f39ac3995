apiVersion: v1
data:
  disableTemplating: redacted-94ef691944aae6a5a5034599e5ee747e
  userData: redacted-795a8a45362bb4de06d51b57a341ddde
kind: Secret
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/managed-ca-bundle-derived-from-configmap: ""
  name: infra-user-data-managed
  namespace: openshift-machine-api
type: Opaque
