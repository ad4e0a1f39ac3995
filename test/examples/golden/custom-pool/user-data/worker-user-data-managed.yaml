apiVersion: v1
data:
  disableTemplating: redacted-94ef691944aae6a5a5034599e5ee747e
  userData: redacted-15664c7f9f4991c4f0398be775839149
kind: Secret
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/managed-ca-bundle-derived-from-configmap: ""
  name: worker-user-data-managed
  namespace: openshift-machine-api
type: Opaque
