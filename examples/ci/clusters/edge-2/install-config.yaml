apiVersion: v1
baseDomain: example.com
metadata:
  name: edge-2
controlPlane:
  name: master
  replicas: 1
compute:
- name: worker
  replicas: 0
cpuPartitioningMode: AllNodes
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24
platform:
  none: {}
pullSecret: '{"auths":{"registry.example.com":{"auth":"ZXhhbXBsZTpleGFtcGxl"}}}'
sshKey: ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBIMbcFfSpZBRyXemD0LyCG013xUxnmKz1a3fU/aONn3S1IEeqNd9ZwiFS7CsFGoHG/eCsg/jSolPNqck+ziHSxE= admin@example.com
