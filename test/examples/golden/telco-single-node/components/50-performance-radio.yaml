apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: master
    performance.openshift.io/weak-owner-reference-name: radio
  name: 50-performance-radio
spec:
  config:
    ignition:
      version: 3.2.0
    storage:
      files:
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        path: /usr/local/bin/hugepages-allocation.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        path: /usr/local/bin/set-cpus-offline.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        path: /usr/local/bin/clear-irqbalance-banned-cpus.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbY3Jpby5ydW50aW1lXQppbmZyYV9jdHJfY3B1c2V0ID0gIjAtMSwzMi0zMyIKCltjcmlvLnJ1bnRpbWUucnVudGltZXMuaGlnaC1wZXJmb3JtYW5jZV0K
        mode: 420
        path: /etc/crio/crio.conf.d/99-runtimes.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,CltjcmlvLnJ1bnRpbWUud29ya2xvYWRzLm1hbmFnZW1lbnRdCmFjdGl2YXRpb25fYW5ub3RhdGlvbiA9ICJ0YXJnZXQud29ya2xvYWQub3BlbnNoaWZ0LmlvL21hbmFnZW1lbnQiCmFubm90YXRpb25fcHJlZml4ID0gInJlc291cmNlcy53b3JrbG9hZC5vcGVuc2hpZnQuaW8iCnJlc291cmNlcyA9IHsgImNwdXNoYXJlcyIgPSAwLCAiY3B1c2V0IiA9ICIwLTEsMzItMzMiIH0K
        mode: 420
        path: /etc/crio/crio.conf.d/99-workload-pinning.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,CnsKICAibWFuYWdlbWVudCI6IHsKICAgICJjcHVzZXQiOiAiMC0xLDMyLTMzIgogIH0KfQo=
        mode: 420
        path: /etc/kubernetes/openshift-workload-pinning
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        path: /usr/local/bin/cpuset-configure.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 420
        path: /etc/systemd/system/ovs.slice
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbU2VydmljZV0KU2xpY2U9b3ZzLnNsaWNlCg==
        mode: 420
        path: /etc/systemd/system/openvswitch.service.d/01-use-ovs-slice.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbU2VydmljZV0KU2xpY2U9b3ZzLnNsaWNlCg==
        mode: 420
        path: /etc/systemd/system/ovs-vswitchd.service.d/01-use-ovs-slice.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbU2VydmljZV0KU2xpY2U9b3ZzLnNsaWNlCg==
        mode: 420
        path: /etc/systemd/system/ovsdb-server.service.d/01-use-ovs-slice.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 420
        path: /var/lib/ovn-ic/etc/enable_dynamic_cpu_affinity
    systemd:
      units:
      - contents: |
          [Unit]
          Description=Hugepages-1048576kB allocation on the node 0
          Before=kubelet.service

          [Service]
          Environment=HUGEPAGES_COUNT=32
          Environment=HUGEPAGES_SIZE=1048576
          Environment=NUMA_NODE=0
          Type=oneshot
          RemainAfterExit=true
          ExecStart=/usr/local/bin/hugepages-allocation.sh

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: hugepages-allocation-1048576kB-NUMA0.service
      - contents: |
          [Unit]
          Description=Move services to reserved cpuset
          Before=kubelet.service
          After=crio.service

          [Service]
          Type=oneshot
          ExecStart=/usr/local/bin/cpuset-configure.sh

          [Install]
          WantedBy=multi-user.target crio.service
        enabled: true
        name: cpuset-configure.service
      - contents: |
          [Unit]
          Description=Clear the IRQBalance Banned CPU mask early in the boot
          Before=kubelet.service
          Before=irqbalance.service

          [Service]
          Type=oneshot
          RemainAfterExit=true
          ExecStart=/usr/local/bin/clear-irqbalance-banned-cpus.sh

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: clear-irqbalance-banned-cpus.service
      - contents: |
          # A stand-in: the Node Tuning Operator's own file was not given.
          [Service]
          Type=oneshot
          ExecStart=/usr/bin/true

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: ocp-tuned-one-shot.service
  kernelType: realtime
