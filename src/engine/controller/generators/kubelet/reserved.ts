// What a node sets aside for the system: the sizing file that its boot reads, and the cgroup that enforces it.
import type { Mapping } from "../../../../formats/go/value";
import type { StringMap } from "../../../../model/object";
import type { Settings } from "./settings";

export const NODE_SIZING_PATH = "/etc/node-sizing-enabled.env";

/** The reservations that go to the sizing file instead of kubelet.conf. */
const SIZED_RESOURCES = [
  { resource: "memory", variable: "SYSTEM_RESERVED_MEMORY", fallback: "1Gi" },
  { resource: "cpu", variable: "SYSTEM_RESERVED_CPU", fallback: "500m" },
  { resource: "ephemeral-storage", variable: "SYSTEM_RESERVED_ES", fallback: "1Gi" },
] as const;

export function nodeSizingFile(automatic: boolean, reserved: StringMap = {}): Buffer {
  const sizes = SIZED_RESOURCES.map(
    ({ resource, variable, fallback }) => `${variable}=${reserved[resource] || fallback}\n`,
  );
  return Buffer.from(`NODE_SIZING_ENABLED=${automatic}\n${sizes.join("")}`);
}

export function isSized(name: string): boolean {
  return SIZED_RESOURCES.some(({ resource }) => resource === name);
}

export function withoutSizedResources(settings: Settings): Mapping {
  const others = Object.entries(settings.systemReserved ?? {}).filter(([name]) => !isSized(name));
  return { ...settings, systemReserved: Object.fromEntries(others) };
}

function enforcesSystemReserved(target: string): boolean {
  return target === "system-reserved" || target === "system-reserved-compressible";
}

/** The kubelet refuses a reserved cgroup that nothing enforces, or one beside reserved CPUs. */
export function reconcileReservedCgroup(merged: Settings, overrides: Settings): Settings {
  if (merged.reservedSystemCPUs) {
    const targets = (merged.enforceNodeAllocatable ?? []).filter((target) => !enforcesSystemReserved(target));
    const enforceNodeAllocatable = targets.includes("pods") ? targets : ["pods", ...targets];
    return { ...merged, systemReservedCgroup: "", enforceNodeAllocatable };
  }
  const asked = overrides.enforceNodeAllocatable ?? [];
  const optsOut = asked.length > 0 && !asked.some(enforcesSystemReserved) && !overrides.systemReservedCgroup;
  return optsOut ? { ...merged, systemReservedCgroup: "" } : merged;
}
