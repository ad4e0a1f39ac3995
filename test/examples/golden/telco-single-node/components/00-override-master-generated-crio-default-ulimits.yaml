apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: master
  name: 00-override-master-generated-crio-default-ulimits
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
