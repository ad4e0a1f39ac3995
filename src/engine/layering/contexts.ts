// builds/<pool>/: all that `build` needs to make a pool's OS image.
import { gzipSync } from "node:zlib";
import { toJson } from "../../formats/go/json";
import type { Value } from "../../formats/go/value";
import { toYaml } from "../../formats/go/yaml/write";
import { hasManifestExtension } from "../../load/manifest-stream";
import type { ControllerConfig } from "../../model/cluster-config";
import type { OsImages } from "../../model/images";
import {
  BUILD_PLAN_FILE,
  buildFolder,
  type BuildPlan,
  CONTEXT_FILES,
  layeredImageName,
  OS_CONFIG_FILE,
} from "../../model/layering";
import type { MachineConfig } from "../../model/machine-config";
import type { Manifest } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { type OutputFile, sha256 } from "../../model/report";
import type { RenderedPool } from "../controller/pools/rendered-pool";
import { containerfiles, type Recipe } from "./containerfile";
import {
  baseImages,
  buildName,
  machineOsBuild,
  type Obstacle,
  obstacleToBuild,
  pushRepository,
  type ReleaseOs,
} from "./os-build";
import { type OsConfig, poolOf } from "./os-configs";
import { checkPreBuiltImage, type PreBuiltContext } from "./pre-built";

interface ContextInputs extends ReleaseOs, Pick<PreBuiltContext, "osConfigs" | "buildOnly" | "findings"> {
  readonly rendered: readonly RenderedPool[];
  readonly manifests: readonly Manifest[];
  readonly controllerConfig: ControllerConfig;
  readonly preview: boolean;
}

export function buildContexts(inputs: ContextInputs): OutputFile[] {
  const { osConfigs, rendered, buildOnly, findings } = inputs;
  if (buildOnly && osConfigs.length === 0) {
    const message = "--build-only writes a context for each MachineOSConfig, and the manifests hold none.";
    findings.error("nothing-to-build", undefined, message, "Add one with --manifests, or drop --build-only.");
  }
  return osConfigs.flatMap((config) => {
    const pool = rendered.find(({ name }) => name === poolOf(config));
    const files = pool ? contextOf(config, pool, inputs) : [];
    return files.map((file) => ({ ...file, path: `${buildFolder(poolOf(config))}/${file.path}` }));
  });
}

function contextOf(config: OsConfig, pool: RenderedPool, inputs: ContextInputs): OutputFile[] {
  const { release, preview, buildOnly, findings } = inputs;
  // An install builds nothing, so what only a build trips over does not stop a full render.
  const giveUp = ({ location, cause, fix }: Obstacle): [] => {
    const message = `The image of ${pool.name} cannot be built: ${cause}.`;
    findings[buildOnly ? "error" : "warning"]("build-input-invalid", location, message, fix);
    return [];
  };
  const images = baseImages(config, pool, inputs);
  const obstacle = obstacleToBuild(config, pool, images, release);
  if (obstacle) return giveUp(obstacle);
  const name = buildName(config.value, pool, hashedImages(pool, inputs), release.version);
  const repository = pushRepository(config, name);
  if (!repository) {
    const cause = "this is no repository that takes the build's name as a tag";
    const fix = "Write the path in lower case, and keep the pool's name to 95 characters.";
    return giveUp({ location: config.at("spec", "renderedImagePushSpec"), cause, fix });
  }

  const spec = pool.config.spec ?? {};
  const recipe = { pool: pool.name, renderedName: nameOf(pool.config), images, spec, preview, release };
  const trustBundle = Buffer.from(inputs.controllerConfig.spec.additionalTrustBundle ?? "", "base64");
  const written = containerfiles(config.value, recipe);
  const userFile = fileOf(config, inputs.manifests);
  const plan: BuildPlan = {
    name,
    inputDigest: inputDigest(config, recipe, trustBundle),
    baseImage: images.os,
    repository,
    kernelType: spec.kernelType ?? "default",
    containerfiles: Object.fromEntries(written.map(({ architecture, file }) => [architecture, file])),
    install: release.layering.bootsPreBuiltImage
      ? { kind: "MachineOSConfig", file: userFile.name }
      : { kind: "MachineConfig", file: `${layeredImageName(pool.name)}.yaml` },
  };
  if (!buildOnly) checkPreBuiltImage(config, pool, preview ? undefined : plan.inputDigest, inputs);
  return [
    ...written.map(({ file, text }) => ({ path: file, content: text })),
    { path: CONTEXT_FILES.machineConfig, content: packedConfig(pool.config), secret: true },
    { path: CONTEXT_FILES.trustBundle, content: trustBundle },
    { path: OS_CONFIG_FILE, content: userFile.documents.join("---\n"), secret: userFile.documents.length > 1 },
    { path: "machineosbuild.yaml", content: toYaml(machineOsBuild(config.value, pool, plan, preview)) },
    { path: BUILD_PLAN_FILE, content: `${JSON.stringify(plan, undefined, 2)}\n` },
  ];
}

