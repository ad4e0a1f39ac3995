# A made-up release with the tags that matter here. For a real one:
#   oc adm release info -o json RELEASE_IMAGE > image-references
apiVersion: image.openshift.io/v1
kind: ImageStream
metadata:
  name: 4.20.0
spec:
  tags:
  - name: baremetal-runtimecfg
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:ae21a84d753157bd6b7131e645c2728a7780cec4383a6e0a95c18ee3aa57f408
  - name: coredns
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:66ec981825999a49f4c6c0d550e7bd06b924773a19aa211501a7ca5c3cc46df1
  - name: docker-registry
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:4829aa01ece6a6d3248e2aa22ed98e563e5f2086e6c99993f8fb26d14a66ae42
  - name: haproxy-router
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:bc26709b1e09edd65018660592499ad0b68eca62dcd0ea36687e547c304bd132
  - name: keepalived-ipfailover
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:99353730c55f532ab3de5d11fbbb5c092b727cf9149cd9dead79b1f4ed74c975
  - name: kube-rbac-proxy
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:fb49ef02c3c3a39726b824aaf58cdc452e5229656d158ce8b5b87e6fe4dc669a
  - name: machine-config-operator
    annotations:
      io.openshift.build.commit.id: afed09939d80d86cafd38e9f733cc49ed16af092
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:08739f77de372139408df1f449279d21c070593a33b9715b388d5f5b7f686773
  - name: oauth-proxy
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:5cd332377404fa77dd4571071e4525f9312b7de51fb365e133396fae8560e155
  - name: pod
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:904af2bcd31df9d26a2a2a4ecf7912b1c83b8023db4aeadbe711f99e352e7ae3
  - name: rhel-coreos
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:df3275c2dfbe39e6fee82d25cad70cc12a1bf3485e1197dac4203da17eeb08b5
  - name: rhel-coreos-extensions
    from:
      kind: DockerImage
      name: registry.example.com/ocp/content@sha256:701fac01cc6b828539548cdc73e9596b104abd103a577acbfdfeb828207b2709
