apiVersion: v1
baseDomain: example.com
metadata:
  name: lab
platform:
  none: {}
pullSecret: '{"auths":{"registry.example.com":{"auth":"ZXhhbXBsZTpleGFtcGxl"}}}'
sshKey: ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBIMbcFfSpZBRyXemD0LyCG013xUxnmKz1a3fU/aONn3S1IEeqNd9ZwiFS7CsFGoHG/eCsg/jSolPNqck+ziHSxE= admin@example.com
