// Works out which release a command is about, and how sure that is.
import { type Findings, refuse } from "../model/diagnostics/findings";
import { named } from "../model/diagnostics/location";
import type { ImageStream, TaggedImage } from "../model/images";
import { KERNELS } from "./behaviour/layering";
import { COMMIT_ANNOTATION, IMAGE_ROLES, OPERATOR_TAG } from "./image-roles";
import { ASSUMED_STREAMS, findOsTags, type OsTags } from "./os-images";
import { findRelease, minorNamedBy, NEWEST_MINOR, OLDEST_MINOR, type Release, versionRank } from "./release";
import { HASH_LENGTH, MINORS } from "./timeline";
import { hash } from "node:crypto";
import { compareStrings } from "../formats/go/strings";
import { perObject } from "../formats/memo";

/** What upstream calls itself when it is told no version. */
export const NO_VERSION = "0.0.1-snapshot";

export interface Identity {
  readonly release: Release;
  readonly osTags: OsTags;
}

/** What an input says of the release that it is from or for. */
export interface Stated {
  readonly version: string;
  readonly commit?: string;
}

export interface Clues {
  /** The release's own list of images, if the user gave it. */
  readonly imageStream?: ImageStream;
  /** `--payload-version`. */
  readonly asked?: string;
  /** The best first. */
  readonly stated?: readonly Partial<Stated>[];
}

/** Every command picks its release here. With no clue at all, it is the newest. */
export function pickRelease({
  imageStream,
  asked,
  stated = [],
}: Clues): Identity & { readonly imageStream: ImageStream } {
  const [first] = stated;
  if (imageStream) {
    return { ...identify(imageStream, { version: asked || first?.version, commit: first?.commit }), imageStream };
  }
  const standIn = standInStream(asked ? completed(asked, stated) : first ? (first.version ?? "") : `${NEWEST_MINOR}.0`);
  return { ...identify(standIn, { commit: asked ? undefined : first?.commit }), imageStream: standIn };
}

/** A minor alone takes the rest from an input, since a FeatureGate lists its gates under the whole version. */
function completed(asked: string, stated: readonly Partial<Stated>[]): string {
  if (versionRank(asked) === undefined) {
    const message = `${JSON.stringify(asked)} is not a version.`;
    refuse("flag-invalid", named("--payload-version"), message, `Write it as ${NEWEST_MINOR} or ${NEWEST_MINOR}.3.`);
  }
  if (!/^\d+\.\d+$/.test(asked)) return asked;
  return stated.find(({ version }) => version?.startsWith(`${asked}.`))?.version ?? `${asked}.0`;
}

/** Every image that a release of this version has, under a name that no registry serves. */
function standInStream(version: string): ImageStream {
  const { base, extensions = base } = findOsTags(version, () => true);
  const streams = Object.keys(ASSUMED_STREAMS)
    .filter((tag) => tag.startsWith(base))
    .flatMap((tag) => [tag, `${tag}-extensions`]);
  const imageOf = (tag: string): TaggedImage => ({
    image: `registry.example.com/stand-in/${tag}@sha256:${"0".repeat(64)}`,
    annotations: {},
    location: () => named("stand-in release"),
  });
  const tags = [...IMAGE_ROLES.map(({ tag }) => tag), ...streams, base, extensions];
  return { name: version, annotations: {}, tags: new Map(tags.map((tag) => [tag, imageOf(tag)])) };
}

/** The given version outranks the stream's name, but the stream's commit outranks the given one. */
function identify(stream: ImageStream, given: Partial<Stated>): Identity {
  const version = given.version || stream.name || NO_VERSION;
  const commit = stream.tags.get(OPERATOR_TAG)?.annotations[COMMIT_ANNOTATION] || given.commit;
  const told = [version, stream.name, ...versionHints(stream)].find((text) => versionRank(text) !== undefined);
  const release = { ...findRelease(told ?? version, commit), version };
  const era = told ?? (release.matchedBy === "commit" ? release.minor : version);
  const osTags = findOsTags(era, (tag) => stream.tags.has(tag));
  const images = { ...release.images, takesOsOverrides: osTags.format === "bootable" };
  const layering = osTags.distribution === "scos" ? { ...release.layering, kernelPackages: KERNELS } : release.layering;
  return { release: { ...release, images, layering }, osTags };
}

/** The image's annotation picks the behaviour. An image rebuilt on top of another can keep the other's annotation. */
export function checkBuiltCommit({ commit }: Release, built: string | undefined, findings: Findings): void {
  if (!built || built.startsWith(commit) || findRelease("", built).matchedBy !== "commit") return;
  findings.approximate(
    `The release names the operator's commit ${commit.slice(0, HASH_LENGTH)}, but its binary was built from ${built.slice(0, HASH_LENGTH)}.`,
    `Correct ${COMMIT_ANNOTATION} on the ${OPERATOR_TAG} tag in image-references.`,
  );
}

