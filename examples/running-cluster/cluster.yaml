# A made-up cluster, as `oc get -o yaml` prints it. A real one has far more in its templates' MachineConfigs.
apiVersion: v1
items:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 00-master
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: ControllerConfig
      name: machine-config-controller
      uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
    resourceVersion: '157'
    uid: a8324132-9ecf-427f-a777-2107dfffc9c8
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            source: data:,%23%20The%20cluster%20proxy.%0A
          mode: 420
          overwrite: true
          path: /etc/mco/proxy.env
        - contents:
            source: data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22ZmFrZTpmYWtl%22%2C%22email%22%3A%22nobody%40example.com%22%7D%7D%7D%0A
          mode: 384
          overwrite: true
          path: /var/lib/kubelet/config.json
        - contents:
            source: data:,master%0A
          mode: 420
          overwrite: true
          path: /etc/node-role
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: '2026-03-02T13:58:51Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 00-override-master-generated-crio-default-ulimits
    resourceVersion: '154'
    uid: 122aebed-3bbd-43d4-85ae-91ffe1535d6f
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
          mode: 420
          overwrite: true
          path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 00-override-worker-generated-crio-default-ulimits
    resourceVersion: '159'
    uid: d45df7f2-7ea3-4d38-9c8c-f7afd9dda864
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
          mode: 420
          overwrite: true
          path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 00-worker
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: ControllerConfig
      name: machine-config-controller
      uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
    resourceVersion: '161'
    uid: c9843acd-1378-4bdc-958a-e7e98136403d
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            source: data:,%23%20The%20cluster%20proxy.%0A
          mode: 420
          overwrite: true
          path: /etc/mco/proxy.env
        - contents:
            source: data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22ZmFrZTpmYWtl%22%2C%22email%22%3A%22nobody%40example.com%22%7D%7D%7D%0A
          mode: 384
          overwrite: true
          path: /var/lib/kubelet/config.json
        - contents:
            source: data:,worker%0A
          mode: 420
          overwrite: true
          path: /etc/node-role
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 01-master-container-runtime
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: ControllerConfig
      name: machine-config-controller
      uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
    resourceVersion: '162'
    uid: 6902aa76-fc0d-420b-9b5b-2ee071729e42
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            source: data:,%7B%22default%22%3A%20%5B%7B%22type%22%3A%20%22insecureAcceptAnything%22%7D%5D%7D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/policy.json
        - contents:
            source: data:,unqualified-search-registries%20%3D%20%5B%22registry.example.com%22%5D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/registries.conf
        - contents:
            source: data:,%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0A
          mode: 420
          overwrite: true
          path: /etc/containers/storage.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 01-master-kubelet
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: ControllerConfig
      name: machine-config-controller
      uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
    resourceVersion: '164'
    uid: 9f3520f6-b206-4b43-9d96-0b79ab5a822a
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            source: data:,kind%3A%20KubeletConfiguration%0AapiVersion%3A%20kubelet.config.k8s.io%2Fv1beta1%0AmaxPods%3A%20250%0ApodPidsLimit%3A%204096%0AtlsMinVersion%3A%20VersionTLS12%0AtlsCipherSuites%3A%0A-%20TLS_AES_128_GCM_SHA256%0A-%20TLS_AES_256_GCM_SHA384%0A-%20TLS_CHACHA20_POLY1305_SHA256%0A-%20TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256%0A-%20TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256%0A-%20TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384%0A-%20TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384%0A-%20TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256%0A-%20TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256%0A
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 01-worker-container-runtime
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: ControllerConfig
      name: machine-config-controller
      uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
    resourceVersion: '165'
    uid: 4404b492-2883-4556-8c91-abf30744bf91
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            source: data:,%7B%22default%22%3A%20%5B%7B%22type%22%3A%20%22insecureAcceptAnything%22%7D%5D%7D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/policy.json
        - contents:
            source: data:,unqualified-search-registries%20%3D%20%5B%22registry.example.com%22%5D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/registries.conf
        - contents:
            source: data:,%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0A
          mode: 420
          overwrite: true
          path: /etc/containers/storage.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 01-worker-kubelet
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: ControllerConfig
      name: machine-config-controller
      uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
    resourceVersion: '166'
    uid: 113a9e42-174e-44ee-b322-53f43c1fe082
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            source: data:,kind%3A%20KubeletConfiguration%0AapiVersion%3A%20kubelet.config.k8s.io%2Fv1beta1%0AmaxPods%3A%20250%0ApodPidsLimit%3A%204096%0AtlsMinVersion%3A%20VersionTLS12%0AtlsCipherSuites%3A%0A-%20TLS_AES_128_GCM_SHA256%0A-%20TLS_AES_256_GCM_SHA384%0A-%20TLS_CHACHA20_POLY1305_SHA256%0A-%20TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256%0A-%20TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256%0A-%20TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384%0A-%20TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384%0A-%20TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256%0A-%20TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256%0A
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      openshift-patch-reference: machineConfig-to-set-the-default-behavior-of-NODE_SIZING_ENABLED
    creationTimestamp: '2026-03-02T13:58:51Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 50-master-auto-sizing-disabled
    resourceVersion: '150'
    uid: a5ee5a92-0973-4ad5-954c-5a1772807ad0
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
          mode: 420
          path: /etc/node-sizing-enabled.env
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      openshift-patch-reference: machineConfig-to-set-the-default-behavior-of-NODE_SIZING_ENABLED
    creationTimestamp: '2026-03-02T13:58:51Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 50-worker-auto-sizing-disabled
    resourceVersion: '151'
    uid: 102976b3-d300-41ba-8998-dbc28e049e18
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
          mode: 420
          path: /etc/node-sizing-enabled.env
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:59:03Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: infra
    name: 97-infra-generated-kubelet
    resourceVersion: '185'
    uid: 47476b23-a11c-42cf-b7c5-a98773a15fc9
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 97-master-generated-kubelet
    resourceVersion: '158'
    uid: ec960026-236d-46e4-a2fd-30034bf6580e
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments:
    - systemd.unified_cgroup_hierarchy=1
    - cgroup_no_v1="all"
    - psi=0
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:53Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 97-worker-generated-kubelet
    resourceVersion: '169'
    uid: bf102d98-fe1e-4ea9-8ad4-124655be8002
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments:
    - systemd.unified_cgroup_hierarchy=1
    - cgroup_no_v1="all"
    - psi=0
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:59:05Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: infra
    name: 98-infra-generated-kubelet
    resourceVersion: '186'
    uid: 596b48c1-9816-481f-88bd-084a65b4b30e
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:53Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 98-master-generated-kubelet
    resourceVersion: '168'
    uid: e22fc6e4-d82c-4e9c-859b-0056c8ac3c35
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 98-worker-generated-kubelet
    resourceVersion: '156'
    uid: b9a7d243-b5a9-4858-8af7-a7627032bf53
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 99-master-generated-registries
    ownerReferences:
    - apiVersion: config.openshift.io/v1
      kind: Image
      name: cluster
      uid: 6b0c6341-a877-43c6-890c-611c5ba89104
    resourceVersion: '163'
    uid: a5a2204c-5777-4b9c-9428-ba8e566c83ce
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: master
    name: 99-master-ssh
    resourceVersion: '127'
    uid: c2d2f957-afb3-46c6-bed1-306543c309af
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.2.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKUnPViyZoF0+3hGirnrN5bdRbgZn1F8ZQn5KEYQa8z admin@example.com

            '
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:59:07Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 99-worker-generated-kubelet
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: KubeletConfig
      name: max-pods
      uid: 358d4edc-1352-4c3c-8a00-44d799f823bb
    resourceVersion: '192'
    uid: ef3d9634-8794-46de-9789-2fdbe24cb8a7
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - contents:
            compression: ''
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAzMDAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA4MTkyCnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
    creationTimestamp: '2026-03-02T13:58:52Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 99-worker-generated-registries
    ownerReferences:
    - apiVersion: config.openshift.io/v1
      kind: Image
      name: cluster
      uid: 6b0c6341-a877-43c6-890c-611c5ba89104
    resourceVersion: '155'
    uid: 3f7fee87-e2d2-41e6-8c82-6b07452cb514
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.5.0
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    labels:
      machineconfiguration.openshift.io/role: worker
    name: 99-worker-ssh
    resourceVersion: '128'
    uid: ff2173bf-1e10-43ef-94e8-bfcad195e80e
  spec:
    baseOSExtensionsContainerImage: ''
    config:
      ignition:
        version: 3.2.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKUnPViyZoF0+3hGirnrN5bdRbgZn1F8ZQn5KEYQa8z admin@example.com

            '
    fips: false
    kernelArguments: null
    kernelType: ''
    osImageURL: ''
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
      machineconfiguration.openshift.io/release-image-version: 4.20.0
    creationTimestamp: '2026-03-02T13:59:07Z'
    generation: 1
    name: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: MachineConfigPool
      name: infra
      uid: 6e71243e-4e69-4b14-be75-99e6747c5630
    resourceVersion: '189'
    uid: cb91af1e-ae9a-4ba5-b7ca-95245d74825a
  spec:
    baseOSExtensionsContainerImage: registry.example.com/ocp/content@sha256:579eb447a95813ba865bebb1a851fca96cd3f05c370b65544d0dd1f11b5ecaf1
    config:
      ignition:
        version: 3.5.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKUnPViyZoF0+3hGirnrN5bdRbgZn1F8ZQn5KEYQa8z admin@example.com

            '
      storage:
        files:
        - contents:
            source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
          mode: 420
          overwrite: true
          path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
        - contents:
            source: data:,%23%20The%20cluster%20proxy.%0A
          mode: 420
          overwrite: true
          path: /etc/mco/proxy.env
        - contents:
            source: data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22ZmFrZTpmYWtl%22%2C%22email%22%3A%22nobody%40example.com%22%7D%7D%7D%0A
          mode: 384
          overwrite: true
          path: /var/lib/kubelet/config.json
        - contents:
            source: data:,worker%0A
          mode: 420
          overwrite: true
          path: /etc/node-role
        - contents:
            source: data:,%7B%22default%22%3A%20%5B%7B%22type%22%3A%20%22insecureAcceptAnything%22%7D%5D%7D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/policy.json
        - contents:
            source: data:,unqualified-search-registries%20%3D%20%5B%22registry.example.com%22%5D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/registries.conf
        - contents:
            source: data:,%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0A
          mode: 420
          overwrite: true
          path: /etc/containers/storage.conf
        - contents:
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
        - contents:
            source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
          mode: 420
          overwrite: true
          path: /etc/node-sizing-enabled.env
    extensions: []
    fips: false
    kernelArguments:
    - systemd.unified_cgroup_hierarchy=1
    - cgroup_no_v1="all"
    - psi=0
    kernelType: default
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
      machineconfiguration.openshift.io/release-image-version: 4.20.0
    creationTimestamp: '2026-03-02T13:58:56Z'
    generation: 1
    name: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: MachineConfigPool
      name: master
      uid: 76e8a7fb-050b-4623-8993-8936f23ea64e
    resourceVersion: '170'
    uid: f7752f0f-bc22-4b92-9067-238ee2ce9e55
  spec:
    baseOSExtensionsContainerImage: registry.example.com/ocp/content@sha256:579eb447a95813ba865bebb1a851fca96cd3f05c370b65544d0dd1f11b5ecaf1
    config:
      ignition:
        version: 3.5.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKUnPViyZoF0+3hGirnrN5bdRbgZn1F8ZQn5KEYQa8z admin@example.com

            '
      storage:
        files:
        - contents:
            source: data:,%23%20The%20cluster%20proxy.%0A
          mode: 420
          overwrite: true
          path: /etc/mco/proxy.env
        - contents:
            source: data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22ZmFrZTpmYWtl%22%2C%22email%22%3A%22nobody%40example.com%22%7D%7D%7D%0A
          mode: 384
          overwrite: true
          path: /var/lib/kubelet/config.json
        - contents:
            source: data:,master%0A
          mode: 420
          overwrite: true
          path: /etc/node-role
        - contents:
            source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
          mode: 420
          overwrite: true
          path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
        - contents:
            source: data:,%7B%22default%22%3A%20%5B%7B%22type%22%3A%20%22insecureAcceptAnything%22%7D%5D%7D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/policy.json
        - contents:
            source: data:,unqualified-search-registries%20%3D%20%5B%22registry.example.com%22%5D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/registries.conf
        - contents:
            source: data:,%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0A
          mode: 420
          overwrite: true
          path: /etc/containers/storage.conf
        - contents:
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAyNTAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA0MDk2CnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
        - contents:
            source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
          mode: 420
          overwrite: true
          path: /etc/node-sizing-enabled.env
    extensions: []
    fips: false
    kernelArguments:
    - systemd.unified_cgroup_hierarchy=1
    - cgroup_no_v1="all"
    - psi=0
    kernelType: default
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-controller-version: afed09939d80d86cafd38e9f733cc49ed16af092
      machineconfiguration.openshift.io/release-image-version: 4.20.0
    creationTimestamp: '2026-03-02T13:59:12Z'
    generation: 1
    name: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
    ownerReferences:
    - apiVersion: machineconfiguration.openshift.io/v1
      blockOwnerDeletion: true
      controller: true
      kind: MachineConfigPool
      name: worker
      uid: 83106b4d-ba0f-47b8-aebd-8e514e673449
    resourceVersion: '199'
    uid: a3c541ea-3a3e-42b2-aeda-3b98003eeb7d
  spec:
    baseOSExtensionsContainerImage: registry.example.com/ocp/content@sha256:579eb447a95813ba865bebb1a851fca96cd3f05c370b65544d0dd1f11b5ecaf1
    config:
      ignition:
        version: 3.5.0
      passwd:
        users:
        - name: core
          sshAuthorizedKeys:
          - 'ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIPKUnPViyZoF0+3hGirnrN5bdRbgZn1F8ZQn5KEYQa8z admin@example.com

            '
      storage:
        files:
        - contents:
            source: data:text/plain;charset=utf-8;base64,W2NyaW9dCiAgW2NyaW8ucnVudGltZV0KICAgIGRlZmF1bHRfdWxpbWl0cyA9IFsibm9maWxlPTEwNDg1NzYiXQo=
          mode: 420
          overwrite: true
          path: /etc/crio/crio.conf.d/01-ctrcfg-defaultUlimits
        - contents:
            source: data:,%23%20The%20cluster%20proxy.%0A
          mode: 420
          overwrite: true
          path: /etc/mco/proxy.env
        - contents:
            source: data:,%7B%22auths%22%3A%7B%22registry.example.com%22%3A%7B%22auth%22%3A%22ZmFrZTpmYWtl%22%2C%22email%22%3A%22nobody%40example.com%22%7D%7D%7D%0A
          mode: 384
          overwrite: true
          path: /var/lib/kubelet/config.json
        - contents:
            source: data:,worker%0A
          mode: 420
          overwrite: true
          path: /etc/node-role
        - contents:
            source: data:,%7B%22default%22%3A%20%5B%7B%22type%22%3A%20%22insecureAcceptAnything%22%7D%5D%7D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/policy.json
        - contents:
            source: data:,unqualified-search-registries%20%3D%20%5B%22registry.example.com%22%5D%0A
          mode: 420
          overwrite: true
          path: /etc/containers/registries.conf
        - contents:
            source: data:,%5Bstorage%5D%0Adriver%20%3D%20%22overlay%22%0A
          mode: 420
          overwrite: true
          path: /etc/containers/storage.conf
        - contents:
            source: data:text/plain;charset=utf-8;base64,YXBpVmVyc2lvbjoga3ViZWxldC5jb25maWcuazhzLmlvL3YxYmV0YTEKYXV0aGVudGljYXRpb246CiAgYW5vbnltb3VzOiB7fQogIHdlYmhvb2s6CiAgICBjYWNoZVRUTDogMHMKICB4NTA5OiB7fQphdXRob3JpemF0aW9uOgogIHdlYmhvb2s6CiAgICBjYWNoZUF1dGhvcml6ZWRUVEw6IDBzCiAgICBjYWNoZVVuYXV0aG9yaXplZFRUTDogMHMKY29udGFpbmVyUnVudGltZUVuZHBvaW50OiAiIgpjcHVNYW5hZ2VyUmVjb25jaWxlUGVyaW9kOiAwcwpjcmFzaExvb3BCYWNrT2ZmOiB7fQpldmljdGlvblByZXNzdXJlVHJhbnNpdGlvblBlcmlvZDogMHMKZmVhdHVyZUdhdGVzOgogIEJ1aWxkQ1NJVm9sdW1lczogdHJ1ZQogIEV2ZW50ZWRQTEVHOiBmYWxzZQogIEtNU3YxOiB0cnVlCiAgTm9SZWdpc3RyeUNsdXN0ZXJJbnN0YWxsOiBmYWxzZQogIE9TU3RyZWFtczogZmFsc2UKICBTaWdzdG9yZUltYWdlVmVyaWZpY2F0aW9uOiB0cnVlCmZpbGVDaGVja0ZyZXF1ZW5jeTogMHMKaHR0cENoZWNrRnJlcXVlbmN5OiAwcwppbWFnZU1heGltdW1HQ0FnZTogMHMKaW1hZ2VNaW5pbXVtR0NBZ2U6IDBzCmtpbmQ6IEt1YmVsZXRDb25maWd1cmF0aW9uCmxvZ2dpbmc6CiAgZmx1c2hGcmVxdWVuY3k6IDAKICBvcHRpb25zOgogICAganNvbjoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogICAgdGV4dDoKICAgICAgaW5mb0J1ZmZlclNpemU6ICIwIgogIHZlcmJvc2l0eTogMAptYXhQb2RzOiAzMDAKbWVtb3J5U3dhcDoge30Kbm9kZVN0YXR1c1JlcG9ydEZyZXF1ZW5jeTogMHMKbm9kZVN0YXR1c1VwZGF0ZUZyZXF1ZW5jeTogMHMKcG9kUGlkc0xpbWl0OiA4MTkyCnJ1bnRpbWVSZXF1ZXN0VGltZW91dDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZDogMHMKc2h1dGRvd25HcmFjZVBlcmlvZENyaXRpY2FsUG9kczogMHMKc3RyZWFtaW5nQ29ubmVjdGlvbklkbGVUaW1lb3V0OiAwcwpzeW5jRnJlcXVlbmN5OiAwcwp0bHNDaXBoZXJTdWl0ZXM6Ci0gVExTX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2Ci0gVExTX0VDREhFX0VDRFNBX1dJVEhfQUVTXzEyOF9HQ01fU0hBMjU2Ci0gVExTX0VDREhFX1JTQV9XSVRIX0FFU18xMjhfR0NNX1NIQTI1NgotIFRMU19FQ0RIRV9FQ0RTQV9XSVRIX0FFU18yNTZfR0NNX1NIQTM4NAotIFRMU19FQ0RIRV9SU0FfV0lUSF9BRVNfMjU2X0dDTV9TSEEzODQKLSBUTFNfRUNESEVfRUNEU0FfV0lUSF9DSEFDSEEyMF9QT0xZMTMwNV9TSEEyNTYKLSBUTFNfRUNESEVfUlNBX1dJVEhfQ0hBQ0hBMjBfUE9MWTEzMDVfU0hBMjU2CnRsc01pblZlcnNpb246IFZlcnNpb25UTFMxMgp2b2x1bWVTdGF0c0FnZ1BlcmlvZDogMHMK
          mode: 420
          overwrite: true
          path: /etc/kubernetes/kubelet.conf
        - contents:
            source: data:text/plain;charset=utf-8;base64,Tk9ERV9TSVpJTkdfRU5BQkxFRD1mYWxzZQpTWVNURU1fUkVTRVJWRURfTUVNT1JZPTFHaQpTWVNURU1fUkVTRVJWRURfQ1BVPTUwMG0KU1lTVEVNX1JFU0VSVkVEX0VTPTFHaQo=
          mode: 420
          overwrite: true
          path: /etc/node-sizing-enabled.env
    extensions: []
    fips: false
    kernelArguments:
    - systemd.unified_cgroup_hierarchy=1
    - cgroup_no_v1="all"
    - psi=0
    kernelType: default
    osImageURL: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"machineconfiguration.openshift.io/v1","kind":"MachineConfigPool","metadata":{"annotations":{},"labels":{"pools.operator.machineconfiguration.openshift.io/infra":""},"name":"infra"},"spec":{"machineConfigSelector":{"matchExpressions":[{"key":"machineconfiguration.openshift.io/role","operator":"In","values":["worker","infra"]}]},"nodeSelector":{"matchLabels":{"node-role.kubernetes.io/infra":""}}}}

        '
    creationTimestamp: '2026-03-02T13:59:02Z'
    generation: 3
    labels:
      pools.operator.machineconfiguration.openshift.io/infra: ''
    name: infra
    resourceVersion: '217'
    uid: 6e71243e-4e69-4b14-be75-99e6747c5630
  spec:
    configuration:
      name: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      source:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-override-worker-generated-crio-default-ulimits
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-worker
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-container-runtime
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 50-worker-auto-sizing-disabled
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-registries
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-ssh
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-infra-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-infra-generated-kubelet
    machineConfigSelector:
      matchExpressions:
      - key: machineconfiguration.openshift.io/role
        operator: In
        values:
        - worker
        - infra
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/infra: ''
    paused: false
  status:
    conditions:
    - lastTransitionTime: '2026-03-02T13:59:07Z'
      message: ''
      reason: ''
      status: 'False'
      type: RenderDegraded
    - lastTransitionTime: '2026-03-02T13:59:12Z'
      message: All nodes are updated with MachineConfig rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      reason: ''
      status: 'True'
      type: Updated
    configuration:
      name: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      source:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-override-worker-generated-crio-default-ulimits
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-worker
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-container-runtime
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 50-worker-auto-sizing-disabled
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-registries
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-ssh
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-infra-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-infra-generated-kubelet
    degradedMachineCount: 0
    machineCount: 2
    observedGeneration: 3
    readyMachineCount: 2
    unavailableMachineCount: 0
    updatedMachineCount: 2
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 2
    labels:
      machineconfiguration.openshift.io/mco-built-in: ''
      operator.machineconfiguration.openshift.io/required-for-upgrade: ''
      pools.operator.machineconfiguration.openshift.io/master: ''
    name: master
    resourceVersion: '222'
    uid: 76e8a7fb-050b-4623-8993-8936f23ea64e
  spec:
    configuration:
      name: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      source:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-master
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-override-master-generated-crio-default-ulimits
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-master-container-runtime
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-master-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 50-master-auto-sizing-disabled
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-master-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-master-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-master-generated-registries
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-master-ssh
    machineConfigSelector:
      matchLabels:
        machineconfiguration.openshift.io/role: master
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/master: ''
    paused: false
  status:
    conditions:
    - lastTransitionTime: '2026-03-02T13:58:56Z'
      message: ''
      reason: ''
      status: 'False'
      type: RenderDegraded
    - lastTransitionTime: '2026-03-02T13:59:01Z'
      message: All nodes are updated with MachineConfig rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      reason: ''
      status: 'True'
      type: Updated
    configuration:
      name: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      source:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-master
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-override-master-generated-crio-default-ulimits
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-master-container-runtime
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-master-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 50-master-auto-sizing-disabled
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-master-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-master-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-master-generated-registries
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-master-ssh
    degradedMachineCount: 0
    machineCount: 3
    observedGeneration: 2
    readyMachineCount: 3
    unavailableMachineCount: 0
    updatedMachineCount: 3
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfigPool
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 3
    labels:
      machineconfiguration.openshift.io/mco-built-in: ''
      pools.operator.machineconfiguration.openshift.io/worker: ''
    name: worker
    resourceVersion: '219'
    uid: 83106b4d-ba0f-47b8-aebd-8e514e673449
  spec:
    configuration:
      name: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      source:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-override-worker-generated-crio-default-ulimits
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-worker
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-container-runtime
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 50-worker-auto-sizing-disabled
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-registries
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-ssh
    machineConfigSelector:
      matchLabels:
        machineconfiguration.openshift.io/role: worker
    maxUnavailable: 2
    nodeSelector:
      matchLabels:
        node-role.kubernetes.io/worker: ''
    paused: false
  status:
    conditions:
    - lastTransitionTime: '2026-03-02T13:58:56Z'
      message: ''
      reason: ''
      status: 'False'
      type: RenderDegraded
    - lastTransitionTime: '2026-03-02T13:59:01Z'
      message: All nodes are updated with MachineConfig rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      reason: ''
      status: 'True'
      type: Updated
    configuration:
      name: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      source:
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-override-worker-generated-crio-default-ulimits
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 00-worker
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-container-runtime
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 01-worker-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 50-worker-auto-sizing-disabled
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 97-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 98-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-kubelet
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-generated-registries
      - apiVersion: machineconfiguration.openshift.io/v1
        kind: MachineConfig
        name: 99-worker-ssh
    degradedMachineCount: 0
    machineCount: 6
    observedGeneration: 3
    readyMachineCount: 6
    unavailableMachineCount: 0
    updatedMachineCount: 6
