# What people usually put on a node. The build renders this, so that the saved bytecode covers the checks of each part.
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-usual
  labels:
    machineconfiguration.openshift.io/role: worker
  annotations:
    note: 'quoted, and long enough to be folded when it is written again: a line ends past the eightieth column'
spec:
  kernelArguments:
    - crashkernel=512M
    - intel_iommu=on iommu=pt
  config:
    ignition:
      version: 3.2.0
    storage:
      files:
        - path: /usr/local/bin/prepare.sh
          mode: 0755
          overwrite: true
          user:
            name: root
          contents:
            source: data:text/plain;charset=utf-8;base64,IyEvYmluL2Jhc2gKc2V0IC1ldQplY2hvIHJlYWR5Cg==
        - path: /etc/sysctl.d/50-usual.conf
          mode: 420
          contents:
            source: data:,net.ipv4.ip_forward%20%3D%201%0A
        - path: /etc/modules-load.d/sctp.conf
          mode: 420
          contents:
            source: "data:,sctp"
            verification: {}
    systemd:
      units:
        - name: prepare.service
          enabled: true
          contents: |
            [Unit]
            Description=Prepare the node
            Wants=network-online.target
            After=network-online.target local-fs.target site.service
            Before=kubelet.service
            ConditionPathExists=!/var/lib/prepared

            # Once for each boot.
            [Service]
            Type=oneshot
            RemainAfterExit=yes
            TimeoutStartSec=300
            RuntimeDirectory=prepare
            Environment="STATE=%t/prepare" LEVEL=1
            EnvironmentFile=-/etc/prepare.env
            ExecStartPre=/bin/bash -c "test -d ${STATE} || \
              mkdir ${STATE}; mode=0700; chmod ${mode} ${STATE}"
            ExecStartPre=sleep 1
            ExecStart=/usr/local/bin/prepare.sh
            ExecStop=-/bin/rm -f /run/prepare/lock

            [Install]
            WantedBy=multi-user.target
        - name: kdump.service
          enabled: true
        - name: kubelet.service
          dropins:
            - name: 90-usual.conf
              contents: |
                [Unit]
                Wants=prepare.service

                [Service]
                ExecStart=
                ExecStart=/usr/bin/kubelet --config=/etc/kubernetes/kubelet.conf $EXTRA
            - name: 91-usual.conf
              contents: |
                [Service]
                Environment="INTERVAL=60s"
        - name: report@.service
          contents: |
            [Service]
            Type=oneshot
            RemainAfterExit=yes
            ExecStop=/bin/true
        - name: report.timer
          enabled: true
          contents: |
            [Timer]
            OnBootSec=5min
            Unit=report@boot.service

            [Install]
            WantedBy=timers.target
---
apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  name: 50-older
  labels:
    machineconfiguration.openshift.io/role: master
spec:
  config:
    ignition:
      version: 2.2.0
    storage:
      files:
        - path: /etc/modprobe.d/sctp.conf
          filesystem: root
          mode: 420
          contents:
            source: data:,blacklist%20sctp%0A
    systemd:
      units:
        - name: site.service
          dropins:
            - name: 10-site.conf
              contents: |
                [Unit]
                After=crio.service
