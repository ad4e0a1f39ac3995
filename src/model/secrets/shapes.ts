// What a secret looks like in plain text.
import { digestOf } from "./digest";

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)(?:_?hash|_in)?|_pass|secret|token|authtok|\bauth|\bpsk|mka-cak|(?:api|access|activation|secret|private)[_-]?key|key-data)`;
/** Where a secret is kept is no secret: `--pull-secret=/etc/pull-secret`. */
const NO_PATH = String.raw`(?!["']?/(?:etc|run|var|tmp|usr|opt|home|root)/)`;
const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*){0,999}"|'[^'\n]*'`;

/** Each has two groups: what leads up to a secret, then the secret. */
const LED_SECRETS = [
  // A setting whose name ends in a word for a secret. Its value is quoted, or the rest of the line.
  new RegExp(
    String.raw`(${SECRET_NAME}\\?["']?[ \t]*(?::(?!:)|=(?!=))[ \t]*)${NO_PATH}(${QUOTED}|[^\s{[][^\r\n]*)`,
    "gi",
  ),
  new RegExp(String.raw`((?<!\S)--(?:password|token|creds|activationkey)[ \t]+)(${QUOTED}|[^\s\\-]\S*)`, "g"),
  // Without a sign between: keepalived's, LDAP's, and a line of .netrc. The release's hold a placeholder.
  /(^[ \t]*(?:auth_pass|bindpw|machine +\S+ +login +\S+ +password)[ \t]+)(?!\{\{)(\S[^\r\n]*)/gm,
  /(<(?:password|secret|token)>)([^<\n]+)/gi,
  // Passwords on the command lines of curl, a registry's login and chpasswd.
  new RegExp(String.raw`(\bcurl\b[^\n|;]{0,200}? (?:-u|--user) +["']?[^\s:]{1,200}:)([^\s"']+)`, "g"),
  new RegExp(String.raw`(\b(?:podman|docker|skopeo|buildah|oc) login\b[^\n|;]{0,200}? -p +)(${QUOTED}|\S+)`, "g"),
  /(\becho +["']?[\w.-]{1,32}:)([^\s"']{1,200})(?=["']? *\| *(?:sudo +)?chpasswd)/g,
  /(\bauthorization: *(?:bearer|basic) +)([^\s"']+)/gi,
  /([?&](?:sig|x-(?:amz|goog)-signature)=)([^\s&"']+)/gi,
];

/** Each matches a secret and nothing around it. */
const BARE_SECRETS = [
  /(?<=:\/\/)[^\s/]+(?=@)/g,
  // A proxy may be written without a scheme.
  /(?<=proxy["']?[ \t]?[:=][ \t]?["']?)[^\s/"']+(?=@)/gi,
  /\$(?:[156y]|2[abxy])\$[\w./$=]{12,}/g,
  /\bgrub\.pbkdf2\.[\w.]+/g,
];

/** A YAML block scalar under a secret's name. Its groups: the key's line and its indent, then the block's lines. */
const SECRET_BLOCK = new RegExp(
  String.raw`^(( {0,200})[\w.-]{0,200}${SECRET_NAME}: *[|>][-+]?\r?\n\2 +)(\S.*(?:(?:\r?\n){1,99}\2 +\S.*){0,9999})`,
  "gim",
);
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----[^]*?(?:-----END [A-Z ]*-----|$)/g;
const NO_SECRET = /^(?:|true|false|null|yes|no|[|>][-+]?),?$/i;
/** In a script or a unit: a variable, a command's output or a placeholder. */
const COMPUTED = /^(?:\$[({]|\$\w+(?![^\s"';])|`|\{\{)/;
const IS_CODE = /^#!|^\[(?:Unit|Service)\]$/m;

const ENDS_IN_SECRET_NAME = new RegExp(`${SECRET_NAME}$`, "i");

/** A label or annotation such as `example.com/push-secret` only names a Secret. */
export function isSecretName(key: string): boolean {
  return !key.includes("/") && ENDS_IN_SECRET_NAME.test(key);
}

function redactValue(written: string, isCode: boolean): string {
  const quote = /^(["']).*\1$/.exec(written)?.[1] ?? "";
  const value = written.slice(quote.length, written.length - quote.length);
  const isPlain = NO_SECRET.test(value) || (isCode && COMPUTED.test(value));
  return isPlain ? written : `${quote}${digestOf(value)}${quote}`;
}

export function redactShapes(text: string): string {
  const isCode = IS_CODE.test(text);
  const digested = (secret: string): string => digestOf(secret);
  let redacted = text
    .replace(PRIVATE_KEY, digested)
    .replace(SECRET_BLOCK, (_, lead: string, _indent, block: string) => lead + digestOf(block));
  for (const shape of LED_SECRETS) {
    redacted = redacted.replace(shape, (_, lead: string, value: string) => lead + redactValue(value, isCode));
  }
  return BARE_SECRETS.reduce((sofar, shape) => sofar.replace(shape, digested), redacted);
}
