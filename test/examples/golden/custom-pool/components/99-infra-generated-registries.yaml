apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: infra
  name: 99-infra-generated-registries
spec:
  config:
    ignition:
      version: 3.5.0
