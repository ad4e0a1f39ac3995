apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/fidelity: preview
    mco-render/redacted: "true"
    openshift-patch-reference: machineConfig-to-set-the-default-behavior-of-NODE_SIZING_ENABLED
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 50-worker-auto-sizing-disabled
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
        mode: 420
        path: /etc/node-sizing-enabled.env
