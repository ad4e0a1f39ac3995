mode: 0644
path: "/etc/containers/policy.json"
contents:
  inline: |
    {"default": [{"type": "insecureAcceptAnything"}]}
