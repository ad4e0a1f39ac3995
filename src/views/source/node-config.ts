// One config, or one object beside it, as the views see it.
import { type Findings, refuse } from "../../model/diagnostics/findings";
import type { Location, Sourced } from "../../model/diagnostics/location";
import { isMapping, listAt, type Mapping, type Path, textAt, valueAt } from "../../formats/go/value";
import { findOversized, type Oversized } from "../../formats/ignition/contents";
import { parseIgnition } from "../../formats/ignition/parse";
import { type IgnitionConfig, isFatal, SPEC_VERSIONS, type SpecVersion } from "../../formats/ignition/types";
import type { InputDocument } from "../../load/documents";
import { checkSchema } from "../../load/schema";
import { ignitionOf, locateInIgnition } from "../../engine/controller/pools/ignition-of";
import { mergeComponents } from "../../engine/controller/pools/merge";
import type { RenderedPool } from "../../engine/controller/pools/rendered-pool";
import { digested, qualifiedName } from "../../engine/rendering/unrendered";
import { type InputObject, withKind } from "../../load/collection";
import { renderedPoolOf } from "../../load/dump";
import { copyOf } from "../../load/manifests";
import { ANY_ARCHITECTURE, PRE_BUILT_IMAGE_ANNOTATION } from "../../model/layering";
import type { Release } from "../../releases/release";
import {
  type Component,
  FIDELITY_ANNOTATION,
  type MachineConfig,
  REDACTED_ANNOTATION,
  ROLE_LABEL,
} from "../../model/machine-config";
import { nameOf } from "../../model/object";
import { redact } from "../../model/secrets/redact";
import type { SecretMarks } from "../../model/secrets/marks";
import { type Beside, type ConfigSource, type Layering, type NodeConfig, UNKNOWN_POOL } from "./types";

const NEWEST = SPEC_VERSIONS.at(-1) as SpecVersion;

export const EMPTY_CONFIG: NodeConfig = { form: "merged", spec: {}, ignition: { ignition: { version: NEWEST } } };

export function poolOfConfig(config: unknown): string {
  return renderedPoolOf(config) ?? textAt(config, "metadata", "labels", ROLE_LABEL) ?? UNKNOWN_POOL;
}

/** Every config passes here before it is compared or shown, so nothing later meets a limit. */
export function requireUnpackable(config: IgnitionConfig, locate: (found: Oversized) => Location): void {
  const found = findOversized([config]);
  if (found) refuse("limit-exceeded", locate(found), found.problem.about(found.path), found.problem.fix);
}

function readIgnition(value: unknown, at: Sourced<unknown>["at"], findings: Findings): IgnitionConfig {
  if (value === undefined || value === null) return EMPTY_CONFIG.ignition;
  const { config, problems } = parseIgnition(value, NEWEST);
  for (const { path, message, fix } of problems.filter(isFatal)) {
    findings.error("ignition-invalid", at(...path), `In this Ignition config, ${message}.`, fix);
  }
  if (!config) findings.stop();
  requireUnpackable(config, ({ file }) => at("storage", "files", file));
  return config;
}

/** The merge gives every file this default, so a node never sees its absence. */
function overwriting(config: IgnitionConfig): IgnitionConfig {
  const files = config.storage?.files?.map((file) => ({ overwrite: true, ...file }));
  return files ? { ...config, storage: { ...config.storage, files } } : config;
}

export function fromIgnition({ value, at }: InputDocument, findings: Findings): NodeConfig {
  const ignition = overwriting(readIgnition(value, at, findings));
  return { form: "ignition", spec: { config: value }, ignition, ignitionVersion: textAt(value, "ignition", "version") };
}

export function checkMachineConfig(document: InputDocument, findings: Findings): Sourced<MachineConfig> {
  return checkSchema<MachineConfig>("machine-config", copyOf(document), findings) ?? findings.stop();
}

export function readMachineConfig(document: InputDocument, findings: Findings): NodeConfig {
  return fromMachineConfig(checkMachineConfig(document, findings), findings);
}

export function fromMachineConfig({ value, at }: Sourced<MachineConfig>, findings: Findings): NodeConfig {
  const { spec = {}, metadata: { annotations = {} } = {} } = value;
  const isRendered = renderedPoolOf(value) !== undefined;
  const ignition = readIgnition(spec.config, (...path: Path) => at("spec", "config", ...path), findings);
  return {
    form: isRendered ? "rendered" : "component",
    name: nameOf(value) || undefined,
    spec,
    ignition: isRendered ? ignition : overwriting(ignition),
    ignitionVersion: textAt(spec.config, "ignition", "version"),
    redacted: REDACTED_ANNOTATION in annotations,
    preview: annotations[FIDELITY_ANNOTATION] === "preview",
  };
}

/** The config as `--redact` would have written it. */
export function redacted(config: NodeConfig, marks: SecretMarks): NodeConfig {
  return { ...config, spec: redact(config.spec, marks), ignition: redact(config.ignition, marks) };
}

/** The last entry for a path among configs in merge order. */
function locateFile(path: string, components: readonly Component[], release: Release): Location | undefined {
  for (const component of components.toReversed()) {
    const index = ignitionOf(component, release)?.storage?.files?.findIndex((file) => file.path === path) ?? -1;
    if (index >= 0) return locateInIgnition(component, release, "storage", "files", index);
  }
  return undefined;
}

