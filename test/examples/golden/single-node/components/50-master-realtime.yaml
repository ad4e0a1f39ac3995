apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: master
  name: 50-master-realtime
spec:
  kernelArguments:
  - skew_tick=1
  kernelType: realtime
