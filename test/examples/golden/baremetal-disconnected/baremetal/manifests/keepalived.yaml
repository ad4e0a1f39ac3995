# Holds the API's VIP until the masters can. The monitor writes keepalived.conf and says when to let go.
apiVersion: v1
kind: Pod
metadata:
  namespace: openshift-kni-infra
  name: keepalived
  labels:
    app: kni-infra-vrrp
  annotations:
    openshift.io/required-scc: privileged
    target.workload.openshift.io/management: '{"effect": "PreferredDuringScheduling"}'
spec:
  hostNetwork: true
  priorityClassName: system-node-critical
  tolerations:
    - operator: Exists
  volumes:
    - { name: resource-dir, hostPath: { path: /etc/kubernetes/static-pod-resources/keepalived } }
    - { name: kubeconfig, hostPath: { path: /etc/kubernetes/kubeconfig } }
    - { name: conf-dir, hostPath: { path: /etc/keepalived } }
    - { name: manifests, hostPath: { path: /opt/openshift/manifests } }
    - { name: run-dir, emptyDir: {} }
  containers:
    - name: keepalived
      image: "registry.example.com/ocp/content@sha256:99353730c55f532ab3de5d11fbbb5c092b727cf9149cd9dead79b1f4ed74c975"
      imagePullPolicy: IfNotPresent
      env:
        - { name: NSS_SDB_USE_CACHE, value: "no" }
      command:
        - /bin/bash
        - -c
        - |
          config=/etc/keepalived/keepalived.conf
          socket=/var/run/keepalived/keepalived.sock
          released=/var/run/keepalived/released
          daemon=

          running() { [[ $daemon ]] && kill -0 "$daemon" 2>/dev/null; }
          start() {
            /usr/sbin/keepalived --use-file "$config" --vrrp --dont-fork --log-console --log-detail &
            daemon=$!
          }
          stop() { if running; then kill "$daemon"; wait "$daemon"; fi; }
          trap 'stop; exit' TERM

          # The marker outlives the container, so a restart cannot take the VIP back from the masters.
          if [[ -e $released ]]; then
            echo "The VIP has been released; staying idle."
            while true; do sleep 3600 & wait; done
          fi

          # The monitor sends "reload" after "stop" only if the API has come back on this host.
          if [[ -s $config ]]; then start; fi
          while read -r request; do
            echo "Request from the monitor: $request"
            case $request in
              reload) if running; then kill -HUP "$daemon"; else start; fi ;;
              stop) touch "$released"; stop ;;
            esac
          done < <(socat -u "UNIX-LISTEN:$socket,fork,unlink-early" STDOUT)
          stop
          exit 1
      volumeMounts:
        - { name: conf-dir, mountPath: /etc/keepalived, mountPropagation: HostToContainer }
        - { name: run-dir, mountPath: /var/run/keepalived }
      livenessProbe:
        # keepalived must run from the time it has a config until the VIP is released.
        exec:
          command:
            - /bin/bash
            - -c
            - "[[ ! -s /etc/keepalived/keepalived.conf || -e /var/run/keepalived/released ]] || pgrep -x keepalived"
        initialDelaySeconds: 20
      resources:
        requests: { cpu: 100m, memory: 200Mi }
      securityContext: { privileged: true, readOnlyRootFilesystem: false }
      terminationMessagePolicy: FallbackToLogsOnError
    - name: keepalived-monitor
      image: "registry.example.com/ocp/content@sha256:ae21a84d753157bd6b7131e645c2728a7780cec4383a6e0a95c18ee3aa57f408"
      imagePullPolicy: IfNotPresent
      env:
        - { name: ENABLE_UNICAST, value: "yes" }
        - { name: IS_BOOTSTRAP, value: "yes" }
        - { name: POD_NAMESPACE, valueFrom: { fieldRef: { fieldPath: metadata.namespace } } }
      command:
        - dynkeepalived
        - /etc/kubernetes/kubeconfig
        - /config/keepalived.conf.tmpl
        - /etc/keepalived/keepalived.conf
        - "--api-vips"
        - "192.0.2.5,2001:db8::5"
        - "--ingress-vips"
        - "192.0.2.7,2001:db8::7"
        - --cluster-config
        - /opt/openshift/manifests/cluster-config.yaml
        - --check-interval
        - 5s
      volumeMounts:
        - { name: resource-dir, mountPath: /config, mountPropagation: HostToContainer }
        - { name: kubeconfig, mountPath: /etc/kubernetes/kubeconfig, mountPropagation: HostToContainer }
        - { name: conf-dir, mountPath: /etc/keepalived, mountPropagation: HostToContainer }
        - { name: run-dir, mountPath: /var/run/keepalived }
        - { name: manifests, mountPath: /opt/openshift/manifests, mountPropagation: HostToContainer }
      resources:
        requests: { cpu: 100m, memory: 200Mi }
