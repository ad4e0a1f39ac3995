# A made-up `oc get mc,mcp,nodes -o yaml`, cut down to one file on one node.
apiVersion: v1
kind: List
items:
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    name: 50-worker-chrony
    labels:
      machineconfiguration.openshift.io/role: worker
  spec: &spec
    config:
      ignition:
        version: 3.5.0
      storage:
        files:
        - path: /etc/chrony.conf
          mode: 420
          overwrite: true
          contents:
            source: data:,pool%20ntp.example.com%20iburst%0A
- apiVersion: machineconfiguration.openshift.io/v1
  kind: MachineConfig
  metadata:
    name: rendered-worker-5c1e07a9d3b24f6880c1e07a9d3b24f6
    annotations:
      machineconfiguration.openshift.io/release-image-version: 4.20.0
  spec: *spec
- apiVersion: v1
  kind: Node
  metadata:
    name: worker-1
    annotations:
      machineconfiguration.openshift.io/currentConfig: rendered-worker-5c1e07a9d3b24f6880c1e07a9d3b24f6
      machineconfiguration.openshift.io/desiredConfig: rendered-worker-5c1e07a9d3b24f6880c1e07a9d3b24f6
      machineconfiguration.openshift.io/reason: 'unexpected on-disk state validating against rendered-worker-5c1e07a9d3b24f6880c1e07a9d3b24f6:
        content mismatch for file "/etc/chrony.conf"'
      machineconfiguration.openshift.io/state: Degraded
