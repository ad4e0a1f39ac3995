# Renders each pool's config once, then serves it to the first nodes.
apiVersion: v1
kind: Pod
metadata:
  name: bootstrap-machine-config-operator
  annotations:
    target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
spec:
  hostNetwork: true
  restartPolicy: Always
  tolerations:
    - { key: node-role.kubernetes.io/master, operator: Exists, effect: NoSchedule }
  volumes:
    - { name: server-certs, hostPath: { path: /etc/ssl/mcs } }
    - { name: bootstrap-kubeconfig, hostPath: { path: /etc/mcs/kubeconfig } }
    - { name: server-basedir, hostPath: { path: /etc/mcs/bootstrap } }
    - { name: bootstrap-manifests, hostPath: { path: /etc/mcc/bootstrap } }
  initContainers:
    - name: machine-config-controller
      image: "registry.example.com/ocp/content@sha256:08739f77de372139408df1f449279d21c070593a33b9715b388d5f5b7f686773"
      command: [/usr/bin/machine-config-controller]
      args:
        - bootstrap
        - --manifest-dir=/etc/mcc/bootstrap
        - --dest-dir=/etc/mcs/bootstrap
        - --pull-secret=/etc/mcc/bootstrap/machineconfigcontroller-pull-secret
        - "--payload-version=4.20.0"
      volumeMounts:
        - { name: bootstrap-manifests, mountPath: /etc/mcc/bootstrap, mountPropagation: HostToContainer }
        - { name: server-basedir, mountPath: /etc/mcs/bootstrap, mountPropagation: HostToContainer }
      resources:
        requests: { cpu: 20m, memory: 200Mi }
      securityContext: { privileged: true, readOnlyRootFilesystem: false }
      terminationMessagePolicy: FallbackToLogsOnError
  containers:
    - name: machine-config-server
      image: "registry.example.com/ocp/content@sha256:08739f77de372139408df1f449279d21c070593a33b9715b388d5f5b7f686773"
      command: [/usr/bin/machine-config-server]
      args:
        - bootstrap
        - "--payload-version=4.20.0"
      volumeMounts:
        - { name: server-certs, mountPath: /etc/ssl/mcs, mountPropagation: HostToContainer }
        - { name: bootstrap-kubeconfig, mountPath: /etc/kubernetes/kubeconfig, mountPropagation: HostToContainer }
        - { name: server-basedir, mountPath: /etc/mcs/bootstrap, mountPropagation: HostToContainer }
      securityContext: { privileged: true, readOnlyRootFilesystem: false }
      terminationMessagePolicy: FallbackToLogsOnError
