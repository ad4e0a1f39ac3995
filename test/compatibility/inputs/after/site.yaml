apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-site
  labels:
    machineconfiguration.openshift.io/role: worker
spec:
  kernelArguments: [site=after]
  extensions: [usbguard]
  config:
    ignition: { version: 3.4.0 }
    passwd:
      users:
        - { name: core, sshAuthorizedKeys: [ssh-ed25519 AAAA after] }
    storage:
      files:
        - { path: /etc/site, mode: 384, contents: { source: "data:,after%0A" } }
        - { path: /etc/after, mode: 420, contents: { source: "data:;base64,AAEC" } }
    systemd:
      units:
        - name: site.service
          enabled: true
          contents: "[Service]\nExecStart=/bin/echo after\n[Install]\nWantedBy=multi-user.target\n"
          dropins:
            - { name: more.conf, contents: "[Unit]\nDescription=after\n" }
