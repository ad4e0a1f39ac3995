apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/release-image-version: 4.20.0
  name: rendered-master-f7f6f771995a467af868e9c1ce537208
spec:
  baseOSExtensionsContainerImage: ""
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          source: data:,HTTPS_PROXY%3Dhttp%3A%2F%2Fproxy.example.com%3A3128%0ANO_PROXY%3D.cluster.local%2C.corp.example.com%2C.svc%2Clocalhost%0A
        mode: 420
        overwrite: true
        path: /etc/mco/proxy.env
      - contents:
          source: data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22ZmFrZTpmYWtl%22%7D%7D%7D%0A
        mode: 384
        overwrite: true
        path: /var/lib/kubelet/config.json
  extensions: []
  fips: false
  kernelArguments: []
  kernelType: default
  osImageURL: ""