/** Upstream's objectsForHash takes the rendered config's image even if that is the pre-built one. */
function hashedImages({ config: { spec } }: RenderedPool, { release, images }: ReleaseOs): OsImages {
  if (!release.layering.buildsOnRenderedImages) return images;
  return { os: spec?.osImageURL ?? "", osExtensions: spec?.baseOSExtensionsContainerImage ?? "" };
}

/** Leaves out the rendered name and the OS image, which both change once the pool boots what was built. */
function inputDigest({ value }: OsConfig, recipe: Recipe, trustBundle: Buffer): string {
  const { osImageURL, ...spec } = recipe.spec;
  const texts = containerfiles(value, { ...recipe, renderedName: "" }).map(({ file, text }) => [file, text]);
  const inputs = { spec, containerfiles: Object.fromEntries(texts), trustBundle: trustBundle.toString("base64") };
  return `sha256:${sha256(toJson(inputs as unknown as Value))}`;
}

/** `build --push` writes a file of the same name to replace the user's, so it needs all that is in that file. */
function fileOf(config: OsConfig, manifests: readonly Manifest[]): { name: string; documents: string[] } {
  const isFile = hasManifestExtension(config.fileName);
  const together = isFile ? manifests.filter(({ fileName }) => fileName === config.fileName) : [config];
  return {
    name: isFile ? config.fileName : `${poolOf(config)}-machineosconfig.yaml`,
    documents: together.map(({ value }) => toYaml(value as unknown as Value)),
  };
}

// machineconfig.json.gz: despite its name, base64 text, as upstream's compressAndEncode makes it for a ConfigMap.

/** Deflate, with no name, no time and an unknown system. */
const GZIP_HEADER = Buffer.from("1f8b08000000000000ff", "hex");
const GZIP_TRAILER_BYTES = 8;
const LONGEST_BLOCK = 0xffff;

/** What zlib compresses to depends on its version and on the processor, so the blocks are stored as they are. */
function reproducibleGzip(data: Buffer): Buffer {
  const parts: Buffer[] = [GZIP_HEADER];
  for (let start = 0; start < data.length; start += LONGEST_BLOCK) {
    const block = data.subarray(start, start + LONGEST_BLOCK);
    const header = Buffer.alloc(5);
    header.writeUInt8(start + block.length === data.length ? 1 : 0);
    header.writeUInt16LE(block.length, 1);
    header.writeUInt16LE(block.length ^ 0xffff, 3);
    parts.push(header, block);
  }
  const checksumAndLength = gzipSync(data, { level: 0 }).subarray(-GZIP_TRAILER_BYTES);
  return Buffer.concat([...parts, checksumAndLength]);
}

function packedConfig(config: MachineConfig): string {
  return reproducibleGzip(Buffer.from(toJson(config as unknown as Value))).toString("base64");
}
