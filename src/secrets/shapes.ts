// What a secret looks like in plain text.
import { digestOf } from "./digest";

const SECRET_NAME = String.raw`(?:pass(?:word|wd|phrase)(?:_?hash)?|secret|token|\bauth|\bpsk|(?:api|access|activation|secret|private)[_-]?key|key-data)`;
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
  /(\bauthorization: *(?:bearer|basic) +)([^\s"']+)/gi,
  /([?&](?:sig|x-(?:amz|goog)-signature)=)([^\s&"']+)/gi,
];

/** Each matches a secret and nothing around it. */
const BARE_SECRETS = [
  /(?<=:\/\/)[^\s/]+(?=@)/g,
  // A proxy may be written without a scheme.
  /(?<=proxy["']?[ \t]?[:=][ \t]?["']?)[^\s/"']+(?=@)/gi,
  /\$(?:[156y]|2[abxy])\$[\w./$=]{12,}/g,
];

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
  let redacted = text.replace(PRIVATE_KEY, digested);
  for (const shape of LED_SECRETS) {
    redacted = redacted.replace(shape, (_, lead: string, value: string) => lead + redactValue(value, isCode));
  }
  return BARE_SECRETS.reduce((sofar, shape) => sofar.replace(shape, digested), redacted);
}
