apiVersion: v1
data:
  disableTemplating: redacted-94ef691944aae6a5a5034599e5ee747e
  userData: redacted-451c7ae1763cd4246d63fb77cd31ebf1
kind: Secret
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/managed-ca-bundle-derived-from-configmap: ""
  name: worker-user-data-managed
  namespace: openshift-machine-api
type: Opaque
