// Run on recordings by `npm test`, and on the real programs by the end-to-end suite.
import { machineConfig, RENDER } from "./support";

const kubelet = (body: string) => `apiVersion: machineconfiguration.openshift.io/v1
kind: KubeletConfig
metadata:
  name: pods
spec:
${body}`;

const BASE = {
  "base/kustomization.yaml": "resources:\n  - kubelet.yaml\n  - kernel.yaml\n",
  "base/kubelet.yaml": kubelet(`  machineConfigPoolSelector:
    matchLabels:
      pools.operator.machineconfiguration.openshift.io/worker: ""
  kubeletConfig:
    maxPods: 300
`),
  "base/kernel.yaml": machineConfig("50-kernel", "kernelArguments:\n  - loglevel=7"),
};

export const CASES: Record<string, [files: Record<string, string>, lines: string[]]> = {
  overlay: [
    {
      ...BASE,
      "site/README.md": "The site.\n",
      "site/forgotten.yaml": machineConfig("60-forgotten", "fips: true"),
      "site/pods.yaml": kubelet("  kubeletConfig:\n    maxPods: 400\n"),
      "site/kustomization.yaml": `nameSuffix: -site
resources:
  - ../base
patches:
  - path: pods.yaml
  - target:
      kind: MachineConfig
    patch: |-
      - op: add
        path: /spec/kernelArguments/-
        value: nosmt
`,
    },
    [
      "explain site nosmt",
      "explain site loglevel",
      "diff base site --pool worker",
      "lint site/pods.yaml",
      `${RENDER} --manifests site/kustomization.yaml`,
    ],
  ],
  repository: [
    {
      ...BASE,
      "east/kustomization.yaml": "resources: [../base]\npatches:\n  - path: patches/kernel.yaml\n",
      "east/patches/kernel.yaml": machineConfig("50-kernel", "kernelType: realtim"),
      "west/kustomization.yaml":
        "resources: [../base]\nconfigMapGenerator:\n  - name: extra\n    files: [extra.yaml]\n",
      "west/extra.yaml": machineConfig("60-extra", "kernelType: 64k"),
    },
    ["lint ."],
  ],
  failures: [
    {
      "patch/kustomization.yaml": 'patches:\n  - patch: "stringData: hunter2"\n',
      "literal/kustomization.yaml": "secretGenerator:\n  - name: a\n    literals: [hunter2]\n",
      "target/kustomization.yaml": "patches:\n  - path: pods.yaml\n",
      "target/pods.yaml": kubelet("  kubeletConfig: {}\n"),
      "syntax/kustomization.yaml": "resources: [a.yaml]\n",
      "syntax/a.yaml": "kind: MachineConfig\nmetadata: [\n",
    },
    ["lint ."],
  ],
};
