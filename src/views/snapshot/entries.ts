// A pool's files and units as a snapshot shows them: decoded, redacted, and short where they are the release's.
import { isDeepStrictEqual } from "node:util";
import { REGISTRIES_CONF } from "../../engine/controller/generators/runtime/template-files";
import { ignitionOf } from "../../engine/controller/pools/ignition-of";
import type { RenderedPool } from "../../engine/controller/pools/rendered-pool";
import { toJson } from "../../formats/go/json";
import type { Mapping } from "../../formats/go/value";
import { contentsOf, decodeDataUrl, encodeEscapedDataUrl } from "../../formats/ignition/contents";
import type { File, IgnitionConfig, Resource, Unit } from "../../formats/ignition/types";
import type { Inputs } from "../../load/inputs";
import type { TemplateFolder } from "../../load/template-folder";
import { IMAGE_BY_DIGEST } from "../../model/image-reference";
import { sha256 } from "../../model/report";
import { digestOf } from "../../model/secrets/contents";
import type { SecretMarks } from "../../model/secrets/marks";
import { redact } from "../../model/secrets/redact";
import { textOf } from "../file-contents";
import { type Body, releaseBody, type Text, word, writeBody } from "./format";

type FileOrUnit = File | Unit;

/** What a node does about a change depends on what these say. */
const ALWAYS_WHOLE = [REGISTRIES_CONF, "/etc/kubernetes/kubelet.conf"];
const ACTION = /\{\{-? *(?:`([^`]*)`|"([^"]*)"|(?:if|else|end|range|with|\.Images\.|\/\*).*?) *-?\}\}/g;

export const DROP_IN = "drop-in ";
export const APPENDED = "appended";

export function shortDigest(content: string | Buffer): string {
  return sha256(content).slice(0, 16);
}

const keyOf = (entry: FileOrUnit): string => ("path" in entry ? entry.path : entry.name);

function filesAndUnitsOf(config: IgnitionConfig | undefined): FileOrUnit[] {
  return [...(config?.storage?.files ?? []), ...(config?.systemd?.units ?? [])];
}

/** Whether the templates give a line whatever the cluster. */
type IsFixed = (line: string) => boolean;

/** By the first template's contents, which stay the same object for as long as the file is unchanged. */
const fixedLines = new WeakMap<Buffer, { readonly files: readonly Buffer[]; readonly isFixed: IsFixed }>();

function fixedLinesOf(templates: TemplateFolder): IsFixed {
  const files = templates.everyFile().map(({ bytes }) => bytes);
  const [first = Buffer.alloc(0)] = files;
  const known = fixedLines.get(first);
  if (known?.files.length === files.length && known.files.every((bytes, i) => bytes === files[i])) return known.isFixed;
  const bare = (line: string): string => (line.includes("@sha256:") ? line.replace(IMAGE_BY_DIGEST, "") : line).trim();
  const lines = new Set(files.flatMap((bytes) => bytes.toString().replace(ACTION, "$1$2").split("\n").map(bare)));
  const isFixed: IsFixed = (line) => lines.has(bare(line));
  fixedLines.set(first, { files, isFixed });
  return isFixed;
}

/** The part that the release has in an entry. */
interface Share {
  /** The entries of that name which its templates give. */
  readonly templates: readonly FileOrUnit[];
  /** Who else writes it. */
  readonly others: "nobody" | "generators" | "user";
}

/** All else that decides how an entry is shown. */
interface Context {
  readonly marks: SecretMarks;
  readonly isFixed?: IsFixed;
  /** The Node Tuning Operator's files. */
  readonly assets: readonly string[];
}

/** Only the lines that the cluster's inputs filled in are kept. The digest covers all of them. */
function abridged(label: string, text: string, isFixed: IsFixed | undefined): Text {
  const filled = text.split("\n").filter((line) => isFixed?.(line) === false);
  return { label, digest: shortDigest(text), text: filled.map((line) => `${line}\n`).join("") };
}

/**
 * A node compares a file's entry, and not what that decodes to. Where the text and the header of a data URL do not
 * give the rest, as with gzip, a digest stands for it.
 */
function encodingOf(given: Resource, shown: Resource): string {
  const { source = "", compression, verification } = given;
  const header = source.slice(0, source.indexOf(",") + 1);
  const bytes = decodeDataUrl(source) ?? Buffer.alloc(0);
  const usual = header.endsWith(";base64,") ? bytes.toString("base64") : encodeEscapedDataUrl(bytes).slice(6);
  if (source === header + usual && !compression && !verification) return header;
  const digest = shortDigest(toJson(given));
  // A quick digest of a file with a password in it would help to guess the password.
  return [header, compression, isDeepStrictEqual(given, shown) ? digest : digestOf(digest)].filter(Boolean).join(" ");
}

function fileBody(given: File, { templates }: Share, { marks, isFixed, assets }: Context): Body {
  const { path, overwrite, contents, append, ...rest } = redact(given, marks);
  const texts: Text[] = [];
  const describe = (label: string, original: Resource = {}, shown: Resource = {}): Mapping => {
    const bytes = shown.source?.startsWith("data:") ? contentsOf(shown) : undefined;
    if (!bytes) return label ? shown : { contents: shown };
    const text = textOf(bytes);
    const encoding = encodingOf(original, shown);
    if (text === undefined) return { encoding, binary: `${bytes.length} bytes, sha256 ${shortDigest(bytes)}` };
    const isTemplate = templates.some((file) => (file as File).contents?.source === original.source);
    if (isTemplate && !ALWAYS_WHOLE.includes(path)) texts.push(abridged(label, text, isFixed));
    else texts.push(text && assets.includes(text) ? abridged(label, text, undefined) : { label, text });
    return { encoding };
  };
  const settings = {
    ...rest,
    // The merge gives every file `overwrite: true`, unless it says otherwise.
    overwrite: overwrite ? undefined : overwrite,
    ...(contents && describe("", given.contents, contents)),
    append: append?.map((shown, index) => describe(APPENDED, given.append?.[index], shown)),
  };
  return { settings, texts };
}

function unitBody(given: Unit, share: Share, { marks, isFixed }: Context): Body {
  const { name, contents, dropins = [], ...settings } = redact(given, marks);
  const ofRelease = (share.templates as Unit[]).flatMap((unit) => [unit, ...(unit.dropins ?? [])]);
  const describe = (label: string, original: string | undefined, text: string | undefined): Text =>
    text && ofRelease.some((part) => part.contents === original) ? abridged(label, text, isFixed) : { label, text };
  const texts = [
    ...(contents === undefined ? [] : [describe("", given.contents, contents)]),
    ...dropins.map((own, i) => describe(DROP_IN + word(own.name), given.dropins?.[i]?.contents, own.contents)),
  ];
  return { settings, texts };
}

function bodyOf(entry: FileOrUnit, share: Share, context: Context): string {
  const body = "path" in entry ? fileBody(entry, share, context) : unitBody(entry, share, context);
  const { texts, settings } = body;
  const isUnchanged =
    share.others === "nobody"
      ? texts.every(({ text }) => !text)
      : share.others === "generators" && "path" in entry && texts.some(({ text, digest }) => digest && !text);
  // A node refuses to append, so that must stay in sight.
  return isUnchanged && !settings.append ? releaseBody(shortDigest(writeBody(body))) : writeBody(body);
}

export interface ShownEntry {
  readonly kind: "file" | "unit";
  readonly name: string;
  readonly body: string;
}

/** Node's isDeepStrictEqual, which looks for much that plain data lacks, would be half of a snapshot's time. */
function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== "object" || typeof other !== "object" || !one || !other) return false;
  const keys = Object.keys(one) as never[];
  return keys.length === Object.keys(other).length && keys.every((key) => key in other && isSame(one[key], other[key]));
}

/** The last few of each path and unit, since pools and the clusters of a fleet share most. */
const recent = new Map<string, { readonly causes: unknown; readonly shown: ShownEntry }[]>();
const MOST_RECENT = 4;
const MOST_NAMES = 5000;

function shownEntry(entry: FileOrUnit, share: Share, context: Context): ShownEntry {
  const [key, causes] = [keyOf(entry), [entry, share, context]];
  const known = recent.get(key) ?? [];
  const kind = "path" in entry ? "file" : "unit";
  const used = known.find((earlier) => isSame(earlier.causes, causes)) ?? {
    causes,
    shown: { kind, name: redact(key, context.marks), body: bodyOf(entry, share, context) },
  };
  if (recent.size > MOST_NAMES) recent.clear();
  if (used !== known[0]) recent.set(key, [used, ...known.filter((other) => other !== used)].slice(0, MOST_RECENT));
  return used.shown;
}

export function shownEntries(pool: RenderedPool, { templates, payload }: Inputs, marks: SecretMarks): ShownEntry[] {
  const context = {
    marks,
    isFixed: templates && fixedLinesOf(templates),
    assets: [...(payload.tuningAssets?.files.values() ?? [])].map(({ text }) => text),
  };
  const shares = new Map<string, Share>();
  for (const component of pool.components) {
    const { kind } = component.producer;
    for (const entry of filesAndUnitsOf(ignitionOf(component, payload.release))) {
      const { templates: own = [], others = "nobody" } = shares.get(keyOf(entry)) ?? {};
      // A preview's built-in templates are not the release's.
      const share: Share =
        kind === "template" && templates
          ? { templates: [...own, entry], others }
          : { templates: own, others: kind === "generator" && others !== "user" ? "generators" : "user" };
      shares.set(keyOf(entry), share);
    }
  }
  return filesAndUnitsOf(pool.config.spec?.config as IgnitionConfig).map((entry) =>
    shownEntry(entry, shares.get(keyOf(entry)) ?? { templates: [], others: "user" }, context),
  );
}