- apiVersion: machineconfiguration.openshift.io/v1
  kind: ControllerConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/generated-by-version: v4.20
      machineconfiguration.openshift.io/release-image-version: 4.20.0
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: machine-config-controller
    resourceVersion: '167'
    uid: 404dab47-8717-4e89-b0ae-bce50947f6c6
  spec:
    additionalTrustBundle: null
    baseOSContainerImage: registry.example.com/ocp/content@sha256:1f9009cfb51d832c1e1c8723f85440a763ffce0c1a663009fe92d8f331df08f1
    baseOSExtensionsContainerImage: registry.example.com/ocp/content@sha256:579eb447a95813ba865bebb1a851fca96cd3f05c370b65544d0dd1f11b5ecaf1
    cloudProviderCAData: null
    cloudProviderConfig: ''
    clusterDNSIP: 172.30.0.10
    dns:
      apiVersion: config.openshift.io/v1
      kind: DNS
      metadata:
        name: cluster
      spec:
        baseDomain: lab.example.com
        platform:
          type: ''
      status: {}
    images:
      infraImageKey: registry.example.com/ocp/content@sha256:951ab5110cb43b92725e6551f76039152d2152a74a382b6cb852ec0445c2a2e8
    infra:
      apiVersion: config.openshift.io/v1
      kind: Infrastructure
      metadata:
        name: cluster
      spec:
        cloudConfig:
          name: ''
        platformSpec:
          type: None
      status:
        apiServerInternalURI: https://api-int.lab.example.com:6443
        apiServerURL: https://api.lab.example.com:6443
        controlPlaneTopology: HighlyAvailable
        cpuPartitioning: None
        etcdDiscoveryDomain: ''
        infrastructureName: lab-x7k2p
        infrastructureTopology: HighlyAvailable
        platform: None
        platformStatus:
          type: None
    internalRegistryPullSecret: null
    ipFamilies: IPv4
    kubeAPIServerServingCAData: ''
    network: null
    networkType: OVNKubernetes
    osImageURL: ''
    platform: none
    proxy: null
    pullSecret:
      name: pull-secret
      namespace: openshift-config
    releaseImage: registry.example.com/ocp/release@sha256:abababababababababababababababababababababababababababababababab
    rootCAData: ''
  status:
    conditions:
    - lastTransitionTime: '2026-03-02T13:58:52Z'
      message: sync completed towards (1) generation using controller version v4.20
      status: 'True'
      type: TemplateControllerCompleted
    - lastTransitionTime: '2026-03-02T13:58:52Z'
      status: 'False'
      type: TemplateControllerRunning
    - lastTransitionTime: '2026-03-02T13:58:52Z'
      status: 'False'
      type: TemplateControllerFailing
    observedGeneration: 1
