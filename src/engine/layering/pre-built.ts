// How a pool comes to boot an image that was built before the install.
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { parseFullReference } from "../../model/image-reference";
import { INPUT_DIGEST_ANNOTATION, layeredImageName, PRE_BUILT_IMAGE_ANNOTATION } from "../../model/layering";
import { type Component, type MachineConfig, machineConfig, MCO_GROUP } from "../../model/machine-config";
import { type KubeObject, nameOf, nameOrThis } from "../../model/object";
import { imageSetter } from "../controller/pools/merge";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import type { Release } from "../../releases/release";
import { type OsConfig, poolOf } from "./os-configs";

const CURRENT_BUILD_ANNOTATION = `${MCO_GROUP}/current-machine-os-build`;

export interface PreBuiltContext {
  readonly osConfigs: readonly OsConfig[];
  readonly poolNames: readonly string[];
  readonly release: Release;
  /** The image is yet to be built, so none need be named. */
  readonly buildOnly?: boolean;
  readonly findings: Findings;
}

/** A MachineConfig that does nothing but boot a pool from a layered image. */
export function bootsImage(name: string, pool: string, image: string): MachineConfig {
  const config = machineConfig(name, pool, { osImageURL: image });
  return { ...config, metadata: { ...config.metadata, annotations: { [PRE_BUILT_IMAGE_ANNOTATION]: image } } };
}

export function preBuiltImageOf({ metadata }: KubeObject): string | undefined {
  return metadata?.annotations?.[PRE_BUILT_IMAGE_ANNOTATION];
}

/** Warns when a pool will not boot its pre-built image, or when that image is not what `inputDigest` would build. */
export function checkPreBuiltImage(
  config: OsConfig,
  pool: RenderedPool,
  inputDigest: string | undefined,
  { release, findings }: Pick<PreBuiltContext, "release" | "findings">,
): void {
  const carrier = release.layering.bootsPreBuiltImage
    ? config
    : pool.components.find(({ value }) => nameOf(value) === layeredImageName(pool.name));
  const image = carrier && preBuiltImageOf(carrier.value);
  if (!image) return;
  const winner = imageSetter(pool.components, "osImageURL", release);
  if (winner && winner.value.spec?.osImageURL !== image) {
    const message = `${nameOrThis(winner.value)} wins the merge, so ${pool.name} boots this and not its pre-built image.`;
    const fix = "Remove this osImageURL, or give its MachineConfig a name that sorts earlier.";
    findings.warning("pre-built-image-ignored", winner.at("spec", "osImageURL"), message, fix);
  }
  const builtFrom = carrier.value.metadata?.annotations?.[INPUT_DIGEST_ANNOTATION];
  if (builtFrom && inputDigest && builtFrom !== inputDigest) {
    findings.warning(
      "pre-built-image-stale",
      carrier.at("metadata", "annotations", INPUT_DIGEST_ANNOTATION),
      `The image of ${pool.name} was built from other inputs than these.`,
      `Run \`mco-render build DIR ${pool.name} --push\` on this output, and render again.`,
    );
  }
}

/** A running cluster removes the annotation once it has taken the image over. */
function isSeeded({ value }: OsConfig): boolean {
  const seeded = value.status?.conditions?.some(({ type, status }) => type === "Seeded" && status === "True");
  return seeded === true || Boolean(value.metadata?.annotations?.[CURRENT_BUILD_ANNOTATION]);
}

function componentFor(config: OsConfig, { poolNames, release, buildOnly, findings }: PreBuiltContext): Component[] {
  const pool = poolOf(config);
  const image = preBuiltImageOf(config.value);
  const at = (): Location => config.at("metadata", "annotations", PRE_BUILT_IMAGE_ANNOTATION);
  const { bootsPreBuiltImage } = release.layering;
  if (!poolNames.includes(pool)) {
    findings[(bootsPreBuiltImage && image) || buildOnly ? "error" : "warning"](
      "os-config-pool",
      config.at("spec", "machineConfigPool", "name"),
      `There is no pool named ${pool}.`,
      `Add its MachineConfigPool, or name one of ${poolNames.join(", ")}.`,
    );
  }
  if (!bootsPreBuiltImage) {
    const message = `An install of ${release.minor} ignores this image, and boots the release's own.`;
    const fix = "Set it as osImageURL in a MachineConfig; `mco-render build --push` writes one.";
    if (image) findings.warning("pre-built-image-ignored", at(), message, fix);
  } else if (!image) {
    const message = `An install builds nothing, so it needs the annotation ${PRE_BUILT_IMAGE_ANNOTATION}.`;
    const fix = `Render with --build-only, then run \`mco-render build DIR ${pool} --push\`, which adds it.`;
    if (!buildOnly && !isSeeded(config)) findings.error("pre-built-image-missing", at(), message, fix);
  } else if (!/^sha256:[0-9a-f]{64}$/.test(parseFullReference(image)?.digest ?? "")) {
    const message = "The pre-built image must be named in full, and by its digest.";
    findings.error("pre-built-image-invalid", at(), message, "Write it as registry/name@sha256:<64 hex digits>.");
  } else {
    const value = bootsImage(`10-prebuiltimage-osimageurl-${pool}`, pool, image);
    return [{ value, at, producer: { kind: "generator", detail: `MachineOSConfig ${pool}` } }];
  }
  return [];
}

export function preBuiltImages(context: PreBuiltContext): Component[] {
  return context.osConfigs.flatMap((config) => componentFor(config, context));
}
