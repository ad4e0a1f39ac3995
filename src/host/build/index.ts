// The work of the `build` command: build or reuse an image for each architecture, test it, push, and say what to install.
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import fs from "fs-extra";
import { type Findings, refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { systemCause } from "../../model/diagnostics/wording";
import { installManifest, objectsIn, type PushedImage } from "../../engine/layering/install-manifest";
import { type Architecture, BUILT_FOLDER, CONTEXT_FILES, layeredImageName, OS_CONFIG_FILE } from "../../model/layering";
import { replaceFile } from "../write/safe-write";
import { type BuildOptions, type BuildRequest, HOST_ARCHITECTURE, readBuildRequest, type Target } from "./request";
import { Builder, followBuild, installedBuilder, presentable } from "../programs/builder";
import { type Progress, refuseFailure, untilInterrupted } from "../programs/run";

export interface ArchitectureResult {
  readonly architecture: Architecture;
  /** Its name in the builder's storage. */
  readonly localImage: string;
  readonly reused: boolean;
  /** Null without `--test`. */
  readonly test: "passed" | "failed" | null;
}

/** What `build -o json` prints. */
export interface BuildResult {
  readonly pool: string;
  readonly inputDigest: string;
  /** Up to the first whose test failed. */
  readonly architectures: readonly ArchitectureResult[];
  /** The image or manifest list in the builder's storage; null if a test failed. */
  readonly localImage: string | null;
  readonly pushed: {
    readonly image: string;
    readonly digest: string;
    readonly tag: string;
    /** The file to install with. */
    readonly manifest: string;
  } | null;
}

interface Job extends BuildRequest {
  readonly pool: string;
  readonly options: BuildOptions;
  readonly builder: Builder;
  readonly workFolder: string;
  readonly progress: Progress;
  readonly findings: Findings;
}

const TEST_SCRIPT = "mco-render-test";

/** A failed test is an error among the findings, and not a refusal: the command worked, and the answer is no. */
export async function buildImage(
  dir: string,
  pool: string,
  options: BuildOptions,
  progress: Progress,
  findings: Findings,
): Promise<BuildResult> {
  const request = readBuildRequest(dir, pool, options);
  return untilInterrupted(async (signal) => {
    let workFolder: string | undefined;
    try {
      workFolder = fs.mkdtempSync(join(tmpdir(), "mco-render-build-"));
      const builder = new Builder({ ...options, name: options.builder ?? installedBuilder(), workFolder, signal });
      return await runJob(dir, { ...request, pool, options, builder, workFolder, progress, findings });
    } catch (error) {
      const message = `Cannot work in this folder: ${systemCause(error)}.`;
      return refuse("write-failed", named(tmpdir()), message, "Point TMPDIR at a folder that you can write.");
    } finally {
      if (workFolder) fs.removeSync(workFolder);
    }
  });
}

async function runJob(dir: string, job: Job): Promise<BuildResult> {
  const { pool, plan, builder, destination, progress } = job;
  // Copied, so that a render into the folder meanwhile cannot change what is built.
  const paths = [...Object.values(CONTEXT_FILES), ...job.targets.map(({ containerfile }) => containerfile)];
  const context = stageContext(job, Object.fromEntries(paths.map((path) => [path, job.read(path).bytes])));
  const userDocuments = objectsIn(job.read(OS_CONFIG_FILE).text);

  const architectures: ArchitectureResult[] = [];
  const result = { pool, inputDigest: plan.inputDigest, architectures, localImage: null, pushed: null };
  const ids: string[] = [];
  for (const target of job.targets) {
    const { id, ...image } = await imageFor(target, context, job);
    architectures.push(image);
    if (image.test === "failed") return result;
    ids.push(id);
  }
  const isList = job.options.arch !== undefined;
  const localImage = localName(job, isList ? "list" : job.targets[0]?.architecture);
  if (isList) await builder.makeList(localImage, ids);
  if (!destination) return { ...result, localImage };

  const { repository, tag } = destination;
  progress(`Pushing to ${repository}:${tag}`);
  const digest = await builder.push(localImage, isList, `${repository}:${tag}`);
  const image = `${repository}@${digest}`;
  const manifest = writeInstallManifest(dir, { pool, plan, image, userDocuments });
  progress(`Wrote ${manifest}, which boots ${pool} from the image`);
  return { ...result, localImage, pushed: { image, digest, tag, manifest } };
}

/** The name holds the inputs' digest, which is how a later run finds the image to reuse. */
function localName({ pool, plan }: Job, suffix: string | undefined): string {
  return `localhost/mco-render/${pool}:${plan.inputDigest.replace("sha256:", "").slice(0, 24)}-${suffix}`;
}

function stageContext({ workFolder }: Job, files: Readonly<Record<string, string | Buffer>>): string {
  const context = fs.mkdtempSync(join(workFolder, "context-"));
  for (const [name, content] of Object.entries(files)) {
    const path = join(context, name);
    fs.outputFileSync(path, content);
    // COPY keeps the mode, which must not depend on the umask. The folder around is private.
    fs.chmodSync(path, 0o644);
  }
  return context;
}

async function imageFor(target: Target, context: string, job: Job): Promise<ArchitectureResult & { id: string }> {
  const { builder, options, pool, progress } = job;
  const { architecture } = target;
  const name = localName(job, architecture);
  const earlier = options.rebuild ? undefined : await builder.find(name);
  if (earlier) progress(`Reusing the image of ${pool} for ${architecture}: its inputs have not changed`);
  const id = earlier?.id ?? (await buildNew(target, context, job));

  const failure = await firstFailure(id, architecture, job);
  // A new image takes an earlier one's name only once it has passed.
  const localImage = failure !== undefined && !earlier ? `${name}-failed` : name;
  if (!earlier) await builder.tag(id, localImage);
  if (failure !== undefined) {
    job.findings.add({
      severity: "error",
      code: "image-test-failed",
      message: `The test failed on ${architecture}, so nothing was pushed:`,
      quote: failure,
      fix: `Fix the image or the test. The image is ${localImage}.`,
    });
  }
  const verdict = failure === undefined ? "passed" : "failed";
  return { id, architecture, localImage, reused: earlier !== undefined, test: options.test?.length ? verdict : null };
}

async function buildNew({ architecture, containerfile }: Target, context: string, job: Job): Promise<string> {
  const { builder, plan, pool, progress } = job;
  progress(`Pulling ${plan.baseImage} for ${architecture}`);
  // A builder only warns of this, and then labels the wrong binaries with the architecture that was asked for.
  const base = await builder.pull(plan.baseImage, architecture);
  if (base && base.architecture !== architecture) {
    refuse(
      "build-architecture",
      undefined,
      `The base image is for ${base.architecture}, and has no variant for ${architecture}.`,
      "Give the --arch of the release, or render from its multi-architecture payload.",
    );
  }
  progress(`Building the image of ${pool} for ${architecture} with ${builder.name}`);
  const onOutput = followBuild(progress, job.options.verbose === true);
  const { id, logEnd } = await builder.build({ context, containerfile, architecture, onOutput });
  if (id) return id;
  const emulation = architecture === HOST_ARCHITECTURE ? "" : ` A RUN step for ${architecture} needs qemu-user-static.`;
  const fix = `Fix the step that failed; --verbose shows the whole log.${emulation}`;
  refuseFailure(`${builder.name} could not build the image of ${pool} for ${architecture}`, presentable(logEnd), fix);
}

/** Runs each test in a build that is thrown away, which works wherever building does. Gives a failure's last lines. */
async function firstFailure(image: string, architecture: Architecture, job: Job): Promise<string | undefined> {
  const { builder, options, progress } = job;
  const tests = options.test ?? [];
  for (const [index, command] of tests.entries()) {
    progress(`Running test ${index + 1} of ${tests.length} on ${architecture}`);
    // In a file, the command means nothing to the Containerfile's parser.
    const context = stageContext(job, {
      Containerfile: `FROM ${image}\nCOPY ${TEST_SCRIPT} /tmp/\nRUN ["/bin/sh", "-e", "/tmp/${TEST_SCRIPT}"]\n`,
      [TEST_SCRIPT]: `${command}\n`,
    });
    const onOutput = options.verbose ? followBuild(progress, true) : undefined;
    const { id, logEnd } = await builder.build({ context, containerfile: "Containerfile", architecture, onOutput });
    if (!id) return presentable(logEnd);
    await builder.remove(id);
  }
  return undefined;
}

function writeInstallManifest(dir: string, pushed: PushedImage): string {
  const { kind, file } = pushed.plan.install;
  const folder = join(dir, BUILT_FOLDER);
  const isOsConfig = kind === "MachineOSConfig";
  // What shares a file with the MachineOSConfig may be a Secret.
  const target = { folder, file: basename(file), secret: isOsConfig && pushed.userDocuments.length > 1 };
  // An older release's MachineConfig would win the merge, and keep the pool on its old image.
  const obsolete = isOsConfig ? [`${layeredImageName(pushed.pool)}.yaml`].filter((name) => name !== target.file) : [];
  replaceFile(target, (earlier) => installManifest(pushed, earlier), obsolete);
  return join(folder, target.file);
}
