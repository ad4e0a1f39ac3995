// Finds secrets by their shape, so that it works on a config from any source.
import { isUtf8 } from "node:buffer";
import { digestOf } from "./digest";

const URL_CREDENTIALS = /(?<=:\/\/)[^\s/]+(?=@)/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z ]*-----|$)/g;
const PASSWORD_HASH = /\$(?:[156y]|2[abxy])\$[\w./$=]{12,}/g;
/** A setting whose name ends in a word for a secret, then its value: quoted, or the rest of the line. */
const SECRET_SETTING =
  /((?:pass(?:word|wd|phrase)|secret|token|\bauth|\bpsk|(?:api|access|secret|private)[_-]?key|key-data)["']?[ \t]*[:=][ \t]*)("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s{[][^\r\n]*)/gi;
const NO_SECRET = /^(?:|true|false|null|yes|no|[|>][-+]?),?$/i;

/** Files that are secret from end to end, by name: credentials, keys, and configs nested in a config. */
const SECRET_PATH =
  /(?:\/kubelet\/config\.json|pull-secret[^/]*\.json|\/auth\.json|kubeconfig|\.key|\.keytab|\.secrets|shadow|htpasswd|machine-config-content\.json|\/currentconfig)$/;
const SECRET_CONTENT = /^\s*\{\s*"auths"\s*:|^\s*(?:- )?"?client-key-data"?:/m;

function redactSetting(whole: string, name: string, written: string, isScript: boolean): string {
  const quote = /^(["']).*\1$/.exec(written)?.[1] ?? "";
  const value = written.slice(quote.length, written.length - quote.length);
  const isComputed = isScript && /^[$`/]/.test(value);
  return isComputed || NO_SECRET.test(value) ? whole : `${name}${quote}${digestOf(value)}${quote}`;
}

/** The text with a digest in place of each password, token, key and URL's credentials. */
export function redactText(text: string): string {
  const isScript = text.startsWith("#!");
  return text
    .replace(PRIVATE_KEY, (key) => digestOf(key))
    .replace(SECRET_SETTING, (whole, name: string, value: string) => redactSetting(whole, name, value, isScript))
    .replace(URL_CREDENTIALS, (credentials) => digestOf(credentials))
    .replace(PASSWORD_HASH, (hash) => digestOf(hash));
}

/** The contents of a node's file without its secrets. The same buffer comes back if it holds none. */
export function redactContents(path: string, contents: Buffer): Buffer {
  if (contents.length === 0) return contents;
  const text = isUtf8(contents) ? contents.toString() : "";
  const redacted = SECRET_PATH.test(path) || SECRET_CONTENT.test(text) ? `${digestOf(contents)}\n` : redactText(text);
  return redacted === text ? contents : Buffer.from(redacted);
}
