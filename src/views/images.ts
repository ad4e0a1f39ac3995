// What `images` shows of a release, and of the step from one release to another.
import type { Value } from "../formats/go/value";
import { toYaml } from "../formats/go/yaml/write";
import type { Findings } from "../model/diagnostics/findings";
import { type Paint, printable, printableText } from "../model/diagnostics/wording";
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

// On a terminal.

const DISTRIBUTIONS = { rhcos: "RHEL CoreOS", scos: "CentOS Stream CoreOS", fcos: "Fedora CoreOS" };
const FORMATS = { bootable: "a bootable container", wrapper: "a wrapper around an ostree commit" };

interface ImageUpgrade {
  readonly from: ReleaseImages;
  readonly to: ReleaseImages;
  readonly changes: readonly ImageChange[];
}

function osText({ os, inspection }: ReleaseImages): string {
  const kind = `${DISTRIBUTIONS[os.distribution]}, as ${FORMATS[os.format]}`;
  if (!inspection) return kind;
  const stream = inspection.stream === null ? "no stream" : `stream ${printable(inspection.stream)}`;
  return `${kind}; the registry says: ${inspection.bootable ? "bootable" : "not bootable"}, ${stream}`;
}

export function imagesText(release: ReleaseImages, paint: Paint): string {
  const { version, commit, images, osImageConfig } = release;
  const roleWidth = Math.max(...images.map(({ role }) => role.length));
  const tagWidth = Math.max(...images.map(({ tag }) => tag.length));
  const row = (role: string, tag: string, image: string): string =>
    `${role.padEnd(roleWidth)}  ${tag.padEnd(tagWidth)}  ${image}`;
  return [
    `Release:   ${printable(version)}`,
    `Operator:  ${commit ? `commit ${printable(commit)}` : "commit not given"}`,
    `OS image:  ${osText(release)}`,
    "",
    paint("bold", row("ROLE", "TAG", "IMAGE")),
    ...images.map(({ role, tag, image, neededBy }) =>
      row(role, tag, image === null ? paint("yellow", `missing; needed by ${neededBy}`) : printable(image)),
    ),
    "",
    printableText(toYaml(osImageConfig as unknown as Value)),
  ].join("\n");
}

export function imageUpgradeText({ from, to, changes }: ImageUpgrade, paint: Paint): string {
  const side = (sign: string, style: "red" | "green", one: ImageChange["from"]): string[] =>
    one ? [paint(style, printable(`  ${sign} ${one.tag}  ${one.image}`))] : [];
  const [before, after] = [osText(from), osText(to)];
  const count = changes.length === 1 ? "1 image changes" : `${changes.length || "No"} images change`;
  const reboot = changes.some(({ role }) => role === "os") ? " Each node reboots into the new OS image." : "";
  return [
    printable(`Release:   ${from.version} -> ${to.version}`),
    `OS image:  ${before === after ? before : `${before} -> ${after}`}`,
    "",
    ...changes.flatMap((change) => [
      paint("bold", change.role),
      ...side("-", "red", change.from),
      ...side("+", "green", change.to),
    ]),
    ...(changes.length > 0 ? [""] : []),
    `${count}.${reboot}\n`,
  ].join("\n");
}
