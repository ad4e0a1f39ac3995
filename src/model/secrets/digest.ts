import { scryptSync } from "node:crypto";
import { sha256 } from "../report";

const DIGEST = /^redacted-[0-9a-f]{32}\n?$/;
/** Anything shorter may be a password that a person chose. */
const GUESSABLE_BELOW = 64;

const slowDigests = new Map<string, string>();

function slowDigest(secret: string): string {
  const digest = slowDigests.get(secret) ?? scryptSync(secret, "mco-render", 16, { N: 4096 }).toString("hex");
  slowDigests.set(secret, digest);
  return digest;
}

/**
 * Stands for a secret, and changes when it does. A digest stands for itself, so a redacted config and an
 * unredacted one compare equal once both have been through redaction. Stored trees depend on these values.
 */
export function digestOf(secret: string | Buffer): string {
  if (secret.length >= GUESSABLE_BELOW) return `redacted-${sha256(secret).slice(0, 32)}`;
  const text = typeof secret === "string" ? secret : secret.toString("latin1");
  return DIGEST.test(text) ? text.trimEnd() : `redacted-${slowDigest(text)}`;
}
