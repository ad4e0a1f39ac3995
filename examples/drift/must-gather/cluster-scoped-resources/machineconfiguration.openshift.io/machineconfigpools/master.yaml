apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfigPool
metadata:
  name: master
spec:
  configuration:
    name: rendered-master-f7f6f771995a467af868e9c1ce537208
