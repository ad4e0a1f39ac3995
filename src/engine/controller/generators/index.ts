import type { Component } from "../../../model/machine-config";
import type { GeneratorContext } from "./context";
import { KUBELET_GENERATORS } from "./kubelet";
import { RUNTIME_GENERATORS } from "./runtime";

/** The MachineConfigs that the operator itself makes. One generator's refusal does not hide another's. */
export function generate(context: GeneratorContext): Component[] {
  const generated = [...RUNTIME_GENERATORS, ...KUBELET_GENERATORS].flatMap(
    (generator) => context.findings.attempt(() => generator(context)) ?? [],
  );
  return [...context.templates.components, ...generated];
}
