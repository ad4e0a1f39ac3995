mode: 0644
path: "/etc/mco/proxy.env"
contents:
  inline: |
    # The cluster proxy.
    {{- if .Proxy}}
    HTTPS_PROXY={{.Proxy.HTTPSProxy}}
    NO_PROXY={{.Proxy.NoProxy}}
    {{- end}}
