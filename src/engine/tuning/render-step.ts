// The Node Tuning Operator's render step, which an install runs on the manifests before the Machine Config Operator's.
import { SyntaxProblem } from "../../formats/go/document";
import { textAt, valueAt } from "../../formats/go/value";
import { parseYaml } from "../../formats/go/yaml/read";
import type { Cluster } from "../../model/cluster";
import type { Findings } from "../../model/diagnostics/findings";
import { type MachineConfigPool, MCO_API_VERSION, MCO_GROUP, NODE_ROLE, ROLE_LABEL } from "../../model/machine-config";
import { copyTogether, type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { cpuPartitioningConfigs, partitioningRequest } from "./cpu-partitioning";
import { profileManifests, type TuningContext } from "./manifests";
import { isOutputOf, isSameConfig, settleCopies } from "./own-output";
import { sayWhatTunedAdds } from "./tuned";
import { checkProfilesTogether } from "./validate";

interface TuningInputs
  extends
    Pick<TuningContext, "release" | "tuning" | "assets">,
    Pick<Cluster, "infrastructure" | "manifests" | "installConfig"> {}

/** The step runs before any pool is made, so it assumes these two, and no arbiter (AppendMissingDefaultMCPManifests). */
function poolsAtInstall(manifests: readonly Manifest[]): MachineConfigPool[] {
  const given = ofKind(manifests, "MachineConfigPool").map(({ value }) => value);
  const missing = ["master", "worker"].filter((name) => !given.some((pool) => nameOf(pool).toLowerCase() === name));
  const assumed = missing.map((name) => ({
    apiVersion: MCO_API_VERSION,
    kind: "MachineConfigPool",
    metadata: { name, labels: { [`pools.operator.${MCO_GROUP}/${name}`]: "" } },
    spec: {
      nodeSelector: { matchLabels: { [NODE_ROLE + name]: "" } },
      machineConfigSelector: { matchLabels: { [ROLE_LABEL]: name } },
    },
  }));
  return [...assumed, ...given];
}

/** The installer keeps a copy in a ConfigMap, with its defaults filled in. */
export function plainConfig({ installConfig, manifests }: Pick<Cluster, "installConfig" | "manifests">): unknown {
  const copy = manifests.find(({ value }) => value.kind === "ConfigMap" && nameOf(value) === "cluster-config-v1");
  const text = textAt(copy?.value ?? installConfig, "data", "install-config");
  try {
    return text === undefined ? installConfig : parseYaml(text)[0]?.value;
  } catch (error) {
    if (error instanceof SyntaxProblem) return installConfig;
    throw error;
  }
}

function architecturesIn(config: unknown): Map<string, string> {
  const pools = { master: valueAt(config, "controlPlane"), worker: valueAt(config, "compute", 0) };
  const known = Object.entries(pools).map(([name, pool]) => [name, textAt(pool, "architecture") ?? ""] as const);
  return new Map(known.filter(([, architecture]) => architecture));
}

/** The manifests as the step leaves them: with what it makes, and without the given copies of that. */
export function tuningStep(inputs: TuningInputs, findings: Findings): Manifest[] {
  const { infrastructure, manifests, release, assets } = inputs;
  const profiles = ofKind(manifests, "PerformanceProfile");
  checkProfilesTogether(profiles, findings);
  const config = profiles.length > 0 ? plainConfig(inputs) : undefined;
  const bootstrapsInPlace = Boolean(valueAt(config, "bootstrapInPlace"));
  const context = {
    ...inputs,
    architectures: architecturesIn(config),
    pools: poolsAtInstall(manifests),
    runtimeConfigs: ofKind(manifests, "ContainerRuntimeConfig").map(({ value }) => value),
    isPartitioned: partitioningRequest(infrastructure, manifests) !== undefined,
  };
  const made = profiles.map((source) => {
    const output = profileManifests(source, context, findings);
    if (!output) return [];
    sayWhatTunedAdds(source, output.pool, { manifests, bootstrapsInPlace }, findings);
    return settleCopies(source, output, context, findings);
  });
  const partitioning = findings.attempt(() => cpuPartitioningConfigs(infrastructure, manifests, release, assets)) ?? [];
  const isCopy = (manifest: Manifest): boolean =>
    profiles.some(({ value }) => isOutputOf(manifest.value, value)) ||
    partitioning.some((ours) => isSameConfig(manifest, ours));
  return copyTogether(
    manifests.filter((manifest) => !isCopy(manifest)),
    partitioning,
    ...made,
  );
}
