mode: 0644
path: "/etc/kubernetes/kubelet.conf"
contents:
  inline: |
    kind: KubeletConfiguration
    apiVersion: kubelet.config.k8s.io/v1beta1
    maxPods: 250
    podPidsLimit: 4096
    tlsMinVersion: {{.TLSMinVersion}}
    tlsCipherSuites:
    {{- range .TLSCipherSuites}}
    - {{.}}
    {{- end}}
