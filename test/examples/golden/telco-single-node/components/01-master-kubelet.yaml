apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: master
  name: 01-master-kubelet
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:,
        mode: 420
        overwrite: true
        path: /etc/kubernetes/cloud.conf
      - contents:
          compression: ""
          source: data:,apiVersion%3A%20kubelet.config.k8s.io%2Fv1beta1%0Akind%3A%20KubeletConfiguration%0A%0A%23%20Who%20may%20call%20the%20kubelet%2C%20and%20how.%0Aauthentication%3A%0A%20%20anonymous%3A%0A%20%20%20%20enabled%3A%20false%0A%20%20x509%3A%0A%20%20%20%20clientCAFile%3A%20%2Fetc%2Fkubernetes%2Fkubelet-ca.crt%0AenableSystemLogQuery%3A%20true%0ArotateCertificates%3A%20true%0AserverTLSBootstrap%3A%20true%0AtlsMinVersion%3A%20%22VersionTLS12%22%0AtlsCipherSuites%3A%0A%20%20-%20%22TLS_AES_128_GCM_SHA256%22%0A%20%20-%20%22TLS_AES_256_GCM_SHA384%22%0A%20%20-%20%22TLS_CHACHA20_POLY1305_SHA256%22%0A%20%20-%20%22TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256%22%0A%20%20-%20%22TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256%22%0A%20%20-%20%22TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384%22%0A%20%20-%20%22TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384%22%0A%20%20-%20%22TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256%22%0A%20%20-%20%22TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256%22%0A%0A%23%20How%20it%20talks%20to%20the%20cluster.%0AclusterDNS%3A%0A%20%20-%20%22172.30.0.10%22%0AclusterDomain%3A%20cluster.local%0AkubeAPIBurst%3A%20100%0AkubeAPIQPS%3A%2050%0AnodeStatusReportFrequency%3A%205m%0AnodeStatusUpdateFrequency%3A%2010s%0A%0A%23%20Pods.%0AcontainerLogMaxSize%3A%2050Mi%0AmaxPods%3A%20250%0ApodPidsLimit%3A%204096%0AserializeImagePulls%3A%20false%0AstaticPodPath%3A%20%2Fetc%2Fkubernetes%2Fmanifests%0A%0A%23%20The%20host.%0AcgroupDriver%3A%20systemd%0AcgroupRoot%3A%20%2F%0AprotectKernelDefaults%3A%20true%0AsystemCgroups%3A%20%2Fsystem.slice%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/kubelet.conf
    systemd:
      units:
      - contents: |
          [Unit]
          Description=The Kubernetes node agent
          Requires=crio.service kubelet-dependencies.target
          After=kubelet-dependencies.target ostree-finalize-staged.service

          [Service]
          Type=notify
          Restart=always
          RestartSec=10
          Environment="KUBELET_NODE_IP=0.0.0.0"
          EnvironmentFile=/etc/os-release
          EnvironmentFile=-/etc/kubernetes/kubelet-workaround
          EnvironmentFile=-/etc/kubernetes/kubelet-env
          EnvironmentFile=/etc/node-sizing.env
          ExecStartPre=/bin/mkdir -p /etc/kubernetes/manifests
          ExecStart=/usr/bin/kubelet \
              --config=/etc/kubernetes/kubelet.conf \
              --kubeconfig=/var/lib/kubelet/kubeconfig \
              --bootstrap-kubeconfig=/etc/kubernetes/kubeconfig \
              --hostname-override=${KUBELET_NODE_NAME} \
              --node-labels=node-role.kubernetes.io/control-plane,node-role.kubernetes.io/master,node.openshift.io/os_id=${ID},${CUSTOM_KUBELET_LABELS} \
              --register-with-taints=node-role.kubernetes.io/master=:NoSchedule \
              --node-ip=${KUBELET_NODE_IP} \
              --provider-id=${KUBELET_PROVIDERID} \
              --cloud-provider= \
              --container-runtime-endpoint=/var/run/crio/crio.sock \
              --runtime-cgroups=/system.slice/crio.service \
              --pod-infra-container-image=registry.example.com/ocp/content@sha256:904af2bcd31df9d26a2a2a4ecf7912b1c83b8023db4aeadbe711f99e352e7ae3 \
              --minimum-container-ttl-duration=6m0s \
              --volume-plugin-dir=/etc/kubernetes/kubelet-plugins/volume/exec \
              --system-reserved=cpu=${SYSTEM_RESERVED_CPU},memory=${SYSTEM_RESERVED_MEMORY},ephemeral-storage=${SYSTEM_RESERVED_ES} \
              --v=${KUBELET_LOG_LEVEL}

          [Install]
          WantedBy=multi-user.target
        enabled: true
        name: kubelet.service
  osImageURL: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
