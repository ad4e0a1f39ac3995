apiVersion: config.openshift.io/v1
kind: ImageDigestMirrorSet
metadata:
  name: tools
spec:
  imageDigestMirrors:
    - source: tools.example.com/build
      mirrors:
        - mirror.example.com/build