- apiVersion: machineconfiguration.openshift.io/v1
  kind: KubeletConfig
  metadata:
    annotations:
      machineconfiguration.openshift.io/mc-name-suffix: ''
    creationTimestamp: '2026-03-02T13:59:07Z'
    finalizers:
    - 99-worker-generated-kubelet
    generation: 1
    name: max-pods
    resourceVersion: '195'
    uid: 358d4edc-1352-4c3c-8a00-44d799f823bb
  spec:
    kubeletConfig:
      maxPods: 300
      podPidsLimit: 8192
    machineConfigPoolSelector:
      matchLabels:
        pools.operator.machineconfiguration.openshift.io/worker: ''
  status:
    conditions:
    - lastTransitionTime: '2026-03-02T13:59:08Z'
      message: Success
      status: 'True'
      type: Success
    observedGeneration: 1
- apiVersion: config.openshift.io/v1
  kind: Image
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: cluster
    resourceVersion: '132'
    uid: 6b0c6341-a877-43c6-890c-611c5ba89104
  spec: {}
- apiVersion: config.openshift.io/v1
  kind: FeatureGate
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: cluster
    resourceVersion: '126'
    uid: ef1550f6-3a4d-4f14-bd26-8a23b90eb09d
  spec: {}
  status:
    featureGates:
    - disabled:
      - name: EventedPLEG
      - name: NoRegistryClusterInstall
      - name: OSStreams
      enabled:
      - name: BuildCSIVolumes
      - name: KMSv1
      - name: SigstoreImageVerification
      version: 4.20.0
