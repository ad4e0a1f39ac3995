// Bootstrap runs every generator for every pool. The cluster's controllers leave two things out for a custom one:
// the cgroup arguments (syncNodeConfigHandler), and the registries' MachineConfig (syncImageConfig).
import { BUILT_IN_LABEL, type Component, ROLE_LABEL, STANDARD_POOLS } from "../../model/machine-config";
import { mention, nameOf } from "../../model/object";
import { type CheckContext, type ContestedFiles, differsFrom, hasSource, type Selection } from "./context";

/** The pools whose nodes boot from what bootstrap rendered. */
const SERVED_AT_BOOTSTRAP = ["master", "arbiter"];

function roleOf({ value }: Component): string {
  return value.metadata?.labels?.[ROLE_LABEL] ?? "";
}

export function checkCustomPool(
  { name, pool, components }: Selection,
  files: ContestedFiles,
  context: CheckContext,
): void {
  const { pools, canUnpack, findings } = context;
  const generated = components.filter(({ producer }) => producer.kind === "generator");
  const isBuiltIn = (role: string): boolean =>
    pools.some(({ value }) => nameOf(value) === role && value.metadata?.labels?.[BUILT_IN_LABEL] === "");
  const registries = generated.filter(
    (config) => nameOf(config.value) === `99-${roleOf(config)}-generated-registries` && !isBuiltIn(roleOf(config)),
  );
  for (const versions of files) {
    const [winner, ...others] = versions.filter(hasSource).reverse();
    const inCluster = others.find(({ config }) => !registries.includes(config));
    if (!winner || !inCluster || !registries.includes(winner.config)) continue;
    if (!differsFrom(winner, canUnpack)(inCluster)) continue;
    findings.warning(
      "custom-pool-differs",
      pool.at("metadata", "name"),
      `The pool ${name} gets ${JSON.stringify(winner.file.path)} from ${mention(winner.config.value)} at bootstrap, but from ${mention(inCluster.config.value)} in the cluster.`,
      "Set registries through the Image config and mirror sets alone, or create the pool after the install.",
    );
  }

  const withArguments = generated.find(
    (config) => config.value.spec?.kernelArguments?.length && !STANDARD_POOLS.includes(roleOf(config)),
  );
  if (!withArguments) return;
  const cause = `only bootstrap puts the cgroup kernel arguments into ${nameOf(withArguments.value)}`;
  if (SERVED_AT_BOOTSTRAP.includes(name)) {
    const message = `The cluster will not find the config that its ${name} nodes booted from: ${cause}.`;
    const fix = `Do not let this pool select the role ${roleOf(withArguments)}.`;
    findings.warning("custom-pool-differs", pool.at("spec", "machineConfigSelector"), message, fix);
  } else {
    const message = `The cluster will render the pool ${name} under another name than bootstrap does: ${cause}.`;
    const fix = "Let its nodes join through the running cluster, and do not compare its name with the cluster's.";
    findings.note("custom-pool-differs", pool.at("metadata", "name"), message, fix);
  }
}
