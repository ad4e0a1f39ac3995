import { type Component, CONTROLLER_VERSION_ANNOTATION } from "../../../../model/machine-config";
import { type GeneratedConfig, overwritingConfig } from "../generated-config";

/** `<priority>-<pool>-generated-kubelet`. */
export function generatedKubeletConfig(priority: string, parts: Omit<GeneratedConfig, "name">): Component {
  return overwritingConfig({
    ...parts,
    name: `${priority}-${parts.role}-generated-kubelet`,
    annotations: { [CONTROLLER_VERSION_ANNOTATION]: parts.release.commit },
  });
}
