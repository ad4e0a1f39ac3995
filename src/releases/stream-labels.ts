// What the labels of a release's OS images say about its streams (upstream's pkg/osimagestream).
import type { ImageStream, LabelsByImage, OsImages } from "../model/images";
import type { StringMap } from "../model/object";
import type { Release } from "./release";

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
