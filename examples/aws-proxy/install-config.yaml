# A cluster on AWS that reaches the internet through a proxy with its own CA.
apiVersion: v1
baseDomain: example.com
metadata:
  name: cloud
platform:
  aws:
    region: eu-west-1
proxy:
  httpProxy: http://proxy.example.com:3128
  httpsProxy: http://proxy.example.com:3128
  noProxy: .corp.example.com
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