- apiVersion: config.openshift.io/v1
  kind: Proxy
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: cluster
    resourceVersion: '190'
    uid: cd613e30-d8f1-4adf-91b7-584a2265b1f5
  spec:
    trustedCA:
      name: ''
  status: {}
- apiVersion: config.openshift.io/v1
  kind: Node
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"config.openshift.io/v1","kind":"Node","metadata":{"annotations":{},"name":"cluster"},"spec":{"cgroupMode":"v2"}}

        '
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 2
    name: cluster
    resourceVersion: '184'
    uid: d4e420d9-2565-4b5f-a4c6-6bef77024f82
  spec:
    cgroupMode: v2
- apiVersion: config.openshift.io/v1
  kind: APIServer
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: cluster
    resourceVersion: '134'
    uid: 786fc376-7aa1-45b6-a92d-5eacf20ad569
  spec:
    audit:
      profile: Default
- apiVersion: config.openshift.io/v1
  kind: ClusterVersion
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: version
    resourceVersion: '138'
    uid: b54a792c-e367-4fc6-9c7c-a1c0fc9f3842
  spec:
    clusterID: 00000000-0000-4000-8000-000000000000
  status:
    availableUpdates: null
    desired:
      image: registry.example.com/ocp/release@sha256:abababababababababababababababababababababababababababababababab
      version: 4.20.0
    history:
    - completionTime: '2025-01-01T01:00:00Z'
      image: registry.example.com/ocp/release@sha256:abababababababababababababababababababababababababababababababab
      startedTime: '2025-01-01T00:00:00Z'
      state: Completed
      verified: false
      version: 4.20.0
    observedGeneration: 1
    versionHash: ''
