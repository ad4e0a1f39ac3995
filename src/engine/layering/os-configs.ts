// What the API server checks in a MachineOSConfig beyond its schema. Bootstrap checks none of it.
import type { Findings } from "../../model/diagnostics/findings";
import { ANY_ARCHITECTURE, type MachineOSConfig } from "../../model/layering";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import type { Release } from "../../releases/release";

export type OsConfig = Manifest<MachineOSConfig>;

export function poolOf({ value }: OsConfig): string {
  return value.spec.machineConfigPool.name;
}

function checkArchitectures({ value, at }: OsConfig, findings: Findings): void {
  const architectures = (value.spec.containerFile ?? []).map((entry) => entry.containerfileArch ?? ANY_ARCHITECTURE);
  architectures.forEach((architecture, index) => {
    if (architectures.indexOf(architecture) === index) return;
    const message = `This is the second containerFile entry for ${architecture}.`;
    findings.error("os-config-invalid", at("spec", "containerFile", index), message, "Join the two into one.");
  });
}

/** The MachineOSConfigs among the manifests, one for each pool. */
export function readOsConfigs(manifests: readonly Manifest[], release: Release, findings: Findings): OsConfig[] {
  const byPool = new Map<string, OsConfig>();
  for (const config of ofKind(manifests, "MachineOSConfig")) {
    const { value, at } = config;
    const pool = poolOf(config);
    if (nameOf(value) !== pool) {
      const message = "A MachineOSConfig must have the name of its pool.";
      findings.error("os-config-invalid", at("metadata", "name"), message, `Name it ${pool}.`);
    } else if (byPool.has(pool)) {
      const message = `The pool ${pool} has a MachineOSConfig already, in ${byPool.get(pool)?.fileName}.`;
      findings.error("os-config-invalid", at("metadata", "name"), message, "Keep one of them.");
    }
    checkArchitectures(config, findings);
    if (!release.layering.servesMachineOsConfig) {
      const fix = "Use it for `mco-render build` only, and install with the MachineConfig that --push writes.";
      findings.warning("os-config-not-served", at("apiVersion"), "This release has no v1 MachineOSConfig.", fix);
    }
    byPool.set(pool, config);
  }
  return [...byPool.values()];
}
