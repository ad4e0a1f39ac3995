mode: 0644
path: "/etc/containers/storage.conf"
contents:
  inline: |
    [storage]
    driver = "overlay"

    [storage.options.overlay]
    skip_mount_home = "true"
