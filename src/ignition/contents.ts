import { gunzipSync } from "node:zlib";
import { decodeDataUrl } from "./data-url";
import type { Resource } from "./types";

export const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;

/** Compressed contents that grow past `MAX_UNPACKED_BYTES`. */
export class UnpackedSizeProblem extends Error {
  constructor() {
    super(`compressed contents unpack to more than the limit of ${MAX_UNPACKED_BYTES / 1024 / 1024} MiB`);
    this.name = "UnpackedSizeProblem";
  }
}

/**
 * What a node would write: decoded and unpacked, and empty without a source. Undefined for contents that are remote
 * or broken. Throws `UnpackedSizeProblem` past the limit.
 */
export function contentsOf(resource: Resource | undefined): Buffer | undefined {
  if (!resource?.source) return Buffer.alloc(0);
  const bytes = decodeDataUrl(resource.source);
  if (!bytes || !resource.compression) return bytes;
  if (resource.compression !== "gzip" || bytes.length === 0) return undefined;
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") throw new UnpackedSizeProblem();
    return undefined;
  }
}