/** The merge of some of a pool's components, which are valid and in merge order. */
export function mergedPart(components: readonly Component[], release: Release): NodeConfig {
  const [first] = components;
  if (!first) return EMPTY_CONFIG;
  // On a node the release's own config always comes first, and upstream treats the first one differently.
  const base: Component = { at: first.at, value: { apiVersion: "", kind: "" }, producer: { kind: "template" } };
  const spec = mergeComponents([base, ...components], { os: "", osExtensions: "" }, release);
  requireUnpackable(spec.config, ({ path }) => locateFile(path, components, release) ?? first.at());
  return { form: "merged", spec, ignition: spec.config, redacted: hasRedacted(components) };
}

function hasRedacted(components: readonly Component[]): boolean {
  return components.some(({ value }) => value.metadata?.annotations?.[REDACTED_ANNOTATION]);
}

/** A pool that was rendered just now, around stand-ins. */
export function fromRendering({ config, components, pool }: RenderedPool, release: Release): NodeConfig {
  const { spec = {} } = config;
  const ignition = spec.config as IgnitionConfig;
  requireUnpackable(ignition, ({ path }) => locateFile(path, components, release) ?? pool.at());
  return {
    form: "rendered",
    name: nameOf(config),
    spec,
    ignition,
    redacted: hasRedacted(components),
    hasStandIns: true,
  };
}

function preBuiltImageOf(object: unknown): string | undefined {
  return textAt(object, "metadata", "annotations", PRE_BUILT_IMAGE_ANNOTATION);
}

function layeringOf(osConfig: unknown): Layering {
  const stages = listAt(osConfig, "spec", "containerFile").map(
    (entry) => [textAt(entry, "containerfileArch") || ANY_ARCHITECTURE, textAt(entry, "content") ?? ""] as const,
  );
  return { containerfiles: new Map(stages), preBuiltImage: preBuiltImageOf(osConfig) };
}

function layeringByPool(objects: readonly InputObject[]): Map<string, Layering> {
  const byPool = new Map<string, Layering>();
  for (const {
    document: { value },
  } of withKind(objects, "MachineConfig")) {
    const preBuiltImage = preBuiltImageOf(value);
    if (preBuiltImage) byPool.set(poolOfConfig(value), { preBuiltImage });
  }
  for (const {
    document: { value },
  } of withKind(objects, "MachineOSConfig")) {
    const pool = textAt(value, "spec", "machineConfigPool", "name");
    if (pool) byPool.set(pool, layeringOf(value));
  }
  return byPool;
}

/** The fields of a ControllerConfig that the daemon or the server writes to nodes, outside any rendered config. */
const CREDENTIALS = [
  "rootCAData",
  "kubeAPIServerServingCAData",
  "cloudProviderCAData",
  "imageRegistryBundleData",
  "imageRegistryBundleUserData",
  "internalRegistryPullSecret",
];

export function poolSettings({ value, at }: Sourced<unknown>): Beside[] {
  const pools = [textAt(value, "metadata", "name") ?? ""];
  const nodeSelector = valueAt(value, "spec", "nodeSelector");
  const pinnedImageSets = listAt(value, "spec", "pinnedImageSets");
  const setting = (field: string, given: Mapping): Beside => ({
    name: `${field} of ${qualifiedName(value)}`,
    value: given,
    location: at("spec", field),
  });
  return [
    // Nodes may join it from any other pool.
    setting("nodeSelector", { nodeSelector }),
    { ...setting("pinnedImageSets", { pinnedImageSets }), pools, reboots: false },
  ];
}

export function credentialsOf(
  { value, at }: Sourced<unknown>,
  placeOf = (field: string): Location => at("spec", field),
): Beside[] {
  // A redacted folder must equal an unredacted one.
  const given = redact(
    Object.fromEntries(CREDENTIALS.map((field) => [field, valueAt(value, "spec", field) ?? null])),
    [],
  );
  return CREDENTIALS.map((field) => ({
    name: `${field} of ControllerConfig`,
    value: digested(given[field] ?? null),
    location: placeOf(field),
    reboots: false,
  }));
}

/** Its Containerfiles are compared with the pool's layering. */
function buildSettings({ value, at }: InputDocument): Beside {
  const spec = valueAt(value, "spec");
  const { containerFile, machineConfigPool, ...rest } = isMapping(spec) ? spec : ({} as Mapping);
  const pool = textAt(machineConfigPool, "name") ?? "";
  return {
    name: `MachineOSConfig/${pool}`,
    value: { spec: rest },
    location: at("spec"),
    pools: [pool],
  };
}

export function settingsIn(objects: readonly InputObject[]): Beside[] {
  const documents = (kind: string): InputDocument[] => withKind(objects, kind).map(({ document }) => document);
  return [
    ...documents("MachineConfigPool").flatMap(poolSettings),
    ...documents("ControllerConfig")
      .slice(-1)
      .flatMap((document) => credentialsOf(document)),
    ...documents("MachineOSConfig").map(buildSettings),
  ];
}

/** What the objects beside the MachineConfigs say about the cluster. */
export function factsOf(objects: readonly InputObject[]): Pick<ConfigSource, "policy" | "singleNode" | "layering"> {
  const topologies = [
    ...withKind(objects, "Infrastructure").map(({ document: { value } }) =>
      textAt(value, "status", "controlPlaneTopology"),
    ),
    ...withKind(objects, "ControllerConfig").map(({ document: { value } }) =>
      textAt(value, "spec", "infra", "status", "controlPlaneTopology"),
    ),
  ];
  return {
    policy: withKind(objects, "MachineConfiguration").findLast(({ name }) => name === "cluster")?.document,
    singleNode: topologies.includes("SingleReplica"),
    layering: layeringByPool(objects),
  };
}
