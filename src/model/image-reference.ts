// The grammar of container image references, as containers/image reads them.

export interface ImageReference {
  /** The repository: all that comes before the tag and the digest. */
  readonly name: string;
  /** The first part of the name, if it has several and that one is spelled like a host. */
  readonly domain?: string;
  readonly path: string;
  readonly tag?: string;
  /** `<algorithm>:<hex>` */
  readonly digest?: string;
}

const MAX_NAME_LENGTH = 255;
const HOST_LABEL = /^[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?$/;
const PATH_PART = /^[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*$/;
const DIGEST = /^sha(?:256:[0-9a-f]{64}|384:[0-9a-f]{96}|512:[0-9a-f]{128})$/;

/** Whether this is a DNS name, with or without a port. */
export function isRegistryHost(text: string): boolean {
  const labels = text.replace(/:[0-9]+$/, "").split(".");
  return labels.every((label) => HOST_LABEL.test(label));
}

/** Whether this is a host, with or without a namespace or repository after it. */
export function isRegistryLocation(text: string): boolean {
  const [host = "", ...path] = text.split("/");
  return isRegistryHost(host) && path.every((part) => PATH_PART.test(part));
}

/** Splits a reference as it is written (`reference.Parse`). Undefined if it is not one. */
export function parseImageReference(text: string): ImageReference | undefined {
  const [, name, tag, digest] = /^([^@]+?)(?::(\w[\w.-]{0,127}))?(?:@(.+))?$/.exec(text) ?? [];
  if (name === undefined || name.length > MAX_NAME_LENGTH) return undefined;
  if (digest !== undefined && !DIGEST.test(digest)) return undefined;
  const [first = "", ...rest] = name.split("/");
  const domain = rest.length > 0 && isRegistryHost(first) ? first : undefined;
  const parts = domain === undefined ? [first, ...rest] : rest;
  return parts.every((part) => PATH_PART.test(part)) ? { name, domain, path: parts.join("/"), tag, digest } : undefined;
}

/** Spells out what Docker leaves implied: `busybox` is `docker.io/library/busybox`. */
function withDockerDefaults(text: string): string {
  const [, host = "docker.io", rest = text] = /^(localhost|[^/.:]*[.:][^/]*)\/(.*)$/s.exec(text) ?? [];
  if (host !== "docker.io" && host !== "index.docker.io") return text;
  return `docker.io/${rest.includes("/") ? "" : "library/"}${rest}`;
}

/** Accepts short names too, and completes them (`reference.ParseNormalizedNamed`). */
export function parseFamiliarReference(text: string): ImageReference | undefined {
  const isImageId = /^[a-f0-9]{64}$/.test(text);
  return isImageId ? undefined : parseImageReference(withDockerDefaults(text));
}

/** Accepts only a reference that is written out in full, registry included (`reference.ParseNamed`). */
export function parseFullReference(text: string): ImageReference | undefined {
  return withDockerDefaults(text) === text ? parseImageReference(text) : undefined;
}

/** Finds each reference by digest in a text. */
export const IMAGE_BY_DIGEST = /[\w.:/-]+@sha256:[0-9a-f]{64}/g;
