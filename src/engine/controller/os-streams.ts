// Which OS stream each pool boots.
import type { Findings } from "../../model/diagnostics/findings";
import type { Location } from "../../model/diagnostics/location";
import { compareStrings } from "../../formats/go/strings";
import { listAt, textAt } from "../../formats/go/value";
import type { Payload } from "../../load/payload";
import type { ControllerConfig, FeatureGates, Infrastructure } from "../../model/cluster-config";
import type { OSImageStream, OsImages, OsStreams } from "../../model/images";
import { type MachineConfigPool, STANDARD_POOLS } from "../../model/machine-config";
import { type Manifest, ofKind } from "../../model/manifests";
import { nameOf } from "../../model/object";
import { OPERATOR_TAG } from "../../releases/image-roles";
import { ASSUMED_STREAMS, builtInStream, streamCandidates, streamsAmong } from "../../releases/os-images";
import { checkedImage } from "../operator/images";
import { versionsRead } from "../../load/kinds";

const GATE = "OSStreams";
const POOL_STREAM = ["spec", "osImageStream", "name"];

interface StreamContext {
  readonly payload: Payload;
  readonly manifests: readonly Manifest[];
  readonly pools: readonly Manifest<MachineConfigPool>[];
  readonly gates: FeatureGates;
  readonly infrastructure: Infrastructure;
  readonly images: OsImages;
  readonly findings: Findings;
}

type Streams = ReadonlyMap<string, OsImages>;
type StreamManifest = Manifest<OSImageStream> | undefined;
type Blame = (() => Location) | undefined;

/** Undefined for a cluster without streams: its pools boot the ControllerConfig's images. */
export function resolveOsStreams(context: StreamContext): OsStreams | undefined {
  const { payload, pools, images, findings } = context;
  const naming = pools.filter(({ value }) => value.spec?.osImageStream?.name);
  const obstacle = whyNoStreams(context);
  const manifest = streamManifest(context, obstacle);
  if (obstacle) {
    for (const pool of naming) {
      const message = `The pool ${nameOf(pool.value)} names an OS stream, which has no effect: ${obstacle}.`;
      const fix = `Remove osImageStream, or install a release and feature set that have the gate ${GATE}.`;
      findings.warning("os-stream-ignored", pool.at(...POOL_STREAM), message, fix);
    }
    return undefined;
  }

  checkOtherReleases(context);
  const streams = labelledStreams(context) ?? assumedStreams(context);
  const lookUp = (name: string, blame: Blame): OsImages => {
    if (!streams.has(name)) reportUnknown(name, streams, blame?.(), findings);
    const { os, osExtensions } = streams.get(name) ?? images;
    return { os, osExtensions, stream: name };
  };
  const fallback = lookUp(...defaultStream(streams, manifest, context));
  const chosen = new Map(
    naming.map(({ value, at }) => [
      nameOf(value),
      lookUp(value.spec?.osImageStream?.name ?? "", () => at(...POOL_STREAM)),
    ]),
  );
  const inherited = payload.release.images.customPoolsInheritStream ? chosen.get("worker") : undefined;
  return {
    default: fallback,
    ofPool: (name) => chosen.get(name) ?? (STANDARD_POOLS.includes(name) ? undefined : inherited) ?? fallback,
  };
}

function whyNoStreams({ payload: { release, osTags }, gates, infrastructure }: StreamContext): string | undefined {
  const isExternal = infrastructure.status?.controlPlaneTopology === "External";
  if (!release.images.hasOsStreams) return "this release has no streams at install time";
  if (osTags.distribution !== "rhcos" && !release.images.okdHasStreams) return "this OKD has no streams";
  if (!gates.states.get(GATE)) return `the gate ${GATE} is off`;
  if (isExternal && !release.images.osStreamsWithExternalControlPlane) return "the control plane is external";
  return undefined;
}

/** The controller takes the OS images from the last release among its manifests. bootkube.sh copies the real one there. */
function checkOtherReleases({ payload: { imageStream }, manifests, findings }: StreamContext): void {
  for (const { value, fileName, at, producer } of manifests) {
    if (producer || value.kind !== "ImageStream" || value.apiVersion !== "image.openshift.io/v1") continue;
    const tags = listAt(value, "spec", "tags").map(
      (tag) => [textAt(tag, "name"), textAt(tag, "from", "name")] as const,
    );
    const isOurs =
      tags.length === imageStream.tags.size &&
      tags.every(([name = "", image]) => imageStream.tags.get(name)?.image === image);
    if (isOurs || !tags.some(([name]) => name === OPERATOR_TAG)) continue;
    const reason = `The ImageStream in ${fileName} is another release, and may supply the OS streams.`;
    findings.warnAndApproximate("manifest-not-modelled", at("kind"), reason, "Remove the manifest.");
  }
}

