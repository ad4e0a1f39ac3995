apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata:
  name: swap
spec:
  machineConfigPoolSelector:
    matchLabels:
      pools.operator.machineconfiguration.openshift.io/master: ""
  kubeletConfig:
    failSwapOn: false
