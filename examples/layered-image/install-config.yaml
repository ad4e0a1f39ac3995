# Workers that boot a custom OS image from their first day. docs/layering.md walks through it.
apiVersion: v1
baseDomain: example.com
metadata:
  name: layered
platform:
  none: {}
pullSecret: '{"auths":{"registry.example.com":{"auth":"ZXhhbXBsZTpleGFtcGxl"}}}'
