import type { IgnitionConfig } from "../../ignition/types";
import type { Component } from "../../model/machine-config";
import { generatedConfig, type GeneratedConfig } from "../generated-config";

/** These generators mark each file `overwrite` (NewIgnFileBytesOverwriting), which outranks an earlier config's false. */
export function overwritingConfig(generated: GeneratedConfig): Component {
  const component = generatedConfig(generated);
  const config = component.value.spec?.config as IgnitionConfig;
  const files = config.storage?.files?.map((file) => ({ ...file, overwrite: true }));
  if (!files) return component;
  return { ...component, value: { ...component.value, spec: { config: { ...config, storage: { files } } } } };
}
