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
          source: data:,KUBERNETES_SERVICE_HOST%3D'api-int.cloud.example.com'%0AKUBERNETES_SERVICE_PORT%3D'6443'%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/apiserver-url.env
      - contents:
          compression: ""
          source: data:,apiVersion%3A%20kubelet.config.k8s.io%2Fv1%0Akind%3A%20CredentialProviderConfig%0Aproviders%3A%0A%20%20-%20name%3A%20ecr-credential-provider%0A%20%20%20%20apiVersion%3A%20credentialprovider.kubelet.k8s.io%2Fv1%0A%20%20%20%20defaultCacheDuration%3A%2012h%0A%20%20%20%20matchImages%3A%0A%20%20%20%20%20%20-%20%22*.dkr.ecr.*.amazonaws.com%22%0A%20%20%20%20%20%20-%20%22*.dkr.ecr.*.amazonaws.com.cn%22%0A%20%20%20%20%20%20-%20%22*.dkr.ecr-fips.*.amazonaws.com%22%0A%20%20%20%20%20%20-%20%22*.dkr.ecr.us-iso-east-1.c2s.ic.gov%22%0A%20%20%20%20%20%20-%20%22*.dkr.ecr.us-isob-east-1.sc2s.sgov.gov%22%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/credential-providers/ecr-credential-provider.yaml
      - contents:
          compression: ""
          source: data:,%23%20The%20cluster's%20proxy%2C%20for%20the%20services%20that%20reach%20outside%20it.%20Empty%20if%20there%20is%20none.%0AHTTP_PROXY%3Dhttp%3A%2F%2Fproxy.example.com%3A3128%0AHTTPS_PROXY%3Dhttp%3A%2F%2Fproxy.example.com%3A3128%0ANO_PROXY%3D.cluster.local%2C.corp.example.com%2C.eu-west-1.compute.internal%2C.svc%2C10.0.0.0%2F16%2C10.128.0.0%2F14%2C127.0.0.1%2C169.254.169.254%2C172.30.0.0%2F16%2Capi-int.cloud.example.com%2Clocalhost%0A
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
          source: data:,-----BEGIN%20CERTIFICATE-----%0AMIIBoDCCAUWgAwIBAgIUcKkMy7CPDFj8FKBNrHH0gIelthkwCgYIKoZIzj0EAwIw%0AJDEQMA4GA1UECgwHRXhhbXBsZTEQMA4GA1UEAwwHc2l0ZS1jYTAgFw0yNjEyMjUw%0ANzMyMTlaGA8yMTI2MTIwMTA3MzIxOVowJDEQMA4GA1UECgwHRXhhbXBsZTEQMA4G%0AA1UEAwwHc2l0ZS1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABO92wD4dp%2FTG%0ASbgYrF2iqyCt36xj09PRKs6Wm%2FBfbRWhRbT0EeVSvDWYHIpI948sNJuHAWsX2F9%2B%0A2dSNcYrnBd%2BjUzBRMB0GA1UdDgQWBBSUOnax7aE%2FJuZOpPmVwDLUR8yKWTAfBgNV%0AHSMEGDAWgBSUOnax7aE%2FJuZOpPmVwDLUR8yKWTAPBgNVHRMBAf8EBTADAQH%2FMAoG%0ACCqGSM49BAMCA0kAMEYCIQD7pkgmbLeK0oZSFyhGKPcUGZsR0hGsoOg%2Bwh5%2BTJdW%0ArgIhAKyQwROAlMYGfusQBb7p0AVBxMptrqB%2FMYjA8MGWGyvc%0A-----END%20CERTIFICATE-----%0A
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
      - dropins:
        - contents: |
            [Service]
            EnvironmentFile=/etc/mco/proxy.env
          name: 10-mco-default-env.conf
        name: crio.service
      - dropins:
        - contents: |
            [Service]
            EnvironmentFile=/etc/mco/proxy.env
          name: 10-mco-default-env.conf
        name: kubelet.service
      - dropins:
        - contents: |
            [Service]
            EnvironmentFile=/etc/mco/proxy.env
          name: 10-mco-default-env.conf
        name: rpm-ostreed.service
  osImageURL: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
