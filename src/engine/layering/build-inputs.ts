// What a pool's image is built from, and what keeps it from being built.
import type { Location } from "../../model/diagnostics/location";
import { parseFamiliarReference, parseFullReference } from "../../model/image-reference";
import type { OsImages, OsStreams } from "../../model/images";
import { imageSetter } from "../controller/pools/merge";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import type { Release } from "../../releases/release";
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
