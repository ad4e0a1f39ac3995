# Two cores and their sibling threads run the cluster itself. The other thirty are for the radio workload.
apiVersion: performance.openshift.io/v2
kind: PerformanceProfile
metadata:
  name: radio
  annotations:
    kubeletconfig.experimental: '{"systemReserved": {"memory": "11Gi"}}'
    # The site's plan allows for the reboot that TuneD's kernel arguments cost.
    mco-render/disable: profile-tuned
spec:
  nodeSelector:
    node-role.kubernetes.io/master: ""
  cpu:
    reserved: 0-1,32-33
    isolated: 2-31,34-63
  hugepages:
    defaultHugepagesSize: 1G
    pages:
    - size: 1G
      count: 32
      node: 0
  numa:
    topologyPolicy: restricted
  realTimeKernel:
    enabled: true
  additionalKernelArgs:
  - vfio_pci.enable_sriov=1
