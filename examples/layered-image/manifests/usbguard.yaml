# The image holds the pool's extensions too.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-worker-usbguard
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  extensions:
  - usbguard
