apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: infra
  name: 50-infra-motd
spec:
  config:
    ignition:
      version: 3.2.0
    storage:
      files:
      - contents:
          source: data:,An%20infrastructure%20node.%0A
        mode: 420
        path: /etc/motd
