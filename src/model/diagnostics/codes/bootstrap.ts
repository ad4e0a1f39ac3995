export const BOOTSTRAP_CODES = {
  "api-server-url": "The Infrastructure's internal API URL does not give the host and port that nodes need.",
  "cluster-config-character": "The cluster's configuration holds a control character that the operator cannot write.",
  "cluster-config-type": "A field of the Infrastructure, DNS or Network has a value that the release cannot decode.",
  "hosted-dns-addresses": "The cluster hosts its own DNS, but the Infrastructure lists no load balancer addresses.",
  "kube-ca-missing": "A config was served from a render without `--kube-ca`, so its kubelet has no client CA.",
  "platform-status": "The Infrastructure's platform type and the platform section beside it do not agree.",
  "release-lacks-feature": "The cluster's topology or DNS needs a feature that this release does not have.",
  "served-approximate": "A config was served from an approximate render, so the cluster may compute another name.",
  "service-network": "The Network has no service network from which to take the cluster's DNS address.",
} as const;
