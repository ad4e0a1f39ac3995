apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-kernel
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  kernelType: realtim
