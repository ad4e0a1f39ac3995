// The MachineOSBuild that a cluster would make for a pool (upstream's NewMachineOSBuild).
import type { Value } from "../../formats/go/value";
import type { OsImages } from "../../model/images";
import { ANY_ARCHITECTURE, type MachineOSConfig } from "../../model/layering";
import { FIDELITY_ANNOTATION, MCO_API_VERSION, MCO_GROUP } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import { type RenderedPool, saltedHash } from "../controller/pools/rendered-pool";

/** `images` are those that the cluster's builder would start from. */
export function buildName({ spec }: MachineOSConfig, pool: RenderedPool, images: OsImages, version: string): string {
  // In a cluster, unlike at bootstrap, a pool lists only the configs that it selects.
  const source = pool.components.map(({ value }) => ({
    apiVersion: MCO_API_VERSION,
    kind: "MachineConfig",
    name: nameOf(value),
  }));
  const containerFile = spec.containerFile?.map(({ containerfileArch = ANY_ARCHITECTURE, content }) => ({
    containerfileArch,
    content,
  }));
  const hash = saltedHash(
    { name: nameOf(pool.config), source },
    { ...spec, containerFile: containerFile ?? null } as unknown as Value,
    {
      BaseOSContainerImage: images.os,
      BaseOSExtensionsContainerImage: images.osExtensions,
      OSImageURL: "",
      ReleaseVersion: version,
    },
  );
  return `${pool.name}-${hash}`;
}

export function machineOsBuild(
  config: MachineOSConfig,
  pool: RenderedPool,
  { name, repository }: { readonly name: string; readonly repository: string },
  preview: boolean,
): Value {
  return {
    apiVersion: MCO_API_VERSION,
    kind: "MachineOSBuild",
    metadata: {
      name,
      labels: {
        [`${MCO_GROUP}/machine-os-config`]: nameOf(config),
        [`${MCO_GROUP}/rendered-machine-config`]: nameOf(pool.config),
        [`${MCO_GROUP}/target-machine-config-pool`]: pool.name,
      },
      annotations: {
        [`${MCO_GROUP}/rendered-image-push-secret`]: config.spec.renderedImagePushSecret.name,
        ...(preview && { [FIDELITY_ANNOTATION]: "preview" }),
      },
      finalizers: ["foregroundDeletion"],
    },
    spec: {
      machineConfig: { name: nameOf(pool.config) },
      machineOSConfig: { name: nameOf(config) },
      renderedImagePushSpec: `${repository}:${name}`,
    },
  };
}
