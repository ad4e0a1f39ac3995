// Which tags hold the node's OS. This reaches further back than the behaviour that we match.
import { OLDEST_MINOR, type Release, versionRank } from "./release";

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
