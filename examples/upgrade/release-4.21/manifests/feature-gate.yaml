apiVersion: config.openshift.io/v1
kind: FeatureGate
metadata:
  name: cluster
  annotations:
    include.release.openshift.io/self-managed-high-availability: false-except-for-the-config-operator
spec: {}
status:
  featureGates:
  - version: ""
    enabled:
    - name: BuildCSIVolumes
    - name: ImageVolume
    - name: KMSv1
    - name: SigstoreImageVerification
    disabled:
    - name: EventedPLEG
    - name: NoRegistryClusterInstall
    - name: OSStreams
