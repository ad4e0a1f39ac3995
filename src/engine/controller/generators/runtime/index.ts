// The generators for CRI-O, container storage, registries and signature policies.
import { named } from "../../../../model/diagnostics/location";
import type { Component } from "../../../../model/machine-config";
import { nameOf } from "../../../../model/object";
import type { Generator, GeneratorContext } from "../context";
import { type GeneratedFile, overwritingConfig } from "../generated-config";
import { crioDropIn } from "./drop-ins";
import { readRegistrySettings, registryFiles } from "./registry-files";
import { runtimeConfigs } from "./runtime-configs";
import { SIGSTORE_GATE } from "./signature-policies";
import { templateFiles } from "./template-files";
import { reportUnmodelled } from "./unmodelled";

/** Every pool gets one, even with no file in it. */
function registryConfigs(context: GeneratorContext): Component[] {
  const { release, controllerConfig, gates, pools, templates } = context;
  const { releaseImage } = controllerConfig.spec;
  const settings = readRegistrySettings({ ...context, releaseImage, sigstoreIsOn: !!gates.states.get(SIGSTORE_GATE) });
  const filesByTemplates = new Map<string, GeneratedFile[]>();
  return pools.map(({ value }) => {
    const role = nameOf(value);
    const base = templateFiles(templates, role);
    const key = [base.registries, base.policy].join("\0");
    const files = filesByTemplates.get(key) ?? registryFiles(settings, base);
    filesByTemplates.set(key, files);
    return overwritingConfig({
      name: `99-${role}-generated-registries`,
      role,
      release,
      producer: { kind: "generator", detail: "registries" },
      location: files[0]?.location ?? named("registries generator"),
      files,
    });
  });
}

function pinnedDefaults({ release, pools }: GeneratorContext): Component[] {
  const pinned = release.runtime.pinnedDefault;
  if (!pinned) return [];
  const location = named(`CRI-O defaults of ${release.minor}`);
  const files = [crioDropIn(pinned.file, pinned.key, pinned.value, location)];
  const producer = { kind: "generator", detail: pinned.key } as const;
  return pools
    .map(({ value }) => nameOf(value))
    .filter((role) => role === "master" || role === "worker")
    .map((role) =>
      overwritingConfig({ name: pinned.name.replace("%", role), role, release, producer, location, files }),
    );
}

function unmodelledConfigs(context: GeneratorContext): Component[] {
  reportUnmodelled(context);
  return [];
}

export const RUNTIME_GENERATORS: readonly Generator[] = [
  registryConfigs,
  pinnedDefaults,
  runtimeConfigs,
  unmodelledConfigs,
];
