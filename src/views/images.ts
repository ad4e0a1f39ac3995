// What `images` shows of a release, and of the step from one release to another.
import type { Findings } from "../model/diagnostics/findings";
import { type ImageStream, OS_IMAGE_CONFIG } from "../model/images";
import type { ConfigMap, StringMap } from "../model/object";
import type { Identity } from "../releases/identify";
import { IMAGE_ROLES } from "../releases/image-roles";
import { ASSUMED_STREAMS, isTrueLabel, LABELS, osLabelsAmong, type OsTags } from "../releases/os-images";
import { checkedImage } from "../engine/operator/images";

export interface RoleImage {
  readonly role: string;
  readonly tag: string;
  /** Null if the release lacks it. */
  readonly image: string | null;
  readonly neededBy: string;
}

export interface ReleaseImages {
  readonly version: string;
  readonly commit: string;
  readonly os: Pick<OsTags, "distribution" | "format">;
  readonly images: readonly RoleImage[];
  readonly osImageConfig: ConfigMap;
  /** What the registry says of the OS image, if it was asked. */
  readonly inspection?: Inspection;
}

export interface Inspection {
  readonly bootable: boolean;
  readonly stream: string | null;
  /** The labels that the two answers rest on. */
  readonly labels: StringMap;
}

export interface ImageChange {
  readonly role: string;
  readonly from: Pick<RoleImage, "tag" | "image"> | null;
  readonly to: Pick<RoleImage, "tag" | "image"> | null;
}

export function describeImages(stream: ImageStream, { release, osTags }: Identity, findings: Findings): ReleaseImages {
  const imageOf = (tag: string | undefined): string | null => {
    const tagged = tag === undefined ? undefined : stream.tags.get(tag);
    return tagged ? checkedImage(tagged, findings) : null;
  };
  const otherStreams = Object.entries(release.images.hasOsStreams ? ASSUMED_STREAMS : {})
    .filter(([tag]) => tag !== osTags.base && stream.tags.has(tag))
    .flatMap(([tag, name]) => [
      { role: `os/${name}`, tag, neededBy: `the pools of the stream ${name}` },
      { role: `osExtensions/${name}`, tag: `${tag}-extensions`, neededBy: `extensions in the stream ${name}` },
    ]);
  const roles = [
    { role: "os", tag: osTags.base, neededBy: "every node, as its operating system" },
    ...(osTags.extensions
      ? [{ role: "osExtensions", tag: osTags.extensions, neededBy: "extensions and other kernels" }]
      : []),
    ...otherStreams,
    ...IMAGE_ROLES,
  ];
  const bootableKeys = {
    baseOSContainerImage: imageOf(osTags.base) ?? "",
    baseOSExtensionsContainerImage: imageOf(osTags.extensions) ?? "",
  };
  return {
    version: release.version,
    commit: release.commit,
    os: { distribution: osTags.distribution, format: osTags.format },
    images: roles.map(({ role, tag, neededBy }) => ({ role, tag, image: imageOf(tag), neededBy })),
    osImageConfig: {
      apiVersion: "v1",
      kind: "ConfigMap",
      metadata: OS_IMAGE_CONFIG,
      data: {
        ...(osTags.format === "bootable" && bootableKeys),
        osImageURL: imageOf(osTags.wrapper) ?? "",
        releaseVersion: release.version,
      },
    },
  };
}

export function inspectionOf(labels: StringMap): Inspection {
  return {
    bootable: isTrueLabel(labels[LABELS.ostreeBootable]) || isTrueLabel(labels[LABELS.bootc]),
    stream: labels[LABELS.stream] || null,
    labels: osLabelsAmong(labels),
  };
}

export function imageChanges(before: ReleaseImages, after: ReleaseImages): ImageChange[] {
  const side = ({ images }: ReleaseImages, role: string): ImageChange["from"] => {
    const found = images.find((row) => row.role === role);
    return found?.image ? { tag: found.tag, image: found.image } : null;
  };
  return [...new Set([...after.images, ...before.images].map(({ role }) => role))]
    .map((role) => ({ role, from: side(before, role), to: side(after, role) }))
    .filter(({ from, to }) => from?.image !== to?.image);
}
