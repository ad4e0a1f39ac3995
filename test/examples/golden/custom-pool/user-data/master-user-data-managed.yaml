apiVersion: v1
data:
  disableTemplating: redacted-94ef691944aae6a5a5034599e5ee747e
  userData: redacted-38bfb585cb659ffa024d323f2f002114
kind: Secret
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/managed-ca-bundle-derived-from-configmap: ""
  name: master-user-data-managed
  namespace: openshift-machine-api
type: Opaque
