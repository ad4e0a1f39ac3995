import type { Location } from "../../../model/diagnostics/location";
import { encodeBase64DataUrl } from "../../../formats/ignition/contents";
import { type File, type IgnitionConfig, type Unit } from "../../../formats/ignition/types";
import {
  type Component,
  CONTROLLER_VERSION_ANNOTATION,
  type MachineConfig,
  machineConfig,
  type MachineConfigSpec,
  type Producer,
} from "../../../model/machine-config";
import type { StringMap } from "../../../model/object";
import type { Release } from "../../../releases/release";
import type { TemplateContext } from "./context";

export interface GeneratedFile {
  readonly path: string;
  readonly bytes: Buffer;
  /** 0644 unless given. */
  readonly mode?: number;
  /** The input behind this file, if it is not the one behind the whole config. */
  readonly location?: Location;
}

export interface GeneratedConfig {
  readonly name: string;
  readonly role: string;
  readonly release: Release;
  readonly producer: Producer;
  readonly location: Location;
  readonly files: readonly GeneratedFile[];
  /** The rest of the spec, such as kernel arguments. */
  readonly spec?: MachineConfigSpec;
  readonly annotations?: StringMap;
}

/** A generator's MachineConfig, in the form that upstream's NewIgnFileBytes and MachineConfigFromIgnConfig give. */
export function generatedConfig(generated: GeneratedConfig): Component {
  return componentOf(generated, ignitionFile);
}

/** Marks each file `overwrite` (NewIgnFileBytesOverwriting), which outranks an earlier config's false. */
export function overwritingConfig(generated: GeneratedConfig): Component {
  return componentOf(generated, (file) => ({ ...ignitionFile(file), overwrite: true }));
}

function componentOf(generated: GeneratedConfig, toFile: (file: GeneratedFile) => File): Component {
  const { name, role, release, producer, location, files, spec, annotations } = generated;
  const config: IgnitionConfig = {
    ignition: { version: release.pools.ignitionVersion },
    ...(files.length > 0 && { storage: { files: files.map(toFile) } }),
  };
  const plain = machineConfig(name, role, { config, ...spec });
  return {
    value: annotations ? { ...plain, metadata: { ...plain.metadata, annotations } } : plain,
    producer,
    at: (...path) => (path[3] === "files" && typeof path[4] === "number" && files[path[4]]?.location) || location,
  };
}

function ignitionFile({ path, bytes, mode = 0o644 }: GeneratedFile): File {
  return { path, contents: { compression: "", source: encodeBase64DataUrl(bytes) }, mode };
}

interface TemplateContents {
  readonly name: string;
  readonly role: string;
  readonly files: readonly File[];
  readonly units: readonly Unit[];
  readonly extensions: readonly string[];
  readonly annotations?: StringMap;
}

/** The MachineConfig that a folder of templates gives, whichever kind they are. */
export function templateMachineConfig(
  { name, role, files, units, extensions, annotations }: TemplateContents,
  { release, controllerConfig }: TemplateContext,
): MachineConfig {
  const config: IgnitionConfig = {
    ignition: { version: release.pools.ignitionVersion },
    ...(files.length > 0 && { storage: { files } }),
    ...(units.length > 0 && { systemd: { units } }),
  };
  const plain = machineConfig(name, role, {
    config,
    ...(extensions.length > 0 && { extensions }),
    ...(release.templates.setsOsImage && { osImageURL: controllerConfig.spec.baseOSContainerImage }),
  });
  const all = { [CONTROLLER_VERSION_ANNOTATION]: release.commit, ...annotations };
  return { ...plain, metadata: { ...plain.metadata, annotations: all } };
}
