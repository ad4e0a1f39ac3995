apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-lost
  labels:
    machineconfiguration.openshift.io/role: workers
spec:
  kernelArguments: [quiet]
