apiVersion: machineconfiguration.openshift.io/v1
kind: MachineOSConfig
metadata:
  name: worker
spec:
  machineConfigPool:
    name: worker
  imageBuilder:
    imageBuilderType: Job
  renderedImagePushSpec: registry.example.com/ocp/worker-os:latest
  # A Secret in openshift-machine-config-operator, with which the cluster pushes its own later builds.
  renderedImagePushSecret:
    name: os-image-push
  containerFile:
  - containerfileArch: NoArch
    content: |
      FROM configs AS final
      RUN printf '#!/bin/sh\necho example\n' > /usr/bin/site-name && \
          chmod +x /usr/bin/site-name && \
          ostree container commit
