apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-worker-kdump
  labels:
    machineconfiguration.openshift.io/role: workers
spec:
  kernelArguments:
  - crashkernel=512M