/** The streams that upstream would find, if the release folder has the labels of every image that it would ask about. */
function labelledStreams({ payload, images }: StreamContext): Streams | undefined {
  const { imageStream, osImageLabels = {}, release } = payload;
  const sources = [[images.os, images.osExtensions].filter(Boolean), streamCandidates(imageStream)];
  if (!sources.flat().every((image) => Object.hasOwn(osImageLabels, image))) return undefined;
  return new Map(sources.flatMap((source) => streamsAmong(source, osImageLabels, release)));
}

function assumedStreams({ payload: { imageStream, osTags }, images, findings }: StreamContext): Streams {
  const streams = new Map<string, OsImages>();
  const assumptions: string[] = [];
  for (const [tag, name] of Object.entries(ASSUMED_STREAMS)) {
    const [os, extensions] = [imageStream.tags.get(tag), imageStream.tags.get(`${tag}-extensions`)];
    if (tag === osTags.base) streams.set(name, { os: images.os, osExtensions: images.osExtensions });
    else if (os && extensions)
      streams.set(name, { os: checkedImage(os, findings), osExtensions: checkedImage(extensions, findings) });
    else continue;
    assumptions.push(`${tag} is ${name}`);
  }
  findings.approximate(
    `OS streams are named by image labels, which only the registry has; it is assumed that ${assumptions.join(" and ")}.`,
    "Pass --release with a folder that `mco-render extract` made while it could reach the OS images.",
  );
  return streams;
}

/** The last OSImageStream that the controller reads. */
function streamManifest(
  { payload: { release }, manifests, findings }: StreamContext,
  obstacle: string | undefined,
): StreamManifest {
  const [streamApiVersion] = versionsRead("OSImageStream", release);
  const isRead = ({ value }: Manifest<OSImageStream>): boolean => value.apiVersion === streamApiVersion;
  const given = ofKind(manifests, "OSImageStream");
  for (const { value, at } of given.filter((manifest) => obstacle || !isRead(manifest))) {
    if (!value.spec?.defaultStream) continue;
    const cause =
      obstacle ?? `an install of ${release.minor} does not read ${streamApiVersion ? value.apiVersion : "this kind"}`;
    const fix = !obstacle && streamApiVersion ? `Use ${streamApiVersion}.` : "Remove it.";
    findings.warning("os-stream-ignored", at("apiVersion"), `This OSImageStream has no effect: ${cause}.`, fix);
  }
  return given.findLast(isRead);
}

/** The default stream's name, and the place to blame if there is no such stream (upstream's getDefaultStreamSet). */
function defaultStream(
  streams: Streams,
  manifest: StreamManifest,
  { payload, findings }: StreamContext,
): [string, Blame] {
  const { release, osTags, imageStream } = payload;
  const names = [...streams.keys()].sort((a, b) => a.length - b.length || compareStrings(a, b));
  const builtIn = builtInStream(release, osTags);
  if (!release.images.streamApiVersion) {
    return [names.find((name) => name.includes("9") && !name.includes("10")) ?? "rhel-9", imageStream.location];
  }
  // Upstream's newOSImageStream puts the manifest's default in place of the one that it has just worked out.
  if (manifest && !manifest.value.spec?.defaultStream && release.images.streamManifestNeedsDefault) {
    const message = "This OSImageStream has no spec.defaultStream, which leaves the install with no OS stream.";
    findings.error("os-stream-unknown", manifest.at("spec"), message, `Name one: ${names.join(", ")}.`);
  }
  for (const part of ["spec", "status"] as const) {
    const name = manifest?.value[part]?.defaultStream;
    if (name) return [name, () => manifest.at(part, "defaultStream")];
  }
  const [only = builtIn] = names.length === 1 ? names : [];
  if (release.neighbours.length > 0 && names.length > 1 && only === "rhel-10") {
    findings.approximate(
      `The installer of this commit's day may name another default OS stream than ${only}.`,
      "Set osImageStream in the install-config, or pass --asset-dir.",
    );
  }
  return [only, imageStream.location];
}

function reportUnknown(name: string, streams: Streams, location: Location | undefined, findings: Findings): void {
  const names = [...streams.keys()].sort(compareStrings);
  const fix = names.length
    ? `Name one that it has: ${names.join(", ")}.`
    : `Turn the gate ${GATE} off: no pair of this release's OS images is labelled as a stream.`;
  findings.error("os-stream-unknown", location, `The release has no OS stream ${JSON.stringify(name)}.`, fix);
}

export function withDefaultStream(config: ControllerConfig, streams: OsStreams | undefined): ControllerConfig {
  if (!streams) return config;
  const { os, osExtensions } = streams.default;
  return {
    ...config,
    spec: { ...config.spec, baseOSContainerImage: os, baseOSExtensionsContainerImage: osExtensions },
  };
}

/** What a pool boots unless a MachineConfig overrides it. */
export function poolImages(pool: string, { spec }: ControllerConfig, streams: OsStreams | undefined): OsImages {
  return streams?.ofPool(pool) ?? { os: spec.baseOSContainerImage, osExtensions: spec.baseOSExtensionsContainerImage };
}
