import { isDeepStrictEqual } from "node:util";
import { contentsOf } from "../../../formats/ignition/contents";
import type { File, IgnitionConfig, Resource } from "../../../formats/ignition/types";
import { sizeText } from "../../../model/diagnostics/wording";
import { PULL_SECRET_PATH } from "../../../model/machine-config";
import { sha256 } from "../../../model/report";
import { redactText, type Secrecy, veilOf } from "../../../model/secrets/redact";
import { isMarked } from "../../../model/secrets/marks";
import type { Difference } from "../result";
import { bytesOf, textOf } from "../../file-contents";
import { changeOf, differingPairs, fieldChanges, type Pair, without } from "./fields";
import { unifiedDiff } from "./unified";
import { jsonOrUndefined } from "../../../formats/go/json";
import { isMapping, type Mapping, valueAt } from "../../../formats/go/value";

type ContentChanges = Pick<Difference, "details" | "diff">;

export const BINARY_CHANGE = "binary contents";
const EMBEDDED = /^data:[^,]*,/;

function encodingOf({ source = "", compression }: Resource = {}): string {
  const header = EMBEDDED.exec(source)?.[0];
  return header === undefined ? "no source" : `"${header}"${compression ? ` with ${compression}` : ""}`;
}

function summaryOf(bytes: Buffer | undefined): string {
  return bytes ? `${sizeText(bytes.length)}, sha256 ${sha256(bytes).slice(0, 12)}` : "(no file)";
}

/** Two files' bytes, as a diff if both are text. An undefined side does not exist. */
export function contentChanges(path: string, before: Buffer | undefined, after: Buffer | undefined): ContentChanges {
  const [old, fresh] = [before, after].map((bytes) => bytes && textOf(bytes));
  const isBinary = (before && old === undefined) || (after && fresh === undefined);
  if (isBinary) return { details: [`${BINARY_CHANGE}: ${summaryOf(before)} -> ${summaryOf(after)}`] };
  return { details: [], diff: unifiedDiff(path, old, fresh) || undefined };
}

/** The daemon compares entries and not what they decode to, so even this is a change. */
function encodingChange(before: File, after: File): string[] {
  const embedded = ({ contents = {} }: File): unknown[] => [contents.source, contents.compression || undefined];
  if (isDeepStrictEqual(embedded(before), embedded(after))) return [];
  const [old, fresh] = [encodingOf(before.contents), encodingOf(after.contents)];
  return [`the same contents in another encoding${old === fresh ? "" : `: ${old} -> ${fresh}`}`];
}

/** `shown` is `pair`, perhaps with digests in place of its secrets. */
function compareContents(pair: Pair<File>, shown: Pair<File>, { secrets, showSecrets }: Secrecy): ContentChanges {
  const { name, before, after } = pair;
  const bothOf = ({ before, after }: Pair<File>): (Buffer | undefined)[] =>
    [before, after].map((file) => file && bytesOf(file));
  const [old, fresh] = bothOf(pair);
  if (before && after && old && fresh?.equals(old)) return { details: encodingChange(before, after) };
  const isHidden = !isDeepStrictEqual(pair, shown);
  const [shownOld, shownFresh] = isHidden ? bothOf(shown) : [old, fresh];
  const { details, diff } = contentChanges(name, old && shownOld, fresh && shownFresh);
  const listsRegistries = name === PULL_SECRET_PATH && (showSecrets || !isMarked(name, secrets));
  const isBroken = (file: File | undefined, bytes: Buffer | undefined): boolean =>
    !bytes && EMBEDDED.test(file?.contents?.source ?? "") && !contentsOf(file?.contents);
  return {
    details: [
      ...details,
      ...(isBroken(before, old) ? ["the old contents cannot be unpacked"] : []),
      ...(isBroken(after, fresh) ? ["the new contents cannot be unpacked"] : []),
      ...(listsRegistries && old && fresh ? pullSecretChanges(old, fresh) : []),
      ...(isHidden && diff?.includes("redacted-") ? ["digests stand for secrets; --show-secrets reveals them"] : []),
    ],
    diff,
  };
}

/** A resource without what the diff of its contents shows. */
function described(resource: Resource): object | undefined {
  if (!EMBEDDED.test(resource.source ?? "")) return resource;
  return resource.compression ? without(resource, "source", "compression") : without(resource, "source");
}

function settingsOf(file: File | undefined): object | undefined {
  if (!file) return undefined;
  const contents = described(file.contents ?? {}) ?? {};
  const append = file.append?.map((resource) => ({ source: "embedded", ...described(resource) }));
  return {
    ...without(file, "path", "contents"),
    ...(Object.keys(contents).length > 0 && { contents }),
    ...(append && { append }),
  };
}

export function fileDifferences(before: IgnitionConfig, after: IgnitionConfig, secrecy: Secrecy): Difference[] {
  const veil = veilOf(secrecy);
  return differingPairs(({ path }) => path, before.storage?.files, after.storage?.files).map((pair) => {
    const shown = veil(pair);
    const { details, diff } = compareContents(pair, shown, secrecy);
    const settings = fieldChanges(settingsOf(shown.before), settingsOf(shown.after));
    const noteworthy = settings.filter((line) => line !== "overwrite: true");
    return { kind: "file", name: pair.name, change: changeOf(pair), details: [...noteworthy, ...details], diff };
  });
}

// Says how two pull secrets differ, by their registries' names alone.

function authsIn(bytes: Buffer): Mapping | undefined {
  const auths = valueAt(jsonOrUndefined(bytes.toString()), "auths");
  return isMapping(auths) ? auths : undefined;
}

function pullSecretChanges(before: Buffer, after: Buffer): string[] {
  const [old, fresh] = [authsIn(before), authsIn(after)];
  if (!old || !fresh) return [];
  if (isDeepStrictEqual(old, fresh)) return ["the same credentials, with other spacing or in another order"];
  return differingPairs(([registry]) => registry, Object.entries(old), Object.entries(fresh)).map(
    (pair) => `${changeOf(pair)} the credentials for ${redactText(pair.name)}`,
  );
}
