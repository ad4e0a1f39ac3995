import type { Findings } from "../../../model/diagnostics/findings";
import { encode } from "../../../formats/go/codec";
import type { ControllerConfig } from "../../../model/cluster-config";
import {
  type Component,
  CONTROLLER_VERSION_ANNOTATION,
  FIDELITY_ANNOTATION,
  type MachineConfig,
  type MachineConfigPool,
  MCO_API_VERSION,
  MCO_GROUP,
  RELEASE_VERSION_ANNOTATION,
} from "../../../model/machine-config";
import type { Manifest } from "../../../model/manifests";
import { nameOf } from "../../../model/object";
import type { OsStreams } from "../../../model/images";
import type { Release } from "../../../releases/release";
import { machineConfigType } from "./api-types";
import { checkMerged, type Merge } from "./check-merged";
import { renderedName } from "./hash";
import { mergeComponents } from "./merge";
import type { RenderedPool } from "./rendered-pool";
import { selectComponents } from "./select";
import { validateMachineConfig } from "./validate";

const OVERRIDDEN_ANNOTATION = `${MCO_GROUP}/os-image-url-overridden`;

export interface PoolInputs {
  readonly pools: readonly Manifest<MachineConfigPool>[];
  /** In upstream's order, which decides between two of one name. */
  readonly components: readonly Component[];
  readonly controllerConfig: ControllerConfig;
  readonly osStreams: OsStreams | undefined;
  readonly release: Release;
  readonly preview: boolean;
  readonly findings: Findings;
}

/** Selects, validates, merges and names. There is one result for each pool name, but none for a pool with errors. */
export function renderPools(inputs: PoolInputs): RenderedPool[] {
  const { pools, controllerConfig, osStreams, release, findings } = inputs;
  const { baseOSContainerImage: os, baseOSExtensionsContainerImage: osExtensions } = controllerConfig.spec;
  const selections = pools.map((pool) => ({ pool, components: selectComponents(pool, inputs.components, findings) }));
  // As upstream, leave alone what no pool selects.
  const selected = new Set(selections.flatMap(({ components }) => components ?? []));
  const valid = new Set([...selected].filter((component) => validateMachineConfig(component, release, findings)));

  const rendered = new Map<string, RenderedPool>();
  for (const { pool, components } of selections) {
    if (!components?.every((component) => valid.has(component))) continue;
    const name = nameOf(pool.value);
    const images = osStreams?.ofPool(name) ?? { os, osExtensions };
    const spec = mergeComponents(components, images, release);
    const merge = { pool, components, spec, overridesOsImage: spec.osImageURL !== images.os, release };
    checkMerged(merge, findings);
    const earlier = rendered.get(name);
    const superseded = earlier && [...(earlier.superseded ?? []), earlier.config];
    rendered.set(name, { name, pool, components, config: renderedConfig(merge, inputs), superseded });
  }
  return [...rendered.values()];
}

function renderedConfig({ pool, spec, overridesOsImage }: Merge, inputs: PoolInputs): MachineConfig {
  const { controllerConfig, release, preview } = inputs;
  const owner = {
    apiVersion: MCO_API_VERSION,
    kind: "MachineConfigPool",
    name: nameOf(pool.value),
    uid: pool.value.metadata?.uid ?? "",
    controller: true,
    blockOwnerDeletion: true,
  };
  const annotations = {
    [CONTROLLER_VERSION_ANNOTATION]: release.commit,
    [RELEASE_VERSION_ANNOTATION]: controllerConfig.metadata?.annotations?.[RELEASE_VERSION_ANNOTATION] ?? "",
    ...(overridesOsImage && { [OVERRIDDEN_ANNOTATION]: "true" }),
    ...(preview && { [FIDELITY_ANNOTATION]: "preview" }),
  };
  const metadata = { name: renderedName(owner.name, spec), annotations, ownerReferences: [owner] };
  const config = { apiVersion: MCO_API_VERSION, kind: "MachineConfig", metadata, spec };
  return encode(machineConfigType(release), config) as unknown as MachineConfig;
}
