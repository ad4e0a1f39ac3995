apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: master
  name: 99-master-generated-registries
spec:
  config:
    ignition:
      version: 3.5.0
