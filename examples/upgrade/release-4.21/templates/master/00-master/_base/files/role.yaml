mode: 0644
path: "/etc/node-role"
contents:
  inline: |
    master
