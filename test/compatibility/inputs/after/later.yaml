apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 60-later
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  config:
    ignition: { version: 3.4.0 }
    storage:
      files:
        - { path: /etc/site, mode: 420, contents: { source: "data:,later%0A" } }
