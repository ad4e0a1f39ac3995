// Sources that are valid Ignition, yet do not give the contents that were meant.
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { decodeDataUrl } from "../../formats/ignition/contents";
import type { Findings } from "../../model/diagnostics/findings";
import type { Component } from "../../model/machine-config";
import { mention } from "../../model/object";
import {
  bytesOf,
  type CheckContext,
  type ContestedFiles,
  filesOf,
  type GivenFile,
  hasSource,
  isUsers,
} from "./context";

/** The first bytes of gzip, in base64 and percent-encoded. */
const GZIP_SOURCE = /^data:[^,]*,(?:H4sI|%1[Ff]%8[Bb]%08)/;
const PACKED_NAME = /\.(gz|tgz|gzip|svgz|img|cpio)$/i;
const UNMARKED_BASE64 = /^data:(?![^,]*;base64,)[^,]*,(;?base64,)?([A-Za-z0-9+/]{6,}={0,2})$/;
// eslint-disable-next-line no-control-regex -- these are what text does not hold
const CONTROL_CHARACTER = /[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f]/;
const DATA_URL_FIX = "Put the contents into the source, as 'data:;base64,' and the output of `base64 -w0 FILE`.";

export function checkContents(config: Component, context: CheckContext): void {
  const { release, findings } = context;
  for (const given of filesOf(config, release)) {
    const source = given.file.contents?.source;
    if (source === undefined) continue;
    const name = JSON.stringify(given.file.path);
    if (source === "") {
      const message = `The source of ${name} is empty. The node's daemon cannot decode that, and degrades.`;
      findings.warning("source-empty", given.at("contents", "source"), message, "Write 'data:,' for an empty file.");
    } else if (!source.startsWith("data:")) {
      const message = `${name} has a remote source. The node's daemon reads only data URLs, and degrades.`;
      findings.warning("source-remote", given.at("contents", "source"), message, DATA_URL_FIX);
    } else if (lacksBase64Marker(given, source)) {
      const message = `The source of ${name} is base64 without ';base64' before its comma, so it is not decoded.`;
      findings.warning("base64-unmarked", given.at("contents", "source"), message, "Start it with 'data:;base64,'.");
    } else {
      checkBytes(given, source, context);
    }
  }
}

/** A word or a key can look like base64 too, but does not decode to text. */
function lacksBase64Marker({ file }: GivenFile, source: string): boolean {
  const [, misplacedMarker, data] = UNMARKED_BASE64.exec(source) ?? [];
  if (data === undefined || data.length % 4 !== 0 || /\.(b64|base64)$/.test(file.path)) return false;
  if (misplacedMarker || data.startsWith("H4sI")) return true;
  const bytes = Buffer.from(data, "base64");
  const couldBeChance = data.length < 16 && !data.endsWith("=") && bytes.at(-1) !== 0x0a;
  return !couldBeChance && isUtf8(bytes) && !CONTROL_CHARACTER.test(bytes.toString());
}

function isGzipSource(source = ""): boolean {
  return GZIP_SOURCE.test(source);
}

function checkBytes({ file: { path, contents = {} }, at }: GivenFile, source: string, context: CheckContext): void {
  const { canUnpack, findings } = context;
  const { compression, verification } = contents;
  const name = JSON.stringify(path);
  if (!compression && isGzipSource(source) && !PACKED_NAME.test(path)) {
    const message = `The source of ${name} is gzip, but its compression is not set, so the node gets it packed.`;
    findings.warning("compression-false", at("contents", "source"), message, "Add 'compression: gzip' beside it.");
    return;
  }
  if (!compression && !verification?.hash) return;

  const bytes = bytesOf(contents, canUnpack);
  if (bytes === "too large") return;
  if (bytes === "broken") {
    const [fault, fix] =
      decodeDataUrl(source)?.[0] === 0x1f
        ? ["is damaged or cut short", "Encode it again, with `gzip -c FILE | base64 -w0`."]
        : ["is not gzip", "Set compression to '', or encode the file with `gzip -c FILE | base64 -w0`."];
    const message = `${name} has compression gzip, but its source ${fault}. No node can write it.`;
    findings.warning("compression-false", at("contents", "compression"), message, fix);
  } else if (verification?.hash && !hasHash(bytes, verification.hash)) {
    const message = `The hash of ${name} is not that of its contents, so a new node stops at its first boot.`;
    const fix = "Give the hash of the unpacked contents, or remove verification.";
    findings.warning("hash-mismatch", at("contents", "verification", "hash"), message, fix);
  }
}

/** `hash` has passed Ignition's validation. */
function hasHash(bytes: Buffer, hash: string): boolean {
  const [algorithm = "", digest = ""] = hash.split("-");
  return createHash(algorithm).update(bytes).digest("hex") === digest.toLowerCase();
}

/** Ignition merges a file's source, compression and hash one by one, so each can come from another MachineConfig. */
export function checkInheritance(all: ContestedFiles, context: CheckContext): void {
  const { release, findings } = context;
  for (const versions of all) {
    const winner = versions.findLast(hasSource);
    if (!winner?.file.contents?.source?.startsWith("data:")) continue;
    checkCompression(versions, winner, release.pools.resetsCompression, findings);
    checkHash(versions, winner, context);
  }
}

function checkCompression(
  versions: readonly GivenFile[],
  winner: GivenFile,
  resets: boolean,
  findings: Findings,
): void {
  const { path, contents } = winner.file;
  const name = JSON.stringify(path);
  const stated = versions.findLast(({ file }) => file.contents?.compression !== undefined);
  const last = versions.at(-1) ?? winner;
  const decider = resets ? last : stated;

  if (contents?.compression && decider && !decider.file.contents?.compression && isUsers(decider.config)) {
    const message = `This entry keeps the gzip source of ${name} from ${mention(winner.config.value)} but resets its compression, so the node gets it packed.`;
    findings.warning("compression-inherited", decider.at(), message, "Add 'compression: gzip' under its contents.");
  }

  if (contents?.compression || !stated?.file.contents?.compression || isGzipSource(contents?.source)) return;
  if (!isUsers(winner.config)) return;
  const location = winner.at("contents", "source");
  const origin = `'compression: gzip' from ${mention(stated.config.value)}`;
  const fix = `Add "compression: ''" beside the source.`;
  if (decider === stated) {
    findings.warning(
      "compression-inherited",
      location,
      `${name} is plain but inherits ${origin}. No node can write it.`,
      fix,
    );
  } else {
    const message = `${name} is plain. This release can write it, but older ones make it inherit ${origin}, and cannot.`;
    findings.note("compression-inherited", location, message, fix);
  }
}

function checkHash(versions: readonly GivenFile[], winner: GivenFile, { canUnpack, findings }: CheckContext): void {
  const stated = versions.findLast(({ file }) => file.contents?.verification?.hash);
  const hash = stated?.file.contents?.verification?.hash;
  if (!stated || !hash || stated === winner) return;
  const bytes = bytesOf(winner.file.contents, canUnpack);
  if (typeof bytes === "string" || hasHash(bytes, hash)) return;
  findings.warning(
    "hash-mismatch",
    isUsers(winner.config) ? winner.at("contents", "source") : stated.at("contents", "verification"),
    `${JSON.stringify(winner.file.path)} has the contents from ${mention(winner.config.value)} and the hash from ${mention(stated.config.value)}, so a new node stops at its first boot.`,
    "Give each source its own verification.hash, or none of them.",
  );
}
