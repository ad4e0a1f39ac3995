import { gunzipSync } from "node:zlib";
import { decodeDataUrl } from "./data-url";
import type { IgnitionConfig, Resource } from "./types";

const MIB = 1024 * 1024;
export const MAX_UNPACKED_BYTES = 64 * MIB;
const MAX_TOTAL_BYTES = 128 * MIB;

/** Compressed contents that grow past a limit. */
export class UnpackedSizeProblem extends Error {
  readonly fix = "Put files of that size into an OS image or a container.";

  constructor(readonly limit = `the unpacked size limit of ${MAX_UNPACKED_BYTES / MIB} MiB for one file`) {
    super(`compressed contents go past ${limit}`);
    this.name = "UnpackedSizeProblem";
  }

  /** The cause, as a sentence about one file. */
  about(path: string): string {
    return `${JSON.stringify(path)} goes past ${this.limit}.`;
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

export interface Oversized {
  /** Which of the configs, and which of its files. */
  readonly config: number;
  readonly file: number;
  readonly path: string;
  readonly problem: UnpackedSizeProblem;
}

/** The first file that is past the limit for one, or that takes the configs past the limit for all together. */
export function findOversized(configs: readonly (IgnitionConfig | undefined)[]): Oversized | undefined {
  let total = 0;
  const count = (resource: Resource | undefined): void => {
    total += resource?.compression ? (contentsOf(resource)?.length ?? 0) : 0;
    if (total <= MAX_TOTAL_BYTES) return;
    throw new UnpackedSizeProblem(`the unpacked size limit of ${MAX_TOTAL_BYTES / MIB} MiB for all files together`);
  };
  for (const [config, ignition] of configs.entries()) {
    for (const [file, { path, contents, append = [] }] of (ignition?.storage?.files ?? []).entries()) {
      try {
        [contents, ...append].forEach(count);
      } catch (problem) {
        if (problem instanceof UnpackedSizeProblem) return { config, file, path, problem };
        throw problem;
      }
    }
  }
  return undefined;
}
