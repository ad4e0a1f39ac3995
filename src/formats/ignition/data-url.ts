// Data URLs as vincent-petithory/dataurl reads and writes them, which is stricter than a browser.

const TOKEN = "[!#$%&'*+.^_`|~0-9A-Za-z-]";
const ESCAPED_TOKEN = "(?:[!#$&'*+.^_`|~0-9A-Za-z-]|%[0-9A-Fa-f]{2})";
const GO_ESCAPE = String.raw`\\(?:[abfnrtv\\"]|[0-3][0-7]{2}|x[0-9A-Fa-f]{2}|u[0-9A-Fa-f]{4}|U[0-9A-Fa-f]{8})`;
const QUOTED = String.raw`"(?:[^"\\\n\x80-\uffff]|${GO_ESCAPE})*"`;
const MEDIA_TYPE = `(?:text|image|audio|video|application|message|multipart|[xX]-)${TOKEN}*/${TOKEN}*`;
const HEADER = new RegExp(`^data:(?:${MEDIA_TYPE})?(?:;${TOKEN}+=(?:${ESCAPED_TOKEN}+|${QUOTED}))*(;base64)?,`);
/** Far above any real media type, and low enough for the expression above. */
const MAX_HEADER_LENGTH = 65_536;

const BAD_ESCAPED_DATA = /[^!$%&-;=?-Z_a-z~]|%(?![0-9A-Fa-f]{2})/;
const BAD_BASE64_DATA = /[^A-Za-z0-9+/]/;
const PERCENT = 0x25;

/** `dataurl.EncodeBytes`, for the configuration text that generators write. */
export function encodeBase64DataUrl(bytes: Buffer): string {
  return `data:${mediaTypeOf(bytes)};base64,${bytes.toString("base64")}`;
}

/** Go's `http.DetectContentType` looks for control characters in the first 512 bytes. */
function mediaTypeOf(bytes: Buffer): string {
  const isBinary = (byte: number): boolean => byte < 0x20 && ![0x09, 0x0a, 0x0c, 0x0d, 0x1b].includes(byte);
  return bytes.subarray(0, 512).some(isBinary) ? "application/octet-stream" : "text/plain;charset=utf-8";
}

/** `data:,` and `dataurl.Escape`, which spares the same characters as `encodeURIComponent`. */
export function encodeEscapedDataUrl(bytes: Buffer): string {
  // Read as Latin-1, a byte from 0x80 comes out as the two bytes of its code point; fold those back into one.
  const escaped = encodeURIComponent(bytes.toString("latin1")).replace(/%C([23])%(..)/g, (_, lead, low) =>
    lead === "2" ? `%${low}` : `%${(parseInt(low, 16) + 0x40).toString(16).toUpperCase()}`,
  );
  return `data:,${escaped}`;
}

function split(url: string): { readonly data: string; readonly base64: boolean } | undefined {
  const header = HEADER.exec(url.slice(0, MAX_HEADER_LENGTH));
  if (!header) return undefined;
  const data = url.slice(header[0].length);
  if (header[1] === undefined) return BAD_ESCAPED_DATA.test(data) ? undefined : { data, base64: false };
  const joined = data.replaceAll("\n", "");
  const padding = joined.endsWith("==") ? 2 : joined.endsWith("=") ? 1 : 0;
  const valid = joined.length % 4 === 0 && !BAD_BASE64_DATA.test(joined.slice(0, joined.length - padding));
  return valid ? { data: joined, base64: true } : undefined;
}

export function isDataUrl(url: string): boolean {
  return split(url) !== undefined;
}

/** The bytes of a data URL; undefined for any other URL, and for one that Ignition would refuse. */
export function decodeDataUrl(url: string): Buffer | undefined {
  const parts = split(url);
  if (!parts) return undefined;
  return parts.base64 ? Buffer.from(parts.data, "base64") : unescape(parts.data);
}

function unescape(data: string): Buffer {
  const bytes = Buffer.from(data, "latin1");
  let length = 0;
  for (let index = 0; index < data.length; index++) {
    let byte = data.charCodeAt(index);
    if (byte === PERCENT) byte = hexDigit(data.charCodeAt(++index)) * 16 + hexDigit(data.charCodeAt(++index));
    bytes[length++] = byte;
  }
  return bytes.subarray(0, length);
}

function hexDigit(code: number): number {
  return code <= 0x39 ? code - 0x30 : (code | 0x20) - 0x57;
}
