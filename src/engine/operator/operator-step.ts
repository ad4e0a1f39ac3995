// Upstream's first step: what `machine-config-operator bootstrap` writes.
import { madeAt } from "../../model/diagnostics/location";
import type { Value } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import { toYaml } from "../../formats/go/yaml/write";
import type { ControllerConfig } from "../../model/cluster-config";
import type { MachineConfigPool } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import type { OutputFile } from "../../model/report";
import { hasArbiter } from "../../model/platform";
import { makeControllerConfig } from "./controller-config";
import { fill, templateLocation } from "./handlebars";
import { warnOfMissingFeatures } from "./missing-features";
import type { OperatorInputs } from "./operator-inputs";
import { platformPodFiles } from "./platform-pods";

export interface OperatorStep {
  readonly controllerConfig: ControllerConfig;
  readonly pools: Manifest<MachineConfigPool>[];
  readonly files: OutputFile[];
}

export function operatorStep(inputs: OperatorInputs): OperatorStep {
  const { cluster, images, release } = inputs;
  warnOfMissingFeatures(inputs);
  const controllerConfig = makeControllerConfig(inputs);
  const arbiter = release.bootstrap.hasArbiterPool && hasArbiter(cluster.infrastructure.value);
  const pools = [...(arbiter ? ["arbiter"] : []), "master", "worker"].map(builtInPool);
  const files: OutputFile[] = [
    {
      path: "bootstrap/manifests/machineconfigcontroller-controllerconfig.yaml",
      content: toYaml(controllerConfig as unknown as Value),
      secret: true,
    },
    {
      path: "bootstrap/manifests/machineconfigcontroller-pull-secret",
      content: cluster.pullSecret.manifest,
      secret: true,
    },
    ...pools.map(({ file }) => file),
    {
      path: "bootstrap/machineconfigoperator-bootstrap-pod.yaml",
      content: fill("bootstrap/bootstrap-pod.yaml", { images, versionFlag: `--payload-version=${release.version}` }),
    },
    { path: "manifests/csr-bootstrap-role-binding.yaml", content: fill("bootstrap/csr-role-binding.yaml", {}) },
    {
      path: "manifests/kube-apiserver-serving-ca-configmap.yaml",
      content: fill("bootstrap/kube-ca-configmap.yaml", { bundle: asBlockScalar(cluster.kubeCA?.toString() ?? "") }),
    },
    ...platformPodFiles(controllerConfig.spec, inputs),
  ];
  return { controllerConfig, pools: pools.map(({ manifest }) => manifest), files };
}

function builtInPool(name: string): { file: OutputFile; manifest: Manifest<MachineConfigPool> } {
  const template = "bootstrap/pool.yaml";
  const fileName = `${name}.machineconfigpool.yaml`;
  const content = fill(template, { name, requiredForUpgrade: name !== "worker" });
  const pool = parseYaml(content)[0]?.value as unknown as MachineConfigPool;
  return {
    file: { path: `bootstrap/manifests/${fileName}`, content },
    manifest: { ...madeAt(pool, templateLocation(template)), fileName, producer: { kind: "template" } },
  };
}

/** Upstream pastes the bundle into a YAML block, which unifies line ends and keeps one at the end. */
function asBlockScalar(text: string): string {
  const lines = text.replace(/\r\n?/g, "\n").trimEnd();
  return lines && `${lines}\n`;
}
