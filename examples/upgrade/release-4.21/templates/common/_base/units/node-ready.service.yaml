name: node-ready.service
enabled: true
contents: |
  [Service]
  Type=oneshot
  ExecStart=/usr/bin/touch /run/node-ready

  [Install]
  WantedBy=multi-user.target
