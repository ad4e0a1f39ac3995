// The build of a pool's image: what it starts from, what keeps it from running, and its MachineOSBuild.
import type { Value } from "../../formats/go/value";
import type { Location } from "../../model/diagnostics/location";
import { parseFamiliarReference, parseFullReference } from "../../model/image-reference";
import type { OsImages, OsStreams } from "../../model/images";
import { ANY_ARCHITECTURE, type MachineOSConfig } from "../../model/layering";
import { FIDELITY_ANNOTATION, MCO_API_VERSION, MCO_GROUP } from "../../model/machine-config";
import { nameOf } from "../../model/object";
import type { Release } from "../../releases/release";
import { imageSetter } from "../controller/pools/merge";
import { type RenderedPool, saltedHash } from "../controller/pools/rendered-pool";
import { needsExtensionsImage } from "./containerfile";
import type { OsConfig } from "./os-configs";
import { preBuiltImageOf } from "./pre-built";

export interface ReleaseOs {
  readonly release: Release;
  /** The release's own. */
  readonly images: OsImages;
  readonly osStreams: OsStreams | undefined;
}

export interface Obstacle {
  readonly location: Location;
  readonly cause: string;
  readonly fix: string;
}

/** A layered image is never the base: each build would stack on the one before. */
export function baseImages(config: OsConfig, pool: RenderedPool, { release, images, osStreams }: ReleaseOs): OsImages {
  if (!release.layering.buildsOnRenderedImages) return images;
  const own = preBuiltImageOf(config.value);
  const others = pool.components.filter(({ value }) => !preBuiltImageOf(value) && value.spec?.osImageURL !== own);
  const override = imageSetter(others, "osImageURL", release)?.value.spec?.osImageURL;
  return {
    os: override ?? (osStreams?.ofPool(pool.name) ?? images).os,
    osExtensions: pool.config.spec?.baseOSExtensionsContainerImage ?? "",
  };
}

/** The push spec without its tag, if the build's name can take the tag's place. */
export function pushRepository({ value }: OsConfig, buildName: string): string | undefined {
  const repository = parseFullReference(value.spec.renderedImagePushSpec)?.name;
  return repository && parseFullReference(`${repository}:${buildName}`)?.name;
}

export function obstacleToBuild(
  config: OsConfig,
  { components, config: { spec = {} } }: RenderedPool,
  images: OsImages,
  release: Release,
): Obstacle | undefined {
  const location = config.at("spec", "machineConfigPool", "name");
  if (!release.images.takesOsOverrides) {
    return { location, cause: "this release's OS image is not a bootable container", fix: "Use 4.12 or later." };
  }
  if (!parseFamiliarReference(images.os)) {
    return { location, cause: "its OS image is no image reference", fix: "Check the release, and each osImageURL." };
  }
  if (needsExtensionsImage(spec, release) && !parseFamiliarReference(images.osExtensions)) {
    const cause = "it has extensions or another kernel, but no extensions image to take them from";
    return { location, cause, fix: "Check the release, or install the packages in the containerFile." };
  }
  for (const { value, at } of components) {
    const extensions = value.spec?.extensions ?? [];
    const index = extensions.findIndex((name) => !Object.hasOwn(release.layering.extensionPackages, name));
    if (index < 0) continue;
    const cause = "the packages of this extension are not known";
    return { location: at("spec", "extensions", index), cause, fix: "Install them in the containerFile instead." };
  }
  return undefined;
}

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