/** Where a CI or custom release, whose name may be anything, still shows what it was made from. */
function versionHints({ annotations, tags }: ImageStream): string[] {
  const afterLast = (separator: string, text = ""): string => text.slice(text.lastIndexOf(separator) + 1);
  const components = tags.get("hyperkube")?.annotations["io.openshift.build.versions"] ?? "";
  const kubernetes = /\bkubernetes=1\.(\d+)/.exec(components)?.[1];
  return [
    afterLast(":", annotations["release.openshift.io/from-release"]),
    afterLast("/", annotations["release.openshift.io/from-image-stream"]),
    kubernetes === undefined ? "" : minorWithKubernetes(Number(kubernetes)),
  ];
}

/** The newest minor that has this Kubernetes. Outside our table, the two are taken to advance together. */
function minorWithKubernetes(wanted: number): string {
  const kubernetesOf = (minor: string): number => findRelease(minor).kubelet.kubernetesMinor;
  const nearest = MINORS.findLast((minor) => kubernetesOf(minor) <= wanted) ?? OLDEST_MINOR;
  return nearest.replace(/\d+$/, (minor) => String(Number(minor) + wanted - kubernetesOf(nearest)));
}

function isPlainVersion(version: string): boolean {
  return /^[1-9]\d*\.\d+\.\d+([-+][\w.+-]+)?$/.test(version);
}

/** Says where the behaviour that was picked may not be the release's. */
export function reportDoubts({ release, osTags }: Identity, { file }: ImageStream, findings: Findings): void {
  const { version, commit, minor, matchedBy } = release;
  const range = `${OLDEST_MINOR} to ${NEWEST_MINOR}`;
  // A known commit does not vouch for a release that calls itself by a version that we have never seen.
  const isOutside = matchedBy === "nearest" || (isPlainVersion(version) && !minorNamedBy(version));
  const outcome = `it renders as ${minor} does, with the OS image ${osTags.base}`;

  if (!isPlainVersion(version)) {
    const cause =
      version === NO_VERSION ? "The release has no version" : `The release's name "${version}" is no plain version`;
    findings.warning("release-version-unclear", file, `${cause}; ${outcome}.`, "Give --payload-version X.Y.Z.");
  } else if (isOutside) {
    const fix = `Treat the result as a guide, or use a release from ${range}.`;
    findings.warning("release-not-matched", file, `Release ${version} is outside ${range}; ${outcome}.`, fix);
  }

  if (release.bootstrap.unmodelled) {
    findings.approximate(
      `The operator's commit ${commit.slice(0, HASH_LENGTH)} is from so early in ${minor} that ${release.bootstrap.unmodelled} are not matched.`,
      `Use a later build of ${minor}.`,
    );
  }
  if (isOutside) {
    findings.approximate(
      `Release ${version} is not one that we match, so the behaviour is that of ${minor}.`,
      `Use a release from ${range}, or a newer mco-render.`,
    );
  } else if (matchedBy === "minor") {
    const outcome = `so the behaviour is that of the newest known ${minor}.`;
    if (commit) {
      findings.approximate(
        `The operator's commit ${commit} is not known to mco-render, ${outcome}`,
        "Use a newer mco-render.",
      );
    } else {
      findings.approximate(
        `The operator's commit is not given, ${outcome}`,
        `Give --release, or --image-references whose ${OPERATOR_TAG} tag has the annotation ${COMMIT_ANNOTATION}.`,
      );
    }
  }
}

/** It guards against mistakes, not forgery, and every listed commit has one. */
const DIGEST_LENGTH = 12;

interface TemplateFile {
  /** Relative to the folder of templates, with `/` between its parts. */
  readonly path: string;
  readonly bytes: Buffer;
}

/** Files at the top of the folder do not count, as the controller never reads them. A fleet's clusters share the list. */
export const templatesDigest = perObject((files: readonly TemplateFile[]): string => {
  const read = files.filter(({ path }) => path.includes("/")).sort((a, b) => compareStrings(a.path, b.path));
  const parts = read.flatMap(({ path, bytes }) => [Buffer.from(`${path}\0${bytes.length}\0`), bytes]);
  return hash("sha256", Buffer.concat(parts)).slice(0, DIGEST_LENGTH);
});

/** For templates that came apart from the release. An unknown commit has a reason of its own. */
export function checkTemplates(files: () => readonly TemplateFile[], release: Release, findings: Findings): void {
  if (!release.templatesDigest || release.templatesDigest === templatesDigest(files())) return;
  findings.approximate(
    `The folder given in --templates is not templates/ of the operator's commit ${release.commit.slice(0, HASH_LENGTH)}.`,
    "Pass --release, or that commit's folder with no file added or changed, line endings included.",
  );
}
