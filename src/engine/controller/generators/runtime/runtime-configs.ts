// The MachineConfigs that configure CRI-O and container storage.
import { encodeToml } from "../../../../formats/go/toml";
import { field, type GoType, int64, slice, string, struct } from "../../../../formats/go/types";
import { type Location, named, type Sourced } from "../../../../model/diagnostics/location";
import { type Component, CONTROLLER_VERSION_ANNOTATION } from "../../../../model/machine-config";
import { type Manifest } from "../../../../model/manifests";
import { kindAndName, nameOf } from "../../../../model/object";
import type { ContainerRuntimeConfig, RuntimeSettings } from "../../../../model/node-settings";
import type { GeneratorContext } from "../context";
import { type GeneratedFile, overwritingConfig } from "../generated-config";
import { settingsOf, sizeOf, STORE_KEYS } from "./runtime-settings";
import { storageConf } from "./storage-conf";
import { STORAGE_CONF, TemplateProblem } from "./template-files";

type Config = Manifest<ContainerRuntimeConfig>;

const STORES_GATE = "AdditionalStorageConfig";

/** `99-<pool>-generated-containerruntime`: a ContainerRuntimeConfig applied to one pool. */
export function runtimeConfigComponent(config: Config, pool: string, context: GeneratorContext): Component {
  const { release } = context;
  const settings = appliedSettings(config, context);
  return overwritingConfig({
    name: `99-${pool}-generated-containerruntime`,
    role: pool,
    release,
    producer: { kind: "generator", detail: kindAndName(config.value) },
    location: settings.at(),
    files: [...storageFile(settings, pool, context), ...dropIns(settings)],
    annotations: { [CONTROLLER_VERSION_ANNOTATION]: release.commit },
  });
}

/** The CRI-O default that some releases pin on masters and workers. */
export function pinnedDefaults({ release, pools }: GeneratorContext): Component[] {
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

/** Without the additional stores, unless their gate is on. */
function appliedSettings(config: Config, { release, gates, findings }: GeneratorContext): Sourced<RuntimeSettings> {
  const { value, at } = settingsOf(config);
  if (release.runtime.additionalStores && gates.states.get(STORES_GATE)) return { value, at };
  for (const key of STORE_KEYS.filter((key) => release.runtime.additionalStores && value[key]?.length)) {
    const message = `${key} has no effect while the gate ${STORES_GATE} is off.`;
    findings.warning("runtime-setting-ignored", at(key), message, "Choose a feature set that enables it.");
  }
  const { additionalLayerStores, additionalImageStores, additionalArtifactStores, ...rest } = value;
  return { value: rest, at };
}

function pathsOf(stores: RuntimeSettings["additionalLayerStores"], suffix = ""): string[] | undefined {
  return stores?.length ? stores.map(({ path = "" }) => path + suffix) : undefined;
}

function storageFile(
  { value, at }: Sourced<RuntimeSettings>,
  pool: string,
  { release, templates, findings }: GeneratorContext,
): GeneratedFile[] {
  const changes = [
    ["overlaySize", "size", sizeOf(value.overlaySize)?.text],
    [
      "additionalLayerStores",
      "additionallayerstores",
      pathsOf(value.additionalLayerStores, release.runtime.layerStoreSuffix),
    ],
    ["additionalImageStores", "additionalimagestores", pathsOf(value.additionalImageStores)],
  ] as const;
  const made = changes.filter(([, , change]) => change !== undefined);
  const template = made[0] && templates.file(pool, STORAGE_CONF);
  if (!made[0] || !template) return [];
  const location = at(made[0][0]);
  const options = Object.fromEntries(made.map(([, option, change]) => [option, change]));

  const bytes = storageConf(template, options, release);
  if (!(bytes instanceof TemplateProblem)) return [{ path: STORAGE_CONF, bytes, location }];
  // The controller only logs a storage.conf that it cannot read (mergeConfigChanges).
  findings.warning("runtime-setting-ignored", location, bytes.message, bytes.fix);
  return [];
}

function dropIns({ value, at }: Sourced<RuntimeSettings>): GeneratedFile[] {
  const dropIn = (setting: keyof RuntimeSettings, key: string, written: DropInValue | undefined): GeneratedFile[] =>
    written === undefined || written === "" ? [] : [crioDropIn(`01-ctrcfg-${setting}`, key, written, at(setting))];
  return [
    ...dropIn("logLevel", "log_level", value.logLevel),
    ...dropIn("pidsLimit", "pids_limit", value.pidsLimit === undefined ? undefined : BigInt(value.pidsLimit)),
    ...dropIn("logSizeMax", "log_size_max", sizeOf(value.logSizeMax)?.value),
    ...dropIn("defaultRuntime", "default_runtime", value.defaultRuntime),
    ...dropIn("additionalArtifactStores", "additional_artifact_stores", pathsOf(value.additionalArtifactStores)),
  ];
}

type DropInValue = string | bigint | readonly string[];

function typeOf(value: DropInValue): GoType {
  return typeof value === "string" ? string : typeof value === "bigint" ? int64 : slice(string);
}

/** A file in CRI-O's drop-in folder that sets one key of `[crio.runtime]`. */
function crioDropIn(file: string, key: string, value: DropInValue, location: Location): GeneratedFile {
  const type = struct(field("crio", struct(field("runtime", struct(field(key, typeOf(value)))))));
  const text = encodeToml(type, { crio: { runtime: { [key]: value } } });
  return { path: `/etc/crio/crio.conf.d/${file}`, bytes: Buffer.from(text), location };
}
