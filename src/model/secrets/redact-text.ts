// Finds secrets by their shape, however they are wrapped, so that it works on a config from any source.
import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { digestOf } from "./digest";
import { redactShapes } from "./shapes";

/** Files that are secret from end to end, by name: credentials, keys, and configs nested in a config. */
const SECRET_PATH =
  /(?:\/kubelet\/config\.json|pull-secret[^/]*\.json|\/auth\.json|kubeconfig|\.key|\.keytab|\/(?:chrony\.keys|ntp\/keys|\.netrc)|\.secrets|shadow|htpasswd|machine-config-content\.json|\/currentconfig)$/;
const SECRET_CONTENT = /^[ \t]*\{\s*"auths"\s*:|^[ \t]*(?:- )?"?client-key-data"?:|^[ \t]*"?kind"?: *"?Secret"?,?\r?$/m;

/** On one line, or wrapped over whole lines. */
const BASE64 = /[A-Za-z0-9+/]{16}[A-Za-z0-9+/]*(?:\r?\n[ \t]*[A-Za-z0-9+/]+(?==*\r?$)){0,20000}={0,2}/gm;
const PERCENT_ESCAPED = /(?<=\bdata:[^\s,"']{0,80},)[^\s"\\]+/g;
const PRINTABLE_RUN = /[\t\n -~]{12}[\t\n -~]*/g;

const DEEPEST_WRAPPING = 6;
const LARGEST_UNPACKED = 16 * 1024 * 1024;

function unescaped(text: string): Buffer {
  const bytes = text.replace(/%([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, "latin1");
}

/** Undefined if it is broken or too large, and so cannot be searched. */
function unpacked(bytes: Buffer): Buffer | undefined {
  try {
    return gunzipSync(bytes, { maxOutputLength: LARGEST_UNPACKED });
  } catch {
    return undefined;
  }
}

function holdsSecret(bytes: Buffer, depth: number): boolean {
  if (depth > DEEPEST_WRAPPING) return true;
  if (bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8) {
    const inside = unpacked(bytes);
    return !inside || holdsSecret(inside, depth + 1);
  }
  // Without its zero bytes UTF-16 reads as text. Short runs are left out: in a binary, they match by chance.
  const readable = bytes.toString("latin1").replaceAll("\0", "");
  const text = isUtf8(bytes) ? readable : (readable.match(PRINTABLE_RUN) ?? []).join("\n");
  return SECRET_CONTENT.test(text) || redactAt(text, depth + 1) !== text;
}

function redactAt(text: string, depth: number): string {
  const unlessClean = (wrapped: string, bytes: Buffer): string =>
    holdsSecret(bytes, depth) ? digestOf(wrapped) : wrapped;
  return redactShapes(text)
    .replace(PERCENT_ESCAPED, (run) => (run.includes("%") ? unlessClean(run, unescaped(run)) : run))
    .replace(BASE64, (run) => unlessClean(run, Buffer.from(run, "base64")));
}

/** The text with a digest in place of each password, token, key and URL's credentials, and of what wraps one. */
export function redactText(text: string): string {
  return redactAt(text, 0);
}

/** The contents of a node's file without its secrets. The same buffer comes back if it holds none. */
export function redactContents(path: string, contents: Buffer): Buffer {
  if (contents.length === 0) return contents;
  const text = isUtf8(contents) && !contents.includes(0) ? contents.toString() : undefined;
  if (SECRET_PATH.test(path) || (text === undefined ? holdsSecret(contents, 0) : SECRET_CONTENT.test(text))) {
    const digest = `${digestOf(contents)}\n`;
    return digest === text ? contents : Buffer.from(digest);
  }
  const redacted = text && redactText(text);
  return redacted === undefined || redacted === text ? contents : Buffer.from(redacted);
}
