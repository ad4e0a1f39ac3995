apiVersion: machineconfiguration.openshift.io/v1
kind: MachineConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    mco-render/fidelity: preview
    mco-render/redacted: "true"
  labels:
    machineconfiguration.openshift.io/role: worker
  name: 01-worker-container-runtime
spec:
  config:
    ignition:
      version: 3.5.0
    storage:
      files:
      - contents:
          compression: ""
          source: data:,%7B%0A%20%20%22default%22%3A%20%5B%7B%20%22type%22%3A%20%22insecureAcceptAnything%22%20%7D%5D%2C%0A%20%20%22transports%22%3A%20%7B%0A%20%20%20%20%22docker-daemon%22%3A%20%7B%0A%20%20%20%20%20%20%22%22%3A%20%5B%7B%20%22type%22%3A%20%22insecureAcceptAnything%22%20%7D%5D%0A%20%20%20%20%7D%0A%20%20%7D%0A%7D%0A
        mode: 420
        overwrite: true
        path: /etc/containers/policy.json
      - contents:
          compression: ""
          source: data:,unqualified-search-registries%20%3D%20%5B%22registry.access.redhat.com%22%2C%20%22docker.io%22%5D%0A
        mode: 420
        overwrite: true
        path: /etc/containers/registries.conf
      - contents:
          compression: ""
          source: data:,%23%20CRI-O's%20defaults%20for%20the%20cluster.%20Files%20that%20sort%20later%20in%20this%20folder%20override%20them.%20See%20crio.conf(5).%0A%5Bcrio%5D%0Ainternal_wipe%20%3D%20true%0Ainternal_repair%20%3D%20true%0A%0A%5Bcrio.api%5D%0Astream_address%20%3D%20%22127.0.0.1%22%0Astream_port%20%3D%20%220%22%0A%0A%5Bcrio.image%5D%0Aglobal_auth_file%20%3D%20%22%2Fvar%2Flib%2Fkubelet%2Fconfig.json%22%0Apause_command%20%3D%20%22%2Fusr%2Fbin%2Fpod%22%0Apause_image%20%3D%20%22registry.example.com%2Focp%2Fcontent%40sha256%3A904af2bcd31df9d26a2a2a4ecf7912b1c83b8023db4aeadbe711f99e352e7ae3%22%0Apause_image_auth_file%20%3D%20%22%2Fvar%2Flib%2Fkubelet%2Fconfig.json%22%0Aoci_artifact_mount_support%20%3D%20false%0A%0A%5Bcrio.network%5D%0Anetwork_dir%20%3D%20%22%2Fetc%2Fkubernetes%2Fcni%2Fnet.d%2F%22%0Aplugin_dirs%20%3D%20%5B%22%2Fvar%2Flib%2Fcni%2Fbin%22%5D%0A%0A%5Bcrio.runtime%5D%0Aabsent_mount_sources_to_reject%20%3D%20%5B%22%2Fetc%2Fhostname%22%5D%0Acgroup_manager%20%3D%20%22systemd%22%0Aconmon%20%3D%20%22%22%0Aconmon_cgroup%20%3D%20%22pod%22%0Adefault_env%20%3D%20%5B%22NSS_SDB_USE_CACHE%3Dno%22%5D%0Adefault_runtime%20%3D%20%22crun%22%0Adefault_sysctls%20%3D%20%5B%22net.ipv4.ping_group_range%3D0%202147483647%22%5D%0Adefault_ulimits%20%3D%20%5B%22nofile%3D1048576%22%5D%0Adrop_infra_ctr%20%3D%20true%0Ahooks_dir%20%3D%20%5B%22%2Fetc%2Fcontainers%2Foci%2Fhooks.d%22%2C%20%22%2Frun%2Fcontainers%2Foci%2Fhooks.d%22%2C%20%22%2Fusr%2Fshare%2Fcontainers%2Foci%2Fhooks.d%22%5D%0Alog_level%20%3D%20%22info%22%0Amanage_ns_lifecycle%20%3D%20true%0Aselinux%20%3D%20true%0A%0A%5Bcrio.runtime.runtimes.crun%5D%0Aallowed_annotations%20%3D%20%5B%22io.containers.trace-syscall%22%2C%20%22io.kubernetes.cri-o.Devices%22%2C%20%22io.kubernetes.cri-o.LinkLogs%22%5D%0Aruntime_root%20%3D%20%22%2Frun%2Fcrun%22%0Acontainer_min_memory%20%3D%20%22512KiB%22%0Adefault_annotations%20%3D%20%7B%20%22run.oci.systemd.subgroup%22%20%3D%20%22%22%20%7D%0A%0A%5Bcrio.runtime.runtimes.runc%5D%0Aallowed_annotations%20%3D%20%5B%22io.containers.trace-syscall%22%2C%20%22io.kubernetes.cri-o.Devices%22%2C%20%22io.kubernetes.cri-o.LinkLogs%22%5D%0Aruntime_root%20%3D%20%22%2Frun%2Frunc%22%0A%0A%5Bcrio.runtime.workloads.openshift-builder%5D%0Aactivation_annotation%20%3D%20%22io.openshift.builder%22%0Aallowed_annotations%20%3D%20%5B%22io.kubernetes.cri-o.userns-mode%22%2C%20%22io.kubernetes.cri-o.Devices%22%5D%0Aresources%20%3D%20%7B%7D%0A%0A%5Bcrio.metrics%5D%0Aenable_metrics%20%3D%20true%0Ametrics_host%20%3D%20%22127.0.0.1%22%0Ametrics_port%20%3D%209537%0Ametrics_collectors%20%3D%20%5B%0A%20%20%22containers_oom%22%2C%20%22containers_oom_count_total%22%2C%20%22containers_oom_total%22%2C%0A%20%20%22image_layer_reuse_total%22%2C%20%22image_pulls_bytes_total%22%2C%20%22image_pulls_failure_total%22%2C%20%22image_pulls_layer_size%22%2C%0A%20%20%22image_pulls_skipped_bytes_total%22%2C%20%22image_pulls_success_total%22%2C%0A%20%20%22operations%22%2C%20%22operations_errors%22%2C%20%22operations_errors_total%22%2C%20%22operations_latency_microseconds%22%2C%0A%20%20%22operations_latency_microseconds_total%22%2C%20%22operations_latency_seconds%22%2C%20%22operations_latency_seconds_total%22%2C%0A%20%20%22operations_total%22%2C%0A%20%20%22processes_defunct%22%2C%0A%5D%0A
        mode: 420
        overwrite: true
        path: /etc/crio/crio.conf.d/00-default
  osImageURL: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