- apiVersion: operator.openshift.io/v1
  kind: MachineConfiguration
  metadata:
    creationTimestamp: '2026-03-02T13:58:50Z'
    generation: 1
    name: cluster
    resourceVersion: '136'
    uid: a2b32d3a-1139-4422-823c-df5de6bea466
  spec:
    logLevel: Normal
    managementState: Managed
    operatorLogLevel: Normal
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      machineconfiguration.openshift.io/desiredConfig: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/infra: ''
      node-role.kubernetes.io/worker: ''
    name: infra-0
    resourceVersion: '216'
    uid: 1e2feb89-414c-443c-9027-c4d1c386bbc4
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      machineconfiguration.openshift.io/desiredConfig: rendered-infra-fb2791a49d3b4d719f9f96f8e2e2b08e
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/infra: ''
      node-role.kubernetes.io/worker: ''
    name: infra-1
    resourceVersion: '216'
    uid: 78e51061-7311-48a3-82ce-6f447ed4d57b
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      machineconfiguration.openshift.io/desiredConfig: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:12Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
      node-role.kubernetes.io/master: ''
    name: master-0
    resourceVersion: '221'
    uid: 35bf992d-c9e9-4616-a12e-7696a6cecc1b
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/master
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      machineconfiguration.openshift.io/desiredConfig: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:12Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
      node-role.kubernetes.io/master: ''
    name: master-1
    resourceVersion: '221'
    uid: e4b06ce6-0741-47a8-bce4-2c8218072e8c
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/master
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      machineconfiguration.openshift.io/desiredConfig: rendered-master-1b0e7432b2dc99ce2043682cf4a988b1
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:12Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/control-plane: ''
      node-role.kubernetes.io/master: ''
    name: master-2
    resourceVersion: '221'
    uid: 9b810e76-6ec9-4286-a3ca-828dd5f4b3b2
  spec:
    taints:
    - effect: NoSchedule
      key: node-role.kubernetes.io/master
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-0
    resourceVersion: '218'
    uid: b2221a58-008a-45a6-8464-7159c324c985
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-1
    resourceVersion: '218'
    uid: cd447e35-b8b6-48fe-842e-3d437204e52d
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-2
    resourceVersion: '218'
    uid: 1a2b8f1f-f1fd-42a2-9755-d4c13a902931
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-3
    resourceVersion: '218'
    uid: 05b6e6e3-07d4-4edc-9143-1193e6c3f339
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-4
    resourceVersion: '218'
    uid: 025b413f-8a9a-421e-a648-a7dd06839eb9
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
- apiVersion: v1
  kind: Node
  metadata:
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-1afe1597f1def7d2ea962bc82573ac08
      machineconfiguration.openshift.io/state: Done
    creationTimestamp: '2026-03-02T13:59:13Z'
    labels:
      kubernetes.io/os: linux
      node-role.kubernetes.io/worker: ''
    name: worker-5
    resourceVersion: '218'
    uid: afbd67f9-6196-49cf-a198-8ad9f06c144a
  spec: {}
  status:
    conditions:
    - status: 'True'
      type: Ready
kind: List
metadata:
  resourceVersion: ''
