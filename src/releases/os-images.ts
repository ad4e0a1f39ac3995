// Which tags hold the node's OS, further back than the behaviour that we match, and which streams they form.
import { OLDEST_MINOR, type Release, versionRank } from "./release";
import type { ImageStream, LabelsByImage, OsImages } from "../model/images";
import type { StringMap } from "../model/object";

/** OpenShift's OS, or one of OKD's two. */
export type Distribution = "rhcos" | "scos" | "fcos";

export interface OsTags {
  readonly distribution: Distribution;
  /** A `wrapper` holds an ostree commit and cannot boot itself. */
  readonly format: "bootable" | "wrapper";
  readonly base: string;
  /** Undefined if the release has no such image. */
  readonly extensions?: string;
  /** The wrapper that the release lists as `osImageURL`, whether or not nodes boot from it. */
  readonly wrapper?: string;
}

export const WRAPPER_TAG = "machine-os-content";

function bootable(distribution: Distribution, base: string): OsTags {
  return { distribution, format: "bootable", base, extensions: `${base}-extensions` };
}

const RHEL = bootable("rhcos", "rhel-coreos");
const CENTOS_9 = bootable("scos", "centos-stream-coreos-9");
const FEDORA: OsTags = { distribution: "fcos", format: "bootable", base: "fedora-coreos" };

function besideWrapper(...choices: OsTags[]): OsTags[] {
  return choices.map((choice) => ({ ...choice, wrapper: WRAPPER_TAG }));
}

/** Newest first. The first choice of each era is OpenShift's. */
const ERAS: readonly { readonly from: string; readonly choices: readonly OsTags[] }[] = [
  { from: "4.16", choices: [RHEL, bootable("scos", "stream-coreos"), FEDORA] },
  { from: "4.15", choices: [RHEL, CENTOS_9, FEDORA] },
  { from: "4.13", choices: besideWrapper(RHEL, CENTOS_9, FEDORA) },
  { from: "4.12", choices: besideWrapper(bootable("rhcos", "rhel-coreos-8"), CENTOS_9, FEDORA) },
  { from: "1.0", choices: besideWrapper({ distribution: "rhcos", format: "wrapper", base: WRAPPER_TAG }) },
];

/** Upstream settles this when it is compiled. All that we have is the release's name. */
function distributionNamedIn(version: string): Distribution {
  if (version.includes("scos")) return "scos";
  return version.includes("okd") ? "fcos" : "rhcos";
}

/**
 * The OS tags of a version's era, among those that a release has. Without a version, the newest that it has.
 * If it has none, the ones that it should have had.
 */
export function findOsTags(version: string, has: (tag: string) => boolean): OsTags {
  const rank = versionRank(version);
  const isReached = (minor: string): boolean => (versionRank(minor) ?? 0) <= (rank ?? Infinity);
  const eras = ERAS.filter(({ from }) => isReached(from));
  // An era that we match never falls back on the leftovers of an earlier one.
  const isMatched = rank !== undefined && isReached(OLDEST_MINOR);
  const choices = (isMatched ? eras.slice(0, 1) : eras).flatMap((era) => era.choices);
  const distribution = distributionNamedIn(version);
  const preferred = choices.filter((choice) => choice.distribution === distribution);
  const present = choices.filter(({ base }) => has(base));
  const named = distribution === "rhcos" ? undefined : preferred.find(({ base }) => has(base));
  return named ?? present[0] ?? preferred[0] ?? choices[0] ?? RHEL;
}

/** What the images' labels are taken to say when we cannot read them: the stream of each base tag. */
export const ASSUMED_STREAMS: Readonly<Record<string, string>> = {
  "rhel-coreos": "rhel-9",
  "rhel-coreos-10": "rhel-10",
  "stream-coreos": "centos-10",
};

/** The streams whose OS has no runc (upstream's IsRHEL10Stream). */
export const STREAMS_WITHOUT_RUNC: readonly string[] = ["rhel-10", "centos-10"];

export function majorOf(version: string): number {
  return Math.floor((versionRank(version) ?? versionRank(OLDEST_MINOR) ?? 0) / 1000);
}

/** The default stream where the user names none (upstream's GetBuiltinDefaultStreamName). */
export function builtInStream({ version, images }: Release, { distribution }: OsTags): string {
  if (images.fixedDefaultStream) return images.fixedDefaultStream;
  if (distribution === "scos") return "centos-10";
  return majorOf(version) === 4 ? "rhel-9" : "rhel-10";
}

const RELEASE_REPOSITORIES: Readonly<Record<Distribution, string>> = {
  rhcos: "quay.io/openshift-release-dev/ocp-release",
  scos: "quay.io/okd/scos-release",
  fcos: "quay.io/openshift/okd",
};

/** Only the repository of a release image can reach a node's files, so this is right for any published release. */
export function standInReleaseImage({ distribution }: OsTags): string {
  return `${RELEASE_REPOSITORIES[distribution]}@sha256:${"0".repeat(64)}`;
}

// What the labels of a release's OS images say about its streams (upstream's pkg/osimagestream).

export const LABELS = {
  stream: "io.openshift.os.streamclass",
  extensions: "io.openshift.os.extensions",
  bootc: "containers.bootc",
  ostreeBootable: "ostree.bootable",
  ostreeKernel: "ostree.linux",
} as const;

const OS_TAG = /^(rhel|stream)[a-zA-Z0-9.-]*-coreos[a-zA-Z0-9.-]*$/;

export function isTrueLabel(value = ""): boolean {
  return ["true", "1"].includes(value.toLowerCase());
}

export function osLabelsAmong(labels: StringMap): StringMap {
  return Object.fromEntries(Object.values(LABELS).flatMap((key) => (labels[key] ? [[key, labels[key]]] : [])));
}

/** The images whose labels upstream would read, in the release's order. */
export function streamCandidates({ tags }: ImageStream): string[] {
  const isFromOsRepository = (annotations: StringMap): boolean =>
    annotations["io.openshift.build.source-location"]?.includes("github.com/openshift/os") ?? false;
  return [...tags].flatMap(([tag, { image, annotations }]) =>
    OS_TAG.test(tag) || isFromOsRepository(annotations) ? [image] : [],
  );
}

function roleOf(labels: StringMap, { images }: Release): "os" | "osExtensions" | undefined {
  if (images.osImageLabel === "ostree.linux") return labels[LABELS.ostreeKernel] ? "os" : "osExtensions";
  if (isTrueLabel(labels[LABELS.bootc])) return "os";
  return labels[LABELS.extensions]?.toLowerCase() === "true" ? "osExtensions" : undefined;
}

/** Pairs images up by stream. A later image replaces an earlier one, and half a pair is no stream. */
export function streamsAmong(
  images: readonly string[],
  labelsByImage: LabelsByImage,
  release: Release,
): [string, OsImages][] {
  const pairs = new Map<string, Partial<OsImages>>();
  for (const image of images) {
    const labels = labelsByImage[image] ?? {};
    const [name, role] = [labels[LABELS.stream], roleOf(labels, release)];
    if (name && role) pairs.set(name, { ...pairs.get(name), [role]: image });
  }
  return [...pairs].flatMap(([name, { os, osExtensions }]) =>
    os && osExtensions ? [[name, { os, osExtensions }]] : [],
  );
}
