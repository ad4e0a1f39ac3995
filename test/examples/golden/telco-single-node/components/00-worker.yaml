apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 00-worker
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:,%23%20Where%20CRI-O%20and%20podman%20keep%20images%20and%20containers.%20See%20containers-storage.conf(5).%0A%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0Agraphroot%20%3D%20%22%2Fvar%2Flib%2Fcontainers%2Fstorage%22%0Arunroot%20%3D%20%22%2Frun%2Fcontainers%2Fstorage%22%0A%0A%5Bstorage.options%5D%0Aadditionalimagestores%20%3D%20%5B%5D%0A%0A%5Bstorage.options.pull_options%5D%0Aenable_partial_images%20%3D%20%22false%22%0Aostree_repos%20%3D%20%22%22%0Ause_hard_links%20%3D%20%22false%22%0A%0A%5Bstorage.options.overlay%5D%0Asize%20%3D%20%22%22%0Askip_mount_home%20%3D%20%22true%22%0A
        mode: 420
        overwrite: true
        path: /etc/containers/storage.conf
      - contents:
          compression: ""
          source: data:,KUBERNETES_SERVICE_HOST%3D'api-int.radio-site.example.com'%0AKUBERNETES_SERVICE_PORT%3D'6443'%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/apiserver-url.env
      - contents:
          compression: ""
          source: data:,%23%20The%20cluster's%20proxy%2C%20for%20the%20services%20that%20reach%20outside%20it.%20Empty%20if%20there%20is%20none.%0A
        mode: 420
        overwrite: true
        path: /etc/mco/proxy.env
      - contents:
          compression: ""
          source: data:,NODE_SIZING_ENABLED%3Dfalse%0ASYSTEM_RESERVED_MEMORY%3D1Gi%0ASYSTEM_RESERVED_CPU%3D500m%0ASYSTEM_RESERVED_ES%3D1Gi%0A
        mode: 420
        overwrite: true
        path: /etc/node-sizing-enabled.env
      - contents:
          compression: ""
          source: data:,
        mode: 384
        overwrite: true
        path: /etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt
      - contents:
          compression: ""
          source: data:,%5BService%5D%0AEnvironment%3D%22KUBELET_LOG_LEVEL%3D2%22%0A
        mode: 420
        overwrite: true
        path: /etc/systemd/system/kubelet.service.d/20-logging.conf
      - contents:
          source: data:,redacted-3525eb48700eb43ec93e6fbce482e084%0A
        mode: 384
        overwrite: true
        path: /var/lib/kubelet/config.json
      - contents:
          compression: ""
          source: data:,net.ipv4.conf.all.arp_announce%20%3D%202%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/arp.conf
      - contents:
          compression: ""
          source: data:,vm.unprivileged_userfaultfd%20%3D%201%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/enable-userfaultfd.conf
      - contents:
          compression: ""
          source: data:,net.ipv4.neigh.default.gc_thresh1%20%3D%208192%0Anet.ipv4.neigh.default.gc_thresh2%20%3D%2032768%0Anet.ipv4.neigh.default.gc_thresh3%20%3D%2065536%0Anet.ipv6.neigh.default.gc_thresh1%20%3D%208192%0Anet.ipv6.neigh.default.gc_thresh2%20%3D%2032768%0Anet.ipv6.neigh.default.gc_thresh3%20%3D%2065536%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/gc-thresh.conf
      - contents:
          compression: ""
          source: data:,fs.inotify.max_user_instances%20%3D%208192%0Afs.inotify.max_user_watches%20%3D%2065536%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/inotify.conf
      - contents:
          compression: ""
          source: data:,vm.max_map_count%20%3D%20262144%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/vm-max-map.conf
    systemd:
      units:
      - contents: |
          [Unit]
          Description=All that must be ready before the kubelet starts
          Requires=basic.target network-online.target
          Wants=NetworkManager-wait-online.service crio-wipe.service rpc-statd.service
          Wants=chrony-wait.service
        name: kubelet-dependencies.target
  osImageURL: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
