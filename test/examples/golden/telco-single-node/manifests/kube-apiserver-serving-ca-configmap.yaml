# The operator gives this bundle to the kubelets until the cluster publishes its own.
apiVersion: v1
kind: ConfigMap
metadata:
  namespace: openshift-config
  name: initial-kube-apiserver-server-ca
  annotations:
    openshift.io/owning-component: Machine Config Operator
data:
  ca-bundle.crt: ""
