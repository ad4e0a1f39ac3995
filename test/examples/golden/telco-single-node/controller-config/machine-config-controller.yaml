apiVersion: machineconfiguration.openshift.io/v1
kind: ControllerConfig
metadata:
  annotations:
    machineconfiguration.openshift.io/generated-by-version: ""
    mco-render/redacted: "true"
  creationTimestamp: null
  name: machine-config-controller
spec:
  additionalTrustBundle: null
  baseOSContainerImage: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
  baseOSExtensionsContainerImage: registry.example.com/ocp/content@sha256:701fac01cc6b828539548cdc73e9596b104abd103a577acbfdfeb828207b2709
  cloudProviderCAData: null
  cloudProviderConfig: ""
  clusterDNSIP: 172.30.0.10
  dns:
    apiVersion: config.openshift.io/v1
    kind: DNS
    metadata:
      creationTimestamp: null
      name: cluster
    spec:
      baseDomain: radio-site.example.com
      platform:
        aws: null
        type: ""
    status: {}
  imageRegistryBundleData: null
  imageRegistryBundleUserData: null
  images:
    apiServerWatcherKey: registry.example.com/ocp/content@sha256:08739f77de372139408df1f449279d21c070593a33b9715b388d5f5b7f686773
    baremetalRuntimeCfgImage: registry.example.com/ocp/content@sha256:ae21a84d753157bd6b7131e645c2728a7780cec4383a6e0a95c18ee3aa57f408
    corednsImage: registry.example.com/ocp/content@sha256:66ec981825999a49f4c6c0d550e7bd06b924773a19aa211501a7ca5c3cc46df1
    haproxyImage: registry.example.com/ocp/content@sha256:bc26709b1e09edd65018660592499ad0b68eca62dcd0ea36687e547c304bd132
    infraImageKey: registry.example.com/ocp/content@sha256:904af2bcd31df9d26a2a2a4ecf7912b1c83b8023db4aeadbe711f99e352e7ae3
    keepalivedImage: registry.example.com/ocp/content@sha256:99353730c55f532ab3de5d11fbbb5c092b727cf9149cd9dead79b1f4ed74c975
    kubeRbacProxyImage: registry.example.com/ocp/content@sha256:fb49ef02c3c3a39726b824aaf58cdc452e5229656d158ce8b5b87e6fe4dc669a
    machineConfigOperator: registry.example.com/ocp/content@sha256:08739f77de372139408df1f449279d21c070593a33b9715b388d5f5b7f686773
  infra:
    apiVersion: config.openshift.io/v1
    kind: Infrastructure
    metadata:
      creationTimestamp: null
      name: cluster
    spec:
      cloudConfig:
        name: ""
      platformSpec:
        type: None
    status:
      apiServerInternalURI: https://api-int.radio-site.example.com:6443
      apiServerURL: https://api.radio-site.example.com:6443
      controlPlaneTopology: SingleReplica
      cpuPartitioning: AllNodes
      etcdDiscoveryDomain: ""
      infrastructureName: radio-site-dp7zw
      infrastructureTopology: SingleReplica
      platform: None
      platformStatus:
        type: None
  internalRegistryPullSecret: null
  ipFamilies: IPv4
  kubeAPIServerServingCAData: null
  network: null
  networkType: OVNKubernetes
  osImageURL: ""
  platform: none
  proxy: null
  releaseImage: quay.io/openshift-release-dev/ocp-release@sha256:0000000000000000000000000000000000000000000000000000000000000000
  rootCAData: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0tCk1JSUJuekNDQVVXZ0F3SUJBZ0lVRXZTV1JGWlYwUElKU2ZObzFvdG9vUVVxMFRBd0NnWUlLb1pJemowRUF3SXcKSkRFUU1BNEdBMVVFQ3d3SFpYaGhiWEJzWlRFUU1BNEdBMVVFQXd3SGNtOXZkQzFqWVRBZ0Z3MHlOakV5TWpVdwpOek15TVRsYUdBOHlNVEkyTVRJd01UQTNNekl4T1Zvd0pERVFNQTRHQTFVRUN3d0haWGhoYlhCc1pURVFNQTRHCkExVUVBd3dIY205dmRDMWpZVEJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSEEwSUFCSGNKeE1sZ09hZFMKS1UwNFFMMUU3YzcwTDVVMG1HQWc3TUJEV3RBK2owbXlJMWJNZ1k3NzRVbXRXVS9BWG5KQy9KZ3p1S21hbVZkbQpGTk1MNmh5bEJwQ2pVekJSTUIwR0ExVWREZ1FXQkJTL05SSUhBajJ3UzcwTmppTHhnSUlWYzFWVUV6QWZCZ05WCkhTTUVHREFXZ0JTL05SSUhBajJ3UzcwTmppTHhnSUlWYzFWVUV6QVBCZ05WSFJNQkFmOEVCVEFEQVFIL01Bb0cKQ0NxR1NNNDlCQU1DQTBnQU1FVUNJQmlpaWk0SEFKYjBTRnh4N1VZZU5FOG1yeXlSaUY4WlcwRU9lazNib3M1bQpBaUVBMUlLSUlobDFPbG5qTlJ0bWV1OUljTndIR1AvYU05eVZINEl4TThyRnpZTT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUtLS0tLQo=
status:
  conditions: null
  controllerCertificates: null
