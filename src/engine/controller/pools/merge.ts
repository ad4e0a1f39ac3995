// Many MachineConfigs into one spec, with the oddities of upstream's MergeMachineConfigs.
import { mergeIgnition } from "../../../formats/ignition/merge";
import type { File, IgnitionConfig } from "../../../formats/ignition/types";
import { writeIgnition } from "../../../formats/ignition/codec";
import type { OsImages } from "../../../model/images";
import { type Component, controllerVersionOf } from "../../../model/machine-config";
import type { Release } from "../../../releases/release";
import { ignitionOf } from "./ignition-of";
import { SPECIAL_KERNELS } from "./validate";

export type MergedSpec = {
  readonly osImageURL: string;
  readonly baseOSExtensionsContainerImage: string;
  readonly config: IgnitionConfig;
  readonly kernelArguments: readonly string[];
  readonly extensions: readonly string[];
  readonly fips: boolean;
  readonly kernelType: string;
};

type ImageKey = "osImageURL" | "baseOSExtensionsContainerImage";

/** `components` are valid and in merge order. Kernel arguments and extensions are joined, and repeats stay. */
export function mergeComponents(components: readonly Component[], images: OsImages, release: Release): MergedSpec {
  const specs = components.map(({ value }) => value.spec ?? {});
  const image = (key: ImageKey): string | undefined => imageSetter(components, key, release)?.value.spec?.[key];
  return {
    osImageURL: image("osImageURL") ?? images.os,
    baseOSExtensionsContainerImage: image("baseOSExtensionsContainerImage") ?? images.osExtensions,
    config: mergeConfigs(components, release),
    kernelArguments: specs.flatMap(({ kernelArguments }) => kernelArguments ?? []),
    extensions: specs.flatMap(({ extensions }) => extensions ?? []),
    fips: specs.some(({ fips }) => fips),
    // A later `default` does not undo a special kernel.
    kernelType: specs.findLast(({ kernelType = "" }) => SPECIAL_KERNELS.includes(kernelType))?.kernelType ?? "default",
  };
}

/** The MachineConfig whose image wins, if any does. */
export function imageSetter(components: readonly Component[], key: ImageKey, release: Release): Component | undefined {
  if (!release.images.takesOsOverrides) return undefined;
  return components.findLast(
    ({ value }) => value.spec?.[key] && !(release.pools.ignoresGeneratedOsImages && controllerVersionOf(value)),
  );
}

function mergeConfigs(components: readonly Component[], release: Release): IgnitionConfig {
  const [first, ...others] = components.map((component) => ignitionOf(component, release));
  const base = first ?? { ignition: { version: release.pools.ignitionVersion } };
  const children = others.filter((config) => config !== undefined);
  // An empty compression overrides the parent's, and is removed after each merge: so it stays if there is no merge.
  const resets = release.pools.resetsCompression && children.length > 0;
  const stated = resets ? children.map((child) => mapFiles(child, withStatedCompression)) : children;
  const merged = mapFiles(mergeIgnition([base, ...stated]), (file) => ({
    overwrite: true,
    ...file,
    ...(resets && { contents: { ...file.contents, compression: file.contents?.compression || undefined } }),
  }));
  return writeIgnition(merged);
}

function withStatedCompression(file: File): File {
  return { ...file, contents: { compression: "", ...file.contents } };
}

function mapFiles(config: IgnitionConfig, change: (file: File) => File): IgnitionConfig {
  const files = config.storage?.files;
  return files ? { ...config, storage: { ...config.storage, files: files.map(change) } } : config;
}
