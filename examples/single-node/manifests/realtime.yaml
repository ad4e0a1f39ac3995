apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-master-realtime
  labels:
    machineconfiguration.openshift.io/role: master
spec:
  kernelType: realtime
  kernelArguments:
  - skew_tick=1
