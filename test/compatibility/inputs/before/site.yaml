apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-site
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  kernelArguments: [site=before]
  extensions: []
  config:
    ignition: { version: 3.4.0 }
    passwd:
      users:
        - { name: core, sshAuthorizedKeys: [ssh-ed25519 AAAA before] }
    storage:
      files:
        - { path: /etc/site, mode: 420, contents: { source: "data:,before%0A" } }
        - { path: /etc/before, mode: 420, contents: { source: "data:;base64,AAEC" } }
    systemd:
      units:
        - name: site.service
          enabled: true
          contents: "[Service]\nExecStart=/bin/echo before\n[Install]\nWantedBy=multi-user.target\n"
          dropins:
            - { name: more.conf, contents: "[Unit]\nDescription=before\n" }
