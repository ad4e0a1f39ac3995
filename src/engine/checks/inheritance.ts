// Ignition merges a file's source, compression and hash one by one, so each can come from another MachineConfig.
import type { Findings } from "../../model/diagnostics/findings";
import { nameOf } from "../../model/object";
import { hasHash, isGzipSource } from "./contents";
import { isUsers, type LintContext } from "./context";
import { bytesOf, hasSource, type Layer, type Layers } from "./layers";

export function checkInheritance(all: Layers, context: LintContext): void {
  const { release, findings } = context;
  for (const layers of all) {
    const winner = layers.findLast(hasSource);
    if (!winner?.file.contents?.source?.startsWith("data:")) continue;
    checkCompression(layers, winner, release.pools.resetsCompression, findings);
    checkHash(layers, winner, context);
  }
}

function checkCompression(layers: readonly Layer[], winner: Layer, resets: boolean, findings: Findings): void {
  const { path, contents } = winner.file;
  const name = JSON.stringify(path);
  const stated = layers.findLast(({ file }) => file.contents?.compression !== undefined);
  const last = layers.at(-1) ?? winner;
  const decider = resets ? last : stated;

  if (contents?.compression && decider && !decider.file.contents?.compression && isUsers(decider.config)) {
    const message = `This entry keeps the gzip source of ${name} from ${nameOf(winner.config.value)} but resets its compression, so the node gets it packed.`;
    findings.warning("compression-inherited", decider.at(), message, "Add 'compression: gzip' under its contents.");
  }

  if (contents?.compression || !stated?.file.contents?.compression || isGzipSource(contents?.source)) return;
  if (!isUsers(winner.config)) return;
  const location = winner.at("contents", "source");
  const origin = `'compression: gzip' from ${nameOf(stated.config.value)}`;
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

function checkHash(layers: readonly Layer[], winner: Layer, { canUnpack, findings }: LintContext): void {
  const stated = layers.findLast(({ file }) => file.contents?.verification?.hash);
  const hash = stated?.file.contents?.verification?.hash;
  if (!stated || !hash || stated === winner) return;
  const bytes = bytesOf(winner.file.contents, canUnpack);
  if (typeof bytes === "string" || hasHash(bytes, hash)) return;
  findings.warning(
    "hash-mismatch",
    isUsers(winner.config) ? winner.at("contents", "source") : stated.at("contents", "verification"),
    `${JSON.stringify(winner.file.path)} has the contents from ${nameOf(winner.config.value)} and the hash from ${nameOf(stated.config.value)}, so a new node stops at its first boot.`,
    "Give each source its own verification.hash, or none of them.",
  );
}
