apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    machineconfiguration.openshift.io/release-image-version: ""
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  creationTimestamp: null
  name: rendered-master-41d0c3861f3deef8e3cdc1c1e3eff221
  ownerReferences:
  - apiVersion: machineconfiguration.openshift.io/v1
    blockOwnerDeletion: true
    controller: true
    kind: MachineConfigPool
    name: master
    uid: ""
spec:
  baseOSExtensionsContainerImage: registry.example.com/ocp/content@sha256:701fac01cc6b828539548cdc73e9596b104abd103a577acbfdfeb828207b2709
  config:
    ignition:
      version: 3.5.0
    passwd:
      users:
      - name: core
        sshAuthorizedKeys:
        - ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBIMbcFfSpZBRyXemD0LyCG013xUxnmKz1a3fU/aONn3S1IEeqNd9ZwiFS7CsFGoHG/eCsg/jSolPNqck+ziHSxE=
          admin@example.com
    storage:
      files:
      - contents:
          source: data:,%23%20Where%20CRI-O%20and%20podman%20keep%20images%20and%20containers.%20See%20containers-storage.conf(5).%0A%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0Agraphroot%20%3D%20%22%2Fvar%2Flib%2Fcontainers%2Fstorage%22%0Arunroot%20%3D%20%22%2Frun%2Fcontainers%2Fstorage%22%0A%0A%5Bstorage.options%5D%0Aadditionalimagestores%20%3D%20%5B%5D%0A%0A%5Bstorage.options.pull_options%5D%0Aenable_partial_images%20%3D%20%22false%22%0Aostree_repos%20%3D%20%22%22%0Ause_hard_links%20%3D%20%22false%22%0A%0A%5Bstorage.options.overlay%5D%0Asize%20%3D%20%22%22%0Askip_mount_home%20%3D%20%22true%22%0A
        mode: 420
        overwrite: true
        path: /etc/containers/storage.conf
      - contents:
          source: data:,KUBERNETES_SERVICE_HOST%3D'api-int.radio-site.example.com'%0AKUBERNETES_SERVICE_PORT%3D'6443'%0A
        mode: 420
        overwrite: true
        path: /etc/kubernetes/apiserver-url.env
      - contents:
          source: data:,%23%20The%20cluster's%20proxy%2C%20for%20the%20services%20that%20reach%20outside%20it.%20Empty%20if%20there%20is%20none.%0A
        mode: 420
        overwrite: true
        path: /etc/mco/proxy.env
      - contents:
          source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTExR2kKU1lTVEVNX1JFU0VSVkVEX0NQVT01MDBtClNZU1RFTV9SRVNFUlZFRF9FUz0xR2kK
        mode: 420
        overwrite: true
        path: /etc/node-sizing-enabled.env
      - contents:
          source: data:,
        mode: 384
        overwrite: true
        path: /etc/pki/ca-trust/source/anchors/openshift-config-user-ca-bundle.crt
      - contents:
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
          source: data:,net.ipv4.conf.all.arp_announce%20%3D%202%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/arp.conf
      - contents:
          source: data:,vm.unprivileged_userfaultfd%20%3D%201%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/enable-userfaultfd.conf
      - contents:
          source: data:,net.ipv4.neigh.default.gc_thresh1%20%3D%208192%0Anet.ipv4.neigh.default.gc_thresh2%20%3D%2032768%0Anet.ipv4.neigh.default.gc_thresh3%20%3D%2065536%0Anet.ipv6.neigh.default.gc_thresh1%20%3D%208192%0Anet.ipv6.neigh.default.gc_thresh2%20%3D%2032768%0Anet.ipv6.neigh.default.gc_thresh3%20%3D%2065536%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/gc-thresh.conf
      - contents:
          source: data:,fs.inotify.max_user_instances%20%3D%208192%0Afs.inotify.max_user_watches%20%3D%2065536%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/inotify.conf
      - contents:
          source: data:,vm.max_map_count%20%3D%20262144%0A
        mode: 420
        overwrite: true
        path: /etc/sysctl.d/vm-max-map.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
      - contents:
          source: data:,%7B%0A%20%20%22default%22%3A%20%5B%7B%20%22type%22%3A%20%22insecureAcceptAnything%22%20%7D%5D%2C%0A%20%20%22transports%22%3A%20%7B%0A%20%20%20%20%22docker-daemon%22%3A%20%7B%0A%20%20%20%20%20%20%22%22%3A%20%5B%7B%20%22type%22%3A%20%22insecureAcceptAnything%22%20%7D%5D%0A%20%20%20%20%7D%0A%20%20%7D%0A%7D%0A
        mode: 420
        overwrite: true
        path: /etc/containers/policy.json
      - contents:
          source: data:,unqualified-search-registries%20%3D%20%5B%22registry.access.redhat.com%22%2C%20%22docker.io%22%5D%0A
        mode: 420
        overwrite: true
        path: /etc/containers/registries.conf
      - contents:
          source: data:,%23%20CRI-O's%20defaults%20for%20the%20cluster.%20Files%20that%20sort%20later%20in%20this%20folder%20override%20them.%20See%20crio.conf(5).%0A%5Bcrio%5D%0Ainternal_wipe%20%3D%20true%0Ainternal_repair%20%3D%20true%0A%0A%5Bcrio.api%5D%0Astream_address%20%3D%20%22127.0.0.1%22%0Astream_port%20%3D%20%220%22%0A%0A%5Bcrio.image%5D%0Aglobal_auth_file%20%3D%20%22%2Fvar%2Flib%2Fkubelet%2Fconfig.json%22%0Apause_command%20%3D%20%22%2Fusr%2Fbin%2Fpod%22%0Apause_image%20%3D%20%22registry.example.com%2Focp%2Fcontent%40sha256%3A904af2bcd31df9d26a2a2a4ecf7912b1c83b8023db4aeadbe711f99e352e7ae3%22%0Apause_image_auth_file%20%3D%20%22%2Fvar%2Flib%2Fkubelet%2Fconfig.json%22%0Aoci_artifact_mount_support%20%3D%20false%0A%0A%5Bcrio.network%5D%0Anetwork_dir%20%3D%20%22%2Fetc%2Fkubernetes%2Fcni%2Fnet.d%2F%22%0Aplugin_dirs%20%3D%20%5B%22%2Fvar%2Flib%2Fcni%2Fbin%22%5D%0A%0A%5Bcrio.runtime%5D%0Aabsent_mount_sources_to_reject%20%3D%20%5B%22%2Fetc%2Fhostname%22%5D%0Acgroup_manager%20%3D%20%22systemd%22%0Aconmon%20%3D%20%22%22%0Aconmon_cgroup%20%3D%20%22pod%22%0Adefault_env%20%3D%20%5B%22NSS_SDB_USE_CACHE%3Dno%22%5D%0Adefault_runtime%20%3D%20%22crun%22%0Adefault_sysctls%20%3D%20%5B%22net.ipv4.ping_group_range%3D0%202147483647%22%5D%0Adefault_ulimits%20%3D%20%5B%22nofile%3D1048576%22%5D%0Adrop_infra_ctr%20%3D%20true%0Ahooks_dir%20%3D%20%5B%22%2Fetc%2Fcontainers%2Foci%2Fhooks.d%22%2C%20%22%2Frun%2Fcontainers%2Foci%2Fhooks.d%22%2C%20%22%2Fusr%2Fshare%2Fcontainers%2Foci%2Fhooks.d%22%5D%0Alog_level%20%3D%20%22info%22%0Amanage_ns_lifecycle%20%3D%20true%0Aselinux%20%3D%20true%0A%0A%5Bcrio.runtime.runtimes.crun%5D%0Aallowed_annotations%20%3D%20%5B%22io.containers.trace-syscall%22%2C%20%22io.kubernetes.cri-o.Devices%22%2C%20%22io.kubernetes.cri-o.LinkLogs%22%5D%0Aruntime_root%20%3D%20%22%2Frun%2Fcrun%22%0Acontainer_min_memory%20%3D%20%22512KiB%22%0Adefault_annotations%20%3D%20%7B%20%22run.oci.systemd.subgroup%22%20%3D%20%22%22%20%7D%0A%0A%5Bcrio.runtime.runtimes.runc%5D%0Aallowed_annotations%20%3D%20%5B%22io.containers.trace-syscall%22%2C%20%22io.kubernetes.cri-o.Devices%22%2C%20%22io.kubernetes.cri-o.LinkLogs%22%5D%0Aruntime_root%20%3D%20%22%2Frun%2Frunc%22%0A%0A%5Bcrio.runtime.workloads.openshift-builder%5D%0Aactivation_annotation%20%3D%20%22io.openshift.builder%22%0Aallowed_annotations%20%3D%20%5B%22io.kubernetes.cri-o.userns-mode%22%2C%20%22io.kubernetes.cri-o.Devices%22%5D%0Aresources%20%3D%20%7B%7D%0A%0A%5Bcrio.metrics%5D%0Aenable_metrics%20%3D%20true%0Ametrics_host%20%3D%20%22127.0.0.1%22%0Ametrics_port%20%3D%209537%0Ametrics_collectors%20%3D%20%5B%0A%20%20%22containers_oom%22%2C%20%22containers_oom_count_total%22%2C%20%22containers_oom_total%22%2C%0A%20%20%22image_layer_reuse_total%22%2C%20%22image_pulls_bytes_total%22%2C%20%22image_pulls_failure_total%22%2C%20%22image_pulls_layer_size%22%2C%0A%20%20%22image_pulls_skipped_bytes_total%22%2C%20%22image_pulls_success_total%22%2C%0A%20%20%22operations%22%2C%20%22operations_errors%22%2C%20%22operations_errors_total%22%2C%20%22operations_latency_microseconds%22%2C%0A%20%20%22operations_latency_microseconds_total%22%2C%20%22operations_latency_seconds%22%2C%20%22operations_latency_seconds_total%22%2C%0A%20%20%22operations_total%22%2C%0A%20%20%22processes_defunct%22%2C%0A%5D%0A
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/00-default
      - contents:
          source: data:text/plain;charset=utf-8;base64,CnsKICAibWFuYWdlbWVudCI6IHsKICAgICJjcHVzZXQiOiAiMC0xLDMyLTMzIgogIH0KfQo=
        mode: 420
        overwrite: true
        path: /etc/kubernetes/openshift-workload-pinning
      - contents:
          source: data:text/plain;charset=utf-8;base64,CltjcmlvLnJ1bnRpbWUud29ya2xvYWRzLm1hbmFnZW1lbnRdCmFjdGl2YXRpb25fYW5ub3RhdGlvbiA9ICJ0YXJnZXQud29ya2xvYWQub3BlbnNoaWZ0LmlvL21hbmFnZW1lbnQiCmFubm90YXRpb25fcHJlZml4ID0gInJlc291cmNlcy53b3JrbG9hZC5vcGVuc2hpZnQuaW8iCnJlc291cmNlcyA9IHsgImNwdXNoYXJlcyIgPSAwLCAiY3B1c2V0IiA9ICIiIH0K
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/01-workload-pinning-default.conf
      - contents:
          source: data:,
        mode: 420
        overwrite: true
        path: /etc/kubernetes/cloud.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOgogICAgZW5hYmxlZDogZmFsc2UKICB3ZWJob29rOgogICAgY2FjaGVUVEw6IDBzCiAgeDUwOToKICAgIGNsaWVudENBRmlsZTogL2V0Yy9rdWJlcm5ldGVzL2t1YmVsZXQtY2EuY3J0CmF1dGhvcml6YXRpb246CiAgd2ViaG9vazoKICAgIGNhY2hlQXV0aG9yaXplZFRUTDogMHMKICAgIGNhY2hlVW5hdXRob3JpemVkVFRMOiAwcwpjZ3JvdXBEcml2ZXI6IHN5c3RlbWQKY2dyb3VwUm9vdDogLwpjbHVzdGVyRE5TOgotIDE3Mi4zMC4wLjEwCmNsdXN0ZXJEb21haW46IGNsdXN0ZXIubG9jYWwKY29udGFpbmVyTG9nTWF4U2l6ZTogNTBNaQpjb250YWluZXJSdW50aW1lRW5kcG9pbnQ6ICIiCmNwdU1hbmFnZXJQb2xpY3k6IHN0YXRpYwpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiA1cwpjcmFzaExvb3BCYWNrT2ZmOiB7fQplbmFibGVTeXN0ZW1Mb2dRdWVyeTogdHJ1ZQpldmljdGlvbkhhcmQ6CiAgaW1hZ2Vmcy5hdmFpbGFibGU6IDE1JQogIG1lbW9yeS5hdmFpbGFibGU6IDEwME1pCiAgbm9kZWZzLmF2YWlsYWJsZTogMTAlCiAgbm9kZWZzLmlub2Rlc0ZyZWU6IDUlCmV2aWN0aW9uUHJlc3N1cmVUcmFuc2l0aW9uUGVyaW9kOiAwcwpmZWF0dXJlR2F0ZXM6CiAgU2lnc3RvcmVJbWFnZVZlcmlmaWNhdGlvbjogdHJ1ZQpmaWxlQ2hlY2tGcmVxdWVuY3k6IDBzCmh0dHBDaGVja0ZyZXF1ZW5jeTogMHMKaW1hZ2VNYXhpbXVtR0NBZ2U6IDBzCmltYWdlTWluaW11bUdDQWdlOiAwcwpraW5kOiBLdWJlbGV0Q29uZmlndXJhdGlvbgprdWJlQVBJQnVyc3Q6IDEwMAprdWJlQVBJUVBTOiA1MAprdWJlUmVzZXJ2ZWQ6CiAgbWVtb3J5OiA1MDBNaQpsb2dnaW5nOgogIGZsdXNoRnJlcXVlbmN5OiAwCiAgb3B0aW9uczoKICAgIGpzb246CiAgICAgIGluZm9CdWZmZXJTaXplOiAiMCIKICAgIHRleHQ6CiAgICAgIGluZm9CdWZmZXJTaXplOiAiMCIKICB2ZXJib3NpdHk6IDAKbWF4UG9kczogMjUwCm1lbW9yeU1hbmFnZXJQb2xpY3k6IFN0YXRpYwptZW1vcnlTd2FwOiB7fQpub2RlU3RhdHVzUmVwb3J0RnJlcXVlbmN5OiA1bTBzCm5vZGVTdGF0dXNVcGRhdGVGcmVxdWVuY3k6IDEwcwpwb2RQaWRzTGltaXQ6IDQwOTYKcHJvdGVjdEtlcm5lbERlZmF1bHRzOiB0cnVlCnJlc2VydmVkTWVtb3J5OgotIGxpbWl0czoKICAgIG1lbW9yeTogMTE4NjRNaQogIG51bWFOb2RlOiAwCnJlc2VydmVkU3lzdGVtQ1BVczogMC0xLDMyLTMzCnJvdGF0ZUNlcnRpZmljYXRlczogdHJ1ZQpydW50aW1lUmVxdWVzdFRpbWVvdXQ6IDBzCnNlcmlhbGl6ZUltYWdlUHVsbHM6IGZhbHNlCnNlcnZlclRMU0Jvb3RzdHJhcDogdHJ1ZQpzaHV0ZG93bkdyYWNlUGVyaW9kOiAwcwpzaHV0ZG93bkdyYWNlUGVyaW9kQ3JpdGljYWxQb2RzOiAwcwpzdGF0aWNQb2RQYXRoOiAvZXRjL2t1YmVybmV0ZXMvbWFuaWZlc3RzCnN0cmVhbWluZ0Nvbm5lY3Rpb25JZGxlVGltZW91dDogMHMKc3luY0ZyZXF1ZW5jeTogMHMKc3lzdGVtQ2dyb3VwczogL3N5c3RlbS5zbGljZQp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp0b3BvbG9neU1hbmFnZXJQb2xpY3k6IHJlc3RyaWN0ZWQKdm9sdW1lU3RhdHNBZ2dQZXJpb2Q6IDBzCg==
        mode: 420
        overwrite: true
        path: /etc/kubernetes/kubelet.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        overwrite: true
        path: /usr/local/bin/hugepages-allocation.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        overwrite: true
        path: /usr/local/bin/set-cpus-offline.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        overwrite: true
        path: /usr/local/bin/clear-irqbalance-banned-cpus.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbY3Jpby5ydW50aW1lXQppbmZyYV9jdHJfY3B1c2V0ID0gIjAtMSwzMi0zMyIKCltjcmlvLnJ1bnRpbWUucnVudGltZXMuaGlnaC1wZXJmb3JtYW5jZV0K
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/99-runtimes.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,CltjcmlvLnJ1bnRpbWUud29ya2xvYWRzLm1hbmFnZW1lbnRdCmFjdGl2YXRpb25fYW5ub3RhdGlvbiA9ICJ0YXJnZXQud29ya2xvYWQub3BlbnNoaWZ0LmlvL21hbmFnZW1lbnQiCmFubm90YXRpb25fcHJlZml4ID0gInJlc291cmNlcy53b3JrbG9hZC5vcGVuc2hpZnQuaW8iCnJlc291cmNlcyA9IHsgImNwdXNoYXJlcyIgPSAwLCAiY3B1c2V0IiA9ICIwLTEsMzItMzMiIH0K
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/99-workload-pinning.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 448
        overwrite: true
        path: /usr/local/bin/cpuset-configure.sh
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 420
        overwrite: true
        path: /etc/systemd/system/ovs.slice
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbU2VydmljZV0KU2xpY2U9b3ZzLnNsaWNlCg==
        mode: 420
        overwrite: true
        path: /etc/systemd/system/openvswitch.service.d/01-use-ovs-slice.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbU2VydmljZV0KU2xpY2U9b3ZzLnNsaWNlCg==
        mode: 420
        overwrite: true
        path: /etc/systemd/system/ovs-vswitchd.service.d/01-use-ovs-slice.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgpbU2VydmljZV0KU2xpY2U9b3ZzLnNsaWNlCg==
        mode: 420
        overwrite: true
        path: /etc/systemd/system/ovsdb-server.service.d/01-use-ovs-slice.conf
      - contents:
          source: data:text/plain;charset=utf-8;base64,IyBBIHN0YW5kLWluOiB0aGUgTm9kZSBUdW5pbmcgT3BlcmF0b3IncyBvd24gZmlsZSB3YXMgbm90IGdpdmVuLgo=
        mode: 420
        overwrite: true
        path: /var/lib/ovn-ic/etc/enable_dynamic_cpu_affinity
    systemd:
      units:
      - contents: |
          [Unit]
          Description=All that must be ready before the kubelet starts
          Requires=basic.target network-online.target
          Wants=NetworkManager-wait-online.service crio-wipe.service rpc-statd.service
          Wants=chrony-wait.service
        name: kubelet-dependencies.target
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
  extensions: []
  fips: false
  kernelArguments:
  - systemd.unified_cgroup_hierarchy=1
  - cgroup_no_v1="all"
  - psi=0
  kernelType: realtime
  osImageURL: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
