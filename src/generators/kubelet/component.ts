import { type Component, CONTROLLER_VERSION_ANNOTATION } from "../../model/machine-config";
import type { GeneratedConfig } from "../generated-config";
import { overwritingConfig } from "../runtime/overwriting-config";

/** `<priority>-<pool>-generated-kubelet`. */
export function generatedKubeletConfig(priority: string, { spec, ...parts }: Omit<GeneratedConfig, "name">): Component {
  const { value, ...origin } = overwritingConfig({
    ...parts,
    name: `${priority}-${parts.role}-generated-kubelet`,
    annotations: { [CONTROLLER_VERSION_ANNOTATION]: parts.release.commit },
  });
  return { ...origin, value: { ...value, spec: { ...value.spec, ...spec } } };
}
