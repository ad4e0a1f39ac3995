import { gunzipSync } from "node:zlib";
import { isBase64, replaceLoneSurrogates } from "../go/strings";
import type { IgnitionConfig, Resource } from "./types";

// Data URLs as vincent-petithory/dataurl reads and writes them, which is stricter than a browser.

const TOKEN = "[!#$%&'*+.^_`|~0-9A-Za-z-]";
const ESCAPED_TOKEN = "(?:[!#$&'*+.^_`|~0-9A-Za-z-]|%[0-9A-Fa-f]{2})";
const GO_ESCAPE = String.raw`\\(?:[abfnrtv\\"]|[0-3][0-7]{2}|x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8})`;
const QUOTED = String.raw`"(?:[^"\\\n\x80-\uffff]|${GO_ESCAPE})*"`;
const MEDIA_TYPE = `(?:text|image|audio|video|application|message|multipart|[xX]-)${TOKEN}*/${TOKEN}*`;
const HEADER = new RegExp(`^data:(?:${MEDIA_TYPE})?(?:;${TOKEN}+=(?:${ESCAPED_TOKEN}+|${QUOTED}))*(;base64)?,`);
/** Far above any real media type, and low enough for the expression above. */
const MAX_HEADER_LENGTH = 65_536;

// One run to the end is several times quicker than a search for what must not be there.
const ESCAPED_DATA = /^[!$%&-;=?-Z_a-z~]*$/;
const BAD_ESCAPE = /%(?![0-9A-Fa-f]{2})/;

/** `dataurl.EncodeBytes`, for the configuration text that generators write. */
export function encodeBase64DataUrl(bytes: Buffer): string {
  return `data:${mediaTypeOf(bytes)};base64,${bytes.toString("base64")}`;
}

/** Go's `http.DetectContentType` looks for control characters in the first 512 bytes. */
function mediaTypeOf(bytes: Buffer): string {
  // eslint-disable-next-line no-control-regex -- they are what it looks for
  const isBinary = /[\0-\b\v\x0e-\x1a\x1c-\x1f]/.test(bytes.toString("latin1", 0, 512));
  return isBinary ? "application/octet-stream" : "text/plain;charset=utf-8";
}

/** `data:,` and `dataurl.Escape`, which spares the same characters as `encodeURIComponent`. */
export function encodeEscapedDataUrl(contents: string | Buffer): string {
  if (typeof contents === "string") {
    const url = `data:,${encodeURIComponent(replaceLoneSurrogates(contents))}`;
    rememberValid(url);
    return url;
  }
  // Read as Latin-1, a byte from 0x80 comes out as the two bytes of its code point; fold those back into one.
  const escaped = encodeURIComponent(contents.toString("latin1")).replace(/%C([23])%(..)/g, (_, lead, low) =>
    lead === "2" ? `%${low}` : `%${(parseInt(low, 16) + 0x40).toString(16).toUpperCase()}`,
  );
  return `data:,${escaped}`;
}

function split(url: string): { readonly data: string; readonly base64: boolean } | undefined {
  const header = HEADER.exec(url.slice(0, MAX_HEADER_LENGTH));
  if (!header) return undefined;
  const data = url.slice(header[0].length);
  if (header[1] === undefined)
    return ESCAPED_DATA.test(data) && !BAD_ESCAPE.test(data) ? { data, base64: false } : undefined;
  const joined = data.replaceAll("\n", "");
  return isBase64(joined) ? { data: joined, base64: true } : undefined;
}

/** The templates give every role, and every cluster of a fleet, the same long scripts. */
const validUrls = new Set<string>();
const WORTH_KEEPING = { shortest: 2048, longest: 131_072, most: 128 };

function rememberValid(url: string): void {
  if (url.length < WORTH_KEEPING.shortest || url.length > WORTH_KEEPING.longest) return;
  if (validUrls.size >= WORTH_KEEPING.most) validUrls.clear();
  validUrls.add(url);
}

export function isDataUrl(url: string): boolean {
  if (url.length >= WORTH_KEEPING.shortest && validUrls.has(url)) return true;
  if (!split(url)) return false;
  rememberValid(url);
  return true;
}

/** The bytes of a data URL; undefined for any other URL, and for one that Ignition would refuse. */
export function decodeDataUrl(url: string): Buffer | undefined {
  const parts = split(url);
  if (!parts) return undefined;
  // The global `unescape` gives one character for each escape, be it part of UTF-8 or not.
  return parts.base64 ? Buffer.from(parts.data, "base64") : Buffer.from(unescape(parts.data), "latin1");
}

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
