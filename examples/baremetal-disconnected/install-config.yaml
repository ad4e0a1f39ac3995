# Dual-stack bare metal that pulls every image from a mirror.
apiVersion: v1
baseDomain: example.com
metadata:
  name: metal
networking:
  machineNetwork:
  - cidr: 192.0.2.0/24
  - cidr: 2001:db8::/64
  clusterNetwork:
  - cidr: 10.128.0.0/14
    hostPrefix: 23
  - cidr: fd01::/48
    hostPrefix: 64
  serviceNetwork:
  - 172.30.0.0/16
  - fd02::/112
platform:
  baremetal:
    apiVIPs:
    - 192.0.2.5
    - 2001:db8::5
    ingressVIPs:
    - 192.0.2.7
    - 2001:db8::7
    hosts:
    - { name: master-0, role: master, bootMACAddress: "02:00:00:00:00:00", bmc: { address: "ipmi://master-0.bmc.example.com", username: admin, password: example } }
    - { name: master-1, role: master, bootMACAddress: "02:00:00:00:00:01", bmc: { address: "ipmi://master-1.bmc.example.com", username: admin, password: example } }
    - { name: master-2, role: master, bootMACAddress: "02:00:00:00:00:02", bmc: { address: "ipmi://master-2.bmc.example.com", username: admin, password: example } }
    - { name: worker-0, role: worker, bootMACAddress: "02:00:00:00:01:00", bmc: { address: "ipmi://worker-0.bmc.example.com", username: admin, password: example } }
    - { name: worker-1, role: worker, bootMACAddress: "02:00:00:00:01:01", bmc: { address: "ipmi://worker-1.bmc.example.com", username: admin, password: example } }
    - { name: worker-2, role: worker, bootMACAddress: "02:00:00:00:01:02", bmc: { address: "ipmi://worker-2.bmc.example.com", username: admin, password: example } }
imageDigestSources:
- source: registry.example.com/ocp/release
  mirrors:
  - mirror.example.com:5000/ocp/release
- source: registry.example.com/ocp/content
  mirrors:
  - mirror.example.com:5000/ocp/content
additionalTrustBundlePolicy: Always
additionalTrustBundle: |
  -----BEGIN CERTIFICATE-----
  MIIBoDCCAUWgAwIBAgIUcKkMy7CPDFj8FKBNrHH0gIelthkwCgYIKoZIzj0EAwIw
  JDEQMA4GA1UECgwHRXhhbXBsZTEQMA4GA1UEAwwHc2l0ZS1jYTAgFw0yNjEyMjUw
  NzMyMTlaGA8yMTI2MTIwMTA3MzIxOVowJDEQMA4GA1UECgwHRXhhbXBsZTEQMA4G
  A1UEAwwHc2l0ZS1jYTBZMBMGByqGSM49AgEGCCqGSM49AwEHA0IABO92wD4dp/TG
  SbgYrF2iqyCt36xj09PRKs6Wm/BfbRWhRbT0EeVSvDWYHIpI948sNJuHAWsX2F9+
  2dSNcYrnBd+jUzBRMB0GA1UdDgQWBBSUOnax7aE/JuZOpPmVwDLUR8yKWTAfBgNV
  HSMEGDAWgBSUOnax7aE/JuZOpPmVwDLUR8yKWTAPBgNVHRMBAf8EBTADAQH/MAoG
  CCqGSM49BAMCA0kAMEYCIQD7pkgmbLeK0oZSFyhGKPcUGZsR0hGsoOg+wh5+TJdW
  rgIhAKyQwROAlMYGfusQBb7p0AVBxMptrqB/MYjA8MGWGyvc
  -----END CERTIFICATE-----
pullSecret: '{"auths":{"registry.example.com":{"auth":"ZXhhbXBsZTpleGFtcGxl"}}}'
sshKey: ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBIMbcFfSpZBRyXemD0LyCG013xUxnmKz1a3fU/aONn3S1IEeqNd9ZwiFS7CsFGoHG/eCsg/jSolPNqck+ziHSxE= admin@example.com
