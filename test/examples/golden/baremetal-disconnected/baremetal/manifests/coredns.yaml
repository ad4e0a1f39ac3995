# Resolves the cluster's own names on the bootstrap host. runtimecfg first completes the Corefile.
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-kni-infra
  name: coredns
  labels:
    app: kni-infra-coredns
  annotations:
    openshift.io/required-scc: privileged
    target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
spec:
  hostNetwork: true
  priorityClassName: system-node-critical
  tolerations:
    - operator: Exists
  volumes:
    - { name: resource-dir, hostPath: { path: /etc/kubernetes/static-pod-resources/coredns } }
    - { name: kubeconfig, hostPath: { path: /etc/kubernetes/kubeconfig } }
    - { name: conf-dir, emptyDir: {} }
    - { name: manifests, hostPath: { path: /opt/openshift/manifests } }
    - { name: nodeip-configuration, hostPath: { path: /run/nodeip-configuration } }
  initContainers:
    - name: render-config
      image: "registry.example.com/ocp/content@sha256:ae21a84d753157bd6b7131e645c2728a7780cec4383a6e0a95c18ee3aa57f408"
      imagePullPolicy: IfNotPresent
      command:
        - runtimecfg
        - render
        - /etc/kubernetes/kubeconfig
        - "--api-vips"
        - "192.0.2.5,2001:db8::5"
        - "--ingress-vips"
        - "192.0.2.7,2001:db8::7"
        - /config
        - --out-dir
        - /etc/coredns
        - --cluster-config
        - /opt/openshift/manifests/cluster-config.yaml
      volumeMounts:
        - { name: kubeconfig, mountPath: /etc/kubernetes/kubeconfig, mountPropagation: HostToContainer }
        - { name: resource-dir, mountPath: /config, mountPropagation: HostToContainer }
        - { name: conf-dir, mountPath: /etc/coredns }
        - { name: manifests, mountPath: /opt/openshift/manifests, mountPropagation: HostToContainer }
        - { name: nodeip-configuration, mountPath: /run/nodeip-configuration, mountPropagation: HostToContainer }
  containers:
    - name: coredns
      image: "registry.example.com/ocp/content@sha256:66ec981825999a49f4c6c0d550e7bd06b924773a19aa211501a7ca5c3cc46df1"
      args: [--conf, /etc/coredns/Corefile]
      volumeMounts:
        - { name: conf-dir, mountPath: /etc/coredns }
        - { name: nodeip-configuration, mountPath: /run/nodeip-configuration, mountPropagation: HostToContainer }
      livenessProbe:
        httpGet: { path: /health, port: 18080 }
        initialDelaySeconds: 60
        timeoutSeconds: 5
        failureThreshold: 5
      resources:
        requests: { cpu: 100m, memory: 200Mi }
      securityContext:
        readOnlyRootFilesystem: false
      terminationMessagePolicy: FallbackToLogsOnError
