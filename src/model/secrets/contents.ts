// Finds secrets in a text or a node's file, however they are wrapped, and puts digests in their place.
import { isUtf8 } from "node:buffer";
import { scryptSync } from "node:crypto";
import { gunzipSync } from "node:zlib";
import { sha256 } from "../report";
import { isMarked, type SecretMarks } from "./marks";
import { type Hide, HOLDS_DIGEST, isSecretName } from "./names";
import { hideShapes, isCode, SECRET_KIND } from "./shapes";

const DIGEST = /^redacted-[0-9a-f]{32}\n?$/;
/** Anything shorter may be a password that a person chose. */
const GUESSABLE_BELOW = 64;
/** scrypt's cost. The full one takes about 10 ms, so only a text's first secrets get it. */
const COSTS = { full: 4096, light: 64 };
const MOST_AT_FULL_COST = 32;
const MOST_REMEMBERED = 32 * 1024 * 1024;

/** Remembers results by a text, since pools and clusters share most of their contents. It forgets all when full. */
export function memory<T>(sizeOf: (result: T) => number): (key: string, make: () => T) => T {
  const results = new Map<string, T>();
  let size = 0;
  return (key, make) => {
    // V8 hashes a long text by its length alone.
    const short = key.length > 8192 ? sha256(key) : `:${key}`;
    if (results.has(short)) return results.get(short) as T;
    const result = make();
    size += short.length + sizeOf(result) + 100;
    if (size > MOST_REMEMBERED) [size] = [0, results.clear()];
    results.set(short, result);
    return result;
  };
}

const slowDigests = memory<string>(() => 32);

/**
 * Stands for a secret, and changes when it does. A digest stands for itself, so a redacted config and an
 * unredacted one compare equal once both have been through redaction. Stored trees depend on these values.
 */
export function digestOf(secret: string | Buffer, cost = COSTS.full): string {
  if (secret.length >= GUESSABLE_BELOW) return `redacted-${sha256(secret).slice(0, 32)}`;
  const text = typeof secret === "string" ? secret : secret.toString("latin1");
  if (DIGEST.test(text)) return text.trimEnd();
  return `redacted-${slowDigests(`${cost} ${text}`, () => scryptSync(text, "mco-render", 16, { N: cost }).toString("hex"))}`;
}

/** Digests the secrets of one text. */
function digester(): Hide {
  const first = new Set<string>();
  return (secret) => {
    if (first.size < MOST_AT_FULL_COST && secret.length < GUESSABLE_BELOW && !DIGEST.test(secret)) first.add(secret);
    return digestOf(secret, first.has(secret) ? COSTS.full : COSTS.light);
  };
}

/** Files that are secret from end to end, by name: credentials, keys, and configs nested in a config. */
const SECRET_PATH =
  /(?:\/kubelet\/config\.json|pull-secret[^/]*\.json|\/auth\.json|kubeconfig|\.key|\.keytab|\/(?:chrony\.keys|ntp\/keys|\.netrc)|\.secrets|[/.-]g?shadow|htpasswd|machine-config-content\.json|\/currentconfig)$/;
