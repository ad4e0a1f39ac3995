// Upstream's first step: what `machine-config-operator bootstrap` writes.
import { madeAt } from "../../model/diagnostics/location";
import type { Path, Value } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import { toYaml } from "../../formats/go/yaml/write";
import type { ControllerConfig } from "../../model/cluster-config";
import type { MachineConfigPool } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import type { OutputFile } from "../../model/report";
import { hasArbiter, hasHostedDns, isOnPrem, platformName } from "../../model/platform";
import { makeControllerConfig, type OperatorInputs } from "./controller-config";
import { fill, templateLocation } from "./handlebars";
import { platformPodFiles } from "./platform-pods";

/** What a shell acts on in the value of an assignment. */
const SHELL_CHARACTER = /[\s"$&'();<>\\`|]|:~/;

export interface OperatorStep {
  readonly controllerConfig: ControllerConfig;
  readonly pools: Manifest<MachineConfigPool>[];
  readonly files: OutputFile[];
}

export function operatorStep(inputs: OperatorInputs): OperatorStep {
  const { cluster, images, release } = inputs;
  warnOfMissingFeatures(inputs);
  warnOfProxyInScripts(inputs);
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

/** Upstream renders as if these settings were not there, and the install fails much later. */
function warnOfMissingFeatures({ cluster, release, findings }: OperatorInputs): void {
  const { value: infrastructure, at } = cluster.infrastructure;
  const { hasArbiterPool, knowsTwoNodeFencing, hostedDnsClouds } = release.bootstrap;
  const platform = platformName(infrastructure);
  const warn = (feature: string, effect: string, ...path: Path): void =>
    findings.warning(
      "release-lacks-feature",
      at("status", ...path),
      `Release ${release.minor} does not support ${feature}, so ${effect}.`,
      "Use a newer release, or do without the feature.",
    );

  if (hasArbiter(infrastructure) && !hasArbiterPool) {
    warn("an arbiter node", "there is no arbiter pool", "controlPlaneTopology");
  }
  if (infrastructure.status?.controlPlaneTopology === "DualReplica" && !knowsTwoNodeFencing) {
    warn("two nodes with fencing", "the masters get no fencing software", "controlPlaneTopology");
  }
  if (hasHostedDns(infrastructure) && !hostedDnsClouds.some((cloud) => cloud === platform)) {
    const path = ["platformStatus", platform, "cloudLoadBalancerConfig"];
    warn(`cluster-hosted DNS on ${platform}`, "no CoreDNS pod is written", ...path);
  }
}

/** The release's resolv-prepender.yaml exports both URLs without quotes. No message quotes them: they hold a password. */
function warnOfProxyInScripts({ cluster: { infrastructure, proxy }, findings }: OperatorInputs): void {
  if (!isOnPrem(infrastructure.value)) return;
  for (const key of ["httpProxy", "httpsProxy"] as const) {
    if (!SHELL_CHARACTER.test(proxy.value.status?.[key] ?? "")) continue;
    findings.warning(
      "proxy-breaks-script",
      proxy.at("status", key),
      `${key} has a character that a shell acts on. On ${platformName(infrastructure.value)} it breaks the script that sets up a node's DNS.`,
      "Percent-encode the user name and the password: %24 for $, %26 for &, %28 for ( and so on.",
    );
  }
}
