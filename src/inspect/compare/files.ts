import { isDeepStrictEqual } from "node:util";
import type { File, IgnitionConfig, Resource } from "../../ignition/types";
import { sha256 } from "../../model/output-file";
import { redactContents, redactText } from "../../secrets/redact-text";
import { redact } from "../../secrets/redact-value";
import type { Difference } from "../diff-result";
import { bytesOf, decoded, textOf } from "../file-contents";
import { changeOf, differingPairs, fieldChanges, type Pair, without } from "./fields";
import { PULL_SECRET_PATH, pullSecretChanges } from "./pull-secret";
import { unifiedDiff } from "./unified";

type Contents = Pick<Difference, "details" | "diff">;

const EMBEDDED = /^data:[^,]*,/;

function encodingOf({ source = "", compression }: Resource = {}): string {
  const header = EMBEDDED.exec(source)?.[0];
  return header === undefined ? "no source" : `"${header}"${compression ? ` with ${compression}` : ""}`;
}

function summaryOf(bytes: Buffer | undefined): string {
  return bytes ? `${bytes.length} bytes, sha256 ${sha256(bytes).slice(0, 12)}` : "(no file)";
}

/** Two files' bytes, as a diff if both are text. An undefined side does not exist. */
export function contentChanges(path: string, before: Buffer | undefined, after: Buffer | undefined): Contents {
  const [old, fresh] = [before, after].map((bytes) => bytes && textOf(bytes));
  const isBinary = (before && old === undefined) || (after && fresh === undefined);
  if (isBinary) return { details: [`binary contents: ${summaryOf(before)} -> ${summaryOf(after)}`] };
  return { details: [], diff: unifiedDiff(path, old, fresh) || undefined };
}

/** The daemon compares entries and not what they decode to, so even this is a change. */
function encodingChange(before: File, after: File): string[] {
  const embedded = ({ contents = {} }: File): unknown[] => [contents.source, contents.compression || undefined];
  if (isDeepStrictEqual(embedded(before), embedded(after))) return [];
  const [old, fresh] = [encodingOf(before.contents), encodingOf(after.contents)];
  return [`the same contents in another encoding${old === fresh ? "" : `: ${old} -> ${fresh}`}`];
}

function compareContents({ name, before, after }: Pair<File>, showSecrets: boolean): Contents {
  const [old, fresh] = [before, after].map((file) => file && bytesOf(file));
  if (before && after && old && fresh?.equals(old)) return { details: encodingChange(before, after) };
  const shown = (bytes: Buffer | undefined): Buffer | undefined =>
    bytes && !showSecrets ? redactContents(name, bytes) : bytes;
  const [shownOld, shownFresh] = [shown(old), shown(fresh)];
  const { details, diff } = contentChanges(name, shownOld, shownFresh);
  const isHidden = shownOld !== old || shownFresh !== fresh;
  return {
    details: [
      ...details,
      ...(name === PULL_SECRET_PATH && old && fresh ? pullSecretChanges(old, fresh) : []),
      ...(isHidden && diff?.includes("redacted-") ? ["digests stand for secrets; --show-secrets reveals them"] : []),
    ],
    diff,
  };
}

/** A resource without what the diff of its contents shows. */
function described(resource: Resource, showSecrets: boolean): object | undefined {
  const { source = "", compression, verification } = resource;
  const isEmbedded = EMBEDDED.test(source);
  // A plain hash of the contents would let a short secret be guessed.
  const hash = verification?.hash && !showSecrets && isEmbedded ? `${verification.hash.slice(0, 11)}…` : undefined;
  const rest = { ...without(resource, "source"), ...(hash && { verification: { hash } }) };
  if (!isEmbedded) return { ...rest, ...(source && { source: showSecrets ? source : redactText(source) }) };
  if (!decoded(resource)) return { ...rest, source: `cannot be unpacked, sha256 ${sha256(source).slice(0, 12)}` };
  return compression ? without<Resource>(rest, "compression") : rest;
}

function settingsOf(file: File | undefined, showSecrets: boolean): object | undefined {
  if (!file) return undefined;
  const contents = described(file.contents ?? {}, showSecrets) ?? {};
  const append = file.append?.map((resource) => ({ source: "embedded", ...described(resource, showSecrets) }));
  const settings = {
    ...without(file, "path", "contents"),
    ...(Object.keys(contents).length > 0 && { contents }),
    ...(append && { append }),
  };
  return showSecrets ? settings : redact(settings);
}

export function fileDifferences(before: IgnitionConfig, after: IgnitionConfig, showSecrets: boolean): Difference[] {
  return differingPairs(({ path }) => path, before.storage?.files, after.storage?.files).map((pair) => {
    const { details, diff } = compareContents(pair, showSecrets);
    const settings = fieldChanges(settingsOf(pair.before, showSecrets), settingsOf(pair.after, showSecrets));
    const noteworthy = settings.filter((line) => line !== "overwrite: true");
    return { kind: "file", name: pair.name, change: changeOf(pair), details: [...noteworthy, ...details], diff };
  });
}