const CREDENTIAL_FILE = /^[ \t]*\{\s*"auths"\s*:|^[ \t]*(?:- )?"?client-key-data"?:/m;
/** A script or a public key stays readable, whatever it is called. */
const READABLE = /^(?:#! ?\/|-----BEGIN (?:[A-Z]+ )?PUBLIC KEY|ssh-\w+ AAAA)/;
/** Where a file that holds one bare value holds a key. */
const KEY_PATH =
  /\/(?:[\w.-]*(?:keys|secrets?|credentials|tokens|passwords)(?:\.d)?|credstore[\w.]*|private|\.?luks)\/|(?:key|keyfile|keystore|\.(?:p12|pfx|jks|p8|ppk|pass|cred|jwk|jwe)|\/\.?(?:pass|passwd-\w+|credentials|id_[a-z\d]+))$/;
const PUBLIC_PATH =
  /\.(?:pub|crt|cer|asc|gpg)$|authorized_keys|gpg|^\/etc\/(?:passwd|pam\.d\/.*)$|pub(?:lic)?[_-]?key$/i;
/** The first bytes, in hex, of PKCS #1, #8 and #12, an elliptic key, a Java key store and a keytab. */
const BINARY_KEY = /^(?:30(?:82....|81..|[2-7].)0201(?:00(?:02|30)|0104|0330)|feedfeed|cececece|05020000)/;
/** Files of columns, by path. The groups of a line: what leads up to the secret, then the secret. */
const TABLES: readonly (readonly [path: RegExp, line: RegExp])[] = [
  [/pgpass$/, /^((?!#)(?:[^:\n]*:){4})(.+)/gm],
  [/\/(?:chap-secrets|pap-secrets|davfs2\/secrets)$/, /^((?!#)\S+[ \t]+\S+[ \t]+)("[^"\n]*"|\S+)/gm],
  [/(?:sasl_passwd|passwd-s3fs|passwd\.client)$/, /^((?!#).*:)(.+)/gm],
  [
    /\/(?:ntp\.keys|chrony[\w.]*\/keys|psk\.txt|pam_radius\.conf|raddb\/server)$/,
    /^((?!#)(?:\d+[ \t]+)?\S+[ \t]+)(\S+)/gm,
  ],
  [/tokens?\.csv$/, /^()([^#,\n][^,\n]*)/gm],
];

/** On one line, or wrapped over whole lines. */
const BASE64 = /[A-Za-z0-9+/]{16}[A-Za-z0-9+/]*(?:\r?\n[ \t]*[A-Za-z0-9+/]+(?==*\r?$)){0,20000}={0,2}/gm;
const PERCENT_ESCAPED = /(\bdata:[^\s,"']{0,80},)([^\s"\\]+)/g;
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

function isCredentialFile(text: string): boolean {
  return CREDENTIAL_FILE.test(text) || (SECRET_KIND.test(text) && /^[ \t]*"?(?:data|stringData)"?:/m.test(text));
}

function holdsSecret(bytes: Buffer, depth: number): boolean {
  if (depth > DEEPEST_WRAPPING) return true;
  if (bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8) {
    const inside = unpacked(bytes);
    return !inside || holdsSecret(inside, depth + 1);
  }
  if (BINARY_KEY.test(bytes.toString("hex", 0, 10))) return true;
  // Without its zero bytes UTF-16 reads as text. Short runs are left out: in a binary, they match by chance.
  const readable = bytes.toString("latin1").replaceAll("\0", "");
  const text = isUtf8(bytes) ? readable : (readable.match(PRINTABLE_RUN) ?? []).join("\n");
  const blank: Hide = (secret) => (DIGEST.test(secret) ? secret : "");
  return text !== "" && (isCredentialFile(text) || hideIn(text, blank, "", depth + 1) !== text);
}

/** The text without each password, token, key and URL's credentials, and without what wraps one. */
export function hideIn(text: string, hide: Hide, path = "", depth = 0): string {
  const unlessClean = (wrapped: string, bytes: Buffer): string => (holdsSecret(bytes, depth) ? hide(wrapped) : wrapped);
  return hideShapes(text, hide, path)
    .replace(PERCENT_ESCAPED, (url, lead: string, run: string) =>
      run.includes("%") ? lead + unlessClean(run, unescaped(run)) : url,
    )
    .replace(BASE64, (run) => unlessClean(run, Buffer.from(run, "base64")));
}

/** Most of a manifest's values are one short word or a path, which no shape matches. */
const MAY_HOLD_SECRET = /[^\w./-]|[A-Za-z\d/]{16}|[\w-]{20}/;

const texts = memory<string | undefined>((text) => text?.length ?? 0);

/** The text with a digest in place of each secret. `path` is the file's that holds it, if there is one. */
export function redactText(text: string, path = ""): string {
  if (path === "" && !MAY_HOLD_SECRET.test(text)) return text;
  const redacted = texts(`${path}\0${text}`, () => {
    const hide = digester();
    const line = TABLES.find(([name]) => name.test(path))?.[1];
    const rest = line ? text.replace(line, (_, lead: string, secret: string) => lead + hide(secret)) : text;
    const shown = hideIn(rest, hide, path);
    return shown === text ? undefined : shown;
  });
  return redacted ?? text;
}

/** A key, a token or a password with nothing around it to say so. */
function isBareKey(path: string, text: string | undefined): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1).replace(/\.(?:txt|bin|dat|b64)$/, "");
  if (!(KEY_PATH.test(path) || isSecretName(name)) || PUBLIC_PATH.test(path)) return false;
  if (text === undefined) return true;
  return !HOLDS_DIGEST.test(text) && (!text.trimEnd().includes("\n") || !/[^\w+/=\r\n-]/.test(text));
}

/** The contents of a node's file or unit without its secrets. The same buffer comes back if it holds none. */
export function redactContents(path: string, contents: Buffer, marks: SecretMarks): Buffer {
  if (contents.length === 0) return contents;
  const text = isUtf8(contents) && !contents.includes(0) ? contents.toString() : undefined;
  const whole = (): Buffer =>
    DIGEST.test(text ?? "") && text?.endsWith("\n") ? contents : Buffer.from(`${digestOf(contents)}\n`);
  if (isMarked(path, marks)) return whole();
  if (text === undefined) {
    return SECRET_PATH.test(path) || isBareKey(path, text) || holdsSecret(contents, 0) ? whole() : contents;
  }
  const mayBeWhole = !READABLE.test(text);
  if (mayBeWhole && (SECRET_PATH.test(path) || (isCredentialFile(text) && !isCode(text, path)))) return whole();
  const redacted = redactText(text, path);
  if (mayBeWhole && isBareKey(path, redacted)) return whole();
  return redacted === text ? contents : Buffer.from(redacted);
}
