import { type Component, CONTROLLER_VERSION_ANNOTATION } from "../../model/machine-config";
import { type GeneratedConfig, generatedConfig } from "../generated-config";

/** `<priority>-<pool>-generated-kubelet`. Its files overwrite, as those of upstream's NewIgnFileBytesOverwriting do. */
export function generatedKubeletConfig(priority: string, parts: Omit<GeneratedConfig, "name">): Component {
  return generatedConfig({
    ...parts,
    name: `${priority}-${parts.role}-generated-kubelet`,
    files: parts.files.map((file) => ({ ...file, overwrite: true })),
    annotations: { [CONTROLLER_VERSION_ANNOTATION]: parts.release.commit },
  });
}
