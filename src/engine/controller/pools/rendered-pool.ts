// One pool's MachineConfigs, merged and named. Bootstrap and a running cluster do this alike.
import { createHash } from "node:crypto";
import { encode } from "../../../formats/go/codec";
import type { Value } from "../../../formats/go/value";
import { toYaml } from "../../../formats/go/yaml/write";
import type { Findings } from "../../../model/diagnostics/findings";
import type { OsImages } from "../../../model/images";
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
import type { Release } from "../../../releases/release";
import { machineConfigType } from "./api-types";
import { checkMerged, type Merge } from "./check-merged";
import { mergeComponents } from "./merge";

export const OVERRIDDEN_ANNOTATION = `${MCO_GROUP}/os-image-url-overridden`;

export interface RenderedPool {
  readonly name: string;
  readonly pool: Manifest<MachineConfigPool>;
  /** What the pool selects, in merge order. */
  readonly components: readonly Component[];
  /** `rendered-<pool>-<hash>`, exactly as it is written. */
  readonly config: MachineConfig;
  /** The OS stream that it boots, in a cluster that has streams. */
  readonly stream?: string;
  /** Of an install's pool: the name that the running cluster computes from the same manifests, if that is fixed. */
  readonly inCluster?: string;
  /** What earlier pools of the same name rendered. Upstream writes these too, and nothing refers to them. */
  readonly superseded?: readonly MachineConfig[];
}

interface MergeContext {
  readonly release: Release;
  /** What the pool boots unless a MachineConfig overrides it. */
  readonly images: OsImages;
  /** The release's version, as the ControllerConfig gives it. */
  readonly releaseVersion: string;
  readonly preview?: boolean;
  readonly findings: Findings;
}

/** `components` are valid and in merge order. */
export function renderPool(
  pool: Manifest<MachineConfigPool>,
  components: readonly Component[],
  context: MergeContext,
): RenderedPool {
  const { release, images, findings } = context;
  const spec = mergeComponents(components, images, release);
  const merge = {
    pool,
    components,
    spec,
    overridesOsImage: spec.osImageURL !== images.os,
    stream: images.stream,
    release,
  };
  checkMerged(merge, findings);
  return { name: nameOf(pool.value), pool, components, config: renderedConfig(merge, context), stream: images.stream };
}

function renderedConfig(
  { pool, spec, overridesOsImage }: Merge,
  { release, releaseVersion, preview }: MergeContext,
): MachineConfig {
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
    [RELEASE_VERSION_ANNOTATION]: releaseVersion,
    ...(overridesOsImage && { [OVERRIDDEN_ANNOTATION]: "true" }),
    ...(preview && { [FIDELITY_ANNOTATION]: "preview" }),
  };
  const metadata = { name: `rendered-${owner.name}-${saltedHash(spec)}`, annotations, ownerReferences: [owner] };
  const config = { apiVersion: MCO_API_VERSION, kind: "MachineConfig", metadata, spec };
  return encode(machineConfigType(release), config) as unknown as MachineConfig;
}

/** The bytes that upstream's getMachineConfigHashedName puts before the spec. */
const SALT =
  "107ccee48b38afaf4fe586769d9ad36e195d2ffdac6a2507ae0da0b96e115734db830cceda8d7487" +
  "bcb5c097e93e7ea54053b3770fa8d0c5926b3ae385bcee1a211aebca20ad1fea2990944f06ce1716";

/** The hash in the names of rendered MachineConfigs and of MachineOSBuilds. */
export function saltedHash(...values: readonly Value[]): string {
  return createHash("md5").update(SALT, "hex").update(values.map(toYaml).join("")).digest("hex");
}
