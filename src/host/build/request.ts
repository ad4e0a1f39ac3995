// What `build` was asked to do, read and checked before any program runs.
import { refuse } from "../../model/diagnostics/findings";
import { named } from "../../model/diagnostics/location";
import { readRenderedFolder, requireInstallable } from "../../load/rendered-folder";
import type { Source } from "../../load/source";
import {
  ANY_ARCHITECTURE,
  type Architecture,
  ARCHITECTURES,
  BUILD_PLAN_FILE,
  buildFolder,
  type BuildPlan,
} from "../../model/layering";
import type { BuilderName } from "../programs/builder";
import { type RegistryAccess, registryReference } from "../programs/registry";
import { openFileCache } from "../disk";

export interface BuildOptions extends RegistryAccess {
  /** Makes a manifest list of these. Default: one image, for this machine's architecture. */
  readonly arch?: readonly Architecture[];
  /** Shell commands that must succeed in each image. */
  readonly test?: readonly string[];
  readonly push?: boolean;
  /** A repository, with or without a tag. It implies `push`. */
  readonly pushTo?: string;
  readonly rebuild?: boolean;
  /** Default: the one that is installed, buildah first. */
  readonly builder?: BuilderName;
  /** Report all that a build prints, and not only its steps. */
  readonly verbose?: boolean;
}

export interface Target {
  readonly architecture: Architecture;
  readonly containerfile: string;
}

export interface BuildRequest {
  readonly plan: BuildPlan;
  readonly targets: readonly Target[];
  readonly destination?: { readonly repository: string; readonly tag: string };
  /** A file of the context, as it was rendered. */
  readonly read: (path: string) => Source;
}

const NODE_ARCHITECTURES: Readonly<Record<string, Architecture>> = {
  x64: "amd64",
  arm64: "arm64",
  ppc64: "ppc64le",
  s390x: "s390x",
};

export const HOST_ARCHITECTURE = NODE_ARCHITECTURES[process.arch];

export function readBuildRequest(dir: string, pool: string, options: BuildOptions): BuildRequest {
  const folder = readRenderedFolder(dir, openFileCache());
  requireInstallable(folder, "build");
  const hasContext = (name: string): boolean =>
    folder.report.files.some(({ path }) => path === `${buildFolder(name)}/${BUILD_PLAN_FILE}`);
  if (!hasContext(pool)) {
    const others = folder.report.pools.map(({ name }) => name).filter(hasContext);
    const fix = others.length
      ? `Name one that has: ${others.join(", ")}.`
      : "Render with the pool's MachineOSConfig among the --manifests, and with --build-only.";
    refuse("nothing-to-build", named(dir), `No pool named ${JSON.stringify(pool)} has a build context here.`, fix);
  }
  const read = (path: string): Source => folder.read(`${buildFolder(pool)}/${path}`);
  const plan = JSON.parse(read(BUILD_PLAN_FILE).text) as BuildPlan;
  if (options.authfile !== undefined) checkAuthfile(options.authfile);
  const architectures = options.arch ?? [hostArchitecture()];
  const targets = [...new Set(architectures)].sort().map((architecture) => targetFor(architecture, plan));
  return { plan, targets, destination: destinationOf(plan, options), read };
}

/** The builder would notice only at the push, after a long build. */
function checkAuthfile(path: string): void {
  if (path === "-") {
    refuse("flag-invalid", named("--authfile"), "The builder reads this more than once.", "Give it a file's name.");
  }
  openFileCache().read(path, "--authfile");
}

function hostArchitecture(): Architecture {
  const fix = `Give --arch: ${Object.keys(ARCHITECTURES).join(", ")}.`;
  return HOST_ARCHITECTURE ?? refuse("build-architecture", undefined, `No node runs on ${process.arch}.`, fix);
}

function targetFor(architecture: Architecture, { containerfiles, kernelType }: BuildPlan): Target {
  const containerfile = containerfiles[architecture] ?? containerfiles[ANY_ARCHITECTURE];
  if (!containerfile) {
    const message = `The MachineOSConfig has no containerFile entry for ${architecture}, and none for NoArch.`;
    const fix = `Add one, or give an --arch that it has: ${Object.keys(containerfiles).join(", ")}.`;
    refuse("nothing-to-build", undefined, message, fix);
  }
  if (kernelType === "64k-pages" && architecture !== "arm64") {
    const message = `The pool has the 64k-pages kernel, which does not exist for ${architecture}.`;
    refuse("build-architecture", undefined, message, "Build with --arch arm64 alone.");
  }
  return { architecture, containerfile };
}

function destinationOf({ repository, name }: BuildPlan, { push, pushTo }: BuildOptions): BuildRequest["destination"] {
  if (pushTo !== undefined) {
    const { name: given, tag = name, digest } = registryReference(pushTo, named("--push-to"));
    if (digest) refuse("flag-invalid", named("--push-to"), "A push cannot choose its digest.", "Give a tag, or none.");
    return { repository: given, tag };
  }
  if (push && /^[^/]+\.svc(?:\.cluster\.local)?[:/]/.test(repository)) {
    const message = `${repository} is inside the cluster, so it cannot hold the image that the cluster is installed from.`;
    refuse("flag-missing", undefined, message, "Give --push-to a repository that new nodes can pull from.");
  }
  return push ? { repository, tag: name } : undefined;
}
