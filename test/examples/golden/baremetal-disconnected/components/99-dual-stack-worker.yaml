apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 99-dual-stack-worker
spec:
  config:
    ignition:
      version: 3.2.0
  kernelArguments:
  - ip=dhcp,dhcp6
